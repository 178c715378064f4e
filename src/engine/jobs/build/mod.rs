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

pub(crate) use document::{DEFAULT_PROOF_SHOP, build_document};
pub(crate) use pictures::{BuiltPictures, PictureFormat, build_pictures};
pub(crate) use request::{BuildRequest, Built, BuiltDocument, build};
pub(crate) use shop::preflight_findings;
pub(crate) use since::{Discard, Update, read_fingerprints};
