//! What stands in the margins of a sheet, and finding room for it there.

mod component_caption;
mod placement;
mod ruler;
mod sign;

pub(super) use component_caption::ComponentCaption;
pub(super) use placement::{Along, Margins, printable_area};
pub(super) use ruler::{RulerLength, ruler};
pub(super) use sign::{Sign, caption_with_sign};
