//! The keys that give letters an outline or a shadow.

use kurbo::Vec2;

use super::stroke::StrokeSetting;
use crate::base::color::Color;
use crate::base::length::Length;
use crate::input::toml::{Signed, keys};
use crate::model::text::{Look, Shadow};

/// How far a shadow falls to the right and down, unless it says.
const USUAL_FALL: Length = Length::from_mm(0.3);

keys! {
    /// What lies behind letters.
    #[derive(Default)]
    pub(super) struct EffectKeys {
        /// The outline.
        stroke: Option<StrokeSetting>,
        /// A hard-edged copy of the letters, behind them.
        shadow: Option<ShadowKeys>,
    }
}

keys! {
    /// The shadow of letters.
    #[schemars(rename = "Shadow")]
    struct ShadowKeys {
        /// Black by default.
        color: Option<Color>,
        /// How far it lies to the right.
        dx: Option<Signed>,
        /// How far it lies down.
        dy: Option<Signed>,
    }
}

impl EffectKeys {
    pub fn is_empty(&self) -> bool {
        self.stroke.is_none() && self.shadow.is_none()
    }

    /// Gives `look` the effects that these keys have.
    pub fn apply(&self, look: &mut Look) {
        if let Some(setting) = &self.stroke {
            look.outline = setting.round_by_default();
        }
        if let Some(keys) = &self.shadow {
            look.shadow = keys.shadow();
        }
    }
}

impl ShadowKeys {
    fn shadow(&self) -> Option<Shadow> {
        let unless_given = if self.dx.is_none() && self.dy.is_none() {
            USUAL_FALL
        } else {
            Length::ZERO
        };
        let [dx, dy] =
            [self.dx, self.dy].map(|step| step.map_or(unless_given, Signed::length).mm());

        let color = self.color.unwrap_or(Color::BLACK);
        color.is_visible().then_some(Shadow {
            color,
            offset: Vec2::new(dx, dy),
        })
    }
}
