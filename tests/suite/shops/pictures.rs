//! Shops that take pictures, and Tabletop Simulator.

use image::RgbImage;
use serde_json::Value;

use crate::fixtures::CARDS;
use crate::pixels::{BLUE, RED, View};
use crate::support::{Desk, assert_says, numbers, string};

/// Builds `CARDS` into the folder `out`, and gives the picture of their back.
fn back_picture(desk: &Desk, flags: &str) -> RgbImage {
    desk.ok(&format!("build game {flags} -o out"));

    let image = image::load_from_memory(&desk.read("out/d-back.png")).unwrap();
    image.as_rgb8().unwrap().clone()
}

/// Checks the size in pixels, and that the red back reaches the picture's top.
#[track_caller]
fn assert_full_bleed(back: &RgbImage, width: u32, height: u32) {
    assert_eq!(back.dimensions(), (width, height));
    assert_eq!(back.get_pixel(width / 2, 0).0, RED);
}

#[test]
fn pictures_get_plain_names_and_take_the_place_of_earlier_ones_only() {
    let desk = Desk::with(CARDS);
    desk.write("out/notes.txt", "mine");

    desk.ok("build game --for game-crafter -o out");
    assert_eq!(
        desk.names("out")[1..],
        [
            "d-001-Imp-x2-front.png",
            "d-002-Orc-x1-front.png",
            "d-back.png",
            "notes.txt"
        ]
    );

    desk.ok(
        "build game --for makeplayingcards --set deck.d.size=poker --set deck.d.copies=1 -o out",
    );
    assert_eq!(
        desk.names("out")[1..],
        [
            "d-001-Imp-x1-front.png",
            "d-002-Orc-x1-front.png",
            "d-back.png",
            "notes.txt"
        ]
    );
}

#[test]
fn a_wide_card_is_turned_to_the_products_pixels() {
    let flags = "--for game-crafter --set deck.d.size=88mmx63mm";

    let back = back_picture(&Desk::with(CARDS), flags);

    assert_full_bleed(&back, 825, 1125);
}

#[test]
fn a_hex_gets_the_pixels_of_the_shops_hex() {
    let flags = "--for game-crafter \
                 --set deck.d.shape=hex --set deck.d.top=flat --set deck.d.size=3.25in \
                 --set deck.d.front=[] --set deck.d.back.2.x=30mm";

    let back = back_picture(&Desk::with(CARDS), flags);

    assert_full_bleed(&back, 1200, 1050);
}

#[test]
fn makeplayingcards_gets_its_own_pixels() {
    let flags = "--for makeplayingcards --set deck.d.size=poker";

    let back = back_picture(&Desk::with(CARDS), flags);

    assert_full_bleed(&back, 822, 1122);
}

#[test]
fn a_size_that_a_shop_does_not_sell_gets_the_nearest_as_a_hint() {
    let errors = Desk::with(CARDS)
        .fails("build game --for makeplayingcards --strict --set deck.d.size=64x90mm");

    assert_says(
        &errors,
        &[
            "do not know whether",
            "the nearest is poker, 63.5 × 88.9 mm",
        ],
    );
}

fn blue_card() -> Desk {
    Desk::with(
        "
        [deck.d]
        front = [{ kind = 'rect', fill = 'blue' }]
        ",
    )
}

#[test]
fn a_card_that_matches_a_product_in_one_side_only_warns() {
    let desk = blue_card();

    for size in ["2.5x3in", "2.1x3.5in", "2.5x4in"] {
        let errors = desk.fails(&format!(
            "build game --for game-crafter --strict --set deck.d.size={size}"
        ));

        assert_says(&errors, &["do not know whether"]);
    }
}

#[test]
fn a_shop_gets_full_colour_in_spite_of_low_ink() {
    let desk = blue_card();

    let answer = desk.json("build game --for game-crafter --ink low");

    let picture = desk.read(string(&answer["files"][0]));
    View::of_png(&picture, 1.0).expect(&[(400.0, 500.0, BLUE)]);
    assert_eq!(answer["warnings"][0]["code"], "idle-flag");
}

#[test]
fn paper_is_suggested_for_an_idle_flag_only_where_it_would_help() {
    for (shop, flag, value, remedy) in [
        ("pdfx4", "--gap", "2mm", "with --paper"),
        ("pdfx4", "--ink", "low", "--for home"),
        ("game-crafter", "--gap", "2mm", "--for home"),
    ] {
        let answer = blue_card().json(&format!("info game --for {shop} {flag} {value}"));

        let warning = &answer["warnings"][0];
        assert_says(string(&warning["message"]), &[flag, shop]);
        assert_says(string(&warning["hints"][0]), &[remedy]);
    }
}

#[test]
fn tabletop_simulator_loses_no_card() {
    let desk = Desk::with(
        "
        [deck.d]
        size = ['10mm', '14mm']
        count = 70
        front = [{ kind = 'rect', fill = 'red' }]
        back = [{ kind = 'rect', fill = 'blue' }]
        ",
    );

    desk.ok("build game --for tabletop-simulator -o my~table");

    // The last of a sheet's 70 places is for the hidden face, so one card goes on a second sheet.
    let saved: Value = serde_json::from_slice(&desk.read("my table/game.json")).unwrap();
    let deck = &saved["ObjectStates"][0];
    let mut ids: Vec<f64> = (100..169).map(f64::from).collect();
    ids.push(200.0);
    assert_eq!(numbers(&deck["DeckIDs"]), ids);

    let sheet = &deck["CustomDeck"]["1"];
    assert_eq!(sheet["NumWidth"], 10);
    assert_eq!(sheet["NumHeight"], 7);
    assert!(string(&sheet["FaceURL"]).ends_with("/my table/d-fronts-1.png"));

    let view = View::of_png(&desk.read("my table/d-fronts-1.png"), 11.8);
    assert_eq!(view.image.dimensions(), (1180, 1155));
    view.expect(&[(0.1, 0.1, RED), (85.0, 90.0, RED), (95.0, 90.0, BLUE)]);
}
