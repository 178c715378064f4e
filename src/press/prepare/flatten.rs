//! Transparency replaced by opaque pictures of what it looks like.
//!
//! The page is split into `layers`. An opaque layer stays as it is. See-through ones are gathered
//! in `rounds`, and give way to a `patch`: a picture of them together with all that lies below.

use kurbo::Rect;

use super::layers::{Layer, layers};
use super::patch::Patcher;
use super::rounds::{PATCH_MARGIN, rounds};
use crate::geometry::plane::grown;
use crate::model::frame::Frame;

/// `area` of a frame of inks, without any transparency.
pub(super) fn flatten(frame: &Frame, area: Rect, patcher: &Patcher) -> Frame {
    let layers = layers(frame, area);
    let mut flat = Vec::new();
    let mut drawn: Vec<&Layer> = Vec::new();

    for round in rounds(&layers, area) {
        let opaque = round.below.iter().filter(|layer| !layer.is_transparent);
        flat.extend(opaque.map(|layer| layer.item.clone()));
        drawn.extend(&round.below);

        let boxes: Vec<Rect> = round.see_through().collect();
        flat.extend(patcher.patches(&boxes, &|part| artwork_near(&drawn, part)));

        flat.extend(round.above.iter().map(|layer| layer.item.clone()));
        drawn.extend(round.above);
    }

    Frame::single(Frame::new(flat).group().clipped(area))
}

/// Those of `layers` that may show in a patch over `patch_area`.
fn artwork_near(layers: &[&Layer], patch_area: Rect) -> Frame {
    let reach = grown(patch_area, PATCH_MARGIN);
    let near = layers.iter().filter(|layer| layer.bounds.overlaps(reach));
    near.map(|layer| layer.item.clone()).collect()
}
