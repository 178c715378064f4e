//! Turning what is in a cell to face out of the board, or into it.

use std::f64::consts::FRAC_PI_2;

use kurbo::Affine;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::geometry::grid::Address;
use crate::geometry::spaces::ContentBox;
use crate::input::toml::read_with_serde;
use crate::model::cells::Cells;

// The way that the foot of a cell's contents points. (A doc comment would go into the JSON Schema.)
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Facing {
    Out,
    In,
    None,
}

read_with_serde!(Facing);

/// How the contents of one cell stand in it.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    /// The box that they are drawn in, upright and about the origin.
    pub content_box: ContentBox,
    /// What then turns them, unless they stay upright.
    pub turn: Option<Affine>,
}

impl Stance {
    pub fn new(facing: Option<Facing>, cell: Address, cells: &Cells) -> Stance {
        let sign = match facing {
            Some(Facing::Out) => 1.0,
            Some(Facing::In) => -1.0,
            Some(Facing::None) | None => {
                return Stance {
                    content_box: cells.content_box(cell),
                    turn: None,
                };
            }
        };

        // The foot of upright contents points down, which is a quarter turn from the x axis.
        let (outward, content_box) = cells.outward(cell);
        let radians = (outward * sign).angle() - FRAC_PI_2;
        Stance {
            content_box,
            turn: Some(Affine::rotate(radians)),
        }
    }
}
