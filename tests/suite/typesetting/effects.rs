//! Underlines, outlines, shadows and arcs.

use kurbo::Point;

use crate::fixtures::{EM, lettered};
use crate::pixels::{BLACK, BLUE, PAPER, RED, View};
use crate::support::{assert_close, assert_says};

#[test]
fn an_outline_lies_behind_the_letter_and_a_shadow_behind_both() {
    // The letter is a bar from 20 to 25 mm across.
    let desk = lettered(
        "fonts.f = 'pair.ttc'",
        "text = 'I'\nfont = 'f'\nfont-size = '50mm'\nx = '20mm'
         stroke = { color = 'red', width = '4mm' }\nshadow = { color = 'blue', dx = '5mm' }",
    );

    let spots = [
        (17.0, PAPER),
        (19.0, RED),
        (21.0, BLACK),
        (26.0, RED),
        (31.0, BLUE),
        (33.0, PAPER),
    ];
    View::of_layout(&desk, "game").expect(&spots.map(|(x, color)| (x, 30.0, color)));
    assert_eq!(desk.first_piece("game").text(), "I");
}

#[test]
fn an_underline_ends_with_the_last_word_of_its_line() {
    let page = lettered(
        "",
        "text = 'nnnnnn nnnnnn'\nunderline = true\nwidth = '20mm'",
    )
    .first_piece("game");

    let lines: Vec<_> = page.fills().map(|line| line.bounds()).collect();
    assert_eq!(lines.len(), 2);
    assert_close(lines[0].x1, page.texts[0].glyphs[5].end.x, 0.02);
    assert!(lines[0].y0 > page.texts[0].glyphs[0].start.y);
}

#[test]
fn letters_on_an_arc_keep_to_a_circle_and_read_from_the_left() {
    for (edge, sign) in [("top", -1.0), ("bottom", 1.0)] {
        let page =
            lettered("", &format!("text = 'HHHHHHHHHHHHH'\narc = '{edge}'")).first_piece("game");
        let center = page.trim.center();

        let glyphs = page.texts.iter().flat_map(|run| &run.glyphs);
        let feet: Vec<Point> = glyphs
            .map(|glyph| glyph.start.midpoint(glyph.end))
            .collect();
        assert_eq!(feet.len(), 13);
        for foot in &feet {
            assert_close(foot.distance(center), feet[0].distance(center), 0.02);
        }
        assert!((50.0 - 1.2 * EM..50.0).contains(&((feet[6].y - center.y) * sign)));
        assert_close(feet[6].x, center.x, 0.02);
        assert!(feet.is_sorted_by(|a, b| a.x < b.x));
    }
}

#[test]
fn text_that_would_not_go_round_shrinks_or_is_an_error() {
    let keys = "text = 'A very long name for a coin'\narc = 'top'\nsize = '18mm'";

    assert_says(
        &lettered("", keys).fails("build game"),
        &["does not fit on its arc"],
    );
    lettered("", &format!("{keys}\nmin-font-size = '5pt'")).ok("build game");
}

#[test]
fn words_take_a_color_in_any_notation() {
    let desk = lettered(
        "fonts.f = 'pair.ttc'",
        "text = '[I](rgb(0, 0, 255))'\nmarkup = 'rich'\nfont = 'f'\nfont-size = '50mm'\nx = '20mm'",
    );

    View::of_layout(&desk, "game").expect(&[(22.0, 30.0, BLUE)]);
}
