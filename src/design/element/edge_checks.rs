//! Warnings of what the cut takes from an element, and from those inside it.

use kurbo::{Affine, Point, Rect};

use super::fragment::{Drawn, Inner};
use super::surface::Surface;
use super::track_checks::spaces_off_piece;
use crate::base::diagnostics::{Code, Diagnostic, Report};
use crate::base::length::Size;
use crate::geometry::plane::rect_corners;
use crate::model::frame::{Frame, Item, TextRun};

/// Holds elements against the edge of one piece.
#[derive(Clone, Copy)]
pub(super) struct EdgeCheck<'a> {
    pub piece: &'a Surface,
    /// Whether to warn of text over the cut.
    pub checks_text: bool,
    /// The box of the clips round the elements, on the piece. What they hide cannot be lost.
    pub clip: Option<Rect>,
}

impl EdgeCheck<'_> {
    /// Checks all the copies of `element`. `to_piece` leads from its surface to the piece.
    pub fn check(&self, element: &Drawn, to_piece: Affine, report: &mut Report) {
        let fragment = &element.fragment;
        let has_parts = fragment.inner.is_some() || !fragment.spaces.is_empty();
        let is_text = fragment.baseline.is_some() && self.checks_text;
        if self.piece.is_cell() || !(has_parts || is_text) {
            return;
        }

        let copies: Vec<Affine> = element.copies.iter().map(|&copy| to_piece * copy).collect();
        let cut_line = |&copy: &Affine| self.first_cut_line(&fragment.frame, copy);
        if is_text && let Some(line) = copies.iter().find_map(cut_line) {
            report.add(element.origin.blame(runs_over_cut(line)));
        }
        if let Some(warning) = spaces_off_piece(fragment, &copies, self.piece) {
            report.add(element.origin.blame(warning));
        }

        let (Some(inner), Some(ink)) = (&fragment.inner, fragment.frame.bounds()) else {
            return;
        };
        for copy in copies {
            // A copy that is outside altogether has the message that any element would.
            let is_reached = self.piece.is_reached_by(copy.transform_rect_bbox(ink));
            if is_reached && !self.holds(ink, copy) {
                self.check_inside(inner, fragment.area, copy, report);
            }
        }
    }

    fn check_inside(mut self, inner: &Inner, area: Rect, to_piece: Affine, report: &mut Report) {
        if inner.is_clipped {
            let own_clip = to_piece.transform_rect_bbox(area);
            self.clip = Some(self.clip.map_or(own_clip, |clip| clip.intersect(own_clip)));
        }

        let to_piece = to_piece.pre_translate(area.origin().to_vec2());
        for child in inner.children.iter() {
            self.check(child, to_piece, report);
            if let Some(diagnostic) = self.lost_copies(child, to_piece) {
                report.add(child.origin.blame(diagnostic));
            }
        }
    }

    /// What there is to say if any copies of `child` are not on the piece.
    fn lost_copies(&self, child: &Drawn, to_piece: Affine) -> Option<Diagnostic> {
        let ink = child.fragment.frame.bounds()?;
        let is_lost = |&&copy: &&Affine| {
            let placed = (to_piece * copy).transform_rect_bbox(ink);
            self.shows(placed.center()) && !self.piece.is_reached_by(placed)
        };

        match child.copies.iter().filter(is_lost).count() {
            0 => None,
            lost if lost < child.copies.len() => Some(repeat_off_piece()),
            _ => Some(off_piece(self.piece)),
        }
    }

    /// `transform` leads from the frame's coordinates to those of the piece.
    fn first_cut_line<'a>(&self, frame: &'a Frame, transform: Affine) -> Option<&'a TextRun> {
        frame.items().iter().find_map(|item| match item {
            Item::Group(group) => self.first_cut_line(&group.frame, transform * group.transform),
            Item::Text(line) if self.is_cut(line, transform) => Some(line),
            _ => None,
        })
    }

    fn is_cut(&self, line: &TextRun, transform: Affine) -> bool {
        // The line's box is quick to test. Only if that is in doubt are the letters' outlines needed.
        if self.holds(line.ink(), transform) {
            return false;
        }

        let outline = transform * line.outline();
        let mut points = outline.iter().filter_map(|step| step.end_point());
        points.any(|point| self.shows(point) && !self.piece.contains(point))
    }

    /// Whether all of `area` is on the piece, where `transform` puts it.
    fn holds(&self, area: Rect, transform: Affine) -> bool {
        let mut corners = rect_corners(area).into_iter();
        corners.all(|corner| self.piece.contains(transform * corner))
            && !self.piece.has_bay_in(transform.transform_rect_bbox(area))
    }

    fn shows(&self, point: Point) -> bool {
        self.clip.is_none_or(|clip| clip.contains(point))
    }
}

fn runs_over_cut(line: &TextRun) -> Diagnostic {
    Diagnostic::warning(Code::UnsafeText, "this text runs over the cut")
        .note(format!("it is the line \"{}\"", line.text().trim()))
        .hint(
            "make its box smaller, or place it with right and bottom so that it follows the \
             piece's size",
        )
}

fn off_piece(piece: &Surface) -> Diagnostic {
    let size = Size::from_rect(piece.area);
    Diagnostic::warning(Code::OffPiece, "this element lies outside the piece").hint(format!(
        "the piece is {size}, and the element's position counts from the box that it is in"
    ))
}

/// A pattern may well be meant to run out at the edge, so this is only a note.
fn repeat_off_piece() -> Diagnostic {
    let message = "a repeat of this element lies outside the piece";
    Diagnostic::advice(Code::OffPiece, message)
        .hint("if all are to show, use a lower count or a shorter step")
}
