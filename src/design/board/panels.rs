//! The panels of a folding board.

use kurbo::BezPath;

use super::keys::BoardKeys;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Size;
use crate::input::toml::Count;

/// The most panels that a board has across, and down.
const MAX_PANELS: i32 = 100;

pub(super) fn check_panels(keys: &BoardKeys) -> Result<()> {
    if let Some(panels) = &keys.panels
        && panels.iter().any(|count| count.get() > MAX_PANELS)
    {
        let message = format!("a board has at most {MAX_PANELS} panels each way");
        let error = Diagnostic::error(Code::OutOfRange, message);
        return Err(error.at(&panels.place).hint("[2, 2] folds it in four"));
    }
    Ok(())
}

/// The lines between the panels of a board of this size.
pub(super) fn fold_lines(keys: &BoardKeys, size: Size) -> BezPath {
    let mut path = BezPath::new();
    let Some(&[Count(across), Count(down)]) = keys.panels.as_deref() else {
        return path;
    };

    for share in fold_shares(across) {
        let x = size.width.mm() * share;
        path.move_to((x, 0.0));
        path.line_to((x, size.height.mm()));
    }
    for share in fold_shares(down) {
        let y = size.height.mm() * share;
        path.move_to((0.0, y));
        path.line_to((size.width.mm(), y));
    }

    path
}

/// Where the folds between so many equal panels lie, as shares of the whole length.
fn fold_shares(panels: i32) -> impl Iterator<Item = f64> {
    (1..panels).map(move |fold| f64::from(fold) / f64::from(panels))
}
