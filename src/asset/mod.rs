//! Fonts and images, as loaded from files.

mod bitmap;
mod font;
mod jpeg;

pub(crate) use bitmap::{Bitmap, Channels, Encoding, Pixels, Pose, damaged};
pub(crate) use font::Font;
