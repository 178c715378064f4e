//! PDF: printpdf writes the content, fonts and images, and lopdf puts the file together.

mod content;
mod finish;
mod fonts;

use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};
use printpdf::{Mm, Op, PdfDocument, PdfPage, PdfParseErrorSeverity, PdfSaveOptions};
use rayon::prelude::*;

use self::content::{Content, Uses};
use self::fonts::FontBook;
use crate::diag::{Diagnostic, Result};
use crate::frame::Frame;
use crate::length::{POINTS_PER_MM, rounded};
use crate::page::Page;

/// Pages drawn and held in memory at once. The bytes do not depend on it.
const BATCH: usize = 16;

pub(crate) fn write(pages: &[Page], title: &str) -> Result<Vec<u8>> {
    let mut writer = Writer { pdf: Document::with_version("1.7"), fonts: FontBook::default() };
    let tree = writer.pdf.new_object_id();
    let mut ids = Vec::with_capacity(pages.len());
    for batch in pages.chunks(BATCH) {
        let frames: Vec<Frame> = batch.par_iter().map(|page| (page.draw)()).collect();
        // Glyphs are numbered in the order of the pages, whichever thread is faster.
        frames.iter().for_each(|frame| writer.fonts.survey(frame, &mut writer.pdf));
        let encode = |(page, frame): (&Page, &Frame)| Content::encode(frame, page.size.height, &writer.fonts);
        let contents = batch.par_iter().zip(&frames).map(encode).collect::<Result<Vec<_>>>()?;
        ids.extend(batch.iter().zip(contents).map(|(page, content)| writer.page(page, content, tree)));
    }
    writer.fonts.embed(&mut writer.pdf)?;
    finish::finish(writer.pdf, tree, pages, &ids, title)
}

struct Writer {
    pdf: Document,
    fonts: FontBook,
}

impl Writer {
    fn page(&mut self, page: &Page, (stream, uses): (Stream, Uses), tree: ObjectId) -> ObjectId {
        let height = page.size.height.mm();
        let corners = |rect: kurbo::Rect| numbers([rect.x0, height - rect.y1, rect.x1, height - rect.y0]);
        let page = dictionary! {
            "Type" => "Page",
            "Parent" => tree,
            "MediaBox" => corners(page.size.rect()),
            "TrimBox" => corners(page.trim),
            "Resources" => self.resources(&uses),
            "Contents" => self.pdf.add_object(stream),
        };
        self.pdf.add_object(page)
    }

    /// Only what the content names, so that a page taken out of the file stays small.
    fn resources(&mut self, uses: &Uses) -> Dictionary {
        let fonts: Dictionary = uses.fonts.iter().map(|&font| self.fonts.resource(font)).collect();
        let states: Dictionary =
            uses.states.iter().map(|state| (state.name(), state.dictionary().into())).collect();
        let kinds = [("Font", fonts), ("ExtGState", states)];
        kinds
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(kind, names)| (kind, names.into()))
            .collect()
    }
}

/// Millimetres as an array of points.
fn numbers(mm: impl IntoIterator<Item = f64>) -> Object {
    Object::Array(mm.into_iter().map(|mm| Object::Real(rounded(mm * POINTS_PER_MM, 3) as f32)).collect())
}

fn failure(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error("pdf-writer", format!("the PDF could not be written: {cause}"))
        .hint("this is a fault in punchboard; please report it with the layout")
}

/// Has printpdf write `ops` on a page of `scratch`, and gives the result with that page.
fn through_printpdf(mut scratch: PdfDocument, ops: Vec<Op>) -> Result<(Document, ObjectId)> {
    scratch.pages.push(PdfPage::new(Mm(1.0), Mm(1.0), ops));
    // The defaults would resample images and drop raw operators.
    let options =
        PdfSaveOptions { optimize: false, subset_fonts: false, secure: false, image_optimization: None };
    let mut warnings = Vec::new();
    let written = scratch.to_lopdf_document(&options, &mut warnings);
    if let Some(warning) = warnings.iter().find(|warning| warning.severity != PdfParseErrorSeverity::Info) {
        return Err(failure(&warning.msg));
    }
    let page = written.page_iter().next().ok_or_else(|| failure("a page is missing"))?;
    Ok((written, page))
}

/// A copy of `object` from another document, with all that it refers to.
fn import(object: &Object, from: &Document, into: &mut Document) -> Object {
    let entries = |dictionary: &Dictionary, into: &mut Document| -> Dictionary {
        dictionary.iter().map(|(key, value)| (key.clone(), import(value, from, into))).collect()
    };
    match object {
        Object::Reference(id) => {
            let copy = from.get_object(*id).map_or(Object::Null, |target| import(target, from, into));
            into.add_object(copy).into()
        }
        Object::Array(items) => Object::Array(items.iter().map(|item| import(item, from, into)).collect()),
        Object::Dictionary(dictionary) => entries(dictionary, into).into(),
        Object::Stream(stream) if stream.dict.has(b"Filter") => {
            Stream::new(entries(&stream.dict, into), stream.content.clone()).into()
        }
        Object::Stream(stream) => deflated(entries(&stream.dict, into), &stream.content).into(),
        other => other.clone(),
    }
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    use std::io::Write;
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::new(6));
    // Writing to memory cannot fail.
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default()
}

fn deflated(mut dictionary: Dictionary, bytes: &[u8]) -> Stream {
    dictionary.set("Filter", "FlateDecode");
    Stream::new(dictionary, deflate(bytes))
}
