//! What a sheet for home says about putting a piece together.

use kurbo::Rect;

use crate::base::length::Length;

/// The instructions for one part of a box.
pub(crate) struct Assembly {
    /// What to do once all is cut out, in order. It is the same for all parts.
    pub later_steps: Vec<String>,
    /// The width, height and depth of the room in the box.
    pub inside: [Length; 3],
    pub labels: Vec<HiddenLabel>,
}

impl Assembly {
    /// All the steps with their numbers, for a sheet that has marks to cut by hand or has none.
    pub fn steps(&self, has_marks: bool) -> String {
        let first: &[&str] = if has_marks {
            &[
                "Score each crease, in line with its dashed marks.",
                "Cut along the inside of the solid line.",
            ]
        } else {
            &["Score and cut it on the machine."]
        };

        let all = first
            .iter()
            .copied()
            .chain(self.later_steps.iter().map(String::as_str));
        let numbered: Vec<String> = (1..)
            .zip(all)
            .map(|(number, step)| format!("{number}. {step}"))
            .collect();
        numbered.join(" ")
    }

    /// What is left of a sheet's `window` when a strip at its foot is kept for the steps.
    pub fn above_steps(window: Rect) -> Rect {
        const STRIP: Length = Length::from_mm(14.0);

        Rect {
            y1: window.y1 - STRIP.mm(),
            ..window
        }
    }
}

/// The letter of a glue flap, in an area that is hidden once the box is put together.
pub(crate) struct HiddenLabel {
    pub letter: char,
    /// What the flap is glued behind.
    pub behind: String,
    pub area: Rect,
}
