//! Showing a piece's holes, slits and folds on a sheet, with no ink where the piece is left.
//!
//! A hole's line lies in the part that falls out. A straight slit or fold has a tick beyond each edge
//! of the piece, to lay a ruler along. Only a line that ticks cannot show is drawn itself.

use kurbo::{BezPath, Line, ParamCurve, PathEl, PathSeg, Point, Rect, Shape, Vec2};

use super::hairline::{HAIRLINE_WIDTH, dashed_hairline, hairline};
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic};
use crate::base::length::Length;
use crate::geometry::clipping::stretches;
use crate::geometry::polygons::Polygons;
use crate::model::frame::{ACCURACY, Item, Stroke};
use crate::model::inner_lines::{InnerLines, TICK_REACH};
use crate::model::piece::Piece;
use crate::model::settings::Marks;

/// From a cut to the middle of the line beside it, whose white edge must stay off the piece too.
pub(super) const BESIDE_CUT: Length = Length::from_mm(HAIRLINE_WIDTH.mm() + 0.02);

/// From the piece to the start of a tick.
const TICK_CLEARANCE: Length = Length::from_mm(0.4);

/// A bay that is narrower than this takes no tick.
const SHORTEST_TICK: Length = Length::from_mm(2.0);

/// A line that ends this near to the outline runs to it, and needs no mark for its end.
const NEAR_EDGE: Length = Length::from_mm(1.0);

/// Ticks for a figure with more sides than this could not be told apart.
const MOST_SIDES: usize = 4;

const DASH: Length = Length::from_mm(0.6);
const DASH_GAP: Length = Length::from_mm(0.4);
const DOT: Length = Length::from_mm(0.15);

/// The marks of one piece, in its own coordinates.
#[derive(Default)]
pub(super) struct LineMarks {
    solid: BezPath,
    dashed: BezPath,
    /// These stand at right angles to a line, level with an end of it.
    dotted: BezPath,
    /// Whether some line had to be drawn on the piece, though that was not asked for.
    pub marks_piece: bool,
}

impl LineMarks {
    /// The marks in this `style` for `lines`. No tick lies in `area`.
    pub fn new(lines: &InnerLines, area: &Polygons, style: Marks) -> LineMarks {
        let mut marks = LineMarks {
            solid: lines.waste.offset(-BESIDE_CUT).path(),
            ..LineMarks::default()
        };
        if style == Marks::Outlines {
            marks.solid.extend(&lines.slits);
            marks.dashed.extend(&lines.folds);
        } else if lines.needs_ticks() {
            let pointer = Pointer::round(area, &lines.waste);
            let slits = marks.point_along(&lines.slits, &pointer);
            marks.solid.extend(slits);
            marks.dashed = marks.point_along(&lines.folds, &pointer);
        }
        marks
    }

    /// The ticks for the figures of `path`, and any figures that can have none.
    fn point_along(&mut self, path: &BezPath, pointer: &Pointer) -> BezPath {
        let mut shown = BezPath::new();

        for figure in path.subpaths() {
            let Some(sides) = few_straight_sides(figure) else {
                shown.extend(figure.iter().copied());
                self.marks_piece = true;
                continue;
            };

            for side in sides.into_iter().flat_map(|side| [side, side.reversed()]) {
                let onward = (side.p1 - side.p0).normalize();
                shown.extend(pointer.tick(side.p1, onward));

                if pointer.interior.contains_any(&[side.p1]) {
                    self.dotted.extend(pointer.tick(side.p1, onward.turn_90()));
                    self.dotted.extend(pointer.tick(side.p1, -onward.turn_90()));
                }
            }
        }
        shown
    }

    /// The box of each mark.
    pub fn ticks(&self) -> impl Iterator<Item = Rect> {
        let paths = [&self.solid, &self.dashed, &self.dotted];
        paths
            .into_iter()
            .flat_map(BezPath::subpaths)
            .map(|mark| mark.bounding_box())
    }

    pub fn into_items(self) -> Vec<Item> {
        let kinds = [
            (self.solid, hairline()),
            (self.dashed, dashed_hairline(DASH, DASH_GAP)),
            (self.dotted, dashed_hairline(DOT, DASH_GAP)),
        ];
        let drawn = kinds.into_iter().filter(|(path, _)| !path.is_empty());
        drawn
            .flat_map(|(path, pen)| with_white_edge(path, pen))
            .collect()
    }
}

/// Draws `lines` with a white edge, which keeps them visible on dark artwork.
pub(super) fn with_white_edge(lines: BezPath, pen: Stroke) -> [Item; 2] {
    let white_edge = Stroke::new(Color::WHITE, HAIRLINE_WIDTH * 2.0);
    [
        Item::stroked(lines.clone(), white_edge),
        Item::stroked(lines, pen),
    ]
}

fn few_straight_sides(figure: &[PathEl]) -> Option<Vec<Line>> {
    let segments = kurbo::segments(figure.iter().copied())
        .filter(|part| part.bounding_box().size().max_side() > ACCURACY);
    let sides = segments
        .map(|part| matches!(part, PathSeg::Line(_)).then(|| Line::new(part.start(), part.end())));
    sides
        .collect::<Option<Vec<Line>>>()
        .filter(|sides| sides.len() <= MOST_SIDES)
}

/// Finds room for ticks round one piece.
struct Pointer {
    /// The piece, with the room that ticks keep from it.
    kept_clear: Polygons,
    /// The part of it that is not near its edge or a hole.
    interior: Polygons,
    /// A line of so many millimetres leaves the piece, wherever it starts.
    far: f64,
}

impl Pointer {
    fn round(area: &Polygons, waste: &Polygons) -> Pointer {
        let size = area.bounds().size();
        Pointer {
            kept_clear: area.rounded_offset(TICK_CLEARANCE),
            interior: area.without(waste).offset(-NEAR_EDGE),
            far: size.width + size.height + TICK_REACH.mm() * 2.0,
        }
    }

    /// A tick at the first place outside the piece, going from `start` in this `direction`.
    fn tick(&self, start: Point, direction: Vec2) -> BezPath {
        let ray = Line::new(start, start + direction * self.far);
        let mut parts = stretches(ray, &self.kept_clear).into_iter();
        let Some(free) =
            parts.find(|part| !part.is_inside && part.line.length() >= SHORTEST_TICK.mm())
        else {
            return BezPath::new();
        };

        let length = free.line.length().min((TICK_REACH - TICK_CLEARANCE).mm());
        Line::new(free.line.p0, free.line.p0 + direction * length).to_path(ACCURACY)
    }
}

/// The note for a `piece` that has a line drawn on it.
pub(super) fn line_is_drawn(piece: &Piece) -> Diagnostic {
    let message = format!(
        "a slit or fold of \"{}\" is too crooked for a ruler, so a fine line shows it on the piece",
        piece.component
    );
    Diagnostic::advice(Code::MarkedLine, message)
        .at(&piece.place)
        .hint("for a cutting machine, marks = \"none\" leaves it out")
}
