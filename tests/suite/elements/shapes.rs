//! Rectangles, ellipses, polygons and paths, and their fills.

use super::card::{assert_fills, card};
use crate::fixtures::{drawn, drawn_from_keys};
use crate::pixels::{BLUE, LIME, PAPER, PURPLE, RED, View};

/// How a board of 50 × 50 mm looks with one element.
fn view(element_keys: &str) -> View {
    View::of_layout(&drawn_from_keys(element_keys), "game")
}

#[test]
fn a_rounded_rectangle_is_repeated_at_its_step() {
    let view = view(
        "
        kind = 'rect'
        width = '20%'
        height = '10mm'
        radius = '5mm'
        fill = 'red'
        repeat = { count = 3, dx = '20mm' }
        ",
    );

    view.expect(&[(5.0, 5.0, RED), (15.0, 5.0, PAPER), (45.0, 5.0, RED)]);
    view.expect(&[(0.5, 0.5, PAPER)]);
}

#[test]
fn a_shape_turns_about_its_middle() {
    let view = view(
        "
        kind = 'rect'
        x = 'center'
        y = '24mm'
        width = '20mm'
        height = '2mm'
        rotate = 90
        fill = 'blue'
        ",
    );

    view.expect(&[(25.0, 17.0, BLUE), (17.0, 25.0, PAPER)]);
}

#[test]
fn opacity_lets_the_paper_show_through() {
    let view = view(
        "
        kind = 'ellipse'
        y = '40mm'
        size = '10mm'
        fill = 'black'
        opacity = '50%'
        ",
    );

    view.expect(&[(5.0, 45.0, [128; 3])]);
}

#[test]
fn a_polygons_points_may_be_lengths_or_shares() {
    let view = view(
        "
        kind = 'polygon'
        points = [['40mm', '50mm'], ['100%', '100%'], ['50mm', '40mm']]
        fill = 'lime'
        ",
    );

    view.expect(&[(48.0, 48.0, LIME), (42.0, 42.0, PAPER)]);
}

#[test]
fn a_regular_polygon_is_regular_in_any_box() {
    let desk = card("{ kind = 'polygon', sides = 6, fill = 'red' }");

    let radius = 60.0 / 3.0_f64.sqrt();
    assert_fills(&desk, &[[0.0, 40.0 - radius, 60.0, 40.0 + radius]]);
}

#[test]
fn path_data_is_fitted_into_its_box_in_proportion() {
    let view = view(
        "
        kind = 'path'
        d = 'M0 0H4V2H0Z'
        x = '30mm'
        y = '20mm'
        size = '20mm'
        fill = 'red'
        ",
    );

    view.expect(&[(48.0, 26.0, RED), (48.0, 24.0, PAPER)]);
}

/// How a board of 50 × 50 mm looks when a gradient fills it.
fn gradient(fill_keys: &str) -> View {
    let desk = drawn(&format!("{{ kind = 'rect', fill = {{ {fill_keys} }} }}"));
    View::of_layout(&desk, "game")
}

#[test]
fn a_linear_gradient_blends_along_its_angle() {
    let view = gradient("gradient = 'linear', colors = ['red', 'blue'], angle = 0");

    view.expect(&[(0.5, 9.0, RED), (25.0, 9.0, PURPLE)]);
}

#[test]
fn a_radial_gradient_blends_from_the_middle() {
    let view = gradient("gradient = 'radial', colors = ['red', 'blue']");

    view.expect(&[(25.0, 25.0, RED), (25.0, 12.5, PURPLE), (2.0, 2.0, BLUE)]);
}

#[test]
fn a_gradient_from_none_fades_in() {
    let view = gradient("gradient = 'linear', colors = ['none', 'blue']");

    view.expect(&[(9.0, 0.5, PAPER), (9.0, 25.0, [128, 128, 255])]);
}
