//! Where an object lies on Tabletop Simulator's table, and how large it is.

use serde_json::{Value, json};

use crate::base::length::{Length, Size, rounded};

/// The distances between columns and between the levels of a stack, in the game's own unit.
const COLUMN_PITCH: f64 = 5.0;
const LEVEL_PITCH: f64 = 0.2;
/// The height of the lowest level, which is just above the table.
const LOWEST_LEVEL: f64 = 1.0;

/// The game shows an object of scale 1 as high as this.
const POKER_CARD_HEIGHT: Length = Length::from_inches(3.5);

/// The `Transform` of an object. Its scale keeps a piece at its `size` beside a poker card.
pub(super) fn transform(column: usize, level: usize, size: Size) -> Value {
    let scale = rounded(size.height / POKER_CARD_HEIGHT, 3);

    json!({
        "posX": column as f64 * COLUMN_PITCH,
        "posY": LOWEST_LEVEL + level as f64 * LEVEL_PITCH,
        "posZ": 0,
        "rotX": 0,
        "rotY": 180,
        "rotZ": 0,
        "scaleX": scale,
        "scaleY": 1,
        "scaleZ": scale,
    })
}
