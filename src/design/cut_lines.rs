//! Taking the figures that are cut or folded along out of a face's paint.

use std::collections::HashMap;
use std::sync::Arc;

use kurbo::{Affine, BezPath, ParamCurve, ParamCurveNearest, PathEl, Point, Rect, Shape};

use crate::base::diagnostics::{Code, Diagnostic, Place, Report};
use crate::base::limits;
use crate::geometry::polygons::Polygons;
use crate::model::frame::{ACCURACY, Frame, Group, Item, LineType, with_items_changed};
use crate::model::inner_lines::InnerLines;
use crate::model::piece::{FaceArt, Piece};

/// Less than this, in square millimetres, is no area.
const LEAST_AREA: f64 = 0.01;

/// The lines that the elements of one or more faces ask for, wherever they lie.
#[derive(Clone, Default)]
pub(super) struct DrawnLines {
    pub cuts: BezPath,
    pub folds: BezPath,
}

impl DrawnLines {
    /// The paint of `frame`. Its other figures are added to these lines.
    pub fn take_from(&mut self, frame: &Frame) -> Frame {
        self.gather(frame, Affine::IDENTITY, LineType::Paint);
        paint_of(frame, LineType::Paint)
    }

    fn gather(&mut self, frame: &Frame, transform: Affine, line_type: LineType) {
        if line_type == LineType::Paint && !frame.has_cuts_or_folds() {
            return;
        }

        for item in frame.items() {
            match (item, line_type) {
                (Item::Group(group), _) => self.gather(
                    &group.frame,
                    transform * group.transform,
                    inner_type(group, line_type),
                ),
                (Item::Shape(shape), LineType::Cut) => {
                    self.cuts.extend(transform * &*shape.figure.path)
                }
                (Item::Shape(shape), LineType::Fold) => {
                    self.folds.extend(transform * &*shape.figure.path)
                }
                _ => {}
            }
        }
    }

    /// Adds the `other` lines where `transform` puts them.
    pub fn add(&mut self, other: &DrawnLines, transform: Affine) {
        self.cuts.extend(transform * &other.cuts);
        self.folds.extend(transform * &other.folds);
    }

    pub fn is_empty(&self) -> bool {
        self.cuts.is_empty() && self.folds.is_empty()
    }

    /// The lines of a piece with this `area`, each once. The piece is described at `place`.
    pub fn on_piece(&self, area: &Polygons, place: &Place, report: &mut Report) -> Arc<InnerLines> {
        let count = self.cuts.elements().len() + self.folds.elements().len();
        let within_limit = limits::CUT_CORNERS.check(count, "this piece");
        if report
            .check(within_limit.map_err(|error| error.at(place)))
            .is_none()
        {
            return Arc::default();
        }

        let lines = InnerLines::new(&distinct(&self.cuts), &distinct(&self.folds), area);
        if !lines.waste.is_empty() {
            let left = area.without(&lines.waste);
            report.extend(what_holes_leave(&left).map(|remark| remark.at(place)));
        }
        Arc::new(lines)
    }
}

fn inner_type(group: &Group, outer: LineType) -> LineType {
    match group.line_type {
        LineType::Paint => outer,
        own => own,
    }
}

/// `frame` without the shapes that are not paint. The numbers of a track stay.
fn paint_of(frame: &Frame, line_type: LineType) -> Frame {
    if line_type == LineType::Paint && !frame.has_cuts_or_folds() {
        return frame.clone();
    }

    with_items_changed(frame, |item| match item {
        Item::Group(group) => Some(Item::Group(Group {
            frame: paint_of(&group.frame, inner_type(group, line_type)),
            line_type: LineType::Paint,
            ..group.clone()
        })),
        Item::Shape(_) if line_type != LineType::Paint => Some(Frame::default().group().into()),
        _ => None,
    })
}

/// `path` without the figures that it has twice, as it does when both faces draw one hole.
fn distinct(path: &BezPath) -> BezPath {
    let mut by_box: HashMap<[i64; 4], Vec<&[PathEl]>> = HashMap::new();
    let mut kept = BezPath::new();

    for figure in path.subpaths() {
        let Rect { x0, y0, x1, y1 } = figure.bounding_box();
        let earlier = by_box.entry([x0, y0, x1, y1].map(hundredths)).or_default();

        if !earlier.iter().any(|other| lies_on(figure, other)) {
            kept.extend(figure.iter().copied());
            earlier.push(figure);
        }
    }
    kept
}

/// Whether `figure` keeps to the line of the `other`.
fn lies_on(figure: &[PathEl], other: &[PathEl]) -> bool {
    const NEAR: f64 = 0.01;

    let is_on_other = |point: Point| {
        let mut parts = kurbo::segments(other.iter().copied());
        parts.any(|part| part.nearest(point, ACCURACY).distance_sq < NEAR * NEAR)
    };
    kurbo::segments(figure.iter().copied()).all(|part| is_on_other(part.eval(0.5)))
}

/// An arbitrary fraction keeps round numbers away from the step between two hundredths.
fn hundredths(mm: f64) -> i64 {
    (mm * 100.0 + 0.37).floor() as i64
}

/// What there is to say if this is all that is `left` of a piece.
fn what_holes_leave(left: &Polygons) -> Option<Diagnostic> {
    if left.area() < LEAST_AREA {
        let error = Diagnostic::error(Code::NoRoom, "the holes leave nothing of this piece");
        return Some(error.hint("give each hole a size; the piece's own outline is its shape"));
    }

    let parts = left.visible_parts().len();
    (parts > 1).then(|| {
        Diagnostic::advice(
            Code::BadShape,
            format!("its holes part this piece in {parts}"),
        )
        .hint("if it is to stay whole, make them smaller")
    })
}

/// Warns of each element on `piece` whose text loses something to a hole.
pub(super) fn report_text_in_holes(piece: &Piece, report: &mut Report) {
    for face in piece.faces().filter(|_| !piece.lines.waste.is_empty()) {
        let waste = piece.lines_of(face.side).waste;
        let frame = face.art.frame(waste.bounds());
        find_text_in(&waste, &frame, &piece.place, &mut |line, place| {
            let warning = Diagnostic::warning(Code::UnsafeText, "a hole cuts into this text")
                .note(format!("it is the line \"{line}\""))
                .hint("move the text or the hole");
            report.add(warning.at(place));
        });
    }
}

/// Is told of a line of text, and of the place of its element.
type FoundText<'a> = dyn FnMut(&str, &Place) + 'a;

/// Finds each line of text in `frame` that reaches into `waste`.
pub(super) fn find_text_in(waste: &Polygons, frame: &Frame, place: &Place, found: &mut FoundText) {
    look_for_text(frame, Affine::IDENTITY, waste, place, found);
}

fn look_for_text(
    frame: &Frame,
    transform: Affine,
    waste: &Polygons,
    place: &Place,
    found: &mut FoundText,
) {
    let bounds = waste.bounds();

    for (item, ink) in frame.bounded_items() {
        match item {
            _ if !transform.transform_rect_bbox(ink).overlaps(bounds) => {}
            Item::Group(group) => {
                let place = group.origin.as_ref().map_or(place, |origin| &origin.place);
                look_for_text(
                    &group.frame,
                    transform * group.transform,
                    waste,
                    place,
                    found,
                );
            }
            Item::Text(run) => {
                let letters = Polygons::of_path(&(transform * run.outline()));
                if !letters.intersect(waste).is_empty() {
                    found(run.text().trim(), place);
                }
            }
            _ => {}
        }
    }
}

/// The paint of a face that is drawn in parts, and has figures among it that are not paint.
pub(super) struct PaintOnly(pub Arc<dyn FaceArt>);

impl FaceArt for PaintOnly {
    fn frame(&self, area: Rect) -> Frame {
        paint_of(&self.0.frame(area), LineType::Paint)
    }

    fn occupies(&self, area: Rect) -> bool {
        self.0.occupies(area)
    }
}
