//! What a build amounts to, for people and as JSON.

use serde_json::{Value, json};

use super::terminal;
use crate::base::diagnostics::{Diagnostic, Error, Severity, counted};
use crate::base::length::{Length, Size, rounded};
use crate::design::component::Component;
use crate::engine::document::Document;
use crate::engine::layout::Layout;
use crate::model::page::PageRole;
use crate::model::page::{Page, sheets};
use crate::model::piece::PieceKind;

/// Without the noise of floating point.
pub(super) fn mm(length: Length) -> f64 {
    rounded(length.mm(), 6)
}

fn size(size: Size) -> Value {
    json!([mm(size.width), mm(size.height)])
}

fn pages_of<'a>(pages: &'a [Page], component: &'a Component) -> impl Iterator<Item = &'a Page> {
    pages
        .iter()
        .filter(move |page| page.components.contains(component.name()))
}

pub(super) fn text(layout: &Layout, document: &Document) -> String {
    let rows = layout.chosen().map(|component| {
        let pages = || pages_of(&document.pages, component);
        let is_turned = |page: &Page| page.size.width > page.size.height;
        let printed =
            || pages().filter(|page| !page.is_back() && !matches!(page.role, PageRole::Guide));
        let way = match (printed().any(is_turned), printed().all(is_turned)) {
            (false, _) => "portrait",
            (_, true) => "landscape",
            _ => "mixed",
        };
        let contents = match component {
            Component::Board(board) => board.cells().map_or(String::new(), |atlas| {
                format!(
                    "{} of {}",
                    counted(atlas.count(), "cell"),
                    atlas.cell_size()
                )
            }),
            Component::Deck(deck) => counted(deck.count(), deck.kind.noun()),
        };
        let paper = match &layout.shop {
            Some(_) if document.pages.is_empty() => String::new(),
            None if pages().next().is_none() => "nothing to print".to_owned(),
            _ if pages().any(|page| page.bleed().is_some()) || pages().next().is_none() => {
                counted(pages().count(), "page")
            }
            _ => format!(
                "{}, {} {way}",
                counted(sheets(pages()), "sheet"),
                layout.print.paper()
            ),
        };
        vec![
            component.name().to_string(),
            component.size().to_string(),
            contents,
            paper,
        ]
    });
    terminal::table(&rows.collect::<Vec<_>>())
}

/// `pages` is empty for pictures.
pub(super) fn json(layout: &Layout, pages: &[Page], warnings: &[Diagnostic]) -> Value {
    let components = layout.chosen().map(|component| {
        let mut entry = json!({
            "name": **component.name(),
            "kind": "board",
            "width_mm": mm(component.size().width),
            "height_mm": mm(component.size().height),
            "sheets": sheets(pages_of(pages, component)),
        });
        match component {
            Component::Board(board) => {
                entry["cells"] = board.cells().map_or(0, |atlas| atlas.count()).into();
                entry["cell_mm"] = board.cells().map(|atlas| size(atlas.cell_size())).into();
            }
            Component::Deck(deck) => {
                entry["kind"] = if deck.kind == PieceKind::Card {
                    "deck"
                } else {
                    "tokens"
                }
                .into();
                entry["pieces"] = deck.count().into();
            }
        }
        entry
    });
    let ring = |corners: &Vec<[f64; 2]>| {
        json!(
            corners
                .iter()
                .map(|corner| corner.map(|mm| rounded(mm, 4)))
                .collect::<Vec<_>>()
        )
    };
    let sheets = sheets(pages);
    let pages = pages.iter().map(|page| {
        let source = page.tile().map(|tile| tile.shows.bounds())
            .map(|part| [part.x0, part.y0, part.width(), part.height()].map(|mm| rounded(mm, 6)));
        json!({
            "component": *page.components[0],
            "components": page.components.iter().map(|name| &**name).collect::<Value>(),
            "side": page.side.name(),
            "size_mm": size(page.size),
            "source_mm": source,
            "sheet": if matches!(page.role, PageRole::Guide) { Some("guide") } else { page.tile().map(|tile| tile.name.as_str()) },
            "outline_mm": page.tile().map(|tile| tile.shows.rings().iter().map(ring).collect::<Value>()),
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
        "data_column": diagnostic.data_column(),
        "notes": diagnostic.notes().collect::<Value>(),
        "hints": diagnostic.hints().collect::<Value>(),
    })
}

pub(super) fn failure(error: &Error) -> Value {
    let of = |severity| {
        error
            .diagnostics()
            .iter()
            .filter(|d| d.severity() == severity)
            .map(diagnostic)
            .collect::<Value>()
    };
    json!({ "errors": of(Severity::Error), "warnings": of(Severity::Warning) })
}
