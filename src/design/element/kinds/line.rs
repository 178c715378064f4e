//! A straight line between two points.

use super::checks::needed;
use super::element_kind::ElementKind;
use crate::base::diagnostics::{Report, Result};
use crate::base::length::{Length, Size};
use crate::design::element::child::Room;
use crate::design::element::common::CommonKeys;
use crate::design::element::extent::Spot;
use crate::design::element::fragment::Fragment;
use crate::design::element::placement::BoxKeys;
use crate::design::element::route::{Arrow, Route, bounding_box};
use crate::design::element::stroke::StrokeSetting;
use crate::design::element::target::{DrawTarget, ElementInput};
use crate::input::toml::keys;
use crate::model::frame::{Frame, Stroke};

keys! {
    /// The keys of a line.
    pub(super) struct LineKeys {
        #[serde(flatten)]
        common: CommonKeys,
        /// The line itself.
        stroke: Option<StrokeSetting>,
        /// The start, as [x, y].
        from: Option<Spot>,
        /// The end, as [x, y].
        to: Option<Spot>,
        /// Where to put arrowheads.
        arrow: Option<Arrow>,
    }
}

/// A straight line between two points.
pub(crate) struct LineElement {
    from: Spot,
    to: Spot,
    arrow: Arrow,
    stroke: Option<Stroke>,
}

impl ElementKind for LineElement {
    type Keys = LineKeys;

    fn common_keys(keys: &LineKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(_: &LineKeys) -> Option<&BoxKeys> {
        None
    }

    fn check(keys: LineKeys) -> Result<LineElement> {
        Ok(LineElement {
            from: needed(keys.from, "from")?,
            to: needed(keys.to, "to")?,
            arrow: keys.arrow.unwrap_or_default(),
            stroke: keys.stroke.unwrap_or_default().stroke,
        })
    }

    /// A line needs room as far as its ends, and at least as much as it is wide.
    fn measure(&self, _: &ElementInput, room: Room, _: &mut Report) -> Result<Option<Size>> {
        let thickness = self
            .stroke
            .as_ref()
            .map_or(Length::ZERO, |stroke| stroke.width);
        let mut size = Size::new(thickness, thickness);

        for end in [self.from, self.to] {
            size.width = size.width.max(end.x.within(room.width).unwrap_or_default());
            size.height = size
                .height
                .max(end.y.within(room.height).unwrap_or_default());
        }
        Ok(Some(size))
    }

    fn draw(&self, target: &DrawTarget, _: &mut Report) -> Result<Fragment> {
        let ends = target.surface.points(&[self.from, self.to]);
        let route = Route {
            points: &ends,
            is_smooth: false,
            is_closed: false,
        };

        let items = match &self.stroke {
            Some(stroke) => route.stroked(self.arrow, stroke.clone()),
            None => Vec::new(),
        };
        Ok(Fragment::new(Frame::new(items), bounding_box(&ends)))
    }
}
