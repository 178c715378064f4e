//! What a build amounts to, for people and as JSON.

use serde_json::{Value, json};

use super::terminal;
use crate::diag::{Diagnostic, Error, Severity, counted};
use crate::document::Document;
use crate::layout::Layout;
use crate::length::{Length, Size, rounded};
use crate::page::Page;

/// Without the noise of floating point.
pub(super) fn mm(length: Length) -> f64 {
    rounded(length.mm(), 6)
}

fn size(size: Size) -> Value {
    json!([mm(size.width), mm(size.height)])
}

fn pages_of<'a>(document: &'a Document, name: &'a str) -> impl Iterator<Item = &'a Page> {
    document.pages.iter().filter(move |page| &*page.component == name)
}

pub(super) fn text(layout: &Layout, document: &Document) -> String {
    let rows = layout.boards.iter().map(|board| {
        let pages: Vec<&Page> = pages_of(document, &board.name).collect();
        let way = match pages.iter().filter(|page| page.size.width > page.size.height).count() {
            0 => "portrait",
            turned if turned == pages.len() => "landscape",
            _ => "mixed",
        };
        vec![
            board.name.to_string(),
            board.grid.size().to_string(),
            format!("{} of {}", counted(board.grid.count(), "cell"), board.grid.plan().cell),
            format!("{}, {} {way}", counted(pages.len(), "sheet"), layout.print.paper()),
        ]
    });
    terminal::table(&rows.collect::<Vec<_>>())
}

pub(super) fn json(layout: &Layout, document: &Document) -> Value {
    let components = layout.boards.iter().map(|board| {
        json!({
            "name": &*board.name,
            "kind": "board",
            "width_mm": mm(board.grid.size().width),
            "height_mm": mm(board.grid.size().height),
            "cells": board.grid.count(),
            "cell_mm": size(board.grid.plan().cell),
            "sheets": pages_of(document, &board.name).count(),
        })
    });
    let pages = document.pages.iter().map(|page| {
        let source =
            page.source.map(|part| [part.x0, part.y0, part.width(), part.height()].map(|mm| rounded(mm, 6)));
        json!({
            "component": &*page.component,
            "side": "front",
            "size_mm": size(page.size),
            "source_mm": source,
            "sheet": page.name,
        })
    });
    json!({
        "sheets": document.sheets(),
        "components": components.collect::<Value>(),
        "pages": pages.collect::<Value>(),
        "warnings": document.warnings().iter().map(diagnostic).collect::<Value>(),
    })
}

fn diagnostic(diagnostic: &Diagnostic) -> Value {
    json!({
        "code": diagnostic.code(),
        "message": diagnostic.message(),
        "file": diagnostic.file(),
        "line": diagnostic.line(),
        "notes": diagnostic.notes().collect::<Value>(),
        "hints": diagnostic.hints().collect::<Value>(),
    })
}

pub(super) fn failure(error: &Error) -> Value {
    let of = |severity| {
        error.diagnostics().iter().filter(|d| d.severity() == severity).map(diagnostic).collect::<Value>()
    };
    json!({ "errors": of(Severity::Error), "warnings": of(Severity::Warning) })
}
