//! That each character of a text is printed once, in its place, and can be copied.

mod blanks;
mod breaks;
mod columns;
mod copying;
mod lines;
mod many_cards;
mod random;
