//! Things drawn on any board, cell or card.

mod figures;
mod image;
mod keys;
mod lettering;
mod paint;
mod placement;
mod track;

use std::sync::Arc;

use kurbo::{Affine, Rect};

pub(crate) use figures::{Arrow, route};
pub(crate) use image::Fit;
pub(crate) use keys::{Element, Layer, styled};
use keys::{Keys, Kind};
pub(crate) use lettering::Lettering;
pub(crate) use paint::Pen;
pub(crate) use placement::{Extent, Surface};

use crate::artwork::Gallery;
use crate::diag::{Diagnostic, Report, Result};
use crate::frame::{Frame, Group, Item, mapping};
use crate::length::{Length, Size};
use crate::limits;
use crate::read::{At, Context};
use crate::select::Atlas;
use crate::template::Scope;
use crate::text::Fonts;

/// Another board, as an element sees it.
#[derive(Clone)]
pub(crate) struct Inset {
    pub size: Size,
    pub atlas: Option<Arc<Atlas>>,
    pub frame: Frame,
}

pub(crate) type Insets<'a> = dyn Fn(&At<String>, &mut Report) -> Result<Inset> + Sync + 'a;

/// All that elements are drawn with.
#[derive(Clone, Copy)]
pub(crate) struct Studio<'a> {
    pub context: &'a Context,
    pub fonts: &'a Fonts,
    pub gallery: &'a Gallery,
    pub boards: &'a Insets<'a>,
    /// Whether the output can hold a page of a PDF as it is.
    pub embeds_pdf: bool,
    /// Text that does not fit and missing art are warnings, and are marked on the piece.
    pub is_draft: bool,
    /// Leaves out backgrounds.
    pub saves_ink: bool,
}

/// One element being drawn.
struct Job<'a> {
    studio: Studio<'a>,
    keys: &'a Keys,
    element: &'a Element,
    surface: &'a Surface,
    scope: &'a dyn Scope,
}

impl Studio<'_> {
    /// The elements in order. One that is at fault is reported and left out.
    pub fn draw_all(
        self,
        elements: &[Element],
        surface: &Surface,
        scope: &dyn Scope,
        report: &mut Report,
    ) -> Frame {
        elements.iter().flat_map(|element| self.draw(element, surface, scope, report)).collect()
    }

    /// An item for each repeat of the element.
    pub fn draw(
        self,
        element: &Element,
        surface: &Surface,
        scope: &dyn Scope,
        report: &mut Report,
    ) -> Vec<Item> {
        let drawn = element.keys(self.context, scope).and_then(|keys| match keys {
            Some(keys) => Job { studio: self, keys: &keys, element, surface, scope }.draw(report),
            None => Ok(vec![]),
        });
        report.check(drawn.map_err(|error| error.at(element.place()))).unwrap_or_default()
    }
}

impl Job<'_> {
    fn draw(&self, report: &mut Report) -> Result<Vec<Item>> {
        let keys = self.keys;
        // Each gives its frame, and the box that it turns about.
        let (frame, area) = match keys.kind {
            Kind::Text => self.text(report)?,
            Kind::Image => self.image(report)?,
            Kind::Rect | Kind::Ellipse | Kind::Polygon | Kind::Line | Kind::Path => self.figure()?,
            Kind::Track => self.track(report)?,
            Kind::Board => self.board(report)?,
        };
        let opacity = keys.opacity.map_or(1.0, |share| share.0 as f32);
        let group = Group { opacity, origin: Some(Arc::new(self.element.place().clone())), ..frame.group() };
        let mut copies = vec![turn(keys.rotate.unwrap_or(0.0), area)];
        for repeat in keys.repeat.iter().flat_map(|all| &all.0) {
            let count = usize::try_from(repeat.count.value).map_err(|_| {
                Diagnostic::error("out-of-range", "a count cannot be negative")
                    .at(&repeat.count.place)
                    .hint("use 0 or more")
            })?;
            limits::REPEATS
                .check(count.saturating_mul(copies.len()), "this count")
                .map_err(|e| e.at(&repeat.count.place))?;
            let step = self.surface.offset(repeat.dx, repeat.dy);
            let nth = |n: f64| Affine::translate(step * n) * turn(repeat.turn * n, self.surface.area);
            copies = (0..count).flat_map(|n| copies.iter().map(move |&copy| nth(n as f64) * copy)).collect();
        }
        let shared = copies.len() > 4;
        Ok(copies.into_iter().map(|copy| Group { shared, ..group.clone() }.then(copy).into()).collect())
    }

    fn needs<'k, T>(&self, key: &'k Option<T>, name: &str) -> Result<&'k T> {
        key.as_ref().ok_or_else(|| {
            Diagnostic::error("missing-key", format!("this element needs \"{name}\""))
                .hint(format!("add {name} = …"))
        })
    }

    fn board(&self, report: &mut Report) -> Result<(Frame, Rect)> {
        let (keys, name) = (self.keys, self.needs(&self.keys.name, "name")?);
        let Inset { size, atlas, mut frame } = (self.studio.boards)(name, report)?;
        if keys.outline == Some(true) {
            let outline = atlas
                .as_ref()
                .map_or_else(|| kurbo::Shape::to_path(&size.rect(), 1.0), |atlas| atlas.grid.silhouette());
            frame = Frame::of(self.painted(outline, size.rect()));
        } else if keys.fill.is_some() || keys.stroke.is_some() {
            return Err(Diagnostic::error("misplaced-key", "fill and stroke are for a board's outline")
                .hint("add outline = true"));
        }
        let mut area = self.surface.proportional(keys, size);
        let scale = (area.width() / size.width.mm()).min(area.height() / size.height.mm());
        area = Rect::from_center_size(area.center(), size.rect().size() * scale);
        if let Some(atlas) = atlas.filter(|_| self.surface.is_cell && keys.x.is_none() && keys.y.is_none()) {
            let named = keys.anchor.as_ref().map(|anchor| atlas.at(anchor)).transpose()?;
            let anchor = named.and_then(|cells| cells.first().copied()).or_else(|| atlas.grid.cells().next());
            let anchor = anchor.map_or(size.rect().center(), |cell| atlas.grid.center(cell));
            area = area.with_origin(self.surface.area.center() - anchor.to_vec2() * scale);
        }
        Ok((Frame::of(frame.shared().then(mapping(size.rect(), area))), area))
    }
}

/// So many degrees clockwise about the middle of `area`.
fn turn(degrees: f64, area: Rect) -> Affine {
    if degrees == 0.0 { Affine::IDENTITY } else { Affine::rotate_about(degrees.to_radians(), area.center()) }
}

const DEFAULT_FONT_SIZE: Length = Length::from_points(10.0);

/// Marks what a draft lacks.
fn draft_stroke() -> crate::frame::Stroke {
    crate::frame::Stroke::new(crate::color::Color::from_rgba8([230, 0, 120, 255]), Length::from_mm(0.4))
}
