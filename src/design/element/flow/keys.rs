//! What rows and columns have in common: their keys, their padding and their box.

use kurbo::Rect;

use super::slot::Arrangement;
use crate::base::diagnostics::{Report, Result};
use crate::base::length::{Length, Size};
use crate::design::element::child::Room;
use crate::design::element::fit::Valign;
use crate::design::element::fragment::Fragment;
use crate::design::element::holder::{DrawList, Holder};
use crate::design::element::nesting::Direction;
use crate::design::element::overflow::Overfull;
use crate::design::element::panel::{Panel, PanelKeys};
use crate::design::element::spacing::Spacing;
use crate::design::element::target::DrawTarget;
use crate::input::toml::keys;
use crate::model::text::Align;

keys! {
    /// The keys of both rows and columns.
    pub(crate) struct FlowKeys {
        /// The elements inside it.
        #[serde(rename = "draw")]
        _draw: Option<DrawList>,
        /// Between the elements inside it: one length, or [across, down].
        gap: Option<Spacing>,
        /// Inside its edge, or that of a table's cells: one length, or [across, down].
        padding: Option<Spacing>,
        /// Across the box.
        align: Option<Align>,
        /// Down the box.
        valign: Option<Valign>,
        #[serde(flatten)]
        panel_keys: PanelKeys,
    }
}

impl FlowKeys {
    pub fn check(self, direction: Direction) -> Result<Flow> {
        Ok(Flow {
            direction,
            panel: self.panel_keys.check()?,
            gap: self.gap.unwrap_or_default(),
            padding: self.padding.unwrap_or_default(),
            align: self.align,
            valign: self.valign,
        })
    }
}

/// The box of a row or column.
pub(crate) struct Flow {
    direction: Direction,
    panel: Panel,
    pub gap: Spacing,
    pub padding: Spacing,
    pub align: Option<Align>,
    pub valign: Option<Valign>,
}

impl Flow {
    pub fn holder(&self) -> Holder<'_> {
        Holder {
            font_keys: &self.panel.font_keys,
            flow: Some(self.direction),
            part: None,
        }
    }

    /// What the padding leaves of `room`.
    pub fn inside(&self, room: Room) -> Room {
        let less = |side: Length, padding: Length| (side - padding * 2.0).max(Length::ZERO);
        room.with_sides(
            room.width.map(|width| less(width, self.padding.across)),
            room.height.map(|height| less(height, self.padding.down)),
        )
    }

    /// Draws the box in `area`, and each child in its slot.
    pub fn draw(
        &self,
        area: Rect,
        arrangement: &Arrangement,
        target: &DrawTarget,
        report: &mut Report,
    ) -> Result<Fragment> {
        let mut children = Vec::with_capacity(arrangement.slots.len());
        for slot in &arrangement.slots {
            children.extend(slot.draw(self.padding.offset(), report));
        }

        let overfull = Overfull {
            noun: match self.direction {
                Direction::Across => "row",
                Direction::Down => "column",
            },
            needed: self.padding.around(arrangement.size),
            room: Size::from_rect(area),
        };
        children.extend(overfull.mark_in_draft(target.input, report)?);

        Ok(self.panel.fragment(area, children, &target.input.origin))
    }
}
