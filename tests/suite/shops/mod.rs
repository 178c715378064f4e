//! Files for shops and cutters, and preflight.

mod card;
mod cutters;
mod inks;
mod pdfx;
mod pictures;
mod preflight;
mod presets;
