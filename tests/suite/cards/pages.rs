//! How many pages and files cards take, and in what order.

use image::ImageFormat;
use serde_json::json;

use crate::fixtures::{numbered_cards, numbered_cards_layout};
use crate::pixels::halves;
use crate::reader::dimensions;
use crate::support::{Desk, assert_near, list, string};

#[test]
fn there_is_no_blank_last_page() {
    for (cards, pages) in [(9, 1), (18, 2), (19, 3)] {
        let pdf = numbered_cards(cards).pdf("game --backs none");

        assert_eq!(pdf.pages.len(), pages);
    }
}

#[test]
fn nine_poker_cards_fit_a4_and_letter() {
    for paper in ["A4", "Letter"] {
        let info = numbered_cards(9).json(&format!(
            "info game --set deck.d.size=poker --paper {paper}"
        ));

        assert_eq!(info["sheets"], 1);
        assert_eq!(info["components"][0]["pieces"], 9);
        assert_eq!(info["warnings"], json!([]));
    }
}

/// A card with a back, then a board of two sheets and two sets of tokens, all without one.
fn mixed_components() -> Desk {
    let single_sided = "
        [board.b]
        grid = 'square'
        side = '100mm'
        rows = 2
        columns = 3

        [tokens.x]
        count = 5

        [tokens.y]
        shape = 'circle'
        count = 5
    ";
    Desk::with(&(numbered_cards_layout(1) + single_sided))
}

/// The component and the side of each page.
fn page_order(desk: &Desk, flags: &str) -> String {
    let info = desk.json(&format!("info game {flags}"));

    let mut pages = Vec::new();
    for page in list(&info["pages"]) {
        let component = string(&page["component"]);
        let side = string(&page["side"]);
        pages.push(format!("{component} {side}"));
    }
    pages.join(", ")
}

#[test]
fn single_sided_sheets_get_blank_backs_among_double_sided_ones() {
    let desk = mixed_components();

    assert_eq!(
        page_order(&desk, ""),
        "d front, d back, b front, b back, b front, b back, x front, x back"
    );
    assert!(desk.pdf("game").pages[3].paths.is_empty());
}

#[test]
fn separate_backs_come_after_all_the_fronts() {
    let order = page_order(&mixed_components(), "--backs separate");

    assert_eq!(order, "d front, b front, b front, x front, d back");
}

#[test]
fn folded_backs_take_no_page_of_their_own() {
    let order = page_order(&mixed_components(), "--backs fold");

    assert_eq!(order, "d front, b front, b front, x front");
}

#[test]
fn sets_of_tokens_share_a_sheet() {
    let info = mixed_components().json("info game");

    // The card takes one sheet and the board two.
    assert_eq!(info["sheets"], 4);
}

#[test]
fn fitted_paper_gives_a_page_for_each_face() {
    let pdf = numbered_cards(2).pdf("game --paper fit");

    assert_eq!(pdf.pages.len(), 4);
    assert_near(&dimensions(pdf.pages[1].trim), &[63.0, 88.0], 0.001);
}

#[test]
fn pictures_come_one_for_each_face() {
    let desk = numbered_cards(2);
    desk.write("out/keep", "");

    desk.ok("build game -o out/a.png --dpi 20");

    assert_eq!(
        desk.names("out"),
        [
            "a-d-001-back.png",
            "a-d-001-front.png",
            "a-d-002-back.png",
            "a-d-002-front.png",
            "keep"
        ]
    );
}

#[test]
fn each_face_and_image_is_stored_once() {
    let desk = Desk::with(
        "
        [deck.d]
        combine = { a = [1, 2, 3] }
        copies = 40
        front = [{ kind = 'image', file = 'a.jpg' }, { kind = 'text', text = '{a}' }]
        back = [{ kind = 'rect', fill = 'red' }]
        ",
    );
    desk.write("a.jpg", halves(ImageFormat::Jpeg));

    let pdf = desk.pdf("game --marks none");

    // There are three fronts and one back.
    assert_eq!(pdf.all("Subtype", "Form").len(), 4);
    assert_eq!(pdf.stored_images(), 1);
}
