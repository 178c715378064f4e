//! The resolution in XMP data.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::metadata::TiffResolution;
use super::statement::{Source, Statement};

/// The resolution that an XMP `packet` gives its picture. A property is an attribute or a child of
/// a description. Those that lie deeper are about other pictures, which went into this one.
pub(in crate::model::asset) fn from_xmp(packet: &[u8]) -> Option<Statement> {
    let text = String::from_utf8_lossy(packet);
    let mut reader = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;

    let mut resolution = TiffResolution::default();
    let mut open_elements: Vec<String> = Vec::new();

    while let Ok(event) = reader.read_event() {
        match event {
            Event::Start(tag) => {
                if open_elements.last().is_some_and(|name| name == "rdf:RDF") {
                    read_attributes(&tag, &mut resolution);
                }
                open_elements.push(tag.name().as_ref().to_owned());
            }
            Event::Text(value) => {
                if let [.., list, _description, property] = &open_elements[..]
                    && list == "rdf:RDF"
                {
                    read_property(property, value.as_ref(), &mut resolution);
                }
            }
            Event::End(_) => {
                open_elements.pop();
            }
            Event::Eof => break,
            _ => {}
        }
    }

    resolution.statement(Source::Xmp)
}

fn read_attributes(description: &BytesStart, resolution: &mut TiffResolution) {
    for attribute in description.attributes().with_checks(false).flatten() {
        read_property(attribute.key.as_ref(), &attribute.value, resolution);
    }
}

fn read_property(name: &str, value: &str, resolution: &mut TiffResolution) {
    match name {
        "tiff:XResolution" => resolution.across = parse_fraction(value),
        "tiff:YResolution" => resolution.down = parse_fraction(value),
        "tiff:ResolutionUnit" => resolution.unit_code = value.trim().parse().ok(),
        _ => {}
    }
}

/// Reads `3000000/10000`, or a plain `300`.
fn parse_fraction(text: &str) -> Option<f64> {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    let numerator: f64 = numerator.trim().parse().ok()?;
    let denominator: f64 = denominator.trim().parse().ok()?;
    Some(numerator / denominator)
}
