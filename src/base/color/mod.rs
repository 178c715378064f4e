//! Colours, which keep the space that they were given in.

mod notation;
mod press;
mod value;

pub(crate) use notation::parse_color;
pub(crate) use press::{PressProfile, inks_on_screen};
pub(crate) use value::{Color, Ink, byte};
