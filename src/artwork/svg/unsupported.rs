//! Features of SVG that usvg would leave out without a word, and that are refused instead.

use std::collections::HashSet;

use resvg::usvg::roxmltree::{Document, Node};

use crate::base::diagnostics::{Code, Diagnostic, Result};

const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// Elements that draw something in other programs, and nothing in usvg.
const UNSUPPORTED_ELEMENTS: &[&str] = &[
    "foreignObject",
    "flowRoot",
    "meshgradient",
    "meshGradient",
    "hatch",
    "video",
    "solidcolor",
];

/// Fails on the first element of `xml` that cannot be drawn. `name` is that of the file.
pub(super) fn refuse_unsupported(xml: &Document, name: &str) -> Result<()> {
    let ids: HashSet<&str> = xml
        .descendants()
        .filter_map(|node| node.attribute("id"))
        .collect();

    for node in xml.descendants() {
        if node.tag_name().namespace() == Some(SVG_NAMESPACE)
            && let Some(feature) = unsupported_feature(node, &ids)
        {
            let line = xml.text_pos_at(node.range().start).row;
            return Err(feature.error(name, line));
        }
    }

    Ok(())
}

/// Something that cannot be drawn.
enum Unsupported<'a> {
    /// An element with this tag.
    Element(&'a str),
    /// A `<use>` with this link, which leads to nothing in the file.
    OutsideLink(&'a str),
    ImportedStyleSheet,
    CssVariable,
    FlowingText,
}

impl Unsupported<'_> {
    fn error(&self, name: &str, line: u32) -> Diagnostic {
        let message = format!("{name} uses {}, which cannot be drawn", self.description());

        Diagnostic::error(Code::SvgFeature, message)
            .note(format!("it is at {name}:{line}"))
            .hint(self.remedy())
    }

    fn description(&self) -> String {
        match self {
            Unsupported::Element(tag) => format!("<{tag}>"),
            Unsupported::OutsideLink(link) => format!("\"{link}\" from outside itself"),
            Unsupported::ImportedStyleSheet => "a style sheet from outside (@import)".into(),
            Unsupported::CssVariable => "a CSS variable".into(),
            Unsupported::FlowingText => "text that flows in a shape".into(),
        }
    }

    fn remedy(&self) -> &'static str {
        match self {
            Unsupported::Element(_) => {
                "turn it into paths in your drawing program, or export a PNG"
            }
            Unsupported::OutsideLink(_) => "paste that drawing into the file",
            Unsupported::ImportedStyleSheet => "put the styles into the file",
            Unsupported::CssVariable => "write its value in its place",
            Unsupported::FlowingText => "turn the text into paths",
        }
    }
}

/// What is wrong with `element`, if anything is. `ids` are all those in the file.
fn unsupported_feature<'a>(element: Node<'a, '_>, ids: &HashSet<&str>) -> Option<Unsupported<'a>> {
    let tag = element.tag_name().name();
    if UNSUPPORTED_ELEMENTS.contains(&tag) && would_be_missed(element) {
        return Some(Unsupported::Element(tag));
    }

    if tag == "use"
        && let Some(link) = link_of(element)
        && !link.strip_prefix('#').is_some_and(|id| ids.contains(id))
    {
        return Some(Unsupported::OutsideLink(link));
    }

    let style_sheet = match tag {
        "style" => element.text().unwrap_or_default(),
        _ => "",
    };
    if style_sheet.contains("@import") {
        return Some(Unsupported::ImportedStyleSheet);
    }

    let mut values = element.attributes().map(|attribute| attribute.value());
    if values.any(has_variable) || has_variable(style_sheet) {
        return Some(Unsupported::CssVariable);
    }

    if is_flowing_text(element) && !has_positioned_lines(element) {
        return Some(Unsupported::FlowingText);
    }

    None
}

/// Whether the drawing would look different without `element`.
fn would_be_missed(element: Node) -> bool {
    // In a switch, another child stands in for it.
    if let Some(parent) = element.parent_element()
        && parent.tag_name().name() == "switch"
    {
        return false;
    }

    // A box for flowing text shows nothing if it has no words.
    if element.tag_name().name() == "flowRoot" {
        let mut texts = element.descendants().filter_map(|node| node.text());
        return texts.any(|text| !text.trim().is_empty());
    }

    true
}

/// The value of `href`, in whichever namespace it is.
fn link_of<'a>(element: Node<'a, '_>) -> Option<&'a str> {
    let href = element
        .attributes()
        .find(|attribute| attribute.name() == "href")?;
    Some(href.value().trim())
}

/// Whether `css` takes anything but a font from a variable.
fn has_variable(css: &str) -> bool {
    css.split([';', '{']).any(|declaration| {
        declaration.contains("var(--") && !declaration.trim_start().starts_with("font")
    })
}

fn is_flowing_text(element: Node) -> bool {
    let style = element.attribute("style").unwrap_or_default();
    style.contains("shape-inside:url")
        || (style.contains("inline-size:") && !element.has_children())
}

/// Inkscape adds positioned lines for other programs; without them the text would not wrap.
fn has_positioned_lines(element: Node) -> bool {
    element
        .descendants()
        .any(|node| node.tag_name().name() == "tspan" && node.has_attribute("y"))
}
