//! `--seams cells`: sheets that part along the edges of cells.

use kurbo::{BezPath, Shape};
use serde_json::json;

use super::outline::{outline, point, sheet_count};
use crate::dice::Dice;
use crate::fixtures::board;
use crate::pixels::{PAPER, RED, View};
use crate::support::{Desk, assert_says, list};

#[test]
fn every_cell_lies_whole_on_one_sheet() {
    let mut dice = Dice(5);

    for _ in 0..30 {
        let layout = dice.board(25.0, 80.0);
        let gap = dice.pick(&[0, 0, 4]);
        let orientation = dice.pick(&["auto", "mixed"]);
        let desk = Desk::with(&format!("{layout}gap = '{gap}mm'"));

        let built = desk.json(&format!(
            "build game --seams cells --orientation {orientation}"
        ));
        let sheets: Vec<BezPath> = list(&built["pages"]).iter().map(outline).collect();

        for cell in list(&desk.json("cells game")) {
            let center = point(&cell["center_mm"]);
            let sheet = sheets.iter().find(|sheet| sheet.contains(center)).unwrap();
            for corner in list(&cell["corners_mm"]) {
                assert!(sheet.contains(point(corner).lerp(center, 0.01)));
            }
        }
    }
}

/// The cells of a board in one direction.
struct Run {
    count: f64,
    /// How far it is from one cell to the next.
    pitch: f64,
    /// How much longer a block of cells is than its count times the pitch.
    overhang: f64,
}

impl Run {
    /// How many blocks hold the cells, if the paper can print a length of `window`.
    fn blocks(&self, window: f64) -> f64 {
        // Every block but the last gives 10 mm to its glue strip.
        let in_inner_block = ((window - 10.0 - self.overhang) / self.pitch).floor();
        let in_last_block = ((window - self.overhang) / self.pitch).floor();

        1.0 + ((self.count - in_last_block).max(0.0) / in_inner_block).ceil()
    }
}

#[test]
fn cell_seams_need_no_more_sheets_than_plain_blocks() {
    let mut dice = Dice(6);

    for _ in 0..15 {
        let width = dice.whole(20, 70) as f64;
        let height = dice.whole(20, 80) as f64;
        let rows = dice.whole(2, 20) as f64;
        let columns = dice.whole(2, 20) as f64;
        let keys = format!(
            "
            grid = 'hex'
            cell-width = '{width}mm'
            cell-height = '{height}mm'
            rows = {rows}
            columns = {columns}
            "
        );

        let across = Run {
            count: columns,
            pitch: width,
            overhang: width / 2.0,
        };
        let down = Run {
            count: rows,
            pitch: height * 0.75,
            overhang: height / 4.0,
        };
        let portrait = across.blocks(190.0) * down.blocks(277.0);
        let landscape = across.blocks(277.0) * down.blocks(190.0);

        let sheets = sheet_count(&board(&keys), "game --seams cells");

        assert!(sheets as f64 <= portrait.min(landscape), "{keys}");
    }
}

#[test]
fn squares_are_parted_on_a_grid_line() {
    let desk = board(
        "
        grid = 'square'
        side = '25mm'
        rows = 10
        columns = 13
        ",
    );

    let info = desk.json("info game --seams cells --overlap 0 --orientation portrait");

    assert_eq!(info["sheets"], 2);
    assert_eq!(
        info["pages"][1]["source_mm"],
        json!([175.0, 0.0, 150.0, 250.0])
    );
}

#[test]
fn a_glue_strip_follows_the_seam_and_continues_the_artwork() {
    let desk = board(
        "
        grid = 'hex'
        across-flats = '40mm'
        rows = 1
        columns = 9
        fill = 'red'
        ",
    );

    let pdf = desk.pdf("game --seams cells --orientation landscape");

    let whole_cells = (pdf.pages[0].trim.width() / 40.0 + 0.01).floor();
    let seam = whole_cells * 40.0;
    View::of_page(&pdf, 0, 5.0).expect(&[(seam + 9.0, 23.0, RED), (seam + 11.0, 23.0, PAPER)]);
}

#[test]
fn a_cell_larger_than_the_paper_says_what_would_fit() {
    let desk = board(
        "
        grid = 'square'
        side = '200mm'
        rows = 2
        columns = 2
        ",
    );

    let errors = desk.fails("build game --seams cells");

    assert_says(&errors, &["200 × 200 mm", "180 × 180 mm", "paper = \"A3\""]);
}
