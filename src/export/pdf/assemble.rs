//! Pages drawn, encoded and gathered into one file.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use lopdf::{Document, ObjectId, dictionary};

use super::content::{self, Content};
use super::file::PdfFile;
use super::finish::{PageTree, finish};
use super::registry::{PendingXObject, Registry};
use super::setup::PdfSetup;
use super::values::rectangle;
use super::xobjects;
use crate::base::diagnostics::Result;
use crate::base::parallel;
use crate::export::progress::Progress;
use crate::input::world::World;
use crate::model::page::Page;

/// How many pages are drawn and held in memory at once. Fresh memory is slow to get, so even a short
/// file is made in several batches, which use the same again.
const BATCH_PAGES: RangeInclusive<usize> = 4..=64;
const USUAL_BATCHES: usize = 8;
/// Converting pictures for a press is slow, and worth a finer progress bar.
const PRESS_BATCH_PAGES: usize = 8;
/// How many forms and images are encoded and held in memory at once.
const BATCH_XOBJECTS: usize = 8;

/// Draws `pages`, and writes one PDF of them to `out`. If a page is at fault, the error holds its
/// [`Diagnostic`](crate::base::diagnostics::Diagnostic).
pub(crate) fn assemble(
    pages: &[Page],
    setup: &PdfSetup,
    world: &dyn World,
    progress: &Progress,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut file = PdfFile::begin(setup, out)?;
    let mut pdf = Document::new();
    let mut registry = Registry::new(setup);
    let mut tree = PageTree {
        id: pdf.new_object_id(),
        page_ids: Vec::with_capacity(pages.len()),
    };

    let batch_size = if setup.is_for_press() {
        PRESS_BATCH_PAGES
    } else {
        (pages.len() / USUAL_BATCHES).clamp(*BATCH_PAGES.start(), *BATCH_PAGES.end())
    };
    for batch in pages.chunks(batch_size) {
        let new_xobjects =
            add_pages(batch, &mut registry, &mut tree, &mut pdf).map_err(io::Error::other)?;
        for some in new_xobjects.chunks(BATCH_XOBJECTS) {
            xobjects::add(some, &registry, &mut pdf).map_err(io::Error::other)?;
            file.take_objects(&mut pdf)?;
        }
        file.take_objects(&mut pdf)?;
        progress(tree.page_ids.len(), pages.len());
    }

    registry.fonts().embed(&mut pdf).map_err(io::Error::other)?;
    finish(&mut pdf, file.hash_of_streams(), &tree, pages, setup, world)
        .map_err(io::Error::other)?;
    file.end(pdf)
}

/// Adds `pages` to `pdf`, and gives the forms and images that they are the first to use.
fn add_pages(
    pages: &[Page],
    registry: &mut Registry,
    tree: &mut PageTree,
    pdf: &mut Document,
) -> Result<Vec<PendingXObject>> {
    let frames = parallel::map(pages, |page| (page.draw)());
    let new_xobjects = registry.register(&frames, pdf);

    let drawn: Vec<_> = pages.iter().zip(&frames).collect();
    let contents = parallel::map(&drawn, |(page, frame)| {
        content::encode(frame, page.size.height, registry)
    });

    for (page, content) in pages.iter().zip(contents) {
        let id = add_page(page, content?, tree.id, pdf);
        tree.page_ids.push(id);
    }
    Ok(new_xobjects)
}

fn add_page(page: &Page, content: Content, parent: ObjectId, pdf: &mut Document) -> ObjectId {
    let height = page.size.height;

    // A page is no transparency group: it blends in the output intent, and a group could fold a
    // die line into the inks.
    let mut entries = dictionary! {
        "Type" => "Page",
        "Parent" => parent,
        "MediaBox" => rectangle(page.size.rect(), height),
        "TrimBox" => rectangle(page.trim, height),
        "Resources" => content.resources,
        "Contents" => pdf.add_object(content.stream),
    };
    if let Some(bleed) = page.bleed() {
        entries.set("BleedBox", rectangle(bleed, height));
    }

    pdf.add_object(entries)
}
