//! The adapter that gets single streams and objects out of printpdf.
//!
//! printpdf writes only whole documents. So it is given a scratch document of one page, which holds
//! just the thing that is wanted, and that thing is then taken out of the result.

use std::mem;

use lopdf::{Dictionary, Document, Object, ObjectId, Stream};
use printpdf::{
    Codepoint, ExternalStream, ExternalXObject, FontId, Mm, Op, ParsedFont, PdfDocument, PdfFont,
    PdfFontHandle, PdfPage, PdfParseErrorSeverity, PdfSaveOptions, Pt, TextItem,
};

use super::compress::compressed_stream;
use super::error::failure;
use crate::base::diagnostics::Result;

/// `operator` as a content stream has it.
pub(super) fn write_operator(operator: Op) -> Result<Vec<u8>> {
    let written = WrittenPage::new(PdfDocument::new(""), vec![operator])?;
    Ok(written.document.get_page_content(written.page))
}

/// The font dictionary of `font`, with the widths and characters of `glyphs`.
pub(super) fn write_font(font: ParsedFont, glyphs: Vec<Codepoint>) -> Result<DetachedObject> {
    let id = FontId("F".into());
    let mut scratch = PdfDocument::new("");
    let fonts = &mut scratch.resources.fonts.map;
    fonts.insert(id.clone(), PdfFont::new(font));

    // printpdf describes only the glyphs that a page shows.
    let show_glyphs = vec![
        Op::StartTextSection,
        Op::SetFont {
            font: PdfFontHandle::External(id),
            size: Pt(1.0),
        },
        Op::ShowText {
            items: vec![TextItem::GlyphIds(glyphs)],
        },
        Op::EndTextSection,
    ];
    let written = WrittenPage::new(scratch, show_glyphs)?;

    Ok(DetachedObject {
        object: written.only_font()?.into(),
        source: Box::new(written.document),
    })
}

/// The image object for `stream`. It goes in as an external object, since printpdf would resample
/// and recompress an image of its own.
pub(super) fn write_image(mut stream: ExternalStream) -> Result<DetachedObject> {
    // printpdf would copy the data twice, so the data joins the object afterwards.
    let data = mem::take(&mut stream.content);

    let mut scratch = PdfDocument::new("");
    scratch.add_xobject(&ExternalXObject {
        stream,
        width: None,
        height: None,
        dpi: None,
    });
    let mut written = WrittenPage::new(scratch, vec![])?;

    let mut image = written.take_only_xobject()?;
    image.as_stream_mut().map_err(failure)?.set_content(data);

    Ok(DetachedObject {
        object: image,
        source: Box::new(written.document),
    })
}

/// A scratch document as printpdf has written it, and its one page.
struct WrittenPage {
    document: Document,
    page: ObjectId,
}

impl WrittenPage {
    /// Has printpdf write `scratch` with a page of `operators`.
    fn new(mut scratch: PdfDocument, operators: Vec<Op>) -> Result<WrittenPage> {
        let page = PdfPage::new(Mm(1.0), Mm(1.0), operators);
        scratch.pages.push(page);

        // The defaults would resample images and drop raw operators.
        let options = PdfSaveOptions {
            optimize: false,
            subset_fonts: false,
            secure: false,
            image_optimization: None,
        };
        let mut warnings = Vec::new();
        let document = scratch.to_lopdf_document(&options, &mut warnings);

        for warning in &warnings {
            if warning.severity != PdfParseErrorSeverity::Info {
                return Err(failure(&warning.msg));
            }
        }

        let Some(page) = document.page_iter().next() else {
            return Err(failure("a page is missing"));
        };
        Ok(WrittenPage { document, page })
    }

    fn only_font(&self) -> Result<Dictionary> {
        let fonts = self.document.get_page_fonts(self.page).map_err(failure)?;
        match fonts.into_values().next() {
            Some(font) => Ok(font.clone()),
            None => Err(failure("a font is missing")),
        }
    }

    fn take_only_xobject(&mut self) -> Result<Object> {
        let xobjects = self.xobjects().map_err(failure)?;

        if let Some((_, &Object::Reference(id))) = xobjects.iter().next()
            && let Some(xobject) = self.document.objects.remove(&id)
        {
            return Ok(xobject);
        }
        Err(failure("an image is missing"))
    }

    fn xobjects(&self) -> lopdf::Result<&Dictionary> {
        let document = &self.document;
        let page = document.get_dictionary(self.page)?;
        let resources = page.get_deref(b"Resources", document)?.as_dict()?;
        resources.get_deref(b"XObject", document)?.as_dict()
    }
}

/// An object whose references still lead into the scratch document that it was written in.
pub(super) struct DetachedObject {
    object: Object,
    source: Box<Document>,
}

impl DetachedObject {
    /// Adds all that the object refers to to `pdf`, and gives the object as `pdf` can hold it.
    pub fn attach(mut self, pdf: &mut Document) -> Object {
        move_object(self.object, &mut self.source, pdf)
    }
}

/// Moves all that `object` refers to from one document to another, and compresses the streams that
/// are still plain. Nothing may be referred to twice.
fn move_object(object: Object, from: &mut Document, into: &mut Document) -> Object {
    match object {
        Object::Reference(id) => {
            let target = from.objects.remove(&id).unwrap_or(Object::Null);
            let moved = move_object(target, from, into);
            Object::Reference(into.add_object(moved))
        }
        Object::Array(items) => {
            let mut moved = Vec::with_capacity(items.len());
            for item in items {
                moved.push(move_object(item, from, into));
            }
            Object::Array(moved)
        }
        Object::Dictionary(entries) => Object::Dictionary(move_entries(entries, from, into)),
        Object::Stream(stream) => Object::Stream(move_stream(stream, from, into)),
        other => other,
    }
}

fn move_entries(entries: Dictionary, from: &mut Document, into: &mut Document) -> Dictionary {
    let mut moved = Dictionary::new();
    for (key, value) in entries {
        moved.set(key, move_object(value, from, into));
    }
    moved
}

fn move_stream(stream: Stream, from: &mut Document, into: &mut Document) -> Stream {
    let entries = move_entries(stream.dict, from, into);

    if entries.has(b"Filter") {
        Stream::new(entries, stream.content)
    } else {
        compressed_stream(entries, &stream.content)
    }
}
