//! A small picture of a part of a box, which shows the folds that its sheet may only point at.

use kurbo::Affine;

use super::placed::{Placed, bounds_of};
use crate::base::length::{Length, Size};
use crate::impose::hairline::{dashed_hairline, hairline};
use crate::model::frame::{Frame, Item};
use crate::model::text::TextBlock;

/// The heights to try, the clearest first.
pub(super) const DIAGRAM_HEIGHTS: [Length; 3] = [
    Length::from_mm(32.0),
    Length::from_mm(20.0),
    Length::from_mm(11.0),
];

const DASH: Length = Length::from_mm(0.5);

/// The cuts and folds of `pieces` as they lie on their sheet, shrunk to this `height`.
pub(super) fn diagram(pieces: &[Placed], height: Length) -> TextBlock {
    let bounds = bounds_of(pieces);
    let scale = height.mm() / bounds.height().max(bounds.width() / 2.0);
    let shrink = Affine::scale(scale) * Affine::translate(-bounds.origin().to_vec2());

    let mut items = Vec::new();
    for Placed {
        piece, to_sheet, ..
    } in pieces
    {
        let transform = shrink * *to_sheet;
        items.push(Item::stroked(transform * piece.outline.path(), hairline()));
        items.push(Item::stroked(
            transform * &piece.lines.folds,
            dashed_hairline(DASH, DASH),
        ));
    }

    TextBlock {
        frame: Frame::new(items),
        size: Size::from_rect(shrink.transform_rect_bbox(bounds)),
    }
}
