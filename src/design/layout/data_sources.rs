//! The data files of a layout's decks. They are found without reading any, as they may not be there yet.

use std::path::Path;

use super::components::tables_of;
use super::definitions::read_definitions;
use super::options::LoadOptions;
use super::tree;
use crate::base::diagnostics::{Error, Report};
use crate::design::deck::{DataSource, DeckKeys};
use crate::design::element::read_parts;

/// What each deck and set of tokens reads, in the layout file at `path` that has these `bytes`.
pub(crate) fn read_data_sources(
    path: &Path,
    bytes: &[u8],
    options: &LoadOptions,
) -> Result<Vec<DataSource>, Error> {
    let mut report = Report::default();
    let Some(root) = tree::parse(&path.display().to_string(), bytes, &mut report) else {
        return Err(report.error());
    };
    let root = tree::with_options(root, options, &mut report);
    tree::check_format(&root)?;
    let reader = read_definitions(&root, &mut report);
    let parts = read_parts(tree::entries_under(&root, "part"), &reader, &mut report);

    let mut sources = Vec::new();
    for section in ["deck", "tokens"] {
        for table in tables_of(&root, section, &mut report) {
            let keys: Option<DeckKeys> = report.check_all(reader.read(&table.node));
            sources.extend(keys.and_then(|keys| DataSource::new(&table.key, &keys, &parts)));
        }
    }
    report.conclude(false)?;
    Ok(sources)
}
