//! A column that the layout works out from the others.

use super::columns::name_key;
use crate::base::diagnostics::Result;
use crate::input::template::Field;

/// One entry of a deck's `compute`, with its value in every row.
pub(crate) struct ComputedColumn {
    pub(super) name: String,
    key: String,
    /// A value that cannot be worked out is an error only if a card uses it.
    pub(super) values: Vec<Result<Field>>,
}

impl ComputedColumn {
    pub fn new(name: &str, values: Vec<Result<Field>>) -> ComputedColumn {
        ComputedColumn {
            name: name.to_owned(),
            key: name_key(name),
            values,
        }
    }

    /// The one of `columns` that is called `name`.
    pub(super) fn find<'a>(columns: &'a [ComputedColumn], name: &str) -> Option<&'a Self> {
        if columns.is_empty() {
            return None;
        }

        let key = name_key(name);
        columns.iter().find(|column| column.key == key)
    }
}
