//! The card that these tests draw on.

use image::ImageFormat;
use kurbo::Rect;

use crate::pixels::halves;
use crate::reader::sides;
use crate::support::{Desk, assert_near};

/// A card of 60 × 80 mm with these elements, beside the red and blue halves as `a.png`.
pub fn card(elements: &str) -> Desk {
    card_with(&format!("front = [{elements}]"))
}

/// The same card with one element, which has these keys, one to a line.
pub fn card_from_keys(keys: &str) -> Desk {
    card_with(&format!("[[deck.d.front]]\n{keys}"))
}

fn card_with(front: &str) -> Desk {
    let desk = Desk::with(&format!(
        "
        [deck.d]
        size = ['60mm', '80mm']
        {front}
        "
    ));
    desk.write("a.png", halves(ImageFormat::Png));
    desk
}

/// The box of each fill on the first piece.
pub fn filled_boxes(desk: &Desk) -> Vec<Rect> {
    let page = desk.first_piece("game");
    let fills = page.fills();
    fills.map(|fill| page.on_piece(fill.bounds())).collect()
}

/// Checks the left, top, right and bottom of each fill on the first piece.
#[track_caller]
pub fn assert_fills(desk: &Desk, expected: &[[f64; 4]]) {
    let actual: Vec<f64> = filled_boxes(desk).into_iter().flat_map(sides).collect();
    assert_near(&actual, expected.as_flattened(), 0.01);
}
