//! Data files that are printed as they stand, by table elements.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::file;
use crate::base::diagnostics::{Diagnostic, Report, Result};
use crate::base::limits;
use crate::input::toml::Located;
use crate::input::world::World;

/// Rows of texts, each text with its place. Cheap to clone.
pub(crate) type TextRows = Arc<[Vec<Located<String>>]>;

/// The files that one layout prints as tables, each read once.
pub(crate) struct PrintedTables {
    world: Arc<dyn World>,
    files: Mutex<HashMap<SheetName, LoadedSheet>>,
}

#[derive(PartialEq, Eq, Hash)]
struct SheetName {
    path: String,
    sheet: Option<String>,
}

struct LoadedSheet {
    rows: Result<TextRows>,
    /// What was doubtful in the file.
    warnings: Vec<Diagnostic>,
}

impl PrintedTables {
    pub fn new(world: Arc<dyn World>) -> PrintedTables {
        PrintedTables {
            world,
            files: Mutex::default(),
        }
    }

    /// All the rows of a file, or of one sheet of it, that are not blank.
    pub fn get(
        &self,
        path: &Located<String>,
        sheet: Option<&Located<String>>,
        report: &mut Report,
    ) -> Result<TextRows> {
        let name = SheetName {
            path: path.value.clone(),
            sheet: sheet.map(|sheet| sheet.value.clone()),
        };

        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        let loaded = files.entry(name).or_insert_with(|| {
            let mut warnings = Report::default();
            let bytes = self.world.read(path, &limits::DATA_BYTES);
            let data = bytes.and_then(|bytes| {
                file::parse(&bytes, path, sheet, &[], &*self.world, &mut warnings)
            });
            LoadedSheet {
                rows: data.and_then(|data| data.into_texts()).map(TextRows::from),
                warnings: warnings.into_vec(),
            }
        });

        report.extend(loaded.warnings.iter().cloned());
        loaded.rows.clone().map_err(|error| error.at(&path.place))
    }
}
