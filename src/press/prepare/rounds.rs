//! Sorting a page's layers so that few patches replace all that is see-through.
//!
//! In a round, see-through layers are gathered for as long as that changes nothing on the page.
//! Opaque ones that lie on them wait until the round's patches are drawn. The round ends when a
//! see-through layer lies on one that is waiting.

use std::mem;

use kurbo::Rect;

use super::footprint::Footprint;
use super::layers::Layer;
use crate::base::length::Length;
use crate::geometry::plane::grown;

/// A patch grows to whole pixels, so a layer this close to it may show in it.
pub(super) const PATCH_MARGIN: Length = Length::from_mm(0.2);

/// A page has no more rounds than this, and their patches cover it no more than so many times.
const MOST_ROUNDS: usize = 24;
const MOST_COVERINGS: f64 = 4.0;

/// Layers that are drawn together.
#[derive(Default)]
pub(super) struct Round<'a> {
    /// The layers that the patches show, in their order. The opaque ones are drawn first as well.
    pub below: Vec<&'a Layer>,
    /// The opaque layers that are drawn over the patches.
    pub above: Vec<&'a Layer>,
}

impl Round<'_> {
    /// The boxes that need patches.
    pub fn see_through(&self) -> impl Iterator<Item = Rect> {
        let transparent = self.below.iter().filter(|layer| layer.is_transparent);
        transparent.map(|layer| layer.bounds)
    }

    /// The most area that its patches can have.
    fn patch_area(&self) -> f64 {
        let all = self.see_through().reduce(|all, next| all.union(next));
        let sum: f64 = self.see_through().map(|area| area.area()).sum();
        sum.min(all.unwrap_or_default().area())
    }
}

/// The rounds of the `layers` on `page`. All that is opaque stays vectors where it lies on top. If
/// that takes too many patches, only text does; and failing that, what follows the last see-through
/// layer.
pub(super) fn rounds(layers: &[Layer], page: Rect) -> Vec<Round<'_>> {
    let end = layers
        .iter()
        .rposition(|layer| layer.is_transparent)
        .map_or(0, |last| last + 1);
    let (mixed, on_top) = layers.split_at(end);

    let all_in_one = || {
        vec![Round {
            below: mixed.iter().collect(),
            above: Vec::new(),
        }]
    };
    let mut rounds = rounds_keeping(|_| true, mixed, page)
        .or_else(|| rounds_keeping(|layer| layer.has_text, mixed, page))
        .unwrap_or_else(all_in_one);

    rounds.push(Round {
        below: Vec::new(),
        above: on_top.iter().collect(),
    });
    rounds
}

/// The rounds in which each opaque layer that `stays_sharp` is drawn over what it lies on, unless
/// they are too many.
fn rounds_keeping(
    stays_sharp: fn(&Layer) -> bool,
    layers: &[Layer],
    page: Rect,
) -> Option<Vec<Round<'_>>> {
    let mut rounds = Vec::new();
    let mut round = Round::default();
    let mut see_through = Footprint::on(page);
    let mut waiting = Footprint::on(page);

    for layer in layers {
        let is_on_waiting = waiting.touches(layer.bounds);

        if layer.is_transparent {
            if is_on_waiting {
                if rounds.len() == MOST_ROUNDS {
                    return None;
                }
                rounds.push(mem::take(&mut round));
                see_through.clear();
                waiting.clear();
            }
            see_through.add(grown(layer.bounds, PATCH_MARGIN));
            round.below.push(layer);
        } else if is_on_waiting || (stays_sharp(layer) && see_through.touches(layer.bounds)) {
            waiting.add(layer.bounds);
            round.above.push(layer);
        } else {
            round.below.push(layer);
        }
    }

    rounds.push(round);
    let patch_area: f64 = rounds.iter().map(Round::patch_area).sum();
    (patch_area <= page.area() * MOST_COVERINGS).then_some(rounds)
}
