//! Where elements land and how they look, and keys that could only be ignored.

mod blanks;
mod bleed;
pub mod card;
mod edge_lines;
mod image_keys;
mod placement;
mod refusals;
mod shapes;
mod tracks;
