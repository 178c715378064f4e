//! Random boards are printed, cut along their lines and compared with the board in one piece.

use kurbo::{BezPath, Line, ParamCurve, ParamCurveNearest, Point, Shape, Vec2};

use super::outline::outline;
use crate::dice::Dice;
use crate::fixtures::HAIRLINE;
use crate::pixels::View;
use crate::reader::Page;
use crate::support::{Desk, component_size, list};

const PIXELS_PER_MM: f64 = 2.5;

/// These keys colour every part of a board, so that a sheet which is out of place shows.
const ARTWORK: &str = "
    background = 'khaki'
    fill = ['plum', 'skyblue', 'salmon']
    stroke = { color = 'gray', width = '1.2mm' }
    draw = [{ kind = 'ellipse', stroke = { color = 'teal', width = '3mm' } }]
";

#[test]
fn the_assembled_sheets_are_the_board() {
    let mut dice = Dice(4);
    let modes = [
        "",
        "--orientation mixed",
        "--seams cells",
        "--seams cells --orientation mixed",
    ];

    for mode in modes.repeat(3) {
        let desk = Desk::with(&(dice.board(22.0, 38.0) + ARTWORK));
        let overlap = dice.pick(&[0, 6, 10]);
        let arguments = format!("game {mode} --paper A6 --overlap {overlap}mm");

        assert_sheets_make_the_board(&desk, &arguments);
    }
}

fn assert_sheets_make_the_board(desk: &Desk, arguments: &str) {
    let info = desk.json(&format!("info {arguments}"));
    let pdf = desk.pdf(arguments);
    let mut assembly = Assembly::new(desk, component_size(&info));

    for (index, answer) in list(&info["pages"]).iter().enumerate() {
        let page = &pdf.pages[index];
        let sheet = Sheet {
            name: format!("{arguments}: page {index}"),
            kept: outline(answer),
            view: View::of_page(&pdf, index, PIXELS_PER_MM),
        };

        assert!(page.media.inset(-9.99).contains_rect(page.trim));
        assert_cut_lines_run_just_outside(page, &sheet);
        assembly.lay(&sheet);
    }

    let is_covered_once = assembly.layers.iter().all(|&count| count == 1);
    assert!(is_covered_once, "{arguments}");
}

/// One printed sheet.
struct Sheet {
    /// What a failure calls the sheet.
    name: String,
    /// The part of the board that is left when the sheet has been cut.
    kept: BezPath,
    view: View,
}

/// Checks that no line leaves ink on what is kept, and that one runs just outside each edge of it.
fn assert_cut_lines_run_just_outside(page: &Page, sheet: &Sheet) {
    let to_board = sheet.kept.bounding_box().origin() - page.trim.origin();
    let on_page = page.lines(HAIRLINE);
    let lines: Vec<Line> = on_page.iter().map(|&line| line + to_board).collect();

    for line in &lines {
        assert!(!sheet.kept.contains(line.midpoint()), "{}", sheet.name);
        assert!(!sheet.kept.contains(line.p0), "{}", sheet.name);
    }

    for edge in sheet.kept.segments() {
        if edge.perimeter(0.01) > 1.0 {
            let distance = distance_to_nearest(&lines, edge.eval(0.5));
            let just_outside = HAIRLINE / 2.0..HAIRLINE;
            assert!(just_outside.contains(&distance), "{}", sheet.name);
        }
    }
}

fn distance_to_nearest(lines: &[Line], point: Point) -> f64 {
    let mut least = f64::MAX;
    for line in lines {
        least = least.min(line.nearest(point, 0.001).distance_sq.sqrt());
    }
    least
}

/// The board as it is put together, pixel by pixel.
struct Assembly {
    /// The board printed in one piece.
    whole: View,
    columns: usize,
    rows: usize,
    /// How many sheets cover each pixel, row by row.
    layers: Vec<u32>,
}

impl Assembly {
    fn new(desk: &Desk, [width, height]: [f64; 2]) -> Assembly {
        let pdf = desk.pdf("game --paper fit --marks none");
        let columns = (width * PIXELS_PER_MM) as usize;
        let rows = (height * PIXELS_PER_MM) as usize;

        Assembly {
            whole: View::of_page(&pdf, 0, PIXELS_PER_MM),
            columns,
            rows,
            layers: vec![0; columns * rows],
        }
    }

    /// Puts a sheet in its place, and checks that it shows what the whole board shows there.
    fn lay(&mut self, sheet: &Sheet) {
        let bounds = sheet.kept.bounding_box();
        let pixels = bounds.scale_from_origin(PIXELS_PER_MM).expand();
        let rows = pixels.y0.max(0.0) as usize..self.rows.min(pixels.y1 as usize);
        let columns = pixels.x0.max(0.0) as usize..self.columns.min(pixels.x1 as usize);

        for row in rows {
            let scanline = Scanline::new(&sheet.kept, near_middle_of_pixel(0, row).y);

            for column in columns.clone() {
                let spot = near_middle_of_pixel(column, row);
                if !scanline.is_inside(spot.x) {
                    continue;
                }
                self.layers[row * self.columns + column] += 1;

                let color = sheet.view.at(spot.x - bounds.x0, spot.y - bounds.y0);
                assert!(
                    self.whole.could_be(spot.x, spot.y, color) || is_on_the_cut(&sheet.kept, spot),
                    "{} at {spot:?}",
                    sheet.name
                );
            }
        }
    }
}

/// Where the edges of an outline cross one level line. Asking the outline itself about each pixel
/// would take seconds in an unoptimised build.
struct Scanline {
    /// The x of each edge that crosses on its way down.
    descents: Vec<f64>,
    /// The x of each edge that crosses on its way up.
    ascents: Vec<f64>,
}

impl Scanline {
    fn new(outline: &BezPath, y: f64) -> Scanline {
        let mut descents = Vec::new();
        let mut ascents = Vec::new();

        for edge in outline.segments() {
            let start = edge.start();
            let end = edge.end();
            let x = start.lerp(end, (y - start.y) / (end.y - start.y)).x;

            if (start.y..end.y).contains(&y) {
                descents.push(x);
            } else if (end.y..start.y).contains(&y) {
                ascents.push(x);
            }
        }

        Scanline { descents, ascents }
    }

    /// Whether the outline winds round the point at `x`.
    fn is_inside(&self, x: f64) -> bool {
        let descents = self.descents.iter().filter(|&&edge| edge <= x).count();
        let ascents = self.ascents.iter().filter(|&&edge| edge <= x).count();
        descents != ascents
    }
}

/// The spot is a little off the middle, so that it does not fall exactly on a seam.
fn near_middle_of_pixel(column: usize, row: usize) -> Point {
    let x = (column as f64 + 0.503) / PIXELS_PER_MM;
    let y = (row as f64 + 0.507) / PIXELS_PER_MM;
    Point::new(x, y)
}

/// Whether the knife passes through the pixel at `spot`, which then also holds what is cut away.
fn is_on_the_cut(kept: &BezPath, spot: Point) -> bool {
    let reach = 1.3 / PIXELS_PER_MM;
    let corners = [
        Vec2::new(reach, reach),
        Vec2::new(reach, -reach),
        Vec2::new(-reach, reach),
        Vec2::new(-reach, -reach),
    ];

    corners.iter().any(|&corner| !kept.contains(spot + corner))
}
