//! The steps from the bytes of an SVG file to artwork.

use std::borrow::Cow;
use std::error::Error;
use std::io::Read;

use flate2::read::GzDecoder;
use resvg::usvg::roxmltree::{Document, ParsingOptions};
use resvg::usvg::{Options, Tree};

use super::colors::with_plain_colors;
use super::convert::convert;
use super::findings::Findings;
use super::fonts::{SANS_FAMILY, provide_fonts};
use super::images::ImageLoader;
use super::unsupported::refuse_unsupported;
use crate::artwork::file::ImageFile;
use crate::artwork::loaded::Artwork;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::limits;
use crate::input::encoding::decode_text;
use crate::input::world::World;
use crate::model::asset::damaged;
use crate::model::text::Fonts;

const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b";

/// How many nodes the XML may have for each element, as text and comments are nodes too.
const XML_NODES_PER_ELEMENT: u32 = 4;

/// How deep groups may lie within each other.
const MAX_GROUP_DEPTH: u32 = 128;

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

/// Loads an SVG. Images that it links to are read from `world`, and its text is set in `fonts`.
pub(crate) fn load(
    bytes: &[u8],
    file: ImageFile,
    world: &dyn World,
    fonts: &Fonts,
) -> Result<Artwork> {
    let text = decode(bytes, file.name)?;
    let xml = parse_xml(&text, file.name)?;
    refuse_unsupported(&xml, file.name)?;

    let findings = Findings::default();
    let tree = resolve(&xml, file, world, fonts, &findings)?;
    let drawing = convert(&tree, file)?;

    let mut warnings = Vec::new();
    warnings.extend(drawing.rasterized.warning(file.name));
    if text.contains("non-scaling-stroke") {
        warnings.push(has_hairlines(file.name));
    }
    warnings.extend(findings.warnings(file.name));

    Ok(Artwork {
        warnings,
        ..Artwork::new(drawing.frame.shared(), drawing.size, file.place)
    })
}

/// The text of the file, with its colours in forms that usvg knows.
fn decode(bytes: &[u8], name: &str) -> Result<String> {
    limits::SVG_BYTES.check(bytes.len(), name)?;

    let text = decode_text(bytes, name)?.text;
    Ok(with_plain_colors(&text))
}

fn parse_xml<'a>(text: &'a str, name: &str) -> Result<Document<'a>> {
    // An element has at most two tags, so there are at least this many.
    let element_count = text.matches('<').count() / 2;
    limits::SVG_ELEMENTS.check(element_count, name)?;

    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit: limits::SVG_ELEMENTS.max as u32 * XML_NODES_PER_ELEMENT,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(text, options).map_err(|error| unreadable(name, &error))
}

/// Has usvg resolve the styles, references, images and text of `xml`.
fn resolve(
    xml: &Document,
    file: ImageFile,
    world: &dyn World,
    fonts: &Fonts,
    findings: &Findings,
) -> Result<Tree> {
    let images = ImageLoader {
        file,
        world,
        findings,
    };
    let mut options = Options {
        font_family: SANS_FAMILY.into(),
        max_depth: MAX_GROUP_DEPTH,
        image_href_resolver: images.into_resolver(),
        ..Options::default()
    };
    if may_have_text(xml) {
        provide_fonts(&mut options, fonts, file.name, findings);
    }

    let tree = Tree::from_xmltree(xml, &options).map_err(|error| unreadable(file.name, &error))?;
    findings.fail_on_error()?;
    Ok(tree)
}

/// Whether fonts may be needed. An image can be another SVG, with text of its own.
fn may_have_text(xml: &Document) -> bool {
    xml.descendants()
        .any(|node| matches!(node.tag_name().name(), "text" | "image"))
}

/// The error for a file that a parser gave up on. The parsers have limits of their own, on depth
/// and on elements once `<use>` has copied them, and these are reported like ours.
fn unreadable(name: &str, error: &dyn Error) -> Diagnostic {
    let is_past_limit = format!("{error:?}").contains("Limit");

    if is_past_limit && let Err(too_many) = limits::SVG_ELEMENTS.check(u64::MAX, name) {
        return too_many.note(format!(
            "each <use> counts as a copy, and groups may be {MAX_GROUP_DEPTH} deep"
        ));
    }
    damaged(name, &error)
}

fn has_hairlines(name: &str) -> Diagnostic {
    let message = format!("{name} has hairlines, which are drawn at their stated width");
    Diagnostic::warning(Code::SvgFeature, message).hint("give those lines the width that you want")
}
