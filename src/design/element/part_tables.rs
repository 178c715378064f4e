//! Reading a layout's `[part.NAME]` tables.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::context::{Drawable, Parts};
use super::needs::Needs;
use super::parts::{Parameters, Part};
use super::written::Element;
use crate::base::diagnostics::Report;
use crate::base::limits;
use crate::input::toml::{Entry, Reader, keys};

keys! {
    /// Elements that can be placed by name, anywhere and as often as needed.
    #[schemars(rename = "Part")]
    pub(crate) struct PartKeys {
        /// Its parameters, with their defaults. Its elements use them as {with.NAME}.
        with: Option<Parameters>,
        /// Its elements, which are placed in its box as on a card.
        draw: Option<Vec<Element>>,
    }
}

/// Reads the `tables` under `[part]`. One that is at fault is reported and stands for nothing, so
/// that its uses are not reported as well.
pub(crate) fn read_parts(tables: &[Entry], reader: &Reader, report: &mut Report) -> Parts {
    if let Err(error) = limits::PARTS.check(tables.len(), "this layout") {
        report.add(error.at(&tables[0].place));
        return Parts::default();
    }

    let mut by_name = BTreeMap::new();
    for table in tables {
        let part = match report.check_all(reader.read(&table.node)) {
            Some(PartKeys { with, draw }) => part(with, draw.unwrap_or_default(), report),
            None => part(None, Vec::new(), report),
        };
        by_name.insert(table.key.to_string(), part);
    }
    Parts::new(by_name)
}

fn part(with: Option<Parameters>, draw: Vec<Element>, report: &mut Report) -> Part<dyn Drawable> {
    let parameters = with.unwrap_or_default();
    let mut needs = Needs::default();
    needs.add_names(parameters.names());

    let mut elements: Vec<Arc<dyn Drawable>> = Vec::new();
    for element in draw {
        report.check(element.check_in_cell());
        needs.add(element.own_needs());
        elements.push(Arc::new(element));
    }

    Part {
        parameters,
        elements,
        needs,
    }
}
