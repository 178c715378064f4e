//! Noticing a picture that was made with bleed, where the layout does not say so.

use crate::artwork::Artwork;
use crate::base::diagnostics::{Code, Diagnostic};
use crate::base::length::{Length, Size};

/// A bleed that print shops' templates have.
struct UsualBleed {
    width: Length,
    /// The width as a layout writes it.
    written: &'static str,
}

const USUAL_BLEEDS: [UsualBleed; 6] = [
    bleed(Length::from_inches(0.125), "0.125in"),
    bleed(Length::from_inches(0.12), "0.12in"),
    bleed(Length::from_mm(3.0), "3mm"),
    bleed(Length::from_mm(2.0), "2mm"),
    bleed(Length::from_mm(1.5), "1.5mm"),
    bleed(Length::from_mm(5.0), "5mm"),
];

const fn bleed(width: Length, written: &'static str) -> UsualBleed {
    UsualBleed { width, written }
}

/// The resolutions that templates are made in, whatever a file itself states.
const USUAL_DPIS: [f64; 3] = [300.0, 600.0, 1200.0];

/// Rounding a template to whole pixels can move each of its edges this far.
const ROUNDING: Length = Length::from_mm(0.06);

/// A template for 2.5 × 3.5 in is also used for 63 × 88 mm, which moves its edges this far.
const OTHER_UNITS: Length = Length::from_mm(0.5);

/// Proportions that differ by less than this share are the same.
const SAME_SHAPE: f64 = 0.005;

/// A note, if the picture in `file` is as large as the `piece` with a usual bleed round it.
pub(super) fn undeclared_bleed(file: &str, artwork: &Artwork, piece: Size) -> Option<Diagnostic> {
    let (size, bleed) = size_with_bleed(artwork, piece)?;
    Some(seems_to_hold_bleed(file, size, piece, bleed))
}

/// The usual bleed, if there is one, that makes `piece` as large as the picture.
pub(crate) fn held_bleed(artwork: &Artwork, piece: Size) -> Option<Length> {
    size_with_bleed(artwork, piece).map(|(_, bleed)| bleed.width)
}

pub(crate) fn usual_bleeds() -> impl Iterator<Item = Length> {
    USUAL_BLEEDS.iter().map(|bleed| bleed.width)
}

fn size_with_bleed(artwork: &Artwork, piece: Size) -> Option<(Size, &'static UsualBleed)> {
    // Only its exact size tells of bleed in a picture that has the piece's shape, as squares do.
    let shape_ratio = (artwork.size.width / artwork.size.height) / (piece.width / piece.height);
    let tolerance = if (shape_ratio - 1.0).abs() < SAME_SHAPE {
        ROUNDING
    } else {
        OTHER_UNITS
    };

    for size in likely_sizes(artwork) {
        let nearest = USUAL_BLEEDS.iter().min_by(|a, b| {
            let miss_of_a = miss(size, piece.grown(a.width));
            let miss_of_b = miss(size, piece.grown(b.width));
            miss_of_a.mm().total_cmp(&miss_of_b.mm())
        })?;

        if miss(size, piece.grown(nearest.width)).fits(tolerance) {
            return Some((size, nearest));
        }
    }
    None
}

/// The sizes that the picture may have been made for.
pub(crate) fn likely_sizes(artwork: &Artwork) -> Vec<Size> {
    let mut sizes = Vec::new();
    if artwork.has_size {
        let Size { width, height } = artwork.size;
        let scale = artwork.paper_scale;
        sizes.push(Size::new(width * scale, height * scale));
    }

    if let Some(pixels) = artwork.pixels {
        for dpi in USUAL_DPIS {
            let width = Length::from_inches(pixels.width / dpi);
            let height = Length::from_inches(pixels.height / dpi);
            sizes.push(Size::new(width, height));
        }
    }
    sizes
}

/// How far apart the edges of two boxes with the same middle are at most.
fn miss(first: Size, second: Size) -> Length {
    let across = (first.width - second.width).abs();
    let down = (first.height - second.height).abs();
    across.max(down) / 2.0
}

/// The message does not name the file, so that a deck of such pictures gets one note.
fn seems_to_hold_bleed(file: &str, size: Size, piece: Size, bleed: &UsualBleed) -> Diagnostic {
    let written = bleed.written;
    let message =
        format!("this image seems to hold {written} of bleed, and is shrunk to fit the piece");

    Diagnostic::advice(Code::OwnBleed, message)
        .note(format!("{file} suits {size}, and the piece is {piece}"))
        .hint(format!(
            "add own-bleed = \"{written}\"; or own-bleed = \"0mm\" if it has none"
        ))
}
