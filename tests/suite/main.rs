//! Tests of the command and the library as their users meet them, in one binary.

mod commands;
mod geometry;
mod messages;
mod reader;
mod support;
mod tiling;
