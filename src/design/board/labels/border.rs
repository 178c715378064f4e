//! The names of rows and columns along the border, as on a chessboard.

use kurbo::Rect;

use super::typeset::TypesetNames;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Length;
use crate::geometry::grid::{Address, RectSide};
use crate::geometry::plane::grown;
use crate::model::cells::Cells;
use crate::model::frame::SpatialIndex;
use crate::model::text::TextBlock;

/// The share of a line's height that its letters take. The rest may overhang the board's edge.
const INK_SHARE: f64 = 0.8;

/// The share of a line's height that is blank above its letters, and again below them.
const BLANK_SHARE: f64 = 0.1;
/// In a wide border, a name's middle lies this many line heights from its cell.
const FARTHEST_FROM_CELL: f64 = 0.9;
/// A difference this small, in millimetres, comes from rounding.
const NOISE: f64 = 1e-6;

/// Draws each row's or column's name beside its outermost cell on `side`.
pub(super) fn draw_along(
    side: RectSide,
    names: &TypesetNames,
    cells: &Cells,
    layer: &mut SpatialIndex,
) -> Result<()> {
    for cell in outermost_cells(side, cells) {
        let name = if side.is_horizontal() {
            names.naming.column_name(cell, cells.lattice())
        } else {
            names.naming.row_name(cell, cells.lattice())
        };

        if let Some(name) = name {
            let area = area_beside(cell, side, name, names.line_height, cells)?;
            layer.push(name.frame.group().moved(area.origin().to_vec2()));
        }
    }
    Ok(())
}

/// The cell nearest to `side` in each row or column that ends there.
fn outermost_cells(side: RectSide, cells: &Cells) -> Vec<Address> {
    let space = cells.address_space();
    let is_cell = |address: &Address| cells.has(*address);
    let line_count = if side.is_horizontal() {
        space.columns
    } else {
        space.rows
    };

    (1..=line_count)
        .filter_map(|line| match side {
            RectSide::Top => space.column(line).find(is_cell),
            RectSide::Bottom => space.column(line).rfind(is_cell),
            RectSide::Left => space.row(line).find(is_cell),
            RectSide::Right => space.row(line).rfind(is_cell),
        })
        .collect()
}

/// The box for `name` on one side of a cell. It fails if that is not on the board.
fn area_beside(
    cell: Address,
    side: RectSide,
    name: &TextBlock,
    line_height: Length,
    cells: &Cells,
) -> Result<Rect> {
    let source = cells.source();
    let size = name.size.rect().size();
    let needed = if side.is_horizontal() {
        name.size.height * INK_SHARE
    } else {
        name.size.width
    };

    // The name goes in the middle of the border, but stays near its cell if the border is wide.
    let distance = (source.border() / 2.0)
        .min(line_height * FARTHEST_FROM_CELL)
        .max(needed / 2.0);
    let uncut_part = source.bounds(cell).intersect(source.field());
    let center = side.of(uncut_part).midpoint() + side.outward() * distance.mm();
    let area = Rect::from_center_size(center, size);

    // The blank above or below the letters may overhang, and rounding errors do not count.
    let overhang = Length::from_mm(size.height * BLANK_SHARE + NOISE);
    if !grown(source.board_size().rect(), overhang).contains_rect(area) {
        return Err(border_too_narrow(needed));
    }
    Ok(area)
}

fn border_too_narrow(needed: Length) -> Diagnostic {
    let enough = Length::from_mm((needed.mm() + 1.0).ceil());
    Diagnostic::error(Code::NoRoom, "the border is too narrow for the labels")
        .hint(format!("give the board a border of {enough} or more"))
}
