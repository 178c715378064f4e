//! From pieces to pages.
//!
//! [`Imposer`] is the way in. For printing at home, a piece is either `tiled` over sheets of its
//! own or `packed` on sheets with others, and `home` puts those sheets in order. A shop takes a
//! `shop_page` for each face. The other pages are only to be read: the `proof`, the
//! `comparison` of variants and the `calibration` sheet.

mod calibration;
mod column;
mod comparison;
mod context;
mod fewest;
mod hairline;
mod home;
mod imposer;
mod line_marks;
mod margins;
mod packed;
mod proof;
mod scale_correction;
mod shop_page;
mod tiled;
mod turning;

pub(crate) use comparison::NamedPiece;
pub(crate) use imposer::Imposer;
pub(crate) use shop_page::{CropMarks, shop_page};
pub(crate) use tiled::{Counting, OVERHANG};
