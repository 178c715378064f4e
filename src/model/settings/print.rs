//! The `[print]` table.

use kurbo::{Rect, Vec2};

use super::gap::Gap;
use super::image_dpi::ImageDpi;
use super::paper::Paper;
use super::print_choices::{Backs, InkUse, Marks, MarksOn, Orientation, Seams, SharedCuts};
use super::registration::Registration;
use super::spot_name::SpotName;
use super::stock::Stock;
use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Result};
use crate::base::length::{Length, Measure, Size};
use crate::geometry::plane::shrunk;
use crate::input::toml::{
    Count, FromNode, Located, Node, NonNegative, Pair, Reader, Signed, keys, normalize, schema,
};
use crate::model::assembly::Assembly;

/// The automatic margin round a tile, which holds a ruler and the instructions for assembly.
const BOARD_MARGIN: Length = Length::from_mm(10.0);
/// The automatic margin round cards and tokens, which holds little more than crop marks.
const CARD_MARGIN: Length = Length::from_mm(6.0);
/// The room for crop marks outside the bleed of a card that has a page to itself.
const ROOM_FOR_MARKS: Length = Length::from_mm(3.0);
const DEFAULT_OVERLAP: Length = Length::from_mm(10.0);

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
        /// Between cards or tokens: one length, or two for across and down.
        #[serde(default)]
        pub gap: Gap,
        /// "silhouette" adds the marks that such a cutting machine reads.
        #[serde(default)]
        pub registration: Registration,
        /// "once" has a cutting machine follow a line that two pieces share only once.
        #[serde(default)]
        pub shared_cuts: SharedCuts,
        /// Pre-cut sheets for cards and tokens, from `punchboard list stock` or [stock.NAME]; or "none".
        #[serde(rename = "stock")]
        pub stock_name: Option<Located<String>>,
        /// The first label to print on, counted in reading order, for a sheet that is partly used.
        pub stock_start: Option<Located<Count>>,
        #[serde(skip)]
        pub stock: Option<Stock>,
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
        /// The resolution that finer pictures are reduced to, or "keep".
        pub image_dpi: Option<ImageDpi>,
        /// What the calibration sheet's 100 mm lines measured, across and down.
        scale_correction: Option<Pair<MeasuredScale>>,
    }
}

impl PrintSettings {
    pub fn paper(&self) -> Paper {
        self.given_paper().unwrap_or_default()
    }

    /// The paper, if the layout or the command line names one.
    pub fn given_paper(&self) -> Option<Paper> {
        self.paper.as_deref().copied()
    }

    /// The paper, as large as a page of its size comes out of the printer.
    pub fn true_paper(&self) -> Paper {
        let Paper::Sheet(size) = self.paper() else {
            return Paper::Fit;
        };

        Paper::Sheet(self.as_printed(size))
    }

    /// How large a page of this `size` comes out of the printer.
    pub fn as_printed(&self, size: Size) -> Size {
        let mut scale = self.printer_scale();
        if size.width > size.height {
            scale = scale.turned();
        }
        Size::new(size.width * scale.across, size.height * scale.down)
    }

    pub fn printer_scale(&self) -> PrinterScale {
        match &self.scale_correction {
            Some(Pair([MeasuredScale(across), MeasuredScale(down)])) => PrinterScale {
                across: *across,
                down: *down,
            },
            None => PrinterScale::EXACT,
        }
    }

    /// The printer's scale as bare numbers to hash, first across and then down.
    pub fn scale(&self) -> [f64; 2] {
        let scale = self.printer_scale();
        [scale.across, scale.down]
    }

    pub fn marks(&self) -> Marks {
        self.marks.unwrap_or_default()
    }

    /// The margin round a piece that is tiled.
    pub fn board_margin(&self) -> Length {
        self.margin_or(BOARD_MARGIN)
            .max(self.registration.margin(ROOM_FOR_MARKS))
    }

    /// The margin round pieces that are packed on a sheet.
    pub fn card_margin(&self) -> Length {
        self.margin_or(CARD_MARGIN)
    }

    /// The margin round a card that has a page to itself, which must hold all of its `bleed`.
    pub fn fitted_margin(&self, bleed: Length) -> Length {
        self.margin_or(CARD_MARGIN.max(bleed + ROOM_FOR_MARKS))
            .max(self.registration.margin(bleed))
    }

    fn margin_or(&self, automatic: Length) -> Length {
        match self.margin.as_deref() {
            Some(Margin::Fixed(margin)) => *margin,
            Some(Margin::Auto) | None => automatic,
        }
    }

    /// The parts of `paper` that the cuts of packed pieces may lie in, if their ink has this `reach`.
    pub fn windows(&self, paper: Size, reach: Length) -> Vec<Rect> {
        let inside_margin = shrunk(paper.rect(), self.card_margin());
        if self.registration == Registration::None {
            return vec![inside_margin];
        }

        let areas = self.registration.clear_areas(paper).into_iter();
        areas
            .map(|area| shrunk(area, reach).intersect(inside_margin))
            .collect()
    }

    /// Whether a part of a box of this `size` fits on a sheet, with the steps below it.
    pub fn has_room_for_box(&self, size: Size, reach: Length) -> bool {
        let Paper::Sheet(paper) = self.true_paper() else {
            return true;
        };

        let papers = self.orientation.choices(paper).into_iter();
        papers
            .flat_map(|paper| self.windows(paper, reach))
            .any(|window| {
                let room = Size::from_rect(Assembly::above_steps(window));
                size.fits(room) || size.turned().fits(room)
            })
    }

    /// Whether a person needs marks to cut by. With registration marks, a machine does the cutting.
    pub fn draws_cut_marks(&self) -> bool {
        match self.marks() {
            Marks::None => false,
            Marks::Crop => self.registration == Registration::None,
            Marks::Crosses | Marks::Outlines => true,
        }
    }

    /// The width of a glue strip.
    pub fn overlap(&self) -> Length {
        match self.overlap.as_deref() {
            Some(NonNegative(overlap)) => *overlap,
            None => DEFAULT_OVERLAP,
        }
    }

    /// How far every back is moved on its page, in millimetres.
    pub fn back_offset(&self) -> Vec2 {
        match &self.back_offset {
            Some(Pair([Signed(right), Signed(down)])) => Vec2::new(right.mm(), down.mm()),
            None => Vec2::ZERO,
        }
    }

    /// The setting to blame when the margins leave too little room.
    pub fn margin_place(&self) -> Option<&Place> {
        match &self.margin {
            Some(margin) => Some(&margin.place),
            None => self.paper.as_ref().map(|paper| &paper.place),
        }
    }

    /// The setting to blame when the glue strips leave too little room.
    pub fn overlap_place(&self) -> Option<&Place> {
        match &self.overlap {
            Some(overlap) => Some(&overlap.place),
            None => self.margin_place(),
        }
    }
}

/// How large a printer makes things, across and down upright paper. 0.99 is 1% too small.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PrinterScale {
    pub across: f64,
    pub down: f64,
}

impl PrinterScale {
    /// The scale of a printer that needs no correction.
    pub const EXACT: PrinterScale = PrinterScale {
        across: 1.0,
        down: 1.0,
    };

    /// The same scale, across and down a page that lies on its side.
    pub fn turned(self) -> PrinterScale {
        PrinterScale {
            across: self.down,
            down: self.across,
        }
    }
}

/// A printer's scale in one direction, read from what a line of the calibration sheet measured.
#[derive(Clone, Copy, Debug)]
struct MeasuredScale(f64);

impl FromNode for MeasuredScale {
    fn from_node(node: &Node, reader: &Reader) -> Result<MeasuredScale, Error> {
        // The line should be 100 mm long, so its millimetres are a percentage too.
        let percent = match node.as_text().map(Measure::parse) {
            Some(Ok(Measure::Percent(percent))) => percent,
            _ => Length::from_node(node, reader)?.mm(),
        };

        if !(90.0..=110.0).contains(&percent) {
            return Err(unlikely_scale().into());
        }
        Ok(MeasuredScale(percent / 100.0))
    }
}

schema!(MeasuredScale, |_| { "type": "string" });

fn unlikely_scale() -> Diagnostic {
    let message = "a printer is not off by more than a tenth";
    Diagnostic::error(Code::OutOfRange, message).hint(
        "give what the 100 mm line of `punchboard calibrate` measured, \
         and check that it was printed at 100%",
    )
}

/// The value of `margin`.
#[derive(Clone, Copy, Debug)]
enum Margin {
    /// The margin depends on what is printed.
    Auto,
    Fixed(Length),
}

impl FromNode for Margin {
    fn from_node(node: &Node, reader: &Reader) -> Result<Margin, Error> {
        if node.as_text().is_some_and(|text| normalize(text) == "auto") {
            return Ok(Margin::Auto);
        }

        let NonNegative(margin) = NonNegative::from_node(node, reader)?;
        Ok(Margin::Fixed(margin))
    }
}

schema!(Margin, |generator| { "allOf": [generator.subschema_for::<NonNegative>()] });
