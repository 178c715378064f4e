//! Parsing the XML of an SVG, and having usvg resolve it, within the limits.

use std::error::Error;

use resvg::usvg::roxmltree::{Document, ParsingOptions};
use resvg::usvg::{Options, Tree};

use crate::base::diagnostics::{Diagnostic, Result};
use crate::base::limits;
use crate::model::asset::damaged;

/// How many nodes the XML may have for each element, as text and comments are nodes too.
const XML_NODES_PER_ELEMENT: u32 = 4;

/// How deep groups may lie within each other.
pub(super) const MAX_GROUP_DEPTH: u32 = 128;

pub(super) fn parse_xml<'a>(text: &'a str, name: &str) -> Result<Document<'a>> {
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

/// Has usvg resolve the references, images and text of `svg`.
pub(super) fn resolve(svg: &str, options: &Options, name: &str) -> Result<Tree> {
    let xml = parse_xml(svg, name)?;
    Tree::from_xmltree(&xml, options).map_err(|error| unreadable(name, &error))
}

pub(super) fn too_many_elements(name: &str) -> Diagnostic {
    let error = match limits::SVG_ELEMENTS.check(u64::MAX, name) {
        Err(too_many) => too_many,
        Ok(()) => damaged(name, &"it has too many elements"),
    };

    error.note(format!(
        "each <use> counts as a copy, and groups may be {MAX_GROUP_DEPTH} deep"
    ))
}

/// The error for a file that a parser gave up on. The parsers have limits of their own, on depth
/// and on elements once `<use>` has copied them, and these are reported like ours.
fn unreadable(name: &str, error: &dyn Error) -> Diagnostic {
    if format!("{error:?}").contains("Limit") {
        return too_many_elements(name);
    }
    damaged(name, &error)
}
