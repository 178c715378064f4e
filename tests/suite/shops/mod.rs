//! Files for shops and cutters, and preflight.

mod artwork;
mod card;
mod cutters;
mod inks;
mod pdfx;
mod pictures;
mod preflight;
mod presets;
mod products;
mod rules;
mod table;
