//! What has changed since an earlier PDF.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::Document;
use crate::base::diagnostics::{Error, listed};
use crate::engine::layout::Layout;
use crate::model::fingerprint::{Entry, Fingerprints, of_piece};
use crate::model::page::{Page, PageRole};
use crate::model::piece::{Imposition, Piece};

/// Something printed earlier that is out of date.
#[derive(Serialize)]
pub(crate) struct Discard {
    pub component: String,
    pub name: String,
    pub count: usize,
}

impl Document {
    /// Only what `old` lacks, which has no pages if nothing changed; and what of `old` is out of date.
    pub(crate) fn since(
        layout: &Layout,
        old: &Fingerprints,
    ) -> Result<(Document, Vec<Discard>), Error> {
        let mut discards = Vec::new();
        let document = Document::made(layout, |document, report| {
            let mut ledger = document.for_home(layout, report)();
            // How many of each look are in the box already.
            let mut spare: BTreeMap<(String, String), usize> = BTreeMap::new();
            for (component, Entry(_, look, count)) in old
                .components
                .iter()
                .flat_map(|(name, all)| all.iter().map(move |entry| (name, entry)))
            {
                *spare.entry((component.clone(), look.clone())).or_default() +=
                    count.min(&crate::base::limits::COPIES);
            }
            let mut lacking = |component: &str, Entry(_, look, count): &Entry| {
                let have = spare.get_mut(&(component.to_owned(), look.clone()));
                count
                    - have.map_or(0, |have| {
                        std::mem::replace(have, have.saturating_sub(*count)).min(*count)
                    })
            };
            let (mut pieces, mut sheets) = (Vec::new(), HashSet::new());
            for piece in &document.pieces {
                if piece.imposition == Imposition::Tiled {
                    let own = ledger
                        .components
                        .get(&*piece.component)
                        .into_iter()
                        .flatten();
                    let (new, kept): (Vec<&Entry>, Vec<&Entry>) =
                        own.partition(|entry| lacking(&piece.component, entry) > 0);
                    // A board that is put together afresh needs its guide again.
                    let names = new
                        .iter()
                        .map(|entry| entry.0.as_str())
                        .chain(kept.is_empty().then_some("sheet guide"));
                    sheets.extend(names.map(|name| (piece.component.clone(), name.to_owned())));
                    pieces.push(piece.clone());
                } else if let copies @ 1.. =
                    lacking(&piece.component, &of_piece(piece, &layout.print))
                {
                    pieces.push(Piece {
                        copies,
                        ..piece.clone()
                    });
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
                (if matches!(page.role, PageRole::Guide) {
                    Some("guide")
                } else {
                    page.tile().map(|tile| tile.name.as_str())
                })
                .is_none_or(|name| {
                    sheets.contains(&(page.components[0].clone(), format!("sheet {name}")))
                })
            };
            document.pages = layout.imposer().impose_some(&pieces, &is_new, report);
            document.setup.fingerprints = Some(std::sync::Arc::new(move || ledger.bytes()));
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
        .map(|all| {
            format!(
                "Throw away from {}: {}.",
                all[0].component,
                listed(all.iter().map(one), "and")
            )
        })
        .collect()
}
