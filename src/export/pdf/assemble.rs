//! Pages drawn, encoded and gathered into one file.

use std::io::{self, Write};

use lopdf::{Document, ObjectId, dictionary};

use super::content::{self, Content};
use super::finish::{PageTree, finish};
use super::registry::Registry;
use super::setup::PdfSetup;
use super::values::rectangle;
use super::xobjects;
use crate::base::diagnostics::Result;
use crate::base::parallel;
use crate::export::progress::Progress;
use crate::input::world::World;
use crate::model::page::Page;

/// How many pages are drawn and held in memory at once.
const BATCH_PAGES: usize = 64;
/// Converting pictures for a press is slow, and worth a finer progress bar.
const PRESS_BATCH_PAGES: usize = 8;

/// A finished file.
pub(crate) struct Pdf(Document);

impl Pdf {
    /// Writes the file straight to where it belongs, as a second copy could double the memory.
    pub fn write(&mut self, mut out: &mut dyn Write) -> io::Result<()> {
        self.0.save_to(&mut out)
    }
}

/// Draws `pages`, and makes one PDF of them.
pub(crate) fn assemble(
    pages: &[Page],
    setup: &PdfSetup,
    world: &dyn World,
    progress: &Progress,
) -> Result<Pdf> {
    let mut pdf = Document::with_version(setup.version());
    let mut registry = Registry::new(setup);
    let mut tree = PageTree {
        id: pdf.new_object_id(),
        page_ids: Vec::with_capacity(pages.len()),
    };

    let batch_size = if setup.is_for_press() {
        PRESS_BATCH_PAGES
    } else {
        BATCH_PAGES
    };
    for batch in pages.chunks(batch_size) {
        add_batch(batch, &mut registry, &mut tree, &mut pdf)?;
        progress(tree.page_ids.len(), pages.len());
    }

    registry.fonts().embed(&mut pdf)?;
    finish(&mut pdf, &tree, pages, setup, world)?;
    Ok(Pdf(pdf))
}

/// Adds `pages` to the file, with the forms and images that they are the first to use.
fn add_batch(
    pages: &[Page],
    registry: &mut Registry,
    tree: &mut PageTree,
    pdf: &mut Document,
) -> Result<()> {
    let frames = parallel::map(pages, |page| (page.draw)());
    let new_xobjects = registry.register(&frames, pdf);

    let drawn: Vec<_> = pages.iter().zip(&frames).collect();
    let contents = parallel::map(&drawn, |(page, frame)| {
        content::encode(frame, page.size.height, registry)
    });
    xobjects::add(&new_xobjects, registry, pdf)?;

    for (page, content) in pages.iter().zip(contents) {
        let id = add_page(page, content?, tree.id, pdf);
        tree.page_ids.push(id);
    }
    Ok(())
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
