//! From a board's keys to cells that lie on no lattice.

mod ground;
mod line;
mod places;
mod polar;
mod regions;
mod track;

pub(super) use line::line;
pub(super) use places::{USUAL_PLACE, places};
pub(super) use polar::polar_board;
pub(super) use regions::drawn_regions;
pub(super) use track::space_size;
pub(super) use track::{perimeter_track, ring, spiral};
