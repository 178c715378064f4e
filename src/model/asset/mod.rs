//! Fonts, bitmaps and PDF pages, as loaded from files.

mod bitmap;
mod bitmap_file;
mod corners;
mod damaged;
mod decode;
mod file_bytes;
mod font;
mod font_collection;
mod font_variation;
mod glyph_path;
mod jpeg;
mod pdf_file;
mod pdf_hash;
mod pdf_locked;
mod pdf_page;
mod pixels;
mod resample;
mod resolution;

pub(crate) use bitmap::{Bitmap, Encoding};
pub(crate) use bitmap_file::BitmapFile;
pub(crate) use corners::with_corners_filled;
pub(crate) use damaged::damaged;
pub(crate) use decode::{is_jpeg, is_png};
pub(crate) use file_bytes::ReadAgain;
pub(crate) use font::{Font, units_per_em};
pub(crate) use font_variation::Variation;
pub(crate) use pdf_file::{
    inherited, open_pdf, page_content, pdf_header_area, unpacked, user_unit,
};
pub(crate) use pdf_hash::KEYS_THAT_DO_NOT_DRAW;
pub(crate) use pdf_locked::open_printable_pdf;
pub(crate) use pdf_page::PdfPage;
pub(crate) use pixels::{Channels, Pixels};
pub(crate) use resample::{Window, resampled};
pub(crate) use resolution::Statement;
