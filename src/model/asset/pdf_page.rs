//! A page of someone else's PDF, ready to be copied into ours.

use kurbo::{Affine, Rect};
use lopdf::{Dictionary, Document, LoadOptions, Object, ObjectId};

use super::damaged;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::limits;

pub(crate) struct PdfPage {
    pub id: u64,
    pub document: Document,
    pub page: ObjectId,
    pub content: Vec<u8>,
    /// The part that a viewer shows, in the page's own coordinates.
    pub shown: Rect,
    /// From those to points from the top left as viewed, with y down.
    pub upright: Affine,
}

/// Opens any PDF, within the limits. An encrypted one is refused.
pub(crate) fn open_pdf(bytes: &[u8], name: &str) -> Result<Document> {
    let locked = || {
        Diagnostic::error(Code::EncryptedPdf, format!("{name} is encrypted"))
            .hint("export it again without a password or restrictions")
    };
    if memchr::memmem::find(&bytes[..bytes.len().min(1024)], b"%PDF").is_none() {
        return Err(
            Diagnostic::error(Code::BadImage, format!("{name} is not a PDF"))
                .hint("give a PDF file"),
        );
    }
    let options = LoadOptions {
        max_decompressed_size: Some(limits::PDF_STREAM_BYTES.max as usize),
        ..LoadOptions::default()
    };
    match Document::load_mem_with_options(bytes, options) {
        Ok(document) if document.is_encrypted() || document.was_encrypted() => Err(locked()),
        Ok(document) => limits::PDF_OBJECTS
            .check(document.objects.len(), name)
            .map(|()| document),
        Err(_) if memchr::memmem::find(bytes, b"/Encrypt").is_some() => Err(locked()),
        Err(error) => Err(damaged(name, &error)),
    }
}

/// A page's value for `key`, which it may have from its ancestors.
pub(crate) fn inherited<'a>(
    document: &'a Document,
    page: ObjectId,
    key: &[u8],
) -> Option<&'a Object> {
    let parent = |node: &&'a Dictionary| {
        node.get_deref(b"Parent", document)
            .and_then(Object::as_dict)
            .ok()
    };
    let nodes = std::iter::successors(document.get_dictionary(page).ok(), parent);
    nodes
        .take(64)
        .find_map(|node| node.get_deref(key, document).ok())
}

/// The page's content streams, unpacked and joined. Unlike lopdf's own method, it fails on a broken one.
pub(crate) fn page_content(document: &Document, page: ObjectId, name: &str) -> Result<Vec<u8>> {
    let mut content = Vec::new();
    for id in document.get_page_contents(page) {
        let stream = document
            .get_object(id)
            .and_then(Object::as_stream)
            .map_err(|_| damaged(name, &"a page's content is missing"))?;
        content.extend(unpacked(stream, name)?);
        content.push(b'\n');
        limits::PDF_STREAM_BYTES.check(content.len(), name)?;
    }
    Ok(content)
}

pub(crate) fn unpacked(stream: &lopdf::Stream, name: &str) -> Result<Vec<u8>> {
    use std::io::Read;
    let most = limits::PDF_STREAM_BYTES.max;
    match stream.filters().unwrap_or_default()[..] {
        [] => return Ok(stream.content.clone()),
        // lopdf gives what it could read of a broken stream, without a word.
        [b"FlateDecode", ..] if !stream.content.is_empty() => {
            let mut reader = flate2::read::ZlibDecoder::new(&stream.content[..]).take(most + 1);
            let length = std::io::copy(&mut reader, &mut std::io::sink())
                .map_err(|error| damaged(name, &error))?;
            limits::PDF_STREAM_BYTES.check(length, name)?;
        }
        _ => {}
    }
    stream
        .decompressed_content_with_limit(most as usize)
        .map_err(|error| damaged(name, &error))
}
