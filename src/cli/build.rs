//! `build` and `info`.

use std::path::PathBuf;

use super::args::{Build, Query};
use super::{Outcome, summary, terminal};
use crate::diag::{Diagnostic, counted, listed};
use crate::layout::Picture;

pub(super) fn build(args: &Build) -> Outcome {
    let layout = args.query.load()?;
    let path = args.output.clone().unwrap_or_else(|| PathBuf::from(format!("{}.pdf", layout.stem)));
    let picture = match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "pdf" => None,
        "svg" => Some(Picture::Svg),
        "png" => Some(Picture::Png { dpi: args.dpi }),
        _ => {
            return Err(Diagnostic::error(
                "unknown-output",
                format!("{} has no ending that says what to write", path.display()),
            )
            .hint("give -o a name that ends in .pdf, .svg or .png")
            .into());
        }
    };
    let (mut answer, text, files);
    if let Some(picture) = picture {
        let warnings;
        (files, warnings) = layout.save_pictures(&path, picture)?;
        terminal::diagnostics(&warnings);
        answer = summary::json(&layout, &[], &warnings);
        text = format!("Wrote {}.", named(&files));
    } else {
        let document = layout.build()?;
        document.save(&path)?;
        terminal::diagnostics(document.warnings());
        files = vec![path];
        answer = summary::json(&layout, &document.pages, document.warnings());
        let sheets = counted(document.sheets(), "sheet");
        text = format!(
            "{}\nWrote {}: {sheets}. Print at 100%.",
            summary::text(&layout, &document),
            named(&files)
        );
    }
    answer["files"] = files.iter().map(|path| path.to_string_lossy()).collect();
    if args.query.json { terminal::json(&answer) } else { terminal::say(&text) }
}

fn named(files: &[PathBuf]) -> String {
    match files {
        [first, _, _, _, .., last] => {
            format!("{} files, from {} to {}", files.len(), first.display(), last.display())
        }
        few => listed(few.iter().map(|path| path.to_string_lossy()), "and"),
    }
}

pub(super) fn info(args: &Query) -> Outcome {
    let layout = args.load()?;
    let document = layout.build()?;
    terminal::diagnostics(document.warnings());
    if args.json {
        return terminal::json(&summary::json(&layout, &document.pages, document.warnings()));
    }
    terminal::say(&format!(
        "{}\n{} in all.",
        summary::text(&layout, &document),
        counted(document.sheets(), "sheet")
    ))
}
