//! A frame made ready for a press: in its inks, within its ink limit, and flat if it must be.

mod flatten;
mod inks;
mod overprint;
mod patch;
mod plates;
mod prepress;

pub(crate) use inks::Inks;
pub(crate) use prepress::Prepress;
