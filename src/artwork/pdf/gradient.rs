//! A PDF's linear and radial shadings as gradients.

use hayro::hayro_interpret::pattern::ShadingPattern;
use hayro::hayro_interpret::shading::{ShadingFunction, ShadingType};
use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape as _};

use super::colors::ColorReader;
use crate::artwork::raster::Effect;
use crate::base::color::{Color, Ink};
use crate::model::frame::{Figure, Frame, Gradient, Group, Item, Paint, Ramp, Shape, Stop};

/// A shading's colours are first looked at in this many equal steps.
const FIRST_STEPS: u16 = 128;
/// A step across a sudden change of colour is halved until it is this short.
const SHORTEST_STEP: f32 = 1.0 / 65536.0;
/// How far a component may be from the shading's. hayro rounds each to one part in 255.
const COLOR_TOLERANCE: f32 = 1.5 / 255.0;

/// How closely a circle's outline is followed, as a share of its radius.
const CIRCLE_ACCURACY: f64 = 1e-5;
/// A circle may stick out of another by this share of its radius, and still count as inside it.
const ROUNDING: f64 = 1e-4;

/// `figure` filled with `pattern`, or the effect for which a gradient cannot stand in for that.
pub(super) fn shaded(
    figure: Figure,
    pattern: &ShadingPattern,
    colors: ColorReader,
) -> Result<Group, Effect> {
    let shading = &pattern.shading;
    let ShadingType::RadialAxial {
        coords,
        domain,
        function,
        extend,
        axial,
    } = &*shading.shading_type
    else {
        return Err(Effect("mesh gradients"));
    };
    if pattern.transfer_function.is_some() {
        return Err(Effect("transfer functions"));
    }

    let sampler = Sampler {
        pattern,
        function,
        domain: *domain,
        colors,
    };
    let course = Course {
        stops: sampler.stops().ok_or(Effect("unusual gradients"))?,
        extends_start: extend[0],
        extends_end: extend[1],
    };

    let [a, b, c, d, e, f] = coords.map(f64::from);
    let laid = if *axial {
        let to_ramp = pattern.matrix.inverse();
        let area = to_ramp.transform_rect_bbox(figure.path.control_box());
        course.along_line(Point::new(a, b), Point::new(c, d), area)
    } else {
        course.between_circles(Circle::new((a, b), c), Circle::new((d, e), f))?
    };

    let mut items = Vec::new();
    if let Some(background) = &shading.background {
        items.push(filled(figure.clone(), sampler.color(background).into()));
    }
    items.push(laid.fill(figure, pattern.matrix));

    Ok(Group {
        opacity: pattern.opacity,
        clip: shading.clip_path.clone().map(Figure::new),
        ..Frame::new(items).group()
    })
}

fn filled(figure: Figure, paint: Paint) -> Item {
    Item::Shape(Shape {
        figure,
        fill: Some(paint),
        stroke: None,
        is_lettering: false,
    })
}

/// The colours of a shading from its start to its end, and whether they go on beyond.
struct Course {
    stops: Vec<Stop>,
    extends_start: bool,
    extends_end: bool,
}

/// A shading as a gradient, in the shading's coordinates.
struct LaidGradient {
    ramp: Ramp,
    stops: Vec<Stop>,
    /// A gradient goes on for ever, but a shading may not. It paints only inside this, by the
    /// even-odd rule.
    reach: Option<BezPath>,
    /// It leaves this empty.
    hole: Option<Circle>,
}

impl Course {
    /// The course from one point to another. Only what lies in `area` matters.
    fn along_line(self, from: Point, to: Point, area: Rect) -> LaidGradient {
        // In these coordinates the ramp runs from x = 0 to x = 1.
        let step = to - from;
        let from_unit = Affine::new([step.x, step.y, -step.y, step.x, from.x, from.y]);
        let needed = from_unit.inverse().transform_rect_bbox(area);

        let mut band = needed.union(Rect::new(0.0, 0.0, 1.0, 0.0));
        if !self.extends_start {
            band.x0 = 0.0;
        }
        if !self.extends_end {
            band.x1 = 1.0;
        }

        let cuts_off = !band.contains_rect(needed);
        LaidGradient {
            ramp: Ramp::Linear { from, to },
            stops: self.stops,
            reach: cuts_off.then(|| from_unit * band.to_path(CIRCLE_ACCURACY)),
            hole: None,
        }
    }

    /// The course from one circle to another, of which one must hold the other.
    fn between_circles(mut self, start: Circle, end: Circle) -> Result<LaidGradient, Effect> {
        if start.radius > end.radius {
            return self.reversed().between_circles(end, start);
        }

        let growth = end.radius - start.radius;
        let shift = end.center - start.center;
        if start.radius < 0.0 || growth <= 0.0 || shift.length() > growth * (1.0 + ROUNDING) {
            return Err(Effect("cone-shaped gradients"));
        }

        // A gradient starts from a point, which is where the circles would shrink to nothing.
        let focus = start.center - shift * (start.radius / growth);
        let start_offset = (start.radius / end.radius) as f32;
        for stop in &mut self.stops {
            stop.offset = 1.0 - (1.0 - stop.offset) * (1.0 - start_offset);
        }

        Ok(LaidGradient {
            ramp: Ramp::Radial {
                focus,
                center: end.center,
                radius: end.radius,
            },
            stops: self.stops,
            reach: (!self.extends_end).then(|| outline(end)),
            hole: (!self.extends_start && start.radius > 0.0).then_some(start),
        })
    }

    fn reversed(mut self) -> Course {
        self.stops.reverse();
        for stop in &mut self.stops {
            stop.offset = 1.0 - stop.offset;
        }

        Course {
            stops: self.stops,
            extends_start: self.extends_end,
            extends_end: self.extends_start,
        }
    }
}

impl LaidGradient {
    /// `figure` filled with it. `transform` leads from the shading's coordinates to the figure's.
    fn fill(self, figure: Figure, transform: Affine) -> Item {
        let mut reach = self.reach.map(|reach| transform * reach);
        if let Some(hole) = self.hole {
            let whole = || figure.path.control_box().to_path(CIRCLE_ACCURACY);
            let reach = reach.get_or_insert_with(whole);
            reach.extend(transform * outline(hole));
        }

        let shape = filled(figure, Gradient::paint(self.ramp, transform, self.stops));
        let Some(reach) = reach else {
            return shape;
        };

        Item::Group(Group {
            clip: Some(Figure {
                path: reach.into(),
                even_odd: true,
            }),
            ..Frame::single(shape).group()
        })
    }
}

fn outline(circle: Circle) -> BezPath {
    circle.to_path(circle.radius * CIRCLE_ACCURACY)
}

/// Finds the stops between which a shading's colours change evenly.
struct Sampler<'a> {
    pattern: &'a ShadingPattern,
    function: &'a ShadingFunction,
    /// What the function is given at the start and at the end.
    domain: [f32; 2],
    colors: ColorReader,
}

impl Sampler<'_> {
    /// There are none if the function fails.
    fn stops(&self) -> Option<Vec<Stop>> {
        let mut samples = vec![self.stop_at(0.0)?];
        for step in 1..=FIRST_STEPS {
            let end = self.stop_at(f32::from(step) / f32::from(FIRST_STEPS))?;
            self.sample_up_to(end, &mut samples)?;
        }

        // A gradient has one kind of ink throughout.
        let is_cmyk = |stop: &Stop| matches!(stop.color.ink, Ink::Cmyk(_));
        if !samples.iter().all(is_cmyk) {
            for stop in &mut samples {
                stop.color.ink = Ink::Rgb(stop.color.rgb());
            }
        }
        Some(needed_stops(&samples))
    }

    /// Adds `end` to `samples`, after as many others as the way to it needs.
    fn sample_up_to(&self, end: Stop, samples: &mut Vec<Stop>) -> Option<()> {
        let start = *samples.last()?;
        let middle = self.stop_at(start.offset.midpoint(end.offset))?;

        if end.offset - start.offset <= SHORTEST_STEP || lies_between(middle, start, end) {
            samples.push(end);
            return Some(());
        }
        self.sample_up_to(middle, samples)?;
        self.sample_up_to(end, samples)
    }

    fn stop_at(&self, offset: f32) -> Option<Stop> {
        let [first, last] = self.domain;
        let mut components = vec![0.0; self.function.num_outputs()];
        self.function
            .eval(&[first + (last - first) * offset], &mut components)?;

        let color = self.color(&components);
        Some(Stop { offset, color })
    }

    fn color(&self, components: &[f32]) -> Color {
        let on_screen = self.pattern.shading.color_space.to_rgba(components, 1.0);
        self.colors.color(components, on_screen)
    }
}

/// `samples` without those that their neighbours imply.
fn needed_stops(samples: &[Stop]) -> Vec<Stop> {
    let mut needed = vec![samples[0]];
    let mut start = 0;

    for end in 1..samples.len() {
        let mut skipped = samples[start + 1..end].iter();
        if !skipped.all(|&stop| lies_between(stop, samples[start], samples[end])) {
            start = end - 1;
            needed.push(samples[start]);
        }
    }

    needed.extend(samples.last());
    needed
}

/// Whether `stop` has the colour that an even blend from `start` to `end` has there.
fn lies_between(stop: Stop, start: Stop, end: Stop) -> bool {
    let share = (stop.offset - start.offset) / (end.offset - start.offset);
    let [actual, first, last] = [stop, start, end].map(|stop| components(stop.color));

    (0..actual.len()).all(|index| {
        let blended = first[index] + (last[index] - first[index]) * share;
        (actual[index] - blended).abs() <= COLOR_TOLERANCE
    })
}

fn components(color: Color) -> [f32; 4] {
    if let Ink::Cmyk(inks) = color.ink {
        return inks;
    }

    let [red, green, blue] = color.rgb();
    [red, green, blue, 0.0]
}
