//! `--ink low`: the text in SVG art can still be read, as hayro renders it.

use crate::fixtures::{drawn, svg};
use crate::pixels::{View, difference};

/// Letters that differ this much from their ground, out of 255, are easy to read.
const READABLE: u8 = 60;

/// A full block, which covers the middle of a board of 50 × 50 mm whatever its `size`.
fn block(size: f64, attributes: &str) -> String {
    let baseline = 25.0 + size * 0.35;
    format!(
        "<text x='25' y='{baseline}' font-family='DejaVu Sans' font-size='{size}'
        text-anchor='middle' {attributes}>█</text>"
    )
}

/// How much the middle of the draft differs from the point `distance` to its right.
fn contrast_in_draft(body: &str, distance: f64) -> u8 {
    let desk = drawn("{ kind = 'image', file = 'a.svg' }");
    desk.write("a.svg", svg(50, 50, body));

    let draft = View::of_layout(&desk, "game --ink low");
    difference(draft.at(25.0, 25.0), draft.at(25.0 + distance, 25.0))
}

#[test]
fn letters_of_any_size_and_colour_stand_out_from_a_large_fill() {
    for (ink, ground) in [("black", "wheat"), ("white", "navy"), ("gold", "black")] {
        for size in [4.0, 30.0] {
            let letter = block(size, &format!("fill='{ink}'"));
            let body = format!("<rect width='50' height='50' fill='{ground}'/>{letter}");

            assert!(contrast_in_draft(&body, 20.0) >= READABLE, "{body}");
        }
    }
}

#[test]
fn a_white_letter_stands_out_from_a_small_dark_disc() {
    let body = format!(
        "<circle cx='25' cy='25' r='3.5'/>{}",
        block(3.0, "fill='white'")
    );

    assert!(contrast_in_draft(&body, 2.5) >= READABLE);
}

#[test]
fn a_black_letter_stands_out_from_its_white_halo() {
    let letter = block(4.0, "stroke='white' stroke-width='1' paint-order='stroke'");
    let body = format!("<rect width='50' height='50' fill='green'/>{letter}");

    // The block is 0.77 of its size wide, and the halo reaches half a millimetre beyond.
    assert!(contrast_in_draft(&body, 4.0 * 0.77 / 2.0 + 0.2) >= READABLE);
}
