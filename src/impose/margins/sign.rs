//! The small pictures that say what to do with an edge.

use kurbo::{BezPath, Circle, Shape};

use crate::base::color::Color;
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::model::frame::{ACCURACY, Frame, Item, Stroke};
use crate::model::text::{Fonts, TextBlock};

/// The room that a sign takes before its caption.
const SIGN_WIDTH: Length = Length::from_mm(4.6);

/// A picture that is as high as one line of a caption.
#[derive(Clone, Copy)]
pub(crate) enum Sign {
    Scissors,
    Glue,
}

/// `text` as a caption, after a `sign`.
pub(crate) fn caption_with_sign(fonts: &Fonts, sign: Sign, text: &str) -> Result<TextBlock> {
    let picture = match sign {
        Sign::Scissors => scissors(),
        Sign::Glue => drop_of_glue(),
    };
    let picture = Frame::new(vec![picture]).shared();
    let caption = fonts.caption(text)?;
    let words = caption.frame.group().moved((SIGN_WIDTH.mm(), 0.0));

    Ok(TextBlock {
        frame: Frame::new(vec![picture.into(), words.into()]),
        size: Size::new(caption.size.width + SIGN_WIDTH, caption.size.height),
    })
}

/// Open scissors that point to the right.
fn scissors() -> Item {
    let mut path = BezPath::new();
    // The blades cross: the upper ring leads to the lower tip, and the lower ring to the upper tip.
    add_blade(&mut path, 0.75, 2.3);
    add_blade(&mut path, 2.25, 0.7);
    Item::stroked(path, Stroke::new(Color::BLACK, Length::from_mm(0.2)))
}

/// Adds half of the scissors: a ring for a finger, and a line from its rim to the tip.
fn add_blade(path: &mut BezPath, ring_y: f64, tip_y: f64) {
    let ring = Circle::new((0.6, ring_y), 0.48);
    path.extend(ring.path_elements(ACCURACY * 10.0));

    path.move_to((1.0, ring_y + (tip_y - ring_y) * 0.15));
    path.line_to((3.6, tip_y));
}

/// One curve that leaves the drop's tip, swings round below and comes back to it.
fn drop_of_glue() -> Item {
    let tip = (2.3, 0.2);
    let mut path = BezPath::new();
    path.move_to(tip);
    path.curve_to((4.4, 3.4), (0.2, 3.4), tip);
    Item::filled(path, Color::BLACK)
}
