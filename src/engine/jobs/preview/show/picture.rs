//! Any part of a face or of a page, as a PNG for the screen.

use std::ops::RangeInclusive;

use kurbo::{Point, Rect};
use serde::Deserialize;

use crate::base::color::Color;
use crate::base::diagnostics::Result;
use crate::base::length::{Length, MM_PER_INCH};
use crate::engine::jobs::preview::scene::{FaceName, Scene, gone};
use crate::export::png::{self, Canvas};
use crate::model::frame::{Frame, Item, Stroke};
use crate::model::raster::Renderer;

/// The width and height that a picture may have, in pixels.
const PICTURE_SIDES: RangeInclusive<u32> = 1..=8192;

/// The scales that a picture may have, in pixels to the millimetre.
const PICTURE_SCALES: RangeInclusive<f64> = 1e-4..=1e3;

/// No picture starts further than this many millimetres from its piece.
const FURTHEST: f64 = 1e7;

const LINE_WIDTH: Length = Length::from_mm(0.2);
const FOLD_DASH: Length = Length::from_mm(1.5);

/// The part of a face or page that is wanted.
#[derive(Deserialize)]
pub(crate) struct Viewport {
    /// The point at the top left.
    x: f64,
    y: f64,
    /// Pixels to the millimetre.
    scale: f64,
    width: u32,
    height: u32,
    /// Whether a face is shown as it is printed, before it is cut out.
    #[serde(default)]
    has_bleed: bool,
}

impl Viewport {
    fn picture(&self, renderer: &Renderer, draw: impl Fn(Rect) -> Frame + Sync) -> Result<Vec<u8>> {
        let side = |pixels: u32| pixels.clamp(*PICTURE_SIDES.start(), *PICTURE_SIDES.end());
        // Unlike `clamp`, these give a number even for what is none.
        let near = |position: f64| FURTHEST.min(position).max(-FURTHEST);
        let scale = PICTURE_SCALES
            .end()
            .min(self.scale)
            .max(*PICTURE_SCALES.start());

        let canvas = Canvas {
            origin: Point::new(near(self.x), near(self.y)),
            width: side(self.width),
            height: side(self.height),
            dpi: scale * MM_PER_INCH,
            is_opaque: false,
        };
        png::write_quickly(canvas, renderer, &draw)
    }
}

/// A face on white paper, cut to its shape, with its slits and folds.
pub(crate) fn picture_of_face(
    face: &FaceName,
    viewport: &Viewport,
    scene: &Scene,
    renderer: &Renderer,
) -> Result<Vec<u8>> {
    let piece = scene.piece(face)?;
    let side = face.side();
    let outline = match viewport.has_bleed {
        true => piece.outline_of(side).offset_path(piece.bleed),
        false => piece.silhouette(side),
    };

    let lines = piece.lines_of(side);
    let pen = Stroke::new(Color::gray(0.5), LINE_WIDTH);
    let dashed = Stroke {
        dash: vec![FOLD_DASH, FOLD_DASH],
        ..pen.clone()
    };
    let marks = [
        Item::stroked(lines.slits, pen),
        Item::stroked(lines.folds, dashed),
    ];

    viewport.picture(renderer, |area| {
        let mut items = vec![Item::filled(outline.clone(), Color::WHITE)];
        if let Some(art) = piece.art(side) {
            items.push(art.frame(area).group().clipped(outline.clone()).into());
        }
        items.extend(marks.clone());
        Frame::new(items)
    })
}

/// The page at `position`, from 0.
pub(crate) fn picture_of_page(
    position: usize,
    viewport: &Viewport,
    scene: &Scene,
    renderer: &Renderer,
) -> Result<Vec<u8>> {
    let page = scene.pages.get(position).ok_or_else(|| gone("this page"))?;
    let paper = Item::filled(page.size.rect(), Color::WHITE);
    let frame = Frame::new(vec![
        paper,
        (page.draw)().group().clipped(page.size.rect()).into(),
    ]);
    viewport.picture(renderer, |_| frame.clone())
}
