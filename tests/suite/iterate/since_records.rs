//! What `--since` says of an earlier print, and what it hands on to the next update.

use serde_json::{Value, json};

use crate::fixtures::frozen_files;
use crate::support::{Desk, assert_says, list, texts_of};

/// The frozen layout with an open path and three cards, and its PDF with version 1.
const LAYOUT: &str = "build since-open-path.toml";
const FIRST_VERSION: &str = "since-open-path.pdf";

const RED_PATH: &str = "--set board.b.draw.1.fill=red";
const SONGS_ONLY: &str = "--set deck.d.filter.suit=song";

/// A desk on which that layout has been printed afresh, as `old.pdf`.
fn printed() -> Desk {
    let desk = frozen_files();
    desk.ok(&format!("{LAYOUT} -o old.pdf"));
    desk
}

fn update(desk: &Desk, earlier: &str, arguments: &str) -> Value {
    desk.json(&format!("{LAYOUT} --since {earlier} {arguments}"))
}

#[track_caller]
fn assert_up_to_date(answer: &Value) {
    assert_eq!(answer["sheets"], 0);
    assert_eq!(answer["discard"], json!([]));
}

#[test]
fn a_sheet_that_only_a_closing_edge_crosses_is_reprinted() {
    let answer = update(&printed(), "old.pdf", &format!("{RED_PATH} -o new.pdf"));

    assert_eq!(
        texts_of(&answer["pages"], "sheet"),
        ["A1", "B1", "A2", "B2"]
    );
    assert_eq!(answer["notes"], json!([]));
}

#[test]
fn the_summary_counts_the_cards_that_are_printed() {
    let summary = printed().ok(&format!(
        "{LAYOUT} --since old.pdf --set deck.d.cards.2.suit=dance -o new.pdf"
    ));

    assert_says(&summary, &["  1 card  "]);
}

#[test]
fn a_card_that_is_named_like_a_sheet_is_listed_as_a_card() {
    let desk = printed();

    for earlier in ["old.pdf", FIRST_VERSION] {
        let summary = desk.ok(&format!(
            "{LAYOUT} --since {earlier} --set deck.d.cards.1.suit=dance -o new.pdf"
        ));

        assert_says(&summary, &["Throw away from d: 1 × \"sheet music\"."]);
    }
}

#[test]
fn cards_that_a_filter_on_the_command_line_hides_are_kept() {
    let desk = printed();

    for earlier in ["old.pdf", FIRST_VERSION] {
        let answer = update(&desk, earlier, &format!("{SONGS_ONLY} --only d --strict"));

        assert_up_to_date(&answer);
        assert_says(&texts_of(&answer["notes"], "message")[0], &["hid 1 card"]);
    }
}

#[test]
fn a_filter_in_the_layout_takes_cards_out_of_the_game() {
    let desk = printed();
    let layout = desk.read_text("since-open-path.toml");
    let filtered = layout.replace("[deck.d]", "[deck.d]\nfilter = { suit = 'song' }");
    desk.write("since-open-path.toml", filtered);

    let answer = update(&desk, "old.pdf", "");
    assert_eq!(texts_of(&answer["discard"], "name"), ["Harp, number 3"]);

    let answer = update(&desk, "old.pdf", "--set deck.d.filter.suit=tool");
    assert_up_to_date(&answer);
}

#[test]
fn an_update_hands_on_the_cards_that_a_filter_hid() {
    let desk = printed();
    let rename = "--set deck.d.cards.1.name=Lute";

    for earlier in ["old.pdf", FIRST_VERSION] {
        let first = update(&desk, earlier, &format!("{SONGS_ONLY} {rename} -o new.pdf"));
        assert_eq!(texts_of(&first["discard"], "name"), ["sheet music"]);

        assert_up_to_date(&update(&desk, "new.pdf", rename));
    }
}

#[test]
fn version_1_of_an_unchanged_board_prints_nothing_but_names_what_it_cannot_see() {
    let answer = update(&frozen_files(), FIRST_VERSION, "--strict");

    assert_up_to_date(&answer);
    assert_says(&answer["notes"][0]["notes"].to_string(), &["sheet A2"]);
}

#[test]
fn version_1_of_a_changed_board_reprints_the_sheets_that_it_cannot_see() {
    let arguments = format!("{RED_PATH} -o new.pdf");

    let answer = update(&frozen_files(), FIRST_VERSION, &arguments);

    assert_eq!(
        texts_of(&answer["pages"], "sheet"),
        ["A1", "B1", "A2", "B2"]
    );
    assert_eq!(list(&answer["discard"]).len(), 4);
    assert_eq!(texts_of(&answer["notes"], "code"), ["not-compared"]);
}

#[test]
fn an_update_from_version_1_is_compared_by_version_2_next_time() {
    let desk = frozen_files();
    let rename = "--set deck.d.cards.1.name=Lute";
    update(&desk, FIRST_VERSION, &format!("{rename} -o new.pdf"));

    let answer = update(&desk, "new.pdf", rename);

    assert_up_to_date(&answer);
    assert_eq!(answer["notes"], json!([]));
}

#[test]
fn records_of_version_1_last_through_updates_that_leave_them_out() {
    let desk = frozen_files();
    let cards = |last: u32| format!("--set deck.d.combine.n=[1,2,{last}]");

    desk.ok(&format!(
        "build since.toml --since since.pdf --only d {} -o 1.pdf",
        cards(4)
    ));
    desk.ok(&format!(
        "build since.toml --since 1.pdf --only d {} -o 2.pdf",
        cards(5)
    ));
    let unchanged = desk.json(&format!("build since.toml --since 2.pdf {}", cards(5)));
    let changed = desk.json(&format!(
        "build since.toml --since 2.pdf {} --set tokens.t.front.1.text=2 -o 3.pdf",
        cards(5)
    ));

    assert_up_to_date(&unchanged);
    assert_eq!(list(&changed["pages"]).len(), 1);
    assert_eq!(texts_of(&changed["discard"], "component"), ["t"]);
}

#[test]
fn an_edit_to_one_page_of_a_pdf_reprints_one_card() {
    let desk = Desk::with(
        "
        [deck.d]
        count = 3
        front = [{ kind = 'image', file = 'art.pdf', page = '{card.number}' }]
        ",
    );
    desk.write(
        "art.toml",
        "
        [deck.art]
        cards = [{ color = 'red' }, { color = 'tan' }, { color = 'navy' }]
        front = [{ kind = 'ellipse', fill = '{color}' }]
        ",
    );
    let make_art = "build art.toml -o art.pdf --paper fit --marks none";
    desk.ok(make_art);
    desk.ok("build game -o old.pdf");

    desk.ok(&format!("{make_art} --set deck.art.cards.2.color=lime"));
    let answer = desk.json("build game --since old.pdf -o new.pdf");

    assert_eq!(answer["components"][0]["pieces"], 1);
    assert_eq!(texts_of(&answer["discard"], "name"), ["number 2"]);
}

#[test]
fn a_stored_pdf_of_version_2_still_shows_that_nothing_has_changed() {
    let answer = frozen_files().json("build since-2.toml --since since-2.pdf -o new.pdf");

    assert_up_to_date(&answer);
}

#[test]
fn a_stored_pdf_of_version_2_still_shows_what_has_changed() {
    let answer = frozen_files().json(
        "build since-2.toml --since since-2.pdf -o new.pdf \
         --set board.map.cells.1.text=Home --set deck.foes.cards.1.name=Elf",
    );

    let expected = json!([
        { "component": "foes", "name": "Imp", "count": 2 },
        { "component": "map", "name": "sheet A1", "count": 1 },
    ]);
    assert_eq!(answer["discard"], expected);
}

#[test]
fn a_note_says_when_a_change_of_ink_is_why_things_are_reprinted() {
    let desk = printed();
    desk.ok(&format!("{LAYOUT} --ink low -o draft.pdf"));

    let to_draft = update(&desk, "old.pdf", "--ink low -o new.pdf");
    let to_full = update(&desk, "draft.pdf", "-o new.pdf");
    let same_ink = update(
        &desk,
        "draft.pdf",
        &format!("--ink low {RED_PATH} -o new.pdf"),
    );

    assert_says(
        &texts_of(&to_draft["notes"], "message")[0],
        &["is in full ink"],
    );
    assert_says(&texts_of(&to_full["notes"], "message")[0], &["is a draft"]);
    assert_eq!(same_ink["notes"], json!([]));
}

#[test]
fn a_note_says_when_other_paper_is_why_a_board_is_reprinted() {
    let desk = printed();

    let on_letter = update(&desk, "old.pdf", "--paper letter -o new.pdf");
    let on_the_same = update(&desk, "old.pdf", &format!("{RED_PATH} -o new.pdf"));

    assert_eq!(texts_of(&on_letter["notes"], "code"), ["other-paper"]);
    let note = &texts_of(&on_letter["notes"], "message")[0];
    assert_says(note, &["for A4 paper", "for Letter"]);
    let mut discarded = texts_of(&on_letter["discard"], "component");
    discarded.dedup();
    assert_eq!(discarded, ["b"]);
    assert_eq!(on_the_same["notes"], json!([]));
}
