//! Telling a file's format from its first bytes.

use memchr::memmem;

use crate::base::diagnostics::{Code, Diagnostic};
use crate::model::asset::pdf_header_area;

/// An XML file has its first `<` within this many characters.
const XML_HEAD_LENGTH: usize = 64;
/// The signature of a foreign format is within this many bytes of the start.
const SIGNATURE_AREA_BYTES: usize = 16;

/// A format that cannot be used, and is recognised only for the sake of the message.
struct ForeignFormat {
    signature: &'static [u8],
    /// The words that complete "it is … file".
    description: &'static str,
}

const FOREIGN_FORMATS: [ForeignFormat; 7] = [
    foreign(b"GIF8", "a GIF"),
    foreign(b"WEBP", "a WebP"),
    foreign(b"ftyp", "a HEIC or AVIF"),
    foreign(b"8BPS", "a Photoshop"),
    foreign(b"II*\0", "a TIFF"),
    foreign(b"MM\0*", "a TIFF"),
    foreign(b"\x1f\x8b\x08", "a compressed"),
];

const fn foreign(signature: &'static [u8], description: &'static str) -> ForeignFormat {
    ForeignFormat {
        signature,
        description,
    }
}

pub(super) fn is_pdf(bytes: &[u8]) -> bool {
    memmem::find(pdf_header_area(bytes), b"%PDF-").is_some()
}

/// Whether the first visible character is `<`. Zero bytes are passed over, as UTF-16 has them.
pub(super) fn is_svg(bytes: &[u8]) -> bool {
    let first_visible = bytes
        .iter()
        .filter(|&&byte| byte != 0)
        .take(XML_HEAD_LENGTH)
        .find(|byte| byte.is_ascii_graphic());

    first_visible == Some(&b'<')
}

/// The error for a file in none of our formats. It names the format if that is a well-known one.
pub(super) fn unknown_format(bytes: &[u8], name: &str) -> Diagnostic {
    let head = &bytes[..bytes.len().min(SIGNATURE_AREA_BYTES)];
    let format = FOREIGN_FORMATS
        .iter()
        .find(|format| memmem::find(head, format.signature).is_some());

    let message = match format {
        Some(format) => format!(
            "{name} is {} file, which cannot be used",
            format.description
        ),
        None if bytes.is_empty() => format!("{name} is empty"),
        None => format!("{name} is not an image that can be used"),
    };
    Diagnostic::error(Code::BadImage, message).hint("export it as PNG, JPEG, SVG or PDF")
}
