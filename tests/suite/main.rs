//! Tests of the command and the library as their users meet them, in one binary.

mod artwork;
mod assembly;
mod boards;
mod cards;
mod check;
mod commands;
mod compat;
mod data;
mod docs;
mod elements;
mod faults;
mod fuzz;
mod geometry;
mod iterate;
mod messages;
mod pictures;
mod pixels;
mod posters;
mod preview;
mod reader;
mod reference;
mod shops;
mod support;
mod text;
mod tiling;
mod workbooks;
