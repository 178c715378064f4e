//! The fingerprints of printed sheets and pieces, as the text that is stored.
//!
//! Each covers the artwork, the cut, and the printer's scale, since what was printed at another
//! scale does not match.

use kurbo::Vec2;
use xxhash_rust::xxh3::xxh3_64;

use super::area::of_area;
use super::mix::ROUNDING_BIAS;
use super::whole::of_frame;
use crate::model::frame::without_stamps;
use crate::model::page::TilePage;
use crate::model::piece::{FaceArt, Piece};
use crate::model::settings::{Backs, PrintSettings};

/// The fingerprint of one sheet of a tiled piece.
pub(crate) fn of_sheet(tile: &TilePage, print: &PrintSettings) -> String {
    let artwork = of_area(&without_stamps(&(tile.artwork)()), tile.printed);
    let mut bytes = format!("{} {artwork}", tile.name).into_bytes();

    for &[x, y] in tile.shows.rings().iter().flatten() {
        push_numbers(&mut bytes, &[to_hundredth(x), to_hundredth(y)]);
    }
    push_numbers(&mut bytes, &print.scale());

    hash_as_text(&bytes)
}

/// The fingerprint of a piece that is not tiled.
pub(crate) fn of_piece(piece: &Piece, print: &PrintSettings) -> String {
    let mut bytes = Vec::new();

    push_face(&mut bytes, &*piece.front, piece);
    if let Some(back) = &piece.back {
        push_face(&mut bytes, &**back, piece);
    }

    for element in piece.outline.path() {
        if let Some(point) = element.end_point() {
            push_numbers(&mut bytes, &[point.x, point.y]);
        }
    }
    push_numbers(&mut bytes, &print.scale());

    // A back that was printed with another offset is in the wrong place.
    let is_duplex = piece.back.is_some() && print.backs != Backs::Fold;
    let back_offset = if is_duplex {
        print.back_offset()
    } else {
        Vec2::ZERO
    };
    push_numbers(&mut bytes, &[back_offset.x, back_offset.y]);

    hash_as_text(&bytes)
}

fn push_face(bytes: &mut Vec<u8>, face: &dyn FaceArt, piece: &Piece) {
    let frame = without_stamps(&face.frame(piece.bleed_box()));
    bytes.extend(of_frame(&frame).to_le_bytes());
}

/// Adds `numbers` to a ten-thousandth.
fn push_numbers(bytes: &mut Vec<u8>, numbers: &[f64]) {
    for number in numbers {
        let ten_thousandths = (number * 1e4 + ROUNDING_BIAS).floor() as i64;
        bytes.extend(ten_thousandths.to_le_bytes());
    }
}

/// A sheet's cut comes from intersecting polygons, and its finer digits are noise.
fn to_hundredth(mm: f64) -> f64 {
    (mm * 100.0).round() / 100.0
}

fn hash_as_text(bytes: &[u8]) -> String {
    format!("{:016x}", xxh3_64(bytes))
}
