//! Moving and resizing an element, by changing the keys that it is placed with.

use std::ops::Range;

use kurbo::Rect;

use super::outcome::{Answer, Change, Refusal};
use super::values::{DRAG_TOLERANCE, Gesture, NewLength, NewValue, write_values};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::Length;
use crate::design::element::Extent;
use crate::design::layout::Layout;
use crate::engine::jobs::edit::cannot_edit;
use crate::engine::jobs::preview::control::written_unit;
use crate::engine::jobs::preview::elements::FaceElement;
use crate::engine::jobs::preview::grip::{AXES, Axis, Grip, Held, Lean, POINT_KEYS};
use crate::engine::jobs::preview::scene::Scene;
use crate::engine::jobs::preview::slot::Slot;
use crate::input::toml::{KeyPath, Node};

/// Edges that are closer than this many millimetres are in the same place.
const NOISE: f64 = 0.004;

/// An edge that is to lie on that of the piece must do so exactly, or it would get no bleed.
const FLUSH_TOLERANCE: Length = Length::from_mm(0.0002);

/// Moves the left, top, right and bottom edges of `element` by so many millimetres.
pub(super) fn reshape(
    element: &FaceElement,
    by: [f64; 4],
    answer: Option<Answer>,
    scene: &Scene,
) -> Result<Change, Refusal> {
    let layout = &scene.layout;
    let held = Held::of(element).ok_or_else(cannot_be_dragged)?;
    let old = held.area();
    let [left, top, right, bottom] = by;
    let dragged = Rect::new(old.x0 + left, old.y0 + top, old.x1 + right, old.y1 + bottom);

    // An element turns about its middle, so that must go where the turned edges have taken it.
    let shift = (held.drawn.turn * dragged.center()) - (held.drawn.turn * old.center());
    let new = Rect::from_center_size(old.center() + shift, dragged.size());

    let mut reshaper = Reshaper {
        held,
        old,
        new,
        usual_unit: unit_of_box(element, layout).unwrap_or("mm".to_owned()),
        layout,
        values: Vec::new(),
    };
    match held.grip(layout) {
        Grip::Box => reshaper.place_box()?,
        Grip::Size => reshaper.set_lengths(AXES.map(|axis| reshaper.is_resized(axis)))?,
        Grip::Points => reshaper.move_points()?,
        Grip::None => return Err(cannot_be_dragged().into()),
    }

    let is_resized = AXES.iter().any(|&axis| reshaper.is_resized(axis));
    let name = format!(
        "{} {}",
        if is_resized { "resize" } else { "move" },
        element.kind()
    );
    let text = write_values(&reshaper.values, Gesture::Dragged, answer, scene)?;
    Ok(Change::of_layout(name, &text, scene))
}

/// The unit of the first key of its box that has one.
pub(super) fn unit_of_box(element: &FaceElement, layout: &Layout) -> Option<String> {
    let keys = AXES
        .iter()
        .flat_map(|axis| [axis.near, axis.far, axis.length]);
    keys.chain(["size"]).find_map(|key| {
        let text = element.slot(key, layout).text();
        written_unit(&text).map(str::to_owned)
    })
}

/// Collects the values that take an element's box from `old` to `new`.
struct Reshaper<'a> {
    held: Held<'a>,
    old: Rect,
    new: Rect,
    usual_unit: String,
    layout: &'a Layout,
    values: Vec<NewValue>,
}

impl Reshaper<'_> {
    fn place_box(&mut self) -> Result<()> {
        let [across, down] = AXES.map(|axis| self.place_along(axis));
        let mut needs_length = [across?, down?];

        // A picture that has only one side takes the other from its proportions.
        if self.held.element.kind() == "image" && needs_length.contains(&true) {
            let has_length = AXES.map(|axis| self.held.has_length(axis));
            let keeps_proportions =
                (self.new.aspect_ratio_width() - self.old.aspect_ratio_width()).abs() < NOISE;
            let is_proportional = keeps_proportions && has_length[0] != has_length[1];
            for (needs, has) in needs_length.iter_mut().zip(has_length) {
                *needs = if has { *needs } else { !is_proportional };
            }
        }
        self.set_lengths(needs_length)
    }

    /// Sets the position in one direction, and tells whether that needs a length with it.
    fn place_along(&mut self, axis: Axis) -> Result<bool> {
        let held = self.held;
        let [old, new, room] = [self.old, self.new, held.drawn.room].map(axis.stretch_of);
        let (starts_anew, ends_anew) = (differ(old.start, new.start), differ(old.end, new.end));
        if !starts_anew && !ends_anew {
            return Ok(false);
        }

        let is_resized = self.is_resized(axis);
        let keeps_floating = held.floats(axis) && !is_resized && held.lean(axis) != Lean::Middle;
        if held.floats(axis) && !is_resized && !keeps_floating {
            self.widen_round_words(axis);
        }
        let new = (axis.stretch_of)(self.new);

        let (has_near, has_far) = (held.element.has(axis.near), held.element.has(axis.far));
        let is_moved = match held.is_centered(axis) {
            true => differ(old.start + old.end, new.start + new.end),
            false => starts_anew,
        };
        let sets_near = is_moved && (has_near || !has_far);
        if sets_near {
            self.set(axis.near, new.start - room.start, axis)?;
        }
        if has_far && ends_anew {
            self.set(axis.far, room.end - new.end, axis)?;
        }
        if keeps_floating || (has_near && has_far) {
            return Ok(false);
        }

        if held.is_leaning(axis) && (sets_near || has_near || has_far) {
            self.keep_alignment(axis);
        }
        // A box without a length runs to the edge of its room, unless its contents give it one.
        let reaches_edge = match has_far {
            true => !differ(old.start, room.start),
            false => !differ(old.end, room.end),
        };
        Ok(is_resized || (!held.has_length(axis) && (reaches_edge || held.floats(axis))))
    }

    /// Gives a centred text as much room on both sides as there is, for longer words on other cards.
    fn widen_round_words(&mut self, axis: Axis) {
        let [new, room] = [self.new, self.held.drawn.room].map(axis.stretch_of);
        let spare = (new.start - room.start).min(room.end - new.end).max(0.0);
        self.new = match axis.near {
            "x" => self.new.inflate(spare, 0.0),
            _ => self.new.inflate(0.0, spare),
        };
    }

    fn keep_alignment(&mut self, axis: Axis) {
        let [middle, end] = axis.align_words;
        let word = match self.held.lean(axis) {
            Lean::Start => return,
            Lean::Middle => middle,
            Lean::End => end,
        };
        self.values.push(NewValue {
            slot: self.held.element.slot(axis.align, self.layout),
            value: Some(word.into()),
        });
    }

    /// Sets the width and the height, if each is `needed`.
    fn set_lengths(&mut self, needed: [bool; 2]) -> Result<()> {
        let element = self.held.element;
        let is_square = element.has("size") && !element.has("width") && !element.has("height");
        if is_square && needed.contains(&true) && !differ(self.new.width(), self.new.height()) {
            let room = self.held.drawn.room;
            let shorter = AXES[usize::from(room.height() < room.width())];
            return self.set("size", self.new.width(), shorter);
        }

        for (axis, _) in AXES
            .into_iter()
            .zip(needed)
            .filter(|(_, is_needed)| *is_needed)
        {
            self.set(axis.length, length_of((axis.stretch_of)(self.new)), axis)?;
        }
        Ok(())
    }

    fn move_points(&mut self) -> Result<()> {
        let element = self.held.element;
        for key in POINT_KEYS {
            let Some(value) = element.keys.get(key) else {
                continue;
            };
            let path = element.path.key(key);
            if key != "points" {
                self.move_point(&path, value)?;
                continue;
            }
            for (position, point) in value.as_list().unwrap_or_default().iter().enumerate() {
                self.move_point(&path.item(position), point)?;
            }
        }
        Ok(())
    }

    fn move_point(&mut self, path: &KeyPath, point: &Node) -> Result<()> {
        let coordinates = point.as_list().ok_or_else(cannot_edit)?;
        for (position, (axis, coordinate)) in AXES.into_iter().zip(coordinates).enumerate() {
            let [old, new, room] = [self.old, self.new, self.held.drawn.room].map(axis.stretch_of);
            if !differ(old.start, new.start) && !differ(old.end, new.end) {
                continue;
            }

            let extent = self.layout.reader.read::<Extent>(coordinate);
            let from_start = room.start
                + extent
                    .map_err(|_| point_from_data(coordinate))?
                    .of(length_of(room.clone()))
                - old.start;
            let scale = if differ(old.start, old.end) {
                length_of(new.clone()) / length_of(old)
            } else {
                1.0
            };
            let slot = Slot::new(path.item(position), Some(coordinate), self.layout);
            self.set_slot(slot, new.start + from_start * scale - room.start, axis)?;
        }
        Ok(())
    }

    fn is_resized(&self, axis: Axis) -> bool {
        let [old, new] = [self.old, self.new].map(axis.stretch_of).map(length_of);
        differ(old, new)
    }

    fn set(&mut self, key: &str, millimetres: f64, axis: Axis) -> Result<()> {
        self.set_slot(self.held.element.slot(key, self.layout), millimetres, axis)
    }

    fn set_slot(&mut self, slot: Slot, millimetres: f64, axis: Axis) -> Result<()> {
        let [new, room] = [self.new, self.held.drawn.room].map(axis.stretch_of);
        let is_flush = !differ(new.start, room.start) || !differ(new.end, room.end);
        let length = NewLength {
            length: Length::from_mm(millimetres),
            whole: Length::from_mm(length_of(room)),
            tolerance: if is_flush && !self.held.floats(axis) {
                FLUSH_TOLERANCE
            } else {
                DRAG_TOLERANCE
            },
        };
        self.values.push(NewValue::length(
            slot,
            &length,
            &self.usual_unit,
            self.layout,
        )?);
        Ok(())
    }
}

fn differ(one: f64, other: f64) -> bool {
    (one - other).abs() > NOISE
}

fn length_of(stretch: Range<f64>) -> f64 {
    stretch.end - stretch.start
}

fn cannot_be_dragged() -> Diagnostic {
    Diagnostic::error(
        Code::UnwritableOutput,
        "this element has no box to be dragged by",
    )
    .hint("change it in the layout")
}

fn point_from_data(coordinate: &Node) -> Diagnostic {
    Diagnostic::error(
        Code::UnwritableOutput,
        "this point comes from a column of the data",
    )
    .at(&coordinate.place)
    .hint("change it in the data")
}
