//! Cards and tokens on their sheets.

mod backs;
mod bleed;
mod marks;
mod pages;
mod tiles;
