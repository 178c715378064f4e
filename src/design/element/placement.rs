//! Where an element's box lies on its surface.

use std::ops::Range;
use std::sync::LazyLock;

use kurbo::Rect;

use super::child::Room;
use super::extent::{Coordinate, Extent};
use super::surface::Surface;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::input::toml::{Located, Positive, keys};

keys! {
    /// The keys that place an element's box.
    pub(super) struct BoxKeys {
        /// The box's left edge, or "center".
        x: Option<Coordinate>,
        /// The box's top edge, or "center".
        y: Option<Coordinate>,
        /// From the box's right edge to the piece's.
        right: Option<Located<Extent>>,
        /// From the box's bottom edge to the piece's.
        bottom: Option<Located<Extent>>,
        /// The box's width.
        width: Option<Located<Extent>>,
        /// The box's height.
        height: Option<Located<Extent>>,
        /// Both width and height; a percentage is of the shorter side.
        size: Option<Located<Extent>>,
    }
}

impl BoxKeys {
    /// Whether none of these keys is given.
    pub fn is_empty(&self) -> bool {
        let distances = [
            &self.right,
            &self.bottom,
            &self.width,
            &self.height,
            &self.size,
        ];
        self.x.is_none() && self.y.is_none() && distances.iter().all(|key| key.is_none())
    }

    /// Fails if the keys say more than a box can do at once.
    pub fn check(&self) -> Result<Placement> {
        let across = AxisPlacement {
            near: self.x,
            far: self.right.clone(),
            length: self.width.clone(),
            has_size: self.size.is_some(),
        };
        across.check("x, width and right")?;

        let down = AxisPlacement {
            near: self.y,
            far: self.bottom.clone(),
            length: self.height.clone(),
            has_size: self.size.is_some(),
        };
        down.check("y, height and bottom")?;

        Ok(Placement {
            across,
            down,
            size: self.size.clone(),
        })
    }
}

/// What a layout says of an element's box. By default, the box is the whole surface.
#[derive(Default)]
pub(super) struct Placement {
    pub across: AxisPlacement,
    pub down: AxisPlacement,
    size: Option<Located<Extent>>,
}

impl Placement {
    /// A box with all the width and height of its surface, as a row or column has given it.
    pub fn filling() -> &'static Placement {
        static FILLING: LazyLock<Placement> = LazyLock::new(|| Placement {
            across: AxisPlacement::filling(),
            down: AxisPlacement::filling(),
            size: None,
        });
        &FILLING
    }

    /// Whether `width`, `height` or `size` is given.
    pub fn is_sized(&self) -> bool {
        self.across.is_sized() || self.down.is_sized()
    }

    /// Whether the key `size` is given.
    pub fn has_size(&self) -> bool {
        self.size.is_some()
    }

    /// Whether `x`, `y`, `right` or `bottom` is given.
    pub fn has_position(&self) -> bool {
        self.across.near.is_some() || self.down.near.is_some() || self.has_far_edge()
    }

    /// Whether `right` or `bottom` is given.
    pub fn has_far_edge(&self) -> bool {
        self.across.far.is_some() || self.down.far.is_some()
    }

    /// Whether the keys decide the width or the height, but not both.
    pub fn decides_one_side(&self) -> bool {
        self.across.decides_length() != self.down.decides_length()
    }

    /// Fails if a width, height or size comes to nothing on `surface`.
    pub fn check_lengths(&self, surface: &Surface) -> Result<()> {
        let whole = surface.area.size();
        let keys_and_wholes = [
            (&self.across.length, whole.width),
            (&self.down.length, whole.height),
            (&self.size, whole.min_side()),
        ];

        for (key, whole) in keys_and_wholes {
            let Some(extent) = key else { continue };
            let length = Length::from_mm(extent.of(whole));
            Positive::new(length).map_err(|error| error.at(&extent.place))?;
        }
        Ok(())
    }

    /// The element's box. With no width or height, it runs to the far edge.
    pub fn area(&self, surface: &Surface) -> Result<Rect> {
        self.checked_area(surface, Centering::IfSized)
    }

    /// The box of a text. It is centred even without a size, so that the words in it are.
    pub fn text_area(&self, surface: &Surface) -> Result<Rect> {
        self.checked_area(surface, Centering::Always)
    }

    /// The box of something with the proportions of `natural`: one side given decides the other.
    pub fn proportional_area(&self, surface: &Surface, natural: Size) -> Rect {
        let given = self.given_sides(surface);
        let width = given.width.or(self.across.gap(AxisRoom::across(surface)));
        let height = given.height.or(self.down.gap(AxisRoom::down(surface)));

        let room = Room {
            width: width.map(Length::from_mm),
            height: height.map(Length::from_mm),
            text_scale: 1.0,
        };
        let size = room.in_proportion_to(natural);

        let sides = BoxSides {
            width: Some(size.width.max(limits::SHORTEST).mm()),
            height: Some(size.height.max(limits::SHORTEST).mm()),
        };
        self.place(sides, surface, Centering::IfSized)
    }

    /// The sides that the keys give an element in a row or column with `room` inside. A percentage
    /// in `size` is of `breadth`.
    pub fn sides_in_flow(&self, room: Room, breadth: Option<Length>) -> Result<Room> {
        if self.has_position() {
            return Err(position_in_flow());
        }

        let keys = [&self.across.length, &self.down.length, &self.size];
        for extent in keys.into_iter().flatten() {
            let length = Length::from_mm(extent.of(limits::LONGEST.mm()));
            Positive::new(length).map_err(|error| error.at(&extent.place))?;
        }
        Ok(self.sides_within(room, breadth))
    }

    /// The room that the element has in a group, of which only `room` is known.
    pub fn room_in_group(&self, room: Room) -> Room {
        let given = self.sides_within(room, shorter_side(room));
        let rest = |axis: &AxisPlacement, whole: Option<Length>| {
            Some((whole? - axis.margins(whole)).max(Length::ZERO))
        };

        room.with_sides(
            given.width.or(rest(&self.across, room.width)),
            given.height.or(rest(&self.down, room.height)),
        )
    }

    /// How large a group must be to hold the element, if that has `content` of this size.
    pub fn reach(&self, room: Room, content: Size) -> Size {
        let given = self.sides_within(room, shorter_side(room));
        Size::new(
            given.width.unwrap_or(content.width) + self.across.margins(room.width),
            given.height.unwrap_or(content.height) + self.down.margins(room.height),
        )
    }

    /// The sides that the keys give, but for percentages of what is not known.
    fn sides_within(&self, room: Room, whole_for_size: Option<Length>) -> Room {
        let side = |axis: &AxisPlacement, whole| match &axis.length {
            Some(length) => length.within(whole),
            None => self.size.as_ref()?.within(whole_for_size),
        };
        room.with_sides(
            side(&self.across, room.width),
            side(&self.down, room.height),
        )
    }

    fn checked_area(&self, surface: &Surface, centering: Centering) -> Result<Rect> {
        let area = self.place(self.given_sides(surface), surface, centering);
        if area.width() <= 0.0 || area.height() <= 0.0 {
            return Err(no_room(surface));
        }
        Ok(area)
    }

    fn given_sides(&self, surface: &Surface) -> BoxSides {
        let whole = surface.area.size();
        let size = millimetres(&self.size, whole.min_side());
        BoxSides {
            width: millimetres(&self.across.length, whole.width).or(size),
            height: millimetres(&self.down.length, whole.height).or(size),
        }
    }

    /// `centering` counts only on a surface that centres what has no position.
    fn place(&self, sides: BoxSides, surface: &Surface, centering: Centering) -> Rect {
        let centering = if surface.centers_by_default() {
            centering
        } else {
            Centering::Never
        };

        let across = self
            .across
            .place(sides.width, AxisRoom::across(surface), centering);
        let down = self
            .down
            .place(sides.height, AxisRoom::down(surface), centering);
        Rect::new(across.start, down.start, across.end, down.end)
    }
}

/// What a layout says of a box along one axis: across the surface, or down it.
#[derive(Default)]
pub(super) struct AxisPlacement {
    /// The key `x` or `y`.
    near: Option<Coordinate>,
    /// The key `right` or `bottom`.
    far: Option<Located<Extent>>,
    /// The key `width` or `height`.
    length: Option<Located<Extent>>,
    /// Whether the key `size` is there to stand in for `length`.
    has_size: bool,
}

/// The part of its box that a text keeps to, along one axis.
#[derive(Clone, Copy)]
pub(super) enum Lean {
    Start,
    Middle,
    End,
}

impl AxisPlacement {
    /// Where a text keeps to if it has no `align` or `valign`.
    pub fn text_lean(&self, surface: &Surface) -> Lean {
        // A box without a size runs to the piece's edge, so there it is the text that is placed.
        let is_open = !self.is_sized();

        match (self.near, &self.far) {
            (None, Some(_)) if is_open => Lean::End,
            (Some(Coordinate::Center), _) if is_open => Lean::Middle,
            (None, None) if surface.centers_by_default() => Lean::Middle,
            _ if surface.is_cell() => Lean::Middle,
            _ => Lean::Start,
        }
    }

    pub fn is_sized(&self) -> bool {
        self.length.is_some() || self.has_size
    }

    /// Whether `right` or `bottom` is all that is given.
    pub fn has_only_far_edge(&self) -> bool {
        self.far.is_some() && self.near.is_none() && !self.is_sized()
    }

    pub fn decides_length(&self) -> bool {
        self.is_sized() || self.near.is_some() && self.far.is_some()
    }

    fn filling() -> AxisPlacement {
        AxisPlacement {
            length: Some(Located {
                value: Extent::Share(1.0),
                place: Place::Nowhere,
            }),
            ..AxisPlacement::default()
        }
    }

    /// The room before and after the box together, as far as it is known.
    fn margins(&self, whole: Option<Length>) -> Length {
        let before = match self.near {
            Some(Coordinate::At(extent)) => extent.within(whole),
            Some(Coordinate::Center) | None => None,
        };
        let after = self.far.as_ref().and_then(|extent| extent.within(whole));
        before.unwrap_or_default() + after.unwrap_or_default()
    }

    /// `key_names` lists this axis's keys for the message.
    fn check(&self, key_names: &str) -> Result<()> {
        let (Some(near), Some(far)) = (self.near, &self.far) else {
            return Ok(());
        };

        if self.is_sized() || matches!(near, Coordinate::Center) {
            return Err(placed_in_two_ways(key_names).at(&far.place));
        }
        Ok(())
    }

    /// The distance between the box's two edges, if both are given.
    fn gap(&self, room: AxisRoom) -> Option<f64> {
        if self.near.is_none() || self.far.is_none() {
            return None;
        }
        let edges = self.place(None, room, Centering::Never);
        Some(edges.end - edges.start)
    }

    fn place(&self, length: Option<f64>, room: AxisRoom, centering: Centering) -> Range<f64> {
        let whole = room.high - room.low;
        let far_edge = match &self.far {
            Some(far) => room.high - far.of(whole),
            None => room.high,
        };

        let start = match (self.near, &self.far, length) {
            (Some(Coordinate::At(extent)), _, _) => room.low + extent.of(whole),
            (Some(Coordinate::Center), _, _) => room.centered_start(length),
            (None, Some(_), Some(length)) => far_edge - length,
            (None, Some(_), None) => room.low,
            (None, None, _) => match centering {
                Centering::Always => room.centered_start(length),
                Centering::IfSized if length.is_some() => room.centered_start(length),
                Centering::IfSized | Centering::Never => room.low,
            },
        };

        match length {
            Some(length) => start..start + length,
            None => start..far_edge,
        }
    }
}

/// The width and the height of a box in millimetres, where they are known.
struct BoxSides {
    width: Option<f64>,
    height: Option<f64>,
}

/// When a box that has no position is put in the middle of its surface.
#[derive(Clone, Copy)]
enum Centering {
    Never,
    IfSized,
    Always,
}

/// The edges and the middle of a surface, along one axis.
#[derive(Clone, Copy)]
struct AxisRoom {
    low: f64,
    middle: f64,
    high: f64,
}

impl AxisRoom {
    fn across(surface: &Surface) -> AxisRoom {
        AxisRoom {
            low: surface.area.x0,
            middle: surface.middle.x,
            high: surface.area.x1,
        }
    }

    fn down(surface: &Surface) -> AxisRoom {
        AxisRoom {
            low: surface.area.y0,
            middle: surface.middle.y,
            high: surface.area.y1,
        }
    }

    /// Where a centred box starts. One without a length ends on the far edge, and so starts as far
    /// before the middle.
    fn centered_start(self, length: Option<f64>) -> f64 {
        match length {
            Some(length) => self.middle - length / 2.0,
            None => 2.0 * self.middle - self.high,
        }
    }
}

fn millimetres(key: &Option<Located<Extent>>, whole: f64) -> Option<f64> {
    key.as_ref().map(|extent| extent.of(whole))
}

fn shorter_side(room: Room) -> Option<Length> {
    Some(room.width?.min(room.height?))
}

fn position_in_flow() -> Diagnostic {
    let message = "in a row or column, an element has no position of its own";
    Diagnostic::error(Code::MisplacedKey, message)
        .hint("remove x, y, right and bottom; or put it in a group, where it may have them")
}

fn placed_in_two_ways(key_names: &str) -> Diagnostic {
    let hint = format!("give two of {key_names}; \"center\" goes with a size only");
    Diagnostic::error(Code::ConflictingKeys, "this box is placed in two ways").hint(hint)
}

fn no_room(surface: &Surface) -> Diagnostic {
    Diagnostic::error(Code::NoRoom, "there is no room for this element's box")
        .note(format!(
            "{} is {}",
            surface.name(),
            Size::from_rect(surface.area)
        ))
        .hint("use a smaller x, y, right or bottom")
}
