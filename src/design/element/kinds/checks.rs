//! Checks on keys that several kinds of element share.

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::design::element::extent::Spot;
use crate::design::element::placement::BoxKeys;
use crate::input::toml::Located;

/// The value of the key `name`, which must be given.
pub(super) fn needed<T>(value: Option<T>, name: &str) -> Result<T> {
    value.ok_or_else(|| missing(name))
}

/// The list under the key `points`, which must have at least `fewest`.
pub(super) fn enough_points(points: Located<Vec<Spot>>, fewest: usize) -> Result<Vec<Spot>> {
    if points.len() < fewest {
        let message = format!("this needs {fewest} points or more");
        return Err(Diagnostic::error(Code::ShortList, message)
            .at(&points.place)
            .hint("write each as [\"10mm\", \"20mm\"]"));
    }
    Ok(points.value)
}

/// Fails if an element that its points have placed has a box too.
pub(super) fn refuse_box(box_keys: &BoxKeys) -> Result<()> {
    if box_keys.is_empty() {
        return Ok(());
    }

    let message = "this element has both points and a box";
    Err(Diagnostic::error(Code::ConflictingKeys, message)
        .hint("remove x, y and the other keys of a box: the points are positions on the piece"))
}

/// The error for an element that has neither of two keys, when it needs one.
pub(super) fn missing_either(first: &str, second: &str) -> Diagnostic {
    missing(&format!("{first}\" or \"{second}"))
}

fn missing(name: &str) -> Diagnostic {
    Diagnostic::error(Code::MissingKey, format!("this element needs \"{name}\""))
        .hint(format!("add {name} = …"))
}

/// The error for two keys of which one would leave the other without effect.
pub(super) fn conflict(first: &str, second: &str) -> Diagnostic {
    let message = format!("{first} and {second} do not go together");
    Diagnostic::error(Code::ConflictingKeys, message).hint("keep one of the two")
}

pub(super) fn smooth_needs_points() -> Diagnostic {
    Diagnostic::error(Code::MisplacedKey, "\"smooth\" needs points").hint("remove smooth")
}
