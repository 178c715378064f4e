//! `build` and `info`.

use std::path::PathBuf;

use super::args::{Build, Query};
use super::{Outcome, summary, terminal};
use crate::diag::{Diagnostic, counted};

pub(super) fn build(args: &Build) -> Outcome {
    let layout = args.query.load()?;
    let document = layout.build()?;
    let path = args.output.clone().unwrap_or_else(|| PathBuf::from(format!("{}.pdf", layout.stem)));
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdf")) {
        return Err(Diagnostic::error("unknown-output", format!("{} does not end in .pdf", path.display()))
            .hint("give -o a name that ends in .pdf")
            .into());
    }
    document.save(&path)?;
    terminal::diagnostics(document.warnings());
    if args.query.json {
        let mut answer = summary::json(&layout, &document);
        answer["files"] = serde_json::json!([path.to_string_lossy()]);
        return terminal::json(&answer);
    }
    let sheets = counted(document.sheets(), "sheet");
    terminal::say(&format!(
        "{}\nWrote {}: {sheets}. Print at 100%.",
        summary::text(&layout, &document),
        path.display()
    ))
}

pub(super) fn info(args: &Query) -> Outcome {
    let layout = args.load()?;
    let document = layout.build()?;
    terminal::diagnostics(document.warnings());
    if args.json {
        return terminal::json(&summary::json(&layout, &document));
    }
    terminal::say(&format!(
        "{}\n{} in all.",
        summary::text(&layout, &document),
        counted(document.sheets(), "sheet")
    ))
}
