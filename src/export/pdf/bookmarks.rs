//! The bookmarks of a file: one for each component, at its first page.

use std::collections::HashSet;

use lopdf::{Document, ObjectId, dictionary, text_string};

use crate::model::page::Page;

/// One entry of the outline.
struct Bookmark<'a> {
    id: ObjectId,
    title: &'a str,
    page_id: ObjectId,
}

/// Adds the outline for `pages`, whose objects are `page_ids`, and gives its root.
pub(super) fn add_bookmarks(pages: &[Page], page_ids: &[ObjectId], pdf: &mut Document) -> ObjectId {
    let root = pdf.new_object_id();
    let bookmarks = number_bookmarks(pages, page_ids, pdf);

    for (index, bookmark) in bookmarks.iter().enumerate() {
        let mut entries = dictionary! {
            "Title" => text_string(bookmark.title),
            "Parent" => root,
            "Dest" => vec![bookmark.page_id.into(), "Fit".into()],
        };
        if let Some(previous) = bookmarks[..index].last() {
            entries.set("Prev", previous.id);
        }
        if let Some(next) = bookmarks.get(index + 1) {
            entries.set("Next", next.id);
        }
        pdf.objects.insert(bookmark.id, entries.into());
    }

    let mut outline = dictionary! { "Type" => "Outlines", "Count" => bookmarks.len() as i64 };
    if let (Some(first), Some(last)) = (bookmarks.first(), bookmarks.last()) {
        outline.set("First", first.id);
        outline.set("Last", last.id);
    }
    pdf.objects.insert(root, outline.into());

    root
}

/// Lists the bookmarks. All get their numbers before any is written, as each names its neighbours.
fn number_bookmarks<'a>(
    pages: &'a [Page],
    page_ids: &[ObjectId],
    pdf: &mut Document,
) -> Vec<Bookmark<'a>> {
    let mut bookmarks = Vec::new();
    let mut seen: HashSet<&str> = HashSet::new();

    for (page, &page_id) in pages.iter().zip(page_ids) {
        for title in &page.components {
            let is_new = seen.insert(title);
            if is_new {
                let id = pdf.new_object_id();
                bookmarks.push(Bookmark { id, title, page_id });
            }
        }
    }

    bookmarks
}
