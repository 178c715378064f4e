//! What a PDF's pages paint with, found by following their content streams.

mod color_space;
mod image;
mod reader;
mod resources;
mod state;

pub(super) use reader::read_pages;
