//! A gap on each axis, and pre-cut sheets.

use super::plan::{build, view};
use crate::pixels::BLUE;
use crate::reader::{dimensions, sides};
use crate::support::{Desk, assert_near, assert_says, list, numbers, texts_of};

const INCH: f64 = 25.4;

fn cards(keys: &str) -> Desk {
    Desk::with(&format!(
        "[deck.d]\nfront = [{{ kind = 'rect', fill = 'blue' }}]\n{keys}"
    ))
}

#[test]
fn a_gap_can_differ_across_and_down() {
    for (print, flags, gap) in [
        ("gap = ['3mm', '8mm']", "", [3.0, 8.0]),
        ("", "--gap 3mmx0", [3.0, 0.0]),
        ("", "--gap 0x4mm", [0.0, 4.0]),
        ("", "--gap 1,5mm", [1.5, 1.5]),
    ] {
        let (_, plans) = build(
            &cards(&format!("size = '80mm'\ncount = 4\n[print]\n{print}")),
            flags,
        );
        let step = plans[0].cuts[3].bounds().origin() - plans[0].cuts[0].bounds().origin();
        assert_near(&[step.x - 80.0, step.y - 80.0], &gap, 0.001);
    }
}

#[test]
fn pieces_lie_on_the_labels_from_the_first_that_is_left() {
    let desk = cards("size = ['2in', '3.5in']\ncount = 9");
    let (pdf, plans) = build(&desk, "--stock avery-5371 --stock-start 4");

    assert_near(
        &dimensions(pdf.pages[0].media),
        &[8.5 * INCH, 11.0 * INCH],
        0.01,
    );
    assert_eq!(
        plans.iter().map(|plan| plan.cuts.len()).collect::<Vec<_>>(),
        [7, 2]
    );
    assert_near(
        &sides(plans[0].cuts[0].bounds()),
        &[4.25, 2.5, 7.75, 4.5].map(|inches| inches * INCH),
        0.01,
    );
    assert_near(
        &sides(plans[1].cuts[0].bounds()),
        &[0.75, 0.5, 4.25, 2.5].map(|inches| inches * INCH),
        0.01,
    );

    // No bleed runs onto a label that is gone, or that is kept for later.
    view(&pdf, 0, 5.0).expect(&[
        (4.25 * INCH + 0.5, 3.0 * INCH, BLUE),
        (4.25 * INCH - 0.5, 3.0 * INCH, [255; 3]),
        (7.75 * INCH + 2.0, 3.0 * INCH, BLUE),
    ]);
    view(&pdf, 1, 5.0).expect(&[(2.0 * INCH, 2.5 * INCH + 0.5, [255; 3])]);
}

#[test]
fn the_layouts_own_stock_puts_each_back_behind_its_label() {
    let desk = cards(
        "size = ['50mm', '30mm']\nbleed = 0\ncount = 3\nback = [{ kind = 'rect', fill = 'blue' }]\n[print]\nstock = 'own'\n\
         [stock.own]\npaper = 'A5'\nsize = ['50mm', '30mm']\nrows = 3\ncolumns = 2\noffset = ['10mm', '20mm']\ngap = ['4mm', '6mm']",
    );
    let (pdf, plans) = build(&desk, "");

    assert_near(
        &sides(plans[0].cuts[1].bounds()),
        &[64.0, 20.0, 114.0, 50.0],
        0.01,
    );
    assert_near(
        &sides(plans[0].cuts[2].bounds()),
        &[10.0, 56.0, 60.0, 86.0],
        0.01,
    );
    view(&pdf, 1, 5.0).expect(&[
        (137.5, 85.5, BLUE),
        (138.5, 85.5, [255; 3]),
        (87.5, 60.0, [255; 3]),
    ]);
}

#[test]
fn every_built_in_stock_has_a_source_and_lies_in_the_middle_of_its_paper() {
    let answer = Desk::new().json("list stock");
    assert_eq!(list(&answer).len(), 7);

    for stock in list(&answer) {
        let [paper, offset, gap] =
            ["paper_mm", "offset_mm", "gap_mm"].map(|key| numbers(&stock[key]));
        let whole = |axis: usize, size: &str, count: &str| {
            let count = stock[count].as_f64().unwrap();
            2.0 * offset[axis] + count * stock[size].as_f64().unwrap() + (count - 1.0) * gap[axis]
        };

        assert_near(
            &[
                whole(0, "width_mm", "columns"),
                whole(1, "height_mm", "rows"),
            ],
            &paper,
            0.01,
        );
        assert_ne!(stock["source"], "");
    }
}

#[test]
fn what_does_not_suit_the_stock_is_said() {
    let small = cards("size = '1in'").json("info game --stock avery-5371");
    assert_eq!(texts_of(&small["notes"], "code"), ["stock-size"]);

    for (keys, flags, words) in [
        ("", "--stock avery-5371", "88.9 × 50.8 mm"),
        ("", "--stock avery-5317", "avery-5371"),
        ("", "--stock avery-5371 --stock-start 11", "only 10 labels"),
        ("", "--stock-start 2", "needs stock"),
        ("", "--stock avery-5371 --backs fold", "cannot be folded"),
        (
            "[stock.s]\nsize = '100mm'\nrows = 3\ncolumns = 3",
            "",
            "run off",
        ),
    ] {
        assert_says(&cards(keys).fails(&format!("build game {flags}")), &[words]);
    }
}
