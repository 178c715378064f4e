//! Which of a page's comments, stamps and form fields print. PDF calls them all annotations.

use std::collections::BTreeSet;

use lopdf::{Dictionary, Document, Object, ObjectId};

use super::layers::Layers;
use super::objects::{as_dictionary, dictionary, list, name, text, value};
use crate::base::diagnostics::{Code, Diagnostic, counted, listed};
use crate::model::asset::inherited;

// The flags of an annotation.
const HIDDEN: i64 = 1 << 1;
const PRINT: i64 = 1 << 2;
const NO_ROTATE: i64 = 1 << 4;
const NO_VIEW: i64 = 1 << 5;

/// The annotations of one page, as they are when it prints.
#[derive(Default)]
pub(super) struct Annotations {
    /// Those with a drawing that prints, in the order of painting.
    printed: Vec<Dictionary>,
    /// Whether the print differs from the screen, which is what hayro draws.
    differs_from_screen: bool,
    /// How many show on a screen and do not print.
    for_screen_count: usize,
    /// Those that a viewer would draw by itself, as the file holds no drawing of them.
    undrawn: BTreeSet<String>,
    /// Those that a viewer may draw otherwise than the file has them.
    doubtful: BTreeSet<String>,
    /// Whether the file holds a drawing of any, shown or not.
    has_drawings: bool,
}

impl Annotations {
    pub fn read(document: &Document, page: ObjectId, layers: &Layers) -> Annotations {
        let mut annotations = Annotations::default();
        let Ok(entries) = document.get_dictionary(page) else {
            return annotations;
        };

        for item in list(document, entries, "Annots") {
            if let Some(entries) = as_dictionary(document, item) {
                let annotation = Annotation { document, entries };
                annotations.add(annotation, page, layers);
            }
        }
        annotations
    }

    fn add(&mut self, annotation: Annotation, page: ObjectId, layers: &Layers) {
        let layer = annotation.entries.get(b"OC");
        let layer_prints = layer.map_or(true, |layer| layers.prints(annotation.document, layer));
        let prints = annotation.has_flag(PRINT) && !annotation.has_flag(HIDDEN) && layer_prints;

        if !annotation.has_drawing() {
            if prints && annotation.is_drawn_by_viewers() {
                self.undrawn.insert(annotation.description());
            }
            return;
        }

        let shows = !annotation.has_flag(HIDDEN | NO_VIEW);
        self.has_drawings = true;
        self.differs_from_screen |= shows != prints;
        if !prints {
            self.for_screen_count += usize::from(shows && layer_prints);
            return;
        }

        let stays_upright = annotation.has_flag(NO_ROTATE) && is_turned(annotation.document, page);
        if stays_upright || annotation.is_to_be_redrawn() {
            self.doubtful.insert(annotation.description());
        }

        let mut shown = annotation.entries.clone();
        shown.set("F", PRINT);
        self.printed.push(shown);
    }

    /// Rewrites `page` so that it shows what prints. Tells whether anything had to change.
    pub fn settle(&mut self, document: &mut Document, page: ObjectId) -> bool {
        if !self.differs_from_screen {
            return false;
        }

        self.has_drawings = !self.printed.is_empty();
        let printed: Vec<Object> = self.printed.drain(..).map(Object::from).collect();
        if let Ok(entries) = document.get_dictionary_mut(page) {
            entries.set("Annots", printed);
        }
        true
    }

    pub fn has_drawings(&self) -> bool {
        self.has_drawings
    }

    /// What there is to say of the annotations of the page called `page_name`.
    pub fn messages(&self, page_name: &str) -> Vec<Diagnostic> {
        const REMEDY: &str = "flatten its comments and form fields, or print it to a new PDF";
        let mut messages = Vec::new();

        if !self.undrawn.is_empty() {
            let undrawn = listed(&self.undrawn, "and");
            let message = format!("{page_name} is drawn without {undrawn}");
            messages.push(
                Diagnostic::warning(Code::PdfAnnotation, message)
                    .note("a viewer would print its own drawing, as the file holds none")
                    .hint(REMEDY),
            );
        }

        if !self.doubtful.is_empty() {
            let doubtful = listed(&self.doubtful, "and");
            let message = format!("a viewer may print {doubtful} of {page_name} differently");
            messages.push(
                Diagnostic::warning(Code::PdfAnnotation, message)
                    .note("the drawing in the file is used, but viewers are asked to renew or turn it")
                    .hint(REMEDY),
            );
        }

        if self.for_screen_count > 0 {
            let count = counted(self.for_screen_count, "annotation");
            let message = format!("{page_name} is drawn without {count} set not to print");
            messages.push(Diagnostic::advice(Code::NotPrinted, message));
        }
        messages
    }
}

#[derive(Clone, Copy)]
struct Annotation<'a> {
    document: &'a Document,
    entries: &'a Dictionary,
}

impl<'a> Annotation<'a> {
    fn kind(self) -> &'a [u8] {
        name(self.document, self.entries, "Subtype").unwrap_or_default()
    }

    /// Whether any of `flags` is set.
    fn has_flag(self, flags: i64) -> bool {
        let set = value(self.document, self.entries, "F");
        matches!(set, Some(Object::Integer(set)) if set & flags != 0)
    }

    /// Whether the file says how it looks, in what PDF calls its normal appearance.
    fn has_drawing(self) -> bool {
        let appearances = dictionary(self.document, self.entries, "AP");
        appearances.is_some_and(|appearances| appearances.has(b"N"))
    }

    /// Whether a viewer puts ink on the page for it, if it has no drawing.
    fn is_drawn_by_viewers(self) -> bool {
        match self.kind() {
            b"Popup" => false,
            b"Link" => self.has_border(),
            b"Widget" => self.is_filled_in() || self.has_field_decoration(),
            _ => true,
        }
    }

    fn has_border(self) -> bool {
        const WIDTH_INDEX: usize = 2;

        let width = match dictionary(self.document, self.entries, "BS") {
            Some(style) => value(self.document, style, "W"),
            None => list(self.document, self.entries, "Border").get(WIDTH_INDEX),
        };
        let is_clear = self.entries.has(b"C") && list(self.document, self.entries, "C").is_empty();

        !is_clear && width.is_none_or(|width| width.as_float().is_ok_and(|width| width > 0.0))
    }

    /// Whether it has a border, a background or a caption.
    fn has_field_decoration(self) -> bool {
        let Some(look) = dictionary(self.document, self.entries, "MK") else {
            return false;
        };
        let has_entry = |key| !list(self.document, look, key).is_empty();
        ["BC", "BG", "CA"].into_iter().any(has_entry)
    }

    /// A form field's value for `key`, which it may have from the field that it is part of.
    fn field_value(self, key: &str) -> Option<&'a Object> {
        let parent = dictionary(self.document, self.entries, "Parent");
        value(self.document, self.entries, key).or_else(|| value(self.document, parent?, key))
    }

    fn is_filled_in(self) -> bool {
        match self.field_value("V") {
            Some(Object::String(text, _)) => !text.is_empty(),
            Some(Object::Name(state)) => state != b"Off",
            Some(Object::Array(choices)) => !choices.is_empty(),
            Some(Object::Stream(_)) => true,
            _ => false,
        }
    }

    /// Whether it is a field with text, in a form which says that its drawings are out of date.
    fn is_to_be_redrawn(self) -> bool {
        let catalog = self.document.catalog().ok();
        let form = catalog.and_then(|catalog| dictionary(self.document, catalog, "AcroForm"));
        let request = form.and_then(|form| value(self.document, form, "NeedAppearances"));

        let has_text = matches!(self.field_value("V"), Some(Object::String(..)));
        matches!(request, Some(Object::Boolean(true))) && has_text && self.is_filled_in()
    }

    fn description(self) -> String {
        let words = match self.kind() {
            b"Widget" => return self.field_description(),
            b"Link" => "the border of a link",
            b"Text" => "a sticky note",
            b"FreeText" => "a text box",
            b"Stamp" => "a stamp",
            b"Highlight" => "a highlight",
            b"Underline" | b"Squiggly" | b"StrikeOut" => "a line that marks text",
            b"Line" | b"Square" | b"Circle" | b"Polygon" | b"PolyLine" | b"Ink" => {
                "a drawn comment"
            }
            _ => "an annotation",
        };
        words.to_owned()
    }

    fn field_description(self) -> String {
        let parent = dictionary(self.document, self.entries, "Parent");
        let title = text(self.document, self.entries, "T");

        match title.or_else(|| text(self.document, parent?, "T")) {
            Some(title) => format!("the form field \"{title}\""),
            None => "a form field".to_owned(),
        }
    }
}

fn is_turned(document: &Document, page: ObjectId) -> bool {
    let degrees = inherited(document, page, b"Rotate").map(Object::as_float);
    matches!(degrees, Some(Ok(degrees)) if degrees % 360.0 != 0.0)
}
