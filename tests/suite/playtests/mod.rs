//! JSON data, pulling a spreadsheet, printing some cards, and counting a deck.

mod counts;
mod json;
mod picks;
mod pull;
