//! PDF: printpdf writes the content, fonts and images, and lopdf puts the file together.

mod content;
mod embed;
mod finish;
mod fonts;
mod images;
mod paths;
mod resources;
mod shading;
mod standard;

use std::cell::RefCell;

use flate2::{Compress, Compression, FlushCompress, Status};
use kurbo::Rect;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};
use printpdf::{Mm, Op, PdfDocument, PdfPage, PdfParseErrorSeverity, PdfSaveOptions};

use self::content::Content;
use self::resources::{Catalogue, Job};
pub(crate) use self::standard::PressStandard;
use super::Progress;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, POINTS_PER_MM, rounded};
use crate::base::parallel;
use crate::input::world::World;
use crate::model::frame::Frame;
use crate::model::page::Page;

/// Pages drawn and held in memory at once.
const BATCH: usize = 64;

/// What a file holds beside its pages.
#[derive(Clone, Default)]
pub(crate) struct PdfSetup {
    pub title: String,
    /// `None` for printing at home.
    pub standard: Option<PressStandard>,
    /// The name of the die line's spot colour.
    pub die_line: Option<String>,
    /// The fingerprints for `--since`. They are asked for after the pages are drawn.
    pub fingerprints: Option<std::sync::Arc<dyn Fn() -> Vec<u8> + Send + Sync>>,
}

/// A finished file. It is written straight to where it belongs, as a second copy could double the memory.
pub(crate) struct Pdf(Document);

impl Pdf {
    pub fn write(&mut self, mut out: &mut dyn std::io::Write) -> std::io::Result<()> {
        self.0.save_to(&mut out)
    }
}

pub(crate) fn assemble(
    pages: &[Page],
    setup: &PdfSetup,
    world: &dyn World,
    progress: &Progress,
) -> Result<Pdf> {
    let mut pdf = Document::with_version(
        setup
            .standard
            .as_ref()
            .map_or("1.7", PressStandard::version),
    );
    let mut catalogue = Catalogue::new(setup);
    let tree = pdf.new_object_id();
    let mut ids = Vec::with_capacity(pages.len());
    // Converting pictures for a press is slow, and worth a finer progress bar.
    for batch in pages.chunks(if setup.standard.is_some() {
        BATCH / 8
    } else {
        BATCH
    }) {
        let frames: Vec<Frame> = parallel::map(batch, |page| (page.draw)());
        frames.iter().for_each(|frame| catalogue.count(frame));
        frames
            .iter()
            .for_each(|frame| catalogue.survey(frame, &mut pdf));
        let jobs = std::mem::take(&mut catalogue.jobs);
        let drawn: Vec<_> = batch.iter().zip(&frames).collect();
        let contents = parallel::map(&drawn, |(page, frame)| {
            Content::encode(frame, page.size.height, &catalogue)
        });
        if jobs.iter().any(|(_, job)| matches!(job, Job::Image(..))) {
            // One picture can take seconds.
            parallel::start();
        }
        let objects = parallel::map(&jobs, |(_, job)| encode(job, &catalogue));
        for ((id, job), object) in jobs.iter().zip(objects) {
            let mut object = object?.into_object(&mut pdf);
            if let (Job::Image(_, Some(profile)), Object::Stream(image)) = (job, &mut object) {
                image
                    .dict
                    .set("ColorSpace", vec!["ICCBased".into(), (*profile).into()]);
            }
            pdf.objects.insert(*id, object);
        }
        for (page, content) in batch.iter().zip(contents) {
            let (stream, resources) = content?;
            let height = page.size.height;
            let mut keys = dictionary! {
                "Type" => "Page",
                "Parent" => tree,
                "MediaBox" => corners(page.size.rect(), height),
                "TrimBox" => corners(page.trim, height),
                "Resources" => resources,
                "Contents" => pdf.add_object(stream),
            };
            page.bleed()
                .into_iter()
                .for_each(|bleed| keys.set("BleedBox", corners(bleed, height)));
            // A page is no group: it blends in the output intent, and a group could fold a die line into the inks.
            ids.push(pdf.add_object(keys));
        }
        progress(ids.len(), pages.len());
    }
    catalogue.fonts.embed(&mut pdf)?;
    finish::finish(pdf, tree, pages, &ids, setup, world).map(Pdf)
}

fn encode(job: &Job, catalogue: &Catalogue) -> Result<Foreign> {
    let (frame, blends) = match job {
        Job::Image(bitmap, _) => return images::encode(bitmap),
        Job::Form(frame, blends) => (frame, *blends),
    };
    let (mut form, resources) = Content::encode(frame, Length::ZERO, catalogue)?;
    form.dict.set("Subtype", "Form");
    form.dict.set(
        "BBox",
        corners(frame.bounds().unwrap_or_default().expand(), Length::ZERO),
    );
    form.dict.set("Resources", resources);
    if blends {
        form.dict.set("Group", catalogue.group());
    }
    Ok(Foreign::Ready(form.into()))
}

/// An object made apart from the file that it is for.
enum Foreign {
    /// Its references are already those of the file.
    Ready(Object),
    Within(Box<Document>, Object),
}

impl Foreign {
    fn into_object(self, pdf: &mut Document) -> Object {
        match self {
            Foreign::Ready(object) => object,
            Foreign::Within(mut document, object) => import(object, &mut document, pdf),
        }
    }
}

/// A box whose y is measured down from `height`, as the PDF has it.
fn corners(rect: Rect, height: Length) -> Object {
    numbers([
        rect.x0,
        height.mm() - rect.y1,
        rect.x1,
        height.mm() - rect.y0,
    ])
}

/// Millimetres as an array of points.
fn numbers(mm: impl IntoIterator<Item = f64>) -> Object {
    Object::Array(
        mm.into_iter()
            .map(|mm| Object::Real(rounded(mm * POINTS_PER_MM, 3) as f32))
            .collect(),
    )
}

pub(crate) fn failure(cause: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(
        Code::PdfWriter,
        format!("the PDF could not be written: {cause}"),
    )
    .hint("this is a fault in punchboard; please report it with the layout")
}

/// Has printpdf write `ops` on a page of `scratch`, and gives the result with that page.
fn through_printpdf(mut scratch: PdfDocument, ops: Vec<Op>) -> Result<(Document, ObjectId)> {
    scratch.pages.push(PdfPage::new(Mm(1.0), Mm(1.0), ops));
    // The defaults would resample images and drop raw operators.
    let options = PdfSaveOptions {
        optimize: false,
        subset_fonts: false,
        secure: false,
        image_optimization: None,
    };
    let mut warnings = Vec::new();
    let written = scratch.to_lopdf_document(&options, &mut warnings);
    if let Some(warning) = warnings
        .iter()
        .find(|warning| warning.severity != PdfParseErrorSeverity::Info)
    {
        return Err(failure(&warning.msg));
    }
    let page = written
        .page_iter()
        .next()
        .ok_or_else(|| failure("a page is missing"))?;
    Ok((written, page))
}

/// Moves `object` and all that it refers to from one document to another. Nothing may be referred to twice.
fn import(object: Object, from: &mut Document, into: &mut Document) -> Object {
    let mut entries = |dictionary: Dictionary| -> Dictionary {
        dictionary
            .into_iter()
            .map(|(key, value)| (key, import(value, from, into)))
            .collect()
    };
    match object {
        Object::Dictionary(dictionary) => entries(dictionary).into(),
        Object::Stream(stream) if stream.dict.has(b"Filter") => {
            Stream::new(entries(stream.dict), stream.content).into()
        }
        Object::Stream(stream) => deflated(entries(stream.dict), &stream.content).into(),
        Object::Array(items) => Object::Array(
            items
                .into_iter()
                .map(|item| import(item, from, into))
                .collect(),
        ),
        Object::Reference(id) => {
            let target = import(from.objects.remove(&id).unwrap_or(Object::Null), from, into);
            into.add_object(target).into()
        }
        other => other,
    }
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    // Setting a compressor up costs more than a card's few hundred bytes, and scatters the heap.
    thread_local!(static COMPRESSOR: RefCell<Compress> = RefCell::new(Compress::new(Compression::new(2), true)));
    COMPRESSOR.with_borrow_mut(|compressor| {
        compressor.reset();
        let (mut packed, mut buffer) = (Vec::new(), [0; 1 << 13]);
        loop {
            let (read, written) = (compressor.total_in() as usize, compressor.total_out());
            let status = compressor.compress(&bytes[read..], &mut buffer, FlushCompress::Finish);
            packed.extend_from_slice(&buffer[..(compressor.total_out() - written) as usize]);
            // Compressing into memory cannot fail.
            if !matches!(status, Ok(Status::Ok)) {
                packed.shrink_to_fit();
                return packed;
            }
        }
    })
}

fn deflated(mut dictionary: Dictionary, bytes: &[u8]) -> Stream {
    // Below this, packing saves about as much as naming the filter costs.
    if bytes.len() < 256 {
        return Stream::new(dictionary, bytes.to_vec());
    }
    dictionary.set("Filter", "FlateDecode");
    Stream::new(dictionary, deflate(bytes))
}
