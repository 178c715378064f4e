//! The fill and the stroke of a figure, taken together.

use kurbo::{BezPath, Rect};

use super::fill::Fill;
use super::stroke::StrokeSetting;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::input::toml::{Located, OneOrMany, keys};
use crate::model::frame::{Item, Stroke};

keys! {
    /// The keys that paint a figure.
    pub(super) struct PaintKeys {
        /// A colour or gradient; on a track or table, a list that the spaces or rows take in turn.
        pub fill: Option<Located<OneOrMany<Fill>>>,
        /// The outline.
        pub stroke: Option<StrokeSetting>,
    }
}

impl PaintKeys {
    /// The paint of a single figure. With neither a fill nor a stroke, it is outlined.
    pub fn check(self) -> Result<FigurePaint> {
        let Some(Located { value, place }) = self.fill else {
            let stroke = self.stroke.unwrap_or_default().stroke;
            return Ok(FigurePaint { fill: None, stroke });
        };

        let Ok([fill]) = <[Fill; 1]>::try_from(value.into_vec()) else {
            return Err(takes_one_fill(&place));
        };
        Ok(FigurePaint {
            fill: Some(fill),
            stroke: self.stroke.and_then(|setting| setting.stroke),
        })
    }

    /// The paint of a row of figures, which are outlined whether or not they are filled.
    pub fn check_for_row(self) -> Result<RowPaint> {
        let fills = match self.fill {
            Some(fills) if fills.is_empty() => return Err(takes_one_fill(&fills.place)),
            Some(fills) => fills.value.into_vec(),
            None => Vec::new(),
        };

        let stroke = self.stroke.unwrap_or_default().stroke;
        Ok(RowPaint { fills, stroke })
    }
}

/// How one figure is painted.
#[derive(Clone)]
pub(super) struct FigurePaint {
    pub fill: Option<Fill>,
    pub stroke: Option<Stroke>,
}

impl FigurePaint {
    pub fn filled(fill: Fill) -> FigurePaint {
        FigurePaint {
            fill: Some(fill),
            stroke: None,
        }
    }

    /// Paints `path`. A gradient spans `area`.
    pub fn item(&self, path: BezPath, area: Rect) -> Item {
        let fill = self.fill.as_ref().map(|fill| fill.paint(area));
        Item::shape(path, fill, self.stroke.clone())
    }
}

/// How a row of figures is painted, such as the spaces of a track.
pub(super) struct RowPaint {
    fills: Vec<Fill>,
    pub stroke: Option<Stroke>,
}

impl RowPaint {
    /// The fill, if all the figures have the same.
    pub fn only_fill(&self) -> Option<&Fill> {
        self.fills.first().filter(|_| self.fills.len() == 1)
    }

    /// The fill of the figure at `index`. The figures take the fills in turn.
    pub fn fill(&self, index: usize) -> Option<&Fill> {
        if self.fills.is_empty() {
            return None;
        }
        Some(&self.fills[index % self.fills.len()])
    }
}

fn takes_one_fill(place: &Place) -> Diagnostic {
    Diagnostic::error(Code::WrongType, "this element takes one fill")
        .at(place)
        .hint("for a gradient, write { gradient = \"linear\", colors = [\"red\", \"blue\"] }")
}
