//! Elements that follow on from the left of a box.

use super::element_kind::ElementKind;
use crate::base::diagnostics::{Report, Result};
use crate::base::length::Size;
use crate::design::element::child::Room;
use crate::design::element::common::CommonKeys;
use crate::design::element::flow::{Flow, FlowKeys, Row};
use crate::design::element::fragment::Fragment;
use crate::design::element::holder::Holder;
use crate::design::element::nesting::Direction;
use crate::design::element::placement::BoxKeys;
use crate::design::element::target::{DrawTarget, ElementInput};
use crate::input::toml::keys;

keys! {
    /// The keys of a row.
    pub(super) struct RowKeys {
        #[serde(flatten)]
        common: CommonKeys,
        #[serde(flatten)]
        box_keys: BoxKeys,
        #[serde(flatten)]
        flow_keys: FlowKeys,
        /// Starts a new line when one is full.
        wrap: Option<bool>,
    }
}

/// A box whose children are as high as it, and as wide as their content.
pub(crate) struct RowElement {
    flow: Flow,
    wraps: bool,
}

impl ElementKind for RowElement {
    type Keys = RowKeys;

    fn common_keys(keys: &RowKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(keys: &RowKeys) -> Option<&BoxKeys> {
        Some(&keys.box_keys)
    }

    fn check(keys: RowKeys) -> Result<RowElement> {
        Ok(RowElement {
            flow: keys.flow_keys.check(Direction::Across)?,
            wraps: keys.wrap == Some(true),
        })
    }

    fn holder(&self) -> Option<Holder<'_>> {
        Some(self.flow.holder())
    }

    fn measure(
        &self,
        input: &ElementInput,
        room: Room,
        report: &mut Report,
    ) -> Result<Option<Size>> {
        let content = self.row(input, room, report).natural_size(report);
        Ok(room
            .if_enough(content)
            .map(|size| self.flow.padding.around(size)))
    }

    fn draw(&self, target: &DrawTarget, report: &mut Report) -> Result<Fragment> {
        let DrawTarget {
            input, placement, ..
        } = *target;
        let mut area = placement.text_area(target.surface)?;
        let mut room = Room::exactly(Size::from_rect(area), target.fitting.text_scale);

        // Measured from the bottom or the right alone, the box is only as large as its content.
        let hugs_height = placement.down.has_only_far_edge();
        let hugs_width = placement.across.has_only_far_edge();
        if (hugs_height || hugs_width) && input.holds_nothing(report) {
            return Ok(Fragment::empty(area));
        }
        if hugs_height
            && let Some(needed) = self.measure(input, room.with_sides(room.width, None), report)?
        {
            area.y0 = area.y0.max(area.y1 - needed.height.mm());
            room.height = Some(Size::from_rect(area).height);
        }

        let mut row = self.row(input, room, report);
        row.squeeze_texts();
        if hugs_width {
            let needed = self.flow.padding.around(row.natural_size(report));
            area.x0 = area.x0.max(area.x1 - needed.width.mm());
        }

        let size = self.flow.padding.inside(Size::from_rect(area));
        let align = target.align(self.flow.align);
        let arrangement = row.arrange(size, align, target.valign(self.flow.valign), report);
        self.flow.draw(area, &arrangement, target, report)
    }
}

impl RowElement {
    fn row<'a>(&self, input: &'a ElementInput, room: Room, report: &mut Report) -> Row<'a> {
        let inside = self.flow.inside(room);
        Row::measure(&input.children, self.flow.gap, self.wraps, inside, report)
    }
}
