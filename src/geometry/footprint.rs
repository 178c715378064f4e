//! Fitting areas of any shape into each other, by the stretches that they cover of thin level bands.
//!
//! A footprint is never smaller than its area, so areas whose footprints are apart are apart too.

use kurbo::{Line, Vec2};

use super::polygons::Polygons;

/// The height of a band, in millimetres.
pub(crate) const BAND: f64 = 0.25;

/// Areas that overlap by less than this many millimetres only touch.
const NOISE: f64 = 1e-4;

/// A stretch of one band, from left to right.
#[derive(Clone, Copy)]
struct Span {
    left: f64,
    right: f64,
}

/// What one or more areas cover.
#[derive(Clone, Default)]
pub(crate) struct Footprint {
    /// From the top down, the spans of each band: in order, and apart from each other.
    bands: Vec<Vec<Span>>,
}

/// Where a footprint's origin lies on another.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spot {
    pub x: f64,
    pub band: usize,
}

impl Spot {
    pub fn at_left(band: usize) -> Spot {
        Spot { x: 0.0, band }
    }

    pub fn offset(self) -> Vec2 {
        Vec2::new(self.x, self.band as f64 * BAND)
    }
}

impl Footprint {
    /// The footprint of an `area` that lies below y = 0.
    pub fn of(area: &Polygons) -> Footprint {
        let count = ((area.bounds().y1 - NOISE) / BAND).ceil() as usize;
        let mut edges_by_band: Vec<Vec<Line>> = vec![Vec::new(); count];

        for edge in area.edges() {
            let first = (edge.p0.y.min(edge.p1.y) / BAND) as usize;
            let last = (edge.p0.y.max(edge.p1.y) / BAND) as usize;
            for edges in edges_by_band.iter_mut().take(last + 1).skip(first) {
                edges.push(edge);
            }
        }

        let bands = edges_by_band.iter().enumerate();
        Footprint {
            bands: bands.map(|(band, edges)| spans_in(band, edges)).collect(),
        }
    }

    pub fn band_count(&self) -> usize {
        self.bands.len()
    }

    /// Covers what `other` covers at `spot` too.
    pub fn add(&mut self, other: &Footprint, spot: Spot) {
        let count = self.bands.len().max(spot.band + other.bands.len());
        self.bands.resize(count, Vec::new());

        for (own, added) in self.bands[spot.band..].iter_mut().zip(&other.bands) {
            own.extend(added.iter().map(|span| Span {
                left: span.left + spot.x,
                right: span.right + spot.x,
            }));
            merge(own);
        }
    }

    /// The first spot to the right of `start`, and no further than `last_x`, where `other` is clear.
    pub fn room_for(&self, other: &Footprint, start: Spot, last_x: f64) -> Option<Spot> {
        // A few of the bands rule out most spots, at a small part of the cost.
        const ROUGH_STRIDE: usize = 16;

        let rough = self.slide(other, start, last_x, ROUGH_STRIDE)?;
        self.slide(other, rough, last_x, 1)
    }

    /// Like [`room_for`](Self::room_for), with a look at one band in each `stride` only.
    fn slide(&self, other: &Footprint, start: Spot, last_x: f64, stride: usize) -> Option<Spot> {
        let own_bands = self.bands.get(start.band..).unwrap_or_default();
        let mut x = start.x;

        loop {
            let tried = x;
            for (taken, wanted) in own_bands.iter().zip(&other.bands).step_by(stride) {
                for span in wanted {
                    let next = taken.partition_point(|one| one.right <= span.left + x + NOISE);
                    if let Some(obstacle) = taken
                        .get(next)
                        .filter(|one| one.left < span.right + x - NOISE)
                    {
                        x = obstacle.right - span.left;
                    }
                }
                if x > last_x + NOISE {
                    return None;
                }
            }
            if x == tried {
                return Some(Spot { x, ..start });
            }
        }
    }
}

/// What an area covers of one `band`: all that its `edges` there pass, and all between them.
fn spans_in(band: usize, edges: &[Line]) -> Vec<Span> {
    let top = band as f64 * BAND + NOISE;
    let bottom = top + BAND - 2.0 * NOISE;
    let mut spans = Vec::new();
    let mut crossings = Vec::new();

    for &Line { p0, p1 } in edges {
        let (high, low) = (p0.y.min(p1.y), p0.y.max(p1.y));
        let x_at = |y: f64| p0.x + (p1.x - p0.x) * (y - p0.y) / (p1.y - p0.y);
        if low < top || high > bottom {
            continue;
        }

        let [a, b] = if high == low {
            [p0.x, p1.x]
        } else {
            [x_at(high.max(top)), x_at(low.min(bottom))]
        };
        spans.push(Span {
            left: a.min(b),
            right: a.max(b),
        });
        if high <= top && low > top {
            crossings.push(x_at(top));
        }
    }

    crossings.sort_by(f64::total_cmp);
    let inside = crossings.as_chunks().0.iter();
    spans.extend(inside.map(|&[left, right]| Span { left, right }));
    merge(&mut spans);
    spans
}

fn merge(spans: &mut Vec<Span>) {
    spans.sort_by(|a, b| a.left.total_cmp(&b.left));
    spans.dedup_by(|next, earlier| {
        let touches = next.left <= earlier.right + NOISE;
        if touches {
            earlier.right = earlier.right.max(next.right);
        }
        touches
    });
}
