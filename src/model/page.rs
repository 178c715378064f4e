//! Pages, which the imposer hands to the exporters.

use std::fmt;
use std::sync::Arc;

use kurbo::{BezPath, Rect};

use super::frame::{Frame, Item, Stroke};
use super::inner_lines::InnerLines;
use super::side::Side;
use crate::base::color::{Color, Ink};
use crate::base::length::{Length, Size};
use crate::geometry::polygons::Polygons;

/// A die line overprints, so that it leaves no white gap in the artwork beneath it.
const DIE_LINE_COLOR: Color = Color {
    ink: Ink::Die,
    alpha: 1.0,
    overprint: true,
};
const DIE_LINE_WIDTH: Length = Length::from_points(0.5);

const FOLD_DASH: Length = Length::from_mm(3.0);
const FOLD_GAP: Length = Length::from_mm(2.0);

/// One side of a sheet of paper.
#[derive(Clone)]
pub(crate) struct Page {
    pub role: PageRole,
    pub side: Side,
    pub size: Size,
    /// What is left of the page after cutting.
    pub trim: Rect,
    /// The lines to cut along: first holes and slits, and then outlines.
    pub cuts: BezPath,
    /// The lines to fold along.
    pub folds: BezPath,
    /// The components that have something on the page. There is always at least one.
    pub components: Vec<Arc<str>>,
    /// How the sheet is turned, if the printer is to print its two sides in one go.
    pub duplex: Option<Duplex>,
    /// Draws the page. That waits until it is exported, so that few pages are in memory at once.
    pub draw: Arc<dyn Fn() -> Frame + Send + Sync>,
}

/// What a page is for.
#[derive(Clone)]
pub(crate) enum PageRole {
    /// A part of a piece that is tiled over sheets, or all of it if one sheet is enough.
    Tile(TilePage),
    /// The page that shows how the tiles of a piece go together.
    Guide,
    /// Small pieces side by side, to be cut apart.
    Pieces,
    /// One face of one piece, for a press. Its artwork reaches to `bleed`.
    Face { bleed: Rect },
    /// An empty back, which keeps the next front off the sheet before it.
    Blank,
    /// A page to read and not to cut: a proof's summary, a comparison or the calibration sheet.
    Information,
}

/// What a page knows of the tile on it.
#[derive(Clone)]
pub(crate) struct TilePage {
    /// The sheet's name among the others, such as B2.
    pub name: String,
    /// Which copy of the piece the sheet belongs to, from 0.
    pub copy: usize,
    /// Whether the sheet has a back too. The two pages share all that is said here.
    pub is_two_sided: bool,
    /// The part of the piece that this sheet shows when all are assembled.
    pub shows: Polygons,
    /// The piece's own holes, slits and folds on the sheet.
    pub lines: InnerLines,
    /// The box of that part with its glue strips.
    pub printed: Rect,
    /// Draws the tile's artwork, in the piece's coordinates.
    pub artwork: Arc<dyn Fn() -> Frame + Send + Sync>,
    /// Gives the newest fingerprint of that artwork, at no cost once the page has been drawn.
    pub fingerprint: Arc<dyn Fn() -> u64 + Send + Sync>,
}

impl Page {
    /// A front that is not cut.
    pub fn new(
        role: PageRole,
        size: Size,
        component: Arc<str>,
        draw: impl Fn() -> Frame + Send + Sync + 'static,
    ) -> Page {
        Page {
            role,
            side: Side::Front,
            size,
            trim: size.rect(),
            cuts: BezPath::new(),
            folds: BezPath::new(),
            components: vec![component],
            duplex: None,
            draw: Arc::new(draw),
        }
    }

    /// A page to read, which is drawn already. It belongs to no component, so `name` stands in.
    pub fn information(size: Size, name: &str, items: Vec<Item>) -> Page {
        let frame = Frame::new(items);
        let draw = move || frame.clone();
        Page::new(PageRole::Information, size, name.into(), draw)
    }

    pub fn is_back(&self) -> bool {
        self.side == Side::Back
    }

    /// The tile on the page, if it is the front of one.
    pub fn front_tile(&self) -> Option<&TilePage> {
        self.tile().filter(|_| !self.is_back())
    }

    /// The tile on the page, if it holds one.
    pub fn tile(&self) -> Option<&TilePage> {
        match &self.role {
            PageRole::Tile(tile) => Some(tile),
            _ => None,
        }
    }

    /// How far the artwork reaches, on a page for a press.
    pub fn bleed(&self) -> Option<Rect> {
        match self.role {
            PageRole::Face { bleed } => Some(bleed),
            _ => None,
        }
    }

    /// The page with its cuts, and its folds dashed, drawn over it in a die line's spot colour.
    pub fn with_die_line(self) -> Page {
        let solid = Stroke::new(DIE_LINE_COLOR, DIE_LINE_WIDTH);
        let dashed = Stroke {
            dash: vec![FOLD_DASH, FOLD_GAP],
            ..solid.clone()
        };
        let cuts = Item::stroked(self.cuts.clone(), solid);
        let folds = Item::stroked(self.folds.clone(), dashed);

        self.redrawn(move |artwork| {
            Frame::new(vec![artwork.group().into(), cuts.clone(), folds.clone()])
        })
    }

    /// The same page, which shows what `change` makes of its drawing.
    pub fn redrawn(self, change: impl Fn(Frame) -> Frame + Send + Sync + 'static) -> Page {
        let draw = self.draw.clone();
        Page {
            draw: Arc::new(move || change(draw())),
            ..self
        }
    }
}

/// The edge that a sheet is flipped on between its front and its back.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Duplex {
    LongEdge,
    ShortEdge,
}

impl fmt::Display for Duplex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Duplex::LongEdge => "long edge",
            Duplex::ShortEdge => "short edge",
        })
    }
}

/// How many sheets of paper `pages` take. A back shares the sheet of its front.
pub(crate) fn sheets<'a>(pages: impl IntoIterator<Item = &'a Page>) -> usize {
    pages.into_iter().filter(|page| !page.is_back()).count()
}
