//! The steps from the bytes of an SVG file to artwork.

use std::borrow::Cow;
use std::io::Read;

use flate2::read::GzDecoder;
use resvg::usvg::{Options, Tree};

use super::convert::convert;
use super::document::{Document, ROOT};
use super::findings::Findings;
use super::fonts::{SANS_FAMILY, provide_fonts};
use super::images::ImageLoader;
use super::lengths::DEFAULT_FONT_SIZE;
use super::lettering::check_lettering;
use super::measure::{Measurements, place_origins};
use super::object::{box_of, isolate};
use super::shown::Shown;
use super::size::StatedSize;
use super::unsupported::diagnose;
use super::write::{Purpose, write};
use super::xml::{MAX_GROUP_DEPTH, parse_xml, resolve};
use crate::artwork::file::ImageFile;
use crate::artwork::loaded::Artwork;
use crate::base::diagnostics::Result;
use crate::base::limits;
use crate::input::encoding::decode_text;
use crate::input::world::World;
use crate::model::asset::damaged;
use crate::model::text::Fonts;

const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";

/// The contents of an svgz file. The bytes of any other file are given as they are.
pub(crate) fn unzipped<'a>(bytes: &'a [u8], name: &str) -> Result<Cow<'a, [u8]>> {
    if !bytes.starts_with(GZIP_SIGNATURE) {
        return Ok(bytes.into());
    }

    // One byte past the limit is enough for `load` to refuse the file.
    let mut reader = GzDecoder::new(bytes).take(limits::SVG_BYTES.max + 1);
    let mut contents = Vec::new();
    reader
        .read_to_end(&mut contents)
        .map_err(|error| damaged(name, &error))?;

    Ok(contents.into())
}

/// Loads an SVG, or one `object` of it. Images that it links to are read from `world`, and its text
/// is set in `fonts`.
pub(crate) fn load(
    bytes: &[u8],
    file: ImageFile,
    object: Option<&str>,
    world: &dyn World,
    fonts: &Fonts,
) -> Result<Artwork> {
    let name = file.name;
    limits::SVG_BYTES.check(bytes.len(), name)?;
    let text = decode_text(bytes, name)?.text;
    let xml = parse_xml(&text, name)?;
    let mut document = Document::read(&xml, name)?;

    let findings = Findings::default();
    let images = ImageLoader {
        file,
        world,
        findings: &findings,
    };
    let options = usvg_options(&document, images, fonts);

    let stated_size = StatedSize::settle(&mut document.elements[ROOT]);
    if let Some(object) = object {
        isolate(&mut document, object, name)?;
    }
    place_origins(&mut document, &options, name)?;
    let tree = resolve(&write(&document, Purpose::Drawing), &options, name)?;

    let diagnostics = diagnose(&document, &options, name)?;
    check_lettering(&tree, name, &findings);
    if !findings.is_empty() {
        let shown = forget_hidden_findings(&findings, &document, &options, name)?;
        check_lettering(&shown, name, &findings);
    }
    for diagnostic in diagnostics {
        findings.add(diagnostic);
    }
    let mut warnings = findings.conclude(name)?;

    let page = match object {
        Some(object) => box_of(&tree, object, name)?,
        None => stated_size.page(&tree).to_rect(),
    };
    let drawing = convert(&tree, page, file)?;
    warnings.splice(..0, drawing.rasterized.warning(name));

    Ok(Artwork {
        warnings,
        paper_scale: stated_size.scale(&tree),
        size_doubt: stated_size.note(name),
        ..Artwork::new(drawing.frame.shared(), drawing.size, file.place)
    })
}

fn usvg_options<'a>(document: &Document, images: ImageLoader<'a>, fonts: &Fonts) -> Options<'a> {
    let mut options = Options {
        font_family: SANS_FAMILY.into(),
        font_size: DEFAULT_FONT_SIZE as f32,
        max_depth: MAX_GROUP_DEPTH,
        image_href_resolver: images.into_resolver(),
        ..Options::default()
    };

    // An image can be another SVG, with text of its own.
    let mut elements = document.elements.iter();
    if elements.any(|element| matches!(element.tag(), "text" | "image")) {
        provide_fonts(&mut options, fonts, images.file.name, images.findings);
    }

    options
}

/// Leaves in `findings` only what has to do with text and images that show. usvg does not tell its
/// callbacks which element they are called for, so it is run again without the others. Gives
/// the tree of that run.
fn forget_hidden_findings(
    findings: &Findings,
    document: &Document,
    options: &Options,
    name: &str,
) -> Result<Tree> {
    let shown = Shown::of(document, &Measurements::of(document, options, name)?);

    findings.clear();
    let svg = write(document, Purpose::Checking(&shown.elements));
    resolve(&svg, options, name)
}
