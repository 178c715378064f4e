//! Warnings of a track whose spaces cannot all be seen.

use kurbo::{Affine, Point, Rect};
use rustc_hash::FxHashMap;

use super::fragment::Fragment;
use super::surface::Surface;
use super::track_spaces::Space;
use crate::base::diagnostics::{Code, Diagnostic, counted};
use crate::base::length::{Length, Size};
use crate::geometry::plane::rect_corners;

/// The share of a space's width and height that its number needs.
const MIDDLE_SHARE: f64 = 0.5;

/// Neighbours may overlap by this share of their size, as a `space-size` is often rounded.
const ALLOWED_OVERLAP: f64 = 0.1;

/// A warning if the cut takes the middle of any space, in one of the `copies` of a track.
pub(super) fn spaces_off_piece(
    track: &Fragment,
    copies: &[Affine],
    surface: &Surface,
) -> Option<Diagnostic> {
    if track.spaces.is_empty() || surface.is_cell() {
        return None;
    }

    for &copy in copies {
        // A copy that is outside altogether has the message that any element would.
        if !surface.is_reached_by(copy.transform_rect_bbox(track.area)) {
            continue;
        }

        let spaces = track.spaces.iter();
        let lost = spaces
            .filter(|space| is_cut_off(space, copy, surface))
            .count();
        if lost > 0 {
            return Some(runs_off(lost, track.spaces.len(), surface));
        }
    }
    None
}

fn is_cut_off(space: &Rect, transform: Affine, surface: &Surface) -> bool {
    let middle = Rect::from_center_size(space.center(), space.size() * MIDDLE_SHARE);
    rect_corners(middle)
        .into_iter()
        .any(|corner| !surface.contains(transform * corner))
}

fn runs_off(lost: usize, count: usize, surface: &Surface) -> Diagnostic {
    let size = Size::from_rect(surface.area);
    let spaces = counted(count, "space");

    Diagnostic::warning(Code::OffPiece, "this track runs off the piece")
        .note(format!("the cut takes {lost} of its {spaces}"))
        .hint(format!(
            "the piece is {size}; move the track in, with room for the whole of each space"
        ))
}

/// A warning if the equal `spaces` of a track along a line lie on each other.
pub(super) fn crowding(spaces: &[Space]) -> Option<Diagnostic> {
    let side = spaces.first()?.area.width();
    let centers: Vec<Point> = spaces.iter().map(|space| space.area.center()).collect();

    // A bend brings neighbours closer, so it is the widest step that shows the room they have.
    let steps = centers.windows(2).map(|pair| pair[0].distance(pair[1]));
    let step = steps.reduce(f64::max)?;
    if step < side * (1.0 - ALLOWED_OVERLAP) {
        return Some(too_close(Length::from_mm(side), Length::from_mm(step)));
    }

    let index = first_near_an_earlier(&centers, side * MIDDLE_SHARE)?;
    Some(runs_into_itself(index))
}

/// The index of the first of the `points` that has an earlier one within `reach`.
fn first_near_an_earlier(points: &[Point], reach: f64) -> Option<usize> {
    // The points are filed in squares, so that each is compared with few others.
    let mut squares: FxHashMap<[i64; 2], Vec<Point>> = FxHashMap::default();

    for (index, &point) in points.iter().enumerate() {
        let column = (point.x / reach).floor() as i64;
        let row = (point.y / reach).floor() as i64;

        for near_column in column - 1..=column + 1 {
            for near_row in row - 1..=row + 1 {
                let mut earlier = squares.get(&[near_column, near_row]).into_iter().flatten();
                if earlier.any(|other| other.distance(point) < reach) {
                    return Some(index);
                }
            }
        }
        squares.entry([column, row]).or_default().push(point);
    }
    None
}

fn crowded() -> Diagnostic {
    Diagnostic::warning(Code::CrowdedTrack, "this track's spaces lie on each other")
}

fn too_close(side: Length, step: Length) -> Diagnostic {
    crowded()
        .note(format!("each is {side} wide, and they are {step} apart"))
        .hint("use a smaller space-size, a lower count or a longer line")
}

fn runs_into_itself(index: usize) -> Diagnostic {
    crowded()
        .note(format!(
            "space {}, counted from 1, covers an earlier one",
            index + 1
        ))
        .hint("move its points apart where the line turns back or crosses itself")
}
