//! Finding small text that a fold would run through.

use kurbo::{Affine, BezPath, Rect, Shape};

use crate::base::diagnostics::{Code, Diagnostic, Place, Report};
use crate::base::length::Length;
use crate::geometry::plane::grown;
use crate::model::frame::{Frame, Item, TextRun};
use crate::model::piece::FaceArt;

/// A crease, or the cut between two panels, takes a stroke or a whole letter out of text below this
/// size.
const SMALL_TEXT: Length = Length::from_points(14.0);

/// How far to each side of its line a fold spoils the print.
const HALF_CREASE: Length = Length::from_mm(0.5);

/// Adds a note for each element that puts small text on one of the `folds` of a face. Text that no
/// element draws is put down to the board at `place`.
pub(super) fn report_text_on_folds(
    art: &dyn FaceArt,
    folds: &BezPath,
    place: &Place,
    report: &mut Report,
) {
    let mut search = Search {
        crease: Rect::ZERO,
        found: Vec::new(),
    };
    for fold in folds.segments() {
        search.crease = grown(fold.bounding_box(), HALF_CREASE);
        search.look_in(&art.frame(search.crease), Affine::IDENTITY, place);
    }

    for (place, text) in search.found {
        let note = Diagnostic::advice(Code::AcrossFold, format!("a fold runs through \"{text}\""))
            .at(&place)
            .hint("text below 14 pt is hard to read in a crease; move it aside, or make it larger");
        report.add(note);
    }
}

struct Search {
    crease: Rect,
    /// The first such text of each element.
    found: Vec<(Place, String)>,
}

impl Search {
    fn look_in(&mut self, frame: &Frame, to_board: Affine, place: &Place) {
        for item in frame.items() {
            if !item
                .bounds()
                .is_some_and(|bounds| self.is_in_crease(bounds, to_board))
            {
                continue;
            }

            match item {
                Item::Group(group) => {
                    let place = group.origin.as_ref().map_or(place, |origin| &origin.place);
                    self.look_in(&group.frame, to_board * group.transform, place);
                }
                Item::Text(run) => self.look_at(run, to_board, place),
                Item::Shape(_) | Item::Picture(_) => {}
            }
        }
    }

    fn look_at(&mut self, run: &TextRun, to_board: Affine, place: &Place) {
        let size = run.size * to_board.determinant().abs().sqrt();
        if SMALL_TEXT.fits(size) || self.found.iter().any(|(known, _)| known == place) {
            return;
        }

        let letters = to_board * run.outline();
        if !letters.is_empty() && self.is_in_crease(letters.bounding_box(), Affine::IDENTITY) {
            self.found
                .push((place.clone(), run.text().trim().to_owned()));
        }
    }

    fn is_in_crease(&self, bounds: Rect, to_board: Affine) -> bool {
        to_board.transform_rect_bbox(bounds).overlaps(self.crease)
    }
}
