//! The fingerprints that every home PDF carries, and what has changed since an earlier one.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Document;
use crate::asset::{open_pdf, unpacked};
use crate::diag::{Diagnostic, Error, Result, listed};
use crate::export::pdf::LEDGER_KEY;
use crate::layout::Layout;
use crate::length::rounded;
use crate::page::Page;
use crate::parallel;
use crate::piece::{Kind, Piece, components};
use crate::profile::{Backs, Print};

/// The newest version that is read, and the one that is written.
const VERSION: u32 = 1;

/// Stored as JSON.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    version: u32,
    #[serde(default)]
    components: BTreeMap<String, Vec<Entry>>,
}

/// A board's sheet or a piece: its name, its fingerprint and how many there are of it.
#[derive(Clone, Serialize, Deserialize)]
struct Entry(String, String, usize);

/// Something printed earlier that is out of date.
#[derive(Serialize)]
pub(crate) struct Discard {
    pub component: String,
    pub name: String,
    pub count: usize,
}

/// Of some bytes, and of numbers to a ten-thousandth.
fn fingerprint(mut bytes: Vec<u8>, numbers: impl Iterator<Item = f64>) -> String {
    // Off the halves, where round numbers would waver.
    bytes.extend(numbers.flat_map(|number| ((number * 1e4 + 0.37).floor() as i64).to_le_bytes()));
    format!("{:016x}", xxh3_64(&bytes))
}

fn of_sheet(page: &Page, scale: [f64; 2]) -> Option<Entry> {
    let (look, name) = (page.look.as_ref()?(), page.name.as_ref()?);
    let cut = page.source.iter().flat_map(|part| part.rings()).flatten().flatten().map(|&mm| rounded(mm, 2));
    Some(Entry(
        format!("sheet {name}"),
        fingerprint(format!("{name} {look}").into_bytes(), cut.chain(scale)),
        1,
    ))
}

fn of_piece(piece: &Piece, print: &Print) -> Entry {
    // A back that was printed with another offset is in the wrong place.
    let is_duplex = piece.back.is_some() && print.backs != Backs::Fold;
    let (scale, offset) = (print.scale(), if is_duplex { print.back_offset() } else { kurbo::Vec2::ZERO });
    let faces = piece.faces().flat_map(|(art, _)| art.frame(piece.bled()).digest().to_le_bytes()).collect();
    let cut =
        piece.outline().into_iter().filter_map(|step| step.end_point()).flat_map(|point| [point.x, point.y]);
    let name = piece.row.as_ref().map_or(String::new(), |row| {
        if row.name.is_empty() { format!("number {}", row.number) } else { row.name.clone() }
    });
    Entry(name, fingerprint(faces, cut.chain(scale).chain([offset.x, offset.y])), piece.copies)
}

impl Ledger {
    /// The printer's scale counts, since what was printed at another does not match.
    pub(super) fn new(pages: &[Page], pieces: &[Piece], print: &Print) -> Ledger {
        let scale = print.scale();
        let sheets = parallel::map(pages, |page| Some((&page.components[0], of_sheet(page, scale)?)));
        let small = parallel::map(pieces, |piece| {
            (piece.kind != Kind::Board).then(|| (&piece.component, of_piece(piece, print)))
        });
        let mut ledger = Ledger { version: VERSION, ..Ledger::default() };
        for (component, entry) in sheets.into_iter().chain(small).flatten() {
            ledger.components.entry(component.to_string()).or_default().push(entry);
        }
        // A name that several pieces share would not say which to throw away.
        for own in components(pieces).filter(|own| own[0].kind != Kind::Board) {
            let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
            own.iter()
                .flat_map(|piece| &piece.row)
                .for_each(|row| *counts.entry(&row.name).or_default() += 1);
            let entries = ledger.components.get_mut(&*own[0].component).into_iter().flatten();
            for (Entry(name, ..), row) in entries.zip(own.iter().flat_map(|piece| &piece.row)) {
                if counts.get(name.as_str()) > Some(&1) {
                    *name += &format!(", number {}", row.number);
                }
            }
        }
        ledger
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        // Texts and numbers always serialise.
        serde_json::to_vec(self).unwrap_or_default()
    }

    pub fn read(pdf: &[u8], name: &str) -> Result<Ledger> {
        let document = open_pdf(pdf, name)?;
        let stream = document
            .catalog()
            .and_then(|catalog| catalog.get_deref(LEDGER_KEY.as_bytes(), &document)?.as_stream());
        let json = stream
            .ok()
            .and_then(|stream| {
                serde_json::from_slice::<serde_json::Value>(&unpacked(stream, name).ok()?).ok()
            })
            .unwrap_or_default();
        if json["version"].as_u64().is_some_and(|version| version > VERSION.into()) {
            return Err(Diagnostic::error("newer-format", format!("{name} was made by a newer punchboard"))
                .hint("update punchboard"));
        }
        serde_json::from_value(json).map_err(|_| {
            Diagnostic::error("no-fingerprints", format!("{name} has no fingerprints to compare with"))
                .hint("give --since a PDF for home, just as `punchboard build` wrote it; a shop's file or a proof has none")
        })
    }
}

impl Document {
    /// Only what `old` lacks, which has no pages if nothing changed; and what of `old` is out of date.
    pub(crate) fn since(layout: &Layout, old: &Ledger) -> Result<(Document, Vec<Discard>), Error> {
        let mut discards = Vec::new();
        let document = Document::made(layout, |document, report| {
            let mut ledger = document.for_home(layout, report)();
            // How many of each look are in the box already.
            let mut spare: BTreeMap<(String, String), usize> = BTreeMap::new();
            for (component, Entry(_, look, count)) in
                old.components.iter().flat_map(|(name, all)| all.iter().map(move |entry| (name, entry)))
            {
                *spare.entry((component.clone(), look.clone())).or_default() +=
                    count.min(&crate::limits::COPIES);
            }
            let mut lacking = |component: &str, Entry(_, look, count): &Entry| {
                let have = spare.get_mut(&(component.to_owned(), look.clone()));
                count
                    - have.map_or(0, |have| std::mem::replace(have, have.saturating_sub(*count)).min(*count))
            };
            let (mut pieces, mut sheets) = (Vec::new(), HashSet::new());
            for piece in &document.pieces {
                if piece.kind == Kind::Board {
                    let own = ledger.components.get(&*piece.component).into_iter().flatten();
                    let (new, kept): (Vec<&Entry>, Vec<&Entry>) =
                        own.partition(|entry| lacking(&piece.component, entry) > 0);
                    // A board that is put together afresh needs its guide again.
                    let names = new
                        .iter()
                        .map(|entry| entry.0.as_str())
                        .chain(kept.is_empty().then_some("sheet guide"));
                    sheets.extend(names.map(|name| (piece.component.clone(), name.to_owned())));
                    pieces.push(piece.clone());
                } else if let copies @ 1.. = lacking(&piece.component, &of_piece(piece, &layout.print)) {
                    pieces.push(Piece { copies, ..piece.clone() });
                }
            }
            for (component, entries) in &old.components {
                if !layout.is_chosen(component) {
                    ledger.components.insert(component.clone(), entries.clone());
                    continue;
                }
                for Entry(name, look, count) in entries {
                    let left = spare.entry((component.clone(), look.clone())).or_default();
                    let count = std::mem::replace(left, left.saturating_sub(*count)).min(*count);
                    discards.extend((count > 0).then(|| Discard {
                        component: component.clone(),
                        name: name.clone(),
                        count,
                    }));
                }
            }
            let is_new = |page: &Page| {
                page.name.as_ref().is_none_or(|name| {
                    sheets.contains(&(page.components[0].clone(), format!("sheet {name}")))
                })
            };
            document.pages = layout.press().impose_some(&pieces, &is_new, report);
            document.setup.ledger = Some(std::sync::Arc::new(move || ledger.bytes()));
            Ok(())
        })?;
        Ok((document, discards))
    }
}

/// One line for each component.
pub(crate) fn describe(discards: &[Discard]) -> Vec<String> {
    let one = |item: &Discard| {
        if item.name.starts_with("sheet ") && item.count == 1 {
            item.name.clone()
        } else {
            format!("{} × \"{}\"", item.count, item.name)
        }
    };
    discards
        .chunk_by(|a, b| a.component == b.component)
        .map(|all| format!("Throw away from {}: {}.", all[0].component, listed(all.iter().map(one), "and")))
        .collect()
}
