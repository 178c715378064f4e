//! Reading someone else's PDF with lopdf, within the limits.

use std::io::{self, Read};

use flate2::read::ZlibDecoder;
use lopdf::{Document, LoadOptions, Object, ObjectId, Stream};
use memchr::memmem;

use super::damaged::damaged;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::limits;

/// PDF readers accept a header anywhere within this many bytes of the start.
const HEADER_AREA_BYTES: usize = 1024;

/// How far up the tree of pages a key is looked for. A damaged tree can go in a circle.
const MAX_PAGE_TREE_DEPTH: usize = 64;

/// The start of a file, which holds `%PDF` if it is a PDF.
pub(crate) fn pdf_header_area(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(HEADER_AREA_BYTES)]
}

/// Opens any PDF. An encrypted one is refused.
pub(crate) fn open_pdf(bytes: &[u8], name: &str) -> Result<Document> {
    let document = load_pdf(bytes, name)?;

    if document.trailer.has(b"Encrypt") || document.was_encrypted() {
        return Err(encrypted(name));
    }
    Ok(document)
}

/// Reads a PDF, which has no objects if it is encrypted with a password.
pub(super) fn load_pdf(bytes: &[u8], name: &str) -> Result<Document> {
    if memmem::find(pdf_header_area(bytes), b"%PDF").is_none() {
        return Err(not_a_pdf(name));
    }

    let options = LoadOptions {
        max_decompressed_size: Some(limits::PDF_STREAM_BYTES.max as usize),
        ..LoadOptions::default()
    };
    let document = match Document::load_mem_with_options(bytes, options) {
        Ok(document) => document,
        Err(_) if memmem::find(bytes, b"/Encrypt").is_some() => return Err(encrypted(name)),
        Err(error) => return Err(damaged(name, &error)),
    };

    limits::PDF_OBJECTS.check(document.objects.len(), name)?;

    Ok(document)
}

/// A page's value for `key`, which it may have from its ancestors.
pub(crate) fn inherited<'a>(
    document: &'a Document,
    page: ObjectId,
    key: &[u8],
) -> Option<&'a Object> {
    let mut node = document.get_dictionary(page).ok()?;

    for _ in 0..MAX_PAGE_TREE_DEPTH {
        if let Ok(value) = node.get_deref(key, document) {
            return Some(value);
        }
        node = node.get_deref(b"Parent", document).ok()?.as_dict().ok()?;
    }

    None
}

/// How many points one unit of a page's coordinates is.
pub(crate) fn user_unit(document: &Document, page: ObjectId) -> f64 {
    // Unlike its boxes, a page does not have this from its ancestors.
    let entries = document.get_dictionary(page);
    let unit = entries.and_then(|entries| entries.get_deref(b"UserUnit", document)?.as_float());
    unit.map_or(1.0, f64::from)
}

/// The page's content streams, unpacked and joined. Unlike lopdf's own method, this fails on a
/// broken one.
pub(crate) fn page_content(document: &Document, page: ObjectId, name: &str) -> Result<Vec<u8>> {
    let mut content = Vec::new();

    for id in document.get_page_contents(page) {
        let Ok(stream) = document.get_object(id).and_then(Object::as_stream) else {
            return Err(damaged(name, &"a page's content is missing"));
        };

        content.extend(unpacked(stream, name)?);
        content.push(b'\n');
        limits::PDF_STREAM_BYTES.check(content.len(), name)?;
    }

    Ok(content)
}

/// The contents of `stream`, with its filters undone. `name` is that of the file.
pub(crate) fn unpacked(stream: &Stream, name: &str) -> Result<Vec<u8>> {
    let filters = stream.filters().unwrap_or_default();
    let Some(&first_filter) = filters.first() else {
        return Ok(stream.content.clone());
    };

    if first_filter == b"FlateDecode" && !stream.content.is_empty() {
        check_deflated(&stream.content, name)?;
    }

    stream
        .decompressed_content_with_limit(limits::PDF_STREAM_BYTES.max as usize)
        .map_err(|error| damaged(name, &error))
}

/// Fails if deflated data is broken or too long. lopdf gives what it could read of a broken stream,
/// without a word.
fn check_deflated(data: &[u8], name: &str) -> Result<()> {
    let mut reader = ZlibDecoder::new(data).take(limits::PDF_STREAM_BYTES.max + 1);
    let length = io::copy(&mut reader, &mut io::sink()).map_err(|error| damaged(name, &error))?;

    limits::PDF_STREAM_BYTES.check(length, name)
}

fn not_a_pdf(name: &str) -> Diagnostic {
    Diagnostic::error(Code::BadImage, format!("{name} is not a PDF")).hint("give a PDF file")
}

fn encrypted(name: &str) -> Diagnostic {
    Diagnostic::error(Code::EncryptedPdf, format!("{name} is encrypted"))
        .hint("export it again without a password or restrictions")
}
