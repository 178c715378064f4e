//! Variables, formulas and computed columns.

mod compute;
mod formulas;
mod resizing;
mod variables;
