//! Signs on the spaces of links, which tell lanes apart without their colours.

use kurbo::{Point, Rect, Shape};

use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::length::Size;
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
    /// The sign of a lane of this `color`, upright on each of its spaces, which are of one `size`.
    pub fn draw(
        &self,
        color: Color,
        size: Size,
        centers: impl Iterator<Item = Point>,
        fonts: &Fonts,
    ) -> Result<Option<Item>> {
        let Some((_, sign)) = self.0.iter().find(|(own, _)| *own == color) else {
            return Ok(None);
        };

        let font_keys = FontKeys::default();
        let room = size.width.min(size.height);
        let style = TextStyle {
            color: legible_on(color),
            ..font_keys.style(fonts, room * SHARE_OF_SPACE)?
        };
        let block = fonts.set(&[font_keys.span(sign)], &style, None);
        let block = block.map_err(|error| error.at(&sign.place))?;

        let ink = ink_of(&block.frame).unwrap_or_default();
        if !Size::from_rect(ink).width.fits(room) {
            return Err(too_wide(sign));
        }

        let placed = |center| block.frame.group().moved(center - ink.center()).into();
        Ok(Some(
            Frame::new(centers.map(placed).collect()).group().into(),
        ))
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
