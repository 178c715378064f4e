//! A rectangle that fills its box.

use kurbo::{Rect, Shape};

use super::element_kind::ElementKind;
use crate::base::diagnostics::{Report, Result};
use crate::base::length::Length;
use crate::design::element::common::CommonKeys;
use crate::design::element::fragment::Fragment;
use crate::design::element::paint::{FigurePaint, PaintKeys};
use crate::design::element::placement::BoxKeys;
use crate::design::element::target::DrawTarget;
use crate::input::toml::{NonNegative, keys};
use crate::model::frame::{ACCURACY, Frame, Item};

keys! {
    /// The keys of a rectangle.
    pub(super) struct RectKeys {
        #[serde(flatten)]
        common: CommonKeys,
        #[serde(flatten)]
        box_keys: BoxKeys,
        #[serde(flatten)]
        paint_keys: PaintKeys,
        /// Rounds the corners.
        radius: Option<NonNegative>,
    }
}

/// A rectangle that fills its box. With square corners, it runs on into the bleed.
pub(crate) struct RectElement {
    paint: FigurePaint,
    radius: Length,
}

impl ElementKind for RectElement {
    type Keys = RectKeys;

    fn common_keys(keys: &RectKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(keys: &RectKeys) -> Option<&BoxKeys> {
        Some(&keys.box_keys)
    }

    fn check(keys: RectKeys) -> Result<RectElement> {
        Ok(RectElement {
            paint: keys.paint_keys.check()?,
            radius: keys.radius.unwrap_or_default().length(),
        })
    }

    fn draw(&self, target: &DrawTarget, _: &mut Report) -> Result<Fragment<'_>> {
        let area = target.area()?;

        if self.radius > Length::ZERO {
            let path = area.to_rounded_rect(self.radius.mm()).to_path(ACCURACY);
            let frame = Frame::single(self.paint.item(path, area));
            return Ok(Fragment::new(frame, area));
        }

        let frame = Frame::single(self.paint.item(area.to_path(ACCURACY), area));
        let paint_extended = move |extended| self.extended_frame(area, extended);
        Ok(Fragment::new(frame, area).with_bleed(area, paint_extended))
    }
}

impl RectElement {
    /// The fill goes on into the bleed. Its gradient and the outline stay where they were put.
    fn extended_frame(&self, area: Rect, extended: Rect) -> Frame {
        let mut items = Vec::new();
        if let Some(fill) = &self.paint.fill {
            items.push(Item::filled(extended, fill.paint(area)));
        }
        if let Some(stroke) = &self.paint.stroke {
            items.push(Item::stroked(area, stroke.clone()));
        }
        Frame::new(items)
    }
}
