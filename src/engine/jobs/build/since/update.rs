//! Comparing a layout with an earlier PDF, component by component.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::hidden::HiddenRows;
use super::sheets::LackingSheets;
use super::stock::{Discard, Stock};
use crate::base::diagnostics::{Code, Diagnostic, Error, Report, Result};
use crate::base::limits;
use crate::design::component::Component;
use crate::design::layout::Layout;
use crate::engine::document::Document;
use crate::engine::imposer::{imposer, pieces_for_home};
use crate::engine::jobs::build::home_pictures::with_pictures_as_asked;
use crate::engine::output::printout::{Printout, pdf_setup};
use crate::export::pdf::{PdfRole, PdfSetup};
use crate::input::world::World;
use crate::model::fingerprint::{Fingerprint, Fingerprints, Record, Version};
use crate::model::page::{Page, TilePage};
use crate::model::piece::{Imposition, Piece, components};
use crate::model::settings::{InkUse, PrintSettings};

/// What brings an earlier print up to date.
#[derive(Debug)]
pub struct Update {
    /// The pages to print. There are none if nothing is new.
    pub(crate) document: Document,
    pub(crate) discards: Vec<Discard>,
}

impl Update {
    /// The sheets to print, unless nothing is new. Their PDF records the whole game, so the next
    /// update starts from it.
    pub fn document(&self) -> Option<&Document> {
        Some(&self.document).filter(|document| !document.pages().is_empty())
    }

    /// The same sheets, to keep.
    pub fn into_document(self) -> Option<Document> {
        Some(self.document).filter(|document| !document.pages().is_empty())
    }

    /// What to throw away of the earlier print.
    pub fn discards(&self) -> &[Discard] {
        &self.discards
    }

    /// What may not print as it was meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.document.warnings()
    }

    /// Advice, such as why so much has changed.
    pub fn notes(&self) -> &[Diagnostic] {
        self.document.notes()
    }
}

/// The fingerprints that the PDF at `path` carries.
pub(crate) fn read_fingerprints(world: &dyn World, path: &Path) -> Result<Fingerprints> {
    let pdf = world.read_path(path, &limits::PDF_BYTES)?;
    Fingerprints::read(&pdf, &path.to_string_lossy())
}

pub(crate) fn build_update(layout: &Layout, earlier: &Fingerprints) -> Result<Update, Error> {
    let mut report = layout.start_report();
    let mut pieces = pieces_for_home(layout, &mut report);
    let all_pages = imposer(layout).impose(&pieces, &mut report);

    // The new PDF records the whole game, so that the next update can start from it.
    let mut current = Fingerprints::new(&all_pages, &pieces, &layout.print);
    let mut stocks = take_stock(layout, &pieces, earlier, &mut current, &mut report);

    let mut lacking_sheets = BTreeMap::new();
    for siblings in pieces.chunk_by_mut(|a, b| a.component == b.component) {
        let name = siblings[0].component.clone();
        let mut no_stock = Stock::default();
        let stock = stocks.get_mut(&*name).unwrap_or(&mut no_stock);

        if siblings[0].imposition == Imposition::Tiled {
            let tiles = tiles_of(&name, &all_pages);
            let sheets = LackingSheets::new(&name, &tiles, &layout.print, stock, &mut report);
            lacking_sheets.insert(name, sheets);
        } else {
            keep_lacking_copies(siblings, current.records(&name), &layout.print, stock);
        }
    }

    let mut discards = Vec::new();
    for (name, stock) in stocks {
        discards.extend(stock.discard_rest(name, earlier.records(name)));
    }
    if !discards.is_empty() {
        let mut names = layout.components().iter().map(Component::name);
        if !names.any(|name| earlier.components.contains_key(&**name)) {
            report.add(shares_no_component());
        }

        match (earlier.is_draft, layout.print.ink) {
            (Some(true), InkUse::Full) => report.add(was_a_draft()),
            (Some(false), InkUse::Low) => report.add(was_in_full_ink()),
            _ => {}
        }
    }
    if let Some(paper) = &earlier.paper
        && earlier.paper != current.paper
        && discards.iter().any(Discard::is_sheet)
    {
        report.add(was_on_other_paper(paper, &layout.print));
    }

    let mut to_print = pieces.clone();
    to_print.retain(|piece| piece.copies > 0);
    let is_wanted = |page: &Page| {
        let sheets = lacking_sheets.get(&page.components[0]);
        sheets.is_none_or(|sheets| sheets.includes(page))
    };
    let pages = imposer(layout).impose_some(&to_print, &is_wanted, &mut report);

    let setup = PdfSetup {
        fingerprints: Some(Arc::new(move || current.bytes())),
        ..pdf_setup(layout)
    };
    let printout =
        with_pictures_as_asked(Printout::one_pdf(pieces, pages, setup), layout, &mut report);
    Ok(Update {
        document: Document::conclude(layout, Ok(printout), report)?.with_role(PdfRole::Update),
        discards,
    })
}

/// Sorts the `earlier` records into a stock for each component. Those that this build cannot
/// compare, because `--only` or a filter leaves them out, are handed on to `current` as they are.
fn take_stock<'a>(
    layout: &Layout,
    pieces: &[Piece],
    earlier: &'a Fingerprints,
    current: &mut Fingerprints,
    report: &mut Report,
) -> BTreeMap<&'a str, Stock<'a>> {
    let mut stocks = BTreeMap::new();

    for (name, records) in &earlier.components {
        if !layout.is_chosen(name) {
            current.add(name, records.iter().cloned());
            continue;
        }

        let hidden_rows = hidden_rows(layout, name, pieces);
        let mut stock = Stock::default();
        let mut hidden = Vec::new();
        for record in records {
            if hidden_rows
                .as_ref()
                .is_some_and(|rows| rows.includes(record))
            {
                hidden.push(record.clone());
            } else {
                stock.add(record);
            }
        }

        if let Some(rows) = hidden_rows
            && !hidden.is_empty()
        {
            report.add(rows.note(&hidden));
            current.add(name, hidden);
        }
        stocks.insert(name.as_str(), stock);
    }

    stocks
}

/// What a filter hides of the component called `name`, if that is a deck.
fn hidden_rows<'a>(layout: &'a Layout, name: &str, pieces: &[Piece]) -> Option<HiddenRows<'a>> {
    let component = layout.chosen().find(|chosen| **chosen.name() == *name)?;
    let Component::Deck(deck) = component else {
        return None;
    };

    let shown = components(pieces).find(|siblings| *siblings[0].component == *name);
    Some(HiddenRows::new(deck, shown.unwrap_or_default()))
}

fn tiles_of<'a>(board: &str, pages: &'a [Page]) -> Vec<&'a TilePage> {
    let its_pages = pages.iter().filter(|page| *page.components[0] == *board);
    its_pages.filter_map(Page::front_tile).collect()
}

/// Leaves each of one component's `pieces` with the copies that `stock` does not have. `records`
/// starts with those of the pieces.
fn keep_lacking_copies(
    pieces: &mut [Piece],
    records: &[Record],
    print: &PrintSettings,
    stock: &mut Stock,
) {
    for (piece, record) in pieces.iter_mut().zip(records) {
        piece.copies -= stock.take(&record.fingerprint, piece.copies);

        if piece.copies > 0 && stock.has_version(Version::V1) {
            let fingerprint = Fingerprint::of_piece(piece, print, Version::V1);
            piece.copies -= stock.take(&fingerprint, piece.copies);
        }
    }
}

fn shares_no_component() -> Diagnostic {
    let message = "no board, deck or set of tokens has the same name in the earlier PDF";
    Diagnostic::advice(Code::NotCompared, message)
        .hint("before you throw anything away, check that it is a PDF of this game")
}

fn was_a_draft() -> Diagnostic {
    let message =
        "the earlier PDF is a draft, so what has other colours in full ink is printed again";
    Diagnostic::advice(Code::OtherInk, message)
        .hint("add --ink low to print only what you have changed")
}

fn was_in_full_ink() -> Diagnostic {
    let message =
        "the earlier PDF is in full ink, so what has other colours in a draft is printed again";
    Diagnostic::advice(Code::OtherInk, message)
        .hint("use --ink full to print only what you have changed")
}

fn was_on_other_paper(earlier: &str, print: &PrintSettings) -> Diagnostic {
    let message = format!(
        "the earlier PDF is for {earlier} paper and this one for {}, so boards are cut into other sheets",
        print.paper()
    );
    Diagnostic::advice(Code::OtherPaper, message)
        .hint("give the earlier paper with --paper to print only what you have changed")
}
