//! Fonts and images, as loaded from files.

mod bitmap;
mod font;
mod jpeg;
mod pdf_page;

pub(crate) use bitmap::{Bitmap, Channels, Encoding, Pixels, Pose, damaged};
pub(crate) use font::Font;
pub(crate) use pdf_page::{PdfPage, inherited, open_pdf, page_content, unpacked};
