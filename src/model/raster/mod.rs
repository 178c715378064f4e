//! Frames as pixels, by tiny-skia.

mod convert;
mod picture_cache;
mod renderer;

pub(crate) use convert::skia_transform;
pub(crate) use renderer::Renderer;
