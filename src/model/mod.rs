//! What the stages hand to each other: frames, pieces, pages and print settings.

pub(crate) mod assembly;
pub(crate) mod asset;
pub(crate) mod cells;
pub(crate) mod draft;
pub(crate) mod faces;
pub(crate) mod fingerprint;
pub(crate) mod frame;
pub(crate) mod inner_lines;
pub(crate) mod outline;
pub(crate) mod page;
pub(crate) mod piece;
pub(crate) mod raster;
pub(crate) mod settings;
pub(crate) mod side;
pub(crate) mod text;
