//! Where an object lies on Tabletop Simulator's table, and how large it is.

use kurbo::{Point, Size, Vec2};
use serde_json::{Value, json};

use crate::base::length::{self, Length, rounded};

/// How large the game shows each kind of object at a scale of 1, in its own unit.
const CARD_LENGTH: f64 = 3.1;
const TILE_HEIGHT: f64 = 2.0;
const TOKEN_LENGTH: f64 = 3.7;

/// A card of this length has the scale 1, and all else is in proportion to it.
const POKER_LENGTH: Length = Length::from_inches(3.5);

/// The room between objects, and their height above the table, in the game's unit.
const GAP: f64 = 0.4;
const DROP_HEIGHT: f64 = 1.0;
/// The objects together are about so many times as wide as they are deep, as the table is.
const TABLE_PROPORTION: f64 = 1.6;

/// The angle at which a picture stands upright for the first player, in degrees.
const UPRIGHT: f64 = 180.0;

/// Which of the game's objects shows a piece.
#[derive(Clone, Copy)]
pub(super) enum Form {
    Card,
    Tile,
    /// A tile whose picture has been turned a quarter to the left, and which is turned back.
    TurnedTile,
    Token,
}

/// An object that has no place on the table yet.
#[derive(Clone)]
pub(super) struct Object {
    pub json: Value,
    pub form: Form,
    pub size: length::Size,
}

impl Object {
    /// The room that it takes on the table.
    fn footprint(&self) -> Size {
        self.size.rect().size() * (CARD_LENGTH / POKER_LENGTH.mm())
    }

    /// Its `Transform`, with its middle at `center`. That is seen by the first player, with y down.
    pub fn transform(&self, center: Point) -> Value {
        let size = self.footprint();
        let (scale, turn) = match self.form {
            Form::Card => (size.max_side() / CARD_LENGTH, 0.0),
            Form::Tile => (size.height / TILE_HEIGHT, 0.0),
            Form::TurnedTile => (size.width / TILE_HEIGHT, 90.0),
            Form::Token => (size.max_side() / TOKEN_LENGTH, 0.0),
        };

        json!({
            "posX": rounded(center.x, 3),
            "posY": DROP_HEIGHT,
            "posZ": rounded(-center.y, 3),
            "rotX": 0,
            "rotY": UPRIGHT + turn,
            "rotZ": 0,
            "scaleX": rounded(scale, 4),
            "scaleY": 1,
            "scaleZ": rounded(scale, 4),
        })
    }
}

/// `objects` in rows round the middle of the table, each with a place of its own.
pub(super) fn laid_out(objects: Vec<Object>) -> Vec<Value> {
    let rooms: Vec<Size> = objects
        .iter()
        .map(|object| object.footprint() + Size::new(GAP, GAP))
        .collect();
    let area: f64 = rooms.iter().map(|room| room.area()).sum();
    let widest = rooms.iter().map(|room| room.width).fold(0.0, f64::max);
    let row_width = widest.max((area * TABLE_PROPORTION).sqrt());

    let mut centers = Vec::with_capacity(rooms.len());
    let mut corner = Point::ZERO;
    let mut extent = Vec2::ZERO;
    for room in rooms {
        if corner.x + room.width > row_width {
            corner = Point::new(0.0, extent.y);
        }
        centers.push(corner + room.to_vec2() / 2.0);
        corner.x += room.width;
        extent = Vec2::new(extent.x.max(corner.x), extent.y.max(corner.y + room.height));
    }

    let placed = objects
        .into_iter()
        .zip(centers)
        .map(|(mut object, center)| {
            object.json["Transform"] = object.transform(center - extent / 2.0);
            object.json
        });
    placed.collect()
}
