//! What the command's answers say about the sheets of a board.

use kurbo::{BezPath, Point};
use serde_json::Value;

use crate::support::{Desk, list, number};

/// The point that a list of two numbers stands for.
pub fn point(pair: &Value) -> Point {
    Point::new(number(&pair[0]), number(&pair[1]))
}

/// The part of the board that a page says it shows.
pub fn outline(page: &Value) -> BezPath {
    let mut path = BezPath::new();

    for ring in list(&page["outline_mm"]) {
        let (first, rest) = list(ring).split_first().unwrap();
        path.move_to(point(first));
        for corner in rest {
            path.line_to(point(corner));
        }
        path.close_path();
    }

    path
}

/// How many sheets `build` takes with these arguments.
pub fn sheet_count(desk: &Desk, arguments: &str) -> u64 {
    let answer = desk.json(&format!("build {arguments} --marks none"));
    answer["sheets"].as_u64().unwrap()
}
