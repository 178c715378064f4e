//! A whole layout as a document: for home, for a shop, or as a proof.

use std::sync::Arc;

use super::home_pictures::with_pictures_as_asked;
use super::preflight::preflight;
use super::shop::for_shop;
use crate::base::diagnostics::{Error, Report, Result, Severity};
use crate::design::layout::{Layout, Purpose, draw_pieces};
use crate::engine::document::Document;
use crate::engine::imposer::{imposer, pieces_for_home};
use crate::engine::output::printout::{Printout, pdf_setup};
use crate::export::pdf::{PdfRole, PdfSetup};
use crate::model::fingerprint::Fingerprints;
use crate::model::page::Page;
use crate::model::settings::Shop;

/// The shop whose rules a proof follows if the layout names none.
pub(crate) const DEFAULT_PROOF_SHOP: &str = "pdfx4";

/// The files for the layout's shop, or its sheets for home if it names none.
pub(crate) fn build_document(layout: &Layout) -> Result<Document, Error> {
    let mut report = layout.start_report();
    let printout = match &layout.shop {
        Some(shop) => for_shop(layout, shop, &mut report),
        None => Ok(for_home(layout, &mut report)),
    };
    Document::conclude(layout, printout, report)
}

/// A summary, and then each face with its bleed, cut and safe lines.
pub(crate) fn build_proof(layout: &Layout) -> Result<Document, Error> {
    let mut report = layout.start_report();
    let printout = for_proof(layout, &mut report);
    Ok(Document::conclude(layout, printout, report)?.with_role(PdfRole::Proof))
}

fn for_home(layout: &Layout, report: &mut Report) -> Printout {
    let pieces = pieces_for_home(layout, report);
    let pages = imposer(layout).impose(&pieces, report);

    // The fingerprints are taken only when the PDF is written. Its pages are drawn by then, and
    // those of a board cost nothing more.
    let take_fingerprints = {
        let tiles = pages.iter().filter(|page| page.front_tile().is_some());
        let tiles: Vec<Page> = tiles.cloned().collect();
        let pieces = pieces.clone();
        let print = layout.print.clone();
        move || Fingerprints::new(&tiles, &pieces, &print).bytes()
    };

    let setup = PdfSetup {
        fingerprints: Some(Arc::new(take_fingerprints)),
        ..pdf_setup(layout)
    };
    with_pictures_as_asked(Printout::one_pdf(pieces, pages, setup), layout, report)
}

fn for_proof(layout: &Layout, report: &mut Report) -> Result<Printout> {
    let shop = match &layout.shop {
        Some(shop) => shop.clone(),
        None => Shop::find(&layout.shops(), DEFAULT_PROOF_SHOP)?.clone(),
    };
    let pieces = draw_pieces(layout, Purpose::Proof(&shop), report);

    // Faults are only warnings here, so that the proof is written and they can be looked at.
    let mut faults = Report::default();
    preflight(&pieces, &shop, &*layout.world, &mut faults)?;
    for fault in faults.into_vec() {
        report.add(fault.with_severity(Severity::Warning));
    }

    let pages = imposer(layout).proof(&pieces, &shop, report)?;
    let proof = Printout::one_pdf(pieces, pages, pdf_setup(layout));
    Ok(with_pictures_as_asked(proof, layout, report))
}
