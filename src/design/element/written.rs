//! An element as the layout has it, before any data is filled in.

use std::sync::Arc;

use super::common::Layer;
use super::context::{DrawContext, Drawable};
use super::draw::draw_copies;
use super::kinds::{CheckedElement, Kind};
use super::placement::BoxKeys;
use super::style::styled;
use super::surface::Surface;
use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Report, Result};
use crate::design::misplaced::refuse_if_given;
use crate::design::select::{Addresses, Condition};
use crate::input::template::{NodeTemplate, Scope, has_templates};
use crate::input::toml::{
    Entry, FromNode, Keys, Located, Node, Notation, Reader, TextUse, normalize, schema,
};
use crate::model::frame::Item;

/// An element as written, with the keys of its styles.
#[derive(Clone)]
pub(crate) struct Element {
    pub when: Option<Condition>,
    pub layer: Option<Located<Layer>>,
    pub at: Option<Located<Addresses>>,
    /// All its other keys, with their templates parsed.
    template: NodeTemplate,
    reading: Reading,
    is_backdrop: bool,
    is_image: bool,
    place: Place,
}

/// When an element's keys are read. That depends on which of them have templates.
#[derive(Clone)]
enum Reading {
    /// The keys were read with the layout, since only the text or the file can have a template.
    Done(Arc<CheckedElement>),
    /// The keys are filled in and read for each card or cell.
    AfterFilling,
    /// The data also chooses the style or the kind, so styles too are applied each time.
    AfterStyling,
}

impl Element {
    /// The columns or facts that its templates and its condition use.
    pub fn names(&self) -> Vec<&str> {
        let mut names = self.template.names();
        if let Some(condition) = &self.when {
            names.extend(condition.names());
        }
        names
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    /// Whether this is an image or a rectangle that fills the piece, or an image under a board's
    /// cells.
    pub fn is_backdrop(&self) -> bool {
        self.is_backdrop
    }

    /// Whether the element is an image, whatever the data says.
    pub fn is_image(&self) -> bool {
        self.is_image
    }

    /// Whether the element looks the same on every card or cell that it is drawn on.
    pub fn is_fixed(&self) -> bool {
        self.template.is_plain() && self.when.is_none()
    }

    /// Fails if the element has keys that place it on a board as a whole. They mean nothing in a
    /// cell or on a card.
    pub fn check_in_cell(&self) -> Result<()> {
        let reason = "is for the board's own draw list";
        refuse_if_given(&self.at, "at", reason)?;
        refuse_if_given(&self.layer, "layer", reason)
    }

    fn try_draw(
        &self,
        context: DrawContext,
        surface: &Surface,
        scope: &dyn Scope,
        report: &mut Report,
    ) -> Result<Vec<Item>, Error> {
        if let Some(condition) = &self.when
            && !condition.holds(scope)?
        {
            return Ok(Vec::new());
        }

        let reader = context.reader;
        let element: &CheckedElement = match &self.reading {
            Reading::Done(element) => element,
            Reading::AfterFilling => &reader.read(&self.template.fill(scope)?)?,
            Reading::AfterStyling => &reader.read(&self.fill_and_style(scope, reader)?)?,
        };

        let items = draw_copies(element, context, surface, scope, report);
        if items.is_err() {
            // A mistake in a template comes before any other, even where drawing stopped short of
            // filling in the text or the file.
            self.template.fill(scope)?;
        }
        items
    }

    /// Fills in the element's templates, and then those of the styles that the data has chosen.
    fn fill_and_style(&self, scope: &dyn Scope, reader: &Reader) -> Result<Node, Error> {
        let notation = Element::notation();
        let merged = styled(&self.template.fill(scope)?, notation, reader)?;

        // Only the merge tells which of a style's templates are used, so they are parsed here.
        let filled = NodeTemplate::parse(&merged, notation).fill(scope)?;
        checked_kind(&filled, reader)?;

        if let Some(entry) = filled.entries().iter().find(|entry| is_read_first(entry)) {
            return Err(chosen_too_late(entry).into());
        }
        Ok(filled)
    }
}

impl Drawable for Element {
    fn draw(
        &self,
        context: DrawContext,
        surface: &Surface,
        scope: &dyn Scope,
        report: &mut Report,
    ) -> Vec<Item> {
        let items = self
            .try_draw(context, surface, scope, report)
            .map_err(|error| error.at(&self.place));
        report.check_all(items).unwrap_or_default()
    }
}

impl FromNode for Element {
    fn from_node(node: &Node, reader: &Reader) -> Result<Element, Error> {
        if !node.is_table() {
            let wanted = "a table such as { kind = \"text\", text = \"Hello\" }";
            return Err(node.mismatch(wanted).into());
        }
        let node = styled(node, Element::notation(), reader)?;
        let kind = checked_kind(&node, reader)?;

        let when = read_key(&node, "when", reader)?;
        let layer: Option<Located<Layer>> = read_key(&node, "layer", reader)?;
        let at = read_key(&node, "at", reader)?;
        let other_keys = node.retaining(|entry| !is_read_first(entry));

        let is_backdrop = match kind {
            Some(Kind::Image) if layer.as_deref() == Some(&Layer::Under) => true,
            Some(Kind::Image | Kind::Rect) => fills_piece(&node),
            _ => false,
        };

        Ok(Element {
            when,
            layer,
            at,
            template: NodeTemplate::parse(&other_keys, Element::notation()),
            reading: read_ahead(&other_keys, reader)?,
            is_backdrop,
            is_image: matches!(kind, Some(Kind::Image)),
            place: node.place,
        })
    }

    fn notation() -> Notation {
        CheckedElement::notation()
    }
}

schema!(Element, |generator| { "allOf": [generator.subschema_for::<CheckedElement>()] });

/// The element's kind, once it is known to take all the keys. `None` if it is not there or is a
/// template.
fn checked_kind(node: &Node, reader: &Reader) -> Result<Option<Kind>, Error> {
    let word = match node.get("kind") {
        Some(word) if !has_templates(word) => word,
        _ => return Ok(None),
    };
    let kind: Kind = reader.read(word)?;

    match node.entries().iter().find(|entry| !kind.takes(&entry.key)) {
        Some(stray) => Err(unknown_key(stray, kind, word).into()),
        None => Ok(Some(kind)),
    }
}

fn read_key<T: FromNode>(table: &Node, key: &str, reader: &Reader) -> Result<Option<T>, Error> {
    table.get(key).map(|node| reader.read(node)).transpose()
}

/// Whether the key decides if and where the element is drawn.
fn is_read_first(entry: &Entry) -> bool {
    matches!(&*entry.key, "when" | "layer" | "at")
}

/// Whether an element has no box, cell or stroke, and so is nothing but a fill for the whole piece.
fn fills_piece(node: &Node) -> bool {
    let has_key = |key: &str| node.get(key).is_some();
    let has_box = BoxKeys::keys().iter().any(|key| has_key(&key.name));
    !has_box && !has_key("at") && !has_key("stroke")
}

/// Reads as much of an element as can be read without data.
fn read_ahead(node: &Node, reader: &Reader) -> Result<Reading, Error> {
    if !node.entries().iter().any(needs_data) {
        return Ok(Reading::Done(Arc::new(reader.read(node)?)));
    }

    // The keys that have no template are checked now, even if the element is never drawn.
    let plain = node.retaining(|entry| !has_templates(&entry.node));
    if plain.get("kind").is_some() {
        reader.read::<CheckedElement>(&plain)?;
    }

    let is_template = |key: &str| node.get(key).is_some_and(has_templates);
    if is_template("style") || is_template("kind") {
        Ok(Reading::AfterStyling)
    } else {
        Ok(Reading::AfterFilling)
    }
}

/// Whether a key cannot be read until it is filled in. Words and the name of a file can: they are
/// read as templates, and filled in when the element is drawn.
fn needs_data(entry: &Entry) -> bool {
    let notation = (Element::notation().under)(&entry.key);
    let is_read_as_template = notation.text_use != TextUse::Other && entry.node.as_text().is_some();
    has_templates(&entry.node) && !is_read_as_template
}

/// `word` is the value of the key `kind`.
fn unknown_key(stray: &Entry, kind: Kind, word: &Node) -> Diagnostic {
    let known: Vec<&str> = kind.keys().iter().map(|key| key.name.as_str()).collect();
    let word = normalize(word.as_text().unwrap_or_default());
    stray
        .unknown(&known)
        .note(format!("this element's kind is \"{word}\""))
}

fn chosen_too_late(entry: &Entry) -> Diagnostic {
    let key = &entry.key;
    let message = format!("\"{key}\" cannot come from a style that a column chooses");
    Diagnostic::error(Code::MisplacedKey, message)
        .at(&entry.place)
        .hint("move it to the element")
}
