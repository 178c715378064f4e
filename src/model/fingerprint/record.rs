//! The fingerprints that every PDF for home carries, and the JSON that they are stored as.

use std::collections::BTreeMap;

use lopdf::Document;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::v1;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::parallel;
use crate::model::asset::{open_pdf, unpacked};
use crate::model::page::{Page, TilePage};
use crate::model::piece::{DataRow, Imposition, Piece, components};
use crate::model::settings::PrintSettings;

/// The entry of a PDF's catalog that holds the fingerprints.
pub(crate) const CATALOG_KEY: &str = "Punchboard";

/// The newest version that is read, and the one that is written.
const VERSION: u32 = 1;

/// All that one PDF prints. It is stored as JSON:
///
/// ```json
/// {"version":1,"components":{"map":[["sheet A1","5f0c2a9b7d3e8146",1]]}}
/// ```
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Fingerprints {
    version: u32,
    /// The sheets or pieces of each component, by the component's name.
    #[serde(default)]
    pub components: BTreeMap<String, Vec<Record>>,
}

/// What is known of one sheet of a tiled piece, or of one small piece.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "StoredRecord", into = "StoredRecord")]
pub(crate) struct Record {
    /// What to call it when it is to be thrown away.
    pub name: String,
    pub fingerprint: String,
    pub copies: usize,
}

/// A [`Record`] as the JSON has it: an array of its name, fingerprint and copies.
#[derive(Clone, Serialize, Deserialize)]
struct StoredRecord(String, String, usize);

impl From<Record> for StoredRecord {
    fn from(record: Record) -> StoredRecord {
        StoredRecord(record.name, record.fingerprint, record.copies)
    }
}

impl From<StoredRecord> for Record {
    fn from(StoredRecord(name, fingerprint, copies): StoredRecord) -> Record {
        Record {
            name,
            fingerprint,
            copies,
        }
    }
}

impl Record {
    /// The record of a piece that is not tiled.
    pub fn of_piece(piece: &Piece, print: &PrintSettings) -> Record {
        let name = match &piece.row {
            Some(row) if row.name.is_empty() => format!("number {}", row.number),
            Some(row) => row.name.clone(),
            None => String::new(),
        };

        Record {
            name,
            fingerprint: v1::of_piece(piece, print),
            copies: piece.copies,
        }
    }

    fn of_sheet(tile: &TilePage, print: &PrintSettings) -> Record {
        Record {
            name: format!("sheet {}", tile.name),
            fingerprint: v1::of_sheet(tile, print),
            copies: 1,
        }
    }
}

impl Fingerprints {
    /// Takes the fingerprints of the tiles among `pages`, and of the `pieces` that are not tiled.
    pub fn new(pages: &[Page], pieces: &[Piece], print: &PrintSettings) -> Fingerprints {
        let mut records = RecordsByComponent::new();
        add_sheets(&mut records, pages, print);
        add_small_pieces(&mut records, pieces, print);

        let mut components = BTreeMap::new();
        for (component, records) in records {
            components.insert(component.to_owned(), records);
        }

        Fingerprints {
            version: VERSION,
            components,
        }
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

        // The version comes first, as a newer one may have another shape.
        if let Some(version) = json["version"].as_u64()
            && version > u64::from(VERSION)
        {
            return Err(newer_format(name));
        }

        serde_json::from_value(json).map_err(|_| no_fingerprints(name))
    }
}

/// The records so far, under the names of their components.
type RecordsByComponent<'a> = BTreeMap<&'a str, Vec<Record>>;

fn add_sheets<'a>(records: &mut RecordsByComponent<'a>, pages: &'a [Page], print: &PrintSettings) {
    let sheets = parallel::map(pages, |page| {
        page.tile().map(|tile| Record::of_sheet(tile, print))
    });

    for (page, sheet) in pages.iter().zip(sheets) {
        if let Some(sheet) = sheet {
            records.entry(&page.components[0]).or_default().push(sheet);
        }
    }
}

fn add_small_pieces<'a>(
    records: &mut RecordsByComponent<'a>,
    pieces: &'a [Piece],
    print: &PrintSettings,
) {
    let small_pieces: Vec<&Piece> = pieces.iter().filter(|piece| is_small(piece)).collect();
    let piece_records = parallel::map(&small_pieces, |piece| Record::of_piece(piece, print));
    for (piece, record) in small_pieces.iter().zip(piece_records) {
        records.entry(&piece.component).or_default().push(record);
    }

    for siblings in components(pieces) {
        if is_small(&siblings[0])
            && let Some(sibling_records) = records.get_mut(&*siblings[0].component)
        {
            number_shared_names(sibling_records, siblings);
        }
    }
}

fn is_small(piece: &Piece) -> bool {
    piece.imposition != Imposition::Tiled
}

/// Adds the row's number to a name that several of one component's `pieces` share, as the name
/// alone would not say which to throw away.
fn number_shared_names(records: &mut [Record], pieces: &[Piece]) {
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    for row in data_rows(pieces) {
        *uses.entry(&row.name).or_default() += 1;
    }

    for (record, row) in records.iter_mut().zip(data_rows(pieces)) {
        if let Some(&count) = uses.get(record.name.as_str())
            && count > 1
        {
            record.name += &format!(", number {}", row.number);
        }
    }
}

fn data_rows(pieces: &[Piece]) -> impl Iterator<Item = &DataRow> {
    pieces.iter().filter_map(|piece| piece.row.as_ref())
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
