//! Where elements land and how they look, and keys that could only be ignored.

mod blanks;
mod bleed;
mod card;
mod placement;
mod refusals;
mod shapes;
mod tracks;
