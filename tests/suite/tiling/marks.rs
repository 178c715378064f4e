//! What is printed round a board's sheet to help with cutting and joining it.

use kurbo::{Line, Point, Rect, Shape};

use crate::fixtures::{HAIRLINE, board};
use crate::reader::{Page, Path};
use crate::support::{Desk, assert_close, assert_says};

#[test]
fn marks_stay_off_the_board_and_off_the_papers_edge() {
    assert_marks_are_in_the_margins(&Desk::new(), "mapp-s40");
}

#[test]
fn marks_find_room_beside_a_board_that_fills_the_window() {
    let desk = board(
        "
        grid = 'square'
        cell-width = '55mm'
        cell-height = '81.1mm'
        rows = 10
        columns = 10
        ",
    );

    assert_marks_are_in_the_margins(&desk, "game");
}

fn assert_marks_are_in_the_margins(desk: &Desk, arguments: &str) {
    assert!(desk.warnings(arguments).is_empty());

    for page in desk.pdf(arguments).pages {
        // A printer cannot reach the outer 4 mm of the paper.
        let printable = page.media.inset(-3.99);
        let marks = page.lines(HAIRLINE);

        for mark in &marks {
            let ink = mark.bounding_box().inset(HAIRLINE / 2.0);
            assert!(printable.contains_rect(mark.bounding_box()));
            assert!(ink.intersect(page.trim).is_zero_area());
        }

        for run in &page.texts {
            let foot = run.matrix * Point::ZERO;
            let top = run.matrix * Point::new(0.0, 0.7);
            for corner in [foot, top] {
                assert!(printable.contains(corner), "{}", run.text);
                assert!(!page.trim.contains(corner), "{}", run.text);
            }
        }

        assert_each_side_has_two_marks(page.trim, &marks);
    }
}

fn assert_each_side_has_two_marks(trim: Rect, marks: &[Line]) {
    for x in [trim.x0, trim.x1] {
        let is_in_line = |mark: &&Line| are_at(x, [mark.p0.x, mark.p1.x]);
        assert!(marks.iter().filter(is_in_line).count() >= 2, "at x = {x}");
    }

    for y in [trim.y0, trim.y1] {
        let is_in_line = |mark: &&Line| are_at(y, [mark.p0.y, mark.p1.y]);
        assert!(marks.iter().filter(is_in_line).count() >= 2, "at y = {y}");
    }
}

fn are_at(position: f64, ends: [f64; 2]) -> bool {
    ends.iter().all(|end| (end - position).abs() < 0.01)
}

#[test]
fn a_small_margin_warns_unless_marks_are_off() {
    let desk = board(
        "
        grid = 'square'
        side = '20mm'
        rows = 14
        columns = 10
        ",
    );

    assert_eq!(desk.warnings("game --margin 5mm"), ["small-margin"]);
    assert!(desk.warnings("game --margin 5mm --marks none").is_empty());
}

/// A sheet at the left of a board, with neighbours above, below and to the right.
fn sheet_a2() -> Page {
    Desk::new().pdf("mapp-s40").pages.remove(2)
}

fn has_hairline_of_length(page: &Page, length: f64, tolerance: f64) -> bool {
    let lines = page.lines(HAIRLINE);
    lines
        .iter()
        .any(|line| (line.length() - length).abs() < tolerance)
}

#[test]
fn a_sheet_says_how_it_joins_its_neighbours() {
    let text = sheet_a2().text();

    assert_says(&text, &["outer · sheet A2 · 3 of 8"]);
    assert_says(&text, &["lay on A1", "glue B2", "glue A3"]);
}

#[test]
fn a_sheet_has_a_ruler_to_check_its_scale() {
    let page = sheet_a2();

    assert_says(&page.text(), &["100%", "100 mm", "4 in"]);
    assert!(has_hairline_of_length(&page, 4.0 * 25.4, 0.01));
}

#[test]
fn dashes_show_where_the_glue_strips_start() {
    let page = sheet_a2();

    let dashed = page.strokes(HAIRLINE).filter(|path| path.is_dashed);
    let lines: Vec<Line> = dashed.flat_map(Path::lines).collect();

    assert_close(lines[0].p0.x, page.trim.x1, HAIRLINE);
    assert_close(lines[1].p0.y, page.trim.y1, HAIRLINE);
}

#[test]
fn a_cut_line_runs_the_whole_edge_with_its_glue_strip() {
    assert!(has_hairline_of_length(&sheet_a2(), 152.5 + 10.0, 0.2));
}

#[test]
fn the_guide_names_every_sheet_in_order() {
    let pdf = Desk::new().pdf("mapp-s40 --guide");
    let guide = &pdf.pages[0];

    assert_eq!(pdf.pages.len(), 16);
    assert_says(
        &guide.text(),
        &["outer", "385 × 620 mm", "A1\n1\nB1\n2\nA2\n3", "B4\n8"],
    );
    assert!(guide.find("B1").x > guide.find("A1").x);
}
