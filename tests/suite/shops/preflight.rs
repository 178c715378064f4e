//! What is caught before files go to a shop, and the proof.

use image::ImageFormat;
use serde_json::Value;

use super::card::card;
use crate::fixtures::CARDS;
use crate::pixels::picture;
use crate::support::{Desk, assert_near, assert_says, list, string};

/// A card with one element, beside a dark picture of 100 × 100 pixels as `a.png`.
fn card_with(element_keys: &str) -> Desk {
    let desk = card(&format!("{{ {element_keys} }}"));
    let dark = picture(ImageFormat::Png, 100, 100, |_, _| [9, 9, 9, 255]);
    desk.write("a.png", dark);
    desk
}

/// Checks that the element causes one warning, and is built unless warnings are to be errors.
#[track_caller]
fn assert_warns(element_keys: &str, code: &str) {
    let desk = card_with(element_keys);

    let answer = desk.json("build game --for pdfx4");

    assert_one_finding(&desk, &answer["warnings"], code);
    assert!(desk.path("game.pdf").exists());
    desk.fails("build game --for pdfx4 --strict");
}

/// Checks that the element causes one error, and is not built.
#[track_caller]
fn assert_stops(element_keys: &str, code: &str) {
    let desk = card_with(element_keys);

    let answer = desk.failure_json("build game --for pdfx4");

    assert_one_finding(&desk, &answer["errors"], code);
    assert!(!desk.path("game.pdf").exists());
    desk.fails("build game --for pdfx4 --strict");
}

/// Checks that there is just one finding, and that it points at the element and at the card's row.
#[track_caller]
fn assert_one_finding(desk: &Desk, findings: &Value, code: &str) {
    assert_eq!(list(findings).len(), 1, "{findings}");

    let finding = &findings[0];
    assert_eq!(finding["code"], code);
    assert_eq!(finding["line"], desk.line_of("front ="));

    let row = desk.place_of("cards =");
    assert_says(string(&finding["notes"][0]), &["\"Imp\"", &row]);
}

#[test]
fn an_image_of_100_pixels_to_the_inch_is_an_error() {
    let image = "kind = 'image', file = 'a.png', x = '9mm', y = '9mm', size = '1in'";

    assert_stops(image, "low-resolution");
}

#[test]
fn an_image_of_200_pixels_to_the_inch_warns() {
    let image = "kind = 'image', file = 'a.png', x = '9mm', y = '9mm', size = '0.5in'";

    assert_warns(image, "low-resolution");
}

#[test]
fn text_near_the_cut_warns() {
    let text = "kind = 'text', text = '{name}', x = '1mm', y = '9mm'";

    assert_warns(text, "unsafe-text");
}

#[test]
fn text_across_the_cut_is_an_error() {
    let text = "kind = 'text', text = '{name}', x = '-1mm', y = '9mm'";

    assert_stops(text, "unsafe-text");
}

#[test]
fn a_fill_that_ends_inside_the_bleed_warns() {
    let rect = "kind = 'rect', x = '-1mm', y = '9mm', size = '20mm', fill = 'red'";

    assert_warns(rect, "short-bleed");
}

#[test]
fn a_very_thin_line_warns() {
    let ring = "kind = 'ellipse', x = '9mm', y = '9mm', size = '9mm', stroke = { width = '0.1pt' }";

    assert_warns(ring, "hairline");
}

#[test]
fn tiny_text_warns() {
    let text = "kind = 'text', text = 'a', x = '9mm', y = '9mm', font-size = '4pt'";

    assert_warns(text, "tiny-text");
}

#[test]
fn small_text_in_several_inks_warns() {
    let text = "kind = 'text', text = 'a', x = '9mm', y = '9mm', font-size = '7pt', color = 'teal'";

    assert_warns(text, "multi-ink-text");
}

#[test]
fn given_inks_past_the_limit_are_an_error() {
    let rect = "kind = 'rect', fill = 'cmyk(90, 90, 90, 90)'";

    assert_stops(rect, "too-much-ink");
}

#[test]
fn a_draft_with_a_missing_image_may_be_a_proof_but_not_go_to_a_shop() {
    let desk = card("{ kind = 'image', file = 'no.png' }");

    let errors = desk.fails("build game --for pdfx4 --draft");

    assert_says(&errors, &["error: there is no file no.png"]);
    desk.ok("build game --for pdfx4 --draft --proof");
}

#[test]
fn a_proof_sums_up_and_shows_each_different_face_once() {
    let pdf = Desk::with(CARDS).pdf("game --proof --for meinspiel");

    let summary = pdf.pages[0].text();
    assert_says(&summary, &["d: 3 cards", "63 × 88 mm"]);
    assert_says(&summary, &["2 different fronts", "one back for all"]);
    assert_eq!(pdf.pages.len(), 4);
}

#[test]
fn a_proof_draws_the_bleed_the_cut_and_the_safe_area() {
    let pdf = Desk::with(CARDS).pdf("game --proof --for meinspiel");

    let lines = pdf.pages[1].strokes(0.25);
    let widths: Vec<f64> = lines.map(|line| line.bounds().width()).collect();
    assert_near(&widths, &[69.0, 63.0, 55.0], 0.01);
}
