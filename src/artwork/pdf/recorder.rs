//! A device for hayro that records what a page draws as the items of a frame.

use std::mem;
use std::sync::Arc;

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::pattern::Pattern;
use hayro::hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Device, DrawMode, DrawProps, FillRule, Image, ImageData,
    ImageDrawProps, LumaData, Paint, RasterImage, SoftMask, StrokeProps,
};
use image::GrayImage;
use image::imageops::{FilterType, resize};
use kurbo::{Affine, BezPath};

use super::gradient::shaded;
use super::source::PdfSource;
use super::strokes::{THINNEST_LINE, is_unit_line, stroke_outline, stroked_path};
use crate::artwork::raster::{Effect, Effects};
use crate::base::color::Color;
use crate::base::length::Length;
use crate::base::limits;
use crate::model::asset::{Bitmap, Channels, Pixels};
use crate::model::frame::{Figure, Frame, Group, Item, Shape};

/// A page with groups deeper than this becomes pixels, as frames are walked by recursion.
const MAX_GROUP_DEPTH: usize = 100;

/// The items that a page has drawn so far.
pub(super) struct Recorder<'s> {
    source: &'s PdfSource,
    /// The items of the innermost open group, or of the page if there is none.
    items: Vec<Item>,
    open_groups: Vec<OpenGroup>,
    /// The effects that the page uses and a frame cannot express.
    effects: Effects,
    item_count: usize,
    has_gradients: bool,
    has_unit_lines: bool,
    /// Whether the page is drawing glyphs.
    is_in_text: bool,
    /// The width of the thinnest line, in the coordinates that are recorded.
    thinnest: f64,
}

/// A clip or a transparency group that has begun and not ended.
struct OpenGroup {
    /// The group, still without its contents.
    group: Group,
    /// The items that come before it, in the group around it.
    earlier_items: Vec<Item>,
}

impl<'s> Recorder<'s> {
    /// A recorder for a page of `source`, whose coordinates count in `unit`.
    pub fn new(source: &'s PdfSource, unit: Length) -> Recorder<'s> {
        Recorder {
            source,
            items: Vec::new(),
            open_groups: Vec::new(),
            effects: Effects::default(),
            item_count: 0,
            has_gradients: false,
            has_unit_lines: false,
            is_in_text: false,
            thinnest: THINNEST_LINE / unit,
        }
    }

    pub fn has_gradients(&self) -> bool {
        self.has_gradients
    }

    /// Whether the page has drawn a line of the kind that hayro makes of a flat fill.
    pub fn has_unit_lines(&self) -> bool {
        self.has_unit_lines
    }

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

    /// The colour of `paint`, unless it is a gradient or a pattern.
    fn solid_color(&self, paint: &Paint) -> Option<Color> {
        match paint {
            Paint::Color(color) => {
                let colors = self.source.colors;
                Some(colors.color(color.components(), color.to_rgba()))
            }
            Paint::Pattern(_) => None,
        }
    }

    fn push_fill(&mut self, figure: Figure, paint: &Paint) {
        let Paint::Pattern(pattern) = paint else {
            let fill = self.solid_color(paint).map(Into::into);
            self.push(Item::Shape(Shape {
                figure,
                fill,
                stroke: None,
                is_lettering: self.is_in_text,
            }));
            return;
        };

        let group = match &**pattern {
            Pattern::Shading(shading) => shaded(figure, shading, self.source.colors),
            Pattern::Tiling(_) => Err(Effect("patterns")),
        };
        match group {
            Ok(group) => {
                self.has_gradients = true;
                self.push(group.into());
            }
            Err(effect) => {
                self.item_count += 1;
                self.effects.add(effect);
            }
        }
    }

    fn push_stroke(&mut self, path: &BezPath, line: &StrokeProps, props: &DrawProps) {
        self.has_unit_lines |= is_unit_line(path, line, props.transform);

        if let Some(color) = self.solid_color(&props.paint) {
            self.push(stroked_path(path, line, color, props.transform, self.thinnest).into());
            return;
        }

        // A frame's strokes have one colour, so any other is the fill of the stroke's outline.
        let outline = stroke_outline(path, line, props.transform, self.thinnest);
        self.push_fill(figure(outline, FillRule::NonZero), &props.paint);
    }

    /// Adds an image that paints one colour through `mask`.
    fn push_stencil(&mut self, mask: LumaData, paint: &Paint, transform: Affine) {
        let Some(color) = self.solid_color(paint) else {
            self.effects
                .add(Effect("gradients or patterns seen through a picture"));
            return;
        };

        let [red, green, blue, _] = color.rgba8();
        let pixels = Pixels {
            channels: Channels::Rgb,
            samples: [red, green, blue].repeat(mask.data.len()),
            alpha: Some(mask.data),
        };

        let bitmap = self.bitmap(mask.width, mask.height, pixels);
        self.push_picture(bitmap, transform);
    }

    /// Adds an image that has colours of its own.
    fn push_raster(&mut self, image: &RasterImage, transform: Affine) {
        let shared = &self.source.pictures;
        if let Some(bitmap) = shared.get(image.cache_key()) {
            self.push_picture(bitmap, transform);
            return;
        }

        let mut decoded = None;
        image.with_rgba(
            |colors, mask| decoded = Some(self.raster_bitmap(colors, mask)),
            None,
        );
        let Some(bitmap) = decoded else {
            return;
        };

        // An image within a page's content may mean other colours on another page.
        let is_an_object = image.stream().dict().obj_id().is_some();
        if is_an_object && self.effects.is_empty() {
            shared.keep(image.cache_key(), &bitmap);
        }
        self.push_picture(bitmap, transform);
    }

    fn raster_bitmap(&mut self, colors: ImageData, mask: Option<LumaData>) -> Arc<Bitmap> {
        let width = colors.width();
        let height = colors.height();

        let mut pixels = match colors {
            ImageData::Rgb(rgb) => Pixels::opaque(Channels::Rgb, rgb.data),
            ImageData::Luma(gray) => Pixels::opaque(Channels::Gray, gray.data),
        };
        pixels.alpha = mask.and_then(|mask| resized_mask(mask, width, height));

        self.bitmap(width, height, pixels)
    }

    fn bitmap(&mut self, width: u32, height: u32, pixels: Pixels) -> Arc<Bitmap> {
        let expected_samples = (width * height) as usize * pixels.channels.count();
        if pixels.samples.len() != expected_samples {
            self.effects.add(Effect("unusual images"));
        }

        Arc::new(Bitmap::from_pixels(width, height, pixels))
    }

    fn push_picture(&mut self, bitmap: Arc<Bitmap>, transform: Affine) {
        let picture = Frame::single(Item::Picture(bitmap));
        self.push(picture.group().then(transform).into());
    }
}

impl<'a> Device<'a> for Recorder<'_> {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.note_compositing(props.soft_mask.as_ref(), props.blend_mode);

        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            self.push_fill(figure(props.transform * path, *rule), &props.paint);
        }
        if let DrawMode::Stroke(line) | DrawMode::FillAndStroke(_, line) = mode {
            self.push_stroke(path, line, &props);
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        if matches!(mode, DrawMode::Invisible) {
            return;
        }

        // A glyph of a Type 3 font can hold text of its own.
        let was_in_text = mem::replace(&mut self.is_in_text, true);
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
        self.is_in_text = was_in_text;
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
            Image::Raster(raster) => self.push_raster(&raster, transform),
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

/// One alpha for each pixel of an image, whose mask may have a resolution of its own.
fn resized_mask(mask: LumaData, width: u32, height: u32) -> Option<Vec<u8>> {
    let mask = GrayImage::from_raw(mask.width, mask.height, mask.data)?;
    Some(resize(&mask, width, height, FilterType::Triangle).into_raw())
}
