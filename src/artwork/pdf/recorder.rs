//! A device for hayro that records what a page draws as the items of a frame.

use std::mem;
use std::sync::Arc;

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, FillRule, Image, ImageData, ImageDrawProps,
    LumaData, Paint, SoftMask, StrokeProps,
};
use image::GrayImage;
use image::imageops::{FilterType, resize};
use kurbo::{Affine, BezPath};

use crate::artwork::bitmap::placed;
use crate::artwork::raster::{Effect, Effects};
use crate::base::color::{Color, Ink};
use crate::base::length::Length;
use crate::base::limits;
use crate::model::asset::{Bitmap, Channels, Pixels};
use crate::model::frame::{Cap, Figure, Frame, Group, Item, Join, Shape, Stroke};

/// A page with groups deeper than this becomes pixels, as frames are walked by recursion.
const MAX_GROUP_DEPTH: usize = 100;

/// In a PDF, a width of zero means the thinnest line that can be drawn.
const THINNEST_LINE: Length = Length::from_points(0.1);

/// The scale of a transform counts as at least this, so that one can divide by it.
const LEAST_SCALE: f64 = 1e-12;

/// The items that a page has drawn so far.
#[derive(Default)]
pub(super) struct Recorder {
    /// The items of the innermost open group, or of the page if there is none.
    items: Vec<Item>,
    open_groups: Vec<OpenGroup>,
    /// The effects that the page uses and a frame cannot express.
    effects: Effects,
    item_count: usize,
}

/// A clip or a transparency group that has begun and not ended.
struct OpenGroup {
    /// The group, still without its contents.
    group: Group,
    /// The items that come before it, in the group around it.
    earlier_items: Vec<Item>,
}

impl Recorder {
    /// How many items the page has drawn, whether they were kept or not.
    pub fn item_count(&self) -> usize {
        self.item_count
    }

    /// All that the page has drawn, or the effects for which it must become pixels instead.
    pub fn finish(mut self) -> Result<Frame, Effects> {
        if !self.effects.is_empty() {
            return Err(self.effects);
        }

        while !self.open_groups.is_empty() {
            self.end_group();
        }
        Ok(Frame::new(self.items))
    }

    /// Counts `item`, and keeps it unless the page is already bound to be refused or rendered.
    fn push(&mut self, item: Item) {
        self.item_count += 1;

        let is_within_limit = self.item_count as u64 <= limits::PDF_OBJECTS.max;
        if is_within_limit && self.effects.is_empty() {
            self.items.push(item);
        }
    }

    fn begin_group(&mut self, group: Group) {
        if self.open_groups.len() > MAX_GROUP_DEPTH {
            self.effects.add(Effect("very deep nesting"));
        }

        self.open_groups.push(OpenGroup {
            group,
            earlier_items: mem::take(&mut self.items),
        });
    }

    fn end_group(&mut self) {
        let Some(open) = self.open_groups.pop() else {
            return;
        };

        let frame = Frame::new(mem::replace(&mut self.items, open.earlier_items));
        self.push(Item::Group(Group {
            frame,
            ..open.group
        }));
    }

    fn note_compositing(&mut self, mask: Option<&SoftMask>, blend_mode: BlendMode) {
        if mask.is_some() {
            self.effects.add(Effect("soft masks"));
        }
        if blend_mode != BlendMode::Normal {
            self.effects.add(Effect("blend modes"));
        }
    }

    /// The colour of `paint`. One with four components keeps them as its inks.
    fn solid_color(&mut self, paint: &Paint) -> Color {
        let Paint::Color(color) = paint else {
            self.effects.add(Effect("gradients or patterns"));
            return Color::NONE;
        };

        let [red, green, blue, alpha] = color.to_rgba().components();
        let ink = match color.components().try_into() {
            Ok(inks) => Ink::Cmyk(inks),
            Err(_) => Ink::Rgb([red, green, blue]),
        };

        Color {
            ink,
            alpha,
            overprint: false,
        }
    }

    /// Adds an image that paints one colour through `mask`.
    fn push_stencil(&mut self, mask: LumaData, paint: &Paint, transform: Affine) {
        let [red, green, blue, _] = self.solid_color(paint).rgba8();
        let pixels = Pixels {
            channels: Channels::Rgb,
            samples: [red, green, blue].repeat(mask.data.len()),
            alpha: Some(mask.data),
        };

        self.push_pixels(mask.width, mask.height, pixels, transform);
    }

    /// Adds an image that has colours of its own.
    fn push_raster(&mut self, colors: ImageData, mask: Option<LumaData>, transform: Affine) {
        let width = colors.width();
        let height = colors.height();

        let mut pixels = match colors {
            ImageData::Rgb(rgb) => Pixels::opaque(Channels::Rgb, rgb.data),
            ImageData::Luma(gray) => Pixels::opaque(Channels::Gray, gray.data),
        };
        pixels.alpha = mask.and_then(|mask| resized_mask(mask, width, height));

        self.push_pixels(width, height, pixels, transform);
    }

    fn push_pixels(&mut self, width: u32, height: u32, pixels: Pixels, transform: Affine) {
        let expected_samples = (width * height) as usize * pixels.channels.count();
        if pixels.samples.len() != expected_samples {
            self.effects.add(Effect("unusual images"));
        }

        let bitmap = Bitmap::from_pixels(width, height, pixels);
        self.push(placed(bitmap, transform).into());
    }
}

impl<'a> Device<'a> for Recorder {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.note_compositing(props.soft_mask.as_ref(), props.blend_mode);
        let color = self.solid_color(&props.paint);

        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            self.push(Item::Shape(Shape {
                figure: figure(props.transform * path, *rule),
                fill: Some(color.into()),
                stroke: None,
            }));
        }

        if let DrawMode::Stroke(line) | DrawMode::FillAndStroke(_, line) = mode {
            self.push(stroked_path(path, line, color, props.transform).into());
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        if matches!(mode, DrawMode::Invisible) {
            return;
        }

        for positioned in run.glyphs() {
            match &**positioned {
                Glyph::Outline(glyph) => {
                    let outline = positioned.transform() * glyph.outline();
                    self.draw_path(&outline, props.clone(), mode);
                }
                Glyph::Type3(glyph) => {
                    glyph.interpret(self, props.transform, positioned.transform(), &props.paint);
                }
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.note_compositing(props.soft_mask.as_ref(), props.blend_mode);

        // hayro's transform is for an image measured in pixels, and ours fill the unit square.
        let to_pixels = Affine::scale_non_uniform(image.width().into(), image.height().into());
        let transform = props.transform * to_pixels;

        match image {
            Image::Stencil(stencil) => {
                stencil.with_stencil(
                    |mask, paint| self.push_stencil(mask, paint, transform),
                    None,
                );
            }
            Image::Raster(raster) => {
                raster.with_rgba(
                    |colors, mask| self.push_raster(colors, mask, transform),
                    None,
                );
            }
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.begin_group(Group {
            clip: Some(figure(clip.path.clone(), clip.fill)),
            ..Frame::default().group()
        });
    }

    fn pop_clip(&mut self) {
        self.end_group();
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend_mode: BlendMode,
    ) {
        self.note_compositing(mask.as_ref(), blend_mode);
        self.begin_group(Group {
            opacity,
            ..Frame::default().group()
        });
    }

    fn pop_transparency_group(&mut self) {
        self.end_group();
    }
}

fn figure(path: BezPath, rule: FillRule) -> Figure {
    Figure {
        path: Arc::new(path),
        even_odd: rule == FillRule::EvenOdd,
    }
}

/// `path` is stroked at about its final size, and then skewed or stretched as `transform` says.
fn stroked_path(path: &BezPath, line: &StrokeProps, color: Color, transform: Affine) -> Group {
    let scale = transform.determinant().abs().sqrt().max(LEAST_SCALE);
    let stroke = scaled_stroke(line, color, scale);
    let shape = Item::stroked(Affine::scale(scale) * path, stroke);

    let distortion = transform * Affine::scale(1.0 / scale);
    Frame::single(shape).group().then(distortion)
}

/// `line` in `color`, where one of its units is `scale` millimetres.
fn scaled_stroke(line: &StrokeProps, color: Color, scale: f64) -> Stroke {
    let length = |units: f32| Length::from_mm(f64::from(units) * scale);

    Stroke {
        dash: line.dash_array.iter().copied().map(length).collect(),
        phase: length(line.dash_offset),
        cap: match line.line_cap {
            kurbo::Cap::Butt => Cap::Butt,
            kurbo::Cap::Round => Cap::Round,
            kurbo::Cap::Square => Cap::Square,
        },
        join: match line.line_join {
            kurbo::Join::Miter => Join::Miter,
            kurbo::Join::Round => Join::Round,
            kurbo::Join::Bevel => Join::Bevel,
        },
        miter_limit: f64::from(line.miter_limit).max(1.0),
        ..Stroke::new(color, length(line.line_width).max(THINNEST_LINE))
    }
}

/// One alpha for each pixel of an image, whose mask may have a resolution of its own.
fn resized_mask(mask: LumaData, width: u32, height: u32) -> Option<Vec<u8>> {
    let mask = GrayImage::from_raw(mask.width, mask.height, mask.data)?;
    Some(resize(&mask, width, height, FilterType::Triangle).into_raw())
}
