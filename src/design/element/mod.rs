//! Things drawn on any board, cell or card.

mod figures;
mod image;
mod keys;
mod lettering;
mod paint;
mod placement;
mod track;
mod written;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use kurbo::{Affine, Point, Rect};

pub(crate) use figures::{Arrow, route};
pub(crate) use image::Fit;
pub(crate) use keys::Layer;
use keys::{ElementKeys, Kind};
pub(crate) use lettering::FontKeys;
pub(crate) use paint::StrokeSetting;
pub(crate) use placement::{Extent, Surface};
pub(crate) use written::{Element, styled};

use crate::artwork::ImageCache;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::plane::rect_to_rect;
use crate::input::template::Scope;
use crate::input::toml::{Located, Reader};
use crate::model::cells::Cells;
use crate::model::frame::{Frame, Group, Item};
use crate::model::text::Fonts;

/// Another board, as an element sees it.
#[derive(Clone)]
pub(crate) struct PlacedBoard {
    pub size: Size,
    pub atlas: Option<Arc<Cells>>,
    pub frame: Frame,
}

pub(crate) type PlacedBoards<'a> =
    dyn Fn(&Located<String>, &mut Report) -> Result<PlacedBoard> + Sync + 'a;

/// All that elements are drawn with.
#[derive(Clone, Copy)]
pub(crate) struct DrawContext<'a> {
    pub reader: &'a Reader,
    pub fonts: &'a Fonts,
    pub images: &'a ImageCache,
    pub boards: &'a PlacedBoards<'a>,
    /// Whether the output can hold a page of a PDF as it is.
    pub embeds_pdf: bool,
    /// Text that does not fit and missing art are warnings, and are marked on the piece.
    pub is_draft: bool,
    /// Leaves out backgrounds.
    pub saves_ink: bool,
    /// Whether to warn of text over the cut, which a shop's preflight would otherwise find.
    pub minds_cut: bool,
    /// The shapes, texts and pictures that elements have drawn so far.
    pub tally: &'a AtomicU64,
}

/// An element before it is turned and repeated.
struct Drawn<'a> {
    frame: Frame,
    /// The box that it turns about.
    area: Rect,
    /// The box that it fills, if it can fill a larger one, and how it looks then.
    bleeding: Option<(Rect, Repaint<'a>)>,
}

type Repaint<'a> = Box<dyn Fn(Rect) -> Frame + 'a>;

impl Drawn<'_> {
    fn plain(frame: Frame, area: Rect) -> Self {
        Drawn {
            frame,
            area,
            bleeding: None,
        }
    }
}

/// One element being drawn.
struct Job<'a> {
    context: DrawContext<'a>,
    keys: &'a ElementKeys,
    element: &'a Element,
    surface: &'a Surface,
    scope: &'a dyn Scope,
}

impl DrawContext<'_> {
    /// The elements in order. One that is at fault is reported and left out.
    pub fn draw_all(
        self,
        elements: &[Element],
        surface: &Surface,
        scope: &dyn Scope,
        report: &mut Report,
    ) -> Frame {
        elements
            .iter()
            .flat_map(|element| self.draw(element, surface, scope, report))
            .collect()
    }

    /// Counts `more` shapes, texts and pictures against the limit.
    pub fn spend(self, more: u64) -> Result<()> {
        let more = more.min(limits::DRAWN.max + 1);
        limits::DRAWN.check(
            self.tally.fetch_add(more, Ordering::Relaxed) + more,
            "this layout",
        )
    }

    /// An item for each repeat of the element.
    pub fn draw(
        self,
        element: &Element,
        surface: &Surface,
        scope: &dyn Scope,
        report: &mut Report,
    ) -> Vec<Item> {
        let drawn = element
            .keys(self.reader, scope)
            .and_then(|keys| match keys {
                Some(keys) => Job {
                    context: self,
                    keys: &keys,
                    element,
                    surface,
                    scope,
                }
                .draw(report)
                .map_err(Into::into),
                None => Ok(vec![]),
            });
        report
            .check_all(drawn.map_err(|error| error.at(element.place())))
            .unwrap_or_default()
    }
}

impl Job<'_> {
    fn draw(&self, report: &mut Report) -> Result<Vec<Item>> {
        let keys = self.keys;
        self.context
            .spend(0)
            .and(keys.check_together())
            .and(self.check_fill())
            .and(self.surface.check_lengths(keys))?;
        let plain = |(frame, area)| Drawn::plain(frame, area);
        let Drawn {
            frame,
            area,
            bleeding,
        } = match keys.kind {
            Kind::Text => self.text(report).map(plain)?,
            Kind::Image => self.image(report)?,
            Kind::Rect | Kind::Ellipse | Kind::Polygon | Kind::Line | Kind::Path => {
                self.figure()?
            }
            Kind::Track => self.track(report).map(plain)?,
            Kind::Board => self.board(report).map(plain)?,
        };
        let copies = self.copies(area)?;
        // An image counts once, however much is in it.
        self.context.spend(
            copies.len() as u64
                * if keys.kind == Kind::Image {
                    1
                } else {
                    frame.leaf_count()
                },
        )?;
        let minds_cut = keys.kind == Kind::Text && self.context.minds_cut && !self.surface.is_cell;
        if let Some(line) = copies
            .iter()
            .filter(|_| minds_cut)
            .find_map(|&copy| self.cut_line(&frame, copy))
        {
            report.add(
                Diagnostic::warning(Code::UnsafeText, "this text runs over the cut")
                    .at(self.element.place())
                    .note(format!("it is the line \"{}\"", line.text().trim()))
                    .hint("make its box smaller, or place it with right and bottom so that it follows the piece's size"),
            );
        }
        let (opacity, shared) = (
            keys.opacity.map_or(1.0, |share| share.0 as f32),
            copies.len() > 4,
        );
        let origin = Some(Arc::new(self.element.place().clone()));
        let place = |copy: Affine| {
            let bled = bleeding
                .as_ref()
                .and_then(|(own, paint)| self.surface.bled(*own, copy).map(paint));
            let group = bled.as_ref().unwrap_or(&frame).group();
            Group {
                opacity,
                shared,
                origin: origin.clone(),
                ..group
            }
            .then(copy)
            .into()
        };
        Ok(copies.into_iter().map(place).collect())
    }

    /// Where each repeat goes, of an element whose box is `area`.
    fn copies(&self, area: Rect) -> Result<Vec<Affine>> {
        let mut copies = vec![turn(self.keys.rotate.unwrap_or(0.0), area.center())];
        for repeat in self.keys.repeat.iter().flat_map(|all| &all.0) {
            let here = |error: Diagnostic| error.at(&repeat.count.place);
            let count = usize::try_from(repeat.count.0).map_err(|_| {
                here(
                    Diagnostic::error(Code::OutOfRange, "a count cannot be negative")
                        .hint("use 0 or more"),
                )
            })?;
            limits::REPEATS
                .check(count.saturating_mul(copies.len().max(1)), "this count")
                .map_err(here)?;
            if count > 1 && repeat.dx.is_none() && repeat.dy.is_none() && repeat.turn == 0.0 {
                let error = Diagnostic::error(
                    Code::MissingKey,
                    "these repeats would lie on top of each other",
                );
                return Err(here(error.hint("add dx, dy or turn")));
            }
            let step = self.surface.offset(repeat.dx, repeat.dy);
            let nth =
                |n: f64| Affine::translate(step * n) * turn(repeat.turn * n, self.surface.middle);
            copies = (0..count)
                .flat_map(|n| copies.iter().map(move |&copy| nth(n as f64) * copy))
                .collect();
        }
        Ok(copies)
    }

    fn needs<'k, T>(&self, key: &'k Option<T>, name: &str) -> Result<&'k T> {
        key.as_ref().ok_or_else(|| {
            Diagnostic::error(Code::MissingKey, format!("this element needs \"{name}\""))
                .hint(format!("add {name} = …"))
        })
    }

    fn board(&self, report: &mut Report) -> Result<(Frame, Rect)> {
        let (keys, name) = (self.keys, self.needs(&self.keys.name, "name")?);
        let PlacedBoard {
            size,
            atlas,
            mut frame,
        } = (self.context.boards)(name, report)?;
        let is_at_cell = self.surface.is_cell
            && keys.x.is_none()
            && keys.y.is_none()
            && keys.right.is_none()
            && keys.bottom.is_none();
        if keys
            .anchor
            .as_ref()
            .is_some_and(|anchor| !is_at_cell || atlas.is_none() || anchor.0.len() != 1)
        {
            return Err(Diagnostic::error(
                Code::MisplacedKey,
                "\"anchor\" is one cell of a board that is placed at a cell",
            )
            .hint("add at and leave out x and y, or remove anchor"));
        }
        if keys.outline == Some(true) {
            let outline = atlas.as_ref().map_or_else(
                || kurbo::Shape::to_path(&size.rect(), 1.0),
                |atlas| atlas.silhouette(),
            );
            frame = Frame::single(self.painted(outline, size.rect()));
        } else if keys.fill.is_some() || keys.stroke.is_some() {
            return Err(Diagnostic::error(
                Code::MisplacedKey,
                "fill and stroke are for a board's outline",
            )
            .hint("add outline = true"));
        }
        if keys.right.is_some() || keys.bottom.is_some() {
            self.surface.area(keys)?;
        }
        let mut area = self.surface.proportional(keys, size);
        let scale = (area.width() / size.width.mm()).min(area.height() / size.height.mm());
        area = Rect::from_center_size(area.center(), size.rect().size() * scale);
        if let Some(atlas) = atlas.filter(|_| is_at_cell) {
            let named = keys
                .anchor
                .as_ref()
                .map(|anchor| anchor.resolve(&atlas))
                .transpose()?;
            let anchor = named
                .and_then(|cells| cells.first().copied())
                .or_else(|| atlas.iter().next());
            let anchor = anchor.map_or(size.rect().center(), |cell| atlas.center(cell));
            area = area.with_origin(self.surface.area.center() - anchor.to_vec2() * scale);
        }
        Ok((
            Frame::single(frame.shared().then(rect_to_rect(size.rect(), area))),
            area,
        ))
    }
}

/// So many degrees clockwise about `center`.
fn turn(degrees: f64, center: Point) -> Affine {
    if degrees == 0.0 {
        Affine::IDENTITY
    } else {
        Affine::rotate_about(degrees.to_radians(), center)
    }
}

const DEFAULT_FONT_SIZE: Length = Length::from_points(10.0);

/// Marks what a draft lacks.
fn draft_stroke() -> crate::model::frame::Stroke {
    crate::model::frame::Stroke::new(
        crate::base::color::Color::from_rgba8([230, 0, 120, 255]),
        Length::from_mm(0.4),
    )
}
