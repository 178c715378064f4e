//! A page of another PDF as a form.

use std::sync::Arc;

use kurbo::Affine;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};
use rustc_hash::FxHashMap;

use super::compress::compressed_stream;
use super::values::reals;
use crate::model::asset::{KEYS_THAT_DO_NOT_DRAW, PdfPage, inherited};

/// These operators set the default colours and line style. A page starts from those, but a form
/// starts from whatever was last set.
const RESET_STATE: &[u8] = b"0 g 0 G 1 w 0 J 0 j 10 M [] 0 d\n";

/// What has been copied from other PDFs so far, so that all that their pages share is copied once.
#[derive(Default)]
pub(super) struct CopiedObjects(Vec<CopiedFile>);

struct CopiedFile {
    source: Arc<Document>,
    new_ids: NewIds,
}

/// The number in the target for each number in the source that has been met.
type NewIds = FxHashMap<ObjectId, ObjectId>;

impl CopiedObjects {
    fn new_ids(&mut self, source: &Arc<Document>) -> &mut NewIds {
        let mut files = self.0.iter();
        let known = files.position(|file| Arc::ptr_eq(&file.source, source));

        let index = known.unwrap_or(self.0.len());
        if known.is_none() {
            self.0.push(CopiedFile {
                source: source.clone(),
                new_ids: NewIds::default(),
            });
        }
        &mut self.0[index].new_ids
    }
}

/// Adds `page` to `pdf` as a form, with a copy of all that it needs and `pdf` does not have yet.
pub(super) fn add_form(page: &PdfPage, copied: &mut CopiedObjects, pdf: &mut Document) -> ObjectId {
    let shown = page.shown;
    let bounds = [shown.x0, shown.y0, shown.x1, shown.y1];
    let matrix = (Affine::FLIP_Y * page.upright).as_coeffs();

    let mut form = dictionary! {
        "Subtype" => "Form",
        "BBox" => reals(&bounds.map(|number| number as f32)),
        "Matrix" => reals(&matrix.map(|number| number as f32)),
        "Resources" => dictionary! {},
        "Group" => dictionary! { "S" => "Transparency" },
    };

    let mut copier = Copier::new(&page.document, pdf, copied.new_ids(&page.document));
    for key in ["Resources", "Group"] {
        if let Some(value) = inherited(&page.document, page.page, key.as_bytes()) {
            form.set(key, copier.copy(value));
        }
    }
    copier.finish();

    let content = [RESET_STATE, &page.content].concat();
    pdf.add_object(compressed_stream(form, &content))
}

/// Copies objects from one document to another, under new numbers.
///
/// What a reference leads to is copied later, from a list, so that neither a circle nor a long
/// chain of references can exhaust the stack.
struct Copier<'a> {
    source: &'a Document,
    target: &'a mut Document,
    new_ids: &'a mut NewIds,
    /// The objects of the source that have a new number, and are still to be copied.
    waiting: Vec<ObjectId>,
}

impl<'a> Copier<'a> {
    fn new(source: &'a Document, target: &'a mut Document, new_ids: &'a mut NewIds) -> Copier<'a> {
        Copier {
            source,
            target,
            new_ids,
            waiting: Vec::new(),
        }
    }

    /// Copies all that the copies so far refer to.
    fn finish(mut self) {
        while let Some(old_id) = self.waiting.pop() {
            let copy = match self.source.objects.get(&old_id) {
                Some(object) => self.copy(object),
                None => Object::Null,
            };
            self.target.objects.insert(self.new_ids[&old_id], copy);
        }
    }

    fn copy(&mut self, object: &Object) -> Object {
        match object {
            Object::Reference(old_id) => Object::Reference(self.renumber(*old_id)),
            Object::Array(items) => Object::Array(self.copy_items(items)),
            Object::Dictionary(entries) => Object::Dictionary(self.copy_entries(entries)),
            Object::Stream(stream) => {
                let entries = self.copy_entries(&stream.dict);
                Object::Stream(Stream::new(entries, stream.content.clone()))
            }
            other => other.clone(),
        }
    }

    fn copy_items(&mut self, items: &[Object]) -> Vec<Object> {
        let mut copies = Vec::with_capacity(items.len());
        for item in items {
            copies.push(self.copy(item));
        }
        copies
    }

    fn copy_entries(&mut self, entries: &Dictionary) -> Dictionary {
        let mut copies = Dictionary::new();
        for (key, value) in entries {
            if !KEYS_THAT_DO_NOT_DRAW.contains(&key.as_slice()) {
                copies.set(key.clone(), self.copy(value));
            }
        }
        copies
    }

    /// The number that an object of the source has in the target.
    fn renumber(&mut self, old_id: ObjectId) -> ObjectId {
        if let Some(&new_id) = self.new_ids.get(&old_id) {
            return new_id;
        }

        let new_id = self.target.new_object_id();
        self.new_ids.insert(old_id, new_id);
        self.waiting.push(old_id);
        new_id
    }
}
