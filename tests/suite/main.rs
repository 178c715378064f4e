//! Tests of the command and the library as their users meet them, in one binary.

// These modules help the tests, and hold none.
mod cells;
mod dice;
mod fixtures;
mod pixels;
mod reader;
mod schema;
mod support;

mod artwork;
mod assembly;
mod bitmap_sizes;
mod boards;
mod captions;
mod cards;
mod check;
mod commands;
mod compat;
mod data;
mod docs;
mod draft_lettering;
mod drafts;
mod elements;
mod faults;
mod fuzz;
mod geometry;
mod iterate;
mod likely_slips;
mod lost_in_cells;
mod lost_parts;
mod messages;
mod pdf_art;
mod pictures;
mod posters;
mod preview;
mod printer;
mod reference;
mod severities;
mod shops;
mod structure;
mod svg_art;
mod svg_fonts;
mod text;
mod tiling;
mod typesetting;
mod workbooks;
