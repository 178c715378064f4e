//! The drawing tree. Everything in it is resolved; coordinates are millimetres, with y down.

mod conversion;
mod figure;
mod line_type;
mod origin;
mod paint;
mod recolor;
mod spatial_index;
mod stamps;
mod stroke;
mod text;
mod tree;

pub(crate) use conversion::{Conversion, with_items_changed};
pub(crate) use figure::{ACCURACY, Figure};
pub(crate) use line_type::LineType;
pub(crate) use origin::{ElementOrigin, PartUse};
pub(crate) use paint::{Gradient, GradientSpan, Paint, Ramp, Stop};
pub(crate) use recolor::{map_leaves, recolor_leaf, recolor_paint};
pub(crate) use spatial_index::SpatialIndex;
pub(crate) use stamps::without_stamps;
pub(crate) use stroke::{Cap, Join, Stroke};
pub(crate) use text::{Glyph, Glyphs, Letters, TextRun};
pub(crate) use tree::{Frame, FrameV1, Group, Item, Shape, UNIT_SQUARE};
