//! What a build amounts to, for people and as JSON.

use serde_json::{Value, json};

use super::terminal;
use crate::diag::{Diagnostic, Error, Severity, counted};
use crate::document::Document;
use crate::layout::Layout;
use crate::length::{Length, Size, rounded};
use crate::page::Page;
use crate::polygons::Polygons;

/// Without the noise of floating point.
pub(super) fn mm(length: Length) -> f64 {
    rounded(length.mm(), 6)
}

fn size(size: Size) -> Value {
    json!([mm(size.width), mm(size.height)])
}

fn pages_of<'a>(pages: &'a [Page], name: &'a str) -> impl Iterator<Item = &'a Page> {
    pages.iter().filter(move |page| &*page.component == name)
}

pub(super) fn text(layout: &Layout, document: &Document) -> String {
    let rows = layout.chosen_boards().map(|board| {
        let pages: Vec<&Page> = pages_of(&document.pages, &board.name).collect();
        let tiles: Vec<&&Page> = pages.iter().filter(|page| page.source.is_some()).collect();
        let way = match tiles.iter().filter(|page| page.size.width > page.size.height).count() {
            0 => "portrait",
            turned if turned == tiles.len() => "landscape",
            _ => "mixed",
        };
        vec![
            board.name.to_string(),
            board.size.to_string(),
            board.atlas().map_or(String::new(), |atlas| {
                format!("{} of {}", counted(atlas.grid.count(), "cell"), atlas.grid.plan().cell)
            }),
            format!("{}, {} {way}", counted(pages.len(), "sheet"), layout.print.paper()),
        ]
    });
    terminal::table(&rows.collect::<Vec<_>>())
}

/// `pages` is empty for pictures.
pub(super) fn json(layout: &Layout, pages: &[Page], warnings: &[Diagnostic]) -> Value {
    let components = layout.chosen_boards().map(|board| {
        json!({
            "name": &*board.name,
            "kind": "board",
            "width_mm": mm(board.size.width),
            "height_mm": mm(board.size.height),
            "cells": board.atlas().map_or(0, |atlas| atlas.grid.count()),
            "cell_mm": board.atlas().map(|atlas| size(atlas.grid.plan().cell)),
            "sheets": pages_of(pages, &board.name).count(),
        })
    });
    let ring = |corners: &Vec<[f64; 2]>| {
        json!(corners.iter().map(|corner| corner.map(|mm| rounded(mm, 4))).collect::<Vec<_>>())
    };
    let sheets = pages.len();
    let pages = pages.iter().map(|page| {
        let source = page
            .source
            .as_ref()
            .map(Polygons::bounds)
            .map(|part| [part.x0, part.y0, part.width(), part.height()].map(|mm| rounded(mm, 6)));
        json!({
            "component": &*page.component,
            "side": "front",
            "size_mm": size(page.size),
            "source_mm": source,
            "sheet": page.name,
        "outline_mm": page.source.as_ref().map(|part| part.rings().iter().map(ring).collect::<Value>()),
        })
    });
    json!({
        "sheets": sheets,
        "components": components.collect::<Value>(),
        "pages": pages.collect::<Value>(),
        "warnings": warnings.iter().map(diagnostic).collect::<Value>(),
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
