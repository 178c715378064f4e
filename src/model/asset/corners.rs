//! Filling the see-through rounded corners of a card's picture with the colours of its edge.

use std::sync::Arc;

use super::bitmap::Bitmap;
use super::pixels::{Channels, OPAQUE, Pixels};

/// The middle of each edge is opaque at this share of the picture's size inside it. Further out, a
/// smoothed edge may not be.
const FRINGE: usize = 100;

/// The picture on white with its corners filled, if it is opaque along its edges but not in its corners.
pub(crate) fn with_corners_filled(bitmap: &Arc<Bitmap>) -> Option<Bitmap> {
    let (width, height) = (bitmap.width as usize, bitmap.height as usize);
    if !bitmap.has_alpha() || !has_rounded_corners(&bitmap.pixels().ok()?.alpha?, width, height) {
        return None;
    }
    let source = bitmap.clone();
    let identity = format!("{} with its corners filled", bitmap.id());
    let mut filled = Bitmap::lazy(
        &identity,
        bitmap.width,
        bitmap.height,
        bitmap.channels,
        move || Ok(fill_corners(source.pixels()?, width, height)),
    );
    filled.profile.clone_from(&bitmap.profile);
    filled.source.clone_from(&bitmap.source);
    Some(filled)
}

fn has_rounded_corners(alpha: &[u8], width: usize, height: usize) -> bool {
    let at = |(x, y): (usize, usize)| alpha[y * width + x];
    let (right, bottom) = (width - 1, height - 1);
    let (dx, dy) = (width / FRINGE, height / FRINGE);
    let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
    let middles = [
        (width / 2, dy),
        (width / 2, bottom - dy),
        (dx, height / 2),
        (right - dx, height / 2),
    ];
    corners.map(at).iter().all(|&alpha| alpha < OPAQUE / 2) && middles.map(at) == [OPAQUE; 4]
}

/// Works from the middle outward. Each pixel beyond the card's edge lies over the one that is next
/// to it on the diagonal, so that the edge's colours run straight out into the corner.
fn fill_corners(pixels: Pixels, width: usize, height: usize) -> Pixels {
    let Pixels {
        channels,
        mut samples,
        alpha,
    } = pixels;
    let alpha = alpha.unwrap_or_default();
    let count = channels.count();
    let paper = if channels == Channels::Cmyk {
        0
    } else {
        u8::MAX
    };
    let inward = |position: usize, length: usize| {
        if position < length / 2 {
            position + 1
        } else {
            position.saturating_sub(1)
        }
    };

    for y in (height / 2..height).chain((0..height / 2).rev()) {
        let row = &alpha[y * width..][..width];
        let first = row
            .iter()
            .position(|&alpha| alpha == OPAQUE)
            .unwrap_or(width);
        let last = row.iter().rposition(|&alpha| alpha == OPAQUE).unwrap_or(0);
        let inner_row = if y == height / 2 {
            y
        } else {
            inward(y, height)
        };
        for x in (width / 2..width)
            .chain((0..width / 2).rev())
            .filter(|&x| row[x] < OPAQUE)
        {
            let is_outside = x < first || x > last;
            let (own, inner) = (
                (y * width + x) * count,
                (inner_row * width + inward(x, width)) * count,
            );
            for channel in 0..count {
                let under = if is_outside {
                    samples[inner + channel]
                } else {
                    paper
                };
                samples[own + channel] = blend(samples[own + channel], under, row[x]);
            }
        }
    }
    Pixels::opaque(channels, samples)
}

fn blend(over: u8, under: u8, alpha: u8) -> u8 {
    let (over, under, alpha, full) = (
        u32::from(over),
        u32::from(under),
        u32::from(alpha),
        u32::from(OPAQUE),
    );
    ((over * alpha + under * (full - alpha) + full / 2) / full) as u8
}
