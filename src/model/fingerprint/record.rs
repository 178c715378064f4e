//! The fingerprints that every PDF for home carries.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::v1::of_frame;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::rounded;
use crate::base::parallel;
use crate::model::asset::{open_pdf, unpacked};
use crate::model::page::Page;
use crate::model::piece::{Imposition, Piece, components};
use crate::model::settings::{Backs, PrintSettings};

/// The entry of a PDF's catalog that holds the fingerprints.
pub(crate) const CATALOG_KEY: &str = "Punchboard";

/// The newest version that is read, and the one that is written.
const VERSION: u32 = 1;

/// Stored as JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Fingerprints {
    version: u32,
    #[serde(default)]
    pub components: BTreeMap<String, Vec<Entry>>,
}

/// A board's sheet or a piece: its name, its fingerprint and how many there are of it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entry(pub String, pub String, pub usize);

/// Of some bytes, and of numbers to a ten-thousandth.
fn hash(mut bytes: Vec<u8>, numbers: impl Iterator<Item = f64>) -> String {
    // Off the halves, where round numbers would waver.
    bytes.extend(numbers.flat_map(|number| ((number * 1e4 + 0.37).floor() as i64).to_le_bytes()));
    format!("{:016x}", xxh3_64(&bytes))
}

fn of_sheet(page: &Page, scale: [f64; 2]) -> Option<Entry> {
    let (look, name) = ((page.tile()?.fingerprint)(), &page.tile()?.name);
    let cut = page
        .tile()?
        .shows
        .rings()
        .iter()
        .flatten()
        .flatten()
        .map(|&mm| rounded(mm, 2));
    Some(Entry(
        format!("sheet {name}"),
        hash(format!("{name} {look}").into_bytes(), cut.chain(scale)),
        1,
    ))
}

pub(crate) fn of_piece(piece: &Piece, print: &PrintSettings) -> Entry {
    // A back that was printed with another offset is in the wrong place.
    let is_duplex = piece.back.is_some() && print.backs != Backs::Fold;
    let (scale, offset) = (
        print.scale(),
        if is_duplex {
            print.back_offset()
        } else {
            kurbo::Vec2::ZERO
        },
    );
    let faces = piece
        .faces()
        .flat_map(|(art, _)| of_frame(&art.frame(piece.bleed_box())).to_le_bytes())
        .collect();
    let cut = piece
        .outline
        .path()
        .into_iter()
        .filter_map(|step| step.end_point())
        .flat_map(|point| [point.x, point.y]);
    let name = piece.row.as_ref().map_or(String::new(), |row| {
        if row.name.is_empty() {
            format!("number {}", row.number)
        } else {
            row.name.clone()
        }
    });
    Entry(
        name,
        hash(faces, cut.chain(scale).chain([offset.x, offset.y])),
        piece.copies,
    )
}

impl Fingerprints {
    /// The printer's scale counts, since what was printed at another does not match.
    pub fn new(pages: &[Page], pieces: &[Piece], print: &PrintSettings) -> Fingerprints {
        let scale = print.scale();
        let sheets = parallel::map(pages, |page| {
            Some((&page.components[0], of_sheet(page, scale)?))
        });
        let small = parallel::map(pieces, |piece| {
            (piece.imposition != Imposition::Tiled)
                .then(|| (&piece.component, of_piece(piece, print)))
        });
        let mut ledger = Fingerprints {
            version: VERSION,
            ..Fingerprints::default()
        };
        for (component, entry) in sheets.into_iter().chain(small).flatten() {
            ledger
                .components
                .entry(component.to_string())
                .or_default()
                .push(entry);
        }
        // A name that several pieces share would not say which to throw away.
        for own in components(pieces).filter(|own| own[0].imposition != Imposition::Tiled) {
            let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
            own.iter()
                .flat_map(|piece| &piece.row)
                .for_each(|row| *counts.entry(&row.name).or_default() += 1);
            let entries = ledger
                .components
                .get_mut(&*own[0].component)
                .into_iter()
                .flatten();
            for (Entry(name, ..), row) in entries.zip(own.iter().flat_map(|piece| &piece.row)) {
                if counts.get(name.as_str()) > Some(&1) {
                    *name += &format!(", number {}", row.number);
                }
            }
        }
        ledger
    }

    pub fn bytes(&self) -> Vec<u8> {
        // Texts and numbers always serialise.
        serde_json::to_vec(self).unwrap_or_default()
    }

    pub fn read(pdf: &[u8], name: &str) -> Result<Fingerprints> {
        let document = open_pdf(pdf, name)?;
        let stream = document.catalog().and_then(|catalog| {
            catalog
                .get_deref(CATALOG_KEY.as_bytes(), &document)?
                .as_stream()
        });
        let json = stream
            .ok()
            .and_then(|stream| {
                serde_json::from_slice::<serde_json::Value>(&unpacked(stream, name).ok()?).ok()
            })
            .unwrap_or_default();
        if json["version"]
            .as_u64()
            .is_some_and(|version| version > VERSION.into())
        {
            return Err(Diagnostic::error(
                Code::NewerFormat,
                format!("{name} was made by a newer punchboard"),
            )
            .hint("update punchboard"));
        }
        serde_json::from_value(json).map_err(|_| {
            Diagnostic::error(Code::NoFingerprints, format!("{name} has no fingerprints to compare with"))
                .hint("give --since a PDF for home, just as `punchboard build` wrote it; a shop's file or a proof has none")
        })
    }
}
