//! The boxes that give a page its size.

use super::sample::{Sample, expect_everywhere, messages};
use crate::fixtures::frozen_files;
use crate::pixels::{BLUE, RED, View};
use crate::support::{Desk, assert_near, assert_says, component_size};

const BOXES: &str = "/TrimBox[10 20 90 60] /BleedBox[7 17 93 63]";

/// A blue page with these entries, which is red in the top left 10 mm of the TrimBox of `BOXES`.
fn boxed(page: &str) -> Desk {
    let sample = Sample {
        content: "0 0 1 rg 0 0 100 100 re f 1 0 0 rg 10 50 10 10 re f",
        page,
        ..Sample::default()
    };
    sample.desk()
}

#[test]
fn tiling_a_page_that_is_larger_than_its_trim_box_warns() {
    let warnings = messages(&boxed(BOXES), "", "warnings");

    assert_says(&warnings, &["100 × 100 mm", "TrimBox is 80 × 40 mm"]);
}

#[test]
fn a_trim_box_that_is_the_whole_page_gets_no_warning() {
    assert_eq!(
        messages(&boxed("/TrimBox[0 0 100 100]"), "", "warnings"),
        ""
    );
}

#[test]
fn page_box_chooses_the_size() {
    let cases = [
        ("crop", [100.0, 100.0]),
        ("bleed", [86.0, 46.0]),
        ("trim", [80.0, 40.0]),
    ];

    for (word, size) in cases {
        let answer = boxed(BOXES).json(&format!("tile a.pdf --strict --page-box {word}"));

        assert_near(&component_size(&answer), &size, 0.001);
    }
}

#[test]
fn the_trim_box_turns_with_its_page() {
    // Each rotation has the x and y of the middle of the red square.
    let cases = [
        (0, 5.0, 5.0),
        (90, 35.0, 5.0),
        (180, 75.0, 35.0),
        (-90, 5.0, 75.0),
    ];

    for (rotation, x, y) in cases {
        let desk = boxed(&format!("{BOXES} /CropBox[5 5 95 80] /Rotate {rotation}"));

        expect_everywhere(&desk, "--page-box trim", &[(x, y, RED), (20.0, 20.0, BLUE)]);
    }
}

#[test]
fn a_crop_box_counts_as_far_as_it_lies_on_the_page() {
    let cases = [
        ("/CropBox[60 80 10 20]", [50.0, 60.0]),
        ("/CropBox[-50 -50 30 200]", [30.0, 100.0]),
        ("/CropBox[0 0 0 0]", [100.0, 100.0]),
    ];

    for (entries, size) in cases {
        let answer = boxed(entries).json("tile a.pdf");

        assert_near(&component_size(&answer), &size, 0.001);
    }
}

#[test]
fn a_missing_box_gets_a_note() {
    let notes = messages(&boxed(""), "--page-box trim", "notes");

    assert_says(&notes, &["no TrimBox"]);
}

#[test]
fn an_unknown_box_is_refused() {
    assert_says(
        &boxed("").fails("tile a.pdf --page-box trimm"),
        &["\"trim\""],
    );
}

#[test]
fn an_image_shows_just_the_box_that_it_names() {
    let view = View::of_layout(&frozen_files(), "page-box");

    // The page has a blue margin around its TrimBox.
    view.expect(&[(1.0, 1.0, RED), (49.0, 1.0, RED)]);
}
