//! Cells that lie on no lattice: the spaces of a track, sectors, places and regions.
//!
//! Each kind has a function that gives [`Spaces`]: the outline of every space, the borders between
//! them, and which are neighbours.

mod merged;
mod perimeter;
mod polar;
mod regions;
mod shared_borders;
mod space;
mod track;
mod widest;

pub(crate) use merged::{enclosed, groups, merged};
pub(crate) use perimeter::perimeter;
pub(crate) use polar::{Ring, polar};
pub(crate) use regions::{regions, uncover};
pub(crate) use space::{Border, ContentBox, Space, Spaces};
pub(crate) use track::{first_overlap, track};
pub(crate) use widest::widest_circle;
