//! What a PDF's pages paint with, found by following their content streams.

mod color_space;
mod crop_marks;
mod function;
mod image;
mod inline_image;
mod painting;
mod reader;
mod resources;
mod samples;
mod state;

pub(super) use reader::read_pages;
