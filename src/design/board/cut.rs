//! Cutting a board round its cells.

use std::f64::consts::FRAC_PI_4;
use std::sync::Arc;

use kurbo::{BezPath, Rect};

use super::keys::{BoardCut, BoardKeys};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::geometry::polygons::Polygons;
use crate::model::cells::Cells;
use crate::model::frame::Frame;
use crate::model::outline::{CutShape, Outline};
use crate::model::piece::FaceArt;

/// A slit between cells is not cut if it is narrower than twice this, and their gap.
const HALF_SLIT: Length = Length::from_mm(0.5);

/// An outline that keeps this close to a rectangle or an ellipse, on average, is cut as one.
const NEAR_ENOUGH: Length = Length::from_mm(0.02);

/// The line that a board of this `size` is cut along.
pub(super) fn board_outline(
    keys: &BoardKeys,
    cells: Option<&Cells>,
    size: Size,
) -> Result<Outline> {
    let (Some(cut), Some(cells)) = (&keys.cut, cells) else {
        return Ok(Outline::new(CutShape::SQUARE, size));
    };
    if cut.value == BoardCut::Rectangle || cells.count() == 0 {
        return Ok(Outline::new(CutShape::SQUARE, size));
    }

    let reach = HALF_SLIT + keys.gap.length() / 2.0;
    let drawn = Polygons::of_path(&cells.silhouette());
    let without_slits = drawn.offset(reach).offset(-reach).union(&drawn);
    let with_border = without_slits.rounded_offset(keys.border.length());

    let mut parts = with_border.intersect(&size.rect().into()).solid_parts();
    match (parts.pop(), parts.len()) {
        (Some(whole), 0) => Ok(plainest_outline(whole, size)),
        (Some(_), others) => Err(falls_apart(others + 1).at(&cut.place)),
        (None, _) => Ok(Outline::new(CutShape::SQUARE, size)),
    }
}

/// A round board is cut along a true circle, and not along many short lines.
fn plainest_outline(area: Polygons, size: Size) -> Outline {
    let slack = NEAR_ENOUGH.mm() * 2.0 * (size.width + size.height).mm();
    let box_area = size.rect().area();
    if box_area - area.area() < slack {
        return Outline::new(CutShape::SQUARE, size);
    }

    let ellipse = Outline::new(CutShape::Ellipse, size);
    let is_as_large = (box_area * FRAC_PI_4 - area.area()).abs() < slack;
    if is_as_large && area.without(&ellipse.area()).area() < slack {
        return ellipse;
    }
    Outline::free(area, size)
}

fn falls_apart(parts: usize) -> Diagnostic {
    let message = format!("cut round its cells, this board would fall into {parts} parts");
    Diagnostic::error(Code::NoRoom, message)
        .hint("make the border wide enough to join them, or remove cut")
}

/// A face that is painted only as far as its outline and its bleed reach.
pub(super) struct CutOutArt {
    art: Arc<dyn FaceArt>,
    inside_cut: Polygons,
    edge_of_bleed: BezPath,
}

impl CutOutArt {
    pub fn of(art: Arc<dyn FaceArt>, outline: &Outline, bleed: Length) -> Arc<dyn FaceArt> {
        if outline.is_box() {
            return art;
        }
        Arc::new(CutOutArt {
            art,
            inside_cut: outline.area(),
            edge_of_bleed: outline.offset_path(bleed),
        })
    }
}

impl FaceArt for CutOutArt {
    fn frame(&self, area: Rect) -> Frame {
        let whole = self.art.frame(area).group();
        Frame::single(whole.clipped(self.edge_of_bleed.clone()))
    }

    /// Even a blank part is wanted, since the cut may run through it.
    fn occupies(&self, area: Rect) -> bool {
        !self.inside_cut.intersect(&area.into()).is_empty()
    }
}
