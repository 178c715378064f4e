//! What holds for every board of spaces, tried on random ones.

use std::f64::consts::PI;

use kurbo::{BezPath, Shape};
use punchboard::{Board, Cell, Layout};

use crate::cells::{coordinates, first_board, parse_board, point, size};
use crate::dice::Dice;
use crate::fixtures::{board, svg};
use crate::support::assert_close;

const ROUNDS: usize = 12;

fn polygon(cell: Cell) -> BezPath {
    let mut path = BezPath::new();
    for (index, [x, y]) in cell.corners().map(coordinates).enumerate() {
        if index == 0 {
            path.move_to((x, y));
        } else {
            path.line_to((x, y));
        }
    }
    path.close_path();
    path
}

/// Checks a board whose cells have no holes, and cover `area` square millimetres together.
#[track_caller]
fn check(board: Board, area: f64, dice: &mut Dice, keys: &str) {
    check_centers_and_neighbors(board, keys);

    let polygons: Vec<BezPath> = board.cells().map(polygon).collect();
    let total: f64 = polygons.iter().map(|path| path.area().abs()).sum();
    assert!(
        (total / area - 1.0).abs() < 0.003,
        "{total}, not {area}: {keys}"
    );

    let [width, height] = size(board);
    for _ in 0..300 {
        let spot = (dice.between(0.0, width), dice.between(0.0, height));
        let holders = polygons.iter().filter(|path| path.contains(spot.into()));
        assert!(holders.count() <= 1, "cells overlap at {spot:?}: {keys}");
    }
}

#[track_caller]
fn check_centers_and_neighbors(board: Board, keys: &str) {
    for cell in board.cells() {
        assert_eq!(board.locate(cell.center()), Some(cell), "{keys}");
        for other in cell.neighbors() {
            assert!(other.neighbors().any(|back| back == cell), "{keys}");
        }
    }
}

/// Checks that no gap lies between one space and the next.
#[track_caller]
fn check_track(board: Board, keys: &str) {
    let spaces: Vec<Cell> = board.cells().collect();
    for pair in spaces.windows(2) {
        assert!(pair[0].neighbors().any(|next| next == pair[1]), "{keys}");

        let shared = pair[0].corners().map(coordinates).filter(|[x, y]| {
            let mut others = pair[1].corners().map(coordinates);
            others.any(|other| (other[0] - x).hypot(other[1] - y) < 1e-6)
        });
        assert!(shared.count() >= 2, "spaces do not meet: {keys}");
    }
}

fn track(dice: &mut Dice, shape: &str) -> (f64, f64, String) {
    let (along, across) = (dice.between(12.0, 30.0), dice.between(10.0, 25.0));
    let keys = format!(
        "grid = 'track'\nshape = '{shape}'\ncell-width = '{along}mm'\ncell-height = '{across}mm'\n"
    );
    (along, across, keys)
}

#[test]
fn a_perimeter_covers_its_box_less_the_middle() {
    let mut dice = Dice(1);
    for _ in 0..ROUNDS {
        let (along, across, mut keys) = track(&mut dice, "perimeter");
        let (rows, columns) = (dice.whole(2, 12), dice.whole(2, 12));
        let from = dice.pick(&["top-left", "top-right", "bottom-right", "bottom-left"]);
        keys += &format!("rows = {rows}\ncolumns = {columns}\nfrom = '{from}'");

        let layout = parse_board(&keys);
        let [inner_width, inner_height] = [columns, rows].map(|count| (count - 2) as f64 * along);
        let whole = (inner_width + 2.0 * across) * (inner_height + 2.0 * across);
        check(
            first_board(&layout),
            whole - inner_width * inner_height,
            &mut dice,
            &keys,
        );
        check_track(first_board(&layout), &keys);
    }
}

#[test]
fn a_ring_or_spiral_covers_its_length_times_its_width() {
    let mut dice = Dice(2);
    for shape in ["ring", "spiral"].repeat(ROUNDS) {
        let (along, across, mut keys) = track(&mut dice, shape);
        let count = dice.whole(8, 70);
        keys += &format!(
            "count = {count}\nstart-angle = {}",
            dice.between(-400.0, 400.0)
        );

        let layout = parse_board(&keys);
        check(
            first_board(&layout),
            count as f64 * along * across,
            &mut dice,
            &keys,
        );
        check_track(first_board(&layout), &keys);
    }
}

#[test]
fn a_line_covers_its_length_times_its_width() {
    let mut dice = Dice(3);
    for is_smooth in [true, false].repeat(ROUNDS) {
        let (along, across, mut keys) = track(&mut dice, "line");
        let points =
            (0..5).map(|step| format!("['{}mm', '{}mm']", step * 120, dice.between(0.0, 80.0)));
        let points: Vec<String> = points.collect();
        keys += &format!(
            "count = 15\nsmooth = {is_smooth}\npoints = [{}]",
            points.join(", ")
        );

        let layout = parse_board(&keys);
        check(
            first_board(&layout),
            15.0 * along * across,
            &mut dice,
            &keys,
        );
        check_track(first_board(&layout), &keys);
    }
}

#[test]
fn a_polar_board_covers_its_disc_less_the_hole() {
    let mut dice = Dice(4);
    for _ in 0..ROUNDS {
        let rings: Vec<usize> = (0..dice.whole(1, 4)).map(|_| dice.whole(2, 17)).collect();
        let depth = dice.between(10.0, 30.0);
        let hole = dice.pick(&[0.0, 25.0]);
        let keys = format!(
            "grid = 'polar'\nrings = {rings:?}\ncell-height = '{depth}mm'\nhole = '{hole}mm'"
        );

        let layout = parse_board(&keys);
        let radius = hole / 2.0 + depth * rings.len() as f64;
        let area = PI * (radius.powi(2) - (hole / 2.0).powi(2));
        check(first_board(&layout), area, &mut dice, &keys);
        assert_close(size(first_board(&layout))[0], radius * 2.0, 1e-3);
    }
}

#[test]
fn places_cover_their_circles() {
    let mut dice = Dice(5);
    let mut keys = "grid = 'places'\nwidth = '400mm'\nheight = '400mm'\nsize = '20mm'\n".to_owned();
    keys += "links = [{ between = [['P0', 'P7', 'P3', 'P20']] }]\n";
    for index in 0..25 {
        let [x, y] =
            [index % 5, index / 5].map(|step| f64::from(step) * 70.0 + dice.between(30.0, 70.0));
        keys += &format!("places.P{index} = ['{x}mm', '{y}mm']\n");
    }

    check(
        first_board(&parse_board(&keys)),
        25.0 * PI * 100.0,
        &mut dice,
        &keys,
    );
}

#[test]
fn regions_of_a_drawing_cover_its_page_and_touch_as_its_mesh_does() {
    let mut dice = Dice(6);
    for _ in 0..4 {
        let mut shaken = |step: usize| match step {
            0 | 4 => step as f64 * 50.0,
            _ => step as f64 * 50.0 + dice.between(-15.0, 15.0),
        };
        let mesh: Vec<String> = (0..25)
            .map(|at| format!("{},{}", shaken(at % 5), shaken(at / 5)))
            .collect();
        let shapes = (0..16).map(|index| {
            let at = index / 4 * 5 + index % 4;
            let corners = [at, at + 1, at + 6, at + 5].map(|corner| mesh[corner].as_str());
            format!("<polygon id='R{index}' points='{}'/>", corners.join(" "))
        });
        let desk = board("grid = 'regions'\nregions-file = 'map.svg'\nwidth = '200mm'");
        desk.write("map.svg", svg(200, 200, &shapes.collect::<String>()));

        let layout = Layout::load(desk.path("game.toml")).unwrap();
        let board = first_board(&layout);
        check(board, 200.0 * 200.0, &mut dice, &mesh.join(" "));
        let sides: usize = board.cells().map(|cell| cell.neighbors().count()).sum();
        assert_eq!(sides, 2 * 2 * 4 * 3);
    }
}

#[test]
fn merged_regions_leave_no_gap_between_them() {
    let mut dice = Dice(7);
    for merge in ["true", "{ smooth = true }"].repeat(ROUNDS / 2) {
        let mut row = || {
            (0..8)
                .map(|_| dice.pick(&['a', 'b', 'c']))
                .collect::<String>()
        };
        let map: Vec<String> = (0..8).map(|_| row()).collect();
        let grid = dice.pick(&["square", "hex", "triangle"]);
        let keys = format!("grid = '{grid}'\nside = '20mm'\nmerge = {merge}\nmap = {map:?}");

        let layout = parse_board(&keys);
        let board = first_board(&layout);
        check_centers_and_neighbors(board, &keys);

        let [width, height] = size(board);
        for _ in 0..300 {
            let spot = point(
                dice.between(25.0, width - 25.0),
                dice.between(25.0, height - 25.0),
            );
            assert!(board.locate(spot).is_some(), "a gap at {spot:?}: {keys}");
        }
    }
}
