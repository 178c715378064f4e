//! What a PDF holds beside its pages.

use std::sync::Arc;

use super::kind::PdfKind;
use super::standard::PressStandard;

/// The settings of one file.
#[derive(Clone, Default)]
pub(crate) struct PdfSetup {
    pub title: String,
    /// What the file is for. A file in a shop's folder does not say.
    pub kind: Option<PdfKind>,
    /// The standard of a file for a press. A file for printing at home has none.
    pub standard: Option<PressStandard>,
    /// The name of the die line's spot colour.
    pub die_line: Option<String>,
    /// Gives the fingerprints for `--since`, as JSON. It is called after the pages are drawn.
    pub fingerprints: Option<Arc<dyn Fn() -> Vec<u8> + Send + Sync>>,
}

impl PdfSetup {
    pub(super) fn is_for_press(&self) -> bool {
        self.standard.is_some()
    }

    /// The version of PDF that the file declares.
    pub(super) fn version(&self) -> &'static str {
        match &self.standard {
            Some(standard) => standard.version(),
            None => "1.7",
        }
    }
}
