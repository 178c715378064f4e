//! The records that every PDF for home carries, and the JSON that they are stored as.

use std::collections::BTreeMap;

use lopdf::Document;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::record::{Fingerprint, Record, RecordKind};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::parallel;
use crate::model::asset::{open_pdf, unpacked};
use crate::model::page::Page;
use crate::model::piece::{Imposition, Piece};
use crate::model::settings::{InkUse, PrintSettings};

/// The entry of a PDF's catalog that holds the fingerprints.
pub(crate) const CATALOG_KEY: &str = "Punchboard";

/// The newest version of the JSON that is read, and the one that is written.
const VERSION: u64 = 2;

/// All that one PDF prints. It is stored as JSON, in which unknown fields are passed over:
///
/// ```json
/// {"version":2,"is_draft":false,"paper":"A4","components":{
///   "map":[{"kind":"sheet","name":"A1","copies":1,"fingerprint":{"v2":"5f0c2a9b7d3e8146"}}],
///   "foes":[{"kind":"piece","name":"Imp","row":1,"copies":3,"fingerprint":{"v2":"07be…"}}]}}
/// ```
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Fingerprints {
    version: u64,
    /// Whether it was built with `--ink low`, if the PDF says.
    #[serde(default)]
    pub is_draft: Option<bool>,
    /// What messages call its paper, if the PDF says.
    #[serde(default)]
    pub paper: Option<String>,
    /// The sheets or pieces of each component, by the component's name.
    #[serde(default)]
    pub components: BTreeMap<String, Vec<Record>>,
}

impl Fingerprints {
    /// Takes the fingerprints of the tiles among `pages`, and of the `pieces` that are not tiled.
    pub fn new(pages: &[Page], pieces: &[Piece], print: &PrintSettings) -> Fingerprints {
        let mut fingerprints = Fingerprints::empty();
        fingerprints.is_draft = Some(print.ink == InkUse::Low);
        fingerprints.paper = Some(print.paper().to_string());

        let sheets = parallel::map(pages, |page| {
            page.front_tile().map(|tile| Record::of_sheet(tile, print))
        });
        for (page, record) in pages.iter().zip(sheets) {
            fingerprints.add(&page.components[0], record);
        }

        let small_pieces = parallel::map(pieces, |piece| {
            let is_small = piece.imposition != Imposition::Tiled;
            is_small.then(|| Record::of_piece(piece, print))
        });
        for (piece, record) in pieces.iter().zip(small_pieces) {
            fingerprints.add(&piece.component, record);
        }

        fingerprints
    }

    fn empty() -> Fingerprints {
        Fingerprints {
            version: VERSION,
            is_draft: None,
            paper: None,
            components: BTreeMap::new(),
        }
    }

    /// Adds `records` after those that the component has.
    pub fn add(&mut self, component: &str, records: impl IntoIterator<Item = Record>) {
        for record in records {
            let so_far = self.components.entry(component.to_owned()).or_default();
            so_far.push(record);
        }
    }

    pub fn records(&self, component: &str) -> &[Record] {
        self.components.get(component).map_or(&[], Vec::as_slice)
    }

    /// The JSON to store.
    pub fn bytes(&self) -> Vec<u8> {
        // Texts and numbers always serialise.
        serde_json::to_vec(self).unwrap_or_default()
    }

    /// Reads the fingerprints that are stored in `pdf`, the bytes of the file `name`.
    pub fn read(pdf: &[u8], name: &str) -> Result<Fingerprints> {
        let document = open_pdf(pdf, name)?;
        let Some(json) = stored_json(&document, name) else {
            return Err(no_fingerprints(name));
        };

        // The version comes first, as each has a shape of its own.
        let fingerprints = match json["version"].as_u64() {
            Some(version) if version > VERSION => return Err(newer_format(name)),
            Some(1) => serde_json::from_value(json).map(FirstFormat::upgrade),
            _ => serde_json::from_value(json),
        };
        fingerprints.map_err(|_| no_fingerprints(name))
    }
}

/// The JSON of version 1, in which only a record's label tells what it is of:
///
/// ```json
/// {"version":1,"components":{"map":[["sheet A1","5f0c2a9b7d3e8146",1]]}}
/// ```
#[derive(Deserialize)]
struct FirstFormat {
    #[serde(default)]
    components: BTreeMap<String, Vec<LabelledRecord>>,
}

/// A label, a fingerprint and a number of copies.
#[derive(Deserialize)]
struct LabelledRecord(String, String, usize);

impl FirstFormat {
    fn upgrade(self) -> Fingerprints {
        let mut fingerprints = Fingerprints::empty();

        for (component, records) in self.components {
            let kind = if records.iter().all(LabelledRecord::may_be_sheet) {
                RecordKind::Sheet
            } else {
                RecordKind::Piece
            };
            let upgraded = records.into_iter().map(|record| record.upgrade(kind));
            fingerprints.add(&component, upgraded);
        }

        fingerprints
    }
}

impl LabelledRecord {
    const SHEET_PREFIX: &str = "sheet ";

    /// Whether it is one copy, with a label such as "sheet B2".
    fn may_be_sheet(&self) -> bool {
        let LabelledRecord(label, _, copies) = self;
        let Some(name) = label.strip_prefix(Self::SHEET_PREFIX) else {
            return false;
        };

        let row = name.trim_start_matches(|letter: char| letter.is_ascii_uppercase());
        *copies == 1 && row != name && row.parse::<usize>().is_ok()
    }

    fn upgrade(self, kind: RecordKind) -> Record {
        let LabelledRecord(label, fingerprint, copies) = self;
        let mut record = Record {
            kind,
            name: label.clone(),
            row: None,
            copies,
            fingerprint: Fingerprint::V1(fingerprint),
        };

        if kind == RecordKind::Sheet {
            record.name = label[Self::SHEET_PREFIX.len()..].to_owned();
            return record;
        }

        // A piece that has no name, or shares it, is labelled "number 2" or "Imp, number 2".
        let nameless = label.strip_prefix("number ").map(|number| ("", number));
        if let Some((name, number)) = label.rsplit_once(", number ").or(nameless)
            && let Ok(row) = number.parse()
        {
            record.name = name.to_owned();
            record.row = Some(row);
        }
        record
    }
}

/// The JSON under [`CATALOG_KEY`], if it is there and can be read.
fn stored_json(document: &Document, name: &str) -> Option<Value> {
    let catalog = document.catalog().ok()?;
    let stored = catalog.get_deref(CATALOG_KEY.as_bytes(), document).ok()?;
    let bytes = unpacked(stored.as_stream().ok()?, name).ok()?;
    serde_json::from_slice(&bytes).ok()
}

fn newer_format(name: &str) -> Diagnostic {
    let message = format!("{name} was made by a newer punchboard");
    Diagnostic::error(Code::NewerFormat, message).hint("update punchboard")
}

fn no_fingerprints(name: &str) -> Diagnostic {
    let message = format!("{name} has no fingerprints to compare with");
    Diagnostic::error(Code::NoFingerprints, message).hint(
        "give --since a PDF for home, just as `punchboard build` wrote it; \
         a shop's file or a proof has none",
    )
}
