//! An element as the group, part, row or column that holds it sees it.

use super::fit::Valign;
use super::fragment::Drawn;
use super::surface::Surface;
use crate::base::diagnostics::Report;
use crate::base::length::{Length, Size};
use crate::model::frame::ElementOrigin;
use crate::model::text::Align;

/// The box that something is measured for. A side that is `None` is for the content to decide.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Room {
    pub width: Option<Length>,
    pub height: Option<Length>,
    /// The factor by which a full column shrinks the texts in it that have a `min-font-size`.
    pub text_scale: f64,
}

impl Room {
    /// A box of which both sides are known.
    pub fn exactly(size: Size, text_scale: f64) -> Room {
        Room {
            width: Some(size.width),
            height: Some(size.height),
            text_scale,
        }
    }

    /// The same room, with its texts shrunk by a further `factor`.
    pub fn scaled(self, factor: f64) -> Room {
        Room {
            text_scale: self.text_scale * factor,
            ..self
        }
    }

    /// The size of some `content`, if it gives each side that the room leaves open.
    pub fn if_enough(self, content: Size) -> Option<Size> {
        let has_width = self.width.is_some() || content.width > Length::ZERO;
        let has_height = self.height.is_some() || content.height > Length::ZERO;
        (has_width && has_height).then_some(content)
    }

    /// The size of something with the proportions of `natural`: one side decides the other.
    pub fn in_proportion_to(self, natural: Size) -> Size {
        let ratio = natural.width / natural.height;
        match (self.width, self.height) {
            (Some(width), Some(height)) => Size::new(width, height),
            (Some(width), None) => Size::new(width, width / ratio),
            (None, Some(height)) => Size::new(height * ratio, height),
            (None, None) => natural,
        }
    }

    /// The same room with other sides.
    pub fn with_sides(self, width: Option<Length>, height: Option<Length>) -> Room {
        Room {
            width,
            height,
            ..self
        }
    }
}

/// What a parent has decided for a child, besides its box.
#[derive(Clone, Copy)]
pub(crate) struct Fitting {
    /// As in [`Room`].
    pub text_scale: f64,
    /// The alignment of a text that has none of its own.
    pub align: Option<Align>,
    pub valign: Option<Valign>,
    /// Whether the child is to leave what does not fit for the next card.
    pub may_continue: bool,
}

impl Fitting {
    /// The fitting of an element that has no parent.
    pub const FREE: Fitting = Fitting::scaled(1.0);

    pub const fn scaled(text_scale: f64) -> Fitting {
        Fitting {
            text_scale,
            align: None,
            valign: None,
            may_continue: false,
        }
    }
}

/// What sort of thing an element is, to the row or column that holds it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Nature {
    Text,
    /// It has proportions, but no size that it needs.
    Picture,
    /// It has a true size, which only its own keys change.
    Board,
    /// It could hold other elements but has none, and so only keeps its neighbours apart.
    Spacer,
    Other,
}

impl Nature {
    /// Whether it fills a column's width or a row's height. `has_length` tells whether its keys give
    /// it its other side.
    pub fn is_stretched(self, has_length: bool) -> bool {
        match self {
            Nature::Picture => !has_length,
            Nature::Board => false,
            Nature::Text | Nature::Spacer | Nature::Other => true,
        }
    }
}

/// How a child takes its room in a row or column.
#[derive(Clone, Copy)]
pub(crate) struct Behavior {
    pub nature: Nature,
    /// Its share of the room that is left. Zero if it does not grow.
    pub growth: f64,
    /// Whether it, or something inside it, goes on to the next card of its own accord.
    pub continues: bool,
}

impl Behavior {
    pub fn grows(self) -> bool {
        self.growth > 0.0
    }
}

/// One copy of an element, with the data of its card or cell filled in. It reports its own
/// mistakes, and then acts as if it had nothing to show.
pub(crate) trait Child {
    fn origin(&self) -> &ElementOrigin;

    fn behavior(&self) -> Behavior;

    /// Whether it has nothing to show, and so takes no room in a row or column.
    fn is_blank(&self, report: &mut Report) -> bool;

    /// The sides that its own keys give it, in a row or column that has `room` inside.
    fn given_sides(&self, room: Room, report: &mut Report) -> Room;

    /// The size that its content needs, which may be more than `room`. A figure has none.
    fn measure(&self, room: Room, report: &mut Report) -> Option<Size>;

    /// How large a group must be to hold it, as far as that can be told.
    fn reach(&self, room: Room, report: &mut Report) -> Size;

    /// The least height in which it can begin, if it can leave the rest for the next card.
    fn least_start(&self, room: Room, report: &mut Report) -> Option<Length>;

    /// Draws it on `surface`. In a row or column, that is the box which it has been given.
    fn draw(&self, surface: &Surface, fitting: Fitting, report: &mut Report) -> Option<Drawn>;

    /// Notes that this card shows all that is left of it.
    fn finish(&self);

    /// Notes that this card shows none of it.
    fn postpone(&self);
}
