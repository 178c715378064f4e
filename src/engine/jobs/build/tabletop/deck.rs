//! A deck of cards as an object of Tabletop Simulator.

use std::iter::repeat_n;
use std::sync::Arc;

use kurbo::Point;
use serde_json::{Map, Value, json};

use super::folder::PictureFolder;
use super::sheet::{DeckSheet, MOST_CARDS, Slot, SlotGrid};
use super::transform::{Form, Object};
use crate::base::color::Color;
use crate::model::faces::shared_back;
use crate::model::frame::{Frame, Item};
use crate::model::outline::CutShape;
use crate::model::piece::{FaceArt, Piece};

/// A card's id is its sheet's id in the hundreds, and its slot in the last two digits.
const IDS_PER_SHEET: usize = 100;

/// The game's numbers for the shapes of cards.
const ROUNDED_RECTANGLE: u8 = 0;
const RECTANGLE: u8 = 1;
const HEX: u8 = 3;
const CIRCLE: u8 = 4;

/// Writes the decks of one saved object, in which no two sheets may have the same id.
#[derive(Default)]
pub(super) struct DeckWriter {
    last_sheet_id: usize,
}

impl DeckWriter {
    /// The object for one component's `cards`. Their sheets are added to `folder`.
    pub fn deck_object(&mut self, cards: &[Piece], folder: &mut PictureFolder) -> Object {
        let back = DeckBack::new(cards, folder);
        let mut sheets = Map::new();
        let mut card_objects = Vec::new();

        for (number, sheet_cards) in (1..).zip(cards.chunks(MOST_CARDS)) {
            self.last_sheet_id += 1;
            let sheet_id = self.last_sheet_id;
            let sheet = sheet_entry(sheet_cards, number, &back, folder);

            for (slot, card) in sheet_cards.iter().enumerate() {
                let object = card_object(card, slot, sheet_id, &sheet);
                card_objects.extend(repeat_n(object, card.copies));
            }
            sheets.insert(sheet_id.to_string(), sheet);
        }

        // The game has no deck of one card.
        if let [only_card] = &card_objects[..] {
            return as_object(only_card.clone(), &cards[0]);
        }

        let ids: Vec<&Value> = card_objects.iter().map(|card| &card["CardID"]).collect();
        let deck = json!({
            "Name": "DeckCustom",
            "SidewaysCard": is_sideways(&cards[0]),
            "Nickname": *cards[0].component,
            "DeckIDs": ids,
            "CustomDeck": sheets,
            "ContainedObjects": card_objects,
        });
        as_object(deck, &cards[0])
    }
}

/// What the cards of one deck show from behind.
struct DeckBack {
    /// What others see of a card in a hand.
    hidden_face: Arc<dyn FaceArt>,
    /// The picture of the back that all cards have, unless each has its own.
    shared_file: Option<String>,
}

impl DeckBack {
    fn new(cards: &[Piece], folder: &mut PictureFolder) -> DeckBack {
        let first = &cards[0];
        let gray = Item::filled(first.size().rect(), Color::gray(0.3));
        let plain: Arc<dyn FaceArt> = Arc::new(Frame::single(gray));

        let shared = match first.back {
            Some(_) => shared_back(cards),
            None => Some(&plain),
        };
        let Some(shared) = shared else {
            return DeckBack {
                hidden_face: plain,
                shared_file: None,
            };
        };

        let picture = DeckSheet {
            card_size: first.size(),
            grid: SlotGrid::SINGLE,
            slots: vec![Some(shared.clone())],
        };
        DeckBack {
            hidden_face: shared.clone(),
            shared_file: Some(picture.add_to(folder, &format!("{} back", first.component))),
        }
    }
}

/// Adds the pictures of a deck's sheet `number`, and gives its entry of `CustomDeck`.
fn sheet_entry(
    cards: &[Piece],
    number: usize,
    back: &DeckBack,
    folder: &mut PictureFolder,
) -> Value {
    let first = &cards[0];
    let grid = SlotGrid::for_cards(cards.len());

    let fronts = deck_sheet(cards, grid, back, |card| Some(card.front.clone()));
    let fronts_file = fronts.add_to(folder, &format!("{} fronts {number}", first.component));

    let backs_file = match &back.shared_file {
        Some(file) => file.clone(),
        None => {
            let backs = deck_sheet(cards, grid, back, |card| card.back.clone());
            backs.add_to(folder, &format!("{} backs {number}", first.component))
        }
    };

    json!({
        "FaceURL": fronts_file,
        "BackURL": backs_file,
        "NumWidth": grid.columns,
        "NumHeight": grid.rows,
        "BackIsHidden": false,
        "UniqueBack": back.shared_file.is_none(),
        "Type": card_type(first.outline.shape()),
    })
}

/// A sheet with one `face` of each card, and the hidden face in its last slot.
fn deck_sheet(
    cards: &[Piece],
    grid: SlotGrid,
    back: &DeckBack,
    face: fn(&Piece) -> Slot,
) -> DeckSheet {
    let mut slots: Vec<Slot> = cards.iter().map(face).collect();
    slots.resize(grid.slot_count() - 1, None);
    slots.push(Some(back.hidden_face.clone()));

    DeckSheet {
        card_size: cards[0].size(),
        grid,
        slots,
    }
}

fn as_object(json: Value, card: &Piece) -> Object {
    Object {
        json,
        form: Form::Card,
        size: card.size(),
    }
}

/// A hex with a flat top is wider than it is high, but stands upright.
fn is_sideways(card: &Piece) -> bool {
    let is_hex = matches!(card.outline.shape(), CutShape::Hex { .. });
    card.size().width > card.size().height && !is_hex
}

fn card_type(shape: CutShape) -> u8 {
    match shape {
        CutShape::SQUARE | CutShape::Triangle | CutShape::Free => RECTANGLE,
        CutShape::Rectangle { .. } => ROUNDED_RECTANGLE,
        CutShape::Hex { .. } => HEX,
        CutShape::Ellipse => CIRCLE,
    }
}

fn card_object(card: &Piece, slot: usize, sheet_id: usize, sheet: &Value) -> Value {
    json!({
        "Name": "Card",
        "Nickname": card.row.as_ref().map(|row| &row.name),
        "CardID": sheet_id * IDS_PER_SHEET + slot,
        "SidewaysCard": is_sideways(card),
        "Transform": as_object(Value::Null, card).transform(Point::ZERO),
        "CustomDeck": { sheet_id.to_string(): sheet },
    })
}
