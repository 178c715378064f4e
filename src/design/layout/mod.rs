//! A whole layout file: reading and checking it, and drawing its components as pieces.

mod components;
mod data_sources;
mod definitions;
mod draw;
mod inputs;
mod keys;
mod left_out_art;
mod load;
mod loaded;
mod options;
mod picking;
mod printing;
mod product;
mod purpose;
mod scale;
mod text_remarks;
mod tree;

pub(crate) use components::{ComponentTable, component_tables};
pub(crate) use data_sources::read_data_sources;
pub(crate) use draw::{boards_shown_on, draw_pieces, element_boxes};
pub(crate) use inputs::TrackedWorld;
pub(crate) use keys::LayoutKeys;
pub(crate) use left_out_art::protect_left_out_art;
pub(crate) use load::{load_file, load_tree};
pub(crate) use loaded::Layout;
pub(crate) use options::{Assignment, LoadOptions, PrintFlag};
pub(crate) use purpose::Purpose;
pub(crate) use tree::parse as parse_tree;
