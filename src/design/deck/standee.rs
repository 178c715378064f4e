//! A standee: both faces of a piece on one side of the paper, head to head, each with a foot.

use kurbo::{Affine, BezPath, Line, Rect, Shape};

use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::design::cut_lines::DrawnLines;
use crate::design::cutout::Cutout;
use crate::geometry::clipping::stretches;
use crate::geometry::plane::{grown, mirror_left_to_right, mirror_top_to_bottom};
use crate::geometry::polygons::Polygons;
use crate::model::frame::{ACCURACY, Frame};
use crate::model::outline::Outline;

/// Unless a length is given, a foot is this share of the face's height, within these bounds.
const FOOT_SHARE: f64 = 0.25;
const SHORTEST_FOOT: Length = Length::from_mm(6.0);
const LONGEST_FOOT: Length = Length::from_mm(20.0);

/// A fold is at least this long, or a third of a face that is narrow.
const SHORTEST_HINGE: Length = Length::from_mm(8.0);

/// A face is searched at so many levels for one that is wide enough to take a hinge.
const LEVELS: u32 = 200;

/// The unfolded standee for faces of one outline.
pub(super) struct Standee {
    pub cutout: Cutout,
    pub foot: Length,
    folds: BezPath,
    face: Size,
}

impl Standee {
    pub fn new(outline: &Outline, foot: Option<Length>) -> Result<Standee> {
        let face = outline.size();
        let foot = foot.unwrap_or(
            (face.height * FOOT_SHARE)
                .max(SHORTEST_FOOT)
                .min(LONGEST_FOOT),
        );
        let Rect {
            x1: width,
            y1: height,
            ..
        } = face.rect();

        let figure = with_hinge(&with_hinge(&outline.area(), face, 0.0), face, height);
        let half = figure.union(&Rect::new(0.0, height, width, height + foot.mm()).into());
        let [front, behind] = halves(face, foot);

        let mut folds = BezPath::new();
        for (level, transform) in [(height, behind), (0.0, front), (height, front)] {
            let hinges = across(&figure, face, level);
            folds.extend(
                hinges
                    .into_iter()
                    .flat_map(|hinge| (transform * hinge).path_elements(ACCURACY)),
            );
        }

        Ok(Standee {
            cutout: Cutout::of_area(
                &half
                    .transformed(front)
                    .union(&half.transformed(behind))
                    .welded(),
            )?,
            foot,
            folds,
            face,
        })
    }

    /// The transforms from the front and from the back to the whole standee.
    pub fn places_of_faces(&self) -> [Affine; 2] {
        let [to_front, to_behind] = halves(self.face, self.foot);
        [to_front, to_behind * mirror_left_to_right(self.face.width)]
    }

    /// The picture of the whole standee, from those of its faces.
    pub fn art(&self, front: &Frame, back: &Frame, bleed: Length) -> Frame {
        let [to_front, turned_over] = self.places_of_faces();
        let with_foot = Size::new(self.face.width, self.face.height + self.foot);
        let half = Rect {
            y0: 0.0,
            ..grown(with_foot.rect(), bleed)
        };

        Frame::new(vec![
            back.shared().face_within(half).then(turned_over).into(),
            front.shared().face_within(half).then(to_front).into(),
        ])
    }

    /// Its own holes and folds, and on both halves the lines that its front has.
    pub fn lines(&self, on_front: &DrawnLines) -> DrawnLines {
        let mut lines = DrawnLines {
            cuts: self.cutout.holes.clone(),
            folds: self.folds.clone(),
        };
        for half in halves(self.face, self.foot) {
            lines.add(on_front, half);
        }
        lines
    }
}

/// The transforms from the front to the lower half, and to what is folded behind that.
fn halves(face: Size, foot: Length) -> [Affine; 2] {
    let middle = face.height + foot;
    [
        Affine::translate((0.0, middle.mm())),
        mirror_top_to_bottom(middle),
    ]
}

/// The stretches of the line at `level` that the `figure` covers or rests on.
fn across(figure: &Polygons, face: Size, level: f64) -> Vec<Line> {
    let just_inside = level.clamp(ACCURACY / 10.0, face.height.mm() - ACCURACY / 10.0);
    let line = Line::new((-1.0, just_inside), (face.width.mm() + 1.0, just_inside));

    let inside = stretches(line, figure)
        .into_iter()
        .filter(|stretch| stretch.is_inside);
    inside
        .map(|stretch| Line::new((stretch.line.p0.x, level), (stretch.line.p1.x, level)))
        .collect()
}

/// `figure` with a neck to its top or bottom `edge`, if it is too round or pointed there to fold.
fn with_hinge(figure: &Polygons, face: Size, edge: f64) -> Polygons {
    let wanted = SHORTEST_HINGE.min(face.width / 3.0).mm();

    for step in 0..LEVELS {
        let level = (edge - face.height.mm() * f64::from(step) / f64::from(LEVELS)).abs();
        let found = across(figure, face, level);
        if found.iter().map(|line| line.length()).sum::<f64>() < wanted {
            continue;
        }

        let neck = |line: &Line| Polygons::from(Rect::from_points((line.p0.x, edge), line.p1));
        return found
            .iter()
            .filter(|_| step > 0)
            .fold(figure.clone(), |joined, line| joined.union(&neck(line)));
    }
    figure.clone()
}
