//! What a PDF for the home printer holds beside its drawings.

use std::sync::LazyLock;

use punchboard::Layout;

use crate::reader::{Pdf, follow};
use crate::support::{Desk, assert_near};

/// Eight sheets of the outer board, and then six of the inner one.
static MAPP: LazyLock<Pdf> = LazyLock::new(|| Desk::new().pdf("mapp-s40"));

#[test]
fn the_pdf_has_the_layouts_title() {
    assert_eq!(MAPP.string(&["Info", "Title"]), "MAPP, s = 40");
}

#[test]
fn each_board_has_a_bookmark_on_its_first_sheet() {
    let first = MAPP.string(&["Root", "Outlines", "First", "Title"]);
    let second = MAPP.string(&["Root", "Outlines", "First", "Next", "Title"]);
    let destination = MAPP.get(&["Root", "Outlines", "Last", "Dest"]).unwrap();
    let page = &destination.as_array().unwrap()[0];

    assert_eq!(first, "outer");
    assert_eq!(second, "inner");
    assert_eq!(page.as_reference().unwrap(), MAPP.pages[8].id);
}

#[test]
fn the_pdf_asks_to_be_printed_without_scaling() {
    let scaling = MAPP.name(&["Root", "ViewerPreferences", "PrintScaling"]);

    assert_eq!(scaling, "None");
}

#[test]
fn a_page_is_a4_to_a_thousandth_of_a_point() {
    let media = MAPP.raw_box(8, "MediaBox");

    assert_near(&media, &[0.0, 0.0, 595.276, 841.890], 0.0005);
}

#[test]
fn the_pdf_has_no_date() {
    assert!(!MAPP.holds_bytes(b"Date"));
}

#[test]
fn the_font_is_embedded_once_as_a_subset() {
    let fonts = MAPP.all("Type", "FontDescriptor");
    assert_eq!(fonts.len(), 1);

    // The name of a subset starts with six letters and a plus.
    let name = fonts[0].get(b"FontName").unwrap().as_name().unwrap();
    assert_eq!(name[6], b'+');

    let file = follow(&MAPP.document, fonts[0], &["FontFile2"]).unwrap();
    assert!(file.as_stream().unwrap().content.len() < 20_000);
}

fn built_by_the_library(name: &str) -> Vec<u8> {
    let layout = Layout::built_in(name).unwrap();
    layout.build().unwrap().pdf().unwrap()
}

#[test]
fn the_same_input_gives_the_same_bytes_in_any_process_and_on_any_number_of_threads() {
    let first = Pdf::new(built_by_the_library("mapp-s34"));
    assert!(first.bytes == built_by_the_library("mapp-s34"));

    let desk = Desk::new();
    for threads in ["1", "5"] {
        let mut command = desk.command("build mapp-s34");
        let output = command.env("RAYON_NUM_THREADS", threads).output().unwrap();

        assert!(output.status.success());
        assert!(first.bytes == desk.read("mapp-s34.pdf"));
    }
}
