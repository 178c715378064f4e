//! An element as the layout has it, before any data is filled in.

use std::rc::Rc;
use std::sync::Arc;

use kurbo::Affine;

use super::child::{Child, Fitting};
use super::common::Layer;
use super::context::{DrawContext, Drawable, Parts};
use super::edge_checks::EdgeCheck;
use super::instance::{Copies, report_at};
use super::instances::{Instantiation, Variant};
use super::kinds::{CheckedElement, Kind};
use super::local_scope::is_of_repeat;
use super::needs::Needs;
use super::nesting::Nesting;
use super::placement::BoxKeys;
use super::reading::{Reading, checked_kind, is_read_first, refuse_draw_from_style};
use super::style::styled;
use super::surface::Surface;
use super::varied_repeat::VariedRepeat;
use crate::base::diagnostics::{Error, Place, Report, Result};
use crate::design::misplaced::refuse_if_given;
use crate::design::select::{Addresses, Condition};
use crate::input::template::Scope;
use crate::input::toml::{
    FromNode, Keys, Located, Node, NodeTemplate, Notation, Reader, Value, has_templates, schema,
};
use crate::model::frame::Item;

/// An element as written, with the keys of its styles.
#[derive(Clone)]
pub(crate) struct Element {
    pub when: Option<Condition>,
    pub layer: Option<Located<Layer>>,
    pub at: Option<Located<Addresses>>,
    /// Its `repeat`, if the copies differ.
    varied_repeat: Option<VariedRepeat>,
    /// The elements of its `draw` list.
    children: Arc<[Element]>,
    /// All its other keys, with their templates parsed.
    template: NodeTemplate,
    reading: Reading,
    /// What it depends on, without the parts that it places.
    needs: Arc<Needs>,
    is_backdrop: bool,
    is_image: bool,
    is_text: bool,
    /// The file that it shows, if it is an image that fills its piece.
    filling_file: Option<String>,
    is_flipped: bool,
    place: Place,
}

impl Element {
    /// What the element depends on, with all the `parts` that it leads to.
    pub fn needs(&self, parts: &Parts) -> Arc<Needs> {
        if self.needs.places_parts() {
            Arc::new(parts.with_those_of_parts(&self.needs))
        } else {
            self.needs.clone()
        }
    }

    /// What the element depends on, without the parts that it places.
    pub(super) fn own_needs(&self) -> &Needs {
        &self.needs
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

    /// Whether the element is a text, whatever the data says.
    pub fn is_text(&self) -> bool {
        self.is_text
    }

    /// Whether it fills its piece with the picture in `file`.
    pub fn fills_piece_with(&self, file: &str) -> bool {
        self.filling_file.as_deref() == Some(file)
    }

    /// Whether it is an image that says how it is mirrored.
    pub fn is_flipped(&self) -> bool {
        self.is_flipped
    }

    /// Fails if the element has keys that place it on a board as a whole. They mean nothing in a
    /// cell, on a card or inside another element.
    pub fn check_in_cell(&self) -> Result<()> {
        let reason = "is for the board's own draw list";
        refuse_if_given(&self.at, "at", reason)?;
        refuse_if_given(&self.layer, "layer", reason)
    }

    fn is_shown(&self, scope: &dyn Scope) -> Result<bool> {
        match &self.when {
            Some(condition) => condition.holds(scope),
            None => Ok(true),
        }
    }

    /// One variant for all the copies; but in a row or column, one for each.
    fn alike_variants<'a>(
        &self,
        nesting: &Nesting<'a>,
        reader: &Reader,
    ) -> Result<Vec<Variant<'a>>, Error> {
        if !self.is_shown(&nesting.scope)? {
            return Ok(Vec::new());
        }

        let checked = self
            .reading
            .finish(&self.template, &nesting.scope, reader)?;
        let variant = |index, copies| Variant {
            index,
            checked: checked.clone(),
            scope: nesting.scope.clone(),
            copies,
        };
        let Some(direction) = nesting.flow else {
            return Ok(vec![variant(0, Copies::All)]);
        };

        let repeats = checked.common.repeats.get()?;
        repeats.check_that_copies_flow()?;
        let flowing = |index| variant(index, Copies::Flowing(direction));
        Ok((0..repeats.count()).map(flowing).collect())
    }

    /// A variant for each copy that is shown, filled in with its own number and value.
    fn differing_variants<'a>(
        &self,
        repeat: &VariedRepeat,
        nesting: &Nesting<'a>,
        reader: &Reader,
    ) -> Result<Vec<Variant<'a>>, Error> {
        if !repeat.is_tested_for_each && !self.is_shown(&nesting.scope)? {
            return Ok(Vec::new());
        }

        let repeats = Rc::new(repeat.read(nesting, reader)?);
        let mut variants = Vec::new();
        for index in 0..repeats.count() {
            let scope = nesting.scope.in_repetition(repeats.repetition(index));
            if !self.is_shown(&scope)? {
                continue;
            }

            let copies = match nesting.flow {
                Some(direction) => Copies::Flowing(direction),
                None => Copies::One {
                    repeats: repeats.clone(),
                    index,
                },
            };
            variants.push(Variant {
                index,
                checked: self.reading.finish(&self.template, &scope, reader)?,
                scope,
                copies,
            });
        }
        Ok(variants)
    }
}

impl Drawable for Element {
    fn instances<'a>(
        &'a self,
        context: DrawContext<'a>,
        nesting: &Nesting<'a>,
        report: &mut Report,
    ) -> Vec<Box<dyn Child + 'a>> {
        let instantiation = Instantiation {
            element: self,
            template: &self.template,
            children: &self.children,
            context,
            nesting,
            origin: Arc::new(nesting.origin(&self.place)),
        };

        let mut instances: Vec<Box<dyn Child + 'a>> = Vec::new();
        report_at(
            &instantiation.origin,
            report,
            |report| -> Result<(), Error> {
                let variants = match &self.varied_repeat {
                    Some(repeat) => self.differing_variants(repeat, nesting, context.reader)?,
                    None => self.alike_variants(nesting, context.reader)?,
                };
                nesting.count_elements(variants.len().max(1))?;

                for variant in variants {
                    if let Some(instance) = instantiation.instance(variant, report)? {
                        instances.push(Box::new(instance));
                    }
                }
                Ok(())
            },
        );
        instances
    }

    fn draw(
        &self,
        context: DrawContext,
        surface: &Surface,
        scope: &dyn Scope,
        report: &mut Report,
    ) -> Vec<Item> {
        let edge_check = EdgeCheck {
            piece: surface,
            checks_text: context.warns_of_cut_text,
            clip: None,
        };

        let mut items = Vec::new();
        for instance in self.instances(context, &Nesting::outermost(scope), report) {
            if let Some(drawn) = instance.draw(surface, Fitting::FREE, report) {
                edge_check.check(&drawn, Affine::IDENTITY, report);
                items.extend(drawn.items_on(Affine::IDENTITY, surface));
            }
        }
        items
    }
}

impl FromNode for Element {
    fn from_node(written: &Node, reader: &Reader) -> Result<Element, Error> {
        if !written.is_table() {
            let wanted = "a table such as { kind = \"text\", text = \"Hello\" }";
            return Err(written.mismatch(wanted).into());
        }
        let node = styled(written, Element::notation(), reader)?;
        let kind = checked_kind(&node, reader)?;
        refuse_draw_from_style(&node, written)?;

        let when: Option<Condition> = read_key(&node, "when", reader)?;
        let layer: Option<Located<Layer>> = read_key(&node, "layer", reader)?;
        let at = read_key(&node, "at", reader)?;

        // The element's own keys and its children can each be at fault, and one run tells of both.
        let mut keys = own_keys(&node);
        let children = read_children(&node, reader);
        let mut reading = match (Reading::begin(&keys, reader), &children) {
            (Ok(reading), _) => reading,
            (Err(own), Ok(_)) => return Err(own),
            (Err(own), Err(inside)) => return Err(joined(own, inside.clone())),
        };
        let children = children?;

        let without_repeat = keys.retaining(|entry| &*entry.key != "repeat");
        let mut needs = needs_of(&without_repeat, kind, when.as_ref(), &children, reader);
        let mut varied_repeat = None;
        if let Some(repeat) = keys.get("repeat").cloned() {
            if needs.free_names().any(is_of_repeat) {
                varied_repeat = Some(VariedRepeat::new(&keys, when.as_ref(), reader));
                reading = Reading::begin(&without_repeat, reader)?;
                keys = without_repeat;
            }
            needs = needs.binding(is_of_repeat);
            needs.add_names(NodeTemplate::parse(&repeat, Notation::PLAIN, reader).names());
        }

        let file = node.get("file").and_then(Node::as_text);
        let is_backdrop = match kind {
            Some(Kind::Image) if layer.as_deref() == Some(&Layer::Under) => true,
            Some(Kind::Image | Kind::Rect) => fills_piece(&node),
            _ => false,
        };

        Ok(Element {
            when,
            layer,
            at,
            varied_repeat,
            children: children.into(),
            template: NodeTemplate::parse(&keys, Element::notation(), reader),
            reading,
            needs: Arc::new(needs),
            is_backdrop,
            is_image: matches!(kind, Some(Kind::Image)),
            is_text: matches!(kind, Some(Kind::Text)),
            filling_file: file.filter(|_| fills_piece(&node)).map(str::to_owned),
            is_flipped: node.get("flip").is_some(),
            place: node.place,
        })
    }

    fn notation() -> Notation {
        CheckedElement::notation()
    }
}

schema!(Element, |generator| { "allOf": [generator.subschema_for::<CheckedElement>()] });

fn read_key<T: FromNode>(table: &Node, key: &str, reader: &Reader) -> Result<Option<T>, Error> {
    table.get(key).map(|node| reader.read(node)).transpose()
}

fn read_children(node: &Node, reader: &Reader) -> Result<Vec<Element>, Error> {
    let children: Vec<Element> = read_key(node, "draw", reader)?.unwrap_or_default();
    for child in &children {
        child.check_in_cell()?;
    }
    Ok(children)
}

/// The keys that the element's kind reads. `draw` is emptied, as each child fills in its own
/// templates.
fn own_keys(node: &Node) -> Node {
    let mut entries = node.entries().to_vec();
    entries.retain(|entry| !is_read_first(entry));

    for entry in entries.iter_mut().filter(|entry| &*entry.key == "draw") {
        entry.node.value = Value::List(Arc::default());
    }
    Node::table(entries, &node.place)
}

fn needs_of(
    keys: &Node,
    kind: Option<Kind>,
    when: Option<&Condition>,
    children: &[Element],
    reader: &Reader,
) -> Needs {
    let mut needs = Needs::default();
    needs.add_names(NodeTemplate::parse(keys, Element::notation(), reader).names());
    needs.add_names(when.into_iter().flat_map(Condition::names));
    needs.continues = keys.get("overflow").is_some();

    match (kind, keys.get("name")) {
        (Some(Kind::Part), Some(name)) if !has_templates(name) => {
            needs
                .parts
                .extend(name.scalar().map(|name| name.trim().to_owned()));
        }
        (Some(Kind::Part) | None, _) => needs.may_place_any_part = true,
        _ => {}
    }

    for child in children {
        needs.add(child.own_needs());
    }
    needs
}

/// Whether an element has no box, cell or stroke, and so is nothing but a fill for the whole piece.
fn fills_piece(node: &Node) -> bool {
    let has_key = |key: &str| node.get(key).is_some();
    let has_box = BoxKeys::keys().iter().any(|key| has_key(&key.name));
    !has_box && !has_key("at") && !has_key("stroke") && !has_key("line-type")
}

fn joined(first: Error, second: Error) -> Error {
    let mut mistakes = first.into_diagnostics();
    mistakes.extend(second.into_diagnostics());
    Error::new(mistakes)
}
