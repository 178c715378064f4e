//! What makes pages a document: the page tree, bookmarks, title and identity.

use lopdf::{Dictionary, Document, Object, ObjectId, StringFormat, dictionary, text_string};
use xxhash_rust::xxh3::Xxh3;

use super::PdfSetup;
use crate::base::diagnostics::Result;
use crate::input::world::World;
use crate::model::fingerprint::CATALOG_KEY;
use crate::model::page::{Duplex, Page};

pub(super) const PRODUCER: &str = concat!("Punchboard ", env!("CARGO_PKG_VERSION"));

pub(super) fn finish(
    mut pdf: Document,
    tree: ObjectId,
    pages: &[Page],
    ids: &[ObjectId],
    setup: &PdfSetup,
    world: &dyn World,
) -> Result<Document> {
    let kids: Vec<Object> = ids.iter().map(|&id| id.into()).collect();
    pdf.objects.insert(
        tree,
        dictionary! { "Type" => "Pages", "Count" => ids.len() as i64, "Kids" => kids }.into(),
    );
    let mut preferences = dictionary! { "PrintScaling" => "None", "PickTrayByPDFSize" => true, "DisplayDocTitle" => true };
    if let Some(flip) = pages.iter().find_map(|page| page.duplex) {
        preferences.set(
            "Duplex",
            if flip == Duplex::LongEdge {
                "DuplexFlipLongEdge"
            } else {
                "DuplexFlipShortEdge"
            },
        );
    }
    let mut catalog = dictionary! { "Type" => "Catalog", "Pages" => tree, "Outlines" => bookmarks(&mut pdf, pages, ids) };
    let mut info =
        dictionary! { "Title" => text_string(&setup.title), "Producer" => text_string(PRODUCER) };
    if let Some(ledger) = &setup.fingerprints {
        catalog.set(
            CATALOG_KEY,
            pdf.add_object(super::deflated(Dictionary::new(), &ledger())),
        );
    }
    let id = digest(&pdf, &setup.title);
    match &setup.standard {
        Some(standard) => standard.declare(
            &mut pdf,
            &mut catalog,
            &mut info,
            &setup.title,
            u128::from_be_bytes(id),
            world,
        )?,
        None => catalog.set("ViewerPreferences", preferences),
    }
    let (catalog, info) = (pdf.add_object(catalog), pdf.add_object(info));
    let id = Object::String(id.to_vec(), StringFormat::Hexadecimal);
    pdf.trailer = dictionary! { "Root" => catalog, "Info" => info, "ID" => vec![id.clone(), id] };
    pdf.reference_table.cross_reference_type = lopdf::xref::XrefType::CrossReferenceTable;
    Ok(pdf)
}

/// One for each component, at its first page.
fn bookmarks(pdf: &mut Document, pages: &[Page], ids: &[ObjectId]) -> ObjectId {
    let mut seen = std::collections::HashSet::new();
    let all = pages
        .iter()
        .zip(ids)
        .flat_map(|(page, &id)| page.components.iter().map(move |name| (&**name, id)));
    let starts: Vec<(&str, ObjectId)> = all.filter(|(name, _)| seen.insert(*name)).collect();
    let root = pdf.new_object_id();
    let own: Vec<ObjectId> = starts.iter().map(|_| pdf.new_object_id()).collect();
    let link = |dictionary: &mut Dictionary, key: &str, to: Option<&ObjectId>| {
        to.into_iter().for_each(|&id| dictionary.set(key, id));
    };
    for (index, (name, page)) in starts.into_iter().enumerate() {
        let destination = vec![page.into(), "Fit".into()];
        let mut item =
            dictionary! { "Title" => text_string(name), "Parent" => root, "Dest" => destination };
        link(&mut item, "Prev", own[..index].last());
        link(&mut item, "Next", own.get(index + 1));
        pdf.objects.insert(own[index], item.into());
    }
    let mut outlines = dictionary! { "Type" => "Outlines", "Count" => own.len() as i64 };
    link(&mut outlines, "First", own.first());
    link(&mut outlines, "Last", own.last());
    pdf.objects.insert(root, outlines.into());
    root
}

/// An identity that follows from the contents, so that the same input gives the same bytes.
fn digest(pdf: &Document, title: &str) -> [u8; 16] {
    let mut hasher = Xxh3::new();
    hasher.update(title.as_bytes());
    pdf.objects
        .values()
        .filter_map(|object| object.as_stream().ok())
        .for_each(|stream| hasher.update(&stream.content));
    hasher.digest128().to_be_bytes()
}
