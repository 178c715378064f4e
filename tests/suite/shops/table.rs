//! How pieces lie on the table of Tabletop Simulator.

use kurbo::Rect;
use serde_json::Value;

use crate::support::{Desk, assert_close, list, number};

/// The pieces of this layout have these widths and heights, in millimetres.
const SIZES: [(f64, f64); 7] = [
    (300.0, 200.0),
    (88.9, 63.5),
    (20.0, 20.0),
    (20.0, 20.0),
    (30.0, 34.641),
    (30.0, 25.981),
    (30.0, 25.981),
];
const LAYOUT: &str = "
    board.b = { grid = 'none', width = '300mm', height = '200mm' }
    deck.wide = { size = ['3.5in', '2.5in'], count = 2 }
    tokens.coin = { shape = 'circle', copies = 2 }
    tokens.hex = { shape = 'hex', size = '30mm', back = [{ kind = 'rect', fill = 'red' }] }
    tokens.two-sided = { shape = 'triangle', size = '30mm', back = [{ kind = 'rect', fill = 'red' }] }
    tokens.one-sided = { shape = 'triangle', size = '30mm' }";

/// A poker card is 3.1 of the game's units long.
const UNITS_PER_MM: f64 = 3.1 / 88.9;

fn objects() -> Vec<Value> {
    let desk = Desk::with(LAYOUT);
    desk.ok("build game --for tabletop-simulator -o out");

    let saved: Value = serde_json::from_slice(&desk.read("out/game.json")).unwrap();
    list(&saved["ObjectStates"]).to_vec()
}

#[test]
fn all_are_in_proportion() {
    // What each kind measures at a scale of 1, and which side of the piece that is.
    let measures = [
        (2.0, 200.0),
        (3.1, 88.9),
        (2.0, 20.0),
        (2.0, 20.0),
        (2.0, 30.0),
        (2.0, 25.981),
        (3.7, 30.0),
    ];

    for (object, (units, mm)) in objects().iter().zip(measures) {
        assert_close(
            number(&object["Transform"]["scaleX"]) * units,
            mm * UNITS_PER_MM,
            0.001,
        );
    }
}

#[test]
fn none_overlap() {
    let place = |(object, (width, height)): (&Value, (f64, f64))| {
        let center = (
            number(&object["Transform"]["posX"]),
            number(&object["Transform"]["posZ"]),
        );
        Rect::from_center_size(center, (width * UNITS_PER_MM, height * UNITS_PER_MM))
    };
    let places: Vec<Rect> = objects().iter().zip(SIZES).map(place).collect();

    assert_eq!(places.len(), SIZES.len());
    for (index, one) in places.iter().enumerate() {
        assert!(places[..index].iter().all(|other| !one.overlaps(*other)));
    }
}

#[test]
fn what_has_a_back_is_a_tile_and_a_wide_card_lies_sideways() {
    let objects = objects();

    assert_eq!(objects[1]["SidewaysCard"], true);
    assert_eq!(objects[4]["CustomImage"]["CustomTile"]["Type"], 1);
    assert_eq!(objects[5]["Name"], "Custom_Tile");
    assert_eq!(
        objects[6]["CustomImage"]["CustomToken"]["MergeDistancePixels"],
        15
    );
}
