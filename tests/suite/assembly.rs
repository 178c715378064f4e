//! Sheets cut out and put together again.

use kurbo::{BezPath, Point, Rect, Shape};
use serde_json::{Value, json};

use crate::boards::desk;
use crate::pixels::{PAPER, View};
use crate::support::{Desk, Dice, assert_near, assert_says, list, numbers};
use crate::tiling::HAIRLINE;

const BIG_MAP: &str =
    "grid = 'hex'; top = 'flat'; across-flats = '19mm'; rows = 126; columns = 190";

fn point(pair: &Value) -> Point {
    Point::new(numbers(pair)[0], numbers(pair)[1])
}

/// The part of the board that a page says it shows.
fn outline(page: &Value) -> BezPath {
    let mut path = BezPath::new();
    for ring in list(&page["outline_mm"]).iter().map(list) {
        path.move_to(point(&ring[0]));
        ring[1..]
            .iter()
            .for_each(|corner| path.line_to(point(corner)));
        path.close_path();
    }
    path
}

fn sheets(desk: &Desk, arguments: &str) -> u64 {
    desk.json(&format!("build {arguments} --marks none"))["sheets"]
        .as_u64()
        .unwrap()
}

#[test]
fn the_assembled_sheets_are_the_board() {
    const PER_MM: f64 = 2.5;
    let mut dice = Dice(4);
    let modes = [
        "",
        "--orientation mixed",
        "--seams cells",
        "--seams cells --orientation mixed",
    ];
    for flags in modes.iter().cycle().take(12) {
        let keys = "background = 'khaki'\nfill = ['plum', 'skyblue', 'salmon']\nstroke = { color = 'gray', width = '1.2mm' }\n\
                    draw = [{ kind = 'ellipse', stroke = { color = 'teal', width = '3mm' } }]";
        let desk = Desk::with(&(dice.board(22.0, 38.0) + keys));
        let arguments = format!(
            "game {flags} --paper A6 --overlap {}mm",
            dice.pick(&[0, 6, 10])
        );
        let whole = View::of_page(&desk.pdf("game --paper fit --marks none"), 0, PER_MM);
        let (info, pdf) = (
            desk.json(&format!("info {arguments}")),
            desk.pdf(&arguments),
        );
        let [width, height] = ["width_mm", "height_mm"]
            .map(|side| (info["components"][0][side].as_f64().unwrap() * PER_MM) as usize);
        let mut layers = vec![0; width * height];
        for (index, page) in list(&info["pages"]).iter().enumerate() {
            let (kept, view) = (outline(page), View::of_page(&pdf, index, PER_MM));
            let (bounds, drawn) = (kept.bounding_box(), &pdf.pages[index]);
            let to_board = bounds.origin() - drawn.trim.origin();
            assert!(drawn.media.inset(-9.99).contains_rect(drawn.trim));
            // No line leaves ink on what is kept, and one runs just outside each of its edges.
            let lines: Vec<kurbo::Line> = drawn
                .strokes(HAIRLINE)
                .flat_map(|path| path.segments())
                .map(|(a, b)| kurbo::Line::new(a + to_board, b + to_board))
                .collect();
            assert!(
                lines
                    .iter()
                    .all(|line| !kept.contains(line.midpoint()) && !kept.contains(line.p0)),
                "{arguments}"
            );
            for edge in kept.segments().filter(|edge| edge.perimeter(0.01) > 1.0) {
                let middle = kurbo::ParamCurve::eval(&edge, 0.5);
                let distances = lines.iter().map(|line| {
                    kurbo::ParamCurveNearest::nearest(line, middle, 0.001)
                        .distance_sq
                        .sqrt()
                });
                assert!(
                    (HAIRLINE / 2.0..HAIRLINE).contains(&distances.fold(f64::MAX, f64::min)),
                    "{arguments}"
                );
            }
            let pixels = bounds.scale_from_origin(PER_MM).expand();
            for row in pixels.y0.max(0.0) as usize..height.min(pixels.y1 as usize) {
                for column in pixels.x0.max(0.0) as usize..width.min(pixels.x1 as usize) {
                    let spot =
                        Point::new(column as f64 + 0.503, row as f64 + 0.507).to_vec2() / PER_MM;
                    if !kept.contains(spot.to_point()) {
                        continue;
                    }
                    layers[row * width + column] += 1;
                    // A pixel that the knife passes through also holds what is cut away.
                    let is_whole = || {
                        [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
                            .iter()
                            .all(|&d| {
                                kept.contains(
                                    (spot + kurbo::Vec2::from(d) * 1.3 / PER_MM).to_point(),
                                )
                            })
                    };
                    let color = view.at(spot.x - bounds.x0, spot.y - bounds.y0);
                    assert!(
                        whole.could_be(spot.x, spot.y, color) || !is_whole(),
                        "{arguments}: page {index} at {spot:?}"
                    );
                }
            }
        }
        assert!(layers.iter().all(|&count| count == 1), "{arguments}");
    }
}

#[test]
fn with_cell_seams_every_cell_lies_whole_on_one_sheet() {
    let mut dice = Dice(5);
    for _ in 0..30 {
        let desk = Desk::with(&format!(
            "{}gap = '{}mm'",
            dice.board(25.0, 80.0),
            dice.pick(&[0, 0, 4])
        ));
        let info = desk.json(&format!(
            "build game --seams cells --orientation {}",
            dice.pick(&["auto", "mixed"])
        ));
        let outlines: Vec<BezPath> = list(&info["pages"]).iter().map(outline).collect();
        for cell in list(&desk.json("cells game")) {
            let center = point(&cell["center_mm"]);
            let owner = outlines
                .iter()
                .find(|outline| outline.contains(center))
                .unwrap();
            assert!(
                list(&cell["corners_mm"])
                    .iter()
                    .all(|corner| owner.contains(point(corner).lerp(center, 0.01)))
            );
        }
    }
}

#[test]
fn cell_seams_need_no_more_sheets_than_plain_blocks() {
    // How many blocks hold `count` cells that are `pitch` apart and `extra` longer together.
    let blocks = |count: f64, pitch: f64, extra: f64, window: f64| {
        let (inner, last) = (
            ((window - 10.0 - extra) / pitch).floor(),
            ((window - extra) / pitch).floor(),
        );
        1.0 + ((count - last).max(0.0) / inner).ceil()
    };
    let mut dice = Dice(6);
    for _ in 0..15 {
        let (w, h, rows, columns) = (
            dice.whole(20, 70) as f64,
            dice.whole(20, 80) as f64,
            dice.whole(2, 20) as f64,
            dice.whole(2, 20) as f64,
        );
        let desk = desk(&format!(
            "grid = 'hex'; cell-width = '{w}mm'; cell-height = '{h}mm'; rows = {rows}; columns = {columns}"
        ));
        let plain = [(190.0, 277.0), (277.0, 190.0)]
            .map(|(x, y)| blocks(columns, w, w / 2.0, x) * blocks(rows, h * 0.75, h / 4.0, y));
        assert!(
            sheets(&desk, "game --seams cells") as f64 <= plain[0].min(plain[1]),
            "{w} {h} {rows} {columns}"
        );
    }
}

#[test]
fn squares_are_parted_on_a_grid_line() {
    let info = desk("grid = 'square'; side = '25mm'; rows = 10; columns = 13")
        .json("info game --seams cells --overlap 0 --orientation portrait");
    assert_eq!(
        (&info["sheets"], &info["pages"][1]["source_mm"]),
        (&json!(2), &json!([175.0, 0.0, 150.0, 250.0]))
    );
}

#[test]
fn a_glue_strip_follows_the_seam_and_continues_the_artwork() {
    let desk = desk("grid = 'hex'; across-flats = '40mm'; rows = 1; columns = 9; fill = 'red'");
    let pdf = desk.pdf("game --seams cells --orientation landscape");
    let (view, width) = (
        View::of_page(&pdf, 0, 5.0),
        (pdf.pages[0].trim.width() / 40.0 + 0.01).floor() * 40.0,
    );
    view.expect(&[
        (width + 9.0, 23.0, crate::pixels::RED),
        (width + 11.0, 23.0, PAPER),
    ]);
}

#[test]
fn a_cell_larger_than_the_paper_says_what_would_fit() {
    let errors = desk("grid = 'square'; side = '200mm'; rows = 2; columns = 2")
        .fails("build game --seams cells");
    assert_says(&errors, &["200 × 200 mm", "180 × 180 mm", "paper = \"A3\""]);
}

#[test]
fn mixed_orientation_saves_sheets_and_info_says_so() {
    let desk = desk(BIG_MAP);
    assert_eq!(
        sheets(&desk, "mapp-s40 --only outer --orientation mixed"),
        7
    );
    assert_eq!(
        desk.json("info game --orientation mixed --marks none")["sheets"],
        158
    );
    assert_says(
        &desk.ok("info mapp-s40"),
        &[
            "outer: orientation = \"mixed\" would take 7 sheets",
            "8 sheets with straight seams",
        ],
    );
    // Two sheets cover 2 × 190 mm less the overlap.
    let wide = self::desk("grid = 'none'; width = '372mm'; height = '277mm'");
    assert_says(
        &wide.ok("info game"),
        &["overlap = \"8mm\" would take 2 sheets"],
    );
    let mut dice = Dice(7);
    for _ in 0..10 {
        let desk = Desk::with(&dice.board(30.0, 90.0));
        assert!(sheets(&desk, "game --orientation mixed") <= sheets(&desk, "game"));
    }
}

#[test]
fn the_guide_names_every_sheet_in_order() {
    let pdf = Desk::new().pdf("mapp-s40 --guide");
    assert_eq!(pdf.pages.len(), 16);
    assert_says(
        &pdf.pages[0].text(),
        &["outer", "385 × 620 mm", "A1\n1\nB1\n2\nA2\n3", "B4\n8"],
    );
    assert!(pdf.pages[0].find("B1").x > pdf.pages[0].find("A1").x);
}

#[test]
fn scale_correction_stretches_the_papers_own_axis() {
    let desk =
        desk("grid = 'square'; cell-width = '63mm'; cell-height = '88mm'; rows = 1; columns = 1");
    for (way, paper, cell) in [
        ("portrait", [210.0, 297.0], [63.0, 88.889]),
        ("landscape", [297.0, 210.0], [63.636, 88.0]),
    ] {
        let page = &desk
            .pdf(&format!(
                "game --scale-correction 100mm,99mm --orientation {way}"
            ))
            .pages[0];
        let drawn: Rect = crate::reader::bounds(page.strokes(0.3).flat_map(|path| path.points()));
        assert_near(
            &[
                drawn.width(),
                drawn.height(),
                page.trim.width(),
                page.trim.height(),
            ],
            &[cell, cell].concat(),
            0.01,
        );
        assert_near(&[page.media.width(), page.media.height()], &paper, 0.001);
    }
}

#[test]
fn the_calibration_sheet_has_true_lines_and_a_cross_behind_its_grid() {
    let desk = Desk::new();
    desk.ok("calibrate --paper letter");
    let pdf = crate::reader::Pdf::new(desk.read("calibration.pdf"));
    let long: Vec<_> = pdf.pages[0]
        .strokes(HAIRLINE)
        .flat_map(|path| path.segments())
        .map(|(a, b)| b - a)
        .filter(|v| v.hypot() > 50.0)
        .collect();
    assert_near(&[long[0].x, long[1].y], &[100.0, 100.0], 0.01);
    for marks in [
        pdf.pages[0].strokes(0.4).collect::<Vec<_>>(),
        pdf.pages[1].strokes(HAIRLINE).collect(),
    ] {
        let middle = crate::reader::bounds(marks.iter().flat_map(|path| path.points())).center();
        assert_near(&[middle.x, middle.y], &[215.9 / 2.0, 279.4 / 2.0], 0.01);
    }
    assert_says(
        &(pdf.pages[0].text() + &pdf.pages[1].text()),
        &["scale-correction", "back-offset"],
    );
}

#[test]
fn low_ink_is_pale_and_keeps_lines_and_text_dark() {
    let desk = desk(
        "grid = 'square'; side = '30mm'; rows = 1; columns = 1; border = '9mm'; background = 'black'; fill = 'navy'; \
                     stroke = { width = '1mm' }; cells = [{ text = '█', color = 'white' }]",
    );
    let view = View::of_layout(&desk, "game --ink low");
    view.expect(&[(4.0, 4.0, PAPER), (9.0, 20.0, [0; 3])]);
    assert!(view.at(12.0, 12.0)[0] > 215 && view.at(24.0, 24.0)[0] < 90);
}
