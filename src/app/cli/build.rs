//! `build` and `info`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::args::{Build, Output, Query};
use super::{Outcome, summary, terminal};
use crate::base::diagnostics::{Code, Diagnostic, Error, counted, listed};
use crate::base::limits;
use crate::engine::document::{Document, describe};
use crate::engine::layout::{Layout, Origin, Picture};
use crate::engine::save::FileNames;
use crate::input::disk;
use crate::model::fingerprint::Fingerprints;
use crate::model::piece::PieceKind;

pub(super) fn build(args: &Build) -> Outcome {
    let read = |path: &PathBuf| {
        Fingerprints::read(
            &disk::read(path, &limits::PDF_BYTES)?,
            &path.to_string_lossy(),
        )
    };
    let (old, mut origin) = (
        args.since.as_ref().map(read).transpose()?,
        Origin::find(&args.query.layout)?,
    );
    loop {
        let outcome = origin
            .load(&args.query.options())
            .and_then(|layout| write(&layout, &args.output, old.as_ref(), args.query.json));
        if !args.watch {
            // The process is about to end, and freeing a large deck piece by piece would only take time.
            return outcome.map(std::mem::forget);
        }
        outcome
            .map(drop)
            .unwrap_or_else(|error| terminal::diagnostics(error.diagnostics()));
        terminal::say("Waiting for changes; Ctrl+C stops.\n")?;
        crate::app::watch::wait_for_change(&origin.files, || false);
        origin = origin.afresh();
    }
}

/// Writes what `output` asks for, and says so. Gives the document, unless it wrote pictures.
pub(super) fn write(
    layout: &Layout,
    output: &Output,
    old: Option<&Fingerprints>,
    json: bool,
) -> Result<Option<Document>, Error> {
    if old.is_some() && layout.shop.is_some() {
        return Err(
            Diagnostic::error(Code::IdleFlag, "--since is for printing at home")
                .hint("leave it out; or set the layout's shop aside with --for home")
                .into(),
        );
    }
    output
        .path
        .iter()
        .filter(|_| old.is_some())
        .try_for_each(|path| needs_pdf(path, "what --since writes"))?;
    let ending = output.path.as_ref().map(|path| {
        path.extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    });
    if output.dpi.is_some() && ending.as_deref() != Some("png") {
        return Err(
            Diagnostic::error(Code::IdleFlag, "--dpi is for -o NAME.png only")
                .hint("leave it out: a PDF or SVG has no resolution, and a shop fixes its own")
                .into(),
        );
    }
    let picture = match ending.as_deref() {
        Some("svg") => Picture::Svg,
        Some("png") => Picture::Png {
            dpi: output.dpi.unwrap_or(300.0),
        },
        _ => {
            return write_document(
                layout,
                output,
                old,
                ending.as_deref().is_none_or(|ending| ending == "pdf"),
                json,
            );
        }
    };
    let path = output.path.as_deref().unwrap_or(Path::new(""));
    if output.proof || !output.cutter.is_empty() || layout.shop.is_some() {
        return Err(Diagnostic::error(
            Code::UnknownOutput,
            format!(
                "{} is a picture, which has no shop, proof or cutter files",
                path.display()
            ),
        )
        .hint("give -o a PDF or a folder; --for home sets aside the layout's shop")
        .into());
    }
    let pictures = layout.save_pictures(path, picture, &terminal::Bar::new().reporter())?;
    let (files, warnings) = (pictures.files(), pictures.warnings());
    terminal::diagnostics(warnings);
    finish(
        summary::json(layout, &[], warnings),
        &format!("Wrote {}.", named(files)),
        files,
        json,
    )
    .map(|()| None)
}

fn write_document(
    layout: &Layout,
    output: &Output,
    old: Option<&Fingerprints>,
    may_be_pdf: bool,
    json: bool,
) -> Result<Option<Document>, Error> {
    let (document, discards) = match old {
        Some(old) => Document::since(layout, old)?,
        None => (
            if output.proof {
                Document::proof(layout)?
            } else {
                layout.build()?
            },
            vec![],
        ),
    };
    let (mut answer, mut lines) = (serde_json::Value::Null, describe(&discards));
    if json {
        answer = summary::json(layout, &document.pages, document.warnings());
        old.into_iter()
            .for_each(|_| answer["discard"] = serde_json::json!(discards));
    }
    if old.is_some() && document.pages.is_empty() {
        terminal::diagnostics(document.warnings());
        lines.push(
            if discards.is_empty() {
                "Nothing has changed, so nothing was written."
            } else {
                "There is nothing new to print."
            }
            .into(),
        );
        return finish(answer, &lines.join("\n"), &[], json).map(|()| None);
    }
    let path = output.path.clone().unwrap_or_else(|| match &layout.shop {
        _ if output.proof => format!("{}-proof.pdf", layout.stem).into(),
        Some(shop) if !document.parts.is_empty() => format!(
            "{}-{}",
            layout.stem,
            FileNames::default().unique(&shop.name)
        )
        .into(),
        _ => format!("{}.pdf", layout.stem).into(),
    });
    if document.parts.is_empty() && !may_be_pdf {
        return Err(Diagnostic::error(
            Code::UnknownOutput,
            format!("{} has no ending that says what to write", path.display()),
        )
        .hint("give -o a name that ends in .pdf, .svg or .png")
        .into());
    }
    if path.exists() && layout.left_out().next().is_some() {
        layout.find_all_inputs();
    }
    let is_part = old.is_some() || layout.shop.is_some() || layout.left_out().next().is_some();
    let takes_usual_name = is_part && output.path.is_none() && !output.proof && path.is_file();
    let earlier: BTreeSet<PathBuf> = path
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.is_file())
        .collect();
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
            format!(
                ": {}. Print at 100%{}",
                counted(document.sheets(), "sheet"),
                sides.unwrap_or_default()
            )
        }
    };
    lines.extend([
        summary::text(layout, &document),
        format!("Wrote {}{next}.", named(&files)),
    ]);
    let gone: Vec<PathBuf> = earlier.into_iter().filter(|path| !path.exists()).collect();
    lines.extend(
        (!gone.is_empty()).then(|| format!("Removed what is no longer needed: {}.", named(&gone))),
    );
    lines.extend(takes_usual_name.then(|| {
        format!(
            "This replaces the earlier {}; -o keeps the two apart.",
            path.display()
        )
    }));
    finish(answer, &lines.join("\n"), &files, json).map(|()| Some(document))
}

/// Fails unless `path` is the name of a PDF.
pub(super) fn needs_pdf(path: &Path, what: &str) -> Result<(), Diagnostic> {
    if path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"))
    {
        return Ok(());
    }
    Err(
        Diagnostic::error(Code::UnknownOutput, format!("{what} is a PDF"))
            .hint("give -o a name that ends in .pdf"),
    )
}

fn finish(mut answer: serde_json::Value, text: &str, files: &[PathBuf], json: bool) -> Outcome {
    answer["files"] = files.iter().map(|path| path.to_string_lossy()).collect();
    if json {
        terminal::json(&answer)
    } else {
        terminal::say(text)
    }
}

fn named(files: &[PathBuf]) -> String {
    match files {
        [first, _, _, _, .., last] => {
            format!(
                "{} files, from {} to {}",
                files.len(),
                first.display(),
                last.display()
            )
        }
        few => listed(few.iter().map(|path| path.to_string_lossy()), "and"),
    }
}

pub(super) fn info(args: &Query) -> Outcome {
    let layout = args.load()?;
    let document = layout.build()?;
    terminal::diagnostics(document.warnings());
    let (mut answer, mut text) = (
        summary::json(&layout, &document.pages, document.warnings()),
        summary::text(&layout, &document),
    );
    if !document.pages.is_empty() {
        text += &format!("\n{} in all.", counted(document.sheets(), "sheet"));
    }
    for piece in document
        .pieces
        .iter()
        .filter(|piece| piece.kind == PieceKind::Board && layout.shop.is_none())
    {
        let (name, other) = (&piece.component, layout.imposer().alternatives(piece));
        if let (Some(straight @ 2..), Some(cells)) = (other.straight, other.cells) {
            text += &format!(
                "\n{name}: {straight} sheets with straight seams, {cells} with seams = \"cells\"."
            );
        }
        other
            .savings
            .iter()
            .for_each(|saving| text += &format!("\n{name}: {saving}."));
        if let Some(entry) = answer["components"]
            .as_array_mut()
            .into_iter()
            .flatten()
            .find(|entry| entry["name"] == **name)
        {
            entry["sheets_by_seams"] =
                serde_json::json!({ "straight": other.straight, "cells": other.cells });
        }
    }
    if args.json {
        terminal::json(&answer)
    } else {
        terminal::say(&text)
    }
}
