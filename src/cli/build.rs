//! `build` and `info`.

use std::path::{Path, PathBuf};

use super::args::{Build, Query};
use super::{Outcome, summary, terminal};
use crate::diag::{Diagnostic, counted, listed};
use crate::layout::{Layout, Picture};
use crate::piece::Kind;

pub(super) const USUAL_DPI: f64 = 300.0;

pub(super) fn build(args: &Build) -> Outcome {
    let layout = args.query.load()?;
    let path = args.output.clone().unwrap_or_else(|| PathBuf::from(format!("{}.pdf", layout.stem)));
    write(&layout, &path, args.dpi, args.query.json)
}

/// Writes what `path`'s ending asks for, and says so.
pub(super) fn write(layout: &Layout, path: &Path, dpi: f64, json: bool) -> Outcome {
    let picture = match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "pdf" => None,
        "svg" => Some(Picture::Svg),
        "png" => Some(Picture::Png { dpi }),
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
        (files, warnings) = layout.save_pictures(path, picture)?;
        terminal::diagnostics(&warnings);
        answer = summary::json(layout, &[], &warnings);
        text = format!("Wrote {}.", named(&files));
    } else {
        let document = layout.build()?;
        document.save(path)?;
        terminal::diagnostics(document.warnings());
        files = vec![path.to_owned()];
        answer = summary::json(layout, &document.pages, document.warnings());
        let sides = match document.pages.iter().find_map(|page| page.duplex) {
            Some(flip) => format!(", on both sides, flipping on the {flip}"),
            None => String::new(),
        };
        let sheets = counted(document.sheets(), "sheet");
        text = format!(
            "{}\nWrote {}: {sheets}. Print at 100%{sides}.",
            summary::text(layout, &document),
            named(&files)
        );
    }
    answer["files"] = files.iter().map(|path| path.to_string_lossy()).collect();
    if json { terminal::json(&answer) } else { terminal::say(&text) }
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
    let (mut answer, mut text) =
        (summary::json(&layout, &document.pages, document.warnings()), summary::text(&layout, &document));
    text += &format!("\n{} in all.", counted(document.sheets(), "sheet"));
    for piece in document.pieces.iter().filter(|piece| piece.kind == Kind::Board) {
        let (name, other) = (&piece.component, layout.press().alternatives(piece));
        if let (Some(straight @ 2..), Some(cells)) = (other.straight, other.cells) {
            text +=
                &format!("\n{name}: {straight} sheets with straight seams, {cells} with seams = \"cells\".");
        }
        other.savings.iter().for_each(|saving| text += &format!("\n{name}: {saving}."));
        if let Some(entry) =
            answer["components"].as_array_mut().into_iter().flatten().find(|entry| entry["name"] == **name)
        {
            entry["sheets_by_seams"] =
                serde_json::json!({ "straight": other.straight, "cells": other.cells });
            entry["savings"] = other.savings.into();
        }
    }
    if args.json { terminal::json(&answer) } else { terminal::say(&text) }
}
