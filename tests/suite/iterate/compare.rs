//! `compare`, which tries several values of a key.

use crate::fixtures::board;
use crate::reader::Page;
use crate::support::{Desk, assert_close, assert_near, assert_says, list};

/// Three sizes of cell, each on two papers.
const SIX_VARIANTS: &str =
    "compare game --vary board.b.side=19mm,20mm..30mm:10mm --vary print.paper=A4,A3 -o out.pdf";

fn hundred_squares() -> Desk {
    board(
        "
        grid = 'square'
        side = '10mm'
        rows = 10
        columns = 10
        ",
    )
}

#[test]
fn compare_tries_every_combination() {
    let answer = hundred_squares().json(SIX_VARIANTS);

    let variants = list(&answer).iter();
    let sheets: Vec<_> = variants.map(|variant| variant["sheets"].clone()).collect();
    assert_eq!(sheets, [1, 1, 2, 1, 4, 2]);
}

/// The length of the first side of each thin, closed outline with four corners.
fn outline_widths(page: &Page) -> Vec<f64> {
    let mut widths = Vec::new();

    for path in &page.paths {
        let is_thin = path.width.is_some_and(|width| width < 0.11);
        if is_thin && path.figures[0].len() == 5 {
            widths.push(path.lines()[0].length());
        }
    }

    widths
}

#[test]
fn compare_prints_boards_at_one_scale_and_cells_at_true_size() {
    let desk = hundred_squares();

    desk.ok(SIX_VARIANTS);

    let pdf = desk.read_pdf("out.pdf");
    let boards = outline_widths(&pdf.pages[0]);
    let cells = outline_widths(&pdf.pages[1]);
    assert_close(boards[4] / boards[0], 30.0 / 19.0, 0.001);
    assert_near(&cells, &[19.0, 19.0, 20.0, 20.0, 30.0, 30.0], 0.01);
}

#[test]
fn compare_lists_the_size_of_a_cell_in_each_variant() {
    let table = Desk::new().ok("compare mapp-s40 --vary board.outer.side=34px,35px");

    assert_says(&table, &["60 × 68 mm", "62 × 70 mm"]);
}

#[test]
fn a_varied_key_without_its_table_is_pointed_there() {
    let errors = hundred_squares().fails("compare game --vary paper=A4,A3");

    assert_says(&errors, &["--vary paper=A4", "under [print]"]);
}
