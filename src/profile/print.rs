//! The `[print]` table.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Paper;
use crate::diag::{Diagnostic, Place, Result};
use crate::length::{Length, Measure, Size};
use crate::read::{At, Context, FromNode, Node, NonNegative, Pair, Signed, fold, from_node};

/// How to print, never what.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Print {
    /// A name such as "A4" or "Letter", a width and a height, or "fit" for one page for each piece.
    paper: Option<At<Paper>>,
    /// Which way the paper is turned.
    #[serde(default)]
    pub orientation: Orientation,
    /// From the paper's edge to the outermost cut line or glue strip, or "auto".
    margin: Option<At<Margin>>,
    /// The width of the glue strip on a tiled board.
    overlap: Option<At<NonNegative>>,
    /// What shows where to cut.
    pub marks: Option<Marks>,
    /// A shop from `punchboard list shops` or [shop.NAME]. The other keys here are for home, and are then ignored.
    #[serde(rename = "for")]
    pub shop: Option<At<String>>,
    /// The name of a spot colour to draw the cuts in, such as "CutContour".
    pub die_line: Option<SpotName>,
    /// Which sides of a sheet of cards get the marks.
    #[serde(default)]
    pub marks_on: MarksOn,
    /// Between cards or tokens.
    #[serde(default)]
    pub gap: NonNegative,
    /// How backs get behind their fronts.
    #[serde(default)]
    pub backs: Backs,
    /// How far to move the backs, right and down, as read from the calibration sheet.
    back_offset: Option<Pair<Signed>>,
    /// Whether a board's seams run straight, or along the cells' edges.
    #[serde(default)]
    pub seams: Seams,
    /// Adds a page that shows how to assemble each tiled board.
    #[serde(default)]
    pub guide: bool,
    /// "low" prints a pale draft.
    #[serde(default)]
    pub ink: InkUse,
    /// What the calibration sheet's 100 mm lines measured, across and down.
    scale_correction: Option<Pair<Measured>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Seams {
    #[default]
    Straight,
    Cells,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum InkUse {
    #[default]
    Full,
    Low,
}

/// The name of a spot colour.
#[derive(Clone, Debug)]
pub(crate) struct SpotName(pub String);

impl FromNode for SpotName {
    fn from_node(node: &Node, _: &Context) -> Result<SpotName> {
        let name = node.text("a name such as \"CutContour\"")?.trim();
        // In a PDF, these print on no plate, on all of them, or on one of the four inks'.
        let is_taken =
            ["", "none", "all", "cyan", "magenta", "yellow", "black"].contains(&fold(name).as_str());
        if is_taken || name.len() > 100 || name.contains(char::is_control) {
            return Err(Diagnostic::error(
                "bad-color",
                format!("\"{name}\" cannot be the name of a spot colour"),
            )
            .hint("use the name that the cutter or the shop asks for, such as \"CutContour\""));
        }
        Ok(SpotName(name.to_owned()))
    }
}
from_node!(SpotName, |_| { "type": "string" });

/// How large a printer makes things: 1 if it is true.
#[derive(Clone, Copy, Debug)]
struct Measured(f64);

impl FromNode for Measured {
    fn from_node(node: &Node, context: &Context) -> Result<Measured> {
        let percent = match node.as_text().map(Measure::parse) {
            Some(Ok(Measure::Percent(percent))) => percent,
            _ => Length::from_node(node, context)?.mm(),
        };
        if !(90.0..=110.0).contains(&percent) {
            return Err(Diagnostic::error("out-of-range", "a printer is not off by more than a tenth")
                .hint("give what the 100 mm line of `punchboard calibrate` measured, and check that it was printed at 100%"));
        }
        Ok(Measured(percent / 100.0))
    }
}
from_node!(Measured, |_| { "type": "string" });

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Orientation {
    #[default]
    Auto,
    Portrait,
    Landscape,
    Mixed,
}

impl Orientation {
    /// The ways that upright `paper` may lie, the preferred one first.
    pub fn choices(self, paper: Size) -> Vec<Size> {
        match self {
            Orientation::Auto | Orientation::Mixed => vec![paper, paper.turned()],
            Orientation::Portrait => vec![paper],
            Orientation::Landscape => vec![paper.turned()],
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Marks {
    #[default]
    Crop,
    Crosses,
    Outlines,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum MarksOn {
    #[default]
    Auto,
    Fronts,
    Backs,
    Both,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Backs {
    #[default]
    LongEdge,
    ShortEdge,
    Fold,
    Separate,
    None,
}

/// `None` is "auto".
#[derive(Clone, Copy, Debug)]
struct Margin(Option<Length>);

impl FromNode for Margin {
    fn from_node(node: &Node, context: &Context) -> Result<Margin> {
        if node.as_text().is_some_and(|text| fold(text) == "auto") {
            return Ok(Margin(None));
        }
        Ok(Margin(Some(NonNegative::from_node(node, context)?.0)))
    }
}
from_node!(Margin, |g| { "allOf": [g.subschema_for::<NonNegative>()] });

impl Print {
    pub fn paper(&self) -> Paper {
        self.paper.as_deref().copied().unwrap_or_default()
    }

    pub fn given_paper(&self) -> Option<Paper> {
        self.paper.as_deref().copied()
    }

    pub fn marks(&self) -> Marks {
        self.marks.unwrap_or_default()
    }

    /// How large the printer makes things, across and down upright paper.
    pub fn printer_scale(&self) -> Option<(f64, f64)> {
        self.scale_correction
            .as_ref()
            .map(|Pair([across, down])| (across.0, down.0))
            .filter(|&scale| scale != (1.0, 1.0))
    }

    pub fn scale(&self) -> [f64; 2] {
        self.printer_scale().map_or([1.0; 2], Into::into)
    }

    /// The paper, as large as a page of its size comes out of the printer.
    pub fn true_paper(&self) -> Paper {
        match (self.paper(), self.printer_scale()) {
            (Paper::Sheet(size), Some((across, down))) => {
                Paper::Sheet(Size::new(size.width * across, size.height * down))
            }
            (paper, _) => paper,
        }
    }

    pub fn board_margin(&self) -> Length {
        self.margin.as_ref().and_then(|margin| margin.0).unwrap_or(Length::from_mm(10.0))
    }

    pub fn card_margin(&self) -> Length {
        self.margin.as_ref().and_then(|margin| margin.0).unwrap_or(Length::from_mm(6.0))
    }

    /// Round a card that has a page to itself, which must hold all its bleed.
    pub fn fitted_margin(&self, bleed: Length) -> Length {
        self.margin
            .as_ref()
            .and_then(|margin| margin.0)
            .unwrap_or(self.card_margin().max(bleed + Length::from_mm(3.0)))
    }

    pub fn back_offset(&self) -> kurbo::Vec2 {
        self.back_offset
            .as_ref()
            .map_or(kurbo::Vec2::ZERO, |Pair([right, down])| kurbo::Vec2::new(right.0.mm(), down.0.mm()))
    }

    pub fn overlap(&self) -> Length {
        self.overlap.as_ref().map_or(Length::from_mm(10.0), |overlap| overlap.0)
    }

    /// The setting to blame when the margins leave too little room.
    pub fn margin_place(&self) -> Option<&Place> {
        self.margin.as_ref().map(|at| &at.place).or(self.paper.as_ref().map(|at| &at.place))
    }

    /// The setting to blame when the glue strips leave too little room.
    pub fn overlap_place(&self) -> Option<&Place> {
        self.overlap.as_ref().map(|at| &at.place).or(self.margin_place())
    }
}
