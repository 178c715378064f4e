//! The colours and gradients that the layers of a glyph are filled with.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Shape, Vec2};
use skrifa::FontRef;
use skrifa::color::{Brush, ColorPalettes, ColorStop, Extend};

use crate::base::color::Color;
use crate::geometry::plane::polygon;
use crate::model::frame::{Frame, Gradient, Item, Paint, Ramp, Stop};

/// A gradient that repeats is laid out this many times to each side.
const REPEATS: i32 = 24;

/// A gradient round a point is made of this many wedges of one colour each.
const WEDGES: u32 = 180;

/// A font's first set of colours.
pub(super) struct Palette {
    colors: Vec<Color>,
    /// For any index that the palette lacks.
    text_color: Color,
}

impl Palette {
    pub fn new(tables: &FontRef, text_color: Color) -> Palette {
        let palettes = ColorPalettes::new(tables);
        let first = palettes.get(0);
        let records = first.iter().flat_map(|palette| palette.colors());

        Palette {
            colors: records
                .map(|one| Color::from_rgba8([one.red, one.green, one.blue, one.alpha]))
                .collect(),
            text_color,
        }
    }

    /// `area` filled with `brush`, which `transform` lays over it.
    pub fn fill(&self, area: BezPath, brush: &Brush, transform: Affine) -> Option<Item> {
        let point = |x: f32, y: f32| Point::new(x.into(), y.into());

        let (ramp, stops) = match *brush {
            Brush::Solid {
                palette_index,
                alpha,
            } => return Some(Item::filled(area, self.color(palette_index, alpha))),
            Brush::LinearGradient {
                p0,
                p1,
                color_stops,
                extend,
            } => linear(
                point(p0.x, p0.y),
                point(p1.x, p1.y),
                self.stops(color_stops, extend),
            )?,
            Brush::RadialGradient {
                c0,
                r0,
                c1,
                r1,
                color_stops,
                extend,
            } => {
                let centers = [point(c0.x, c0.y), point(c1.x, c1.y)];
                radial(centers, [r0, r1], self.stops(color_stops, extend))?
            }
            Brush::SweepGradient {
                c0,
                start_angle,
                end_angle,
                color_stops,
                extend,
            } => {
                let stops = self.stops(color_stops, extend);
                return swept(
                    area,
                    point(c0.x, c0.y),
                    [start_angle, end_angle],
                    &stops,
                    transform,
                );
            }
        };

        let gradient = Gradient {
            ramp,
            transform,
            stops,
        };
        Some(Item::filled(area, Paint::Gradient(Arc::new(gradient))))
    }

    fn color(&self, index: u16, alpha: f32) -> Color {
        let color = self
            .colors
            .get(usize::from(index))
            .copied()
            .unwrap_or(self.text_color);
        Color {
            alpha: color.alpha * alpha.clamp(0.0, 1.0),
            ..color
        }
    }

    /// The stops in rising order, with their repeats on both sides.
    fn stops(&self, written: &[ColorStop], extend: Extend) -> Vec<Stop> {
        let is_repeated = matches!(extend, Extend::Repeat | Extend::Reflect);
        let periods = if is_repeated { -REPEATS..REPEATS } else { 0..1 };

        let mut stops = Vec::new();
        for period in periods {
            let is_mirrored = extend == Extend::Reflect && period % 2 != 0;
            let start = stops.len();
            stops.extend(written.iter().map(|stop| Stop {
                offset: period as f32
                    + if is_mirrored {
                        1.0 - stop.offset
                    } else {
                        stop.offset
                    },
                color: self.color(stop.palette_index, stop.alpha),
            }));
            if is_mirrored {
                stops[start..].reverse();
            }
        }
        stops
    }
}

fn linear(from: Point, to: Point, stops: Vec<Stop>) -> Option<(Ramp, Vec<Stop>)> {
    let [first, last] = [
        stops.first()?.offset.min(0.0),
        stops.last()?.offset.max(1.0),
    ];
    let ramp = Ramp::Linear {
        from: from.lerp(to, first.into()),
        to: from.lerp(to, last.into()),
    };
    Some((ramp, between(&stops, first, last)?))
}

/// A font's gradient runs between two circles, and a frame's from a point to a circle. That point is
/// where the font's circles would shrink to nothing.
fn radial(centers: [Point; 2], [r0, r1]: [f32; 2], stops: Vec<Stop>) -> Option<(Ramp, Vec<Stop>)> {
    let tip = r0 / (r0 - r1);
    let rim = if r1 > r0 {
        stops.last()?.offset.max(1.0)
    } else {
        stops.first()?.offset.min(0.0)
    };

    let ramp = Ramp::Radial {
        focus: centers[0].lerp(centers[1], tip.into()),
        center: centers[0].lerp(centers[1], rim.into()),
        radius: (r0 + (r1 - r0) * rim).into(),
    };
    Some((ramp, between(&stops, tip, rim).filter(|_| tip.is_finite())?))
}

/// The part of `stops` from the offset `from` to `to`, which become 0 and 1.
fn between(stops: &[Stop], from: f32, to: f32) -> Option<Vec<Stop>> {
    let moved = stops.iter().map(|stop| Stop {
        offset: (stop.offset - from) / (to - from),
        ..*stop
    });
    let mut inner: Vec<Stop> = moved
        .filter(|stop| (0.0..=1.0).contains(&stop.offset))
        .collect();
    if to < from {
        inner.reverse();
    }

    if inner.first().is_none_or(|stop| stop.offset > 0.0) {
        inner.insert(
            0,
            Stop {
                offset: 0.0,
                color: color_at(stops, from)?,
            },
        );
    }
    if inner.last()?.offset < 1.0 {
        inner.push(Stop {
            offset: 1.0,
            color: color_at(stops, to)?,
        });
    }
    Some(inner)
}

fn color_at(stops: &[Stop], offset: f32) -> Option<Color> {
    let next = stops.partition_point(|stop| stop.offset <= offset);
    let (Some(before), Some(after)) = (stops[..next].last(), stops.get(next)) else {
        return stops[..next]
            .last()
            .or(stops.first())
            .map(|stop| stop.color);
    };

    let share = (offset - before.offset) / (after.offset - before.offset);
    let (from, to) = (before.color.rgba8(), after.color.rgba8());
    let mix = |index: usize| {
        (f32::from(from[index]) * (1.0 - share) + f32::from(to[index]) * share).round() as u8
    };
    Some(Color::from_rgba8(std::array::from_fn(mix)))
}

/// `area` filled with a gradient that turns about `center`, between two angles in degrees.
fn swept(
    area: BezPath,
    center: Point,
    [start, end]: [f32; 2],
    stops: &[Stop],
    transform: Affine,
) -> Option<Item> {
    let bounds = transform.inverse().transform_rect_bbox(area.bounding_box());
    let radius = bounds.center().distance(center) + bounds.size().to_vec2().length();
    let degrees = |wedge: f32| wedge * 360.0 / WEDGES as f32;

    // skrifa's angles run clockwise. Each wedge reaches under the next, so that no crack shows.
    let corner =
        |wedge: f32| center + Vec2::from_angle(-f64::from(degrees(wedge)).to_radians()) * radius;
    let wedges = (0..WEDGES).map(|wedge| {
        let last = (wedge + 2).min(WEDGES);
        let color = color_at(stops, (degrees(wedge as f32 + 0.5) - start) / (end - start))?;
        Some(Item::filled(
            transform * polygon([center, corner(wedge as f32), corner(last as f32)]),
            color,
        ))
    });

    let wedges: Frame = wedges.collect::<Option<Vec<Item>>>().map(Frame::new)?;
    radius
        .is_finite()
        .then(|| wedges.group().clipped(area).into())
}
