//! An ellipse that fills its box.

use kurbo::{Ellipse, Shape};

use super::element_kind::ElementKind;
use crate::base::diagnostics::{Report, Result};
use crate::design::element::common::CommonKeys;
use crate::design::element::fragment::Fragment;
use crate::design::element::paint::{FigurePaint, PaintKeys};
use crate::design::element::placement::BoxKeys;
use crate::design::element::target::DrawTarget;
use crate::input::toml::keys;
use crate::model::frame::{ACCURACY, Frame};

keys! {
    /// The keys of an ellipse.
    pub(super) struct EllipseKeys {
        #[serde(flatten)]
        common: CommonKeys,
        #[serde(flatten)]
        box_keys: BoxKeys,
        #[serde(flatten)]
        paint_keys: PaintKeys,
    }
}

/// An ellipse that fills its box.
pub(crate) struct EllipseElement {
    paint: FigurePaint,
}

impl ElementKind for EllipseElement {
    type Keys = EllipseKeys;

    fn common_keys(keys: &EllipseKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(keys: &EllipseKeys) -> Option<&BoxKeys> {
        Some(&keys.box_keys)
    }

    fn check(keys: EllipseKeys) -> Result<EllipseElement> {
        let paint = keys.paint_keys.check()?;
        Ok(EllipseElement { paint })
    }

    fn draw(&self, target: &DrawTarget, _: &mut Report) -> Result<Fragment> {
        let area = target.area()?;
        let mut path = Ellipse::from_rect(area).to_path(ACCURACY);
        path.close_path();

        let frame = Frame::single(self.paint.item(path, area));
        Ok(Fragment::new(frame, area))
    }
}
