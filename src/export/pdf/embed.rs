//! A page of another PDF as a form.

use kurbo::Affine;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};
use rustc_hash::FxHashMap;

use super::deflated;
use crate::model::asset::{PdfPage, inherited};

pub(super) fn form(source: &PdfPage, pdf: &mut Document) -> ObjectId {
    let reals = |numbers: &[f64]| {
        numbers
            .iter()
            .map(|&number| Object::Real(number as f32))
            .collect::<Vec<_>>()
    };
    let shown = source.shown;
    let mut form = dictionary! {
        "Subtype" => "Form",
        "BBox" => reals(&[shown.x0, shown.y0, shown.x1, shown.y1]),
        "Matrix" => reals(&(Affine::FLIP_Y * source.upright).as_coeffs()),
        "Resources" => dictionary! {},
        "Group" => dictionary! { "S" => "Transparency" },
    };
    let mut copier = Copier {
        pdf,
        ids: FxHashMap::default(),
        waiting: vec![],
    };
    for key in ["Resources", "Group"] {
        if let Some(value) = inherited(&source.document, source.page, key.as_bytes()) {
            form.set(key, copier.copy(value));
        }
    }
    while let Some((old, new)) = copier.waiting.pop() {
        let copy = source
            .document
            .objects
            .get(&old)
            .map_or(Object::Null, |object| copier.copy(object));
        copier.pdf.objects.insert(new, copy);
    }
    // A page starts from the default state, and a form from whatever was last set.
    let content = [b"0 g 0 G 1 w 0 J 0 j 10 M [] 0 d\n", &source.content[..]].concat();
    pdf.add_object(deflated(form, &content))
}

struct Copier<'a> {
    pdf: &'a mut Document,
    ids: FxHashMap<ObjectId, ObjectId>,
    /// Objects that have a new number, and are still to be copied.
    waiting: Vec<(ObjectId, ObjectId)>,
}

impl Copier<'_> {
    fn entries(&mut self, dictionary: &Dictionary) -> Dictionary {
        // These lead to other pages, or to an editor's private data.
        let kept = dictionary
            .iter()
            .filter(|(key, _)| !matches!(&key[..], b"Parent" | b"PieceInfo" | b"Metadata"));
        kept.map(|(key, value)| (key.clone(), self.copy(value)))
            .collect()
    }

    fn copy(&mut self, object: &Object) -> Object {
        match object {
            Object::Reference(old) => {
                Object::Reference(*self.ids.entry(*old).or_insert_with(|| {
                    self.waiting.push((*old, self.pdf.new_object_id()));
                    self.waiting[self.waiting.len() - 1].1
                }))
            }
            Object::Array(items) => {
                Object::Array(items.iter().map(|item| self.copy(item)).collect())
            }
            Object::Dictionary(dictionary) => self.entries(dictionary).into(),
            Object::Stream(stream) => {
                Stream::new(self.entries(&stream.dict), stream.content.clone()).into()
            }
            other => other.clone(),
        }
    }
}
