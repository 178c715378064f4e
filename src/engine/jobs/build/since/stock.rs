//! What was printed earlier of one component, and is not yet spoken for.

use std::collections::{BTreeSet, HashMap};

use crate::base::limits;
use crate::model::fingerprint::{Fingerprint, Record, RecordKind, Version};

/// A sheet or piece that was printed earlier, and is out of date.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Discard {
    pub(crate) component: String,
    pub(crate) kind: RecordKind,
    pub(crate) name: String,
    pub(crate) count: usize,
    /// Whether there may be more like it, so that the count matters.
    pub(crate) is_one_of_several: bool,
}

impl Discard {
    /// The name of its board, deck, set of tokens or box.
    pub fn component(&self) -> &str {
        &self.component
    }

    /// Such as "sheet B2", or the name of a card.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is a sheet of a board, and not a card, a token or a part of a box.
    pub fn is_sheet(&self) -> bool {
        self.kind == RecordKind::Sheet
    }

    /// How many copies of it to throw away.
    pub fn count(&self) -> usize {
        self.count
    }
}

/// The printed sheets or pieces of one component.
#[derive(Default)]
pub(super) struct Stock<'a> {
    records: Vec<&'a Record>,
    /// How many are left of each.
    counts: HashMap<&'a Fingerprint, usize>,
    versions: BTreeSet<Version>,
}

impl<'a> Stock<'a> {
    pub fn add(&mut self, record: &'a Record) {
        // A count from a damaged file must not overflow the sum.
        let copies = record.copies.min(limits::COPIES);
        *self.counts.entry(&record.fingerprint).or_default() += copies;

        self.versions.insert(record.fingerprint.version());
        self.records.push(record);
    }

    /// Whether any of it has a fingerprint of this version.
    pub fn has_version(&self, version: Version) -> bool {
        self.versions.contains(&version)
    }

    /// Takes up to `wanted` out of the stock, and gives how many it took.
    pub fn take(&mut self, fingerprint: &Fingerprint, wanted: usize) -> usize {
        let Some(in_stock) = self.counts.get_mut(fingerprint) else {
            return 0;
        };

        let taken = wanted.min(*in_stock);
        *in_stock -= taken;
        taken
    }

    /// Undoes the taking of one.
    pub fn put_back(&mut self, fingerprint: &Fingerprint) {
        if let Some(in_stock) = self.counts.get_mut(fingerprint) {
            *in_stock += 1;
        }
    }

    /// All that is left. `printed` is all that the component had, whether it came into stock or not.
    pub fn discard_rest(mut self, component: &str, printed: &[Record]) -> Vec<Discard> {
        let mut name_uses: HashMap<&str, usize> = HashMap::new();
        for record in printed {
            *name_uses.entry(&record.name).or_default() += 1;
        }

        let mut discards = Vec::new();
        for record in std::mem::take(&mut self.records) {
            // A board's copies have a record each, and are thrown away together.
            let most = match record.kind {
                RecordKind::Sheet => usize::MAX,
                RecordKind::Piece => record.copies,
            };
            let left_over = self.take(&record.fingerprint, most);
            if left_over > 0 {
                discards.push(Discard {
                    component: component.to_owned(),
                    kind: record.kind,
                    name: label(record, &name_uses),
                    count: left_over,
                    is_one_of_several: record.kind == RecordKind::Piece
                        || name_uses[&*record.name] > 1,
                });
            }
        }
        discards
    }
}

/// What to call a sheet or piece. A row's number is added where its name would not tell which.
fn label(record: &Record, name_uses: &HashMap<&str, usize>) -> String {
    let name = record.name.as_str();

    match (record.kind, record.row) {
        (RecordKind::Sheet, _) => format!("sheet {name}"),
        (RecordKind::Piece, Some(row)) if name.is_empty() => format!("number {row}"),
        (RecordKind::Piece, Some(row)) if name_uses[name] > 1 => format!("{name}, number {row}"),
        (RecordKind::Piece, _) => name.to_owned(),
    }
}
