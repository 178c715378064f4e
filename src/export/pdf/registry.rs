//! The objects that pages share, each numbered and stored once in the file.

use std::collections::hash_map::Entry;
use std::mem;
use std::sync::Arc;

use lopdf::{Document, ObjectId, dictionary};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::compress::compressed_stream;
use super::embed::CopiedObjects;
use super::fonts::FontSubsets;
use super::images::channel_count;
use super::setup::PdfSetup;
use super::{embed, shading};
use crate::model::asset::Bitmap;
use crate::model::fingerprint;
use crate::model::frame::{Frame, Gradient, Group, Item, Paint};

/// What tells one stored object from another: its kind, and a hash of its contents.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ObjectKey {
    Form(u128, FormKind),
    /// A page of another PDF, as a form.
    EmbeddedPage(u64),
    Image(u64),
    /// The colours of a gradient.
    Shading(u128),
    /// The opacity of a gradient.
    SoftMask(u128),
    IccProfile(u64),
}

/// Why a frame is stored as a form.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum FormKind {
    /// It is placed more than once.
    Repeated,
    /// It is blended as a whole with what lies below.
    TransparencyGroup,
}

impl ObjectKey {
    /// The key of the form that would draw `group`'s frame, if it may need one.
    fn of_form(group: &Group) -> Option<ObjectKey> {
        if let Some(page) = &group.original {
            return Some(ObjectKey::EmbeddedPage(page.content_id()));
        }

        let kind = if group.opacity < 1.0 {
            FormKind::TransparencyGroup
        } else if group.shared {
            FormKind::Repeated
        } else {
            return None;
        };
        Some(ObjectKey::Form(fingerprint::of_frame(&group.frame), kind))
    }
}

/// A form or image that has its number, and is still to be encoded.
pub(super) struct PendingXObject {
    pub id: ObjectId,
    pub source: XObjectSource,
}

/// What a form or image is made from.
pub(super) enum XObjectSource {
    Form {
        frame: Frame,
        kind: FormKind,
    },
    Image {
        bitmap: Arc<Bitmap>,
        /// The object that holds the bitmap's colour profile.
        profile: Option<ObjectId>,
    },
}

/// How often a frame has been placed so far.
#[derive(PartialEq, Eq)]
enum Placed {
    Once,
    Repeatedly,
}

/// The numbers of all the shared objects of one file.
pub(super) struct Registry<'a> {
    setup: &'a PdfSetup,
    fonts: FontSubsets,
    copied: CopiedObjects,
    ids: FxHashMap<ObjectKey, ObjectId>,
    /// How often each frame that may need a form has been placed, by its fingerprint.
    placements: FxHashMap<u128, Placed>,
    /// The forms and images that the frames now being registered are the first to use.
    pending: Vec<PendingXObject>,
}

impl<'a> Registry<'a> {
    pub fn new(setup: &'a PdfSetup) -> Registry<'a> {
        Registry {
            setup,
            fonts: FontSubsets::default(),
            copied: CopiedObjects::default(),
            ids: FxHashMap::default(),
            placements: FxHashMap::default(),
            pending: Vec::new(),
        }
    }

    pub fn setup(&self) -> &PdfSetup {
        self.setup
    }

    pub fn fonts(&self) -> &FontSubsets {
        &self.fonts
    }

    /// The number of an object that a registered frame needs.
    pub fn id(&self, key: ObjectKey) -> ObjectId {
        self.ids.get(&key).copied().unwrap_or_default()
    }

    /// The form that draws `group`'s frame, if it has one. What is placed only once is smaller and
    /// quicker in the stream around it.
    pub fn form_for(&self, group: &Group) -> Option<ObjectKey> {
        let key = ObjectKey::of_form(group)?;

        if let ObjectKey::Form(fingerprint, FormKind::Repeated) = key
            && self.placements.get(&fingerprint) != Some(&Placed::Repeatedly)
        {
            return None;
        }
        Some(key)
    }

    /// Numbers all that `frames` need, and gives the forms and images that are new. This runs on
    /// one thread and in page order, so that threads cannot change the bytes.
    pub fn register(&mut self, frames: &[Frame], pdf: &mut Document) -> Vec<PendingXObject> {
        for frame in frames {
            self.find_repeats(frame);
        }
        for frame in frames {
            self.register_frame(frame, pdf);
        }
        mem::take(&mut self.pending)
    }

    /// Notes which frames within `frame` are placed again.
    fn find_repeats(&mut self, frame: &Frame) {
        for item in frame.items() {
            let Item::Group(group) = item else {
                continue;
            };

            match ObjectKey::of_form(group) {
                // What a form holds is written once, however often the form is placed.
                Some(ObjectKey::Form(fingerprint, _)) => match self.placements.entry(fingerprint) {
                    Entry::Occupied(mut seen) => *seen.get_mut() = Placed::Repeatedly,
                    Entry::Vacant(unseen) => {
                        unseen.insert(Placed::Once);
                        self.find_repeats(&group.frame);
                    }
                },
                // An embedded page is drawn in the place of its frame.
                Some(_) => {}
                None => self.find_repeats(&group.frame),
            }
        }
    }

    fn register_frame(&mut self, frame: &Frame, pdf: &mut Document) {
        for item in frame.items() {
            match item {
                Item::Shape(shape) => {
                    if let Some(Paint::Gradient(gradient)) = &shape.fill {
                        self.register_gradient(gradient, pdf);
                    }
                }
                Item::Text(run) => self.fonts.register(&run.glyphs, pdf),
                Item::Picture(bitmap) => self.register_picture(bitmap, pdf),
                Item::Group(group) => self.register_group(group, pdf),
            }
        }
    }

    fn register_gradient(&mut self, gradient: &Gradient, pdf: &mut Document) {
        let fingerprint = fingerprint::of_gradient(gradient);

        if let Entry::Vacant(entry) = self.ids.entry(ObjectKey::Shading(fingerprint)) {
            entry.insert(shading::add_colors(gradient, pdf));
        }

        if !gradient.is_opaque()
            && let Entry::Vacant(entry) = self.ids.entry(ObjectKey::SoftMask(fingerprint))
        {
            entry.insert(shading::add_soft_mask(gradient, pdf));
        }
    }

    fn register_picture(&mut self, bitmap: &Arc<Bitmap>, pdf: &mut Document) {
        let key = ObjectKey::Image(bitmap.id());
        if self.ids.contains_key(&key) {
            return;
        }

        let source = XObjectSource::Image {
            bitmap: bitmap.clone(),
            profile: self.register_profile(bitmap, pdf),
        };
        self.add_pending(key, source, pdf);
    }

    /// Gives the object that holds the colour profile of `bitmap`, if it carries one.
    fn register_profile(&mut self, bitmap: &Bitmap, pdf: &mut Document) -> Option<ObjectId> {
        let icc = bitmap.profile.as_ref()?;
        let key = ObjectKey::IccProfile(xxh3_64(icc));

        let id = self.ids.entry(key).or_insert_with(|| {
            let entries = dictionary! { "N" => channel_count(bitmap.channels) };
            pdf.add_object(compressed_stream(entries, icc))
        });
        Some(*id)
    }

    fn register_group(&mut self, group: &Group, pdf: &mut Document) {
        let Some(key) = self.form_for(group) else {
            self.register_frame(&group.frame, pdf);
            return;
        };
        if self.ids.contains_key(&key) {
            return;
        }

        if let Some(page) = &group.original {
            let form = embed::add_form(page, &mut self.copied, pdf);
            self.ids.insert(key, form);
        } else if let ObjectKey::Form(_, kind) = key {
            let frame = group.frame.clone();
            self.add_pending(key, XObjectSource::Form { frame, kind }, pdf);
            self.register_frame(&group.frame, pdf);
        }
    }

    fn add_pending(&mut self, key: ObjectKey, source: XObjectSource, pdf: &mut Document) {
        let id = pdf.new_object_id();
        self.ids.insert(key, id);
        self.pending.push(PendingXObject { id, source });
    }
}
