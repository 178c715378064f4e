//! The path of an output, and who chose it.

use std::path::PathBuf;
use std::sync::Arc;

use crate::export::pdf::PdfKind;

/// Where an output is to go.
#[derive(Clone)]
pub(crate) struct OutputName {
    pub path: PathBuf,
    pub naming: Naming,
}

/// Who chose an output's name. That decides what becomes of a file which has the name already.
#[derive(Clone)]
pub(crate) enum Naming {
    /// The user gave this very path, and so has asked for whatever is there to be replaced.
    Given,
    /// It is the usual name of a PDF, or of a shop's folder. A file of another kind is kept.
    Default(PdfKind),
    /// We made it up for one of several files. The file may show just one `component`.
    Derived { component: Option<Arc<str>> },
}

impl OutputName {
    pub fn given(path: impl Into<PathBuf>) -> OutputName {
        OutputName {
            path: path.into(),
            naming: Naming::Given,
        }
    }

    pub fn default_for(path: impl Into<PathBuf>, kind: PdfKind) -> OutputName {
        OutputName {
            path: path.into(),
            naming: Naming::Default(kind),
        }
    }

    pub fn derived(path: PathBuf, component: Option<Arc<str>>) -> OutputName {
        OutputName {
            path,
            naming: Naming::Derived { component },
        }
    }

    pub fn is_given(&self) -> bool {
        matches!(self.naming, Naming::Given)
    }

    /// The one component that the file shows, if it is known.
    pub fn component(&self) -> Option<&str> {
        match &self.naming {
            Naming::Derived { component } => component.as_deref(),
            Naming::Given | Naming::Default(_) => None,
        }
    }
}
