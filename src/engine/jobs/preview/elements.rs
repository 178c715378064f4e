//! The elements of one face of a card, as they are written and as they have been drawn.

use super::control::{Control, Input};
use super::scene::{FaceName, Scene, gone};
use super::slot::{Giver, Slot};
use crate::base::diagnostics::{Place, Result};
use crate::design::deck::CardNumber;
use crate::design::element::{Element, ElementBox, keys_of_kind, styled};
use crate::design::layout::{Layout, element_boxes};
use crate::input::toml::{FromNode, KeyPath, Node, has_templates, normalize};
use crate::model::piece::Piece;
use crate::model::side::Side;

/// The keys that the page offers, of those that an element's kind takes.
const OFFERED_KEYS: [(&str, Input); 17] = [
    ("text", Input::Words),
    ("file", Input::Name),
    ("font", Input::Name),
    ("font-size", Input::Length),
    ("min-font-size", Input::Length),
    ("color", Input::Color),
    ("fill", Input::Color),
    ("stroke", Input::Color),
    ("align", Input::Choice),
    ("valign", Input::Choice),
    ("bold", Input::Switch),
    ("italic", Input::Switch),
    ("gap", Input::Length),
    ("padding", Input::Length),
    ("radius", Input::Length),
    ("rotate", Input::Other),
    ("opacity", Input::Other),
];

/// One element. One that belongs to a part is there for each use of the part.
pub(super) struct FaceElement {
    /// Its path, after those of the elements that place the parts which it is in.
    pub id: String,
    pub path: KeyPath,
    /// Its keys, with those of its styles.
    pub keys: Node,
    /// How many elements it is inside.
    pub depth: usize,
    /// Whether a row or column places it.
    pub is_flowing: bool,
    /// There is none if this card does not show it.
    pub drawn: Option<ElementBox>,
}

/// All the elements that show on a face, each before those inside it.
pub(super) fn elements_of(face: &FaceName, scene: &Scene) -> Result<Vec<FaceElement>> {
    let piece = scene.piece(face)?;
    let (Some(deck), Some(row)) = (scene.deck(&face.component), &piece.row) else {
        return Ok(Vec::new());
    };
    let pieces = scene.pieces_of(&face.component);
    let count_in_row = |pieces: &[Piece]| {
        let rows = pieces.iter().filter_map(|piece| piece.row.as_ref());
        rows.filter(|other| other.number == row.number).count()
    };
    let card = CardNumber {
        row: row.number - 1,
        page: count_in_row(&pieces[..=face.piece]),
        page_count: count_in_row(pieces),
    };

    let keys = &scene.table(&face.component)?.keys;
    let mut found = Vec::new();
    for drawn in element_boxes(&scene.layout, deck, card) {
        if drawn.side == face.side() || (deck.has_standees() && face.side() == Side::Front) {
            let finder = Finder {
                layout: &scene.layout,
                boxes: &drawn.boxes,
            };
            finder.add_all(
                keys.get(drawn.side.name()),
                &Surroundings::default(),
                &mut found,
            );
        }
    }
    Ok(found)
}

pub(super) fn element(face: &FaceName, id: &str, scene: &Scene) -> Result<FaceElement> {
    let mut elements = elements_of(face, scene)?.into_iter();
    elements
        .find(|element| element.id == id)
        .ok_or_else(|| gone("this element"))
}

/// Pairs the written elements with their boxes.
struct Finder<'a> {
    layout: &'a Layout,
    boxes: &'a [ElementBox],
}

/// What the elements of one list are inside.
#[derive(Clone, Default)]
struct Surroundings {
    id_prefix: String,
    /// Where the parts are placed, from the innermost outward.
    part_uses: Vec<Place>,
    depth: usize,
    is_flow: bool,
}

impl Finder<'_> {
    /// An element that is given on the command line is passed over.
    fn add_all(&self, list: Option<&Node>, around: &Surroundings, found: &mut Vec<FaceElement>) {
        for node in list.and_then(Node::as_list).unwrap_or_default() {
            let Some(path) = KeyPath::of_place(&node.place, &self.layout.written) else {
                continue;
            };
            let is_its_box =
                |one: &&ElementBox| one.origin.place == node.place && is_in(one, &around.part_uses);
            let element = FaceElement {
                id: format!("{}{path}", around.id_prefix),
                path,
                keys: styled(node, Element::notation(), &self.layout.reader)
                    .unwrap_or(node.clone()),
                depth: around.depth,
                is_flowing: around.is_flow,
                drawn: self.boxes.iter().find(is_its_box).cloned(),
            };

            let mut inside = Surroundings {
                depth: around.depth + 1,
                is_flow: matches!(&*element.kind(), "row" | "column"),
                ..around.clone()
            };
            let mut children = node.get("draw");
            if element.kind() == "part" {
                inside.id_prefix = format!("{} > ", element.id);
                inside.part_uses.insert(0, node.place.clone());
                children = self.elements_of_part(&inside.part_uses);
            }
            found.push(element);
            self.add_all(children, &inside, found);
        }
    }

    /// The data may choose the part, so it is told by what has been drawn.
    fn elements_of_part(&self, part_uses: &[Place]) -> Option<&Node> {
        let inner = self.boxes.iter().find(|one| is_in(one, part_uses))?;
        let name = &inner.origin.part_use.as_ref()?.name;
        KeyPath::of_keys(["part", name, "draw"]).find(&self.layout.root)
    }
}

fn is_in(element: &ElementBox, part_uses: &[Place]) -> bool {
    element
        .origin
        .part_uses()
        .map(|one| &one.place)
        .eq(part_uses)
}

impl FaceElement {
    pub fn kind(&self) -> String {
        normalize(
            self.keys
                .get("kind")
                .and_then(Node::as_text)
                .unwrap_or_default(),
        )
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys.get(key).is_some()
    }

    pub fn takes(&self, key: &str, layout: &Layout) -> bool {
        let mut known = keys_of_kind(&self.keys, &layout.reader).iter();
        known.any(|known| known.name == key)
    }

    pub fn slot(&self, key: &str, layout: &Layout) -> Slot {
        let mut slot = Slot::new(self.path.key(key), self.keys.get(key), layout);
        let mut styles = layout.reader.styles.values();
        if !self.has(key)
            && self.keys.get("style").is_some_and(has_templates)
            && styles.any(|style| style.get(key).is_some())
        {
            slot.giver = Giver::ChosenStyle;
        }
        slot
    }

    /// The controls for its looks, and then those for its box.
    pub fn controls(&self, layout: &Layout) -> Vec<Control> {
        let box_keys = self.box_keys().into_iter().map(|key| (key, Input::Length));
        let offered = OFFERED_KEYS.into_iter().chain(box_keys);
        offered
            .filter(|(key, _)| self.takes(key, layout))
            .map(|(key, input)| self.control(key, input, layout))
            .collect()
    }

    /// The keys of its box that it has, and those that it could have beside them.
    fn box_keys(&self) -> Vec<&'static str> {
        let is_offered = |key: &&str| match *key {
            _ if self.has(key) => true,
            _ if self.has("points") || self.has("from") => false,
            "x" => !self.is_flowing && !self.has("right"),
            "y" => !self.is_flowing && !self.has("bottom"),
            "width" => !(self.has("size") || (self.has("x") && self.has("right"))),
            "height" => !(self.has("size") || (self.has("y") && self.has("bottom"))),
            _ => false,
        };
        let all = ["x", "right", "y", "bottom", "width", "height", "size"];
        all.into_iter().filter(is_offered).collect()
    }

    fn control(&self, key: &str, input: Input, layout: &Layout) -> Control {
        let slot = match self.keys.get(key).filter(|value| value.is_table()) {
            Some(stroke) if key == "stroke" => {
                Slot::new(self.path.key(key).key("color"), stroke.get("color"), layout)
            }
            _ => self.slot(key, layout),
        };
        let control = Control::new(key, input, slot, layout);

        match key {
            "align" => control.with_choices(["", "left", "center", "right", "justify"]),
            "valign" => control.with_choices(["", "top", "middle", "bottom"]),
            "font" => {
                let own = layout.root.get("fonts").map_or(&[][..], Node::entries);
                control.with_choices(own.iter().map(|entry| &*entry.key).chain(["sans", "serif"]))
            }
            _ if input == Input::Color => control.with_choices(layout.reader.colors.keys()),
            _ => control,
        }
    }
}
