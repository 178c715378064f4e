//! Boards as the library gives them, for tests that need no PDF.

use punchboard::{Board, Layout, Length, Point};

/// A layout of one board with these keys, in which a pixel is a millimetre.
#[track_caller]
pub fn parse_board(keys: &str) -> Layout {
    let text = format!(
        "
        [scale]
        mm-per-px = 1

        [board.b]
        {keys}
        "
    );
    Layout::parse(&text).unwrap()
}

pub fn first_board(layout: &Layout) -> Board<'_> {
    layout.boards().next().unwrap()
}

/// The width and height in millimetres.
pub fn size(board: Board) -> [f64; 2] {
    [board.size().width().mm(), board.size().height().mm()]
}

/// The point at these millimetres.
pub fn point(x: f64, y: f64) -> Point {
    Point::new(Length::from_mm(x), Length::from_mm(y))
}

/// The x and y in millimetres.
pub fn coordinates(point: Point) -> [f64; 2] {
    [point.x().mm(), point.y().mm()]
}

/// The labels of the cells of a board with these keys, row by row and parted by spaces.
#[track_caller]
pub fn labels(keys: &str) -> String {
    let layout = parse_board(keys);
    let cells = first_board(&layout).cells();
    let labels: Vec<String> = cells.map(|cell| cell.label()).collect();
    labels.join(" ")
}
