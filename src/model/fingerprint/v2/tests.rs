//! What the drawing code is free to change, and what always counts.

use kurbo::{Affine, BezPath, Circle, Rect, Shape as _};

use super::of_area;
use crate::base::color::Color;
use crate::base::length::Length;
use crate::model::frame::{Frame, Group, Item, Stroke};

const SHEET: Rect = Rect::new(0.0, 0.0, 100.0, 100.0);

fn on_sheet(item: impl Into<Item>) -> u64 {
    of_area(&Frame::single(item), SHEET)
}

fn path(data: &str) -> BezPath {
    BezPath::from_svg(data).unwrap()
}

fn filled(data: &str) -> u64 {
    on_sheet(Item::filled(path(data), Color::BLACK))
}

fn pen(width_mm: f64) -> Stroke {
    Stroke::new(Color::BLACK, Length::from_mm(width_mm))
}

fn stroked(data: &str, width_mm: f64) -> u64 {
    on_sheet(Item::stroked(path(data), pen(width_mm)))
}

#[test]
fn groups_that_only_place_a_shape_leave_no_trace() {
    let outline = path("M1 1L30 4C40 9 30 30 7 22Z");
    let turn = Affine::rotate(0.3);
    let enlarge = Affine::scale(2.0).then_translate((20.0, 5.0).into());
    let paint = || Some(Color::WHITE.into());

    let small = Frame::single(Item::shape(outline.clone(), paint(), Some(pen(1.0))));
    let turned = Frame::single(small.shared().then(turn));
    let nested = turned
        .group()
        .then(enlarge)
        .clipped(SHEET.inflate(5.0, 5.0));
    let direct = Item::shape(enlarge * turn * outline, paint(), Some(pen(2.0)));

    assert_eq!(on_sheet(nested), on_sheet(direct));
}

#[test]
fn a_closed_path_may_start_anywhere_and_run_either_way() {
    let one_way = "M10 10L150 20L40 90Z";
    let other_way = "M150 20L10 10L40 90L150 20Z";

    assert_eq!(filled(one_way), filled(other_way));
    assert_eq!(stroked(one_way, 3.0), stroked(other_way, 3.0));
}

#[test]
fn what_a_path_does_beyond_the_area_does_not_count() {
    let short = "M10 10H150V60H10Z";
    let long = "M10 10H400L500 30L300 60H10ZM200 200h9v9Z";

    assert_eq!(filled(short), filled(long));
    assert_eq!(stroked(short, 3.0), stroked(long, 3.0));
}

#[test]
fn the_same_edge_with_the_fill_on_its_other_side_differs() {
    assert_ne!(filled("M50 -9V109H-9V-9Z"), filled("M50 -9V109H109V-9Z"));
}

#[test]
fn a_hole_differs_from_an_island() {
    let outer = "M10 10H90V90H10Z";

    assert_ne!(
        filled(&format!("{outer}M30 30H60V60H30Z")),
        filled(&format!("{outer}M30 30V60H60V30Z"))
    );
}

#[test]
fn a_ring_round_the_area_does_not_show_in_it() {
    let ring = Circle::new(SHEET.center(), 75.0).to_path(0.001);

    assert_eq!(on_sheet(Item::stroked(ring.clone(), pen(1.0))), 0);
    assert_ne!(on_sheet(Item::filled(ring, Color::BLACK)), 0);
}

#[test]
fn a_mitre_counts_as_far_as_its_point_reaches() {
    // The sides meet at 2 × atan(1/3), so the point lies 5 × √10 = 15.8 mm from the corner.
    assert_ne!(stroked("M145 40L115 50L145 60", 10.0), 0);
    assert_eq!(stroked("M146 40L116 50L146 60", 10.0), 0);
}

#[test]
fn the_order_of_painting_counts() {
    let black = Item::filled(Rect::new(0.0, 0.0, 50.0, 50.0), Color::BLACK);
    let white = Item::filled(Rect::new(20.0, 20.0, 70.0, 70.0), Color::WHITE);

    assert_ne!(
        of_area(&Frame::new(vec![black.clone(), white.clone()]), SHEET),
        of_area(&Frame::new(vec![white, black]), SHEET)
    );
}

#[test]
fn an_image_file_that_is_enlarged_is_compared_as_finely_as_it_prints() {
    let enlarged_file = |width: f64| Group {
        canvas: Some(Rect::new(0.0, 0.0, 0.1, 0.1)),
        ..Frame::single(Item::filled(Rect::new(0.0, 0.0, width, 0.1), Color::BLACK))
            .group()
            .then(Affine::scale(500.0))
            .moved((10.0, 10.0))
    };

    assert_ne!(
        on_sheet(enlarged_file(0.05)),
        on_sheet(enlarged_file(0.0501))
    );
}
