//! Boards that are cut round their cells.

use crate::fixtures::{HAIRLINE, board};
use crate::pixels::{BLUE, PAPER, RED, View};
use crate::support::{Desk, assert_says, texts_of};

/// An L of three squares of 40 mm, whose top right quarter is missing.
fn ell(keys: &str) -> Desk {
    board(&format!(
        "grid = 'square'\nside = '40mm'\nmap = ['a.', 'aa']\nlegend.a = {{}}\ncut = 'outline'\nbackground = 'red'\n{keys}"
    ))
}

#[test]
fn the_background_ends_with_the_border() {
    let desk = ell("border = '5mm'");

    View::of_layout(&desk, "game").expect(&[
        (48.0, 20.0, RED),
        (53.0, 20.0, PAPER),
        (70.0, 42.0, RED),
    ]);
}

#[test]
fn a_line_to_cut_along_follows_the_outline() {
    let page = ell("").first_page("game");

    let corner = page.trim.center();
    let points = page.points(HAIRLINE);
    assert!(
        points.iter().any(|point| point.distance(corner) < 0.2),
        "{points:?}"
    );
}

#[test]
fn the_back_has_the_mirror_image_of_the_outline() {
    let desk = ell("back = 'c'\n[board.c]\ngrid = 'none'\nprint = false\nbackground = 'blue'");

    let home = desk.pdf("game --paper fit");

    View::of_page(&home, 1, 4.0).expect(&[(20.0, 20.0, PAPER), (60.0, 20.0, BLUE)]);
}

#[test]
fn a_sheet_outside_the_outline_is_not_printed() {
    let desk = ell("");

    let answer =
        desk.json("build game --set board.b.side=185mm --overlap 0 --orientation portrait");

    assert_eq!(texts_of(&answer["pages"], "sheet"), ["A1", "A2", "B2"]);
}

#[test]
fn a_round_board_is_cut_along_a_true_circle() {
    let desk = board(
        "grid = 'polar'\nrings = [1, 7]\ncell-height = '30mm'\nborder = '3mm'\ncut = 'outline'",
    );

    assert_says(
        &desk.first_page("game --for pdfx4 --proof").text(),
        &["round"],
    );
}

#[test]
fn a_board_that_would_fall_apart_is_an_error() {
    let desk = ell("");

    let message = desk.fails("build game --set board.b.map=['a.a']");

    assert_says(&message, &["2 parts", &desk.place_of("cut =")]);
}

#[test]
fn an_element_that_is_cut_away_warns() {
    let desk = ell("draw = [{ kind = 'text', text = 'Lost', x = '55mm', y = '10mm' }]");

    assert_eq!(desk.warnings("game"), ["off-piece"]);
}

#[test]
fn a_shop_wants_colour_beyond_the_outline() {
    let codes = |desk: Desk| texts_of(&desk.json("build game --for pdfx4")["warnings"], "code");

    assert!(codes(ell("border = '5mm'")).is_empty());
    let ends_at_cut = "border = '5mm'\ndraw = [{ kind = 'rect', x = '30mm', y = '10mm', width = '20mm', height = '20mm', fill = 'blue' }]";
    assert_eq!(codes(ell(ends_at_cut)), ["short-bleed"]);
}
