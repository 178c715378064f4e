//! PDF: printpdf writes fonts, images and the settings of streams, and lopdf puts the file together.
//!
//! [`assemble()`] takes the pages in batches. The `registry` first numbers all that a batch needs,
//! in page order. Its `content` streams and `xobjects` are then encoded on all cores. At the end,
//! the `fonts` are embedded, and `finish` adds what makes the pages a document. The `file` takes
//! each object as soon as it is ready.

mod assemble;
mod bookmarks;
mod compress;
mod content;
mod embed;
mod error;
mod file;
mod finish;
mod fonts;
mod identity;
mod images;
mod kind;
mod packing;
mod registry;
mod resources;
mod scratch;
mod setup;
mod shading;
mod standard;
mod stream;
mod syntax;
mod values;
mod xobjects;

pub(crate) use assemble::assemble;
pub(crate) use error::failure;
pub(crate) use kind::{KindMark, PdfKind, PdfRole};
pub(crate) use setup::PdfSetup;
pub(crate) use standard::PressStandard;
