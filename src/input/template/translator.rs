//! Finding the column or variable that has a field's words in another language.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::field::{Field, Gap, Translation};
use crate::base::diagnostics::Result;

/// The file, the line and the name of a gap, by which gaps are listed.
type GapKey = (Option<String>, Option<usize>, String);

/// The language that a layout is built in, and what has been printed without a translation.
#[derive(Default)]
pub(crate) struct Translator {
    /// The endings of the names of translations, such as `_pt-br` and `_pt`, the best first.
    endings: Vec<String>,
    gaps: Mutex<BTreeMap<GapKey, Gap>>,
    has_printed: AtomicBool,
}

impl Translator {
    /// For the language with this `code`. Without one, nothing is translated.
    pub fn new(code: Option<&str>) -> Translator {
        let mut endings = Vec::new();
        if let Some(code) = code.map(|code| code.trim().replace('_', "-")) {
            let base = code.split('-').next().unwrap_or_default().to_lowercase();
            let spellings = [code.clone(), code.to_lowercase()];
            let spellings = spellings
                .iter()
                .flat_map(|one| [one.clone(), one.replace('-', "_")]);
            endings = spellings
                .chain([base])
                .map(|one| format!("_{one}"))
                .collect();
            endings.dedup();
        }

        Translator {
            endings,
            ..Translator::default()
        }
    }

    pub fn has_language(&self) -> bool {
        !self.endings.is_empty()
    }

    /// The names that a translation of the column `name` may have, the best first.
    pub fn column_names(&self, name: &str) -> impl Iterator<Item = String> {
        self.endings.iter().flat_map(move |ending| {
            let code = &ending[1..];
            ["_", "-", " "].map(|joint| format!("{name}{joint}{code}"))
        })
    }

    /// The same for a variable. One in a table, such as `kinds.imp`, may also be in `kinds_de`.
    pub fn variable_names(&self, name: &str) -> impl Iterator<Item = String> {
        self.endings.iter().flat_map(move |ending| {
            let ends = [name.len()]
                .into_iter()
                .chain(name.rmatch_indices('.').map(|(at, _)| at));
            ends.map(move |end| format!("{}{ending}{}", &name[..end], &name[end..]))
        })
    }

    /// Notes that `field` is printed as words.
    pub fn note_printed(&self, field: &Field) {
        let Some(translation) = &field.translation else {
            return;
        };
        self.has_printed.store(true, Ordering::Relaxed);

        for gap in &translation.gaps {
            let key = (
                gap.place.file().map(str::to_owned),
                gap.place.line(),
                gap.name.clone(),
            );
            self.gaps
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(key, gap.clone());
        }
    }

    /// Whether any words that have been printed have a column or variable in the language.
    pub fn has_printed(&self) -> bool {
        self.has_printed.load(Ordering::Relaxed)
    }

    /// The blank cells and variables for which the original has been printed, in order.
    pub fn gaps(&self) -> Vec<Gap> {
        let gaps = self.gaps.lock().unwrap_or_else(PoisonError::into_inner);
        gaps.values().cloned().collect()
    }
}

/// `original` with the first of these `candidates` that has words. Each comes with its name.
pub(super) fn with_translation(
    original: Field,
    candidates: impl Iterator<Item = (String, Result<Field>)>,
) -> Result<Field> {
    let mut gap = None;

    for (name, candidate) in candidates {
        let candidate = candidate?;
        if !candidate.is_blank() {
            let words = candidate.printed().clone();
            return Ok(original.translated(words, [&candidate].into_iter()));
        }
        gap = candidate
            .place
            .or_else(|| original.place.clone())
            .map(|place| Gap { name, place });
    }

    let Some(gap) = gap.filter(|_| !original.is_blank()) else {
        return Ok(original);
    };
    let translation = Translation {
        field: original.printed().clone(),
        gaps: vec![gap],
    };
    Ok(Field {
        translation: Some(Arc::new(translation)),
        ..original
    })
}
