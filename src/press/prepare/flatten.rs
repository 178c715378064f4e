//! Transparency replaced by opaque pictures of what it looks like.
//!
//! Inks blend just as light does, channel by channel. So a frame of inks is drawn twice by the ordinary
//! renderer: with cyan, magenta and yellow as its three channels, and with black.

use std::sync::Arc;

use kurbo::{Affine, Rect};
use resvg::tiny_skia::{self, Pixmap};

use crate::base::color::{Color, Ink};
use crate::base::diagnostics::Result;
use crate::base::length::MM_PER_INCH;
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::{Bitmap, Channels, Pixels, damaged};
use crate::model::fingerprint;
use crate::model::frame::{Frame, Group, Item, Paint, UNIT};
use crate::model::raster::Renderer;

/// Small patches may cover text, and get twice the resolution.
const DPI: f64 = 300.0;
const SMALL_MM2: f64 = 400.0;
/// Pixels along a patch at most, which bounds the memory for a board.
const LONGEST: f64 = 1500.0;

pub(super) fn flatten(frame: &Frame, area: Rect) -> Frame {
    let mut layers = Vec::new();
    frame
        .items()
        .iter()
        .for_each(|item| split(item, &mut |item, is_clear| layers.push((item, is_clear))));
    let (mut flat, renderer) = (Vec::new(), Arc::new(Renderer::default()));
    let bounds: Vec<Option<Rect>> = layers
        .iter()
        .map(|(item, _)| item.bounds().map(|all| all.intersect(area)))
        .collect();
    let mut waiting: Option<Rect> = None;
    for (index, (item, is_clear)) in layers.iter().enumerate() {
        if !is_clear {
            flat.push(item.clone());
            continue;
        }
        let Some(patch) = waiting
            .take()
            .into_iter()
            .chain(bounds[index])
            .reduce(|a, b| a.union(b))
        else {
            continue;
        };
        // One patch serves the next see-through layer too, if the two mostly cover each other.
        let joins = |next: Rect| patch.union(next).area() <= patch.area() + next.area();
        if layers.get(index + 1).is_some_and(|(_, is_clear)| *is_clear)
            && bounds[index + 1].is_none_or(joins)
        {
            waiting = Some(patch);
            continue;
        }
        let below = layers[..=index]
            .iter()
            .zip(&bounds)
            .filter(|(_, bounds)| bounds.is_some_and(|b| b.overlaps(patch.inset(0.2))));
        flat.extend(patches(
            &below.map(|((item, _), _)| item.clone()).collect(),
            patch,
            &renderer,
        ));
    }
    Frame::single(Frame::new(flat).group().clipped(area))
}

fn is_see_through(item: &Item) -> bool {
    match item {
        Item::Shape(shape) => {
            let is_faint = |fill: &Paint| match fill {
                Paint::Solid(color) => color.alpha < 1.0,
                Paint::Gradient(gradient) => !gradient.is_opaque(),
            };
            shape.fill.as_ref().is_some_and(is_faint)
                || shape
                    .stroke
                    .as_ref()
                    .is_some_and(|stroke| stroke.color.alpha < 1.0)
        }
        Item::Text(run) => run.color.alpha < 1.0,
        Item::Picture(bitmap) => bitmap.has_alpha(),
        Item::Group(group) => group.opacity < 1.0 || group.frame.items().iter().any(is_see_through),
    }
}

/// Gives `item` as layers that are each opaque or as small as they can be, with whether they are see-through.
fn split(item: &Item, layer: &mut dyn FnMut(Item, bool)) {
    match item {
        Item::Group(group) if group.opacity >= 1.0 && is_see_through(item) => {
            let mut wrap = |inner: Item, is_clear| {
                layer(
                    Group {
                        frame: Frame::single(inner),
                        shared: false,
                        ..group.clone()
                    }
                    .into(),
                    is_clear,
                )
            };
            group
                .frame
                .items()
                .iter()
                .for_each(|inner| split(inner, &mut wrap));
        }
        _ => layer(item.clone(), is_see_through(item)),
    }
}

fn patches(below: &Frame, area: Rect, renderer: &Arc<Renderer>) -> Vec<Item> {
    let per_mm = DPI / MM_PER_INCH * if area.area() < SMALL_MM2 { 2.0 } else { 1.0 };
    let all = area.scale_from_origin(per_mm).expand();
    let starts = |low: f64, high: f64| {
        std::iter::successors(Some(low), |start| Some(start + LONGEST))
            .take_while(move |&start| start < high)
    };
    // Neighbours overlap by a pixel, so that no hairline shows between them.
    let tiles = starts(all.y0, all.y1).flat_map(|y| {
        starts(all.x0, all.x1).map(move |x| Rect::new(x, y, x + LONGEST + 1.0, y + LONGEST + 1.0))
    });
    let patch = |pixels: Rect| {
        let (frame, renderer, spot) = (
            below.clone(),
            renderer.clone(),
            pixels.scale_from_origin(1.0 / per_mm),
        );
        let identity = format!("{:x} {pixels:?} {per_mm}", fingerprint::of_frame(&below));
        let bitmap = Bitmap::lazy(
            &identity,
            pixels.width() as u32,
            pixels.height() as u32,
            Channels::Cmyk,
            move || {
                let [colors, black] = [false, true]
                    .map(|is_black| plate(&frame, spot, pixels.size(), is_black, &renderer));
                let (colors, black) = (colors?, black?);
                let pairs = colors
                    .data()
                    .as_chunks::<4>()
                    .0
                    .iter()
                    .zip(black.data().as_chunks::<4>().0);
                let samples = pairs
                    .flat_map(|(light, dark)| {
                        [light[0], light[1], light[2], dark[0]].map(|level| 255 - level)
                    })
                    .collect();
                Ok(Pixels {
                    channels: Channels::Cmyk,
                    samples,
                    alpha: None,
                })
            },
        );
        Frame::single(Item::Picture(Arc::new(bitmap)))
            .group()
            .then(rect_to_rect(UNIT, spot))
            .into()
    };
    tiles.map(|tile| tile.intersect(all)).map(patch).collect()
}

/// `area` of a frame of inks, with white for no ink.
fn plate(
    frame: &Frame,
    area: Rect,
    pixels: kurbo::Size,
    is_black: bool,
    renderer: &Renderer,
) -> Result<Pixmap> {
    let channels = if is_black { [3; 3] } else { [0, 1, 2] };
    let light = |color: Color| match color.ink {
        Ink::Cmyk(inks) => Color {
            ink: Ink::Rgb(channels.map(|channel| 1.0 - inks[channel])),
            ..color
        },
        _ => Color::NONE,
    };
    let seen = frame.mapped(Affine::IDENTITY, &mut |item, _| match item {
        Item::Picture(bitmap) => {
            let source = bitmap.clone();
            Item::Picture(Arc::new(Bitmap::derived(
                bitmap,
                if is_black { "black" } else { "colours" },
                Channels::Rgb,
                move || {
                    let Pixels { samples, alpha, .. } = source.pixels()?;
                    let samples = samples
                        .as_chunks::<4>()
                        .0
                        .iter()
                        .flat_map(|inks| channels.map(|channel| 255 - inks[channel]))
                        .collect();
                    Ok(Pixels {
                        channels: Channels::Rgb,
                        samples,
                        alpha,
                    })
                },
            )))
        }
        other => other.recolored(light),
    });
    let mut pixmap = Pixmap::new(pixels.width as u32, pixels.height as u32)
        .ok_or_else(|| damaged("a page", &"it has no area"))?;
    pixmap.fill(tiny_skia::Color::WHITE);
    renderer.paint(&seen, rect_to_rect(area, pixels.to_rect()), &mut pixmap)?;
    Ok(pixmap)
}

/// A coarse picture of how much coloured ink lies where.
pub(super) struct Ground {
    /// `None` if a picture cannot be read, which the export will report.
    colors: Option<Pixmap>,
    to_pixels: Affine,
}

impl Ground {
    pub fn new(frame: &Frame, area: Rect) -> Ground {
        let pixels = (area.size() * (LONGEST / area.size().max_side()).min(6.0)).ceil();
        let is_black = |color: Color| matches!(color.ink, Ink::Cmyk([0.0, 0.0, 0.0, 1.0]));
        let ground = frame.mapped(Affine::IDENTITY, &mut |item, _| {
            item.recolored(|color| if is_black(color) { Color::NONE } else { color })
        });
        Ground {
            colors: plate(&ground, area, pixels, false, &Renderer::default()).ok(),
            to_pixels: rect_to_rect(area, pixels.to_rect()),
        }
    }

    /// The most cyan, magenta and yellow together in `area`, in percent.
    pub fn most_color(&self, area: Rect) -> f32 {
        let Some(colors) = &self.colors else {
            return 0.0;
        };
        let area = self.to_pixels.transform_rect_bbox(area).expand();
        let rows = colors
            .data()
            .as_chunks::<4>()
            .0
            .chunks(colors.width() as usize)
            .take(area.y1 as usize)
            .skip(area.y0 as usize);
        let pixels = rows.flat_map(|row| row.iter().take(area.x1 as usize).skip(area.x0 as usize));
        pixels
            .map(|light| {
                light[..3]
                    .iter()
                    .map(|&level| u32::from(255 - level))
                    .sum::<u32>()
            })
            .max()
            .unwrap_or(0) as f32
            / 2.55
    }
}
