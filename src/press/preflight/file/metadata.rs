//! What a PDF says about itself, in its information dictionary and in its XMP.

use std::collections::HashMap;

use lopdf::Document;
use resvg::usvg::roxmltree;

use super::objects::{follow, text};
use crate::model::asset::unpacked;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The version of PDF/X that the file claims. PDF/X-1a gives its full name as the conformance, and
/// PDF/X-4 need only be named in the XMP.
pub(super) fn claimed_standard(document: &Document) -> Option<String> {
    info(document, "GTS_PDFXConformance")
        .or_else(|| info(document, "GTS_PDFXVersion"))
        .or_else(|| {
            Xmp::read(document)
                .get("GTS_PDFXVersion")
                .map(str::to_owned)
        })
}

/// The version of PDF. The catalog may raise that of the file's first line.
pub(super) fn version(document: &Document) -> String {
    let in_catalog = follow(document, &document.trailer, &["Root", "Version"]).and_then(text);
    document.version.clone().max(in_catalog.unwrap_or_default())
}

/// The value of `key` in the document's information, unless it is missing or empty.
pub(super) fn info(document: &Document, key: &str) -> Option<String> {
    let value = follow(document, &document.trailer, &["Info", key])?;
    text(value).filter(|value| !value.is_empty())
}

/// The properties in a document's XMP, by their names without a namespace.
#[derive(Default)]
pub(super) struct Xmp {
    properties: HashMap<String, String>,
}

impl Xmp {
    /// An XMP that is missing or cannot be read has no properties.
    pub fn read(document: &Document) -> Xmp {
        let mut xmp = Xmp::default();

        let packet = packet(document).unwrap_or_default();
        let Ok(xml) = roxmltree::Document::parse(packet.trim_start_matches(BYTE_ORDER_MARK)) else {
            return xmp;
        };

        for node in xml.descendants() {
            if node.tag_name().name() == "Description" {
                xmp.add_description(node);
            }
        }

        xmp
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.properties.get(name).map(String::as_str)
    }

    /// A description may write each of its properties as an attribute or as an element.
    fn add_description(&mut self, description: roxmltree::Node) {
        for attribute in description.attributes() {
            self.add(attribute.name(), attribute.value());
        }

        for property in description.children().filter(|node| node.is_element()) {
            self.add(property.tag_name().name(), first_text(property));
        }
    }

    /// Of several properties with one name, the first counts.
    fn add(&mut self, name: &str, value: &str) {
        self.properties
            .entry(name.to_owned())
            .or_insert_with(|| value.to_owned());
    }
}

/// The XML of the document's XMP.
fn packet(document: &Document) -> Option<String> {
    let metadata = follow(document, &document.trailer, &["Root", "Metadata"])?;
    let bytes = unpacked(metadata.as_stream().ok()?, "").ok()?;
    String::from_utf8(bytes).ok()
}

/// The first words within `property`. A title, for one, is a list with an item for each language.
fn first_text<'a>(property: roxmltree::Node<'a, '_>) -> &'a str {
    property
        .descendants()
        .filter_map(|node| node.text())
        .map(str::trim)
        .find(|text| !text.is_empty())
        .unwrap_or_default()
}
