//! Signs on the spaces of links, which tell lanes apart without their colours.

use std::collections::hash_map::Entry;
use std::sync::Mutex;

use kurbo::{Point, Rect, Shape};
use rustc_hash::FxHashMap;

use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::length::{Length, Size};
use crate::base::parallel::lock;
use crate::design::element::FontKeys;
use crate::input::toml::{FromNode, Located, Named, Node, Notation, Reader, Value, schema};
use crate::model::frame::{Frame, Item};
use crate::model::text::{Fonts, TextStyle};

/// The size of a sign's letters, as a share of the shorter side of its space.
const SHARE_OF_SPACE: f64 = 0.7;

/// A sign for each of some colours.
#[derive(Clone, Default)]
pub(super) struct Signs(Vec<(Color, Located<String>)>);

impl FromNode for Signs {
    fn from_node(node: &Node, reader: &Reader) -> Result<Signs, Error> {
        let named: Named<Located<String>> = reader.read(node)?;

        let mut signs = Vec::new();
        for entry in named.entries {
            let name = Node {
                value: Value::Data(entry.name.as_str().into()),
                place: entry.name.place,
            };
            signs.push((reader.read(&name)?, entry.value));
        }
        Ok(Signs(signs))
    }

    fn notation() -> Notation {
        Named::<String>::notation()
    }
}

schema!(Signs, |_| { "type": "object", "additionalProperties": { "type": "string" } });

impl Signs {
    /// The sign for a lane of this `color`.
    pub fn of(&self, color: Color) -> Option<&Located<String>> {
        let (_, sign) = self.0.iter().find(|(own, _)| *own == color)?;
        Some(sign)
    }

    /// A note for each sign of a colour that `has_lane` denies.
    pub fn unused(&self, has_lane: impl Fn(Color) -> bool) -> impl Iterator<Item = Diagnostic> {
        let unused = self.0.iter().filter(move |(color, _)| !has_lane(*color));
        unused.map(|(_, sign)| has_no_lane(sign))
    }
}

/// Draws the signs of one board. Its links mostly have the same few, so each is set once.
pub(super) struct SignPainter<'a> {
    fonts: &'a Fonts,
    known: Mutex<FxHashMap<SignKey, SetSign>>,
}

/// All that the look of a sign depends on.
#[derive(PartialEq, Eq, Hash)]
struct SignKey {
    text: String,
    lane_color: [u8; 4],
    room_bits: u64,
}

/// The letters of a sign, and the middle of their ink.
#[derive(Clone)]
struct SetSign {
    frame: Frame,
    middle: Point,
}

impl<'a> SignPainter<'a> {
    pub fn new(fonts: &'a Fonts) -> SignPainter<'a> {
        let known = Mutex::default();
        SignPainter { fonts, known }
    }

    /// The `sign` of a lane of this `color`, upright on each of its spaces, which are of one `size`.
    pub fn draw(
        &self,
        sign: &Located<String>,
        color: Color,
        size: Size,
        centers: impl Iterator<Item = Point>,
    ) -> Result<Item> {
        let room = size.width.min(size.height);
        let key = SignKey {
            text: sign.value.clone(),
            lane_color: color.rgba8(),
            room_bits: room.mm().to_bits(),
        };
        let SetSign { frame, middle } = match lock(&self.known).entry(key) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new.insert(self.set(sign, color, room)?).clone(),
        };

        let placed = |center| frame.group().moved(center - middle).into();
        Ok(centers.map(placed).collect::<Frame>().group().into())
    }

    fn set(&self, sign: &Located<String>, color: Color, room: Length) -> Result<SetSign> {
        let font_keys = FontKeys::default();
        let style = TextStyle {
            color: legible_on(color),
            ..font_keys.style(self.fonts, room * SHARE_OF_SPACE)?
        };
        let block = self.fonts.set(&[font_keys.span(sign)], &style, None);
        let frame = block.map_err(|error| error.at(&sign.place))?.frame;

        let ink = ink_of(&frame).unwrap_or_default();
        if !Size::from_rect(ink).width.fits(room) {
            return Err(too_wide(sign));
        }
        let middle = ink.center();
        Ok(SetSign { frame, middle })
    }
}

/// The box of what a text really paints. The bounds of its frame are those of its whole line.
fn ink_of(frame: &Frame) -> Option<Rect> {
    let boxes = frame.items().iter().filter_map(|item| match item {
        Item::Text(run) => Some(run.outline().bounding_box()),
        Item::Group(group) => Some(group.transform.transform_rect_bbox(ink_of(&group.frame)?)),
        other => other.bounds(),
    });
    boxes.reduce(|all, next| all.union(next))
}

fn legible_on(color: Color) -> Color {
    let [red, green, blue, alpha] = color.rgba8().map(|level| f64::from(level) / 255.0);
    let darkness = 1.0 - (0.3 * red + 0.59 * green + 0.11 * blue);

    if darkness * alpha > 0.5 {
        Color::WHITE
    } else {
        Color::BLACK
    }
}

fn too_wide(sign: &Located<String>) -> Diagnostic {
    let message = format!("the sign \"{}\" is wider than its spaces", sign.value);
    Diagnostic::error(Code::Overflow, message)
        .at(&sign.place)
        .hint("use one letter or symbol")
}

fn has_no_lane(sign: &Located<String>) -> Diagnostic {
    let message = format!("the sign \"{}\" is not printed", sign.value);
    Diagnostic::advice(Code::NoMatch, message)
        .at(&sign.place)
        .note("no link with spaces has a lane of its colour")
        .hint("write the colour as it is in lanes")
}
