//! What becomes of a key whose value comes from a blank cell.

use super::card::card;
use crate::reader::Page;

/// The card with these elements, for a row whose column `blank` is empty.
fn with_blank_cell(elements: &str) -> Page {
    card(elements).first_piece("game --set deck.d.cards=[{blank=''}]")
}

#[test]
fn a_blank_cell_leaves_the_stroke_out() {
    let page = with_blank_cell("{ kind = 'rect', stroke = { color = '{blank}', width = '1mm' } }");

    assert!(page.paths.is_empty());
}

#[test]
fn a_blank_file_name_leaves_the_image_out() {
    let page = with_blank_cell("{ kind = 'image', file = 'art/{blank}.png' }");

    assert!(page.images.is_empty());
    assert!(page.paths.is_empty());
}

#[test]
fn a_blank_suffix_keeps_the_image() {
    let page = with_blank_cell(
        "{ kind = 'image', file = 'a{blank}.png', x = '5mm', y = '5mm', size = '9mm' }",
    );

    assert_eq!(page.images.len(), 1);
}

#[test]
fn a_blank_count_repeats_nothing() {
    let page = with_blank_cell(
        "
        { kind = 'text', text = 'once' },
        { kind = 'text', text = '!', repeat = [{ count = '{blank}', dx = '1mm' }] },
        ",
    );

    assert_eq!(page.text(), "once");
}
