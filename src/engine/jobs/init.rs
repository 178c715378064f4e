//! `init`: a built-in layout with its data and art, for a user to start from.

use std::path::PathBuf;

use super::build::build_document;
use crate::base::diagnostics::Error;
use crate::design::layout::LoadOptions;
use crate::engine::origin::Origin;
use crate::engine::output::files::StarterFile;
use crate::input::built_in::built_in_file;

/// A built-in layout, and each file that building it reads.
pub(crate) struct Starter {
    /// The one of the files that is the layout.
    pub layout: PathBuf,
    pub files: Vec<StarterFile>,
}

pub(crate) fn starter(name: &str) -> Result<Starter, Error> {
    // Only building it shows which art it uses.
    let origin = Origin::built_in(name)?;
    build_document(&origin.load(&LoadOptions::default())?)?;

    let mut files = Vec::new();
    for name in origin.world.built_in_inputs() {
        if let Some(bytes) = built_in_file(&name) {
            files.push(StarterFile { name, bytes });
        }
    }

    Ok(Starter {
        layout: origin.path,
        files,
    })
}
