//! A board whose size is given by `width` and `height`, and not by its cells.

use kurbo::Vec2;

use super::faults::board_needs;
use super::keys::BoardKeys;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Size;
use crate::design::misplaced::refuse_if_given;
use crate::input::toml::{Entry, Node, Pair, Signed};

/// The only keys that mean anything on a board without a grid.
const KEYS_WITHOUT_GRID: &[&str] = &[
    "product",
    "extends",
    "caption",
    "grid",
    "width",
    "height",
    "panels",
    "back",
    "copies",
    "print",
    "background",
    "draw",
];

/// The board's size, if its keys give one.
pub(super) fn given_size(keys: &BoardKeys) -> Result<Option<Size>> {
    match (&keys.width, &keys.height) {
        (Some(width), Some(height)) => {
            if let Some(zoom) = keys.zoom.as_ref().filter(|zoom| zoom.value != 1.0)
                && keys.product.is_some()
            {
                return Err(zoomed_product().at(&zoom.place));
            }

            let zoom = keys.zoom();
            Ok(Some(Size::new(
                width.length() * zoom,
                height.length() * zoom,
            )))
        }
        (Some(given), None) | (None, Some(given)) => {
            Err(board_needs("both width and height", "the other one").at(&given.place))
        }
        (None, None) => {
            refuse_if_given(&keys.offset, "offset", "needs the board's width and height")?;
            Ok(None)
        }
    }
}

/// Where the grid's top left corner lies, on a board of a given size. It grows with `zoom`.
pub(super) fn grid_offset(keys: &BoardKeys) -> Vec2 {
    match keys.offset.as_deref() {
        Some(Pair([Signed(across), Signed(down)])) => {
            Vec2::new(across.mm(), down.mm()) * keys.zoom()
        }
        None => Vec2::ZERO,
    }
}

/// The size of a board without a grid, whose `table` may then hold no key about cells. A back that
/// gives none has that of its front.
pub(super) fn size_without_grid(
    keys: &BoardKeys,
    table: &Node,
    of_front: Option<Size>,
) -> Result<Size> {
    for entry in table.entries() {
        if !KEYS_WITHOUT_GRID.contains(&&*entry.key) {
            return Err(needs_grid(entry));
        }
    }

    let size = given_size(keys)?.or(of_front);
    size.ok_or_else(|| {
        board_needs(
            "a size",
            "width and height, unless it is another board's back",
        )
    })
}

/// Whether a board's `table` gives no size at all, so that it can be read only after its front.
pub(crate) fn takes_size_of_front(table: &Node) -> bool {
    let has_size = table.get("width").or(table.get("product")).is_some();
    table.get("grid").and_then(Node::as_text) == Some("none") && !has_size
}

fn zoomed_product() -> Diagnostic {
    let message = "zoom would make this board another size than its product";
    Diagnostic::error(Code::ConflictingKeys, message).hint(
        "remove zoom; or keep width and height, and let `punchboard fit --within SHOP:BOARD` find all three",
    )
}

fn needs_grid(entry: &Entry) -> Diagnostic {
    let message = format!("\"{}\" needs a grid", entry.key);
    let hint = "remove it, or choose a grid; \
                one can be laid over artwork with width, height and offset";
    Diagnostic::error(Code::MisplacedKey, message)
        .at(&entry.place)
        .hint(hint)
}
