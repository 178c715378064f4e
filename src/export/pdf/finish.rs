//! What makes pages a document: the page tree, the catalog and the trailer.

use lopdf::{Dictionary, Document, Object, ObjectId, dictionary, text_string};

use super::bookmarks::add_bookmarks;
use super::compress::compressed_stream;
use super::identity::{Identity, PRODUCER};
use super::kind::KIND_KEY;
use super::setup::PdfSetup;
use crate::base::diagnostics::Result;
use crate::input::world::World;
use crate::model::fingerprint::CATALOG_KEY;
use crate::model::page::{Duplex, Page};

/// The list of a file's pages.
pub(super) struct PageTree {
    /// The number of the list itself. It is reserved early, as every page names it as its parent.
    pub id: ObjectId,
    pub page_ids: Vec<ObjectId>,
}

impl PageTree {
    fn to_dictionary(&self) -> Dictionary {
        let kids: Vec<Object> = self.page_ids.iter().map(|&id| id.into()).collect();
        dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids }
    }
}

/// Adds the page tree, the catalog and the trailer to `pdf`. All `pages` must be written already,
/// in streams with the hash `earlier_streams`.
pub(super) fn finish(
    pdf: &mut Document,
    earlier_streams: u128,
    tree: &PageTree,
    pages: &[Page],
    setup: &PdfSetup,
    world: &dyn World,
) -> Result<()> {
    pdf.objects.insert(tree.id, tree.to_dictionary().into());

    let mut catalog = dictionary! {
        "Type" => "Catalog",
        "Pages" => tree.id,
        "Outlines" => add_bookmarks(pages, &tree.page_ids, pdf),
    };

    // A later build with `--since` reads these to see what has changed.
    if let Some(fingerprints_as_json) = &setup.fingerprints {
        let stream = compressed_stream(Dictionary::new(), &fingerprints_as_json());
        catalog.set(CATALOG_KEY, pdf.add_object(stream));
    }

    let identity = Identity::of(pdf, earlier_streams, &setup.title);
    let mut info = dictionary! {
        "Title" => text_string(identity.title),
        "Producer" => text_string(PRODUCER),
    };
    if let Some(kind) = &setup.kind {
        info.set(KIND_KEY, text_string(&kind.to_string()));
    }

    // A file for a press declares its standard. One for home speaks to the print dialog instead.
    match &setup.standard {
        Some(standard) => standard.declare(pdf, &mut catalog, &mut info, &identity, world)?,
        None => catalog.set("ViewerPreferences", viewer_preferences(pages)),
    }

    pdf.trailer = dictionary! {
        "Root" => pdf.add_object(catalog),
        "Info" => pdf.add_object(info),
        "ID" => identity.trailer_entry(),
    };

    Ok(())
}

/// Asks a print dialog for the true size, the right paper, and both sides if `pages` have backs.
fn viewer_preferences(pages: &[Page]) -> Dictionary {
    let mut preferences = dictionary! {
        "PrintScaling" => "None",
        "PickTrayByPDFSize" => true,
        "DisplayDocTitle" => true,
    };

    match pages.iter().find_map(|page| page.duplex) {
        Some(Duplex::LongEdge) => preferences.set("Duplex", "DuplexFlipLongEdge"),
        Some(Duplex::ShortEdge) => preferences.set("Duplex", "DuplexFlipShortEdge"),
        None => {}
    }

    preferences
}
