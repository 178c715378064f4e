//! The marks by which a cutting machine finds a printed sheet, and the room that they leave.
//!
//! Silhouette's figures are those that the free driver inkscape-silhouette uses.

use kurbo::{BezPath, Point, Rect};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::color::Color;
use crate::base::length::{Length, Size};
use crate::geometry::plane::{polyline, shrunk};
use crate::input::toml::read_with_serde;
use crate::model::frame::{Item, Stroke};

/// From the paper's edge to the rectangle that the marks lie on.
const INSET: Length = Length::from_mm(10.0);

const SQUARE: Length = Length::from_mm(5.0);
const ARM: Length = Length::from_mm(20.0);
const ARM_WIDTH: Length = Length::from_mm(0.3);

/// How far other ink keeps from the room that the machine wants.
const CLEARANCE: Length = Length::from_mm(0.3);

// Whose marks a sheet has. A doc comment here would go into the schema.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Registration {
    #[default]
    None,
    Silhouette,
}

read_with_serde!(Registration);

impl Registration {
    /// The margin in which ink that reaches so far beyond a piece is clear of the marks all round.
    pub fn margin(self, reach: Length) -> Length {
        match self {
            Registration::None => Length::ZERO,
            Registration::Silhouette => INSET + ARM + CLEARANCE + reach,
        }
    }

    /// The rectangle on `paper` that all other ink must stay inside, if there are marks.
    pub fn frame(self, paper: Size) -> Option<Rect> {
        (self == Registration::Silhouette).then(|| shrunk(paper.rect(), INSET + CLEARANCE))
    }

    /// The squares at the marks, which must stay blank.
    pub fn blank_squares(self, paper: Size) -> Vec<Rect> {
        let Some(Rect { x0, y0, x1, y1 }) = self.frame(paper) else {
            return Vec::new();
        };

        let arm = ARM.mm();
        vec![
            Rect::new(x0, y0, x0 + arm, y0 + arm),
            Rect::new(x1 - arm, y0, x1, y0 + arm),
            Rect::new(x0, y1 - arm, x0 + arm, y1),
        ]
    }

    /// The largest rectangles that are clear of the marks. There are none without marks.
    pub fn clear_areas(self, paper: Size) -> Vec<Rect> {
        let Some(Rect { x0, y0, x1, y1 }) = self.frame(paper) else {
            return Vec::new();
        };

        let arm = ARM.mm();
        vec![
            Rect::new(x0, y0 + arm, x1, y1 - arm),
            Rect::new(x0 + arm, y0, x1 - arm, y1),
            Rect::new(x0 + arm, y0 + arm, x1, y1),
        ]
    }

    /// A square at the top left, and an angle at the top right and at the bottom left.
    pub fn marks(self, paper: Size) -> Vec<Item> {
        if self == Registration::None {
            return Vec::new();
        }

        let Rect { x0, y0, x1, y1 } = shrunk(paper.rect(), INSET);
        let arm = ARM.mm();
        let angles = [
            [(x1 - arm, y0), (x1, y0), (x1, y0 + arm)],
            [(x0, y1 - arm), (x0, y1), (x0 + arm, y1)],
        ];
        let lines: BezPath = angles
            .into_iter()
            .flat_map(|corners| polyline(corners.map(Point::from), false))
            .collect();

        vec![
            Item::filled(
                Rect::new(x0, y0, x0 + SQUARE.mm(), y0 + SQUARE.mm()),
                Color::BLACK,
            ),
            Item::stroked(lines, Stroke::new(Color::BLACK, ARM_WIDTH)),
        ]
    }
}
