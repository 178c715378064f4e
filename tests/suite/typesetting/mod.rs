//! That each character of a text is printed once, in its place, and can be copied.

mod blanks;
mod breaks;
mod colored;
mod columns;
mod copying;
mod effects;
mod languages;
mod lines;
mod many_cards;
mod random;
mod rich;
mod variable;
