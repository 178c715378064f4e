//! Glyphs that draw nothing. The fonts are DejaVu Sans with one glyph emptied.

use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider, Tag};

use crate::support::{Desk, assert_says};

/// The character whose glyph is also the ligature of "f" and "i".
const FI_LIGATURE: char = '\u{fb01}';

/// A table that DejaVu Sans can do without. Its name comes first, as that of a colour table would.
const SPARE_TABLE: &[u8; 4] = b"FFTM";

fn intact_font() -> FontRef<'static> {
    FontRef::new(dejavu::sans::regular()).unwrap()
}

/// The font, with no contours in the glyph of `character`.
fn font_with_blank(character: char) -> Vec<u8> {
    let font = intact_font();
    let glyph = font.charmap().map(character).unwrap();
    let records = font.table_directory().table_records();
    let outlines = records
        .iter()
        .find(|table| table.tag() == Tag::new(b"glyf"));
    let offset = font.loca(None).unwrap().get_raw(glyph.to_u32() as usize);
    let start = (outlines.unwrap().offset() + offset.unwrap()) as usize;

    // A glyph starts with its number of contours, its box and the length of its instructions.
    let mut bytes = dejavu::sans::regular().to_vec();
    bytes[start..start + 12].fill(0);
    bytes
}

/// The font, in which the glyph of `character` is blank but for one coloured layer.
fn font_with_color(character: char) -> Vec<u8> {
    let charmap = intact_font().charmap();
    let glyph = charmap.map(character).unwrap().to_u32() as u16;
    let layer = charmap.map('O').unwrap().to_u32() as u16;

    // This is a COLR table of version 0, in words of 16 bits.
    let header = [0, 1, 0, 14, 0, 20, 1];
    let words = [&header[..], &[glyph, 0, 1], &[layer, 0]].concat();
    let table: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();

    // A record of the table directory has a name, a checksum, an offset and a length.
    let mut bytes = font_with_blank(character);
    let offset = bytes.len() as u32;
    let record = bytes
        .windows(4)
        .position(|name| name == SPARE_TABLE)
        .unwrap();
    bytes[record..record + 4].copy_from_slice(b"COLR");
    bytes[record + 8..record + 12].copy_from_slice(&offset.to_be_bytes());
    bytes[record + 12..record + 16].copy_from_slice(&(table.len() as u32).to_be_bytes());

    bytes.extend(table);
    bytes
}

fn desk_with(font: &[u8], text: &str) -> Desk {
    let desk = Desk::with(&format!(
        "fonts.own = 'own.ttf'
        [deck.d]
        front = [{{ kind = 'text', font = 'own', text = '{text}' }}]"
    ));
    desk.write("own.ttf", font);
    desk
}

#[test]
fn a_character_with_an_empty_outline_is_an_error_with_its_place() {
    for (character, text) in [('x', "axe"), ('é', "épée")] {
        let desk = desk_with(&font_with_blank(character), text);

        let errors = desk.fails("build game");

        let number = format!("U+{:04X}", u32::from(character));
        assert_says(&errors, &["draws nothing", &number, &desk.place_of(text)]);
    }
}

#[test]
fn an_empty_accent_on_a_letter_is_an_error() {
    let desk = desk_with(&font_with_blank('\u{30a}'), "q\u{30a}");

    assert_says(&desk.fails("build game"), &["draws nothing", "U+030A"]);
}

#[test]
fn a_ligature_that_a_font_has_only_in_color_is_drawn_and_copied() {
    let page = desk_with(&font_with_color(FI_LIGATURE), "fire").first_piece("game");

    assert_eq!(page.fills().count(), 1);
    assert_eq!(page.text().replace('\n', ""), "fire");
}

#[test]
fn a_blank_glyph_that_is_not_used_does_no_harm() {
    let desk = desk_with(&font_with_color('♥'), "2 ♠");

    assert_eq!(desk.first_piece("game --strict").text(), "2 ♠");
}

#[test]
fn characters_that_are_meant_to_be_unseen_may_be_blank() {
    let text = "a b\u{a0}c\u{2009}d\u{200d}e\u{34f}f\u{2800}♥\u{fe0f}g\u{feff}h\u{fff9}";
    let desk = desk_with(dejavu::sans::regular(), text);

    assert!(desk.warnings("game").is_empty());
}
