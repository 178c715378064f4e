//! What a font's dictionary says of its glyphs.

use std::collections::HashMap;

use lopdf::{Dictionary, Document, Object};

use super::objects::follow;

/// The letters that each glyph of a font stands for.
type UnicodeMap = HashMap<u16, String>;

/// A font with codes of two bytes.
pub struct Font {
    pub letters: UnicodeMap,
    /// The width of each glyph, in em.
    pub widths: HashMap<u16, f64>,
}

impl Font {
    pub fn read(document: &Document, font: &Dictionary) -> Font {
        let cmap = follow(document, font, &["ToUnicode"]).unwrap();
        let descendants = follow(document, font, &["DescendantFonts"]).unwrap();
        let (_, descendant) = document
            .dereference(&descendants.as_array().unwrap()[0])
            .unwrap();
        let widths = follow(document, descendant.as_dict().unwrap(), &["W"]).unwrap();

        Font {
            letters: unicode_map(cmap),
            widths: glyph_widths(widths.as_array().unwrap()),
        }
    }
}

/// Reads pairs like `3 [500 620]`: a first code, and the widths from that code on.
fn glyph_widths(entries: &[Object]) -> HashMap<u16, f64> {
    let mut widths = HashMap::new();

    for pair in entries.chunks(2) {
        let first_code = pair[0].as_i64().unwrap() as u16;
        for (code, width) in (first_code..).zip(pair[1].as_array().unwrap()) {
            widths.insert(code, f64::from(width.as_float().unwrap()) / 1000.0);
        }
    }
    widths
}

/// Reads the lines like `<0001> <0041>` of a ToUnicode stream.
fn unicode_map(cmap: &Object) -> UnicodeMap {
    let content = cmap.as_stream().unwrap().get_plain_content().unwrap();
    let text = String::from_utf8(content).unwrap();

    let mut map = UnicodeMap::new();
    for block in text.split("beginbfchar").skip(1) {
        let (lines, _) = block.split_once("endbfchar").unwrap();
        for line in lines.lines() {
            if let Some((code, letters)) = line.trim().split_once(' ') {
                let letters = String::from_utf16(&hex_units(letters)).unwrap();
                map.insert(hex_units(code)[0], letters);
            }
        }
    }
    map
}

/// The 16-bit numbers in a string like `<00660069>`.
fn hex_units(hex: &str) -> Vec<u16> {
    let digits = hex.trim_matches(['<', '>']);
    let starts = (0..digits.len()).step_by(4);
    starts
        .map(|start| u16::from_str_radix(&digits[start..start + 4], 16).unwrap())
        .collect()
}
