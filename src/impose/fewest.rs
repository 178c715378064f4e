//! Choosing among ways to use the paper.

use crate::base::diagnostics::Result;

/// The first of the shortest `plans`, each of which is a list of sheets. If they all failed, this
/// gives the first one's error.
pub(super) fn with_fewest_sheets<Sheet>(
    plans: impl IntoIterator<Item = Result<Vec<Sheet>>>,
) -> Result<Vec<Sheet>> {
    let best = plans.into_iter().min_by_key(|plan| match plan {
        Ok(sheets) => sheets.len(),
        Err(_) => usize::MAX,
    });
    best.unwrap_or(Ok(Vec::new()))
}
