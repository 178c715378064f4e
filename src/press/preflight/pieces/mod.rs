//! What would print badly on a press, traced back to the layout and the data.

mod bleed;
mod faults;
mod inspector;
mod line_ends;
mod summary;

pub(crate) use summary::inspect;
