//! A rectangle that fills its box.

use super::element_kind::ElementKind;
use crate::base::diagnostics::{Report, Result};
use crate::base::length::Length;
use crate::design::element::common::CommonKeys;
use crate::design::element::fragment::Fragment;
use crate::design::element::paint::{FigurePaint, PaintKeys};
use crate::design::element::placement::BoxKeys;
use crate::design::element::rectangle::rectangle;
use crate::design::element::target::DrawTarget;
use crate::input::toml::{NonNegative, keys};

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

    fn draw(&self, target: &DrawTarget, _: &mut Report) -> Result<Fragment> {
        Ok(rectangle(target.area()?, self.radius, &self.paint))
    }
}
