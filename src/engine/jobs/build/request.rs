//! Choosing what to build from what is asked for, and where it is to go.

use std::path::Path;

use super::document::{build_document, build_proof};
use super::pictures::{BuiltPictures, PictureFormat, build_pictures};
use super::since::{Discard, Update, build_update};
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::design::layout::Layout;
use crate::engine::document::Document;
use crate::engine::output::cutter::CutterFormat;
use crate::engine::output::files::{FileSet, has_pdf_ending, require_pdf_ending};
use crate::engine::save::{FileNames, OutputName};
use crate::model::fingerprint::Fingerprints;

/// The resolution of PNG pictures, unless another is asked for. It suits print.
const DEFAULT_DPI: f64 = 300.0;

/// What to make of a layout.
#[derive(Default)]
pub(crate) struct BuildRequest<'a> {
    /// Where the output is to go. Its ending chooses between a PDF and pictures.
    pub path: Option<&'a Path>,
    /// The resolution of PNG pictures.
    pub dpi: Option<f64>,
    pub is_proof: bool,
    pub cutters: Vec<CutterFormat>,
    /// The fingerprints of an earlier PDF, to build only what has changed since.
    pub since: Option<&'a Fingerprints>,
}

/// What a build has made.
pub(crate) enum Built<'a> {
    Pictures(BuiltPictures<'a>),
    Document(BuiltDocument),
    /// All that the layout needs was printed earlier, so there is no file.
    NothingNew(Update),
}

/// A document, and where it is to go.
pub(crate) struct BuiltDocument {
    pub document: Document,
    /// The PDF, or the shop's folder.
    name: OutputName,
    /// What an update makes out of date. It is `None` for any other build.
    pub discards: Option<Vec<Discard>>,
    cutters: Vec<CutterFormat>,
}

impl BuiltDocument {
    pub fn files(&self) -> Result<FileSet<'_>> {
        self.document.file_set(&self.name, &self.cutters)
    }
}

pub(crate) fn build<'a>(layout: &'a Layout, request: &BuildRequest) -> Result<Built<'a>, Error> {
    if request.since.is_some() {
        check_update(layout, request)?;
    }

    let format = picture_format(request)?;
    if let (Some(path), Some(format)) = (request.path, format) {
        if request.is_proof || !request.cutters.is_empty() || layout.shop.is_some() {
            return Err(only_a_picture(path).into());
        }
        return Ok(Built::Pictures(build_pictures(layout, path, format)?));
    }

    let built = if let Some(earlier) = request.since {
        let update = build_update(layout, earlier)?;
        if update.document().is_none() {
            return Ok(Built::NothingNew(update));
        }

        BuiltDocument {
            discards: Some(update.discards),
            ..with_path(update.document, layout, request)?
        }
    } else if request.is_proof {
        with_path(build_proof(layout)?, layout, request)?
    } else {
        with_path(build_document(layout)?, layout, request)?
    };
    Ok(Built::Document(built))
}

/// An update is always a PDF for home.
pub(crate) fn check_update(layout: &Layout, request: &BuildRequest) -> Result<()> {
    if layout.shop.is_some() {
        return Err(update_for_shop());
    }

    match request.path {
        Some(path) => require_pdf_ending(path, "what --since writes"),
        None => Ok(()),
    }
}

/// The format that the path's ending asks for, or `None` if it does not ask for pictures.
fn picture_format(request: &BuildRequest) -> Result<Option<PictureFormat>> {
    let ending = request.path.and_then(Path::extension).unwrap_or_default();

    if ending.eq_ignore_ascii_case("png") {
        let dpi = request.dpi.unwrap_or(DEFAULT_DPI);
        Ok(Some(PictureFormat::Png { dpi }))
    } else if request.dpi.is_some() {
        Err(idle_dpi())
    } else if ending.eq_ignore_ascii_case("svg") {
        Ok(Some(PictureFormat::Svg))
    } else {
        Ok(None)
    }
}

fn with_path(document: Document, layout: &Layout, request: &BuildRequest) -> Result<BuiltDocument> {
    let name = match request.path {
        Some(path) if document.has_parts() || has_pdf_ending(path) => OutputName::given(path),
        Some(path) => return Err(unknown_ending(path)),
        None => {
            let path = default_name(&document, layout, request);
            OutputName::default_for(path, document.kind().clone())
        }
    };

    Ok(BuiltDocument {
        document,
        name,
        discards: None,
        cutters: request.cutters.clone(),
    })
}

fn default_name(document: &Document, layout: &Layout, request: &BuildRequest) -> String {
    // The PDF of the whole game is what the next --since starts from. An update records it all too.
    let stem = if layout.is_picked() && request.since.is_none() {
        format!("{}-picked", layout.stem)
    } else {
        layout.stem.clone()
    };
    if request.is_proof {
        return format!("{stem}-proof.pdf");
    }

    match &layout.shop {
        Some(shop) if document.has_parts() => {
            format!("{stem}-{}", FileNames::default().unique(&shop.name))
        }
        _ => format!("{stem}.pdf"),
    }
}

fn update_for_shop() -> Diagnostic {
    Diagnostic::error(Code::IdleFlag, "--since is for printing at home")
        .hint("leave it out; or set the layout's shop aside with --for home")
}

fn idle_dpi() -> Diagnostic {
    Diagnostic::error(Code::IdleFlag, "--dpi is for -o NAME.png only")
        .hint("leave it out: a PDF or SVG has no resolution, and a shop fixes its own")
}

fn only_a_picture(path: &Path) -> Diagnostic {
    let path = path.display();
    let message = format!("{path} is a picture, which has no shop, proof or cutter files");
    Diagnostic::error(Code::UnknownOutput, message)
        .hint("give -o a PDF or a folder; --for home sets aside the layout's shop")
}

fn unknown_ending(path: &Path) -> Diagnostic {
    let message = format!("{} has no ending that says what to write", path.display());
    Diagnostic::error(Code::UnknownOutput, message)
        .hint("give -o a name that ends in .pdf, .svg or .png")
        .note("it names a folder only where a shop gets several files")
}
