//! The files in `tests/saved/`, as LibreOffice, openpyxl, XlsxWriter and odfpy saved them.

use crate::support::{Desk, assert_says, project};

fn desk(file: &str, keys: &str, text: &str) -> Desk {
    let desk = Desk::with(&format!(
        "[deck.d]\ndata = '{file}'\n{keys}\nfront = [{{ kind = 'text', text = '{text}' }}]"
    ));
    desk.write(
        file,
        std::fs::read(project("tests/saved").join(file)).unwrap(),
    );
    desk
}

fn cards(desk: &Desk) -> Vec<String> {
    desk.pdf("game --paper fit --strict")
        .pages
        .iter()
        .map(|page| page.text())
        .collect()
}

/// `cards.csv` is LibreOffice's export of what it shows.
#[test]
fn cells_print_as_libreoffice_shows_them() {
    let [shown, xlsx, ods] = ["cards.csv", "cards.xlsx", "cards.ods"]
        .map(|file| cards(&desk(file, "", "{name}={value}")));
    assert_eq!((shown.len(), &shown[4][..]), (24, "dollars=$1,234.50"));
    assert_eq!((&xlsx, &ods), (&shown, &shown));
    for file in ["cards.csv", "cards.xlsx", "cards.ods"] {
        assert_says(
            &desk(file, "", "{ratio}").fails("build game"),
            &[":4, column \"ratio\"", "shows an error"],
        );
    }
}

#[test]
fn both_kinds_give_merged_values_and_stored_numbers_and_refuse_bare_formulas() {
    for ending in ["xlsx", "ods"] {
        assert_eq!(
            cards(&desk(&format!("merged.{ending}"), "", "{id} {v}")),
            ["Imp beast", "Orc beast", "Elf folk"]
        );
        let prices = |filter: &str| {
            cards(&desk(
                &format!("prices.{ending}"),
                &format!("filter.v = {filter}"),
                "{v}",
            ))
        };
        assert_eq!(prices("9"), ["9", "$9", "9 gold"]);
        assert_eq!(prices("{ min = 10 }"), ["1,200"]);
        let copies = desk(&format!("prices.{ending}"), "copies = '{v}'", "{v}").json("info game");
        assert_eq!(copies["components"][0]["pieces"], 9 + 9 + 9 + 1200);
        assert_says(
            &desk(&format!("uncomputed.{ending}"), "", "{v}").fails("build game"),
            &["never worked out"],
        );
    }
}

#[test]
fn a_heading_warns_and_a_sheet_of_notes_is_passed_over() {
    assert_eq!(
        desk("heading.xlsx", "", "{id} {v}").warnings("game"),
        ["merged-row"]
    );
    let answer = desk("notes-first.xlsx", "", "{id} {v}").json("info game");
    assert!(
        answer["components"][0]["pieces"] == 3 && answer["warnings"][0]["code"] == "several-sheets"
    );
}
