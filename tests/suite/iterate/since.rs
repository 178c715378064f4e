//! `build --since`, which prints only what differs from an earlier PDF.

use image::ImageFormat;

use crate::fixtures::{board, svg};
use crate::pixels::picture;
use crate::support::{Desk, assert_says, list, texts_of};

/// A map of six sheets that has been printed as `old.pdf`.
fn printed_map() -> Desk {
    let desk = board(
        "
        grid = 'hex'
        across-flats = '20mm'
        rows = 28
        columns = 25
        labels = '0101'
        fill = 'ivory'
        ",
    );
    desk.ok("build game -o old.pdf");
    desk
}

/// The sheets that differ from those of the `earlier` PDF once `cell` has been painted.
fn sheets_after_painting(desk: &Desk, cell: &str, earlier: &str) -> Vec<String> {
    let rule = format!("{{at='{cell}',fill='red',stroke='blue'}}");
    let answer = desk.json(&format!(
        "build game --since {earlier} --set board.b.cells=[{rule}]"
    ));
    texts_of(&answer["pages"], "sheet")
}

#[test]
fn an_unchanged_board_writes_no_pdf() {
    let desk = printed_map();

    let summary = desk.ok("build game --since old.pdf");

    assert_says(&summary, &["Nothing has changed"]);
    assert!(!desk.path("game.pdf").exists());
}

#[test]
fn just_the_sheets_that_changed_are_reprinted_under_their_own_numbers() {
    let desk = printed_map();

    // The first seam is at 166.7 mm, and its glue strip reaches 176.7 mm.
    assert_eq!(
        sheets_after_painting(&desk, "0901", "old.pdf"),
        ["A1", "B1"]
    );
    assert_eq!(sheets_after_painting(&desk, "1001", "old.pdf"), ["B1"]);

    let reprint = desk.read_pdf("game.pdf");
    assert_says(&reprint.pages[0].text(), &["sheet B1 · 2 of 6"]);
}

#[test]
fn a_reprint_stands_for_the_whole_board_next_time() {
    let desk = printed_map();
    sheets_after_painting(&desk, "1001", "old.pdf");

    let sheets = sheets_after_painting(&desk, "1001", "game.pdf");

    assert!(sheets.is_empty(), "{sheets:?}");
}

/// Checks that a change of one element reprints two sheets of a long board, and so the guide too.
#[track_caller]
fn assert_change_is_seen(desk: &Desk, before: &str, after: &str) {
    desk.write("game.toml", long_board(before));
    desk.ok("build game -o old.pdf");

    desk.write("game.toml", long_board(after));
    let answer = desk.json("build game --since old.pdf --guide");

    assert_eq!(answer["sheets"], 3);
}

fn long_board(element_keys: &str) -> String {
    format!(
        "
        [board.b]
        grid = 'none'
        width = '500mm'
        height = '100mm'
        draw = [{{ {element_keys} }}]
        "
    )
}

fn dashed_path(points: &str) -> String {
    format!("kind = 'path', stroke.dash = 'dashed', points = [{points}]")
}

#[test]
fn dashes_that_shift_along_a_path_are_a_change() {
    let before = dashed_path("[0, 0], ['9mm', '9mm'], ['100%', '9mm']");
    let after = dashed_path("[0, '3mm'], ['9mm', '9mm'], ['100%', '9mm']");

    assert_change_is_seen(&Desk::new(), &before, &after);
}

#[test]
fn dashes_that_start_from_the_other_end_are_a_change() {
    let before = dashed_path("[0, '9mm'], ['100%', '9mm']");
    let after = dashed_path("['100%', '9mm'], [0, '9mm']");

    assert_change_is_seen(&Desk::new(), &before, &after);
}

#[test]
fn a_curve_whose_control_points_swap_is_a_change() {
    let before = "kind = 'path', d = 'M0 0C30 20 70 0 100 20'";
    let after = "kind = 'path', d = 'M0 0C70 0 30 20 100 20'";

    assert_change_is_seen(&Desk::new(), before, after);
}

#[test]
fn another_fill_rule_is_a_change() {
    let desk = Desk::new();
    for rule in ["nonzero", "evenodd"] {
        let frame = format!("<path fill-rule='{rule}' d='M0 0H50V10H0ZM1 1H49V9H1Z'/>");
        desk.write(&format!("{rule}.svg"), svg(50, 10, &frame));
    }

    let before = "kind = 'image', file = 'nonzero.svg'";
    let after = "kind = 'image', file = 'evenodd.svg'";

    assert_change_is_seen(&desk, before, after);
}

/// A small picture of one colour, which has this much `red`.
fn art(red: u8) -> Vec<u8> {
    picture(ImageFormat::Png, 2, 2, |_, _| [red, 0, 0, 255])
}

/// Two imps, an orc and three elves, of which the orc alone shows `y.png`.
fn monsters() -> Desk {
    let desk = Desk::with(
        "
        [deck.d]
        data = 'd.csv'
        copies = '{n}'
        front = [{ kind = 'image', file = '{art}.png' }, { kind = 'text', text = '{name}' }]
        back = [{ kind = 'text', text = 'b{name}' }]
        ",
    );
    desk.write("x.png", art(1));
    desk.write("y.png", art(2));
    write_rows(&desk, &["Imp,x,2", "Orc,y,1", "Elf,x,3"]);
    desk
}

fn write_rows(desk: &Desk, rows: &[&str]) {
    desk.write("d.csv", format!("name,art,n\n{}", rows.join("\n")));
}

#[test]
fn cards_in_another_order_are_no_change() {
    let desk = monsters();
    desk.ok("build game");

    write_rows(&desk, &["Elf,x,3", "Orc,y,1", "Imp,x,2"]);
    let summary = desk.ok("build game --since game.pdf");

    assert_says(&summary, &["Nothing has changed"]);
}

#[test]
fn new_art_and_new_counts_say_which_cards_to_print_and_to_throw_away() {
    let desk = monsters();
    desk.ok("build game");

    write_rows(&desk, &["Elf,x,1", "Orc,y,1", "Imp,x,3"]);
    desk.write("y.png", art(9));
    let summary = desk.ok("build game --since game.pdf --marks none");

    assert_says(
        &summary,
        &["Throw away from d: 1 × \"Orc\" and 2 × \"Elf\"."],
    );
    assert_eq!(
        desk.read_pdf("game.pdf").page_texts(),
        ["Orc\nImp", "bOrc\nbImp"]
    );
}

#[test]
fn cards_that_were_printed_without_backs_are_all_replaced() {
    let desk = monsters();
    desk.ok("build game --backs none");

    let answer = desk.json("build game --since game.pdf");

    assert_eq!(list(&answer["discard"]).len(), 3);
}

#[test]
fn a_pdf_without_fingerprints_is_refused() {
    let desk = monsters();
    desk.ok("calibrate");

    let errors = desk.fails("build game --since calibration.pdf");

    assert_says(&errors, &["no fingerprints"]);
}

/// Two cards of one name that have been printed as `game.pdf`.
fn printed_imps() -> Desk {
    let desk = Desk::with(
        "
        [deck.d]
        cards = [{ name = 'Imp', n = 1 }, { name = 'Imp', n = 2 }]
        front = [{ kind = 'text', text = '{n}' }]
        back = [{ kind = 'rect' }]
        ",
    );
    desk.ok("build game");
    desk
}

#[test]
fn cards_of_one_name_are_told_apart_by_number() {
    let desk = printed_imps();

    let answer = desk.json("build game --since game.pdf -o new.pdf --set deck.d.cards.2.n=3");

    assert_eq!(answer["discard"][0]["name"], "Imp, number 2");
}

#[test]
fn a_new_back_offset_replaces_every_card() {
    let desk = printed_imps();

    let answer = desk.json("build game --since game.pdf -o new.pdf --back-offset 1mm,0");

    assert_eq!(list(&answer["discard"]).len(), 2);
}

#[test]
fn a_reprint_says_when_it_takes_the_place_of_the_earlier_pdf() {
    let summary = printed_imps().ok("build game --since game.pdf --back-offset 1mm,0");

    assert_says(&summary, &["replaces the earlier game.pdf"]);
}
