//! `fit`: the largest cells, or the most, that a board has room for.

mod dimensions;
mod estimate;
mod fitted;
mod followers;
mod key_change;
mod product;
mod range;
mod room;
mod search;
mod trial;

pub(crate) use fitted::{FitGoal, FitRequest, Fitted, Rewrite, fit};
pub(crate) use followers::{ChangedComponent, Measures};
pub use room::Room;
