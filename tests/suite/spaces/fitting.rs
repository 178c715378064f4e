//! `fit` on boards that are no lattice.

use std::f64::consts::PI;

use serde_json::json;

use crate::fixtures::board;
use crate::support::{Desk, assert_near, assert_says, component_size, numbers};

#[test]
fn the_rings_and_the_hole_keep_their_proportions() {
    let desk =
        board("grid = 'polar'\nrings = [4, 8]\nhole = '20mm'\ncell-height = ['10mm', '30mm']");

    desk.ok("fit game --within 200mmx300mm --write");

    assert_says(
        &desk.read_text("game.toml"),
        &[r#"["20mm", "60mm"]"#, "hole = '40mm'"],
    );
}

#[test]
fn places_move_apart_and_keep_their_size() {
    let desk = board(
        "grid = 'places'\nwidth = '100mm'\nheight = '50mm'\nplaces = { A = ['20mm', '20mm'] }",
    );

    let answer = desk.json("fit game --within 250mmx200mm");

    assert_eq!(answer["values"], json!({ "board.b.zoom": 2.5 }));
    assert_eq!(answer["components"][0]["cell_mm"], json!([10.0, 10.0]));
}

#[test]
fn a_ring_gets_as_many_spaces_as_its_room_allows() {
    let desk = board("grid = 'track'\nshape = 'ring'\ncount = 12\nside = '20mm'");

    let answer = desk.json("fit game --within 300mmx300mm --keep-cell-size");

    assert_eq!(
        answer["values"]["board.b.count"],
        (PI * 280.0 / 20.0) as u32
    );
}

#[test]
fn each_built_in_kind_fills_a_shops_board() {
    for name in ["six-crowns", "high-street", "snakes-and-ladders"] {
        let answer = Desk::new().json(&format!("fit {name} --within game-crafter:quad"));

        assert_eq!(answer["components"][0]["width_mm"], 457.2, "{name}");
        assert_eq!(answer["components"][0]["height_mm"], 457.2, "{name}");
    }
}

#[test]
fn the_number_of_regions_cannot_be_fitted() {
    let message = Desk::new().fails("fit six-crowns --sheets 2 --keep-cell-size");

    assert_says(&message, &["leave out --keep-cell-size"]);
}

#[test]
fn places_are_centred_on_a_shops_board() {
    let desk = board(
        "grid = 'places'\nwidth = '100mm'\nheight = '50mm'\nplaces = { A = ['50mm', '25mm'] }",
    );

    desk.ok("fit game --within game-crafter:quad --write");

    assert_eq!(desk.json("locate game 9in 9in")["label"], "A");
}

/// Where the middle of the first cell lies, as shares of the board's width and height.
fn first_cell_on_board(desk: &Desk) -> [f64; 2] {
    let [width, height] = component_size(&desk.json("info game"));
    let center = numbers(&desk.json("cells game")[0]["center_mm"]);
    [center[0] / width, center[1] / height]
}

#[test]
fn cells_stay_in_the_middle_however_often_and_for_whatever_they_are_fitted() {
    let regions = "grid = 'regions'\nregions-file = 'map.svg'\nwidth = '100mm'";
    for keys in [
        "grid = 'places'\nwidth = '100mm'\nheight = '50mm'\nplaces = { A = ['50mm', '25mm'] }",
        "grid = 'track'\npoints = [['0mm', '0mm'], ['90mm', '0mm']]\ncount = 1\ncell-height = '9mm'",
        regions,
        &format!("{regions}\nheight = '100mm'\noffset = ['0mm', '25mm']"),
    ] {
        let desk = board(keys);
        desk.write(
            "map.svg",
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 50'>
            <rect id='Land' x='30' y='5' width='40' height='40'/></svg>",
        );

        let shop = "--within game-crafter:quad";
        for room in [shop, shop, "--sheets 1", "--within 90mmx90mm", shop] {
            desk.ok(&format!("fit game {room} --write --strict"));
            assert_near(&first_cell_on_board(&desk), &[0.5, 0.5], 0.002);
        }

        let fitted = desk.read_text("game.toml");
        desk.ok(&format!("fit game {shop} --write"));
        assert_eq!(desk.read_text("game.toml"), fitted);
    }
}
