//! How a stretch of text differs from plain letters in the text's own font and colour.

use kurbo::Vec2;

use super::family::Family;
use crate::base::color::Color;
use crate::model::frame::Stroke;

/// What is `None` is as in the text as a whole.
#[derive(Clone, Default)]
pub(crate) struct Look {
    pub family: Option<Family>,
    /// Its font size, as a multiple of that of the text.
    pub scale: Option<f64>,
    pub color: Option<Color>,
    pub is_underlined: bool,
    /// A line round the letters, which lies behind them.
    pub outline: Option<Stroke>,
    pub shadow: Option<Shadow>,
}

impl Look {
    pub const PLAIN: Look = Look {
        family: None,
        scale: None,
        color: None,
        is_underlined: false,
        outline: None,
        shadow: None,
    };

    /// The look in a draft, where letters are dark and an outline would clog them. Hollow letters
    /// keep theirs. `text_color` is the colour of the text as a whole.
    pub fn saving_ink(&self, text_color: Color) -> Look {
        let is_hollow = !self.color.unwrap_or(text_color).is_visible();
        Look {
            outline: self.outline.clone().filter(|_| is_hollow),
            shadow: None,
            ..self.clone()
        }
    }
}

/// A hard-edged copy of letters and their outline, behind them.
#[derive(Clone, Copy)]
pub(crate) struct Shadow {
    pub color: Color,
    pub offset: Vec2,
}
