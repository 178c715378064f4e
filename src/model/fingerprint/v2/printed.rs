//! The fingerprints of printed sheets and pieces, as the text that is stored.
//!
//! Each covers the artwork, the cut, and the printer's scale, since what was printed at another
//! scale does not match. Margins are cut away, so their marks and captions do not count.

use kurbo::{Affine, BezPath, ParamCurve, Vec2};
use xxhash_rust::xxh3::xxh3_64;

use super::fill::inside;
use super::hash::{NOTHING, hash, numbers_key, placement_key, point_key};
use super::marks::{EVERYWHERE, of_face};
use crate::model::frame::Figure;
use crate::model::inner_lines::InnerLines;
use crate::model::page::TilePage;
use crate::model::piece::Piece;
use crate::model::settings::{Backs, PrintSettings};

/// The fingerprint of one sheet of a tiled piece.
pub(crate) fn of_sheet(tile: &TilePage, print: &PrintSettings) -> String {
    as_text(&[
        xxh3_64(tile.name.as_bytes()),
        (tile.fingerprint)(),
        with_lines(of_cut(tile.shows.path()), &tile.lines),
        placement_key(tile.printed, Affine::IDENTITY),
        numbers_key(&print.scale()),
    ])
}

/// What the fingerprints of a tile's `front` and `back` come to together. A back that was printed
/// with another offset is in the wrong place.
pub(crate) fn of_two_sides(front: u64, back: u64, back_offset: Vec2) -> u64 {
    hash(hash(front, back), point_key(back_offset.to_point()))
}

/// The fingerprint of a piece that is not tiled.
pub(crate) fn of_piece(piece: &Piece, print: &PrintSettings) -> String {
    let area = piece.bleed_box();
    let back = match &piece.back {
        Some(back) => of_face(&back.frame(area)),
        None => NOTHING,
    };

    // A back that was printed with another offset is in the wrong place.
    let is_duplex = piece.back.is_some() && print.backs != Backs::Fold;
    let back_offset = if is_duplex {
        print.back_offset()
    } else {
        Vec2::ZERO
    };

    as_text(&[
        of_face(&piece.front.frame(area)),
        back,
        with_lines(of_cut(piece.outline.path()), &piece.lines),
        point_key(back_offset.to_point()),
        numbers_key(&print.scale()),
    ])
}

fn of_cut(outline: BezPath) -> u64 {
    inside(&Figure::new(outline), Affine::IDENTITY, EVERYWHERE)
}

/// The `key` of a cut, with any `lines` within it.
fn with_lines(key: u64, lines: &InnerLines) -> u64 {
    if lines.is_empty() {
        return key;
    }

    let of_path = |path: &BezPath| {
        let points = path
            .segments()
            .flat_map(|part| [part.start(), part.eval(0.5), part.end()]);
        points.map(point_key).fold(NOTHING, hash)
    };
    hash(hash(key, of_path(&lines.cuts())), of_path(&lines.folds))
}

fn as_text(keys: &[u64]) -> String {
    let all = keys.iter().copied().fold(NOTHING, hash);
    format!("{all:016x}")
}
