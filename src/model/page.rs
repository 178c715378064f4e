//! What the imposer hands to the exporters.

use std::fmt;
use std::sync::Arc;

use kurbo::{BezPath, Rect};

use super::side::Side;
use crate::base::length::Size;
use crate::geometry::polygons::Polygons;
use crate::model::frame::Frame;

/// One side of a sheet of paper.
#[derive(Clone)]
pub(crate) struct Page {
    pub role: PageRole,
    pub side: Side,
    pub size: Size,
    /// What is left of the page after cutting.
    pub trim: Rect,
    /// The closed figures to cut along.
    pub cuts: BezPath,
    /// The lines to fold along.
    pub folds: BezPath,
    /// The components that have something on the page.
    pub components: Vec<Arc<str>>,
    /// How the sheet is turned, if the printer is to print its two sides in one go.
    pub duplex: Option<Duplex>,
    /// Pages are drawn when they are exported, a few at a time, to keep memory flat.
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
    /// The part of the piece that this sheet shows when all are assembled.
    pub shows: Polygons,
    /// Gives the fingerprint of the artwork on it, at no cost once the page has been drawn.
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

    pub fn is_back(&self) -> bool {
        self.side == Side::Back
    }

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
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Duplex {
    LongEdge,
    ShortEdge,
}

impl fmt::Display for Duplex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Duplex::LongEdge {
            "long edge"
        } else {
            "short edge"
        })
    }
}

/// Pieces of paper.
pub(crate) fn sheets<'a>(pages: impl IntoIterator<Item = &'a Page>) -> usize {
    pages.into_iter().filter(|page| !page.is_back()).count()
}
