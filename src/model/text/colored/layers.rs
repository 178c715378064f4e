//! Glyphs that a font builds from layers of outlines, in either version of its COLR table.

use kurbo::{Affine, BezPath, Rect, Shape};
use skrifa::color::{Brush, ColorPainter, CompositeMode, Transform};
use skrifa::metrics::BoundingBox;
use skrifa::{GlyphId, MetadataProvider};

use super::blend::blended;
use super::brush::Palette;
use crate::base::color::Color;
use crate::model::asset::{Font, units_per_em};
use crate::model::frame::{ACCURACY, Frame, Item};

/// What a glyph may paint if nothing clips it, in em.
const WIDEST_GLYPH: Rect = Rect::new(-1.0, -2.0, 3.0, 1.0);

/// A glyph can use its layers again and again, and is given up after so many.
const MOST_FILLS: usize = 20_000;

/// The layers of `glyph` in em from its origin, if `font` has any for it.
pub(super) fn layered_glyph(font: &Font, glyph: u16, text_color: Color) -> Option<Frame> {
    let tables = font.tables()?;
    let layers = tables.color_glyphs().get(glyph.into())?;

    let em = f64::from(units_per_em(&tables));
    let to_em = Affine::scale_non_uniform(1.0 / em, -1.0 / em);
    let mut painter = Painter {
        font,
        palette: Palette::new(&tables, text_color),
        to_em,
        transforms: vec![to_em],
        open: vec![Layer::default()],
        fill_count: 0,
    };

    layers.paint(font.location(), &mut painter).ok()?;
    let whole = painter
        .open
        .pop()
        .filter(|_| painter.fill_count <= MOST_FILLS)?;
    Some(Frame::new(whole.items))
}

/// Gathers what skrifa paints, in em.
struct Painter<'a> {
    font: &'a Font,
    palette: Palette,
    /// The transform from the font's own units.
    to_em: Affine,
    transforms: Vec<Affine>,
    /// The layers that are being painted, the outermost first.
    open: Vec<Layer>,
    fill_count: usize,
}

/// Items that are clipped or blended together.
#[derive(Default)]
struct Layer {
    items: Vec<Item>,
    clip: Option<BezPath>,
    /// Whether any of the items reaches beyond the clip.
    needs_clip: bool,
}

impl Painter<'_> {
    fn transform(&self) -> Affine {
        self.transforms.last().copied().unwrap_or(self.to_em)
    }

    fn clip_to(&mut self, clip: BezPath) {
        self.open.push(Layer {
            clip: Some(clip),
            ..Layer::default()
        });
    }

    /// The innermost clip, which a fill covers.
    fn area(&self) -> BezPath {
        let clip = self.open.iter().rev().find_map(|layer| layer.clip.clone());
        clip.unwrap_or_else(|| WIDEST_GLYPH.to_path(ACCURACY))
    }
}

impl ColorPainter for Painter<'_> {
    fn push_transform(&mut self, step: Transform) {
        let step = [step.xx, step.yx, step.xy, step.yy, step.dx, step.dy];
        self.transforms
            .push(self.transform() * Affine::new(step.map(f64::from)));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let outline = self.font.outline(glyph.to_u32() as u16);
        self.clip_to(self.transform() * self.to_em.inverse() * outline);
    }

    fn push_clip_box(&mut self, bounds: BoundingBox) {
        let [left, low, right, high] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(f64::from);
        self.clip_to(self.transform() * Rect::new(left, low, right, high).to_path(ACCURACY));
    }

    fn pop_clip(&mut self) {
        let (Some(layer), Some(outer)) = (self.open.pop(), self.open.last_mut()) else {
            return;
        };

        outer.needs_clip = true;
        match layer.clip.filter(|_| layer.needs_clip) {
            Some(clip) => outer
                .items
                .push(Frame::new(layer.items).group().clipped(clip).into()),
            None => outer.items.extend(layer.items),
        }
    }

    fn fill(&mut self, brush: Brush<'_>) {
        self.fill_count += 1;
        if self.fill_count > MOST_FILLS {
            return;
        }

        let item = self.palette.fill(self.area(), &brush, self.transform());
        if let Some(layer) = self.open.last_mut() {
            layer.items.extend(item);
        }
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.open.push(Layer::default());
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        let area = self.area().bounding_box();
        if let (Some(upper), Some(lower)) = (self.open.pop(), self.open.last_mut()) {
            lower.items = blended(std::mem::take(&mut lower.items), upper.items, mode, area);
            lower.needs_clip = true;
        }
    }
}
