//! The box by which an element is held, and the ways in which that can be dragged.

use std::ops::Range;

use kurbo::Rect;
use serde::Serialize;

use super::elements::FaceElement;
use crate::design::element::ElementBox;
use crate::design::layout::Layout;
use crate::input::toml::{Node, normalize};

/// What dragging an element changes.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Grip {
    /// The keys of its box.
    Box,
    /// Only its size, as a row or column places it.
    Size,
    Points,
    /// Nothing, as for a line between two edges.
    None,
}

/// The keys that hold points.
pub(super) const POINT_KEYS: [&str; 3] = ["from", "to", "points"];

/// The keys that place a box in one direction.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub near: &'static str,
    pub far: &'static str,
    pub length: &'static str,
    pub align: &'static str,
    /// The values of `align` for the middle and for the end.
    pub align_words: [&'static str; 2],
    pub stretch_of: fn(Rect) -> Range<f64>,
}

/// Across, and then down.
pub(super) const AXES: [Axis; 2] = [
    Axis {
        near: "x",
        far: "right",
        length: "width",
        align: "align",
        align_words: ["center", "right"],
        stretch_of: |area| area.x0..area.x1,
    },
    Axis {
        near: "y",
        far: "bottom",
        length: "height",
        align: "valign",
        align_words: ["middle", "bottom"],
        stretch_of: |area| area.y0..area.y1,
    },
];

/// The part of its box that a text keeps to, unless it says.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lean {
    Start,
    Middle,
    End,
}

/// An element that a card shows.
#[derive(Clone, Copy)]
pub(super) struct Held<'a> {
    pub element: &'a FaceElement,
    pub drawn: &'a ElementBox,
}

impl Held<'_> {
    pub fn of(element: &FaceElement) -> Option<Held<'_>> {
        let drawn = element.drawn.as_ref()?;
        Some(Held { element, drawn })
    }

    pub fn grip(self, layout: &Layout) -> Grip {
        let element = self.element;
        let mut points = POINT_KEYS
            .iter()
            .filter_map(|key| element.keys.get(key))
            .peekable();
        if points.peek().is_some() {
            let can_move = !element.is_flowing && points.all(|value| value.as_list().is_some());
            return if can_move { Grip::Points } else { Grip::None };
        }
        match element.takes("x", layout) && !element.has("anchor") {
            true if element.is_flowing => Grip::Size,
            true => Grip::Box,
            false => Grip::None,
        }
    }

    /// Its box; but where that of a text only runs on to the edge, as much as the words take.
    pub fn area(self) -> Rect {
        let [across, down] = AXES.map(|axis| self.stretch(axis));
        Rect::new(across.start, down.start, across.end, down.end)
    }

    pub fn stretch(self, axis: Axis) -> Range<f64> {
        let whole = (axis.stretch_of)(self.drawn.area);
        let Some(ink) = self.drawn.ink.filter(|_| self.floats(axis)) else {
            return whole;
        };

        let ink = (axis.stretch_of)(ink);
        match self.lean(axis) {
            Lean::Start => whole.start..ink.end,
            Lean::End => ink.start..whole.end,
            Lean::Middle => {
                let spare = (ink.start - whole.start).min(whole.end - ink.end);
                whole.start + spare..whole.end - spare
            }
        }
    }

    /// Whether it is a text that has only a position in this direction.
    pub fn floats(self, axis: Axis) -> bool {
        let element = self.element;
        self.is_leaning(axis)
            && !element.is_flowing
            && !element.has("arc")
            && !self.has_length(axis)
    }

    /// Whether it is a text whose alignment follows from how its box is placed.
    pub fn is_leaning(self, axis: Axis) -> bool {
        self.element.kind() == "text" && !self.element.has(axis.align)
    }

    pub fn lean(self, axis: Axis) -> Lean {
        let has = |key| self.element.has(key);
        match (has(axis.near), has(axis.far)) {
            (false, false) if self.drawn.is_room_centering => Lean::Middle,
            _ if self.has_length(axis) => Lean::Start,
            (false, true) => Lean::End,
            _ if self.is_centered(axis) => Lean::Middle,
            _ => Lean::Start,
        }
    }

    pub fn has_length(self, axis: Axis) -> bool {
        let has = |key| self.element.has(key);
        has(axis.length) || has("size") || (has(axis.near) && has(axis.far))
    }

    /// Whether it would stay in the middle if its size changed.
    pub fn is_centered(self, axis: Axis) -> bool {
        match self.element.keys.get(axis.near) {
            Some(near) => Node::as_text(near).is_some_and(|word| normalize(word) == "center"),
            None => self.drawn.is_room_centering && !self.element.has(axis.far),
        }
    }
}
