//! Backs, copies, folds, and boards that are not printed.

use kurbo::Point;
use serde_json::json;

use crate::reader::{Page, dimensions};
use crate::support::{Desk, assert_near, assert_says, list, texts_of};

/// A board of 300 × 200 mm. The word on its back lies right behind the one on its front.
fn two_sided(keys: &str) -> Desk {
    Desk::with(&format!(
        "[board.b]
         grid = 'none'
         width = '300mm'
         height = '200mm'
         back = 'behind'
         draw = [{{ kind = 'text', text = 'Front', x = '40mm', y = '30mm' }}]
         {keys}

         [board.behind]
         grid = 'none'
         print = false
         draw = [{{ kind = 'text', text = 'Back', x = '260mm', y = '30mm' }}]"
    ))
}

fn start_of(page: &Page, word: &str) -> Point {
    page.run(word).glyphs[0].start
}

#[test]
fn a_back_lies_behind_its_front_however_the_sheet_is_flipped() {
    for (orientation, backs, turns_left_to_right) in [
        ("portrait", "long-edge", true),
        ("portrait", "short-edge", false),
        ("landscape", "long-edge", false),
        ("landscape", "short-edge", true),
    ] {
        let pdf = two_sided("").pdf(&format!("game --orientation {orientation} --backs {backs}"));

        let [front, back] = [
            start_of(&pdf.pages[0], "Front"),
            start_of(&pdf.pages[1], "Back"),
        ];
        let [width, height] = dimensions(pdf.pages[0].media);
        let behind = if turns_left_to_right {
            [width - front.x, front.y]
        } else {
            [front.x, height - front.y]
        };
        assert_near(&[back.x, back.y], &behind, 0.01);
    }
}

#[test]
fn a_sheet_that_is_blank_in_front_is_printed_for_its_back() {
    let grid = [
        "grid='square'",
        "side='20mm'",
        "rows=1",
        "columns=1",
        "draw=[]",
    ];
    let settings = grid.map(|key| format!("--set board.b.{key}")).join(" ");
    let line = format!("build game --orientation portrait {settings}");

    assert_eq!(two_sided("").json(&line)["sheets"], 2);
    assert_eq!(
        two_sided("").json(&format!("{line} --backs none"))["sheets"],
        1
    );
}

#[test]
fn a_back_that_cannot_be_folded_gets_sheets_of_its_own() {
    let answer = two_sided("").json("build game --backs fold --strict");

    assert_eq!(
        texts_of(&answer["pages"], "sheet"),
        ["A1", "B1", "A1 back", "B1 back"]
    );
    assert_eq!(texts_of(&answer["notes"], "code"), ["separate-back"]);
}

#[test]
fn a_shop_gets_both_sides_in_one_file_with_a_boards_bleed() {
    let desk = two_sided("");

    let answer = desk.json("build game --for panda");

    let pdf = desk.read_pdf(list(&answer["files"])[0].as_str().unwrap());
    assert_eq!(pdf.page_texts(), ["Front", "Back"]);
    assert_near(&dimensions(pdf.pages[1].media), &[336.0, 236.0], 0.01);
}

#[test]
fn the_proof_lists_one_product_with_its_copies_and_sides() {
    let summary = two_sided("copies = 3")
        .first_page("game --for pdfx4 --proof")
        .text();

    assert_says(&summary, &["b: 3 boards", "printed on both sides"]);
    assert!(!summary.contains("behind"), "{summary}");
}

#[test]
fn a_back_of_another_size_is_refused_with_the_size_that_it_needs() {
    let desk = two_sided("");

    let message =
        desk.fails("build game --set board.behind.width=290mm --set board.behind.height=200mm");

    assert_says(&message, &["width = \"300mm\"", &desk.place_of("back =")]);
}

#[test]
fn since_prints_both_sides_of_the_sheet_whose_back_has_changed() {
    let desk = two_sided("");
    desk.ok("build game -o old.pdf");
    desk.write(
        "game.toml",
        desk.read_text("game.toml").replace("'Back'", "'Rear'"),
    );

    let answer = desk.json("build game --since old.pdf");

    assert_eq!(texts_of(&answer["pages"], "sheet"), ["A1", "A1"]);
    assert_eq!(
        answer["discard"],
        json!([{ "component": "b", "name": "sheet A1", "count": 1 }])
    );
}

#[test]
fn since_prints_only_the_copy_that_is_new() {
    let desk = two_sided("copies = 2");
    assert_eq!(desk.json("build game -o old.pdf")["sheets"], 4);

    let answer = desk.json("build game --since old.pdf --set board.b.copies=3");

    assert_eq!(answer["sheets"], 2);
    assert_eq!(answer["discard"], json!([]));
}

#[test]
fn print_is_not_inherited_and_only_overrides_it() {
    let desk = Desk::with(
        "[board.model]\ngrid = 'square'\nside = '10mm'\nrows = 1\ncolumns = 1\nprint = false
         [board.mine]\nextends = 'model'",
    );

    assert_eq!(
        texts_of(&desk.json("build game")["components"], "name"),
        ["mine"]
    );
    assert_eq!(
        texts_of(&desk.json("build game --only model")["components"], "name"),
        ["model"]
    );
}

#[test]
fn a_layout_whose_boards_are_all_unprinted_says_so() {
    let desk = two_sided("print = false");

    assert_says(&desk.fails("build game"), &["print = false"]);
}

#[test]
fn only_small_text_on_a_fold_gets_a_note() {
    let notes = |x: &str, font_size: &str| {
        let desk = two_sided("panels = [2, 1]");
        let moved = format!("x = '{x}', font-size = '{font_size}'");
        desk.write(
            "game.toml",
            desk.read_text("game.toml").replace("x = '40mm'", &moved),
        );
        texts_of(&desk.json("build game --strict")["notes"], "code")
    };

    assert_eq!(notes("146mm", "10pt"), ["across-fold"]);
    assert!(notes("152mm", "10pt").is_empty());
    assert!(notes("146mm", "30pt").is_empty());
}
