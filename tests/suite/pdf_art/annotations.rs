//! Comments, stamps and form fields print as their flags say.

use super::sample::{Sample, expect_everywhere, messages, stream};
use crate::pixels::{PAPER, RED};
use crate::support::{Desk, assert_says};

/// A blank page with one annotation in its middle. Object 5 is a red drawing, and 6 a hidden layer.
fn annotated(entries: &str) -> Desk {
    let drawing = stream("/Subtype/Form /BBox[0 0 1 1]", "1 0 0 rg 0 0 1 1 re f");

    let sample = Sample {
        page: &format!("/Annots[<< /Rect[40 40 60 60] {entries} >>]"),
        catalog: "/OCProperties<< /OCGs[6 0 R] /D<< /OFF[6 0 R] >> >>",
        objects: &[&drawing, "<< /Type/OCG /Name(Drafts) >>"],
        ..Sample::default()
    };
    sample.desk()
}

#[test]
fn a_stamp_is_drawn_only_if_it_prints() {
    // Among the flags, 2 hides, 4 prints and 32 keeps off the screen.
    let cases = [
        ("", PAPER),
        ("/F 4", RED),
        ("/F 6", PAPER),
        ("/F 36", RED),
        ("/F 4 /OC 6 0 R", PAPER),
    ];

    for (entries, color) in cases {
        let desk = annotated(&format!("/Subtype/Stamp /AP<< /N 5 0 R >> {entries}"));

        expect_everywhere(&desk, "--strict", &[(50.0, 50.0, color)]);
    }
}

#[test]
fn what_only_a_viewer_can_draw_is_named_in_a_warning() {
    let cases = [
        ("/Subtype/FreeText /Contents(Hi)", "a text box"),
        ("/Subtype/Widget /FT/Tx /T(Hero) /V(Imp)", "field \"Hero\""),
        ("/Subtype/Link /Border[0 0 2]", "the border of a link"),
    ];

    for (entries, words) in cases {
        let desk = annotated(&format!("/F 4 {entries}"));

        assert_says(&messages(&desk, "", "warnings"), &[words]);
    }
}

#[test]
fn what_puts_no_ink_on_the_page_gets_no_warning() {
    let cases = [
        "/F 4 /Subtype/Link /Border[0 0 0]",
        "/F 4 /Subtype/Widget /FT/Tx /T(Hero)",
        "/Subtype/FreeText /Contents(Hi)",
    ];

    for entries in cases {
        assert_eq!(messages(&annotated(entries), "", "warnings"), "");
    }
}
