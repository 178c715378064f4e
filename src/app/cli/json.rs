//! The parts of answers in JSON that several commands share. Fields are printed in this order.

use std::path::PathBuf;

use serde::Serialize;

use crate::base::diagnostics::{Diagnostic, Messages, Severity};
use crate::base::length::{Length, Size, rounded};
use crate::design::layout::Layout;
use crate::engine::document::Document;
use crate::engine::summary::{ComponentContents, ComponentKind, ComponentSummary, summarize};
use crate::input::template::Gap;
use crate::model::page::{Page, PageRole, TilePage, sheets};
use crate::model::piece::Piece;
use crate::press::pictures::Reduced;

/// Rounding to this many decimals takes away only the noise of floating point.
const EXACT_DECIMALS: i32 = 6;
/// An outline has many corners, so they are given more briefly.
const OUTLINE_DECIMALS: i32 = 4;

/// A length in millimetres.
pub(super) fn mm(length: Length) -> f64 {
    rounded(length.mm(), EXACT_DECIMALS)
}

fn size_mm(size: Size) -> [f64; 2] {
    [mm(size.width), mm(size.height)]
}

/// Paths as texts. What is not Unicode in a path is replaced, since JSON cannot hold it.
pub(super) fn path_texts<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Vec<String> {
    let texts = paths.into_iter().map(|path| path.display().to_string());
    texts.collect()
}

/// What a build amounts to.
#[derive(Serialize)]
pub(super) struct SummaryJson<'a> {
    sheets: usize,
    pub components: Vec<ComponentJson<'a>>,
    pages: Vec<PageJson<'a>>,
    warnings: Vec<DiagnosticJson<'a>>,
    notes: Vec<DiagnosticJson<'a>>,
    /// The full paths of the files that were read from outside the layout's folder.
    outside_files: Vec<String>,
    reduced_images: Option<ReducedJson>,
    /// The cells and variables that lack their translation. Only `info` has this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub untranslated: Option<Vec<GapJson>>,
}

/// The pictures that have fewer pixels in the PDF than in their files.
#[derive(Serialize)]
struct ReducedJson {
    count: usize,
    dpi: f64,
}

/// A cell or variable that is not translated yet.
#[derive(Serialize)]
pub(super) struct GapJson {
    file: Option<String>,
    line: Option<usize>,
    column: String,
}

impl GapJson {
    pub fn new(gap: &Gap) -> GapJson {
        GapJson {
            file: gap.place.file().map(str::to_owned),
            line: gap.place.line(),
            column: gap.name.clone(),
        }
    }
}

impl<'a> SummaryJson<'a> {
    pub fn of_document(layout: &'a Layout, document: &'a Document) -> SummaryJson<'a> {
        let reduced = document.reduced_pictures();
        SummaryJson {
            reduced_images: reduced.map(|Reduced { count, dpi, .. }| ReducedJson { count, dpi }),
            ..SummaryJson::new(
                layout,
                document.pieces(),
                document.pages(),
                document.messages(),
            )
        }
    }

    pub fn of_pictures(layout: &'a Layout, messages: &'a Messages) -> SummaryJson<'a> {
        SummaryJson::new(layout, &[], &[], messages)
    }

    fn new(
        layout: &'a Layout,
        pieces: &[Piece],
        pages: &'a [Page],
        messages: &'a Messages,
    ) -> SummaryJson<'a> {
        let components = summarize(layout, pieces, pages);

        SummaryJson {
            sheets: sheets(pages),
            components: components.iter().map(ComponentJson::new).collect(),
            pages: pages.iter().map(PageJson::new).collect(),
            warnings: messages
                .warnings()
                .iter()
                .map(DiagnosticJson::new)
                .collect(),
            notes: messages.notes().iter().map(DiagnosticJson::new).collect(),
            reduced_images: None,
            untranslated: None,
            outside_files: path_texts(&layout.outside_files()),
        }
    }
}

/// One board, deck, set of tokens or box.
#[derive(Serialize)]
pub(super) struct ComponentJson<'a> {
    pub name: &'a str,
    kind: &'static str,
    width_mm: f64,
    height_mm: f64,
    sheets: usize,
    #[serde(flatten)]
    contents: ContentsJson,
    /// This field is there only in the answer of `info`, and only for a board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheets_by_seams: Option<SheetsBySeams>,
}

/// The fields that differ between a board, a deck and a box.
#[derive(Serialize)]
#[serde(untagged)]
enum ContentsJson {
    Board {
        cells: usize,
        cell_mm: Option<[f64; 2]>,
    },
    Deck {
        pieces: usize,
    },
    Box {
        inside_mm: [f64; 3],
    },
}

/// The sheets that a board takes with each kind of seam, where that is possible.
#[derive(Serialize)]
pub(super) struct SheetsBySeams {
    pub straight: Option<usize>,
    pub cells: Option<usize>,
}

impl<'a> ComponentJson<'a> {
    fn new(component: &ComponentSummary<'a>) -> ComponentJson<'a> {
        let kind = match component.contents.kind() {
            ComponentKind::Board => "board",
            ComponentKind::Deck => "deck",
            ComponentKind::Tokens => "tokens",
            ComponentKind::Box => "box",
        };

        ComponentJson {
            name: component.name,
            kind,
            width_mm: mm(component.size.width),
            height_mm: mm(component.size.height),
            sheets: component.sheets,
            contents: ContentsJson::new(&component.contents),
            sheets_by_seams: None,
        }
    }
}

impl ContentsJson {
    fn new(contents: &ComponentContents) -> ContentsJson {
        match *contents {
            ComponentContents::Artwork => ContentsJson::Board {
                cells: 0,
                cell_mm: None,
            },
            ComponentContents::Cells { count, cell_size } => ContentsJson::Board {
                cells: count,
                cell_mm: Some(size_mm(cell_size)),
            },
            ComponentContents::Pieces { count, .. } => ContentsJson::Deck { pieces: count },
            ComponentContents::Room { inside } => ContentsJson::Box {
                inside_mm: inside.map(mm),
            },
        }
    }
}

/// One side of a sheet of paper.
#[derive(Serialize)]
struct PageJson<'a> {
    /// The first of `components`.
    component: &'a str,
    components: Vec<&'a str>,
    side: &'static str,
    size_mm: [f64; 2],
    /// The left, top, width and height of the part of a board that the page shows.
    source_mm: Option<[f64; 4]>,
    /// The page's name among the sheets of a board.
    sheet: Option<&'a str>,
    /// The corners of that part, ring by ring.
    outline_mm: Option<Vec<Vec<[f64; 2]>>>,
}

impl<'a> PageJson<'a> {
    fn new(page: &'a Page) -> PageJson<'a> {
        let sheet = match &page.role {
            PageRole::Guide => Some("guide"),
            PageRole::Tile(tile) => Some(tile.name.as_str()),
            _ => None,
        };

        PageJson {
            component: &page.components[0],
            components: page.components.iter().map(|name| &**name).collect(),
            side: page.side.name(),
            size_mm: size_mm(page.size),
            source_mm: page.tile().map(source_mm),
            sheet,
            outline_mm: page.tile().map(outline_mm),
        }
    }
}

fn source_mm(tile: &TilePage) -> [f64; 4] {
    let bounds = tile.shows.bounds();
    [bounds.x0, bounds.y0, bounds.width(), bounds.height()].map(|mm| rounded(mm, EXACT_DECIMALS))
}

fn outline_mm(tile: &TilePage) -> Vec<Vec<[f64; 2]>> {
    let rings = tile.shows.rings().iter();
    rings
        .map(|ring| ring.iter().map(corner_mm).collect())
        .collect()
}

fn corner_mm(&[x, y]: &[f64; 2]) -> [f64; 2] {
    [rounded(x, OUTLINE_DECIMALS), rounded(y, OUTLINE_DECIMALS)]
}

/// One error, warning or note.
#[derive(Serialize)]
struct DiagnosticJson<'a> {
    code: &'a str,
    message: &'a str,
    file: Option<&'a str>,
    line: Option<usize>,
    data_column: Option<&'a str>,
    notes: Vec<&'a str>,
    hints: Vec<&'a str>,
}

impl<'a> DiagnosticJson<'a> {
    fn new(diagnostic: &'a Diagnostic) -> DiagnosticJson<'a> {
        DiagnosticJson {
            code: diagnostic.code(),
            message: diagnostic.message(),
            file: diagnostic.file(),
            line: diagnostic.line(),
            data_column: diagnostic.data_column(),
            notes: diagnostic.notes().collect(),
            hints: diagnostic.hints().collect(),
        }
    }
}

/// All that is wrong: the answer of a command that fails, and part of the answer of `check`.
#[derive(Default, Serialize)]
pub(super) struct ProblemsJson<'a> {
    errors: Vec<DiagnosticJson<'a>>,
    warnings: Vec<DiagnosticJson<'a>>,
    notes: Vec<DiagnosticJson<'a>>,
}

impl<'a> ProblemsJson<'a> {
    pub fn new(diagnostics: &'a [Diagnostic]) -> ProblemsJson<'a> {
        let mut problems = ProblemsJson::default();

        for diagnostic in diagnostics {
            let json = DiagnosticJson::new(diagnostic);
            match diagnostic.severity() {
                Severity::Error => problems.errors.push(json),
                Severity::Warning => problems.warnings.push(json),
                Severity::Note => problems.notes.push(json),
            }
        }

        problems
    }
}
