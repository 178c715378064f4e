//! Numbered spaces round a box or along a line.

use kurbo::{Affine, BezPath, Ellipse, Rect, Shape};
use schemars::JsonSchema;
use serde::Deserialize;

use super::checks::{conflict, enough_points, needed, refuse_box, smooth_needs_points};
use super::element_kind::ElementKind;
use crate::base::diagnostics::{Report, Result};
use crate::base::length::Length;
use crate::base::limits;
use crate::design::element::centered_text::centered_text;
use crate::design::element::common::CommonKeys;
use crate::design::element::deferred::Deferred;
use crate::design::element::extent::Spot;
use crate::design::element::font_keys::FontKeys;
use crate::design::element::fragment::Fragment;
use crate::design::element::paint::{PaintKeys, RowPaint};
use crate::design::element::placement::BoxKeys;
use crate::design::element::route::Route;
use crate::design::element::target::DrawTarget;
use crate::design::element::track_checks::crowding;
use crate::design::element::track_spaces::{PerimeterCount, Space, spaces_along, spaces_around};
use crate::input::toml::{Count, Located, Positive, keys, read_with_serde};
use crate::model::frame::{ACCURACY, Frame, Item};

keys! {
    /// The keys of a track.
    pub(super) struct TrackKeys {
        #[serde(flatten)]
        common: CommonKeys,
        #[serde(flatten)]
        box_keys: BoxKeys,
        #[serde(flatten)]
        font_keys: FontKeys,
        #[serde(flatten)]
        paint_keys: PaintKeys,
        /// The spaces of a track.
        count: Option<Located<Count>>,
        /// The first space's number.
        start: Option<i32>,
        /// From one space's number to the next.
        step: Option<i32>,
        /// Prints only the numbers that this divides.
        every: Option<Count>,
        /// The size of a space.
        space_size: Option<Positive>,
        /// The shape of a space.
        shape: Option<SpaceShape>,
        /// A list of [x, y].
        points: Option<Located<Vec<Spot>>>,
        /// The start, as [x, y].
        from: Option<Spot>,
        /// The end, as [x, y].
        to: Option<Spot>,
        /// A curve through the points.
        smooth: Option<bool>,
    }
}

impl TrackKeys {
    /// Fails where one key would leave another without effect.
    fn check_together(&self) -> Result<()> {
        if self.points.is_some() && self.from.is_some() {
            return Err(conflict("points", "from"));
        }
        if self.points.is_some() && self.to.is_some() {
            return Err(conflict("points", "to"));
        }
        if self.smooth == Some(true) && self.points.is_none() {
            return Err(smooth_needs_points());
        }
        Ok(())
    }
}

/// The shapes that the spaces of a track can have.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum SpaceShape {
    Square,
    Circle,
}

read_with_serde!(SpaceShape);

/// A row of numbered spaces, such as a score track.
pub(crate) struct TrackElement {
    course: Course,
    count: Located<Count>,
    space_size: Option<Length>,
    shape: SpaceShape,
    numbering: SpaceNumbering,
    font_keys: FontKeys,
    paint: RowPaint,
}

/// Where a track runs.
enum Course {
    /// Round the inside of the element's box.
    Perimeter(Deferred<PerimeterCount>),
    /// Along lines or a curve through two or more points.
    Points { spots: Vec<Spot>, is_smooth: bool },
}

/// The numbers that a track's spaces show.
struct SpaceNumbering {
    start: i64,
    step: i64,
    /// Only the multiples of this are printed.
    every: i64,
}

impl SpaceNumbering {
    /// The number on the space at `index`, if it shows one.
    fn printed(&self, index: usize) -> Option<i64> {
        let number = self.start + self.step * index as i64;
        if number % self.every == 0 {
            Some(number)
        } else {
            None
        }
    }
}

impl ElementKind for TrackElement {
    type Keys = TrackKeys;

    fn common_keys(keys: &TrackKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(keys: &TrackKeys) -> Option<&BoxKeys> {
        Some(&keys.box_keys)
    }

    fn check(keys: TrackKeys) -> Result<TrackElement> {
        keys.check_together()?;
        let paint = keys.paint_keys.check_for_row()?;

        let count = needed(keys.count, "count")?;
        limits::REPEATS
            .check(count.get(), "this count")
            .map_err(|error| error.at(&count.place))?;

        let course = if keys.points.is_none() && keys.from.is_none() && keys.to.is_none() {
            let checked = PerimeterCount::new(count.get()).map_err(|error| error.at(&count.place));
            Course::Perimeter(Deferred::new(checked))
        } else {
            let spots = match keys.points {
                Some(points) => enough_points(points, 2)?,
                None => vec![needed(keys.from, "from")?, needed(keys.to, "to")?],
            };
            refuse_box(&keys.box_keys)?;
            let is_smooth = keys.smooth == Some(true);
            Course::Points { spots, is_smooth }
        };

        Ok(TrackElement {
            course,
            count,
            space_size: keys.space_size.map(Positive::length),
            shape: keys.shape.unwrap_or(SpaceShape::Square),
            numbering: SpaceNumbering {
                start: keys.start.unwrap_or(1).into(),
                step: keys.step.unwrap_or(1).into(),
                every: keys.every.map_or(1, Count::get).into(),
            },
            font_keys: keys.font_keys,
            paint,
        })
    }

    fn draw(&self, target: &DrawTarget, report: &mut Report) -> Result<Fragment> {
        let spaces = self.spaces(target)?;
        if matches!(self.course, Course::Points { .. })
            && let Some(warning) = crowding(&spaces)
        {
            report.add(warning.at(target.input.place()));
        }

        // Circles and numbers are all of one size, which suits the narrowest space.
        let widths = spaces.iter().map(|space| space.area.size().min_side());
        let narrowest = Length::from_mm(widths.fold(f64::MAX, f64::min));

        let mut items = self.draw_spaces(&spaces, narrowest);
        items.extend(self.draw_numbers(&spaces, narrowest, target, report)?);

        let boxes: Vec<Rect> = spaces.iter().map(|space| space.area).collect();
        let area = boxes.iter().copied().reduce(|a, b| a.union(b));
        Ok(Fragment::new(Frame::new(items), area.unwrap_or_default()).with_spaces(boxes))
    }
}

impl TrackElement {
    fn spaces(&self, target: &DrawTarget) -> Result<Vec<Space>> {
        let spaces = match &self.course {
            Course::Perimeter(count) => {
                spaces_around(target.area()?, *count.get()?, self.space_size)
            }
            Course::Points { spots, is_smooth } => {
                let route = Route {
                    points: &target.surface.points(spots),
                    is_smooth: *is_smooth,
                    is_closed: false,
                };
                spaces_along(&route.path(), self.count.get(), self.space_size)
            }
        };
        spaces.map_err(|error| error.at(&self.count.place))
    }

    /// The fills of all the spaces, and over those their outlines.
    fn draw_spaces(&self, spaces: &[Space], narrowest: Length) -> Vec<Item> {
        let mut items = Vec::new();
        let mut outlines = BezPath::new();

        for (index, space) in spaces.iter().enumerate() {
            let outline = self.outline(space, narrowest);
            outlines.extend(outline.iter());
            if let Some(fill) = self.paint.fill(index) {
                items.push(Item::filled(outline, fill.paint(space.area)));
            }
        }

        if let Some(stroke) = &self.paint.stroke {
            items.push(Item::stroked(outlines, stroke.clone()));
        }
        items
    }

    fn outline(&self, space: &Space, diameter: Length) -> BezPath {
        let mut outline = match self.shape {
            SpaceShape::Circle => Ellipse::from_rect(square_in(space, diameter)).to_path(ACCURACY),
            SpaceShape::Square => {
                let turn = Affine::rotate_about(space.angle, space.area.center());
                turn * space.area.to_path(ACCURACY)
            }
        };
        outline.close_path();
        outline
    }

    fn draw_numbers(
        &self,
        spaces: &[Space],
        narrowest: Length,
        target: &DrawTarget,
        report: &mut Report,
    ) -> Result<Vec<Item>> {
        let font_keys = self.font_keys.over(&target.input.font_keys);
        let mut items = Vec::new();

        for (index, space) in spaces.iter().enumerate() {
            let Some(number) = self.numbering.printed(index) else {
                continue;
            };
            let text = Located {
                value: number.to_string(),
                place: target.input.place().clone(),
            };

            let room = square_in(space, narrowest);
            let group = centered_text(
                &font_keys,
                target.input.context,
                &text,
                room,
                narrowest,
                report,
            )?;
            items.push(group.into());
        }
        Ok(items)
    }
}

/// An upright square in the middle of a space.
fn square_in(space: &Space, side: Length) -> Rect {
    Rect::from_center_size(space.area.center(), (side.mm(), side.mm()))
}
