//! What content streams refer to by name, each stored once in the file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lopdf::{Dictionary, Document, Object, ObjectId, dictionary};
use printpdf::{ExtendedGraphicsState, OverprintMode};
use rustc_hash::FxHashMap;

use super::fonts::FontBook;
use super::shading;
use crate::base::color::{Color, byte};
use crate::model::asset::Bitmap;
use crate::model::fingerprint;
use crate::model::frame::{Frame, Group, Item, Paint};

/// The part of the graphics state that needs a resource.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    /// In 255ths.
    pub alpha: u8,
    pub overprint: bool,
}

impl State {
    pub const PLAIN: State = State {
        alpha: 255,
        overprint: false,
    };

    pub fn of(color: Color) -> State {
        State {
            alpha: byte(color.alpha),
            overprint: color.overprint,
        }
    }

    fn dictionary(self) -> Dictionary {
        let alpha = f32::from(self.alpha) / 255.0;
        let state = ExtendedGraphicsState::default()
            .with_current_fill_alpha(alpha)
            .with_current_stroke_alpha(alpha);
        // printpdf swaps overprint for fill and for stroke, and leaves out what is the default.
        let mut keys =
            printpdf::extgstate_to_dict(&state.with_overprint_mode(OverprintMode::KeepUnderlying));
        ["OP", "op"]
            .into_iter()
            .for_each(|key| keys.set(key, self.overprint));
        ["CA", "ca"]
            .into_iter()
            .for_each(|key| keys.set(key, alpha));
        keys.set("OPM", 1);
        keys
    }
}

/// Something that a stream names. Objects are named by their numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Resource {
    Font(ObjectId),
    /// A form or an image.
    External(ObjectId),
    Shading(ObjectId),
    Fade(ObjectId),
    State(State),
    /// The colour spaces of crop marks and of the die line.
    Registration,
    Die,
}

impl Resource {
    pub fn name(self) -> String {
        match self {
            Resource::Font(id) => format!("F{}", id.0),
            Resource::External(id) => format!("X{}", id.0),
            Resource::Shading(id) => format!("S{}", id.0),
            Resource::Fade(id) => format!("M{}", id.0),
            Resource::State(state) => {
                format!("G{}{}", state.alpha, if state.overprint { "o" } else { "" })
            }
            Resource::Registration => "All".into(),
            Resource::Die => "Die".into(),
        }
    }
}

/// Only what one stream names, so that a page taken out of the file stays small.
pub(super) fn dictionary(used: &BTreeSet<Resource>, catalogue: &Catalogue) -> Dictionary {
    let mut kinds: BTreeMap<&str, Dictionary> = BTreeMap::new();
    for &resource in used {
        let (kind, value): (&str, Object) = match resource {
            Resource::Font(id) => ("Font", id.into()),
            Resource::External(id) => ("XObject", id.into()),
            Resource::Shading(id) => ("Shading", id.into()),
            Resource::Fade(id) => ("ExtGState", id.into()),
            Resource::State(state) => ("ExtGState", state.dictionary().into()),
            Resource::Registration => ("ColorSpace", separation("All", [1, 1, 1, 1])),
            Resource::Die => ("ColorSpace", separation(&catalogue.die_line, [0, 1, 0, 0])),
        };
        kinds.entry(kind).or_default().set(resource.name(), value);
    }
    kinds
        .into_iter()
        .map(|(kind, names)| (kind, names.into()))
        .collect()
}

/// A spot colour, and the inks that stand in for it on screen.
fn separation(name: &str, inks: [i64; 4]) -> Object {
    let whole = |numbers: &[i64]| {
        numbers
            .iter()
            .map(|&number| number.into())
            .collect::<Vec<Object>>()
    };
    let tint = dictionary! { "FunctionType" => 2, "Domain" => whole(&[0, 1]), "C0" => whole(&[0; 4]), "C1" => whole(&inks), "N" => 1 };
    vec![
        "Separation".into(),
        name.into(),
        "DeviceCMYK".into(),
        tint.into(),
    ]
    .into()
}

/// Something stored once, by its contents.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// A frame, and whether it is blended as a whole.
    Form(u128, bool),
    Image(u64),
    Page(u64),
    Shading(u128),
    Fade(u128),
    Profile(u64),
}

impl Key {
    /// The form that would draw `group`'s frame, if it may need one.
    fn form(group: &Group) -> Option<Key> {
        if let Some(page) = &group.original {
            return Some(Key::Page(page.id));
        }
        let blends = group.opacity < 1.0;
        (blends || group.shared).then(|| Key::Form(fingerprint::of_frame(&group.frame), blends))
    }
}

/// An object that has its number, and is still to be encoded.
pub(super) enum Job {
    Form(Frame, bool),
    /// With its colour profile's object.
    Image(Arc<Bitmap>, Option<ObjectId>),
}

#[derive(Default)]
pub(super) struct Catalogue {
    pub fonts: FontBook,
    ids: FxHashMap<Key, ObjectId>,
    /// For each shared frame so far, whether it has been placed more than once.
    is_repeated: FxHashMap<u128, bool>,
    pub jobs: Vec<(ObjectId, Job)>,
    die_line: String,
    is_cmyk: bool,
}

impl Catalogue {
    pub fn new(setup: &super::PdfSetup) -> Catalogue {
        Catalogue {
            die_line: setup.die_line.clone().unwrap_or_default(),
            is_cmyk: setup.standard.is_some(),
            ..Catalogue::default()
        }
    }

    /// What makes a form blend as a whole.
    pub fn group(&self) -> Dictionary {
        let mut group = dictionary! { "S" => "Transparency" };
        if self.is_cmyk {
            group.set("CS", "DeviceCMYK");
        }
        group
    }

    pub fn id(&self, key: Key) -> ObjectId {
        self.ids.get(&key).copied().unwrap_or_default()
    }

    /// Notes which shared frames are placed again. This comes before the survey of the same pages.
    pub fn count(&mut self, frame: &Frame) {
        for item in frame.items() {
            let Item::Group(group) = item else { continue };
            let is_known = match Key::form(group) {
                Some(Key::Form(digest, _)) => *self
                    .is_repeated
                    .entry(digest)
                    .and_modify(|again| *again = true)
                    .or_default(),
                other => other.is_some(),
            };
            if !is_known {
                self.count(&group.frame);
            }
        }
    }

    /// The form that draws `group`'s frame. What is placed once is smaller and quicker in the stream around it.
    pub fn form(&self, group: &Group) -> Option<Key> {
        Key::form(group).filter(|key| match key {
            Key::Form(digest, false) => self.is_repeated.get(digest) == Some(&true),
            _ => true,
        })
    }

    /// Numbers all that `frame` needs. This runs in page order, so that threads cannot change the bytes.
    pub fn survey(&mut self, frame: &Frame, pdf: &mut Document) {
        for item in frame.items() {
            match item {
                Item::Text(run) => self.fonts.note(&run.glyphs, pdf),
                Item::Shape(shape) => {
                    if let Some(Paint::Gradient(gradient)) = &shape.fill {
                        let digest = fingerprint::of_gradient(gradient);
                        self.ids
                            .entry(Key::Shading(digest))
                            .or_insert_with(|| pdf.add_object(shading::colors(gradient)));
                        if !gradient.is_opaque() && !self.ids.contains_key(&Key::Fade(digest)) {
                            let state = shading::fade(gradient, pdf);
                            self.ids.insert(Key::Fade(digest), pdf.add_object(state));
                        }
                    }
                }
                Item::Picture(bitmap) if self.ids.contains_key(&Key::Image(bitmap.id())) => {}
                Item::Picture(bitmap) => {
                    let profile = bitmap.profile.as_ref().map(|icc| {
                        let stream =
                            || super::deflated(dictionary! { "N" => bitmap.channels as i64 }, icc);
                        *self
                            .ids
                            .entry(Key::Profile(xxhash_rust::xxh3::xxh3_64(icc)))
                            .or_insert_with(|| pdf.add_object(stream()))
                    });
                    self.queue(
                        Key::Image(bitmap.id()),
                        Job::Image(bitmap.clone(), profile),
                        pdf,
                    );
                }
                Item::Group(group) => match self.form(group) {
                    Some(key) if self.ids.contains_key(&key) => {}
                    Some(key) if let Some(page) = &group.original => {
                        _ = self.ids.insert(key, super::embed::form(page, pdf))
                    }
                    Some(key) => {
                        self.queue(
                            key,
                            Job::Form(group.frame.clone(), group.opacity < 1.0),
                            pdf,
                        );
                        self.survey(&group.frame, pdf);
                    }
                    None => self.survey(&group.frame, pdf),
                },
            }
        }
    }

    fn queue(&mut self, key: Key, job: Job, pdf: &mut Document) {
        let id = pdf.new_object_id();
        self.ids.insert(key, id);
        self.jobs.push((id, job));
    }
}
