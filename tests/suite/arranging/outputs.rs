//! That every output, and every check, sees what is inside a part.

use crate::pixels::{PAPER, View};
use crate::support::{Desk, assert_says, list, texts_of};

/// A card that places a part, which holds a column of these elements.
fn nested(elements: &str) -> Desk {
    Desk::with(&format!(
        "
        part.p.draw = [{{ kind = 'column', draw = [{elements}] }}]
        deck.d.front = [{{ kind = 'part', name = 'p' }}]
        "
    ))
}

#[test]
fn preflight_points_into_a_part() {
    let desk = nested("{ kind = 'text', text = 'At the very edge' }");

    let answer = desk.json("build game --for pdfx4");

    assert_eq!(texts_of(&answer["warnings"], "code"), ["unsafe-text"]);
    assert_eq!(answer["warnings"][0]["line"], desk.line_of("part.p"));
    assert_says(
        &answer["warnings"][0]["notes"].to_string(),
        &["part \\\"p\\\""],
    );
}

#[test]
fn an_element_that_a_group_puts_off_the_card_warns() {
    let desk = nested(
        "{ kind = 'group', height = '9mm', draw = [
        { kind = 'rect', size = '5mm', x = '5mm' },
        { kind = 'rect', size = '5mm', x = '90mm' },
    ] }",
    );

    assert_eq!(desk.warnings("game"), ["off-piece"]);
}

#[test]
fn a_draft_leaves_a_background_in_a_part_pale() {
    let desk = nested("{ kind = 'rect', grow = true, fill = 'navy' }");

    let view = View::of_layout(&desk, "game --ink low");

    assert!(view.at(30.0, 40.0).iter().all(|&light| light > 200));
    assert_ne!(View::of_layout(&desk, "game").at(30.0, 40.0), PAPER);
}

#[test]
fn the_trading_cards_look_alike_as_pdf_png_and_svg() {
    let desk = Desk::new();
    let flags = "trading-cards --only cards --set deck.cards.filter.art=owl --set deck.cards.back=[] --set deck.cards.bleed=0";
    desk.ok(&format!("build {flags} -o a.png --dpi 127"));
    desk.ok(&format!("build {flags} -o a.svg"));

    let pdf = desk.pdf(&format!("{flags} --paper fit --marks none --margin 0"));

    let page = View::of_page(&pdf, 0, 5.0);
    assert!(View::of_png(&desk.read("a.png"), 5.0).unlike(&page) < 0.02);
    assert!(View::of_svg(&desk.read("a.svg"), 5.0).unlike(&page) < 0.02);
}

#[test]
fn the_examples_pass_a_shops_preflight() {
    for name in ["trading-cards", "score-sheet", "railway-tiles"] {
        let answer = Desk::new().json(&format!("build {name} --for pdfx4"));

        assert!(list(&answer["warnings"]).is_empty(), "{answer}");
    }
}

#[test]
fn the_score_sheet_is_four_to_a_page() {
    for paper in ["A4", "Letter"] {
        let answer = Desk::new().json(&format!("info score-sheet --paper {paper} --strict"));

        assert_eq!(
            [&answer["sheets"], &answer["components"][0]["pieces"]],
            [1, 4]
        );
    }
}
