//! Painting frames on a canvas of pixels.

use kurbo::{Affine, BezPath, Rect, Shape as _};
use resvg::tiny_skia::{
    self as skia, FillRule, FilterQuality, Mask, Pattern, Pixmap, PixmapPaint, SpreadMode,
    Transform,
};

use super::convert::{fill_rule, skia_paint, skia_path, skia_stroke, skia_transform, solid_paint};
use super::picture_cache::PictureCache;
use crate::base::diagnostics::Result;
use crate::geometry::horizon::Horizon;
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::Bitmap;
use crate::model::frame::{ACCURACY, Figure, Frame, Group, Item, Shape, TextRun, UNIT_SQUARE};

/// Lengths and areas in pixels that differ by less than this cannot be told apart.
const PIXEL_NOISE: f64 = 1e-3;

/// A picture is halved as long as it keeps this many pixels for each one of the canvas.
const MIN_PIXEL_RATIO: f64 = 0.75;
const MAX_HALVINGS: f64 = 12.0;

/// A slope within a millionth of level or upright is noise. This is that power of ten.
const MAX_SLOPE_POWER: f64 = 6.0;

/// Paints frames, and keeps the pictures that it decodes. Threads may share one.
#[derive(Default)]
pub(crate) struct Renderer {
    pictures: PictureCache,
    /// What is painted in the place of a shape, text or picture.
    stand_in: Option<fn(&Item) -> Item>,
}

impl Renderer {
    /// A renderer for a screen, which shows the same pictures again and again.
    pub fn for_screen() -> Renderer {
        const KEPT_BYTES: usize = 192 << 20;
        Renderer {
            pictures: PictureCache::with_extra_room(KEPT_BYTES),
            ..Renderer::default()
        }
    }

    /// A renderer that paints each leaf that shows as `stand_in` makes it.
    pub fn with_stand_ins(stand_in: fn(&Item) -> Item) -> Renderer {
        Renderer {
            stand_in: Some(stand_in),
            ..Renderer::default()
        }
    }

    /// Paints `frame` on `canvas`, where `transform` takes millimetres to pixels.
    pub fn paint(&self, frame: &Frame, transform: Affine, canvas: &mut Pixmap) -> Result<()> {
        self.pictures.start_canvas();
        self.paint_frame(frame, transform, canvas)
    }

    fn paint_frame(&self, frame: &Frame, transform: Affine, canvas: &mut Pixmap) -> Result<()> {
        let visible = extent(canvas);

        for (item, bounds) in frame.bounded_items() {
            if !transform.transform_rect_bbox(bounds).overlaps(visible) {
                continue;
            }

            let stand_in = self.stand_in.map(|stand_in| stand_in(item));
            match stand_in.as_ref().unwrap_or(item) {
                Item::Shape(shape) => paint_shape(shape, transform, canvas),
                Item::Text(run) => paint_text(run, transform, canvas),
                Item::Picture(bitmap) => self.paint_picture(bitmap, transform, canvas)?,
                Item::Group(group) => self.paint_group(group, transform, canvas)?,
            }
        }

        Ok(())
    }

    fn paint_group(&self, group: &Group, outer: Affine, canvas: &mut Pixmap) -> Result<()> {
        let Some(bounds) = group.frame.bounds() else {
            return Ok(());
        };
        let transform = outer * group.transform;
        let placed = transform.transform_rect_bbox(bounds);
        let mut area = placed.intersect(extent(canvas));

        let clip = needed_clip(group, transform, area);
        let has_joints = group.is_mirrored_bleed && !is_slanted(transform);
        if clip.is_none() && group.opacity >= 1.0 && !has_joints {
            return self.paint_frame(&group.frame, transform, canvas);
        }

        // The layer is no larger than needed, as a board may clip each of thousands of cells.
        if let Some(clip) = &clip {
            area = area.intersect(clip.path.bounding_box());
        }
        let area = area.expand();
        let Some(mut layer) = Pixmap::new(area.width() as u32, area.height() as u32) else {
            return Ok(());
        };

        let to_layer = Affine::translate(-area.origin().to_vec2());
        if has_joints {
            self.paint_with_mirrored_bleed(&group.frame, to_layer * transform, &mut layer)?;
        } else {
            self.paint_frame(&group.frame, to_layer * transform, &mut layer)?;
        }
        if let Some(clip) = clip {
            clip.apply(to_layer, &mut layer);
        }

        blend_layer(&layer, area, group.opacity, canvas);
        Ok(())
    }

    /// Paints a bitmap and its mirror images on an empty `layer`, so that each pixel
    /// comes from just one of them. A pixel that two shared, or neither, would be a line on the cut.
    fn paint_with_mirrored_bleed(
        &self,
        frame: &Frame,
        transform: Affine,
        layer: &mut Pixmap,
    ) -> Result<()> {
        let Some((Item::Group(image), strips)) = frame.items().split_last() else {
            return self.paint_frame(frame, transform, layer);
        };

        // Without its clip, a strip reaches well under the image.
        for strip in strips {
            if let Item::Group(strip) = strip {
                self.paint_frame(&strip.frame, transform * strip.transform, layer)?;
            }
        }
        if ends_see_through(frame)
            && let Some(bounds) = Item::Group(image.clone()).bounds()
        {
            clear(transform.transform_rect_bbox(bounds), layer);
        }
        self.paint_group(image, transform, layer)
    }

    fn paint_picture(&self, bitmap: &Bitmap, transform: Affine, canvas: &mut Pixmap) -> Result<()> {
        let picture = self.pictures.entry(bitmap, halvings(bitmap, transform));
        let pixmap = picture.pixmap(bitmap)?;

        let to_canvas = transform * rect_to_rect(extent(pixmap), UNIT_SQUARE);
        let opacity = 1.0;
        let shader = Pattern::new(
            pixmap.as_ref(),
            SpreadMode::Pad,
            FilterQuality::Bilinear,
            opacity,
            skia_transform(to_canvas),
        );
        let paint = skia::Paint {
            shader,
            // Smoothing would leave a faint line between an upright picture and its mirrored bleed.
            anti_alias: is_slanted(transform),
            ..skia::Paint::default()
        };

        let outline = transform * UNIT_SQUARE.to_path(ACCURACY);
        if let Some(outline) = skia_path(&Horizon::around(extent(canvas)).fill(outline)) {
            let rule = FillRule::Winding;
            canvas.fill_path(&outline, &paint, rule, Transform::identity(), None);
        }
        Ok(())
    }
}

fn paint_shape(shape: &Shape, transform: Affine, canvas: &mut Pixmap) {
    let horizon = Horizon::around(extent(canvas));
    let path = &*shape.figure.path;
    if horizon.holds(transform.transform_rect_bbox(path.control_box())) {
        return paint_near_shape(shape, transform, canvas);
    }

    // The paths go back to the shape's coordinates, which its gradient and its pen are in.
    let to_shape = transform.inverse();
    let fill = Shape {
        figure: Figure {
            path: (to_shape * horizon.fill(transform * path)).into(),
            even_odd: shape.figure.even_odd,
        },
        stroke: None,
        ..shape.clone()
    };
    let line = Shape {
        figure: Figure::new(to_shape * horizon.line(transform * path)),
        fill: None,
        ..shape.clone()
    };

    paint_near_shape(&fill, transform, canvas);
    paint_near_shape(&line, transform, canvas);
}

fn paint_near_shape(shape: &Shape, transform: Affine, canvas: &mut Pixmap) {
    let Some(path) = skia_path(&shape.figure.path) else {
        return;
    };
    let transform = skia_transform(transform);

    if let Some(fill) = &shape.fill
        && let Some(paint) = skia_paint(fill)
    {
        canvas.fill_path(&path, &paint, fill_rule(&shape.figure), transform, None);
    }

    if let Some(stroke) = &shape.stroke {
        let paint = solid_paint(stroke.color);
        canvas.stroke_path(&path, &paint, &skia_stroke(stroke), transform, None);
    }
}

fn paint_text(run: &TextRun, transform: Affine, canvas: &mut Pixmap) {
    // Letters below a pixel high would only cost time.
    let size_in_pixels = run.size.mm() * transform.determinant().abs().sqrt();
    if size_in_pixels < 1.0 {
        return;
    }

    let letters = Shape {
        figure: Figure::new(run.outline()),
        fill: Some(run.color.into()),
        stroke: None,
        is_lettering: false,
    };
    paint_shape(&letters, transform, canvas);
}

/// A group's clip, in the pixels of the canvas.
struct Clip {
    path: BezPath,
    rule: FillRule,
}

impl Clip {
    /// Clears all of `layer` that lies outside.
    fn apply(self, to_layer: Affine, layer: &mut Pixmap) {
        let Some(mut mask) = Mask::new(layer.width(), layer.height()) else {
            return;
        };

        let path = Horizon::around(extent(layer)).fill(to_layer * self.path);
        if let Some(path) = skia_path(&path) {
            let anti_alias = true;
            mask.fill_path(&path, self.rule, anti_alias, Transform::identity());
        }
        layer.apply_mask(&mask);
    }
}

/// The group's clip, unless it is a rectangle that cuts nothing from `area`.
fn needed_clip(group: &Group, transform: Affine, area: Rect) -> Option<Clip> {
    let figure = group.clip.as_ref()?;
    let path = transform * &*figure.path;

    let bounds = path.bounding_box();
    let is_rectangle = (path.area().abs() - bounds.area()).abs() < PIXEL_NOISE;
    if is_rectangle && bounds.inset(PIXEL_NOISE).contains_rect(area) {
        return None;
    }

    let rule = fill_rule(figure);
    Some(Clip { path, rule })
}

/// Whether the last thing that `frame` paints is a bitmap with see-through pixels.
fn ends_see_through(frame: &Frame) -> bool {
    match frame.items().last() {
        Some(Item::Group(group)) => ends_see_through(&group.frame),
        Some(Item::Picture(bitmap)) => bitmap.has_alpha(),
        _ => false,
    }
}

/// Empties the pixels that an upright picture in `area` would paint.
fn clear(area: Rect, canvas: &mut Pixmap) {
    let paint = skia::Paint {
        blend_mode: skia::BlendMode::Clear,
        anti_alias: false,
        ..skia::Paint::default()
    };
    let outline = Horizon::around(extent(canvas)).fill(area.to_path(ACCURACY));
    if let Some(outline) = skia_path(&outline) {
        canvas.fill_path(
            &outline,
            &paint,
            FillRule::Winding,
            Transform::identity(),
            None,
        );
    }
}

/// Lays `layer` over `area` of the canvas.
fn blend_layer(layer: &Pixmap, area: Rect, opacity: f32, canvas: &mut Pixmap) {
    let paint = PixmapPaint {
        opacity,
        ..PixmapPaint::default()
    };

    let left = area.x0 as i32;
    let top = area.y0 as i32;
    canvas.draw_pixmap(
        left,
        top,
        layer.as_ref(),
        &paint,
        Transform::identity(),
        None,
    );
}

/// How often to halve `bitmap` to bring it near the size at which `transform` shows it.
/// Interpolation looks at a few pixels only, and would miss most of a much finer picture.
fn halvings(bitmap: &Bitmap, transform: Affine) -> u32 {
    // A picture fills the unit square, whose sides go to (a, b) and (c, d).
    let [a, b, c, d, ..] = transform.as_coeffs();
    let ratio_across = f64::from(bitmap.width) / a.hypot(b);
    let ratio_down = f64::from(bitmap.height) / c.hypot(d);

    let surplus = ratio_across.min(ratio_down) / MIN_PIXEL_RATIO;
    surplus.log2().clamp(0.0, MAX_HALVINGS) as u32
}

/// Whether `transform` turns by other than quarter turns.
fn is_slanted(transform: Affine) -> bool {
    let [run, rise, ..] = transform.as_coeffs();
    if run * rise == 0.0 {
        return false;
    }

    let powers_of_ten_from_diagonal = (run / rise).abs().log10().abs();
    powers_of_ten_from_diagonal < MAX_SLOPE_POWER
}

fn extent(pixmap: &Pixmap) -> Rect {
    Rect::new(0.0, 0.0, pixmap.width().into(), pixmap.height().into())
}
