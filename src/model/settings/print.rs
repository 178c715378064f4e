//! The `[print]` table.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Paper;
use crate::base::diagnostics::Error;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::base::length::{Length, Measure, Size};
use crate::input::toml::keys;
use crate::input::toml::read_with_serde;
use crate::input::toml::{
    FromNode, Located, Node, NonNegative, Pair, Reader, Signed, normalize, schema,
};

keys! {
    /// How to print, never what.
    #[derive(Clone, Debug, Default)]
    #[schemars(rename = "Print")]
    pub(crate) struct PrintSettings {
        /// A name such as "A4" or "Letter", a width and a height, or "fit" for one page for each piece.
        paper: Option<Located<Paper>>,
        /// Which way the paper is turned.
        #[serde(default)]
        pub orientation: Orientation,
        /// From the paper's edge to the outermost cut line or glue strip, or "auto".
        margin: Option<Located<Margin>>,
        /// The width of the glue strip on a tiled board.
        overlap: Option<Located<NonNegative>>,
        /// What shows where to cut.
        pub marks: Option<Marks>,
        /// A shop from `punchboard list shops` or [shop.NAME]. The other keys here are for home, and are then ignored.
        #[serde(rename = "for")]
        pub shop: Option<Located<String>>,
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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Seams {
    #[default]
    Straight,
    Cells,
}

read_with_serde!(Seams);

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum InkUse {
    #[default]
    Full,
    Low,
}

read_with_serde!(InkUse);

/// The name of a spot colour.
#[derive(Clone, Debug)]
pub(crate) struct SpotName(pub String);

impl FromNode for SpotName {
    fn from_node(node: &Node, _: &Reader) -> Result<SpotName, Error> {
        let name = node.text("a name such as \"CutContour\"")?.trim();
        // In a PDF, these print on no plate, on all of them, or on one of the four inks'.
        let is_taken = ["", "none", "all", "cyan", "magenta", "yellow", "black"]
            .contains(&normalize(name).as_str());
        if is_taken || name.len() > 100 || name.contains(char::is_control) {
            return Err(Diagnostic::error(
                Code::BadColor,
                format!("\"{name}\" cannot be the name of a spot colour"),
            )
            .hint("use the name that the cutter or the shop asks for, such as \"CutContour\"")
            .into());
        }
        Ok(SpotName(name.to_owned()))
    }
}
schema!(SpotName, |_| { "type": "string" });

/// How large a printer makes things: 1 if it is true.
#[derive(Clone, Copy, Debug)]
struct Measured(f64);

impl FromNode for Measured {
    fn from_node(node: &Node, reader: &Reader) -> Result<Measured, Error> {
        let percent = match node.as_text().map(Measure::parse) {
            Some(Ok(Measure::Percent(percent))) => percent,
            _ => Length::from_node(node, reader)?.mm(),
        };
        if !(90.0..=110.0).contains(&percent) {
            return Err(Diagnostic::error(Code::OutOfRange, "a printer is not off by more than a tenth")
                .hint("give what the 100 mm line of `punchboard calibrate` measured, and check that it was printed at 100%").into());
        }
        Ok(Measured(percent / 100.0))
    }
}
schema!(Measured, |_| { "type": "string" });

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Orientation {
    #[default]
    Auto,
    Portrait,
    Landscape,
    Mixed,
}

read_with_serde!(Orientation);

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

read_with_serde!(Marks);

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum MarksOn {
    #[default]
    Auto,
    Fronts,
    Backs,
    Both,
}

read_with_serde!(MarksOn);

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

read_with_serde!(Backs);

/// `None` is "auto".
#[derive(Clone, Copy, Debug)]
struct Margin(Option<Length>);

impl FromNode for Margin {
    fn from_node(node: &Node, reader: &Reader) -> Result<Margin, Error> {
        if node.as_text().is_some_and(|text| normalize(text) == "auto") {
            return Ok(Margin(None));
        }
        Ok(Margin(Some(NonNegative::from_node(node, reader)?.0)))
    }
}
schema!(Margin, |generator| { "allOf": [generator.subschema_for::<NonNegative>()] });

impl PrintSettings {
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
        self.margin
            .as_ref()
            .and_then(|margin| margin.0)
            .unwrap_or(Length::from_mm(10.0))
    }

    pub fn card_margin(&self) -> Length {
        self.margin
            .as_ref()
            .and_then(|margin| margin.0)
            .unwrap_or(Length::from_mm(6.0))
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
            .map_or(kurbo::Vec2::ZERO, |Pair([right, down])| {
                kurbo::Vec2::new(right.0.mm(), down.0.mm())
            })
    }

    pub fn overlap(&self) -> Length {
        self.overlap
            .as_ref()
            .map_or(Length::from_mm(10.0), |overlap| overlap.0)
    }

    /// The setting to blame when the margins leave too little room.
    pub fn margin_place(&self) -> Option<&Place> {
        self.margin
            .as_ref()
            .map(|at| &at.place)
            .or(self.paper.as_ref().map(|at| &at.place))
    }

    /// The setting to blame when the glue strips leave too little room.
    pub fn overlap_place(&self) -> Option<&Place> {
        self.overlap
            .as_ref()
            .map(|at| &at.place)
            .or(self.margin_place())
    }
}
