//! The keys of an element, and which kind takes which.

use std::borrow::Cow;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::figures::Arrow;
use super::image::Fit;
use super::lettering::Valign;
use super::paint::{Fill, Pen, Share};
use super::placement::{Coordinate, Extent, Spot};
use super::track::SpaceShape;
use crate::color::Color;
use crate::diag::{Diagnostic, Place, Result};
use crate::read::{
    At, Context, Count, FromNode, Node, NonNegative, OneOrMany, Positive, Signed, fold, from_node,
};
use crate::select::{Addresses, Condition};
use crate::template::{self, Scope};
use crate::text::Align;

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

impl Kind {
    fn keys(self) -> Vec<&'static str> {
        const ALL: &str = "kind style when rotate opacity repeat layer at";
        const BOX: &str = "x y width height size";
        const FONT: &str = "font font-size color bold italic";
        let own: &[&str] = match self {
            Kind::Text => &[BOX, FONT, "text markup min-font-size align valign line-height letter-spacing"],
            Kind::Image => &[BOX, "file page fit align valign own-bleed radius stroke"],
            Kind::Rect => &[BOX, "fill stroke radius"],
            Kind::Ellipse => &[BOX, "fill stroke"],
            Kind::Polygon => &[BOX, "fill stroke radius points sides star"],
            Kind::Line => &["stroke from to arrow"],
            Kind::Path => &[BOX, "fill stroke points smooth closed arrow d"],
            Kind::Track => {
                &[BOX, FONT, "fill stroke count start step every space shape points from to smooth"]
            }
            Kind::Board => &[BOX, "name outline anchor fill stroke"],
        };
        [ALL].iter().chain(own).flat_map(|keys| keys.split(' ')).collect()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Layer {
    Under,
    #[default]
    Over,
}

/// Copies of an element.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct Repeat {
    /// How many in all; 0 draws none.
    pub count: At<i32>,
    /// From one to the next, to the right.
    pub dx: Option<Extent>,
    /// From one to the next, down.
    pub dy: Option<Extent>,
    /// From one to the next, in degrees about the middle of the piece or cell.
    #[serde(default)]
    pub turn: f64,
}

/// Something drawn on a board, cell or card. Its kind decides which keys it takes.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[schemars(rename = "Element")]
pub(super) struct Keys {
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
    /// The box's width.
    pub width: Option<At<Extent>>,
    /// The box's height.
    pub height: Option<At<Extent>>,
    /// Both width and height; a percentage is of the shorter side.
    pub size: Option<At<Extent>>,
    /// Degrees clockwise about the box's middle.
    pub rotate: Option<f64>,
    /// From 0 to 1, or a percentage.
    pub opacity: Option<Share>,
    /// Copies in a row, or a list of such for a grid.
    pub repeat: Option<OneOrMany<Repeat>>,
    /// A colour or gradient; on a track, a list that the spaces take in turn.
    pub fill: Option<At<OneOrMany<Fill>>>,
    /// The outline.
    pub stroke: Option<Pen>,
    /// Rounds the corners.
    pub radius: Option<NonNegative>,
    /// The words.
    pub text: Option<At<String>>,
    /// Turns on **bold**, *italic* and :icon:.
    pub markup: Option<bool>,
    /// A name from [fonts], or "sans", "serif" or "symbols".
    pub font: Option<At<String>>,
    /// 10 pt by default.
    pub font_size: Option<Positive>,
    /// Text that does not fit shrinks as far as this.
    pub min_font_size: Option<Positive>,
    /// The text's colour.
    pub color: Option<Color>,
    /// Bold text.
    pub bold: Option<bool>,
    /// Italic text.
    pub italic: Option<bool>,
    /// Across the box.
    pub align: Option<Align>,
    /// Down the box.
    pub valign: Option<Valign>,
    /// From line to line, as a multiple of the font size.
    pub line_height: Option<At<f64>>,
    /// Added between letters.
    pub letter_spacing: Option<Signed>,
    /// A PNG, JPEG, SVG or PDF file.
    pub file: Option<At<String>>,
    /// The page of a PDF file, from 1.
    pub page: Option<Count>,
    /// How an image meets a box of other proportions.
    pub fit: Option<Fit>,
    /// How much bleed the file already holds on each side.
    pub own_bleed: Option<NonNegative>,
    /// A list of [x, y].
    pub points: Option<At<Vec<Spot>>>,
    /// The corners of a regular polygon, or the tips of a star.
    pub sides: Option<At<Count>>,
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
    pub d: Option<At<String>>,
    /// The spaces of a track.
    pub count: Option<At<Count>>,
    /// The first space's number.
    pub start: Option<i32>,
    /// From one space's number to the next.
    pub step: Option<i32>,
    /// Prints only the numbers that this divides.
    pub every: Option<Count>,
    /// The size of a space.
    pub space: Option<Positive>,
    /// The shape of a space.
    pub shape: Option<SpaceShape>,
    /// The board to place.
    pub name: Option<At<String>>,
    /// Draws only that board's outline.
    pub outline: Option<bool>,
    /// The cell of that board which lies on the cell in at.
    pub anchor: Option<Addresses>,
}

/// An element as written. One with templates is read again for each card or cell.
#[derive(Clone)]
pub(crate) struct Element {
    node: Node,
    /// Its keys, if no more than its text or file has a template.
    plain: Option<Arc<Keys>>,
    has_templates: bool,
    pub when: Option<Condition>,
    pub layer: Option<At<Layer>>,
    pub at: Option<At<Addresses>>,
}

/// `node` over the keys of the styles that it names.
pub(crate) fn styled(node: &Node, context: &Context) -> Result<Node> {
    let Some(names) = node.get("style").filter(|names| !template::is_template(names)) else {
        return Ok(node.clone());
    };
    let OneOrMany::<At<String>>(names) = context.decode(names)?;
    names.iter().rev().try_fold(node.clone(), |node, name| {
        let style = context.styles.get(name.trim()).ok_or_else(|| {
            Diagnostic::error("unknown-name", format!("there is no [style.{}]", name.value))
                .at(&name.place)
                .suggest(name, &context.styles.keys().collect::<Vec<_>>(), "styles")
        })?;
        Ok(node.over(style))
    })
}

fn check_keys(node: &Node, context: &Context) -> Result<()> {
    let Some(kind) = node.get("kind").filter(|kind| !template::is_template(kind)) else { return Ok(()) };
    let known = context.decode::<Kind>(kind)?.keys();
    let Some(stray) = node.entries().iter().find(|entry| !known.contains(&&*entry.key)) else {
        return Ok(());
    };
    Err(stray
        .unknown(&known)
        .note(format!("this element's kind is \"{}\"", fold(kind.as_text().unwrap_or_default()))))
}

impl FromNode for Element {
    fn from_node(node: &Node, context: &Context) -> Result<Element> {
        if !node.is_table() {
            return Err(node.mismatch("a table such as { kind = \"text\", text = \"Hello\" }"));
        }
        let node = styled(node, context)?;
        check_keys(&node, context)?;
        let mut element = Element {
            when: node.get("when").map(|when| context.decode(when)).transpose()?,
            layer: node.get("layer").map(|layer| context.decode(layer)).transpose()?,
            at: node.get("at").map(|at| context.decode(at)).transpose()?,
            plain: None,
            has_templates: false,
            node: node.retaining(|entry| !matches!(&*entry.key, "when" | "layer" | "at")),
        };
        // What needs no data is checked now, even if the element is never drawn.
        let plain = element.node.retaining(|entry| !template::is_template(&entry.node));
        let mut templated =
            element.node.entries().iter().filter(|entry| plain.get(&entry.key).is_none()).peekable();
        element.has_templates = templated.peek().is_some();
        if templated.all(|entry| matches!(&*entry.key, "text" | "file") && entry.node.as_text().is_some()) {
            element.plain = Some(Arc::new(context.decode(&element.node)?));
        } else if plain.get("kind").is_some() {
            context.decode::<Keys>(&plain)?;
        }
        Ok(element)
    }
}
from_node!(Element, |g| { "allOf": [g.subschema_for::<Keys>()] });

impl Element {
    pub fn place(&self) -> &Place {
        &self.node.place
    }

    /// Whether it is an image or a rectangle that fills the piece, or an image under a board's cells.
    pub fn is_backdrop(&self) -> bool {
        let kind = self.node.get("kind").and_then(Node::as_text).map(fold).unwrap_or_default();
        let has_box = self.at.is_some()
            || ["x", "y", "width", "height", "size", "stroke"].iter().any(|key| self.node.get(key).is_some());
        kind == "image" && self.layer.as_deref() == Some(&Layer::Under)
            || (kind == "image" || kind == "rect") && !has_box
    }

    /// Whether it looks the same on every card or cell that it is drawn on.
    pub fn is_fixed(&self) -> bool {
        !self.has_templates && self.when.is_none()
    }

    /// Its keys with the templates filled in, or `None` if its condition does not hold.
    pub(super) fn keys(&self, context: &Context, scope: &dyn Scope) -> Result<Option<Cow<'_, Keys>>> {
        if !self.when.as_ref().map_or(Ok(true), |when| when.holds(scope))? {
            return Ok(None);
        }
        if let Some(keys) = &self.plain {
            let mut keys = Cow::Borrowed(&**keys);
            // The usual case, which needs no second reading of all the keys.
            if self.has_templates {
                let Keys { text, file, .. } = keys.to_mut();
                for (key, escapes) in [(text, true), (file, false)]
                    .into_iter()
                    .filter_map(|(key, escapes)| Some((key.as_mut()?, escapes)))
                {
                    let field = template::fill(key, scope, escapes).map_err(|error| error.at(&key.place))?;
                    (key.value, key.place) = (field.text, field.place.unwrap_or_else(|| key.place.clone()));
                }
            }
            return Ok(Some(keys));
        }
        let mut node = template::expand(&self.node, scope)?;
        if ["style", "kind"].iter().any(|key| self.node.get(key).is_some_and(template::is_template)) {
            node = template::expand(&styled(&node, context)?, scope)?;
            check_keys(&node, context)?;
        }
        Ok(Some(Cow::Owned(context.decode(&node)?)))
    }
}
