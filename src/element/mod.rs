//! Things drawn on any board, cell or card.

mod paint;

pub(crate) use paint::Pen;
