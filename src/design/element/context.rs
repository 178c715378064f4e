//! What drawing needs from the rest of the layout, and the purpose that it draws for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use kurbo::{BezPath, Rect};

use super::child::Child;
use super::continuation::Continuation;
use super::draft::placeholder;
use super::fit::Fit;
use super::nesting::Nesting;
use super::parts::PartTable;
use super::surface::Surface;
use crate::artwork::{Artwork, ImageCache, ImageChoice};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, Severity};
use crate::base::length::Size;
use crate::base::limits;
use crate::geometry::plane::rect_to_rect;
use crate::input::table::PrintedTables;
use crate::input::template::{Blanks, Scope};
use crate::input::toml::{Located, Reader};
use crate::model::cells::Cells;
use crate::model::frame::{ElementOrigin, Frame, Group, Item};
use crate::model::text::Fonts;

/// All that elements are drawn with.
#[derive(Clone, Copy)]
pub(crate) struct DrawContext<'a> {
    pub reader: &'a Reader,
    pub fonts: &'a Fonts,
    pub images: &'a ImageCache,
    pub tables: &'a PrintedTables,
    pub boards: &'a PlacedBoards<'a>,
    pub parts: &'a Parts,
    /// What is carried from card to card, while the cards of one row are drawn.
    pub continuation: Option<&'a Continuation>,
    /// Whether a part is being drawn as an icon, in which no further one can be.
    pub is_in_icon: bool,
    /// Whether the output can hold a page of a PDF as it is.
    pub embeds_pdf: bool,
    /// If text that does not fit and missing art are marked on the piece, how grave they are.
    pub marked_flaws: Option<Severity>,
    /// Whether backgrounds are left out.
    pub saves_ink: bool,
    /// Whether to warn of text over the cut, which a shop's preflight would otherwise find.
    pub warns_of_cut_text: bool,
    /// How many shapes, texts and pictures elements have drawn so far.
    pub drawn_count: &'a AtomicU64,
    /// Whether any of them is cut or folded along. If none is, no board is searched for such.
    pub has_cuts_or_folds: &'a AtomicBool,
}

/// Draws the board of a given name, so that an element can place it.
pub(crate) type PlacedBoards<'a> =
    dyn Fn(&Located<String>, &mut Report) -> Result<PlacedBoard> + Sync + 'a;

/// The parts of a layout, by name.
pub(crate) type Parts = PartTable<dyn Drawable>;

/// Another board, as an element sees it.
#[derive(Clone)]
pub(crate) struct PlacedBoard {
    pub size: Size,
    /// The board's cells, if it has a grid.
    pub cells: Option<Arc<Cells>>,
    pub frame: Frame,
}

/// An element, as the context sees it.
///
/// Every kind of element uses the context, and an element is made of the kinds. Through this trait,
/// the context, and so any kind, can draw elements without depending on what they are made of.
pub(crate) trait Drawable: Send + Sync {
    /// The element on one card or cell, inside other elements: an instance for each of its copies
    /// that must be measured or drawn by itself. One that is at fault is reported and gives none.
    fn instances<'a>(
        &'a self,
        context: DrawContext<'a>,
        nesting: &Nesting<'a>,
        report: &mut Report,
    ) -> Vec<Box<dyn Child + 'a>>;

    /// Gives an item for each repeat. An element that is at fault is reported and gives none.
    fn draw(
        &self,
        context: DrawContext,
        surface: &Surface,
        scope: &dyn Scope,
        report: &mut Report,
    ) -> Vec<Item>;
}

impl DrawContext<'_> {
    /// Gives an item for each repeat. An element that is at fault is reported and gives none.
    pub fn draw(
        self,
        element: &impl Drawable,
        surface: &Surface,
        scope: &dyn Scope,
        report: &mut Report,
    ) -> Vec<Item> {
        element.draw(self, surface, scope, report)
    }

    /// Draws the elements in order. One that is at fault is reported and left out.
    pub fn draw_all(
        self,
        elements: &[impl Drawable],
        surface: &Surface,
        scope: &dyn Scope,
        report: &mut Report,
    ) -> Frame {
        let mut items = Vec::new();
        for element in elements {
            items.extend(self.draw(element, surface, scope, report));
        }
        Frame::new(items)
    }

    /// Whether a picture is left out because its name has `blanks` in it, and no such file is there.
    pub fn is_left_blank(
        self,
        file: &Located<String>,
        choice: &ImageChoice,
        blanks: Blanks,
        report: &mut Report,
    ) -> bool {
        if blanks == Blanks::None {
            return false;
        }

        let loaded = self.images.get(file, choice, &file.place);
        let is_missing = loaded.is_err_and(|error| error.kind() == Code::MissingFile);

        // The part of the name that is filled in may be misspelt.
        if is_missing && blanks == Blanks::Some {
            report.add(partly_blank(file));
        }
        is_missing
    }

    /// An image fitted to `area` and clipped to `outline`.
    pub fn picture(
        self,
        file: &Located<String>,
        fit: Fit,
        area: Rect,
        outline: BezPath,
        report: &mut Report,
    ) -> Result<Group> {
        let artwork = self.artwork(file, &ImageChoice::WHOLE, report)?;
        let laid = fit.centered(artwork.size, area);
        let placed = artwork.group.then(rect_to_rect(artwork.size.rect(), laid));

        Ok(Group {
            origin: Some(ElementOrigin::at(&file.place)),
            ..placed.clipped(outline)
        })
    }

    /// Loads a picture from its file, and reports what could not be kept as it was.
    pub fn artwork(
        self,
        file: &Located<String>,
        choice: &ImageChoice,
        report: &mut Report,
    ) -> Result<Artwork> {
        let artwork = match self.images.get(file, choice, &file.place) {
            Ok(artwork) => artwork,
            Err(error)
                if let Some(severity) = self.marked_flaws
                    && is_missing_art(&error) =>
            {
                report.add(error.at(&file.place).with_severity(severity));
                placeholder(file, self.fonts)
            }
            Err(error) => return Err(error.at(&file.place)),
        };

        for warning in &artwork.warnings {
            report.add(warning.clone().at(&artwork.first_use));
        }
        if let Some(raster_warning) = &artwork.raster_warning
            && !self.embeds_pdf
        {
            report.add(raster_warning.clone().at(&artwork.first_use));
        }
        Ok(artwork)
    }

    /// Counts `more` shapes, texts and pictures against the limit for the whole layout.
    pub(super) fn count_drawn(self, more: u64) -> Result<()> {
        // Just past the limit is enough to fail, and keeps the sum from overflowing.
        let more = more.min(limits::DRAWN_ITEMS.max + 1);
        let earlier = self.drawn_count.fetch_add(more, Ordering::Relaxed);
        limits::DRAWN_ITEMS.check(earlier + more, "this layout")
    }
}

fn is_missing_art(error: &Diagnostic) -> bool {
    matches!(error.kind(), Code::MissingFile | Code::UnreadableFile)
}

fn partly_blank(file: &Located<String>) -> Diagnostic {
    let message = format!("there is no file {}, so no image is shown", file.value);
    Diagnostic::advice(Code::MissingFile, message)
        .at(&file.place)
        .note("a blank cell went into its name")
}
