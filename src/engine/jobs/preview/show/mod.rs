//! What the page is told of a state: descriptions that are sent as JSON, and pictures.
//!
//! Every distance in them is in millimetres. `app/preview/page/types.js` has the same shapes.

mod cards;
mod cells;
mod face;
mod overview;
mod palette;
mod picture;
mod problems;
mod shapes;
mod status;

pub(crate) use cards::Cards;
pub(crate) use cells::CellOutlines;
pub(crate) use face::Face;
pub(crate) use picture::{Viewport, picture_of_face, picture_of_page};
pub(crate) use problems::{Problem, Problems};
pub(crate) use status::Status;
