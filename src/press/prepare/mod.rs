//! A frame made ready for a press: in its inks, within its ink limit, and flat if it must be.

mod flatten;
mod footprint;
mod inks;
mod layers;
mod overprint;
mod patch;
mod plates;
mod prepress;
mod rounds;
mod separation;

pub(crate) use inks::Inks;
pub(crate) use prepress::{Demands, Prepress};
