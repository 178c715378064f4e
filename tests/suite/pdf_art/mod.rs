//! Pages of other programs' PDFs as art.

mod annotations;
mod boxes;
mod encryption;
mod gradients;
mod layers;
mod lettering;
mod lines;
mod sample;
mod sharing;
