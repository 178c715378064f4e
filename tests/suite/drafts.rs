//! `--ink low`: a draft has the edges that the full print has, as hayro renders both.

use image::ImageFormat;

use crate::dice::Dice;
use crate::fixtures::{squares, svg};
use crate::pixels::{PAPER, View, difference, picture};
use crate::support::Desk;

/// A step in colour of this much, out of 255, is plain to see.
const PLAIN: u8 = 40;
/// A step of less than this does not show on paper.
const FAINT: u8 = 7;

/// A desk with one card of 30 × 30 mm, and white and black art for it.
fn card(elements: &str) -> Desk {
    let desk = Desk::with(&format!(
        "[deck.d]\nsize = '30mm'\ncount = 1\nfront = [{elements}]"
    ));

    let white_square = |x, y| {
        let is_inside = (8..24).contains(&x) && (8..24).contains(&y);
        [255, 255, 255, if is_inside { 255 } else { 0 }]
    };
    desk.write("white.png", picture(ImageFormat::Png, 32, 32, white_square));
    desk.write(
        "white.jpg",
        picture(ImageFormat::Jpeg, 8, 8, |_, _| [255; 4]),
    );
    desk.write(
        "white.svg",
        svg(10, 10, "<path d='M1 1H9L5 9' fill='white'/>"),
    );

    let clipped = "<clipPath id='c'><circle cx='5' cy='5' r='3'/></clipPath>\
                   <rect width='10' height='10' fill='white' clip-path='url(#c)'/>";
    desk.write("clipped.svg", svg(10, 10, clipped));
    desk
}

/// The greatest step in colour across or down, over `reach` millimetres to each side of a point.
fn step_at(view: &View, x: f64, y: f64, reach: f64) -> u8 {
    let here = view.at(x, y);

    let mut greatest = 0;
    for distance in [-reach, -reach / 2.0, reach / 2.0, reach] {
        greatest = greatest.max(difference(here, view.at(x + distance, y)));
        greatest = greatest.max(difference(here, view.at(x, y + distance)));
    }
    greatest
}

/// The share of the edges of `view` that `other` has none near.
fn share_of_edges_missing(view: &View, other: &View) -> f64 {
    let mut edges = 0;
    let mut missing = 0;

    for row in 4..71 {
        for column in 4..71 {
            let x = f64::from(column) * 0.4 + 0.1;
            let y = f64::from(row) * 0.4 + 0.1;
            if step_at(view, x, y, 0.2) >= PLAIN {
                edges += 1;
                missing += i32::from(step_at(other, x, y, 0.4) < FAINT);
            }
        }
    }
    f64::from(missing) / f64::from(edges.max(1))
}

#[track_caller]
fn assert_draft_has_the_same_edges(desk: &Desk) {
    let full = View::of_layout(desk, "game");
    let draft = View::of_layout(desk, "game --ink low");
    let layout = desk.read_text("game.toml");

    assert!(
        share_of_edges_missing(&full, &draft) < 0.1,
        "lost in {layout}"
    );
    assert!(
        share_of_edges_missing(&draft, &full) < 0.1,
        "added in {layout}"
    );
}

const WHITE_THINGS: [&str; 9] = [
    "{ kind = 'ellipse', x = '5mm', y = '5mm', size = '20mm', fill = 'white' }",
    "{ kind = 'ellipse', x = '9mm', y = '9mm', size = '2mm', fill = 'white' }",
    "{ kind = 'line', from = ['9mm', '9mm'], to = ['20mm', '9mm'], arrow = 'both', \
       stroke = { color = 'white', width = '0.8mm' } }",
    "{ kind = 'rect', x = '5mm', y = '5mm', size = '20mm', fill = 'white', \
       stroke = { dash = ['1mm', '9mm'] } }",
    "{ kind = 'text', text = 'Go', x = '9mm', y = '9mm', font-size = '20pt', color = 'white' }",
    "{ kind = 'image', file = 'white.svg', x = '5mm', y = '5mm', size = '20mm' }",
    "{ kind = 'image', file = 'clipped.svg', x = '5mm', y = '5mm', size = '20mm' }",
    "{ kind = 'image', file = 'white.png', x = '5mm', y = '5mm', size = '20mm' }",
    "{ kind = 'image', file = 'white.jpg', x = '5mm', y = '5mm', size = '20mm' }",
];

#[test]
fn white_things_show_where_the_background_is_left_out() {
    for thing in WHITE_THINGS {
        assert_draft_has_the_same_edges(&card(&format!(
            "{{ kind = 'rect', fill = 'maroon' }}, {thing}"
        )));
    }
}

#[test]
fn white_things_show_on_a_fill_that_becomes_nearly_white() {
    let panel = "{ kind = 'rect', x = '3mm', y = '3mm', size = '24mm', fill = 'thistle' }";

    for thing in WHITE_THINGS {
        assert_draft_has_the_same_edges(&card(&format!("{panel}, {thing}")));
    }
}

#[test]
fn a_white_line_shows_on_a_wide_black_one() {
    let line = "kind = 'line', from = ['0mm', '15mm'], to = ['30mm', '15mm']";

    assert_draft_has_the_same_edges(&card(&format!(
        "{{ {line}, stroke = {{ color = '#1c1c1c', width = '5mm' }} }},
         {{ {line}, stroke = {{ color = 'white', width = '0.6mm' }} }}"
    )));
}

#[test]
fn white_text_on_a_dark_symbol_stays_white() {
    let desk = card(
        "{ kind = 'text', text = '█', y = '2mm', align = 'center', font-size = '60pt', color = '#444' },
         { kind = 'text', text = '7', y = '10mm', align = 'center', font-size = '20pt', color = 'white' }",
    );

    let page = desk.first_piece("game --ink low");

    assert_eq!(page.run("7").color, desk.first_piece("game").run("7").color);
}

#[test]
fn random_shapes_keep_their_edges() {
    let colors = [
        "white", "ivory", "silver", "pink", "gold", "teal", "navy", "black",
    ];
    let mut dice = Dice(13);

    for _ in 0..16 {
        let mut elements = format!("{{ kind = 'rect', fill = '{}' }}", dice.pick(&colors));
        for _ in 0..4 {
            elements += &format!(
                ", {{ kind = '{}', x = '{}mm', y = '{}mm', size = '{}mm', fill = '{}' }}",
                dice.pick(&["rect", "ellipse"]),
                dice.whole(2, 15),
                dice.whole(2, 15),
                dice.whole(3, 13),
                dice.pick(&colors),
            );
        }

        let desk = card(&elements);
        let full = View::of_layout(&desk, "game");
        let draft = View::of_layout(&desk, "game --ink low");
        assert!(share_of_edges_missing(&full, &draft) < 0.1, "{elements}");
    }
}

#[test]
fn a_picture_hides_what_lies_under_it() {
    for file in ["white.jpg", "white.png"] {
        let desk = card(&format!(
            "{{ kind = 'rect', x = '13mm', y = '13mm', size = '4mm', fill = 'black' }},
             {{ kind = 'image', file = '{file}', x = '5mm', y = '5mm', size = '20mm' }}"
        ));

        View::of_layout(&desk, "game --ink low").expect(&[(15.0, 15.0, PAPER)]);
    }
}

#[test]
fn a_white_pip_shows_on_a_board_without_its_background() {
    let desk = squares(&format!(
        "background = 'navy'\nstroke = 'none'\ndraw = [{}]",
        WHITE_THINGS[1]
    ));

    assert_draft_has_the_same_edges(&desk);
}

#[test]
fn an_emblem_that_fills_the_face_is_no_background() {
    let emblem = "{ kind = 'image', file = 'white.svg' }";

    for fill in [
        "fill = 'navy'",
        "fill = 'navy', when = { 'card.number' = 1 }",
    ] {
        assert_draft_has_the_same_edges(&card(&format!("{{ kind = 'rect', {fill} }}, {emblem}")));
    }
}

#[test]
fn what_shows_without_help_and_what_never_showed_get_no_outline() {
    let desk = card(
        "{ kind = 'ellipse', x = '2mm', y = '2mm', size = '15mm', fill = 'navy' },
         { kind = 'ellipse', x = '7mm', y = '7mm', size = '5mm', fill = 'white' },
         { kind = 'ellipse', x = '20mm', y = '20mm', size = '5mm', fill = 'white' }",
    );

    let page = desk.first_piece("game --ink low");

    assert_eq!(page.paths.len(), 3);
    assert_eq!(page.fills().count(), 3);
}

#[test]
fn a_small_white_shape_keeps_a_plain_edge_on_light_green() {
    let desk = card(
        "{ kind = 'rect', x = '3mm', y = '3mm', size = '24mm', fill = '#a5cf73' },
         { kind = 'rect', x = '12mm', y = '12mm', size = '6mm', fill = 'ivory' }",
    );

    let draft = View::of_layout(&desk, "game --ink low");

    assert!(step_at(&draft, 12.0, 15.0, 0.2) >= PLAIN);
}
