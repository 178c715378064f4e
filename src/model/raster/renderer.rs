//! Frames as pixels, by tiny-skia.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use kurbo::{Affine, BezPath, PathEl, Rect, Shape as _};
use resvg::tiny_skia::{self as skia, FillRule, Mask, Pixmap};

use crate::base::color::Color;
use crate::base::diagnostics::Result;
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::Bitmap;
use crate::model::frame::{Figure, Frame, Gradient, Group, Item, Paint, Ramp, Shape, Stroke, UNIT};

/// Decoded pictures are kept for the next use, up to this many bytes.
const CACHE_BYTES: usize = 96 << 20;

/// A picture's identity and how often it has been halved; its size in bytes; and its pixels.
type Decoded = ((u64, u32), usize, Arc<OnceLock<Result<Pixmap>>>);

#[derive(Default)]
pub(crate) struct Renderer {
    /// The most recently used last.
    pictures: Mutex<Vec<Decoded>>,
}

impl Renderer {
    /// Paints `frame` on `canvas`, where `transform` takes millimetres to pixels.
    pub fn paint(&self, frame: &Frame, transform: Affine, canvas: &mut Pixmap) -> Result<()> {
        let all = extent(canvas);
        for item in frame.items() {
            if !item
                .bounds()
                .is_some_and(|bounds| transform.transform_rect_bbox(bounds).overlaps(all))
            {
                continue;
            }
            match item {
                Item::Shape(shape) => paint_shape(shape, transform, canvas),
                // Letters below a pixel high would only cost time.
                Item::Text(run) if run.size.mm() * transform.determinant().abs().sqrt() < 1.0 => {}
                Item::Text(run) => {
                    let shape = Shape {
                        figure: Figure::new(run.outline()),
                        fill: Some(run.color.into()),
                        stroke: None,
                    };
                    paint_shape(&shape, transform, canvas);
                }
                Item::Picture(bitmap) => self.picture(bitmap, transform, canvas)?,
                Item::Group(group) => self.group(group, transform * group.transform, canvas)?,
            }
        }
        Ok(())
    }

    fn group(&self, group: &Group, transform: Affine, canvas: &mut Pixmap) -> Result<()> {
        let Some(bounds) = group.frame.bounds() else {
            return Ok(());
        };
        let area = transform
            .transform_rect_bbox(bounds)
            .intersect(extent(canvas));
        let clip = group
            .clip
            .as_ref()
            .map(|clip| (transform * &*clip.path, clip.even_odd));
        let clip = clip.filter(|(path, _)| {
            let outer = path.bounding_box();
            let is_rectangle = (path.area().abs() - outer.area()).abs() < 1e-3;
            !(is_rectangle && outer.inset(1e-3).contains_rect(area))
        });
        if clip.is_none() && group.opacity >= 1.0 {
            return self.paint(&group.frame, transform, canvas);
        }
        // A layer no larger than needed, as a board may clip each of thousands of cells.
        let area = clip
            .as_ref()
            .map_or(area, |(path, _)| area.intersect(path.bounding_box()))
            .expand();
        let (width, height) = (area.width() as u32, area.height() as u32);
        let (Some(mut layer), Some(mut mask)) =
            (Pixmap::new(width, height), Mask::new(width, height))
        else {
            return Ok(());
        };
        let to_layer = Affine::translate(-area.origin().to_vec2());
        self.paint(&group.frame, to_layer * transform, &mut layer)?;
        if let Some((path, even_odd)) = clip {
            if let Some(path) = skia_path(&(to_layer * path)) {
                mask.fill_path(&path, rule(even_odd), true, skia::Transform::identity());
            }
            layer.apply_mask(&mask);
        }
        let paint = skia::PixmapPaint {
            opacity: group.opacity,
            ..Default::default()
        };
        canvas.draw_pixmap(
            area.x0 as i32,
            area.y0 as i32,
            layer.as_ref(),
            &paint,
            skia::Transform::identity(),
            None,
        );
        Ok(())
    }

    fn picture(&self, bitmap: &Bitmap, transform: Affine, canvas: &mut Pixmap) -> Result<()> {
        // Interpolation looks at a few pixels only, so a picture is halved until it is near the size shown.
        let [a, b, c, d, ..] = transform.as_coeffs();
        let surplus =
            (f64::from(bitmap.width) / a.hypot(b)).min(f64::from(bitmap.height) / c.hypot(d));
        let halvings = (surplus / 0.75).log2().clamp(0.0, 12.0) as u32;
        let slot = self.slot(bitmap, halvings);
        let pixmap = slot
            .get_or_init(|| decode(bitmap, halvings))
            .as_ref()
            .map_err(Clone::clone)?;
        let to_canvas = skia_transform(transform * rect_to_rect(extent(pixmap), UNIT));
        let shader = skia::Pattern::new(
            pixmap.as_ref(),
            skia::SpreadMode::Pad,
            skia::FilterQuality::Bilinear,
            1.0,
            to_canvas,
        );
        if let Some(path) = skia_path(&(transform * UNIT.to_path(1.0))) {
            // Smoothing would leave a faint line between a picture and its mirrored bleed.
            let paint = skia::Paint {
                shader,
                anti_alias: a * b != 0.0 && (a / b).abs().log10().abs() < 6.0,
                ..Default::default()
            };
            canvas.fill_path(
                &path,
                &paint,
                FillRule::Winding,
                skia::Transform::identity(),
                None,
            );
        }
        Ok(())
    }

    fn slot(&self, bitmap: &Bitmap, halvings: u32) -> Arc<OnceLock<Result<Pixmap>>> {
        let mut pictures = self.pictures.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (bitmap.id(), halvings);
        let bytes = (bitmap.width >> halvings) as usize * (bitmap.height >> halvings) as usize * 4;
        let known = pictures
            .iter()
            .position(|(other, ..)| *other == key)
            .map(|at| pictures.remove(at));
        let entry = known.unwrap_or_else(|| (key, bytes, Arc::default()));
        while pictures.len() > 1
            && pictures.iter().map(|(_, bytes, _)| bytes).sum::<usize>() + bytes > CACHE_BYTES
        {
            pictures.remove(0);
        }
        pictures.push(entry.clone());
        entry.2
    }
}

fn decode(bitmap: &Bitmap, halvings: u32) -> Result<Pixmap> {
    let mut image = bitmap.srgb()?;
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] < 255) {
        let solid = skia::ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
        pixel.0 = [solid.red(), solid.green(), solid.blue(), solid.alpha()];
    }
    if halvings > 0 {
        let shrunk = |side: u32| (side >> halvings).max(1);
        image = image::imageops::thumbnail(&image, shrunk(bitmap.width), shrunk(bitmap.height));
    }
    let size = skia::IntSize::from_wh(image.width(), image.height());
    let pixmap = size.and_then(|size| Pixmap::from_vec(image.into_raw(), size));
    pixmap.ok_or_else(|| crate::model::asset::damaged("an image", &"it has no pixels"))
}

fn extent(canvas: &Pixmap) -> Rect {
    Rect::new(0.0, 0.0, canvas.width().into(), canvas.height().into())
}

fn rule(even_odd: bool) -> FillRule {
    if even_odd {
        FillRule::EvenOdd
    } else {
        FillRule::Winding
    }
}

pub(crate) fn skia_transform(transform: Affine) -> skia::Transform {
    let [a, b, c, d, e, f] = transform.as_coeffs().map(|number| number as f32);
    skia::Transform::from_row(a, b, c, d, e, f)
}

fn skia_path(path: &BezPath) -> Option<skia::Path> {
    let mut builder = skia::PathBuilder::new();
    for element in path.iter() {
        match element {
            PathEl::MoveTo(p) => builder.move_to(p.x as f32, p.y as f32),
            PathEl::LineTo(p) => builder.line_to(p.x as f32, p.y as f32),
            PathEl::QuadTo(a, p) => builder.quad_to(a.x as f32, a.y as f32, p.x as f32, p.y as f32),
            PathEl::CurveTo(a, b, p) => builder.cubic_to(
                a.x as f32, a.y as f32, b.x as f32, b.y as f32, p.x as f32, p.y as f32,
            ),
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}

fn skia_color(color: Color) -> skia::Color {
    let [r, g, b, a] = color.rgba8();
    skia::Color::from_rgba8(r, g, b, a)
}

fn shader(gradient: &Gradient) -> Option<skia::Shader<'static>> {
    let stops = gradient
        .stops
        .iter()
        .map(|&(at, color)| skia::GradientStop::new(at, skia_color(color)))
        .collect();
    let (mode, transform) = (skia::SpreadMode::Pad, skia_transform(gradient.transform));
    let point = |p: kurbo::Point| skia::Point::from_xy(p.x as f32, p.y as f32);
    match gradient.ramp {
        Ramp::Linear { from, to } => {
            skia::LinearGradient::new(point(from), point(to), stops, mode, transform)
        }
        Ramp::Radial {
            focus,
            center,
            radius,
        } => skia::RadialGradient::new(
            point(focus),
            0.0,
            point(center),
            radius as f32,
            stops,
            mode,
            transform,
        ),
    }
}

fn skia_stroke(stroke: &Stroke) -> skia::Stroke {
    let twice = stroke.dash.iter().cycle().take(stroke.dash.len() * 2);
    skia::Stroke {
        width: stroke.width.mm() as f32,
        miter_limit: stroke.miter_limit as f32,
        line_cap: [
            skia::LineCap::Butt,
            skia::LineCap::Round,
            skia::LineCap::Square,
        ][stroke.cap as usize],
        line_join: [
            skia::LineJoin::Miter,
            skia::LineJoin::Round,
            skia::LineJoin::Bevel,
        ][stroke.join as usize],
        dash: skia::StrokeDash::new(
            twice.map(|length| length.mm() as f32).collect(),
            stroke.phase.mm() as f32,
        ),
    }
}

fn paint_shape(shape: &Shape, transform: Affine, canvas: &mut Pixmap) {
    let (Some(path), transform) = (skia_path(&shape.figure.path), skia_transform(transform)) else {
        return;
    };
    let fill = shape.fill.as_ref().and_then(|fill| match fill {
        Paint::Solid(color) => Some(skia::Shader::SolidColor(skia_color(*color))),
        Paint::Gradient(gradient) => shader(gradient),
    });
    if let Some(shader) = fill {
        canvas.fill_path(
            &path,
            &skia::Paint {
                shader,
                ..Default::default()
            },
            rule(shape.figure.even_odd),
            transform,
            None,
        );
    }
    if let Some(stroke) = &shape.stroke {
        let paint = skia::Paint {
            shader: skia::Shader::SolidColor(skia_color(stroke.color)),
            ..Default::default()
        };
        canvas.stroke_path(&path, &paint, &skia_stroke(stroke), transform, None);
    }
}
