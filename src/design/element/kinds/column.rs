//! Elements that follow on from the top of a box.

use super::element_kind::ElementKind;
use crate::base::diagnostics::{Report, Result};
use crate::base::length::{Length, Size};
use crate::design::element::child::Room;
use crate::design::element::common::CommonKeys;
use crate::design::element::continuation::{Progress, WhenFull};
use crate::design::element::flow::{Column, Flow, FlowKeys};
use crate::design::element::fragment::Fragment;
use crate::design::element::holder::Holder;
use crate::design::element::nesting::Direction;
use crate::design::element::placement::BoxKeys;
use crate::design::element::target::{DrawTarget, ElementInput};
use crate::input::toml::keys;
use crate::model::text::Align;
use crate::model::text::SMALLEST_SCALE;

keys! {
    /// The keys of a column.
    pub(super) struct ColumnKeys {
        #[serde(flatten)]
        common: CommonKeys,
        #[serde(flatten)]
        box_keys: BoxKeys,
        #[serde(flatten)]
        flow_keys: FlowKeys,
        /// "next-card" carries what does not fit to further cards.
        overflow: Option<WhenFull>,
    }
}

/// A box whose children are as wide as it, and as high as their content.
pub(crate) struct ColumnElement {
    flow: Flow,
    when_full: WhenFull,
}

impl ElementKind for ColumnElement {
    type Keys = ColumnKeys;

    fn common_keys(keys: &ColumnKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(keys: &ColumnKeys) -> Option<&BoxKeys> {
        Some(&keys.box_keys)
    }

    fn check(keys: ColumnKeys) -> Result<ColumnElement> {
        Ok(ColumnElement {
            flow: keys.flow_keys.check(Direction::Down)?,
            when_full: keys.overflow.unwrap_or_default(),
        })
    }

    fn holder(&self) -> Option<Holder<'_>> {
        Some(self.flow.holder())
    }

    fn when_full(&self) -> WhenFull {
        self.when_full
    }

    fn measure(
        &self,
        input: &ElementInput,
        room: Room,
        report: &mut Report,
    ) -> Result<Option<Size>> {
        let room = self.inside(input, room);
        let column = Column::measure(&input.children, self.flow.gap.down, room, report);
        Ok(room
            .if_enough(column.natural_size())
            .map(|size| self.flow.padding.around(size)))
    }

    fn least_start(
        &self,
        input: &ElementInput,
        room: Room,
        report: &mut Report,
    ) -> Result<Option<Length>> {
        let room = self.inside(input, room);
        let column = Column::measure(&input.children, self.flow.gap.down, room, report);
        let start = column.least_start(report);
        Ok(start.map(|start| start + self.flow.padding.down * 2.0))
    }

    fn draw(&self, target: &DrawTarget, report: &mut Report) -> Result<Fragment> {
        let input = target.input;
        let mut area = target.placement.text_area(target.surface)?;
        let room = Room::exactly(Size::from_rect(area), target.fitting.text_scale);
        let room = self.inside(input, room);

        let mut column = Column::shrink_to_fit(&input.children, self.flow.gap.down, room, report);
        if target.may_continue(self.when_full)? {
            carry_over(&mut column, input, report);
        } else {
            column.squeeze_continuing(report);
        }

        if target.placement.down.has_only_far_edge() {
            let needed = self.flow.padding.around(column.natural_size());
            area.y0 = area.y0.max(area.y1 - needed.height.mm());
        }
        if self.is_left_empty(target, report) {
            return Ok(Fragment::empty(area));
        }

        let size = self.flow.padding.inside(Size::from_rect(area));
        let is_asked = self.flow.align.or(target.fitting.align).is_some();
        let align =
            Some(target.align(self.flow.align)).filter(|&align| is_asked || align != Align::Left);
        let arrangement = column.arrange(size, align, target.valign(self.flow.valign), report);
        self.flow.draw(area, &arrangement, target, report)
    }
}

impl ColumnElement {
    /// The room for the children. Text that has been shrunk and carried over stays as small.
    fn inside(&self, input: &ElementInput, room: Room) -> Room {
        let inside = self.flow.inside(room);
        match input.progress() {
            Some(Progress::Begun) => inside.scaled(SMALLEST_SCALE),
            _ => inside,
        }
    }

    /// Whether the box is only as high as its content, and has none.
    fn is_left_empty(&self, target: &DrawTarget, report: &mut Report) -> bool {
        target.placement.down.has_only_far_edge() && target.input.holds_nothing(report)
    }
}

/// Leaves what does not fit for the next card.
fn carry_over(column: &mut Column, input: &ElementInput, report: &mut Report) {
    for child in &input.children {
        if child.is_blank(report) {
            child.finish();
        }
    }

    if column.keep_what_fits(report) {
        input.record(Progress::Begun);
    } else {
        input.record(Progress::Finished);
    }
}
