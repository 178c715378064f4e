//! What a build amounts to for each component: its size, its contents and the paper that it takes.

use std::fmt;

use crate::base::diagnostics::counted;
use crate::base::length::{Length, Size, rounded};
use crate::design::component::Component;
use crate::design::deck::Deck;
use crate::design::layout::Layout;
use crate::model::page::{Page, PageRole, sheets};
use crate::model::piece::{Piece, PieceKind, components};
use crate::model::settings::{Paper, PrintSettings};

/// The facts of one component in one build.
pub(crate) struct ComponentSummary<'a> {
    pub name: &'a str,
    /// The size of one piece, as cut.
    pub size: Size,
    pub contents: ComponentContents,
    /// The pieces of paper that it has something on.
    pub sheets: usize,
    pub paper_use: PaperUse,
}

/// What a component is made up of.
pub(crate) enum ComponentContents {
    /// A board that is artwork alone.
    Artwork,
    /// A board with a grid.
    Cells { count: usize, cell_size: Size },
    /// Cards or tokens, with all the copies that are printed.
    Pieces { count: usize, kind: PieceKind },
    /// A box, with its width, height and depth inside.
    Room { inside: [Length; 3] },
}

/// The kinds of table that a layout describes its components in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ComponentKind {
    /// `[board.NAME]`.
    Board,
    /// `[deck.NAME]`.
    Deck,
    /// `[tokens.NAME]`.
    Tokens,
    /// `[box.NAME]`.
    Box,
}

impl ComponentContents {
    pub fn kind(&self) -> ComponentKind {
        match self {
            ComponentContents::Artwork | ComponentContents::Cells { .. } => ComponentKind::Board,
            ComponentContents::Pieces {
                kind: PieceKind::Card,
                ..
            } => ComponentKind::Deck,
            ComponentContents::Pieces { .. } => ComponentKind::Tokens,
            ComponentContents::Room { .. } => ComponentKind::Box,
        }
    }
}

/// Such as "64 cells of 45 × 45 mm" or "54 cards".
impl fmt::Display for ComponentContents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            ComponentContents::Artwork => Ok(()),
            ComponentContents::Cells { count, cell_size } => {
                write!(f, "{} of {cell_size}", counted(count, "cell"))
            }
            ComponentContents::Pieces { count, kind } => f.write_str(&counted(count, kind.noun())),
            ComponentContents::Room {
                inside: [width, height, depth],
            } => {
                let width = rounded(width.mm(), 2);
                write!(f, "{width} × {} inside", Size::new(height, depth))
            }
        }
    }
}

/// How a component is printed.
pub(crate) enum PaperUse {
    /// The shop takes pictures, and no pages at all.
    Pictures,
    /// None of the pages for home shows the component.
    Nothing,
    /// The component takes this many pages for a press, each with one face.
    Pages(usize),
    /// The component is laid out on sheets.
    Sheets {
        paper: Paper,
        orientation: SheetOrientation,
    },
}

/// Which way round a component's sheets are.
#[derive(Clone, Copy)]
pub(crate) enum SheetOrientation {
    Portrait,
    Landscape,
    Mixed,
}

/// Sums up each chosen component. `pieces` and `pages` are those of the whole build. A build of
/// pictures has neither.
pub(crate) fn summarize<'a>(
    layout: &'a Layout,
    pieces: &[Piece],
    pages: &[Page],
) -> Vec<ComponentSummary<'a>> {
    let mut summaries = Vec::new();

    for component in layout.chosen() {
        let its_pages: Vec<&Page> = pages_of(pages, component.name()).collect();
        let paper_use = match &layout.shop {
            Some(_) if pages.is_empty() => PaperUse::Pictures,
            Some(_) if its_pages.is_empty() => PaperUse::Pages(0),
            None if its_pages.is_empty() => PaperUse::Nothing,
            _ => paper_use(&its_pages, paper_of(component, &layout.print)),
        };

        summaries.push(ComponentSummary {
            name: component.name(),
            size: component.size(),
            contents: contents(component, pieces),
            sheets: sheets(its_pages),
            paper_use,
        });
    }

    summaries
}

/// The pages that have something of `component` on them.
pub(super) fn pages_of<'a>(
    pages: &'a [Page],
    component: &'a str,
) -> impl Iterator<Item = &'a Page> {
    pages
        .iter()
        .filter(move |page| page.components.iter().any(|name| **name == *component))
}

fn paper_of(component: &Component, print: &PrintSettings) -> Paper {
    match (component, &print.stock) {
        (Component::Deck(_), Some(stock)) => stock.named_paper(),
        _ => print.paper(),
    }
}

fn contents(component: &Component, pieces: &[Piece]) -> ComponentContents {
    match component {
        Component::Board(board) => match board.cells() {
            Some(cells) => ComponentContents::Cells {
                count: cells.count(),
                cell_size: cells.cell_size(),
            },
            None => ComponentContents::Artwork,
        },
        Component::Deck(deck) => ComponentContents::Pieces {
            count: copies_printed(deck, pieces),
            kind: deck.kind,
        },
        Component::Carton(carton) => ComponentContents::Room {
            inside: carton.inside(),
        },
    }
}

/// An update prints fewer pieces than the deck has.
fn copies_printed(deck: &Deck, pieces: &[Piece]) -> usize {
    match components(pieces).find(|siblings| siblings[0].component == deck.name) {
        Some(its_pieces) => its_pieces.iter().map(|piece| piece.copies).sum(),
        None => deck.count(),
    }
}

fn paper_use(pages: &[&Page], paper: Paper) -> PaperUse {
    if pages.iter().any(|page| page.bleed().is_some()) {
        return PaperUse::Pages(pages.len());
    }

    PaperUse::Sheets {
        paper,
        orientation: orientation(pages),
    }
}

/// Only the fronts count, and not a board's guide, which stands whichever way suits it.
fn orientation(pages: &[&Page]) -> SheetOrientation {
    let mut fronts = pages
        .iter()
        .filter(|page| !page.is_back() && !matches!(page.role, PageRole::Guide));

    if !fronts.clone().any(|page| is_landscape(page)) {
        SheetOrientation::Portrait
    } else if fronts.all(|page| is_landscape(page)) {
        SheetOrientation::Landscape
    } else {
        SheetOrientation::Mixed
    }
}

fn is_landscape(page: &Page) -> bool {
    page.size.width > page.size.height
}
