//! Labels, maps, rules and lines on boards.

mod cells;
mod labels;
mod lines;
mod rules;
