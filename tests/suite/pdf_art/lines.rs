//! Lines keep their thickness when a page is redrawn.

use super::sample::Sample;
use crate::pixels::{PAPER, RED, View};

#[test]
fn a_fill_without_height_is_a_hairline_beside_a_real_line_of_a_millimetre() {
    let sample = Sample {
        content: "0 80 100 0 re f 1 0 0 RG 2 j 1 w 0 20 m 100 20 l S",
        ..Sample::default()
    };
    let desk = sample.desk();

    desk.ok("tile a.pdf -o out.svg");

    let view = View::of_svg(&desk.read("out.svg"), 10.0);
    view.expect(&[(50.0, 20.35, PAPER), (50.0, 80.35, RED)]);
    assert_ne!(view.at(50.0, 20.01), PAPER);
}
