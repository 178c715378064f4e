//! Finding what usvg would leave out without a word, among the parts of an SVG that show.

use std::collections::HashSet;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;
use resvg::usvg::Options;
use resvg::usvg::roxmltree::Node;

use super::document::{Document, Element, INKSCAPE_NAMESPACE, ROOT};
use super::faults::Fault;
use super::measure::Measurements;
use super::sheet::{is_style_sheet, style_text};
use super::shown::{Shown, TEXT_ELEMENTS, spaces_letters};
use crate::base::diagnostics::{Diagnostic, Result};

/// Elements that draw something in other programs, and nothing in usvg.
const UNSUPPORTED_ELEMENTS: [&str; 6] = [
    "foreignObject",
    "meshgradient",
    "meshGradient",
    "hatch",
    "video",
    "solidcolor",
];

const ANIMATIONS: [&str; 4] = ["animate", "animateTransform", "animateMotion", "set"];

/// No more than this many different faults of one file are reported.
const MAX_FAULTS: usize = 20;

/// A fault, and where it is.
struct Found<'a> {
    fault: Fault,
    source: Node<'a, 'a>,
    /// The element that must show for the fault to matter.
    index: usize,
}

/// The errors, warnings and notes for what shows of the file called `name`.
pub(super) fn diagnose(
    document: &Document,
    options: &Options,
    name: &str,
) -> Result<Vec<Diagnostic>> {
    let mut found = all_faults(document);
    if found.is_empty() {
        return Ok(Vec::new());
    }

    let shown = Shown::of(document, &Measurements::of(document, options, name)?);
    let mut seen = HashSet::new();
    found.retain(|found| matters(found, &shown) && seen.insert(found.fault.clone()));

    let mut diagnostics = Vec::new();
    for Found { fault, source, .. } in found.into_iter().take(MAX_FAULTS) {
        let line = source.document().text_pos_at(source.range().start).row;
        diagnostics.push(fault.diagnostic(name, line));
    }
    Ok(diagnostics)
}

fn matters(found: &Found, shown: &Shown) -> bool {
    let elements = match found.fault {
        Fault::TextDeclaration(_) => &shown.with_text,
        Fault::SpacedAnchoredText => &shown.spaced_and_anchored,
        Fault::NonScalingStroke => &shown.stroked,
        Fault::PathLength => &shown.dashed,
        _ => &shown.elements,
    };

    elements.contains(&found.index)
}

/// The faults of all the elements, whether they show or not. Those that are errors come first.
fn all_faults<'a>(document: &Document<'a>) -> Vec<Found<'a>> {
    let mut found = Vec::new();

    for source in document.elements[ROOT].source.document().descendants() {
        if let Some(fault) = file_fault(source) {
            found.push(Found {
                fault,
                source,
                index: ROOT,
            });
        }
    }

    // Which text inherits the spacing is known only once it is known what shows.
    let has_letter_spacing = document.elements.iter().any(spaces_letters);

    for (index, element) in document.elements.iter().enumerate() {
        let mut faults = element.faults.clone();
        faults.extend(element_fault(document, element));
        faults.extend(property_faults(element));
        if has_letter_spacing && TEXT_ELEMENTS.contains(&element.tag()) {
            faults.push(Fault::SpacedAnchoredText);
        }

        found.extend(faults.into_iter().map(|fault| Found {
            fault,
            source: element.source,
            index,
        }));
    }

    found.sort_by_key(|found| !found.fault.is_error());
    found
}

/// The fault that `node` gives the file as a whole.
fn file_fault(node: Node) -> Option<Fault> {
    let is_page = |node: Node| node.has_tag_name((INKSCAPE_NAMESPACE, "page"));
    if is_page(node) && node.prev_sibling_element().is_some_and(is_page) {
        return Some(Fault::MorePages);
    }

    if is_style_sheet(node) && style_text(node).contains("@import") {
        return Some(Fault::ImportedStyleSheet);
    }

    let is_link = node.pi().is_some_and(|pi| pi.target == "xml-stylesheet");
    is_link.then_some(Fault::LinkedStyleSheet)
}

fn element_fault(document: &Document, element: &Element) -> Option<Fault> {
    let source = element.source;
    let is_in_switch = source.parent().is_some_and(|up| up.has_tag_name("switch"));

    match element.tag() {
        "foreignObject" if is_in_switch => html_fault(source),
        tag if UNSUPPORTED_ELEMENTS.contains(&tag) => Some(Fault::Element(tag.to_owned())),
        tag if ANIMATIONS.contains(&tag) => Some(Fault::Animation),
        "flowRoot" if !letters(source).is_empty() => Some(Fault::Element("flowRoot".to_owned())),
        "text" if is_flowing_text(element) && !has_positioned_lines(source) => {
            Some(Fault::FlowingText)
        }
        "image" if is_damaged_data(element.get("href")?) => Some(Fault::DamagedData),
        "image" if matches!(element.get("image-rendering")?, "pixelated" | "crisp-edges") => {
            Some(Fault::SharpPixels)
        }
        "use" if document.link_target(element).is_none() => {
            let link = element.get("href")?;
            Some(Fault::OutsideLink(link.trim().to_owned()))
        }
        _ => None,
    }
}

fn property_faults(element: &Element) -> Vec<Fault> {
    let mut faults = Vec::new();

    if element.get("vector-effect") == Some("non-scaling-stroke") {
        faults.push(Fault::NonScalingStroke);
    }
    if element.get("pathLength").is_some() {
        faults.push(Fault::PathLength);
    }
    if element.get("animation").is_some_and(|name| name != "none") {
        faults.push(Fault::Animation);
    }

    faults
}

/// Whether `link` holds Base64 that cannot be decoded. usvg passes over such an image.
fn is_damaged_data(link: &str) -> bool {
    let Some((_, data)) = link.split_once(";base64,") else {
        return false;
    };

    let mut digits: Vec<u8> = percent_decode_str(data).collect();
    digits.retain(|byte| !byte.is_ascii_whitespace());

    let config = GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent);
    GeneralPurpose::new(&STANDARD, config)
        .decode(digits)
        .is_err()
}

/// How far the next child of a switch makes up for the HTML in `object`.
fn html_fault(object: Node) -> Option<Fault> {
    let wanted = letters(object);
    if wanted.is_empty() {
        return None;
    }

    match object.next_sibling_element() {
        Some(stand_in) if stand_in.has_tag_name("image") || letters(stand_in) == wanted => {
            Some(Fault::HtmlReplaced)
        }
        _ => Some(Fault::HtmlLost),
    }
}

/// All the text within `node`, without its spaces.
fn letters(node: Node) -> String {
    let texts = node.descendants().filter(Node::is_text);
    let texts = texts.filter_map(|text| text.text());

    texts.flat_map(str::split_whitespace).collect()
}

fn is_flowing_text(element: &Element) -> bool {
    let shape = element.get("shape-inside").unwrap_or_default();
    shape.starts_with("url") && !letters(element.source).is_empty()
}

/// Inkscape adds positioned lines for other programs; without them the text would not wrap.
fn has_positioned_lines(text: Node) -> bool {
    text.descendants()
        .any(|node| node.has_tag_name("tspan") && node.has_attribute("y"))
}
