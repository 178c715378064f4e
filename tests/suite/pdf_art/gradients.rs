//! Gradients stay vectors, and colours stay what they are.

use super::sample::{Sample, expect_everywhere, messages, stream};
use crate::fixtures::frozen_files;
use crate::pixels::{BLUE, PAPER, PURPLE, RED};
use crate::support::{Desk, assert_says};

const RED_TO_BLUE: &str = "<< /FunctionType 2 /Domain[0 1] /N 1 /C0[1 0 0] /C1[0 0 1] >>";

/// A page of `content`, for which `/S` is a shading with these entries and `/P` its pattern.
fn shaded(entries: &str, content: &str) -> Desk {
    let shading = format!("<< /ColorSpace/DeviceRGB /Function {RED_TO_BLUE} {entries} >>");

    let sample = Sample {
        content,
        resources: "/Shading<< /S 5 0 R >> /Pattern<< /P<< /PatternType 2 /Shading 5 0 R >> >>",
        objects: &[&shading],
        ..Sample::default()
    };
    sample.desk()
}

#[test]
fn a_gradient_stays_vectors_in_every_output() {
    let desk = shaded("/ShadingType 2 /Coords[0 0 100 0]", "/S sh");

    desk.ok("tile a.pdf --strict --ink low -o draft.pdf");
    desk.ok("tile a.pdf --strict -o out.svg");
    desk.ok("tile a.pdf --for pdfx4 -o shop.pdf");

    assert_eq!(desk.read_pdf("draft.pdf").stored_images(), 0);
    assert_eq!(desk.read_pdf("shop.pdf").stored_images(), 0);
    assert!(!desk.read_text("out.svg").contains("<image"));
}

#[test]
fn a_linear_gradient_goes_on_only_past_an_end_that_extends() {
    let desk = shaded(
        "/ShadingType 2 /Coords[20 0 80 0] /Extend[false true]",
        "/S sh",
    );

    let spots = [(10.0, 9.0, PAPER), (50.0, 9.0, PURPLE), (90.0, 9.0, BLUE)];
    expect_everywhere(&desk, "--strict", &spots);
}

#[test]
fn a_radial_gradient_runs_from_its_first_circle_to_its_second() {
    let desk = shaded(
        "/ShadingType 3 /Coords[50 50 45 50 50 15] /Extend[true false]",
        "/S sh",
    );

    let spots = [(50.0, 50.0, PAPER), (80.0, 50.0, PURPLE), (2.0, 2.0, RED)];
    expect_everywhere(&desk, "--strict", &spots);
}

#[test]
fn a_line_may_be_a_gradient() {
    let line = "/Pattern CS /P SCN 10 w 0 50 m 100 50 l S";
    let desk = shaded("/ShadingType 2 /Coords[0 0 100 0]", line);

    expect_everywhere(
        &desk,
        "--strict",
        &[(50.0, 53.0, PURPLE), (50.0, 57.0, PAPER)],
    );
}

#[test]
fn a_draft_warns_of_a_page_that_becomes_pixels() {
    let sample = Sample {
        content: "/G gs 0 0 50 50 re f",
        resources: "/ExtGState<< /G<< /BM/Multiply >> >>",
        ..Sample::default()
    };
    let desk = sample.desk();

    assert_eq!(messages(&desk, "", "warnings"), "");
    assert_says(
        &messages(&desk, "--ink low", "warnings"),
        &["all of a.pdf", "blend modes"],
    );
}

#[test]
fn four_spot_colours_are_not_taken_for_cmyk() {
    let first_is_red = stream(
        "/FunctionType 4 /Domain[0 1 0 1 0 1 0 1] /Range[0 1 0 1 0 1]",
        "{ pop pop pop 0 0 }",
    );
    let sample = Sample {
        content: "/C cs 1 0 0 0 scn 0 0 100 100 re f",
        resources: "/ColorSpace<< /C[/DeviceN[/Ruby/Gold/Moss/Sky] /DeviceRGB 5 0 R] >>",
        objects: &[&first_is_red],
        ..Sample::default()
    };

    expect_everywhere(&sample.desk(), "", &[(50.0, 50.0, RED)]);
}

#[test]
fn a_stored_pdf_still_shows_that_a_page_with_a_gradient_has_not_changed() {
    let answer = frozen_files().json("build gradient.toml --since gradient-since.pdf -o new.pdf");

    assert_eq!(answer["sheets"], 0);
}
