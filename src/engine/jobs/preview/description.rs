//! All that the preview's page needs to know of a scene beside its pictures. It is sent as JSON.

use serde::Serialize;

use crate::base::diagnostics::{Diagnostic, counted};
use crate::base::length::{Size, rounded};
use crate::design::board::Board;
use crate::design::layout::Layout;
use crate::engine::document::Document;
use crate::engine::jobs::edit::Home;
use crate::engine::jobs::summary::pages_of;
use crate::model::page::{Page, sheets};
use crate::model::piece::Piece;
use crate::model::settings::papers;

/// The layout as a whole, and each of its views.
#[derive(Serialize)]
pub(crate) struct SceneDescription {
    title: String,
    stem: String,
    views: Vec<ViewDescription>,
    /// The paper that the layout is printed on.
    paper: String,
    /// The papers to choose from.
    papers: Vec<&'static str>,
    colors: Vec<Swatch>,
    /// The names of the styles that cells can be given.
    styles: Vec<String>,
    /// Whether any data file can be renewed from an address.
    can_pull: bool,
    warnings: Vec<String>,
    notes: Vec<String>,
}

/// One component, or all the sheets.
#[derive(Serialize)]
pub(super) struct ViewDescription {
    name: String,
    kind: &'static str,
    /// The view's width and height, in millimetres.
    size: [f64; 2],
    /// The view of the sheets does not say.
    #[serde(skip_serializing_if = "Option::is_none")]
    has_cells: Option<bool>,
    /// Short phrases to show beside its name.
    facts: [String; 3],
    seams: Vec<SheetOutline>,
    controls: Vec<Control>,
}

/// The part of a board that one sheet shows.
#[derive(Serialize)]
struct SheetOutline {
    name: String,
    rings: Vec<Vec<[f64; 2]>>,
}

/// A key of a board that the page offers to change.
#[derive(Serialize)]
struct Control {
    key: &'static str,
    value: serde_json::Value,
    unit: &'static str,
}

/// One of the layout's own colours.
#[derive(Serialize)]
struct Swatch {
    name: String,
    rgba: [u8; 4],
}

impl SceneDescription {
    pub(super) fn new(
        layout: &Layout,
        document: &Document,
        views: Vec<ViewDescription>,
    ) -> SceneDescription {
        let warnings = document.warnings().iter().map(Diagnostic::to_string);
        let notes = document.notes().iter().map(Diagnostic::to_string);

        SceneDescription {
            title: layout.title_text().unwrap_or(&layout.stem).to_owned(),
            stem: layout.stem.clone(),
            views,
            paper: layout.print.paper().to_string(),
            papers: papers().map(|(name, _)| name).collect(),
            colors: swatches(layout),
            styles: cell_styles(layout),
            can_pull: layout.has_data_sources(),
            warnings: warnings.collect(),
            notes: notes.collect(),
        }
    }
}

impl ViewDescription {
    /// Describes the view, of `view_size`, that shows one component's `pieces`.
    pub fn of_component(
        pieces: &[Piece],
        layout: &Layout,
        document: &Document,
        view_size: Size,
    ) -> ViewDescription {
        let first = &pieces[0];
        let pages: Vec<&Page> = pages_of(document.pages(), &first.component).collect();
        let board = layout.board(&first.component);

        ViewDescription {
            name: first.component.to_string(),
            kind: first.kind.noun(),
            size: [view_size.width.mm(), view_size.height.mm()],
            has_cells: Some(first.cells.is_some()),
            seams: pages.iter().copied().filter_map(sheet_outline).collect(),
            facts: [
                first.size().to_string(),
                contents(pieces),
                counted(sheets(pages), "sheet"),
            ],
            controls: board
                .map(|board| controls(board, layout))
                .unwrap_or_default(),
        }
    }

    /// Describes the view, of `view_size`, that shows all pages.
    pub fn of_sheets(layout: &Layout, document: &Document, view_size: Size) -> ViewDescription {
        ViewDescription {
            name: "Sheets".to_owned(),
            kind: "sheets",
            size: [view_size.width.mm(), view_size.height.mm()],
            has_cells: None,
            facts: [
                layout.print.paper().to_string(),
                counted(document.pages().len(), "page"),
                counted(document.sheets(), "sheet"),
            ],
            seams: Vec::new(),
            controls: Vec::new(),
        }
    }
}

/// Such as "64 cells of 45 × 45 mm" or "54 cards".
fn contents(pieces: &[Piece]) -> String {
    let first = &pieces[0];
    if let Some(cells) = &first.cells {
        let count = counted(cells.count(), "cell");
        return format!("{count} of {}", cells.cell_size());
    }

    let copies = pieces.iter().map(|piece| piece.copies).sum();
    counted(copies, first.kind.noun())
}

fn sheet_outline(page: &Page) -> Option<SheetOutline> {
    let tile = page.front_tile().filter(|tile| tile.copy == 0)?;
    Some(SheetOutline {
        name: tile.name.clone(),
        rings: tile.shows.rings().to_vec(),
    })
}

/// The keys that give the size of the board's cells, and then those that give their number. One that
/// a formula gives is not offered.
fn controls(board: &Board, layout: &Layout) -> Vec<Control> {
    let size_keys = board.sizing().size_keys().into_iter();
    let lengths = size_keys.filter(|key| !key.is_list()).map(|key| Control {
        key: key.name,
        value: rounded(key.length().mm(), 2).into(),
        unit: "mm",
    });
    let counts = board.sizing().count_keys().into_iter().map(|key| Control {
        key: key.name,
        value: key.count.into(),
        unit: "",
    });

    let is_free = |control: &Control| Home::of(control.key, board, layout) != Home::Formula;
    lengths.chain(counts).filter(is_free).collect()
}

fn swatches(layout: &Layout) -> Vec<Swatch> {
    let colors = layout.reader.colors.iter();
    colors
        .map(|(name, color)| Swatch {
            name: name.clone(),
            rgba: color.rgba8(),
        })
        .collect()
}

/// A style that has a `kind` is for elements, and not for cells.
fn cell_styles(layout: &Layout) -> Vec<String> {
    let styles = layout.reader.styles.iter();
    styles
        .filter(|(_, keys)| keys.get("kind").is_none())
        .map(|(name, _)| name.clone())
        .collect()
}
