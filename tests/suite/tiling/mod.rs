//! Boards on sheets, read back from the PDF.

mod document;
mod mapp;
mod marks;
mod sheets;
