//! A page of a PDF as artwork.
//!
//! A home PDF gets the page itself. Every other output gets a frame that hayro reads from it.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::{
    self as interpret, BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, FillRule, Image,
    ImageData, ImageDrawProps, InterpreterCache, InterpreterSettings, InterpreterWarning, SoftMask,
    StrokeProps, TransformExt,
};
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::page::Page;
use kurbo::{Affine, BezPath, Rect};
use lopdf::Object;

use super::{Artwork, raster_density, rasterised};
use crate::base::color::{Color, Ink};
use crate::base::diagnostics::{Code, Diagnostic, Place, Result, counted, listed};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::{
    Bitmap, Channels, PdfPage, Pixels, damaged, inherited, open_pdf, page_content, unpacked,
};
use crate::model::frame::{Cap, Figure, Frame, Group, Item, Join, Shape, Stroke, UNIT};

pub(super) fn is_one(bytes: &[u8]) -> bool {
    memchr::memmem::find(&bytes[..bytes.len().min(1024)], b"%PDF-").is_some()
}

pub(super) fn load(bytes: &[u8], name: &str, number: u32, place: &Place) -> Result<Artwork> {
    let document = open_pdf(bytes, name)?;
    let pages = document.get_pages();
    let &id = pages.get(&number).ok_or_else(|| match pages.len() {
        0 => damaged(name, &"it has no pages"),
        count => Diagnostic::error(Code::NoPage, format!("{name} has no page {number}"))
            .hint(format!("it has {}", counted(count, "page"))),
    })?;
    let content = page_content(&document, id, name)?;
    limits::PDF_CONTENT_BYTES.check(content.len(), name)?;
    for stream in document
        .objects
        .values()
        .filter_map(|object| object.as_stream().ok())
    {
        let number = |key: &[u8]| stream.dict.get(key).and_then(Object::as_i64).unwrap_or(0);
        limits::IMAGE_PIXELS.check(
            number(b"Width").saturating_mul(number(b"Height")).max(0),
            &format!("an image in {name}"),
        )?;
        if stream.dict.has(b"BBox") {
            unpacked(stream, name)?;
        }
    }
    let file =
        Pdf::new(bytes.to_vec()).map_err(|_| damaged(name, &"its structure cannot be read"))?;
    let page = file
        .pages()
        .get(number as usize - 1)
        .ok_or_else(|| damaged(name, &"its list of pages is broken"))?;
    let unit = inherited(&document, id, b"UserUnit")
        .and_then(|unit| unit.as_float().ok())
        .map_or(1.0, f64::from);
    let (width, height) = page.render_dimensions();
    let size = Size::new(
        Length::from_points(f64::from(width) * unit),
        Length::from_points(f64::from(height) * unit),
    );
    if !(size.fits(Size::new(limits::LONGEST, limits::LONGEST)) && unit > 0.0) {
        return Err(damaged(name, &"its page has no usable size"));
    }
    let upright = Affine::scale(unit) * page.initial_transform(true).to_kurbo();
    let (frame, lost) = convert(
        page,
        Affine::scale(Length::from_points(1.0).mm()) * upright,
        size,
        name,
    )?;
    let loss = (!lost.is_empty()).then(|| rasterised(name, &listed(lost, "and")));

    // A copy of the page would show its hidden layers, and lose its notes and stamps.
    let notes = document
        .get_page_annotations(id)
        .is_ok_and(|all| all.iter().any(|note| note.has(b"AP")));
    let hides = ["OCProperties", "D"]
        .iter()
        .fold(document.catalog().ok(), |parent, key| {
            parent?
                .get_deref(key.as_bytes(), &document)
                .and_then(Object::as_dict)
                .ok()
        });
    let hides = hides.is_some_and(|layers| {
        layers.has(b"BaseState")
            || layers
                .get_deref(b"OFF", &document)
                .and_then(Object::as_array)
                .is_ok_and(|off| !off.is_empty())
    });
    let shown = page.intersected_crop_box();
    let shown = Rect::new(shown.x0, shown.y0, shown.x1, shown.y1);
    let id_of_page = xxhash_rust::xxh3::xxh3_64_with_seed(bytes, number.into());
    let original = (!notes && !hides).then(|| {
        Arc::new(PdfPage {
            id: id_of_page,
            document,
            page: id,
            content,
            shown,
            upright,
        })
    });
    let (warnings, loss) = if original.is_some() {
        (vec![], loss)
    } else {
        (loss.into_iter().collect(), None)
    };
    let group = Group {
        original,
        ..frame.shared()
    };
    Ok(Artwork {
        group,
        size,
        has_size: true,
        pages: pages.len(),
        warnings,
        loss,
        first_use: place.clone(),
    })
}

/// The page as a frame, and the features for which it had to become pixels.
fn convert(
    page: &Page,
    to_mm: Affine,
    size: Size,
    name: &str,
) -> Result<(Frame, BTreeSet<&'static str>)> {
    let fault = Arc::new(Mutex::new(None));
    let noted = fault.clone();
    let warning_sink = Arc::new(move |warning| {
        *noted.lock().unwrap_or_else(PoisonError::into_inner) = match warning {
            InterpreterWarning::UnsupportedFont => Some("a font in it cannot be read"),
            InterpreterWarning::ImageDecodeFailure => Some("an image in it cannot be read"),
            _ => return,
        };
    });
    let settings = InterpreterSettings {
        warning_sink,
        ..InterpreterSettings::default()
    };
    let mut recorder = Recorder::default();
    let mut context = Context::new(
        to_mm,
        size.rect(),
        &InterpreterCache::new(),
        page.xref(),
        settings.clone(),
    );
    interpret::interpret_page(page, &mut context, &mut recorder);
    if let Some(fault) = *fault.lock().unwrap_or_else(PoisonError::into_inner) {
        return Err(damaged(name, &fault));
    }
    limits::PDF_OBJECTS.check(recorder.count, name)?;
    if recorder.lost.is_empty() {
        (0..recorder.open.len()).for_each(|_| recorder.close());
        return Ok((
            Frame::single(Frame::new(recorder.items).group().clipped(size.rect())),
            recorder.lost,
        ));
    }
    let (width, height) = page.render_dimensions();
    let pixels = (size.rect().size() * raster_density(size)).ceil();
    let (x_scale, y_scale) = (
        (pixels.width as f32 + 0.01) / width,
        (pixels.height as f32 + 0.01) / height,
    );
    let scale = hayro::PixmapSettings {
        x_scale,
        y_scale,
        ..Default::default()
    };
    let pixmap = hayro::render(
        page,
        &hayro::RenderCache::new(),
        &settings,
        &Default::default(),
        &scale,
    );
    let mut rgba = pixmap.data_as_u8_slice().to_vec();
    for [r, g, b, alpha] in rgba
        .as_chunks_mut::<4>()
        .0
        .iter_mut()
        .filter(|pixel| pixel[3] > 0)
    {
        [r, g, b]
            .into_iter()
            .for_each(|level| *level = (u32::from(*level) * 255 / u32::from(*alpha)) as u8);
    }
    let bitmap = Bitmap::from_pixels(
        pixmap.width().into(),
        pixmap.height().into(),
        Pixels::from_rgba(rgba),
    );
    Ok((
        Frame::single(
            Frame::single(Item::Picture(Arc::new(bitmap)))
                .group()
                .then(rect_to_rect(UNIT, size.rect())),
        ),
        recorder.lost,
    ))
}

#[derive(Default)]
struct Recorder {
    items: Vec<Item>,
    /// The groups that have begun, each with the items before it.
    open: Vec<(Group, Vec<Item>)>,
    lost: BTreeSet<&'static str>,
    count: usize,
}

impl Recorder {
    fn push(&mut self, item: Item) {
        self.count += 1;
        if limits::PDF_OBJECTS.check(self.count, "").is_ok() && self.lost.is_empty() {
            self.items.push(item);
        }
    }

    fn begin(&mut self, group: Group) {
        self.lost
            .extend((self.open.len() > 100).then_some("very deep nesting"));
        self.open.push((group, std::mem::take(&mut self.items)));
    }

    fn close(&mut self) {
        if let Some((group, outer)) = self.open.pop() {
            let frame = Frame::new(std::mem::replace(&mut self.items, outer));
            self.push(Group { frame, ..group }.into());
        }
    }

    fn effects(&mut self, mask: &Option<SoftMask>, blend: BlendMode) {
        self.lost.extend(mask.as_ref().map(|_| "soft masks"));
        self.lost
            .extend((blend != BlendMode::Normal).then_some("blend modes"));
    }

    fn color(&mut self, paint: &interpret::Paint) -> Color {
        let interpret::Paint::Color(color) = paint else {
            self.lost.insert("gradients or patterns");
            return Color::NONE;
        };
        let [r, g, b, alpha] = color.to_rgba().components();
        Color {
            ink: color
                .components()
                .try_into()
                .map_or(Ink::Rgb([r, g, b]), Ink::Cmyk),
            alpha,
            overprint: false,
        }
    }

    fn bitmap(&mut self, (width, height): (u32, u32), pixels: Pixels, transform: Affine) {
        if pixels.samples.len() != (width * height) as usize * pixels.channels as usize {
            self.lost.insert("unusual images");
        }
        let picture = Item::Picture(Arc::new(Bitmap::from_pixels(width, height, pixels)));
        self.push(Frame::single(picture).group().then(transform).into());
    }
}

fn figure(path: BezPath, rule: FillRule) -> Figure {
    Figure {
        path: Arc::new(path),
        even_odd: rule == FillRule::EvenOdd,
    }
}

fn pen(props: &StrokeProps, color: Color, scale: f64) -> Stroke {
    let length = |units: f32| Length::from_mm(f64::from(units) * scale);
    Stroke {
        dash: props.dash_array.iter().copied().map(length).collect(),
        phase: length(props.dash_offset),
        cap: [
            (kurbo::Cap::Round, Cap::Round),
            (kurbo::Cap::Square, Cap::Square),
        ]
        .iter()
        .find(|(own, _)| *own == props.line_cap)
        .map_or(Cap::Butt, |pair| pair.1),
        join: [
            (kurbo::Join::Round, Join::Round),
            (kurbo::Join::Bevel, Join::Bevel),
        ]
        .iter()
        .find(|(own, _)| *own == props.line_join)
        .map_or(Join::Miter, |pair| pair.1),
        miter_limit: f64::from(props.miter_limit).max(1.0),
        ..Stroke::new(color, length(props.line_width))
    }
}

impl<'a> Device<'a> for Recorder {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.effects(&props.soft_mask, props.blend_mode);
        let color = self.color(&props.paint);
        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            self.push(Item::Shape(Shape {
                figure: figure(props.transform * path, *rule),
                fill: Some(color.into()),
                stroke: None,
            }));
        }
        if let DrawMode::Stroke(line) | DrawMode::FillAndStroke(_, line) = mode {
            // Drawn at about its final size, and then skewed or stretched as the page says.
            let scale = props.transform.determinant().abs().sqrt().max(1e-12);
            let mut stroke = pen(line, color, scale);
            stroke.width = stroke.width.max(Length::from_points(0.1));
            let shape = Item::stroked(Affine::scale(scale) * path, stroke);
            self.push(
                Frame::single(shape)
                    .group()
                    .then(props.transform * Affine::scale(1.0 / scale))
                    .into(),
            );
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.begin(Group {
            clip: Some(figure(clip.path.clone(), clip.fill)),
            ..Frame::default().group()
        });
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
    ) {
        self.effects(&mask, blend);
        self.begin(Group {
            opacity,
            ..Frame::default().group()
        });
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        for glyph in run
            .glyphs()
            .iter()
            .filter(|_| !matches!(mode, DrawMode::Invisible))
        {
            match &**glyph {
                Glyph::Outline(letter) => {
                    self.draw_path(&(glyph.transform() * letter.outline()), props.clone(), mode)
                }
                Glyph::Type3(letter) => {
                    letter.interpret(self, props.transform, glyph.transform(), &props.paint)
                }
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        self.effects(&props.soft_mask, props.blend_mode);
        let transform = props.transform
            * Affine::scale_non_uniform(image.width().into(), image.height().into());
        match image {
            Image::Stencil(stencil) => stencil.with_stencil(
                |mask, paint| {
                    let [r, g, b, _] = self.color(paint).rgba8();
                    let pixels = Pixels {
                        channels: Channels::Rgb,
                        samples: [r, g, b].repeat(mask.data.len()),
                        alpha: Some(mask.data),
                    };
                    self.bitmap((mask.width, mask.height), pixels, transform);
                },
                None,
            ),
            Image::Raster(raster) => raster.with_rgba(
                |data, mask| {
                    let size = (data.width(), data.height());
                    let alpha = mask
                        .and_then(|mask| {
                            image::GrayImage::from_raw(mask.width, mask.height, mask.data)
                        })
                        .map(|mask| {
                            image::imageops::resize(
                                &mask,
                                size.0,
                                size.1,
                                image::imageops::FilterType::Triangle,
                            )
                            .into_raw()
                        });
                    let (channels, samples) = match data {
                        ImageData::Rgb(rgb) => (Channels::Rgb, rgb.data),
                        ImageData::Luma(gray) => (Channels::Gray, gray.data),
                    };
                    self.bitmap(
                        size,
                        Pixels {
                            channels,
                            samples,
                            alpha,
                        },
                        transform,
                    );
                },
                None,
            ),
        }
    }

    fn pop_clip(&mut self) {
        self.close();
    }

    fn pop_transparency_group(&mut self) {
        self.close();
    }
}
