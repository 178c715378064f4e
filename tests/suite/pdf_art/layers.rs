//! Layers print as their file says.

use super::sample::{Sample, expect_everywhere, messages, stream};
use crate::pixels::{PAPER, RED};
use crate::support::{Desk, assert_says};

const ASKS_AT_PRINTING: &str = "/AS[<< /Event/Print /Category[/Print] /OCGs[5 0 R] >>]";

/// A red page that belongs to `owner`. Object 5 is the layer "Guides" with the print state `state`,
/// and object 6 is a plain layer.
fn layered(state: &str, settings: &str, owner: &str) -> Desk {
    let guides =
        format!("<< /Type/OCG /Name(Guides) /Usage<< /Print<< /PrintState/{state} >> >> >>");
    let (reference, membership) = match owner {
        "" => ("5 0 R", "null".to_owned()),
        _ => ("7 0 R", format!("<< /Type/OCMD {owner} >>")),
    };
    let form = stream(
        &format!("/Subtype/Form /BBox[0 0 100 100] /OC {reference}"),
        "1 0 0 rg 50 0 50 100 re f",
    );

    let sample = Sample {
        content: "/OC /L BDC 1 0 0 rg 0 0 50 100 re f EMC /X Do",
        resources: &format!("/Properties<< /L {reference} >> /XObject<< /X 8 0 R >>"),
        catalog: &format!("/OCProperties<< /OCGs[5 0 R 6 0 R] /D<< {settings} >> >>"),
        objects: &[&guides, "<< /Type/OCG /Name(Art) >>", &membership, &form],
        ..Sample::default()
    };
    sample.desk()
}

#[track_caller]
fn expect_page(desk: &Desk, color: [u8; 3]) {
    expect_everywhere(desk, "", &[(25.0, 50.0, color), (75.0, 50.0, color)]);
}

#[test]
fn a_layer_that_does_not_print_is_left_out_with_a_note() {
    let desk = layered("OFF", ASKS_AT_PRINTING, "");

    expect_page(&desk, PAPER);
    assert_says(&messages(&desk, "--strict", "notes"), &["\"Guides\""]);
}

#[test]
fn a_hidden_layer_that_prints_is_drawn() {
    let desk = layered("ON", &format!("/OFF[5 0 R] {ASKS_AT_PRINTING}"), "");

    expect_page(&desk, RED);
}

#[test]
fn a_layer_that_only_some_viewers_leave_out_is_named_in_a_warning() {
    let desk = layered("OFF", "", "");

    expect_page(&desk, PAPER);
    assert_says(&messages(&desk, "", "warnings"), &["\"Guides\""]);
}

#[test]
fn content_of_several_layers_follows_its_rule() {
    let cases = [
        ("/OCGs[5 0 R 6 0 R]", RED),
        ("/OCGs[5 0 R 6 0 R] /P/AllOn", PAPER),
        ("/VE[/And 6 0 R [/Not 5 0 R]]", RED),
        ("/OCGs 6 0 R /VE[/Or 5 0 R [/Not 6 0 R]]", PAPER),
    ];

    for (rule, color) in cases {
        expect_page(&layered("OFF", ASKS_AT_PRINTING, rule), color);
    }
}

#[test]
fn content_for_when_a_layer_is_off_is_left_out_while_all_are_on() {
    expect_page(&layered("ON", "", "/OCGs 6 0 R /P/AllOff"), PAPER);
}
