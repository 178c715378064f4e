//! How much of each picture shows, and how large.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Affine, Rect, Size};

use crate::base::length::MM_PER_INCH;
use crate::base::parallel;
use crate::geometry::plane::share_area;
use crate::model::asset::Bitmap;
use crate::model::frame::{Frame, Item, UNIT_SQUARE};
use crate::model::piece::Piece;

/// All uses of one picture together.
pub(super) struct Use {
    pub bitmap: Arc<Bitmap>,
    /// The part that any of them shows, within [`UNIT_SQUARE`].
    pub shown: Rect,
    /// The greatest width and height of the whole picture, in inches.
    pub inches: Size,
}

/// The uses by their bitmaps' ids.
type Uses = BTreeMap<u64, Use>;

/// The pictures that show on `pieces` or in their bleed.
pub(super) fn survey(pieces: &[Piece]) -> impl Iterator<Item = Use> {
    let by_piece = parallel::map(pieces, |piece| {
        let mut uses = Uses::new();
        for face in piece.faces() {
            let area = piece.bleed_box();
            find(&face.art.frame(area), Affine::IDENTITY, area, &mut uses);
        }
        uses
    });

    let mut all = Uses::new();
    for one in by_piece.into_iter().flat_map(Uses::into_values) {
        add(one, &mut all);
    }
    all.into_values()
}

/// `transform` takes `frame` to the piece. No more than `visible` of the frame shows.
fn find(frame: &Frame, transform: Affine, visible: Rect, uses: &mut Uses) {
    for item in frame.items() {
        match item {
            Item::Group(group) if group.original.is_none() && group.frame.has_pictures() => {
                let inside = group.visible_inside(visible);
                if inside.area() > 0.0 {
                    find(&group.frame, transform * group.transform, inside, uses);
                }
            }
            Item::Picture(bitmap) if share_area(UNIT_SQUARE, visible) => {
                // A picture fills the unit square, whose sides go to (a, b) and (c, d).
                let [a, b, c, d, ..] = transform.as_coeffs();
                let one = Use {
                    bitmap: bitmap.clone(),
                    shown: visible.intersect(UNIT_SQUARE),
                    inches: Size::new(a.hypot(b), c.hypot(d)) / MM_PER_INCH,
                };
                add(one, uses);
            }
            _ => {}
        }
    }
}

fn add(one: Use, uses: &mut Uses) {
    match uses.get_mut(&one.bitmap.id()) {
        Some(all) => {
            all.shown = all.shown.union(one.shown);
            all.inches = all.inches.max(one.inches);
        }
        None => _ = uses.insert(one.bitmap.id(), one),
    }
}
