//! What a game on a route map needs beside its links: signs, tickets and names that stay in sight.

use kurbo::Point;
use serde_json::json;

use crate::pixels::View;
use crate::support::{Desk, assert_close, assert_near, assert_says, texts_of};

const MAP: &str = "
[board.map]
grid = 'places'
width = '160mm'
height = '100mm'
places = { West = ['30mm', '40mm'], East = ['130mm', '40mm'], South = ['80mm', '80mm'] }
";
const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const WHITE: [u8; 3] = [255, 255, 255];
const BLACK: [u8; 3] = [0, 0, 0];

fn with_signs(signs: &str) -> Desk {
    Desk::with(&format!(
        "{MAP}[[board.map.links]]
        between = [['West', 'East']]
        spaces = 3
        space-size = ['20mm', '8mm']
        gap = '2mm'
        lanes = ['blue', 'yellow', 'red']
        signs = {signs}"
    ))
}

#[test]
fn a_sign_stands_in_the_middle_of_each_space_of_its_colour() {
    let desk = with_signs("{ blue = '■', '#ffff00' = '■' }");
    let view = View::of_layout(&desk, "game");

    // Three spaces of 20 mm leave four gaps of 7.5 mm between rims that are 90 mm apart.
    for x in [52.5, 80.0, 107.5] {
        view.expect(&[(x, 30.0, WHITE), (x, 40.0, BLACK), (x, 50.0, RED)]);
        view.expect(&[(x - 4.0, 30.0, BLUE), (x + 4.0, 30.0, BLUE)]);
    }
}

#[test]
fn a_sign_must_fit_and_be_for_a_colour() {
    let errors = with_signs("{ red = 'Express' }").fails("build game");
    assert_says(&errors, &["\"Express\" is wider than its spaces"]);

    let errors = with_signs("{ rde = 'x' }").fails("build game");
    assert_says(&errors, &["\"rde\" is not a colour"]);
}

#[test]
fn a_note_names_a_sign_whose_colour_no_lane_has() {
    let answer = with_signs("{ red = 'a', green = 'b' }").json("info game");

    assert_eq!(
        texts_of(&answer["notes"], "message"),
        ["the sign \"b\" is not printed"]
    );
}

#[test]
fn a_link_that_is_given_a_fill_is_pointed_to_lanes() {
    let desk = Desk::with(&format!(
        "{MAP}links = [{{ between = [['West', 'East']], fill = 'red' }}]"
    ));

    assert_says(&desk.fails("build game"), &["coloured by lanes"]);
}

#[test]
fn places_take_a_border_only_if_they_are_cut_round_their_outline() {
    let errors = Desk::with(&format!("{MAP}border = '40mm'")).fails("build game");
    assert_says(&errors, &["adds nothing to a board of places", "offset"]);

    Desk::with(&format!("{MAP}border = '40mm'\ncut = 'outline'")).ok("build game");
}

#[test]
fn fit_names_the_cards_that_show_the_board() {
    let desk = Desk::with(&format!(
        "{MAP}[board.sketch]
        extends = 'map'
        print = false
        [deck.tickets]
        front = [{{ kind = 'board', name = 'sketch', width = '40mm' }}]
        [deck.trains]
        front = [{{ kind = 'rect', fill = 'red' }}]"
    ));

    let answer = desk.json("fit game --within 320mmx320mm");
    assert_eq!(answer["also_changed"], json!(["sketch", "tickets"]));
    let said = desk.ok("fit game --within 320mmx320mm --write");
    assert_says(&said, &["the picture of the board on tickets"]);

    let again = desk.json("fit game --within 320mmx320mm");
    assert_eq!(again["also_changed"], json!([]));
}

#[test]
fn a_note_names_a_place_that_an_element_hides() {
    let notes_with = |element: &str| {
        let answer = Desk::with(&format!("{MAP}draw = [{{ {element} }}]")).json("info game");
        texts_of(&answer["notes"], "message")
    };
    let track = "kind = 'track', count = 20, x = '5mm', y = '15mm', right = '5mm', bottom = '15mm'";

    let hidden = notes_with(&format!("{track}, fill = 'wheat'"));
    assert_says(&hidden.concat(), &["this element hides \"South\""]);

    for harmless in [
        format!("{track}, fill = 'wheat', layer = 'under'"),
        "kind = 'rect', fill = 'red', opacity = 0.3".to_owned(),
        "kind = 'ellipse', fill = 'red', size = '6mm', at = 'West'".to_owned(),
    ] {
        assert_eq!(notes_with(&harmless), [""; 0], "{harmless}");
    }
}

#[test]
fn slips_on_a_ticket_get_their_own_remedy() {
    for (keys, remedy) in [
        ("route = 'red'", "as in cells = ["),
        (
            "route = 'red', cells = '{from}, {to}'",
            "[\"West\", \"East\"]",
        ),
    ] {
        assert_says(&ticket(keys).fails("build game"), &[remedy]);
    }

    let desk = ticket("route = 'red', cells = ['{from}', '{to}']");
    let answer = desk.json("info game --set deck.tickets.front.1.width=160mm");
    assert_says(
        &texts_of(&answer["notes"], "message")[0],
        &["160 × 100 mm", "not show whole"],
    );
}

fn ticket(keys: &str) -> Desk {
    Desk::with(&format!(
        "{MAP}print = false
        labels = {{ position = 'hidden' }}
        [deck.tickets]
        size = ['60mm', '40mm']
        cards = [{{ from = 'West', to = 'East' }}]
        front = [{{ kind = 'board', name = 'map', x = '10mm', y = '5mm', width = '40mm', {keys} }}]"
    ))
}

#[test]
fn marks_keep_their_size_on_a_small_board_and_follow_their_places() {
    let desk = ticket(
        "cells = ['{from}', '{to}'], route = { color = 'blue', width = '2mm' }, \
         draw = [{ kind = 'ellipse', size = '6mm', fill = 'red' }]",
    );

    // The board is shown at a quarter of its size.
    for (arguments, east) in [
        ("game", 42.5),
        ("game --set board.map.places.East.1=110mm", 37.5),
    ] {
        let view = View::of_layout(&desk, arguments);
        for x in [17.5, east] {
            view.expect(&[(x, 12.5, RED), (x, 17.5, RED), (x, 18.5, WHITE)]);
        }
        view.expect(&[(28.0, 14.4, BLUE), (28.0, 13.5, WHITE)]);
    }
}

#[test]
fn marks_need_cells_and_cells_need_marks() {
    for (keys, words) in [
        ("cells = 'West'", "need something to mark them"),
        ("route = 'red'", "needs the cells to run through"),
        ("draw = [{ kind = 'rect' }]", "needs the cells to draw in"),
        ("cells = 'Wets', route = 'red'", "West"),
    ] {
        assert_says(&ticket(keys).fails("build game"), &[words]);
    }
}

#[test]
fn a_name_moves_out_from_under_an_element() {
    let name_with = |element: &str| -> Point {
        let desk = Desk::with(&format!("{MAP}draw = [{element}]"));
        desk.first_piece("game").find("South")
    };
    let track = "{ kind = 'track', count = 40, space-size = '13mm', fill = 'white' }";
    let tint = "{ kind = 'rect', fill = '#00000010' }";

    let usual = name_with("");
    assert!(usual.y > 85.0);
    assert!(name_with(track).y < 75.0);
    assert_close(name_with(tint).distance(usual), 0.0, 1e-6);
}

#[test]
fn a_product_is_never_zoomed() {
    let sized = "width = '160mm'\nheight = '100mm'";
    let desk = Desk::with(&MAP.replace(sized, "product = 'game-crafter:quad-fold board'"));

    let board = &desk.json("info game")["components"][0];
    assert_near(&[board["width_mm"].as_f64().unwrap()], &[18.0 * 25.4], 0.01);
    assert_says(
        &desk.fails("info game --set board.map.zoom=0.9"),
        &["another size than its product"],
    );
    assert_says(&desk.fails("fit game --sheets 2"), &["product fixes it"]);
}
