//! `build` and `info`.

use std::path::{Path, PathBuf};

use super::args::{Build, Output, Query};
use super::{Outcome, summary, terminal};
use crate::diag::{Diagnostic, counted, listed};
use crate::document::Document;
use crate::files::FileNames;
use crate::layout::{Layout, Picture};
use crate::piece::Kind;

pub(super) fn build(args: &Build) -> Outcome {
    write(&args.query.load()?, &args.output, args.query.json)
}

/// Writes what `output` asks for, and says so.
pub(super) fn write(layout: &Layout, output: &Output, json: bool) -> Outcome {
    let ending = output
        .path
        .as_ref()
        .map(|path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase());
    let picture = match ending.as_deref() {
        Some("svg") => Picture::Svg,
        Some("png") => Picture::Png { dpi: output.dpi },
        _ => {
            return write_document(
                layout,
                output,
                ending.as_deref().is_none_or(|ending| ending == "pdf"),
                json,
            );
        }
    };
    let path = output.path.as_deref().unwrap_or(Path::new(""));
    if output.proof || !output.cutter.is_empty() || layout.shop.is_some() {
        return Err(Diagnostic::error(
            "unknown-output",
            format!("{} is a picture, which has no shop, proof or cutter files", path.display()),
        )
        .hint("give -o a PDF or a folder; --for home sets aside the layout's shop")
        .into());
    }
    let (files, warnings) = layout.save_pictures(path, picture, &terminal::Bar::new().reporter())?;
    terminal::diagnostics(&warnings);
    finish(summary::json(layout, &[], &warnings), &format!("Wrote {}.", named(&files)), &files, json)
}

fn write_document(layout: &Layout, output: &Output, may_be_pdf: bool, json: bool) -> Outcome {
    let document = if output.proof { Document::proof(layout)? } else { layout.build()? };
    let path = output.path.clone().unwrap_or_else(|| match &layout.shop {
        _ if output.proof => format!("{}-proof.pdf", layout.stem).into(),
        Some(shop) if !document.parts.is_empty() => {
            format!("{}-{}", layout.stem, FileNames::default().unique(&shop.name)).into()
        }
        _ => format!("{}.pdf", layout.stem).into(),
    });
    if document.parts.is_empty() && !may_be_pdf {
        return Err(Diagnostic::error(
            "unknown-output",
            format!("{} has no ending that says what to write", path.display()),
        )
        .hint("give -o a name that ends in .pdf, .svg or .png")
        .into());
    }
    let files = document.save_with(&path, &output.cutter, &terminal::Bar::new().reporter())?;
    terminal::diagnostics(document.warnings());
    let sides = document
        .pages
        .iter()
        .find_map(|page| page.duplex)
        .map(|flip| format!(", on both sides, flipping on the {flip}"));
    let next = match &layout.shop {
        _ if output.proof => String::new(),
        Some(shop) => format!(" for {}", shop.description),
        None => {
            format!(": {}. Print at 100%{}", counted(document.sheets(), "sheet"), sides.unwrap_or_default())
        }
    };
    let text = format!("{}\nWrote {}{next}.", summary::text(layout, &document), named(&files));
    finish(summary::json(layout, &document.pages, document.warnings()), &text, &files, json)
}

fn finish(mut answer: serde_json::Value, text: &str, files: &[PathBuf], json: bool) -> Outcome {
    answer["files"] = files.iter().map(|path| path.to_string_lossy()).collect();
    if json { terminal::json(&answer) } else { terminal::say(text) }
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
    for piece in document.pieces.iter().filter(|piece| piece.kind == Kind::Board && layout.shop.is_none()) {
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
