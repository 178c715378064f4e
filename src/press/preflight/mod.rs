//! Facts held against a shop's rules: those of pieces before they are exported, and those of any PDF file.

pub(crate) mod file;
mod pieces;

pub(crate) use pieces::inspect;

use crate::base::diagnostics::Severity;

/// The Ghent Workgroup's figures for sheet-fed offset, in pixels to the inch.
const LEAST_PPI: f64 = 150.0;
const GOOD_PPI: f64 = 225.0;

fn resolution_verdict(ppi: f64) -> Option<Severity> {
    [(LEAST_PPI, Severity::Error), (GOOD_PPI, Severity::Warning)]
        .into_iter()
        .find(|(least, _)| ppi.round() < *least)
        .map(|(_, severity)| severity)
}
