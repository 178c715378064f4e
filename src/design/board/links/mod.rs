//! Links, which join two cells and make them neighbours.

mod crowding;
mod draw;
mod figures;
mod keys;
mod link;
mod reach;
mod signs;

pub(super) use draw::draw_links;
pub(super) use keys::LinkKeys;
pub(super) use link::Link;
