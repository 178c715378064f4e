//! The pages and metadata of a PDF/X file.

use std::sync::LazyLock;

use resvg::usvg::roxmltree::Document;

use crate::fixtures::CARDS;
use crate::reader::{MM_PER_POINT, Pdf};
use crate::support::{Desk, assert_near};

static PDFX4: LazyLock<Pdf> = LazyLock::new(|| Desk::with(CARDS).pdf("game --for pdfx4"));

#[test]
fn each_copy_has_a_page_for_its_front_and_then_one_for_its_back() {
    assert_eq!(
        PDFX4.page_texts(),
        ["Imp", "Back", "Imp", "Back", "Orc", "Back"]
    );
}

#[test]
fn a_page_has_the_shops_bleed_in_place_of_the_layouts() {
    for (name, expected) in [("TrimBox", [63.0, 88.0]), ("BleedBox", [69.0, 94.0])] {
        let [left, bottom, right, top] = PDFX4.raw_box(0, name).try_into().unwrap();
        let width = (right - left) * MM_PER_POINT;
        let height = (top - bottom) * MM_PER_POINT;

        assert_near(&[width, height], &expected, 0.001);
    }
}

#[test]
fn a_page_has_crop_marks_outside_its_bleed() {
    let page = &PDFX4.pages[0];
    let bleed = page.trim.inset(3.0);

    let marks = page.lines(0.25 * MM_PER_POINT);

    assert_eq!(marks.len(), 8);
    for mark in marks {
        assert!((mark.length() - 6.0).abs() < 0.01, "{mark:?}");
        assert!(!bleed.contains(mark.p0), "{mark:?}");
    }
}

#[test]
fn black_text_is_pure_black_and_overprints() {
    let black = &PDFX4.pages[0].texts[0];

    assert_eq!(black.color, [0.0, 0.0, 0.0, 1.0]);
    assert!(black.overprints);
}

#[test]
fn white_text_has_no_ink_and_knocks_out() {
    let white = &PDFX4.pages[1].texts[0];

    assert_eq!(white.color, [0.0; 4]);
    assert!(!white.overprints);
}

#[test]
fn the_date_comes_from_the_environment() {
    let date = PDFX4.string(&["Info", "CreationDate"]);

    // The desk sets SOURCE_DATE_EPOCH to this moment.
    assert_eq!(date, "D:20231114221320+00'00'");
}

#[test]
fn the_xmp_repeats_the_title_the_date_and_the_standard() {
    let metadata = PDFX4.get(&["Root", "Metadata"]).unwrap();
    let packet = str::from_utf8(&metadata.as_stream().unwrap().content).unwrap();

    let xml = Document::parse(packet).unwrap();
    let texts: Vec<&str> = xml.descendants().filter_map(|node| node.text()).collect();

    for expected in ["A <b> & Ü", "2023-11-14T22:13:20+00:00", "PDF/X-4"] {
        assert!(texts.contains(&expected), "no {expected} in {packet}");
    }
}

#[test]
fn the_same_date_gives_the_same_bytes() {
    let again = Desk::with(CARDS).pdf("game --for pdfx4");

    assert!(again.bytes == PDFX4.bytes);
}

#[test]
fn each_standard_has_its_version_of_pdf() {
    let pdfx1a = Desk::with(CARDS).pdf("game --for pdfx1a");

    assert!(pdfx1a.bytes.starts_with(b"%PDF-1.4"));
    assert!(PDFX4.bytes.starts_with(b"%PDF-1.6"));
}
