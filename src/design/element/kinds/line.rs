//! A line between two points, or between the edges of a cell or piece.

use kurbo::{Affine, BezPath, PathEl, Point};

use super::checks::needed;
use super::element_kind::ElementKind;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::{Length, Size};
use crate::design::element::child::Room;
use crate::design::element::common::CommonKeys;
use crate::design::element::fragment::Fragment;
use crate::design::element::line_end::{LineEnd, PlacedEnd, curve_between};
use crate::design::element::placement::BoxKeys;
use crate::design::element::route::{Arrow, bounding_box, stroked_with_arrows};
use crate::design::element::stroke::StrokeSetting;
use crate::design::element::surface::Surface;
use crate::design::element::target::{DrawTarget, ElementInput};
use crate::geometry::plane::polyline;
use crate::input::toml::{Located, keys};
use crate::model::frame::{Frame, Stroke};

keys! {
    /// The keys of a line.
    pub(super) struct LineKeys {
        #[serde(flatten)]
        common: CommonKeys,
        /// The line itself.
        stroke: Option<StrokeSetting>,
        /// The start: [x, y], an edge such as "ne", or "center".
        from: Option<Located<LineEnd>>,
        /// The end: [x, y], an edge such as "ne", or "center".
        to: Option<Located<LineEnd>>,
        /// Bends the line so that it meets the edges at right angles.
        curve: Option<Located<bool>>,
        /// Where to put arrowheads.
        arrow: Option<Arrow>,
    }
}

/// A straight or curved line between two ends.
pub(crate) struct LineElement {
    ends: [Located<LineEnd>; 2],
    is_curved: bool,
    arrow: Arrow,
    stroke: Option<Stroke>,
}

impl ElementKind for LineElement {
    type Keys = LineKeys;

    fn common_keys(keys: &LineKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(_: &LineKeys) -> Option<&BoxKeys> {
        None
    }

    fn check(keys: LineKeys) -> Result<LineElement> {
        let ends = [needed(keys.from, "from")?, needed(keys.to, "to")?];
        check_ends_differ(&ends)?;

        let curve = keys.curve.filter(|curve| curve.value);
        let meets_edge = ends.iter().any(|end| matches!(end.value, LineEnd::Edge(_)));
        if let Some(curve) = curve.as_ref().filter(|_| !meets_edge) {
            return Err(curve_without_edge().at(&curve.place));
        }

        Ok(LineElement {
            ends,
            is_curved: curve.is_some(),
            arrow: keys.arrow.unwrap_or_default(),
            stroke: keys.stroke.unwrap_or_default().stroke,
        })
    }

    /// A line needs room as far as its points, and at least as much as it is wide.
    fn measure(&self, _: &ElementInput, room: Room, _: &mut Report) -> Result<Option<Size>> {
        let thickness = self
            .stroke
            .as_ref()
            .map_or(Length::ZERO, |stroke| stroke.width);
        let mut size = Size::new(thickness, thickness);

        for end in &self.ends {
            if let LineEnd::At(spot) = end.value {
                let across = spot.x.within(room.width).unwrap_or_default();
                let down = spot.y.within(room.height).unwrap_or_default();
                size = Size::new(size.width.max(across), size.height.max(down));
            }
        }
        Ok(Some(size))
    }

    fn draw(&self, target: &DrawTarget, _: &mut Report) -> Result<Fragment> {
        let [start, end] = self.ends.each_ref().map(|end| {
            let placed = end.on(target.surface);
            placed.map_err(|error| error.at(&end.place))
        });
        let ends = [start?, end?];

        let area = bounding_box(&ends.map(|end| end.point));
        let Some(stroke) = self.stroke.clone() else {
            return Ok(Fragment::empty(area));
        };
        let line = PlacedLine {
            ends,
            is_curved: self.is_curved,
            arrow: self.arrow,
            stroke,
        };

        let fragment = Fragment::new(line.frame(), area);
        if self
            .ends
            .iter()
            .all(|end| matches!(end.value, LineEnd::At(_)))
        {
            return Ok(fragment);
        }
        Ok(fragment
            .turning_about(target.surface.rim().middle)
            .with_bleed_painter(move |to_piece, piece| line.with_bleed(to_piece, piece)))
    }
}

/// A line on one surface.
struct PlacedLine {
    ends: [PlacedEnd; 2],
    is_curved: bool,
    arrow: Arrow,
    stroke: Stroke,
}

impl PlacedLine {
    fn path(&self) -> BezPath {
        let [start, end] = self.ends;
        if self.is_curved {
            return curve_between(start, end);
        }

        let is_closed = false;
        polyline([start.point, end.point], is_closed)
    }

    fn frame(&self) -> Frame {
        let stroke = self.stroke.clone();
        Frame::new(stroked_with_arrows(self.path(), self.arrow, stroke))
    }

    /// The line, running on through the bleed at each end that lies on the cut and has no arrowhead.
    fn with_bleed(&self, to_piece: Affine, piece: &Surface) -> Option<Frame> {
        let [start, end] = self.ends;
        let beyond = |end, other| self.end_in_bleed(end, other, to_piece, piece);
        let before = beyond(start, end).filter(|_| !self.arrow.is_at_start());
        let after = beyond(end, start).filter(|_| !self.arrow.is_at_end());
        before.or(after)?;

        let mut path = BezPath::new();
        let mut stroke = self.stroke.clone();
        path.move_to(before.unwrap_or(start.point));
        if let Some(before) = before {
            path.line_to(start.point);
            stroke = stroke.starting_earlier(Length::from_mm(before.distance(start.point)));
        }
        path.extend(self.path().into_iter().skip(1));
        path.extend(after.map(PathEl::LineTo));

        Some(Frame::new(stroked_with_arrows(path, self.arrow, stroke)))
    }

    /// Where the line leaves the bleed, if it reaches the cut at `end`.
    fn end_in_bleed(
        &self,
        end: PlacedEnd,
        other: PlacedEnd,
        to_piece: Affine,
        piece: &Surface,
    ) -> Option<Point> {
        /// However flatly a line meets its edge, it runs on no more than this many times the bleed.
        const LONGEST: f64 = 4.0;

        let outward = end.outward?;
        let bleed = piece.bleed_at(to_piece * end.point, to_piece * (end.point + outward))?;
        if self.is_curved {
            return Some(end.point + outward * bleed.mm());
        }

        // A line that meets the edge aslant has further to go, until both its corners are through.
        let heading = (end.point - other.point).normalize();
        let corner = self.stroke.width.mm() / 2.0 * heading.cross(outward).abs();
        let length = (bleed.mm() + corner) / heading.dot(outward).max(1.0 / LONGEST);
        heading.is_finite().then(|| end.point + heading * length)
    }
}

fn check_ends_differ([from, to]: &[Located<LineEnd>; 2]) -> Result<()> {
    let are_same = match (from.value, to.value) {
        (LineEnd::Edge(first), LineEnd::Edge(second)) => first == second,
        (LineEnd::Center, LineEnd::Center) => true,
        _ => false,
    };
    if !are_same {
        return Ok(());
    }

    Err(
        Diagnostic::error(Code::ConflictingKeys, "this line ends where it starts")
            .at(&to.place)
            .hint("for a dead end, lead it from its edge to \"center\""),
    )
}

fn curve_without_edge() -> Diagnostic {
    Diagnostic::error(Code::MisplacedKey, "curve needs an end on an edge")
        .hint("write a direction such as from = \"s\"; through points, a track or a path can curve")
}
