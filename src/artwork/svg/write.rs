//! A document as plain SVG, with no style sheets and no value that usvg would misread.

use std::borrow::Cow;
use std::collections::HashSet;

use quick_xml::escape::escape;

use super::document::{Child, Document, Element, ROOT, SVG_NAMESPACE};

/// The properties that usvg reads only in a `style` attribute.
const STYLE_ONLY: [&str; 4] = [
    "mix-blend-mode",
    "isolation",
    "font-kerning",
    "image-rendering",
];

/// What the SVG is written for.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    Drawing,
    /// Each element has an id, and boxes stand in for images and for what cannot be drawn.
    Measuring,
    /// Text and images are left out unless they are among these elements.
    Checking(&'a HashSet<usize>),
}

pub(super) fn write(document: &Document, purpose: Purpose) -> String {
    let mut writer = Writer {
        document,
        purpose,
        svg: String::new(),
    };

    writer.element(ROOT);
    writer.svg
}

/// The id that an element has when it is written for measuring.
pub(super) fn measuring_id<'a>(element: &'a Element, index: usize) -> Cow<'a, str> {
    match element.get("id") {
        Some(id) => id.into(),
        None => format!("element {index}").into(),
    }
}

struct Writer<'a> {
    document: &'a Document<'a>,
    purpose: Purpose<'a>,
    svg: String,
}

impl Writer<'_> {
    fn element(&mut self, index: usize) {
        let document = self.document;
        let element = &document.elements[index];

        let tag = match (self.purpose, element.tag()) {
            (Purpose::Measuring, "image" | "foreignObject") => "rect",
            (Purpose::Measuring, "flowRoot" | "flowRegion") => "g",
            (Purpose::Checking(shown), "text" | "tspan" | "image") if !shown.contains(&index) => {
                "g"
            }
            (_, tag) => tag,
        };

        self.svg.extend(["<", tag]);
        self.attributes(element, index);
        self.svg.push('>');

        for child in &element.children {
            match child {
                Child::Element(child) => self.element(*child),
                Child::Text(text) => self.svg.push_str(&escape(*text)),
            }
        }
        if index == ROOT && !document.copies.is_empty() {
            self.svg.push_str("<defs>");
            for copy in &document.copies {
                self.element(*copy);
            }
            self.svg.push_str("</defs>");
        }

        self.svg.extend(["</", tag, ">"]);
    }

    fn attributes(&mut self, element: &Element, index: usize) {
        if index == ROOT {
            self.attribute("xmlns", SVG_NAMESPACE);
        }
        if matches!(self.purpose, Purpose::Measuring) && element.get("id").is_none() {
            self.attribute("id", &measuring_id(element, index));
        }

        let mut style = String::new();
        for (name, value) in &element.attributes {
            if STYLE_ONLY.contains(name) {
                style.extend([*name, ":", &**value, ";"]);
            } else {
                self.attribute(name, value);
            }
        }
        if !style.is_empty() {
            self.attribute("style", &style);
        }
    }

    fn attribute(&mut self, name: &str, value: &str) {
        self.svg.extend([" ", name, "=\"", &*escape(value), "\""]);
    }
}
