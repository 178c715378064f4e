//! Registration marks, and lines that pieces share.

use kurbo::Rect;

use super::plan::{Figure, build, view};
use crate::support::{Desk, assert_close};

#[test]
fn a_shared_line_is_cut_once_only_if_that_is_asked_for() {
    let side = 10.0;
    for (keys, twice, once) in [
        (
            "[deck.d]\ncount = 9",
            9.0 * 2.0 * (63.5 + 88.9),
            12.0 * (63.5 + 88.9),
        ),
        (
            "[deck.d]\ncount = 2\nradius = '3mm'",
            2.0 * (304.8 - 24.0 + 6.0 * std::f64::consts::PI),
            2.0 * (304.8 - 24.0 + 6.0 * std::f64::consts::PI) - 82.9,
        ),
        (
            "[tokens.d]\ncount = 3\nshape = 'triangle'\nsize = '10mm'",
            9.0 * side,
            7.0 * side,
        ),
    ] {
        for (flags, expected) in [("", twice), ("--shared-cuts once", once)] {
            let (_, plans) = build(&Desk::with(keys), flags);
            assert_close(
                plans[0].cuts.iter().map(Figure::length).sum(),
                expected,
                0.1,
            );
        }
    }
}

#[test]
fn holes_still_come_first_and_whole() {
    let desk = Desk::with(
        "[deck.d]\ncount = 9\nfront = [{ kind = 'rect', x = '9mm', y = '9mm', size = '5mm', line-type = 'cut' }]",
    );
    let (_, plans) = build(&desk, "--shared-cuts once");
    let (holes, lines) = plans[0].cuts.split_at(9);

    assert!(
        holes
            .iter()
            .all(|hole| hole.is_closed && (hole.area() - 25.0).abs() < 0.01)
    );
    assert_eq!(lines.len(), 8);
}

#[test]
fn the_marks_are_where_the_machine_looks_and_nothing_else_is_near_them() {
    let paint = "[{ kind = 'rect', fill = 'red' }]";
    for (keys, flags) in [
        (
            format!("[deck.d]\ncount = 9\nfront = {paint}\nback = {paint}"),
            "",
        ),
        (
            format!("[tokens.d]\ncount = 200\nfront = {paint}\nback = {paint}"),
            "--backs fold --marks crosses",
        ),
        (
            format!("[tokens.d]\nshape = {{ map = 'x./xx' }}\ncount = 40\nfront = {paint}"),
            "--paper letter",
        ),
        (
            "[box.d]\ninside = ['65mm', '90mm', '20mm']\nbackground = 'red'".to_owned(),
            "",
        ),
        (
            "[board.d]\ngrid = 'square'\nside = '30mm'\nrows = 12\ncolumns = 12\nfill = 'red'"
                .to_owned(),
            "",
        ),
    ] {
        let desk = Desk::with(&keys);
        let pdf = desk.pdf(&format!("game --strict --registration silhouette {flags}"));
        let Rect { x0, y0, x1, y1 } = pdf.pages[0].media.inset(-10.0);
        let marks = [
            Rect::new(x0, y0, x0 + 5.0, y0 + 5.0),
            Rect::new(x1 - 20.0, y0 - 0.15, x1, y0 + 0.15),
            Rect::new(x1 - 0.15, y0, x1 + 0.15, y0 + 20.0),
            Rect::new(x0, y1 - 0.15, x0 + 20.0, y1 + 0.15),
            Rect::new(x0 - 0.15, y1 - 20.0, x0 + 0.15, y1),
        ];
        let squares = [(x0, y0), (x1 - 20.0, y0), (x0, y1 - 20.0)]
            .map(|corner| Rect::from_origin_size(corner, (20.0, 20.0)));
        let picture = view(&pdf, 0, 8.0);

        assert!(
            marks
                .iter()
                .all(|mark| picture.at(mark.center().x, mark.center().y)[0] < 80),
            "{keys}"
        );
        for (x, y, _) in picture
            .image
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel[1] < 200)
        {
            let point = ((f64::from(x) + 0.5) / 8.0, (f64::from(y) + 0.5) / 8.0);
            let is_allowed = Rect { x0, y0, x1, y1 }.contains(point)
                && !squares.iter().any(|square| square.contains(point));
            assert!(
                is_allowed || marks.iter().any(|mark| mark.inset(0.3).contains(point)),
                "{keys}: {point:?}"
            );
        }
    }
}
