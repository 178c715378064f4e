//! Shapes and grids in the plane, in millimetres. Nothing here knows of files or of PDF.

pub(crate) mod box_index;
pub(crate) mod clipping;
pub(crate) mod coloring;
pub(crate) mod course;
pub(crate) mod footprint;
pub(crate) mod grid;
pub(crate) mod horizon;
pub(crate) mod plane;
pub(crate) mod polygons;
pub(crate) mod shared_lines;
pub(crate) mod spaces;
