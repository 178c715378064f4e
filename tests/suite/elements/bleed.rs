//! Elements that lie on the edge of a card, and so reach into its bleed.

use super::card::{assert_fills, card, card_from_keys};
use crate::pixels::{BLUE, PAPER, RED, View};

#[test]
fn each_copy_bleeds_just_where_it_lies_on_the_edge() {
    let desk = card_from_keys(
        "
        kind = 'rect'
        fill = 'red'
        y = '10mm'
        size = '10mm'
        repeat = { count = 3, dx = '25mm' }
        ",
    );

    let left = [-3.0, 10.0, 10.0, 20.0];
    let middle = [25.0, 10.0, 35.0, 20.0];
    let right = [50.0, 10.0, 63.0, 20.0];
    assert_fills(&desk, &[left, middle, right]);
}

#[test]
fn a_background_bleeds_all_round_even_if_it_is_turned_or_stroked() {
    for key in ["rotate = 180", "stroke = 'black'"] {
        let desk = card(&format!("{{ kind = 'rect', fill = 'red', {key} }}"));

        assert_fills(&desk, &[[-3.0, -3.0, 63.0, 83.0]]);
    }
}

#[test]
fn a_turned_image_bleeds_on_the_sides_that_end_up_on_the_edge() {
    let desk = card("{ kind = 'image', file = 'a.png', y = '50mm', rotate = 180 }");

    let view = View::of_layout(&desk, "game");

    view.expect(&[(10.0, 48.5, PAPER), (10.0, 81.5, BLUE), (61.5, 60.0, RED)]);
}
