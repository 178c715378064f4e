//! The keys of an element, and which kind takes which.

use schemars::JsonSchema;
use serde::Deserialize;

use super::figures::Arrow;
use super::image::Fit;
use super::lettering::Valign;
use super::paint::{Fill, Share, StrokeSetting};
use super::placement::{Coordinate, Extent, Spot};
use super::track::SpaceShape;

use super::lettering::FontKeys;
use crate::base::diagnostics::Error;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::design::select::{Addresses, Condition};
use crate::input::template::Template;
use crate::input::toml::keys;
use crate::input::toml::read_with_serde;
use crate::input::toml::{Blank, FromNode, Node, Notation, Reader, TextUse, schema};
use crate::input::toml::{Count, Located, NonNegative, OneOrMany, Positive, Signed};
use crate::model::text::Align;

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Kind {
    Text,
    Image,
    Rect,
    Ellipse,
    Polygon,
    Line,
    Path,
    Track,
    Board,
}

read_with_serde!(Kind);

impl Kind {
    pub fn keys(self) -> Vec<&'static str> {
        const ALL: &str = "kind style when rotate opacity repeat layer at";
        const BOX: &str = "x y right bottom width height size";
        const FONT: &str = "font font-size color bold italic";
        let own: &[&str] = match self {
            Kind::Text => &[
                BOX,
                FONT,
                "text markup min-font-size align valign line-height letter-spacing",
            ],
            Kind::Image => &[BOX, "file page fit align valign own-bleed radius stroke"],
            Kind::Rect => &[BOX, "fill stroke radius"],
            Kind::Ellipse => &[BOX, "fill stroke"],
            Kind::Polygon => &[BOX, "fill stroke radius points sides star"],
            Kind::Line => &["stroke from to arrow"],
            Kind::Path => &[BOX, "fill stroke points smooth closed arrow d"],
            Kind::Track => &[
                BOX,
                FONT,
                "fill stroke count start step every space-size shape points from to smooth",
            ],
            Kind::Board => &[BOX, "name outline anchor fill stroke"],
        };
        [ALL]
            .iter()
            .chain(own)
            .flat_map(|keys| keys.split(' '))
            .collect()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Layer {
    Under,
    #[default]
    Over,
}

read_with_serde!(Layer);

keys! {
    /// Copies of an element.
    #[derive(Clone)]
    pub(super) struct Repeat {
        /// How many in all; 0 draws none.
        pub count: Located<RepeatCount>,
        /// From one to the next, to the right.
        pub dx: Option<Extent>,
        /// From one to the next, down.
        pub dy: Option<Extent>,
        /// From one to the next, in degrees about the middle of the piece or cell.
        #[serde(default)]
        pub turn: f64,
    }
}

keys! {
    /// Something drawn on a board, cell or card. Its kind decides which keys it takes.
    #[derive(Clone)]
    #[schemars(rename = "Element")]
    pub(super) struct ElementKeys {
        /// What to draw.
        pub kind: Kind,
        /// The names of [style.NAME] tables to take keys from.
        #[serde(rename = "style")]
        _style: Option<OneOrMany<String>>,
        /// Draws it only where these columns have these values.
        #[serde(rename = "when")]
        _when: Option<Condition>,
        /// On a board, "under" puts it below the cells.
        #[serde(rename = "layer")]
        _layer: Option<Layer>,
        /// On a board, the cells to draw it in.
        #[serde(rename = "at")]
        _at: Option<Addresses>,
        /// The box's left edge, or "center".
        pub x: Option<Coordinate>,
        /// The box's top edge, or "center".
        pub y: Option<Coordinate>,
        /// From the box's right edge to the piece's.
        pub right: Option<Located<Extent>>,
        /// From the box's bottom edge to the piece's.
        pub bottom: Option<Located<Extent>>,
        /// The box's width.
        pub width: Option<Located<Extent>>,
        /// The box's height.
        pub height: Option<Located<Extent>>,
        /// Both width and height; a percentage is of the shorter side.
        pub size: Option<Located<Extent>>,
        /// Degrees clockwise about the box's middle.
        pub rotate: Option<f64>,
        /// From 0 to 1, or a percentage.
        pub opacity: Option<Share>,
        /// Copies in a row, or a list of such for a grid.
        pub repeat: Option<OneOrMany<Repeat>>,
        /// A colour or gradient; on a track, a list that the spaces take in turn.
        pub fill: Option<Located<OneOrMany<Fill>>>,
        /// The outline.
        pub stroke: Option<StrokeSetting>,
        /// Rounds the corners.
        pub radius: Option<NonNegative>,
        /// The words.
        pub text: Option<Words>,
        /// Turns on **bold**, *italic* and :icon:.
        pub markup: Option<bool>,
        #[serde(flatten)]
        pub font_keys: FontKeys,
        /// Text that does not fit shrinks as far as this.
        pub min_font_size: Option<Positive>,
        /// Across the box.
        pub align: Option<Align>,
        /// Down the box.
        pub valign: Option<Valign>,
        /// From line to line, as a multiple of the font size.
        pub line_height: Option<Located<f64>>,
        /// Added between letters.
        pub letter_spacing: Option<Signed>,
        /// A PNG, JPEG, SVG or PDF file.
        pub file: Option<FileName>,
        /// The page of a PDF file, from 1.
        pub page: Option<Count>,
        /// How an image meets a box of other proportions.
        pub fit: Option<Fit>,
        /// How much bleed the file already holds on each side.
        pub own_bleed: Option<NonNegative>,
        /// A list of [x, y].
        pub points: Option<Located<Vec<Spot>>>,
        /// The corners of a regular polygon, or the tips of a star.
        pub sides: Option<Located<Count>>,
        /// Makes a star whose inner corners lie this share of the way out.
        pub star: Option<Share>,
        /// The start, as [x, y].
        pub from: Option<Spot>,
        /// The end, as [x, y].
        pub to: Option<Spot>,
        /// Where to put arrowheads.
        pub arrow: Option<Arrow>,
        /// A curve through the points.
        pub smooth: Option<bool>,
        /// Joins the last point to the first.
        pub closed: Option<bool>,
        /// SVG path data, fitted to the box.
        pub d: Option<Located<String>>,
        /// The spaces of a track.
        pub count: Option<Located<Count>>,
        /// The first space's number.
        pub start: Option<i32>,
        /// From one space's number to the next.
        pub step: Option<i32>,
        /// Prints only the numbers that this divides.
        pub every: Option<Count>,
        /// The size of a space.
        pub space_size: Option<Positive>,
        /// The shape of a space.
        pub shape: Option<SpaceShape>,
        /// The board to place.
        pub name: Option<Located<String>>,
        /// Draws only that board's outline.
        pub outline: Option<bool>,
        /// The cell of that board which lies on the cell in at.
        pub anchor: Option<Addresses>,
    }
}

impl ElementKeys {
    pub fn has_box(&self) -> bool {
        self.x.is_some()
            || self.y.is_some()
            || [
                &self.right,
                &self.bottom,
                &self.width,
                &self.height,
                &self.size,
            ]
            .iter()
            .any(|key| key.is_some())
    }

    /// Fails where one key would leave another without effect.
    pub fn check_together(&self) -> Result<()> {
        let (points, d) = (("points", self.points.is_some()), ("d", self.d.is_some()));
        let clashes = [
            (points, ("sides", self.sides.is_some())),
            (points, ("star", self.star.is_some())),
            (points, ("from", self.from.is_some())),
            (points, ("to", self.to.is_some())),
            (points, d),
            (
                d,
                (
                    "arrow",
                    self.arrow.is_some_and(|arrow| arrow != Arrow::None),
                ),
            ),
            (d, ("closed", self.closed == Some(true))),
            (d, ("smooth", self.smooth == Some(true))),
        ];
        if let Some(((one, _), (other, _))) =
            clashes.into_iter().find(|(one, other)| one.1 && other.1)
        {
            return Err(Diagnostic::error(
                Code::ConflictingKeys,
                format!("{one} and {other} do not go together"),
            )
            .hint("keep one of the two"));
        }
        let spans = [
            ("x, width and right", &self.right, &self.width, self.x),
            ("y, height and bottom", &self.bottom, &self.height, self.y),
        ];
        for (names, far, length, near) in spans {
            let is_sized = length.is_some() || self.size.is_some();
            if let Some(far) = far
                .as_ref()
                .filter(|_| near.is_some_and(|near| is_sized || near.is_center()))
            {
                return Err(Diagnostic::error(
                    Code::ConflictingKeys,
                    "this box is placed in two ways",
                )
                .at(&far.place)
                .hint(format!(
                    "give two of {names}; \"center\" goes with a size only"
                )));
            }
        }
        if self.smooth == Some(true) && !points.1 {
            return Err(
                Diagnostic::error(Code::MisplacedKey, "\"smooth\" needs points")
                    .hint("remove smooth"),
            );
        }
        Ok(())
    }
}

/// The words of a text.
#[derive(Clone)]
pub(super) struct Words(pub Template);

impl FromNode for Words {
    fn from_node(node: &Node, reader: &Reader) -> Result<Words, Error> {
        reader.read(node).map(Words)
    }

    fn notation() -> Notation {
        Notation {
            blank: Blank::Kept,
            text_use: TextUse::Words,
            ..Notation::PLAIN
        }
    }
}

schema!(Words, |generator| { "allOf": [generator.subschema_for::<String>()] });

/// The name of a picture.
#[derive(Clone)]
pub(super) struct FileName(pub Template);

impl FromNode for FileName {
    fn from_node(node: &Node, reader: &Reader) -> Result<FileName, Error> {
        reader.read(node).map(FileName)
    }

    fn notation() -> Notation {
        Notation {
            blank: Blank::Kept,
            text_use: TextUse::FileName,
            ..Notation::PLAIN
        }
    }
}

schema!(FileName, |generator| { "allOf": [generator.subschema_for::<String>()] });

/// How many copies there are. A blank is none.
#[derive(Clone)]
pub(super) struct RepeatCount(pub i32);

impl FromNode for RepeatCount {
    fn from_node(node: &Node, reader: &Reader) -> Result<RepeatCount, Error> {
        reader.read(node).map(RepeatCount)
    }

    fn notation() -> Notation {
        Notation {
            blank: Blank::Means("0"),
            ..Notation::PLAIN
        }
    }
}

schema!(RepeatCount, |generator| { "allOf": [generator.subschema_for::<i32>()] });
