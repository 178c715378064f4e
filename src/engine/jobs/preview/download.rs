//! The files of what the preview shows, and a shop's opinion of them.
//!
//! Both come from an ordinary build of the same texts, which shares nothing else with the scene.

use std::io::{self, Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::scene::Scene;
use super::state::name_of;
use crate::base::diagnostics::{Code, Diagnostic, Error};
use crate::design::layout::{Layout, LoadOptions};
use crate::engine::document::Document;
use crate::engine::jobs::build::{BuildRequest, Built, Discard, build, preflight_findings};
use crate::engine::output::files::FileInMemory;
use crate::model::fingerprint::Fingerprints;
use crate::model::settings::Format;

/// What to download.
#[derive(Clone, Copy)]
pub(crate) enum Wanted<'a> {
    Home,
    Shop(&'a str),
    /// What has changed since the PDF with this name and these bytes.
    Since {
        name: &'a str,
        pdf: &'a [u8],
    },
}

pub(crate) struct Download {
    /// One PDF, or a zip file of several files. There is none if nothing has changed.
    pub file: Option<FileInMemory>,
    pub document: Document,
    /// What an update makes out of date.
    pub discards: Vec<Discard>,
}

pub(crate) fn download(wanted: Wanted, scene: &Scene) -> Result<Download, Error> {
    let (shop, earlier) = match wanted {
        Wanted::Home => ("home", None),
        Wanted::Shop(shop) => (shop, None),
        Wanted::Since { name, pdf } => ("home", Some(Fingerprints::read(pdf, name)?)),
    };
    let layout = load_for(shop, scene)?;
    if layout
        .shop
        .as_ref()
        .is_some_and(|shop| shop.format == Format::TabletopSimulator)
    {
        return Err(needs_its_folder(shop).into());
    }

    let update_name = format!("{}-update.pdf", layout.stem);
    let request = BuildRequest {
        path: earlier.as_ref().map(|_| update_name.as_ref()),
        since: earlier.as_ref(),
        ..BuildRequest::default()
    };
    Ok(match build(&layout, &request)? {
        Built::Document(built) => {
            let files = built.files()?;
            let stem = files
                .folder
                .as_ref()
                .map_or(layout.stem.clone(), |folder| name_of(&folder.name.path));
            Download {
                file: Some(as_one_file(files.into_bytes()?, &stem)?),
                discards: built.discards.unwrap_or_default(),
                document: built.document,
            }
        }
        Built::NothingNew(update) => Download {
            file: None,
            document: update.document,
            discards: update.discards,
        },
        Built::Pictures(_) => {
            unreachable!("only a path that ends in .svg or .png asks for pictures")
        }
    })
}

/// All that would be said of a build for `shop`.
pub(crate) fn preflight(shop: &str, scene: &Scene) -> Vec<Diagnostic> {
    match load_for(shop, scene) {
        Ok(layout) => preflight_findings(&layout),
        Err(error) => error.into_diagnostics(),
    }
}

fn load_for(shop: &str, scene: &Scene) -> Result<Layout, Error> {
    let mut options = LoadOptions {
        image_memory: None,
        ..scene.options.clone()
    };
    options.build_for(shop);
    scene.origin.afresh().load_text(scene.text(), &options)
}

fn as_one_file(mut files: Vec<FileInMemory>, stem: &str) -> Result<FileInMemory, Diagnostic> {
    if files.len() == 1 {
        return Ok(files.remove(0));
    }
    let bytes = zipped(files).map_err(|error| {
        Diagnostic::error(
            Code::UnwritableOutput,
            format!("the files cannot be packed: {error}"),
        )
        .hint("save the layout, and use `punchboard build`")
    })?;
    Ok(FileInMemory {
        path: format!("{stem}.zip").into(),
        bytes,
    })
}

/// PDF and PNG files are compressed already.
fn zipped(files: Vec<FileInMemory>) -> io::Result<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        archive.start_file(name_of(&file.path), options)?;
        archive.write_all(&file.bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

fn needs_its_folder(shop: &str) -> Diagnostic {
    let message = "these files must say which folder they are in, and a download has none";
    Diagnostic::error(Code::UnknownOutput, message).hint(format!(
        "save the layout, and use `punchboard build --for {shop}`"
    ))
}
