//! The form of a board's grid, and which keys each form takes.

use self::Form::{Lattice, Line, Perimeter, Places, Polar, Regions, Ring, Spiral};
use super::faults::board_needs;
use super::keys::{BoardCut, BoardKeys, GridKind, Shape};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Length;
use crate::design::misplaced::misplaced_key;
use crate::input::toml::{Entry, Node};

/// `zoom` stays within these factors, which keeps every length finite and above zero.
const ZOOMS: std::ops::RangeInclusive<f64> = 0.01..=100.0;

/// The kind of grid, with each shape of a track as a kind of its own.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Lattice,
    Perimeter,
    Ring,
    Spiral,
    Line,
    Polar,
    Places,
    Regions,
}

/// Keys that only some forms take.
struct Restricted {
    keys: &'static [&'static str],
    forms: &'static [Form],
    /// Completes "this key is for …".
    meant_for: &'static str,
}

const RESTRICTED: &[Restricted] = &[
    Restricted {
        keys: &[
            "top",
            "across-flats",
            "across-corners",
            "snap",
            "per-side",
            "shift",
            "half-cells",
        ],
        forms: &[Lattice],
        meant_for: "grids of hexes, squares or triangles",
    },
    Restricted {
        keys: &["side", "cell-width", "shape"],
        forms: &[Lattice, Perimeter, Ring, Spiral, Line],
        meant_for: "hexes, squares, triangles and tracks",
    },
    Restricted {
        keys: &[
            "cell-height",
            "cell-shape",
            "map",
            "map-file",
            "legend",
            "merge",
        ],
        forms: &[Lattice, Perimeter, Ring, Spiral, Line, Polar],
        meant_for: "hexes, squares, triangles, tracks and polar boards",
    },
    Restricted {
        keys: &["rows", "columns"],
        forms: &[Lattice, Perimeter],
        meant_for: "hexes, squares, triangles and a track round a perimeter",
    },
    Restricted {
        keys: &["gap"],
        forms: &[Lattice, Spiral],
        meant_for: "hexes, squares, triangles and the turns of a spiral",
    },
    Restricted {
        keys: &["start"],
        forms: &[Perimeter, Ring, Spiral, Line],
        meant_for: "tracks; other running numbers take it in labels",
    },
    Restricted {
        keys: &["from"],
        forms: &[Perimeter],
        meant_for: "a track round a perimeter; other running numbers take it in labels",
    },
    Restricted {
        keys: &["count"],
        forms: &[Ring, Spiral, Line],
        meant_for: "the spaces of a ring, spiral or line; several boards are copies",
    },
    Restricted {
        keys: &["points", "smooth"],
        forms: &[Line],
        meant_for: "a track along a line",
    },
    Restricted {
        keys: &["start-angle"],
        forms: &[Ring, Spiral, Polar],
        meant_for: "rings, spirals and polar boards",
    },
    Restricted {
        keys: &["rings"],
        forms: &[Polar],
        meant_for: "polar boards",
    },
    Restricted {
        keys: &["hole"],
        forms: &[Polar, Spiral],
        meant_for: "polar boards and spirals",
    },
    Restricted {
        keys: &["places"],
        forms: &[Places],
        meant_for: "grid = \"places\"",
    },
    Restricted {
        keys: &["size"],
        forms: &[Places],
        meant_for: "the circles of places; a cell's size is side, or a hex's across-flats",
    },
    Restricted {
        keys: &["zoom"],
        forms: &[Places, Line],
        meant_for: "places, and a track along a line",
    },
    Restricted {
        keys: &["regions-file"],
        forms: &[Regions],
        meant_for: "grid = \"regions\"",
    },
];

impl Form {
    /// The form that the `keys` of a board with a grid ask for.
    pub fn of(keys: &BoardKeys) -> Result<Form> {
        match keys.grid.as_deref() {
            Some(GridKind::Hex | GridKind::Square | GridKind::Triangle) => Ok(Lattice),
            Some(GridKind::Track) => Form::of_track(keys),
            Some(GridKind::Polar) => Ok(Polar),
            Some(GridKind::Places) => Ok(Places),
            Some(GridKind::Regions) => Ok(Regions),
            Some(GridKind::None) | None => Err(board_needs(
                "a grid",
                "grid = \"hex\", \"square\", \"triangle\", \"track\", \"polar\", \"places\", \
                 \"regions\" or \"none\"",
            )),
        }
    }

    fn of_track(keys: &BoardKeys) -> Result<Form> {
        const SHAPES: &str = "shape = \"perimeter\", \"ring\", \"spiral\" or \"line\"";

        let Some(shape) = &keys.shape else {
            return match (&keys.points, &keys.rows) {
                (Some(_), _) => Ok(Line),
                (None, Some(_)) => Ok(Perimeter),
                (None, None) => Err(board_needs("the shape of its track", SHAPES)),
            };
        };

        match shape.value {
            Shape::Perimeter => Ok(Perimeter),
            Shape::Ring => Ok(Ring),
            Shape::Spiral => Ok(Spiral),
            Shape::Line => Ok(Line),
            Shape::Rectangle | Shape::Rhombus | Shape::Hexagon | Shape::Triangle => {
                let error = Diagnostic::error(Code::MisplacedKey, "a track cannot have this shape");
                Err(error.at(&shape.place).hint(format!("write {SHAPES}")))
            }
        }
    }

    /// An error for each entry of a board's `table` that means nothing in this form.
    pub fn stray_keys(self, keys: &BoardKeys, table: &Node) -> Vec<Diagnostic> {
        let entries = table.entries().iter();
        let mut errors: Vec<Diagnostic> = entries.filter_map(|entry| self.refusal(entry)).collect();

        if let Some(zoom) = keys
            .zoom
            .as_ref()
            .filter(|zoom| !ZOOMS.contains(&zoom.value))
        {
            let message = format!("zoom is from {} to {}", ZOOMS.start(), ZOOMS.end());
            let error = Diagnostic::error(Code::OutOfRange, message).at(&zoom.place);
            errors.push(error.hint("1.1 makes the board a tenth larger"));
        }
        if self == Places {
            errors.extend(idle_border(keys, table));
        }
        errors
    }

    fn refusal(self, entry: &Entry) -> Option<Diagnostic> {
        let key = &*entry.key;
        let restricted = RESTRICTED.iter().find(|one| one.keys.contains(&key))?;

        if !restricted.forms.contains(&self) {
            let reason = format!("is for {}", restricted.meant_for);
            return Some(misplaced_key(key, &reason, &entry.place));
        }

        let is_stray_list = key == "cell-height" && self != Polar && entry.node.as_list().is_some();
        is_stray_list.then(|| entry.node.mismatch("a length such as \"25mm\""))
    }
}

/// Places lie on a board of a given size, so only a cut round their outline has a use for a border.
fn idle_border(keys: &BoardKeys, table: &Node) -> Option<Diagnostic> {
    let entry = table
        .entries()
        .iter()
        .find(|entry| &*entry.key == "border")?;
    let has_border = keys.border.length() > Length::ZERO;

    (has_border && keys.cut.as_deref() != Some(&BoardCut::Outline)).then(|| {
        misplaced_key("border", "adds nothing to a board of places", &entry.place)
            .hint("for more room, enlarge width and height, and move the places with offset")
    })
}
