//! The builds of all variants, side by side.

use std::path::Path;

use super::variations::{VARY_FLAG, Variations, VariedValue};
use crate::base::diagnostics::{Error, Messages, Report};
use crate::design::layout::{Assignment, Layout, LoadOptions};
use crate::engine::document::Document;
use crate::engine::imposer::imposer;
use crate::engine::jobs::build::build_document;
use crate::engine::origin::Origin;
use crate::engine::output::files::require_pdf_ending;
use crate::engine::output::printout::{Printout, pdf_setup};
use crate::engine::summary::pages_of;
use crate::export::pdf::PdfRole;
use crate::impose::NamedPiece;
use crate::model::page::sheets;
use crate::model::piece::{Piece, components};

/// A layout's builds with each combination of values.
pub(crate) struct Comparison<'a> {
    /// There is always at least one.
    pub variants: Vec<Variant<'a>>,
}

/// The layout with one value for each varied key.
pub(crate) struct Variant<'a> {
    pub values: Vec<VariedValue<'a>>,
    pub layout: Layout,
    pub document: Document,
}

/// One component in one variant.
pub(crate) struct Sample<'a> {
    pub values: &'a [VariedValue<'a>],
    /// The component's first piece, which stands for all.
    pub piece: &'a Piece,
    pub sheets: usize,
}

pub(crate) fn compare<'a>(
    origin: &Origin,
    options: &LoadOptions,
    variations: Variations<'a>,
) -> Result<Comparison<'a>, Error> {
    let mut variants = Vec::new();

    for values in variations.combinations {
        let mut options = options.clone();
        options.assignments.extend(values.iter().map(assignment));

        let layout = origin.load(&options)?;
        let document = build_document(&layout)?;
        variants.push(Variant {
            values,
            layout,
            document,
        });
    }

    Ok(Comparison { variants })
}

fn assignment(varied: &VariedValue) -> Assignment {
    Assignment {
        flag: VARY_FLAG,
        text: format!("{}={}", varied.path, varied.value),
    }
}

impl Comparison<'_> {
    /// The variant that the others are held against.
    pub fn first(&self) -> &Variant<'_> {
        &self.variants[0]
    }

    /// The components of each variant in turn. Those that no value changes are left out, unless
    /// that is all of them.
    pub fn samples(&self) -> Vec<Sample<'_>> {
        let mut chosen = self.first().layout.chosen();
        let shows_all = !chosen.any(|component| self.varies(component.name()));

        let mut samples = Vec::new();
        for variant in &self.variants {
            for component in components(variant.document.pieces()) {
                let piece = &component[0];
                if shows_all || self.varies(&piece.component) {
                    samples.push(Sample {
                        values: &variant.values,
                        piece,
                        sheets: variant.sheets_of(&piece.component),
                    });
                }
            }
        }
        samples
    }

    /// The warnings and notes of all variants, each once.
    pub fn messages(&self) -> Messages {
        let mut report = Report::default();
        for variant in &self.variants {
            report.extend(variant.document.messages().all().iter().cloned());
        }
        report.into_messages()
    }

    /// Pages that show the samples side by side, to be saved as a PDF at `path`.
    pub fn document(&self, path: &Path) -> Result<Document, Error> {
        require_pdf_ending(path, "a comparison")?;
        let layout = &self.first().layout;

        // The samples of one component stand together.
        let mut samples = self.samples();
        samples.sort_by_key(|sample| {
            let mut chosen = layout.chosen();
            chosen.position(|component| *component.name() == sample.piece.component)
        });

        let captioned: Vec<NamedPiece> = samples
            .iter()
            .map(|sample| NamedPiece {
                name: sample.caption(),
                piece: sample.piece.clone(),
            })
            .collect();
        // The layout's own warnings and notes are among the variants' messages.
        let mut report = Report::default();
        let pages = imposer(layout).comparison(&captioned, &mut report);

        let pieces = captioned.into_iter().map(|named| named.piece).collect();
        let printout = pages.map(|pages| Printout::one_pdf(pieces, pages, pdf_setup(layout)));
        let document = Document::conclude(layout, printout, report)?;
        Ok(document.with_role(PdfRole::Comparison))
    }

    /// Whether the size of `component`, or the paper that it takes, differs between variants.
    fn varies(&self, component: &str) -> bool {
        let first = self.first();
        let first_size = first.piece_of(component).map(Piece::size);
        let first_sheets = first.sheets_of(component);

        self.variants.iter().any(|variant| {
            variant.piece_of(component).map(Piece::size) != first_size
                || variant.sheets_of(component) != first_sheets
        })
    }
}

impl Variant<'_> {
    fn piece_of(&self, component: &str) -> Option<&Piece> {
        let pieces = self.document.pieces();
        pieces.iter().find(|piece| *piece.component == *component)
    }

    fn sheets_of(&self, component: &str) -> usize {
        sheets(pages_of(self.document.pages(), component))
    }
}

impl Sample<'_> {
    /// Such as "outer: side = 30mm, rows = 9".
    fn caption(&self) -> String {
        let settings: Vec<String> = self
            .values
            .iter()
            .map(|varied| format!("{} = {}", varied.key(), varied.value))
            .collect();
        format!("{}: {}", self.piece.component, settings.join(", "))
    }
}
