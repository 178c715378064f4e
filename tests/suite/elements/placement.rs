//! The box of an element.

use super::card::{assert_fills, card};
use crate::fixtures::{DIGIT, EM};
use crate::pixels::{BLUE, PAPER, RED, View};
use crate::support::{Desk, assert_close, assert_near};

#[test]
fn a_box_can_be_measured_from_the_far_edges() {
    let desk =
        card("{ kind = 'rect', fill = 'red', right = '5mm', bottom = '10%', size = '10mm' }");

    assert_fills(&desk, &[[45.0, 62.0, 55.0, 72.0]]);
}

#[test]
fn a_box_reaches_between_the_edges_that_it_is_given() {
    let desk = card(
        "{ kind = 'rect', fill = 'red', x = '5mm', y = '6mm', right = '7mm', bottom = '8mm' }",
    );

    assert_fills(&desk, &[[5.0, 6.0, 53.0, 72.0]]);
}

#[test]
fn an_image_between_two_edges_keeps_its_proportions() {
    let desk =
        card("{ kind = 'image', file = 'a.png', x = '10mm', right = '10mm', bottom = '10mm' }");

    let view = View::of_layout(&desk, "game");

    // The image is 40 mm wide, and so 20 mm high.
    view.expect(&[(11.0, 51.0, RED), (49.0, 69.0, BLUE), (11.0, 49.0, PAPER)]);
}

#[test]
fn a_triangles_middle_is_that_of_its_circle() {
    let desk = Desk::with(
        "
        [tokens.t]
        shape = 'triangle'
        size = '60mm'
        front = [{ kind = 'rect', size = '10mm', fill = 'red' }]
        ",
    );

    let middle = 60.0 / 3.0_f64.sqrt();
    assert_fills(&desk, &[[25.0, middle - 5.0, 35.0, middle + 5.0]]);
}

#[test]
fn text_keeps_to_the_far_edges_that_place_it() {
    let desk = card("{ kind = 'text', text = '5', right = '8mm', bottom = '30mm' }");

    let start = desk.first_piece("game").find("5");

    // The baseline is 0.243 em above the foot of its line.
    assert_close(start.x, 52.0 - DIGIT, 0.02);
    assert_close(start.y, 50.0 - 0.243 * EM, 0.02);
}

/// Checks that the text "5" is in the middle of the first piece, and causes no warning.
#[track_caller]
fn assert_digit_is_centred(desk: &Desk) {
    let page = desk.first_piece("game --strict");
    let from_middle = page.find("5") - page.trim.size().to_vec2() / 2.0;

    // The capitals of Noto Sans are 0.714 em high.
    let expected = [-DIGIT / 2.0, 0.714 * EM / 2.0];
    assert_near(&[from_middle.x, from_middle.y], &expected, 0.02);
}

fn numbered_token() -> Desk {
    Desk::with(
        "
        [tokens.t]
        shape = 'circle'
        front = [{ kind = 'text', text = '5' }]
        ",
    )
}

#[test]
fn text_is_centred_on_request() {
    let desk = card("{ kind = 'text', text = '5', x = 'center', y = 'center' }");

    assert_digit_is_centred(&desk);
}

#[test]
fn text_on_a_token_is_centred_unasked() {
    assert_digit_is_centred(&numbered_token());
}

#[test]
fn text_outside_a_round_tokens_cut_warns() {
    let in_the_corner = "game --set tokens.t.front.1.x=1mm --set tokens.t.front.1.y=0";

    assert_eq!(numbered_token().warnings(in_the_corner), ["unsafe-text"]);
}

#[test]
fn a_line_warns_only_on_a_card_that_is_too_narrow_for_it() {
    let desk = card(
        "{ kind = 'text', text = 'This line is cut off by the knife', x = '4mm', width = '55mm' }",
    );

    assert!(desk.warnings("game").is_empty());
    assert_eq!(
        desk.warnings("game --set deck.d.size=mini"),
        ["unsafe-text"]
    );
}
