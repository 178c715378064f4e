//! Building a layout: sheets for home, a shop's files, a proof, or pictures of the pieces.

mod document;
mod home_pictures;
mod pictures;
mod preflight;
mod press_pages;
mod press_pdfs;
mod request;
mod shop;
mod shop_pictures;
mod since;
mod tabletop;

pub(crate) use document::{DEFAULT_PROOF_SHOP, build_document, build_proof};
pub(crate) use pictures::{BuiltPictures, PictureFormat, build_pictures};
pub(crate) use request::{BuildRequest, Built, BuiltDocument, build, check_update};
pub(crate) use shop::preflight_findings;
pub use since::{Discard, Update};
pub(crate) use since::{build_update, read_fingerprints};
