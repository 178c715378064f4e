//! What one run changes in a layout as it is read.

use std::sync::Arc;

use crate::artwork::ImageMemory;

/// The changes that the command line, or a user of the library, makes for one run.
#[derive(Clone, Debug, Default)]
pub(crate) struct LoadOptions {
    /// Values for any key. They are set in this order.
    pub assignments: Vec<Assignment>,
    /// Values for keys of `[print]`. They are set after the assignments.
    pub print_flags: Vec<PrintFlag>,
    /// The code of the language to build in. It is set before the assignments.
    pub language: Option<String>,
    /// The names of the components to build. With none, all are built.
    pub only: Vec<String>,
    /// Lists of the rows to build, such as `3-7,Wildfire`. With none, all are built.
    pub cards: Vec<String>,
    /// Whether text that does not fit and missing images are only warnings.
    pub is_draft: bool,
    /// Whether every warning is an error.
    pub is_strict: bool,
    /// Whether pieces are drawn and marked as in a draft, though their errors stay errors.
    pub marks_errors: bool,
    /// The pictures of earlier runs, which are not loaded again unless they have changed.
    pub image_memory: Option<Arc<ImageMemory>>,
}

impl LoadOptions {
    /// Gives the key at a dotted `path` a value, as `--set` does.
    pub fn set(&mut self, path: &str, value: &str) {
        let assignment = Assignment::from_set_flag(format!("{path}={value}"));
        self.assignments.push(assignment);
    }

    /// Builds for this `shop`, or for "home", whichever the layout or the other options name.
    pub fn build_for(&mut self, shop: &str) {
        self.print_flags.retain(|flag| flag.name != "for");
        self.print_flags.push(PrintFlag {
            name: "for",
            value: shop.to_owned(),
        });
    }

    /// Whether any value of the layout is replaced.
    pub fn changes_values(&self) -> bool {
        !self.assignments.is_empty() || !self.print_flags.is_empty()
    }
}

/// A value for one key, written as `PATH=VALUE`.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    /// The flag that messages show before the text.
    pub flag: &'static str,
    pub text: String,
}

impl Assignment {
    pub fn from_set_flag(text: String) -> Assignment {
        Assignment {
            flag: "--set",
            text,
        }
    }
}

/// A flag such as `--paper A3`, which stands for the key of the same name in `[print]`.
#[derive(Clone, Debug)]
pub(crate) struct PrintFlag {
    pub name: &'static str,
    pub value: String,
}
