//! Outlines of any shape, holes and folds, standees, boxes, cutting machines and pre-cut stock.

// These two help the tests, and hold none.
mod folding;
mod plan;

mod boxes;
mod lines;
mod machines;
mod outlines;
mod standees;
mod stock;
