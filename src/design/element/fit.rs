//! How a picture or a block of text lies in a box of another size.

use kurbo::Rect;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::length::Size;
use crate::input::toml::read_with_serde;
use crate::model::text::Align;

/// How a picture meets a box of other proportions.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Fit {
    #[default]
    Cover,
    Contain,
    Stretch,
}

read_with_serde!(Fit);

impl Fit {
    /// How large a picture of `size` is made for the box `area`.
    pub(super) fn scaled(self, size: Size, area: Rect) -> kurbo::Size {
        let scale_across = area.width() / size.width.mm();
        let scale_down = area.height() / size.height.mm();

        match self {
            Fit::Cover => size.rect().size() * scale_across.max(scale_down),
            Fit::Contain => size.rect().size() * scale_across.min(scale_down),
            Fit::Stretch => area.size(),
        }
    }

    /// Where a picture of `size` lies in the middle of the box `area`.
    pub fn centered(self, size: Size, area: Rect) -> Rect {
        let scaled = self.scaled(size, area);
        let spare = area.size() - scaled;
        Rect::from_origin_size(area.origin() + spare.to_vec2() * 0.5, scaled)
    }
}

/// Where something lies between the top and the bottom of its box.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Valign {
    Top,
    #[serde(alias = "center")]
    Middle,
    Bottom,
}

read_with_serde!(Valign);

impl Valign {
    /// How much of the spare height goes above.
    pub fn share_above(self) -> f64 {
        match self {
            Valign::Top => 0.0,
            Valign::Middle => 0.5,
            Valign::Bottom => 1.0,
        }
    }
}

/// How much of the spare width goes before a box with this alignment.
pub(super) fn share_before(align: Align) -> f64 {
    match align {
        Align::Left | Align::Justify => 0.0,
        Align::Center => 0.5,
        Align::Right => 1.0,
    }
}
