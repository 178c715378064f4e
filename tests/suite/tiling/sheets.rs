//! How a board is shared out among sheets.

use kurbo::{Rect, Size};
use serde_json::Value;

use crate::dice::Dice;
use crate::fixtures::{GRID_LINE, board};
use crate::reader::{dimensions, sides};
use crate::support::{
    Desk, assert_close, assert_near, assert_says, component_size, list, numbers, texts_of,
};

#[test]
fn an_exact_fit_costs_no_extra_sheet() {
    // The board is twice 190 × 277 mm, which is A4 less its margins.
    let desk = board(
        "
        grid = 'square'
        cell-width = '38mm'
        cell-height = '55.4mm'
        rows = 10
        columns = 10
        ",
    );

    assert_eq!(desk.pdf("game --overlap 0").pages.len(), 4);
}

/// The part of the board that a page says it keeps.
fn source(page: &Value) -> Rect {
    let [x, y, width, height] = numbers(&page["source_mm"]).try_into().unwrap();
    Rect::from_origin_size((x, y), (width, height))
}

#[test]
fn the_trim_boxes_cover_the_board_once() {
    let mut dice = Dice(2);

    for _ in 0..25 {
        let desk = Desk::with(&(dice.board(20.0, 70.0) + "background = 'ivory'"));
        let margin = dice.whole(0, 25) as f64;
        let overlap = dice.whole(0, 30);
        let paper = dice.pick(&["A4", "A5", "Legal"]);
        let arguments = format!("game --margin {margin}mm --overlap {overlap}mm --paper {paper}");

        let info = desk.json(&format!("info {arguments}"));
        let pdf = desk.pdf(&arguments);

        let [width, height] = component_size(&info);
        let parts: Vec<Rect> = list(&info["pages"]).iter().map(source).collect();
        assert_cover_once(&parts, Size::new(width, height).to_rect());

        for (&part, page) in parts.iter().zip(&pdf.pages) {
            assert_near(&dimensions(page.trim), &dimensions(part), 0.001);
            assert!(page.media.inset(0.001 - margin).contains_rect(page.trim));
        }
    }
}

fn assert_cover_once(parts: &[Rect], board: Rect) {
    assert_close(parts.iter().map(Rect::area).sum(), board.area(), 0.1);

    for (index, &part) in parts.iter().enumerate() {
        assert!(board.inset(0.001).contains_rect(part));
        for earlier in &parts[..index] {
            assert!(earlier.intersect(part).area() < 0.01);
        }
    }
}

#[test]
fn a_blank_sheet_is_left_out() {
    let desk = board(
        "
        grid = 'triangle'
        shape = 'triangle'
        per-side = 10
        side = '70mm'
        ",
    );

    let info = desk.json("info game --orientation portrait");

    // Of 4 × 3 sheets the top row reaches down 199 mm, where the triangle spans 235 to 465 mm.
    let names = texts_of(&info["pages"], "sheet");
    assert_eq!(names.join(" "), "B1 C1 A2 B2 C2 D2 A3 B3 C3 D3");
}

#[test]
fn fitted_paper_has_the_board_as_its_trim_box() {
    let pdf = Desk::new().pdf("mapp-s40 --paper fit");

    let trim = sides(pdf.pages[0].trim);
    assert_eq!(pdf.pages.len(), 2);
    assert_near(&trim, &[10.0, 10.0, 395.0, 630.0], 0.001);
}

#[test]
fn fitted_paper_is_no_larger_than_a_pdf_allows() {
    let errors = Desk::new().fails("build mapp-s40 --paper fit --set scale.mm-per-px=10");

    assert_says(&errors, &["5080 mm"]);
}

#[test]
fn a_page_holds_only_the_cells_that_touch_it() {
    let desk = board(
        "
        grid = 'hex'
        side = '11mm'
        rows = 40
        columns = 60
        ",
    );

    for page in desk.pdf("game").pages {
        // The glue strip is 10 mm wide, and a cell that touches it reaches less than 24 mm further.
        let near = page.trim.inset(10.0 + 24.0);

        for point in page.points(GRID_LINE) {
            assert!(near.contains(point), "{point:?}");
        }
    }
}
