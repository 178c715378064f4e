//! Places, their names, and the links between them.

use kurbo::Rect;

use super::neighbors;
use crate::fixtures::board;
use crate::pixels::{BLUE, PAPER, RED, View};
use crate::reader::{bounds, sides};
use crate::support::{Desk, assert_near, assert_says, texts_of};

/// West and East are 100 mm apart from rim to rim, and South lies below West.
fn places(keys: &str) -> Desk {
    board(&format!(
        "grid = 'places'\nwidth = '170mm'\nheight = '140mm'
         places = {{ West = ['30mm', '50mm'], East = ['140mm', '50mm'], South = ['30mm', '120mm'] }}
         {keys}"
    ))
}

#[test]
fn spaces_are_spread_evenly_between_the_rims() {
    let desk = places(
        "links = [{ between = [['West', 'East']], spaces = 4, space-size = ['20mm', '6mm'], lanes = 'red' }]",
    );
    let page = desk.first_piece("game");

    let lane = page.fills().find(|path| path.figures.len() == 4).unwrap();
    for (index, figure) in lane.figures.iter().enumerate() {
        let left = 35.0 + 4.0 + 24.0 * index as f64;
        let found = page.on_piece(bounds(figure.iter().copied()));
        assert_near(&sides(found), &[left, 47.0, left + 20.0, 53.0], 0.02);
    }
}

#[test]
fn the_first_lane_and_a_bend_lie_to_the_left() {
    let desk = places(
        "links = [{ between = [['West', 'East']], stroke = { width = '4mm' }, gap = '2mm', lanes = ['red', 'blue'], bend = '20mm' }]",
    );

    View::of_layout(&desk, "game").expect(&[
        (85.0, 27.0, RED),
        (85.0, 30.0, PAPER),
        (85.0, 33.0, BLUE),
    ]);
}

#[test]
fn links_from_a_spreadsheet_make_neighbours() {
    let desk = places("links-data = 'links.csv'");
    desk.write(
        "links.csv",
        "From;To;Lanes\nwest;East;red blue\nSouth;West;\n",
    );

    assert_eq!(neighbors(&desk, "West"), "East,South");
    assert_eq!(neighbors(&desk, "East"), "West");
}

#[test]
fn a_misspelt_end_is_shown_in_its_row() {
    let desk = places("links-data = 'links.csv'");
    desk.write("links.csv", "from,to\nWest,East\nWest,Soutj\n");

    assert_says(&desk.fails("build game"), &["links.csv:3", "South"]);
}

#[test]
fn spaces_that_do_not_fit_say_how_many_would() {
    let desk = places(
        "links = [{ between = [['West', 'East']], spaces = 6, space-size = ['20mm', '6mm'] }]",
    );

    assert_says(
        &desk.fails("build game"),
        &["5 spaces would fit", "16.6 mm"],
    );
}

#[test]
fn near_counts_steps_along_links() {
    let desk = places(
        "links = [{ between = [['East', 'West', 'South']] }]
         cells = [{ where = { near = 'East', distance = 2 }, fill = 'red' }]",
    );

    View::of_layout(&desk, "game").expect(&[(30.0, 120.0, RED), (30.0, 50.0, PAPER)]);
}

/// The box of the baseline of West's name.
fn name_of_west(keys: &str) -> Rect {
    let page = places(keys).first_piece("game");
    let glyphs = page.run("West").glyphs.iter();
    page.on_piece(bounds(glyphs.flat_map(|glyph| [glyph.start, glyph.end])))
}

#[test]
fn a_name_stands_below_until_a_link_is_there() {
    assert!(name_of_west("").y0 > 55.0);
    assert!(name_of_west("links = [{ between = [['West', 'South']] }]").y0 < 45.0);
}

#[test]
fn a_pinned_name_stays_on_its_side() {
    assert!(name_of_west("cells = [{ at = 'West', label = 'left' }]").x1 < 25.0);
}

#[test]
fn a_ladder_has_its_rungs_at_their_distance() {
    let desk = places(
        "links = [{ between = [['West', 'East']], rungs = '10mm', stroke = { color = 'red', width = '2mm' } }]",
    );

    View::of_layout(&desk, "game").expect(&[
        (80.0, 50.0, RED),
        (85.0, 50.0, PAPER),
        (90.0, 50.0, RED),
        (85.0, 44.0, RED),
        (85.0, 56.0, RED),
    ]);
}

#[test]
fn a_snake_refuses_what_it_cannot_have() {
    for keys in ["spaces = 3", "rungs = '5mm'", "arrow = 'end'"] {
        let desk = places(&format!(
            "links = [{{ between = [['West', 'East']], snake = 2, {keys} }}]"
        ));
        assert_says(
            &desk.fails("build game"),
            &["snake", &desk.place_of("snake")],
        );
    }
}

#[test]
fn a_column_that_is_meant_as_lanes_warns() {
    let desk = places("links-data = 'links.csv'");
    desk.write("links.csv", "from,to,colour,remark\nWest,East,red,long\n");

    assert_eq!(desk.warnings("game"), ["unknown-field"]);
}

#[test]
fn spaces_under_a_place_or_across_others_get_a_note() {
    let desk = places("links = [{ between = [['West', 'East']], spaces = 5 }]");
    let notes = |settings: &str| {
        texts_of(
            &desk.json(&format!("info game {settings}"))["notes"],
            "code",
        )
    };
    let crossing = "--set board.b.places.North=['140mm','10mm'] \
                    --set board.b.links.1.between=[['West','East'],['South','North']]";

    assert!(notes("").is_empty());
    assert_eq!(
        notes("--set board.b.places.South=['85mm','50mm']"),
        ["overlap"]
    );
    assert_eq!(notes(crossing), ["overlap"]);
}
