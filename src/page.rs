//! What the imposer hands to the exporters.

use std::fmt;
use std::sync::Arc;

use kurbo::{BezPath, Rect};

use crate::frame::Frame;
use crate::length::Size;
use crate::polygons::Polygons;

#[derive(Clone)]
pub(crate) struct Page {
    pub size: Size,
    /// What is left after cutting.
    pub trim: Rect,
    /// On a page for a press, how far the artwork reaches.
    pub bleed: Option<Rect>,
    /// Closed figures to cut along, and lines to fold along.
    pub cuts: BezPath,
    pub folds: BezPath,
    /// Those that have something on it.
    pub components: Vec<Arc<str>>,
    /// The sheet's name within a tiled board, such as B2.
    pub name: Option<String>,
    /// The part of a board that this page shows when all are assembled. Its box lies in `trim`.
    pub source: Option<Polygons>,
    /// A fingerprint of the board's artwork on it. It costs nothing once the page has been drawn.
    pub look: Option<Arc<dyn Fn() -> u64 + Send + Sync>>,
    /// Whether it is the reverse of another page's sheet.
    pub is_back: bool,
    /// How the sheet is turned, if the printer is to print its two sides in one go.
    pub duplex: Option<Duplex>,
    /// Pages are drawn when they are exported, a few at a time, to keep memory flat.
    pub draw: Arc<dyn Fn() -> Frame + Send + Sync>,
}

impl Page {
    /// A front that is not cut.
    pub fn new(size: Size, component: Arc<str>, draw: impl Fn() -> Frame + Send + Sync + 'static) -> Page {
        Page {
            size,
            trim: size.rect(),
            bleed: None,
            cuts: BezPath::new(),
            folds: BezPath::new(),
            components: vec![component],
            name: None,
            source: None,
            look: None,
            is_back: false,
            duplex: None,
            draw: Arc::new(draw),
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
        f.write_str(if *self == Duplex::LongEdge { "long edge" } else { "short edge" })
    }
}

/// Pieces of paper.
pub(crate) fn sheets<'a>(pages: impl IntoIterator<Item = &'a Page>) -> usize {
    pages.into_iter().filter(|page| !page.is_back).count()
}
