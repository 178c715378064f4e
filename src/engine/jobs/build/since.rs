//! `--since`: printing only what has changed since an earlier PDF.
//!
//! The fingerprints in that PDF say what is in stock. Each sheet and piece of the layout is taken
//! from stock if it can be, and printed if not. What is left in stock is out of date.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use crate::base::diagnostics::{Error, Result};
use crate::base::limits;
use crate::design::layout::Layout;
use crate::engine::document::Document;
use crate::engine::imposer::{imposer, pieces_for_home};
use crate::engine::output::printout::{Printout, pdf_setup};
use crate::export::pdf::PdfSetup;
use crate::input::world::World;
use crate::model::fingerprint::{Fingerprints, Record};
use crate::model::page::{Page, PageRole};
use crate::model::piece::{Imposition, Piece};
use crate::model::settings::PrintSettings;

/// In the fingerprints, the name of a board's sheet starts with this.
const SHEET_PREFIX: &str = "sheet ";

/// What brings an earlier print up to date.
pub(crate) struct Update {
    /// The pages to print. There are none if nothing is new.
    pub document: Document,
    pub discards: Vec<Discard>,
}

/// A sheet or piece that was printed earlier, and is out of date.
#[derive(Serialize)]
pub(crate) struct Discard {
    pub component: String,
    pub name: String,
    pub count: usize,
}

impl Discard {
    /// Whether this is a sheet of a board. The stored fingerprints tell that only by its name.
    pub fn is_sheet(&self) -> bool {
        self.name.starts_with(SHEET_PREFIX) && self.count == 1
    }
}

/// The fingerprints that the PDF at `path` carries.
pub(crate) fn read_fingerprints(world: &dyn World, path: &Path) -> Result<Fingerprints> {
    let pdf = world.read_path(path, &limits::PDF_BYTES)?;
    Fingerprints::read(&pdf, &path.to_string_lossy())
}

pub(super) fn build_update(layout: &Layout, earlier: &Fingerprints) -> Result<Update, Error> {
    let mut report = layout.start_report();
    let pieces = pieces_for_home(layout, &mut report);
    let all_pages = imposer(layout).impose(&pieces, &mut report);
    let mut current = Fingerprints::new(&all_pages, &pieces, &layout.print);

    let mut stock = Stock::new(earlier);
    let reprint = Reprint::new(&pieces, &current, &layout.print, &mut stock);
    let is_wanted = |page: &Page| reprint.includes(page);
    let pages = imposer(layout).impose_some(&reprint.pieces, &is_wanted, &mut report);

    // The new PDF records the whole game, so that the next update can start from it.
    let mut discards = Vec::new();
    for (component, records) in &earlier.components {
        if layout.is_chosen(component) {
            discards.extend(stock.discard_rest(component, records));
        } else {
            current
                .components
                .insert(component.clone(), records.clone());
        }
    }

    let setup = PdfSetup {
        fingerprints: Some(Arc::new(move || current.bytes())),
        ..pdf_setup(layout)
    };
    let printout = Printout::one_pdf(pieces, pages, setup);
    Ok(Update {
        document: Document::conclude(layout, Ok(printout), report)?,
        discards,
    })
}

/// How many printed sheets and pieces are not yet spoken for, by component and then fingerprint.
struct Stock<'a> {
    by_component: BTreeMap<&'a str, BTreeMap<&'a str, usize>>,
}

impl<'a> Stock<'a> {
    fn new(printed: &'a Fingerprints) -> Stock<'a> {
        let mut by_component = BTreeMap::new();

        for (component, records) in &printed.components {
            let mut counts = BTreeMap::new();
            for record in records {
                // A count from a damaged file must not overflow the sum.
                let copies = record.copies.min(limits::COPIES);
                *counts.entry(record.fingerprint.as_str()).or_default() += copies;
            }
            by_component.insert(component.as_str(), counts);
        }

        Stock { by_component }
    }

    /// Takes up to `wanted` out of the stock, and gives how many it took.
    fn take(&mut self, component: &str, fingerprint: &str, wanted: usize) -> usize {
        let counts = self.by_component.get_mut(component);
        let Some(in_stock) = counts.and_then(|counts| counts.get_mut(fingerprint)) else {
            return 0;
        };

        let taken = wanted.min(*in_stock);
        *in_stock -= taken;
        taken
    }

    /// Takes all that is left of a component, under the names that it was `printed` with.
    fn discard_rest(&mut self, component: &str, printed: &[Record]) -> Vec<Discard> {
        let mut discards = Vec::new();

        for record in printed {
            let left_over = self.take(component, &record.fingerprint, record.copies);
            if left_over > 0 {
                discards.push(Discard {
                    component: component.to_owned(),
                    name: record.name.clone(),
                    count: left_over,
                });
            }
        }

        discards
    }
}

/// What the stock lacks.
#[derive(Default)]
struct Reprint {
    /// Every tiled piece, and the others with the number of copies that is lacking.
    pieces: Vec<Piece>,
    /// The sheets to print of each tiled piece, by its component.
    sheets: BTreeMap<Arc<str>, LackingSheets>,
}

impl Reprint {
    fn new(
        pieces: &[Piece],
        current: &Fingerprints,
        print: &PrintSettings,
        stock: &mut Stock,
    ) -> Reprint {
        let mut reprint = Reprint::default();

        for piece in pieces {
            if piece.imposition == Imposition::Tiled {
                let sheets = LackingSheets::new(&piece.component, current, stock);
                reprint.sheets.insert(piece.component.clone(), sheets);
                reprint.pieces.push(piece.clone());
                continue;
            }

            let fingerprint = Record::of_piece(piece, print).fingerprint;
            let wanted = piece.copies;
            let reused = stock.take(&piece.component, &fingerprint, wanted);
            if reused < wanted {
                reprint.pieces.push(Piece {
                    copies: wanted - reused,
                    ..piece.clone()
                });
            }
        }

        reprint
    }

    /// Whether to print a page that is made from [`pieces`](Self::pieces).
    fn includes(&self, page: &Page) -> bool {
        let sheets = self.sheets.get(&page.components[0]);

        match &page.role {
            PageRole::Guide => sheets.is_some_and(|sheets| sheets.needs_guide),
            PageRole::Tile(tile) => sheets.is_some_and(|sheets| sheets.contains(&tile.name)),
            _ => true,
        }
    }
}

/// The sheets of one tiled piece that the stock lacks.
struct LackingSheets {
    /// The names of the sheets, as the fingerprints have them.
    names: HashSet<String>,
    /// A board of which no sheet can be reused needs its guide again.
    needs_guide: bool,
}

impl LackingSheets {
    fn new(component: &str, current: &Fingerprints, stock: &mut Stock) -> LackingSheets {
        let records = match current.components.get(component) {
            Some(records) => records.as_slice(),
            None => &[],
        };

        let mut names = HashSet::new();
        let mut is_any_reused = false;
        for record in records {
            if stock.take(component, &record.fingerprint, record.copies) < record.copies {
                names.insert(record.name.clone());
            } else {
                is_any_reused = true;
            }
        }

        LackingSheets {
            names,
            needs_guide: !is_any_reused,
        }
    }

    fn contains(&self, tile_name: &str) -> bool {
        self.names.contains(&format!("{SHEET_PREFIX}{tile_name}"))
    }
}
