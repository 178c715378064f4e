//! Holes, slits and folds.

use std::f64::consts::PI;

use kurbo::Shape;

use super::plan::{Figure, build, points_inside, view};
use crate::pixels::{BLUE, View};
use crate::support::{Desk, assert_close, assert_near, assert_says, texts_of};

const HOLE: &str = "{ kind = 'ellipse', x = '5mm', y = '5mm', size = '10mm', line-type = 'cut' }";
const SLIT: &str = "{ kind = 'line', from = ['30mm', '-5mm'], to = ['30mm', '20mm'], line-type = 'cut', stroke = 'none' }";
const FOLD: &str =
    "{ kind = 'line', from = ['45mm', 0], to = ['45mm', '100%'], line-type = 'fold' }";

fn tag(elements: &str, keys: &str) -> Desk {
    Desk::with(&format!(
        "[tokens.t]\nsize = ['60mm', '40mm']\n{keys}\nfront = [{{ kind = 'rect', fill = 'blue' }}, {elements}]"
    ))
}

fn lengths(figures: &[Figure]) -> Vec<f64> {
    figures.iter().map(Figure::length).collect()
}

#[test]
fn a_cutter_gets_holes_and_slits_before_any_outline_and_only_on_the_piece() {
    let (_, plans) = build(&tag(&format!("{HOLE}, {SLIT}, {FOLD}"), "copies = 2"), "");

    assert_near(
        &lengths(&plans[0].cuts),
        &[10.0 * PI, 20.0, 10.0 * PI, 20.0, 200.0, 200.0],
        0.02,
    );
    assert_near(&lengths(&plans[0].folds), &[40.0, 40.0], 0.001);
}

#[test]
fn the_sheet_shows_them_and_leaves_no_mark_on_any_piece() {
    for shape in [
        "",
        "shape = { points = [[0, 0], ['100%', 0], ['100%', '100%'], [0, '80%']] }",
    ] {
        let (pdf, plans) = build(
            &tag(
                &format!("{HOLE}, {SLIT}, {FOLD}"),
                &format!("copies = 4\n{shape}"),
            ),
            "",
        );
        let (holes, outlines): (Vec<&Figure>, Vec<&Figure>) = plans[0]
            .cuts
            .iter()
            .filter(|cut| cut.is_closed)
            .partition(|cut| cut.area() < 100.0);
        let picture = view(&pdf, 0, 12.0);

        let hole_paths: Vec<_> = holes.iter().map(|hole| hole.path()).collect();
        for point in outlines
            .iter()
            .flat_map(|outline| points_inside(outline, 0.5, 0.0))
        {
            let is_near_cut = || {
                outlines
                    .iter()
                    .chain(&holes)
                    .any(|cut| cut.distance_to(point) < 0.15)
            };
            assert!(
                picture.at(point.x, point.y) == BLUE
                    || hole_paths.iter().any(|hole| hole.contains(point))
                    || is_near_cut(),
                "{point}"
            );
        }

        let dashed = pdf.pages[0].paths.iter().filter(|path| path.is_dashed);
        let ticks: Vec<_> = dashed.flat_map(|path| path.lines()).collect();
        for fold in &plans[0].folds {
            let in_line = ticks.iter().filter(|tick| {
                [tick.p0, tick.p1]
                    .iter()
                    .all(|end| (end.x - fold.corners[0].x).abs() < 0.01)
            });
            assert!(
                in_line
                    .filter(|tick| fold.distance_to(tick.p0) < 1.0)
                    .count()
                    >= 2
            );
        }
        let drawn: Vec<_> = pdf.pages[0]
            .paths
            .iter()
            .filter(|path| path.width.is_some())
            .flat_map(|path| path.points())
            .collect();
        assert!(
            holes
                .iter()
                .all(|hole| drawn.iter().any(|&point| hole.distance_to(point) < 0.2))
        );
    }
}

#[test]
fn a_line_on_the_back_is_mirrored_and_one_on_both_sides_counts_once() {
    let mirrored =
        "{ kind = 'ellipse', right = '5mm', y = '5mm', size = '10mm', line-type = 'cut' }";
    let (_, plans) = build(&tag(HOLE, &format!("back = [{mirrored}, {FOLD}]")), "");
    let left = plans[0].cuts[1].bounds().x0;

    assert_eq!(plans[0].cuts.len(), 2);
    assert_close(plans[0].folds[0].corners[0].x - left, 15.0, 0.001);
}

#[test]
fn a_hole_is_transparent_in_pictures() {
    let desk = tag(HOLE, "back = [{ kind = 'rect', fill = 'blue' }]");
    desk.ok("build game -o a.png --dpi 127");
    desk.ok("build game -o a.svg");

    View::of_png(&desk.read("a-t-front.png"), 5.0)
        .expect(&[(10.0, 10.0, [255; 3]), (50.0, 10.0, BLUE)]);
    View::of_svg(&desk.read("a-t-back.svg"), 5.0)
        .expect(&[(10.0, 10.0, BLUE), (50.0, 10.0, [255; 3])]);
}

#[test]
fn proofs_and_die_lines_have_them_mirrored_on_the_back() {
    let square_hole = HOLE.replace("ellipse", "rect");
    let desk = tag(
        &format!("{square_hole}, {FOLD}"),
        "back = [{ kind = 'rect', fill = 'blue' }]",
    );

    for (flags, first) in [("--die-line Cut", 0), ("--proof", 1)] {
        let pdf = desk.pdf(&format!("game --for pdfx4 {flags}"));
        for (page, hole, fold) in [(first, 5.0, 45.0), (first + 1, 45.0, 15.0)] {
            let page = &pdf.pages[page];
            let figures = page
                .paths
                .iter()
                .filter(|path| path.width.is_some())
                .flat_map(|path| &path.figures);
            let boxes: Vec<_> = figures
                .map(|figure| page.on_piece(crate::reader::bounds(figure.iter().copied())))
                .collect();

            let has = |x: f64, width: f64| {
                boxes
                    .iter()
                    .any(|one| (one.x0 - x).abs() < 0.05 && (one.width() - width).abs() < 0.05)
            };
            assert!(has(hole, 10.0) && has(fold, 0.0), "{flags}");
        }
    }
}

#[test]
fn a_board_has_the_holes_of_its_cells_on_the_sheets_where_they_lie() {
    let desk = Desk::with(
        "[board.b]\ngrid = 'square'\nside = '60mm'\nrows = 1\ncolumns = 6\n\
         [[board.b.cells]]\ndraw = [{ kind = 'ellipse', size = '4mm', fill = 'red', line-type = 'cut' }]",
    );
    let (pdf, plans) = build(&desk, "--orientation portrait");
    let holes = plans
        .iter()
        .flat_map(|plan| &plan.cuts)
        .filter(|cut| cut.is_closed && cut.area() < 20.0);

    assert_eq!((plans.len(), holes.count()), (2, 6));
    assert!(
        pdf.pages
            .iter()
            .flat_map(|page| page.fills())
            .all(|fill| fill.color != [1.0, 0.0, 0.0])
    );
}

#[test]
fn moving_only_a_hole_or_a_fold_is_a_change_to_reprint() {
    for component in [
        "[tokens.t]\nsize = '40mm'\nfront",
        "[board.t]\ngrid = 'none'\nwidth = '40mm'\nheight = '40mm'\ndraw",
    ] {
        let desk = Desk::with(&format!(
            "[vars]\nx = '5mm'\ntype = 'cut'\n{component} = [{{ kind = 'rect', x = '{{vars.x}}', y = '5mm', size = '9mm', line-type = '{{vars.type}}' }}]"
        ));
        desk.ok("build game");

        for (flags, sheets) in [
            ("", 0),
            ("--set vars.x=6mm", 1),
            ("--set vars.type=fold", 1),
        ] {
            assert_eq!(
                desk.json(&format!("build game --since game.pdf -o new.pdf {flags}"))["sheets"],
                sheets
            );
        }
    }
}

#[test]
fn a_draft_has_the_same_lines() {
    let (_, plans) = build(&tag(&format!("{HOLE}, {FOLD}"), ""), "--ink low");
    assert_eq!((plans[0].cuts.len(), plans[0].folds.len()), (2, 1));
}

#[test]
fn what_is_doubtful_about_a_line_is_said() {
    let text =
        "{ kind = 'text', text = 'MMMM', x = '2mm', y = '7mm', width = '20mm', height = '6mm' }";
    assert_eq!(
        tag(&format!("{text}, {HOLE}"), "").warnings("game"),
        ["unsafe-text"]
    );
    assert_eq!(
        tag(HOLE, "").warnings("game --for game-crafter"),
        ["not-sold", "no-die-line"]
    );

    let curved = tag("{ kind = 'ellipse', size = '9mm', line-type = 'fold' }", "");
    assert_eq!(
        texts_of(&curved.json("info game")["notes"], "code"),
        ["marked-line"]
    );

    for (element, words) in [
        (
            "{ kind = 'text', text = 'a', line-type = 'cut' }",
            "only a figure",
        ),
        ("{ kind = 'rect', line-type = 'cut' }", "leave nothing"),
        ("{ kind = 'rect', line-type = 'score' }", "fold"),
    ] {
        assert_says(
            &tag(element, "").fails("build game"),
            &[words, "game.toml:"],
        );
    }
}

#[test]
fn a_notch_does_not_part_a_round_piece() {
    let desk = Desk::with(
        "[tokens.t]\nshape = 'circle'\nsize = '60mm'\nfront = [{ kind = 'ellipse', x = '52mm', size = '16mm', line-type = 'cut' }]",
    );
    assert!(texts_of(&desk.json("info game")["notes"], "code").is_empty());
}
