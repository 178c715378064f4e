//! Finding, among many boxes, the few that meet an area.

use kurbo::Rect;
use static_aabb2d_index::{Control, StaticAABB2DIndex, StaticAABB2DIndexBuilder};

/// Boxes that are known by their positions in the list that they came from.
pub(crate) struct BoxIndex(StaticAABB2DIndex<f64>);

impl BoxIndex {
    pub fn new(boxes: impl ExactSizeIterator<Item = Rect>) -> BoxIndex {
        let mut builder = StaticAABB2DIndexBuilder::new(boxes.len());
        for Rect { x0, y0, x1, y1 } in boxes {
            builder.add(x0, y0, x1, y1);
        }
        BoxIndex(builder.build().expect("as many boxes as were announced"))
    }

    /// The boxes that meet `area`, in rising order.
    pub fn meeting(&self, area: Rect) -> Vec<usize> {
        let mut found = self.0.query(area.x0, area.y0, area.x1, area.y1);
        found.sort_unstable();
        found
    }

    /// Whether `test` holds for any of the boxes that meet `area`.
    pub fn any(&self, area: Rect, mut test: impl FnMut(usize) -> bool) -> bool {
        let mut visit = |index| {
            if test(index) {
                Control::Break(())
            } else {
                Control::Continue
            }
        };

        let Rect { x0, y0, x1, y1 } = area;
        matches!(
            self.0.visit_query(x0, y0, x1, y1, &mut visit),
            Control::Break(())
        )
    }
}
