//! Allowances for a home printer: calibration, scale correction and low ink.

use kurbo::Line;

use crate::fixtures::{GRID_LINE, HAIRLINE, board};
use crate::pixels::{BLACK, PAPER, View};
use crate::reader::{Pdf, bounds, dimensions};
use crate::support::{Desk, assert_close, assert_near, assert_says};

#[test]
fn scale_correction_stretches_the_papers_own_axis() {
    let desk = board(
        "
        grid = 'square'
        cell-width = '63mm'
        cell-height = '88mm'
        rows = 1
        columns = 1
        ",
    );
    let cases = [
        ("portrait", [210.0, 297.0], [63.0, 88.889]),
        ("landscape", [297.0, 210.0], [63.636, 88.0]),
    ];

    for (orientation, paper, cell) in cases {
        let page = desk.first_page(&format!(
            "game --scale-correction 100mm,99mm --orientation {orientation}"
        ));

        assert_near(&dimensions(bounds(page.points(GRID_LINE))), &cell, 0.01);
        assert_near(&dimensions(page.trim), &cell, 0.01);
        assert_near(&dimensions(page.media), &paper, 0.001);
    }
}

fn calibration_sheet() -> Pdf {
    let desk = Desk::new();
    desk.ok("calibrate --paper letter");
    desk.read_pdf("calibration.pdf")
}

#[test]
fn the_calibration_sheet_has_lines_of_100_mm_both_ways() {
    let mut lines: Vec<Line> = calibration_sheet().pages[0].lines(HAIRLINE);
    lines.retain(|line| line.length() > 50.0);

    assert_close(lines[0].p1.x - lines[0].p0.x, 100.0, 0.01);
    assert_close(lines[1].p1.y - lines[1].p0.y, 100.0, 0.01);
}

#[test]
fn the_calibration_sheet_has_its_cross_and_its_grid_back_to_back() {
    let pdf = calibration_sheet();

    let front = bounds(pdf.pages[0].points(0.4)).center();
    let back = bounds(pdf.pages[1].points(HAIRLINE)).center();

    let middle_of_letter = [215.9 / 2.0, 279.4 / 2.0];
    assert_near(&[front.x, front.y], &middle_of_letter, 0.01);
    assert_near(&[back.x, back.y], &middle_of_letter, 0.01);
}

#[test]
fn the_calibration_sheet_names_the_settings_that_it_measures() {
    let text = calibration_sheet().page_texts().concat();

    assert_says(&text, &["scale-correction", "back-offset"]);
}

#[test]
fn low_ink_is_pale_and_keeps_lines_and_text_dark() {
    let desk = board(
        "
        grid = 'square'
        side = '30mm'
        rows = 1
        columns = 1
        border = '9mm'
        background = 'black'
        fill = 'navy'
        stroke = { width = '1mm' }
        cells = [{ text = '█', color = 'white' }]
        ",
    );

    let view = View::of_layout(&desk, "game --ink low");

    view.expect(&[(4.0, 4.0, PAPER), (9.0, 20.0, BLACK)]);
    assert!(view.at(12.0, 12.0)[0] > 215, "the fill is pale");
    assert!(view.at(24.0, 24.0)[0] < 90, "the text is dark");
}
