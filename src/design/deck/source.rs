//! A deck's data file, as far as renewing it needs to know.

use std::sync::Arc;

use super::keys::DeckKeys;
use crate::design::element::Parts;
use crate::input::toml::Located;

/// What one deck reads, and where that comes from.
pub(crate) struct DataSource {
    pub deck: Arc<str>,
    pub path: Located<String>,
    pub sheet: Option<Located<String>>,
    /// The address that the file is renewed from, if this deck gives one.
    pub address: Option<Located<String>>,
    /// The names that the deck uses.
    pub wanted: Vec<String>,
}

impl DataSource {
    /// Gives `None` for a deck without a data file.
    pub fn new(deck: &Arc<str>, keys: &DeckKeys, parts: &Parts) -> Option<DataSource> {
        Some(DataSource {
            deck: deck.clone(),
            path: keys.data.clone()?,
            sheet: keys.sheet.clone(),
            address: keys.source.clone(),
            wanted: keys.columns(parts),
        })
    }
}
