//! Tracks of numbered spaces.

use super::card::{card_from_keys, filled_boxes};
use crate::fixtures::{drawn, drawn_from_keys};
use crate::support::assert_near;

#[test]
fn a_track_round_a_box_is_numbered_clockwise() {
    let desk = drawn("{ kind = 'track', count = 16, space-size = '10mm', start = 0 }");
    let spaces = [
        ("0", 0.0, 0.0),
        ("4", 4.0, 0.0),
        ("8", 4.0, 4.0),
        ("15", 0.0, 1.0),
    ];

    let page = desk.first_page("game --marks none");

    for (number, column, row) in spaces {
        let start = page.find(number);
        assert_eq!((start.x / 10.0).floor(), column, "{number}");
        assert_eq!((start.y / 10.0).floor(), row, "{number}");
    }
}

#[test]
fn a_track_counts_in_steps_and_prints_the_numbers_asked_for() {
    let desk = drawn_from_keys(
        "
        kind = 'track'
        count = 5
        from = ['5mm', '5mm']
        to = ['45mm', '5mm']
        step = 5
        start = 0
        every = 10
        ",
    );

    let page = desk.first_page("game --marks none");

    assert_eq!(page.text(), "0\n10\n20");
}

#[test]
fn a_track_that_ends_where_it_starts_has_one_space_there() {
    let desk = card_from_keys(
        "
        kind = 'track'
        count = 4
        space-size = '8mm'
        fill = 'red'
        points = [
            ['9mm', '9mm'],
            ['29mm', '9mm'],
            ['29mm', '29mm'],
            ['9mm', '29mm'],
            ['9mm', '9mm'],
        ]
        ",
    );

    let mut centers = Vec::new();
    for space in filled_boxes(&desk) {
        centers.extend([space.center().x, space.center().y]);
    }

    let corners = [[9.0, 9.0], [29.0, 9.0], [29.0, 29.0], [9.0, 29.0]];
    assert_near(&centers, corners.as_flattened(), 0.01);
}
