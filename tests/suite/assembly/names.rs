//! Each sheet still has its name when it has been cut as its margins say.

use kurbo::{BezPath, Point, Rect, Shape};

use super::outline::outline;
use crate::dice::Dice;
use crate::fixtures::HAIRLINE;
use crate::reader::{Page, Text};
use crate::support::{Desk, list};

/// No name here is narrower than this many em: "b · sheet A1 · 1 of 2" in Noto Sans.
const NAME_WIDTH: f64 = 8.0;

fn name_on(page: &Page) -> &Text {
    let mut runs = page.texts.iter();
    runs.find(|run| run.text.contains(" · sheet ")).unwrap()
}

/// The two ends of a name's baseline, and of the line along the top of its capitals.
fn corners(name: &Text) -> [Point; 4] {
    let in_em = [(0.0, 0.0), (NAME_WIDTH, 0.0), (0.0, 0.7), (NAME_WIDTH, 0.7)];
    in_em.map(|corner| name.matrix * Point::from(corner))
}

/// The paper that is left after a cut right across it at each edge that is marked "cut here".
fn paper_after_cutting(page: &Page) -> Rect {
    let trim = page.trim;
    let mut paper = page.media;

    for sign in page
        .texts
        .iter()
        .filter(|run| run.text.starts_with("cut here"))
    {
        let start = sign.matrix * Point::ZERO;
        let is_level = (sign.matrix * Point::new(1.0, 0.0) - start).y.abs() < 0.01;

        match is_level {
            true if start.y < trim.y0 => paper.y0 = trim.y0,
            true => paper.y1 = trim.y1,
            false if start.x < trim.x0 => paper.x0 = trim.x0,
            false => paper.x1 = trim.x1,
        }
    }
    paper
}

fn assert_names_outlast_straight_cuts(desk: &Desk, arguments: &str) {
    for page in desk.pdf(arguments).pages {
        let name = name_on(&page);
        let paper = paper_after_cutting(&page);

        for corner in corners(name) {
            assert!(paper.contains(corner), "{arguments}: {}", name.text);
            assert!(!page.trim.contains(corner), "{arguments}: {}", name.text);
        }
    }
}

#[test]
fn the_sheets_of_mapp_keep_their_names_when_cut() {
    for settings in ["", "--overlap 0mm", "--paper Letter --orientation mixed"] {
        assert_names_outlast_straight_cuts(&Desk::new(), &format!("mapp-s40 {settings}"));
    }
}

#[test]
fn sheets_with_straight_seams_keep_their_names_when_cut() {
    let mut dice = Dice(21);

    for _ in 0..12 {
        let desk = Desk::with(&dice.board(60.0, 90.0));
        let overlap = dice.pick(&[0, 3, 10, 25]);
        let margin = dice.pick(&[10, 14, 30]);
        let orientation = dice.pick(&["auto", "mixed"]);
        let settings =
            format!("--overlap {overlap}mm --margin {margin}mm --orientation {orientation}");

        assert_names_outlast_straight_cuts(&desk, &format!("game --paper A5 {settings}"));
    }
}

/// The solid ring round a sheet that is cut out all round, in the page's coordinates.
fn ring_round(page: &Page, inside: Point) -> Option<BezPath> {
    let solid = page
        .strokes(HAIRLINE)
        .filter(|path| !path.is_dashed && path.color.iter().all(|&level| level == 0.0));

    for figure in solid.flat_map(|path| &path.figures) {
        let mut ring = BezPath::new();
        ring.move_to(figure[0]);
        for &corner in &figure[1..] {
            ring.line_to(corner);
        }
        ring.close_path();

        if ring.contains(inside) {
            return Some(ring);
        }
    }
    None
}

#[test]
fn sheets_that_are_cut_all_round_have_their_names_on_tabs() {
    for overlap in [0, 10] {
        let desk = Desk::new();
        let arguments = format!("mapp-s40 --seams cells --overlap {overlap}mm");
        let info = desk.json(&format!("info {arguments}"));

        for (page, answer) in desk.pdf(&arguments).pages.iter().zip(list(&info["pages"])) {
            let name = name_on(page);
            let cut = ring_round(page, page.trim.center()).unwrap();
            let shown = outline(answer);
            let to_board = shown.bounding_box().origin() - page.trim.origin();

            for corner in corners(name) {
                assert!(cut.contains(corner), "{arguments}: {}", name.text);
                assert!(
                    !shown.contains(corner + to_board),
                    "{arguments}: {}",
                    name.text
                );
            }
        }
    }
}
