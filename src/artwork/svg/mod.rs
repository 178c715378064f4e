//! An SVG file as artwork.
//!
//! usvg reads only a part of CSS, and passes over the rest without a word. So the styles are
//! settled first (`document`), and the file is written out again in plain attributes (`write`).
//! usvg resolves that into a tree, calling back for its images and fonts, and the tree becomes a
//! frame (`convert`). What is not drawn as a browser would draw it is reported (`unsupported`), if
//! it would show (`shown`).

mod cascade;
mod colors;
mod convert;
mod css;
mod document;
mod faces;
mod faults;
mod findings;
mod fonts;
mod geometry;
mod images;
mod lengths;
mod lettering;
mod load;
mod measure;
mod names;
mod object;
mod paths;
mod properties;
mod shapes;
mod sheet;
mod shown;
mod size;
mod transforms;
mod unsupported;
mod variables;
mod write;
mod xml;

pub(super) use load::{load, unzipped};
pub(crate) use shapes::{NamedShape, Shapes};
