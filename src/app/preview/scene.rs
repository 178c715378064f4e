//! One build of the layout, spread out for looking at.

use std::sync::Arc;

use kurbo::{Point, Rect, Vec2};
use serde_json::{Value, json};

use crate::base::color::Color;
use crate::base::diagnostics::{Error, Result, counted};
use crate::base::length::{MM_PER_INCH, Size, rounded};
use crate::design::component::Component;
use crate::engine::document::Document;
use crate::engine::layout::Layout;
use crate::export::png::{self, Canvas};
use crate::model::cells::Cells;
use crate::model::faces::named_faces;
use crate::model::frame::{Frame, Item};
use crate::model::page::sheets;
use crate::model::piece::{Piece, components};
use crate::model::raster::Renderer;

/// A picture of this size, and how to draw a part of it.
type Thing = (Size, Box<dyn Fn(Rect) -> Frame + Send + Sync>);

/// A board, a deck's faces or all the pages, on a table.
struct View {
    things: Vec<(Vec2, Thing)>,
    atlas: Option<Arc<Cells>>,
}

pub(super) struct Scene {
    pub document: Document,
    views: Vec<View>,
    /// All that the page needs beside pictures.
    pub description: Value,
}

impl View {
    /// In rows of `columns`. Gives the size of it all too.
    fn new(things: Vec<Thing>, columns: usize, atlas: Option<Arc<Cells>>) -> (View, [f64; 2]) {
        let largest = things.iter().fold(kurbo::Size::ZERO, |most, (size, _)| {
            most.max(size.rect().size())
        });
        let pitch = largest.to_vec2() + Vec2::splat(largest.min_side() * 0.08);
        let spots = (0..).map(|n: usize| {
            Vec2::new(
                (n % columns) as f64 * pitch.x,
                (n / columns) as f64 * pitch.y,
            )
        });
        let things: Vec<(Vec2, Thing)> = spots.zip(things).collect();
        let all = things.iter().fold(Rect::ZERO, |all, (spot, (size, _))| {
            all.union(size.rect() + *spot)
        });
        (View { things, atlas }, [all.x1, all.y1])
    }
}

fn faces(pieces: &[Piece]) -> Vec<Thing> {
    let thing = |(piece, art, _): (&Piece, &Arc<dyn crate::model::piece::FaceArt>, _)| -> Thing {
        let (art, outline) = (art.clone(), piece.outline.path());
        let draw = move |part| {
            Frame::new(vec![
                Item::filled(outline.clone(), Color::WHITE),
                art.frame(part).group().clipped(outline.clone()).into(),
            ])
        };
        (piece.size(), Box::new(draw))
    };
    named_faces(pieces, false).into_iter().map(thing).collect()
}

impl Scene {
    pub fn new(layout: Layout) -> Result<Scene, Error> {
        let document = layout.build()?;
        let (mut views, mut described) = (Vec::new(), Vec::new());
        for pieces in components(&document.pieces) {
            let (first, things) = (&pieces[0], faces(pieces));
            let columns = ((things.len() as f64 * 2.0).sqrt().ceil() as usize).min(10);
            let (view, size) = View::new(things, columns, first.cells.clone());
            let pages = || {
                document
                    .pages
                    .iter()
                    .filter(|page| page.components.contains(&first.component))
            };
            let seams = pages().filter_map(|page| {
                Some(json!({ "name": page.tile()?.name, "rings": page.tile()?.shows.rings() }))
            });
            let board = layout
                .chosen()
                .filter_map(Component::as_board)
                .find(|board| board.name == first.component);
            let contents = match &first.cells {
                Some(atlas) => {
                    format!(
                        "{} of {}",
                        counted(atlas.count(), "cell"),
                        atlas.cell_size()
                    )
                }
                None => counted(
                    pieces.iter().map(|piece| piece.copies).sum(),
                    first.kind.noun(),
                ),
            };
            let lengths = board
                .iter()
                .flat_map(|board| board.size_keys())
                .map(|(key, length)| json!({ "key": key, "value": rounded(length.mm(), 2), "unit": "mm" }));
            let counts = board
                .iter()
                .flat_map(|board| board.count_keys())
                .map(|(key, count)| json!({ "key": key, "value": count, "unit": "" }));
            described.push(json!({
                "name": *first.component, "kind": first.kind.noun(), "size": size, "has_cells": first.cells.is_some(),
                "facts": [first.size().to_string(), contents, counted(sheets(pages()), "sheet")],
                "seams": seams.collect::<Value>(), "controls": lengths.chain(counts).collect::<Value>(),
            }));
            views.push(view);
        }
        let page = |page: &crate::model::page::Page| -> Thing {
            let (draw, paper) = (page.draw.clone(), page.size.rect());
            (
                page.size,
                Box::new(move |_| {
                    Frame::new(vec![
                        Item::filled(paper, Color::WHITE),
                        draw().group().into(),
                    ])
                }),
            )
        };
        let (view, size) = View::new(document.pages.iter().map(page).collect(), 4, None);
        let facts = [
            layout.print.paper().to_string(),
            counted(document.pages.len(), "page"),
            counted(document.sheets(), "sheet"),
        ];
        described.push(json!({ "name": "Sheets", "kind": "sheets", "size": size, "facts": facts, "seams": [], "controls": [] }));
        views.push(view);
        let swatch =
            |(name, color): (&String, &Color)| json!({ "name": name, "rgba": color.rgba8() });
        let description = json!({
            "title": layout.title().unwrap_or(&layout.stem),
            "stem": layout.stem,
            "views": described,
            "paper": layout.print.paper().to_string(),
            "papers": crate::model::settings::papers().map(|(name, _)| name).collect::<Value>(),
            "colors": layout.reader.colors.iter().map(swatch).collect::<Value>(),
            "styles": layout.reader.styles.iter().filter(|(_, keys)| keys.get("kind").is_none()).map(|(name, _)| name.as_str()).collect::<Value>(),
            "warnings": document.warnings().iter().map(ToString::to_string).collect::<Value>(),
        });
        Ok(Scene {
            document,
            views,
            description,
        })
    }

    /// A PNG of the view from `origin`, at `scale` pixels to the millimetre.
    pub fn picture(
        &self,
        view: usize,
        origin: Point,
        scale: f64,
        [width, height]: [u32; 2],
        renderer: &Renderer,
    ) -> Result<Vec<u8>> {
        let draw = |area: Rect| {
            let things = self
                .views
                .get(view)
                .into_iter()
                .flat_map(|view| &view.things);
            let shown = things.filter(|(spot, (size, _))| (size.rect() + *spot).overlaps(area));
            shown
                .map(|(spot, (_, draw))| draw(area - *spot).group().moved(*spot).into())
                .collect()
        };
        png::write_quickly(
            Canvas {
                origin,
                width,
                height,
                dpi: scale * MM_PER_INCH,
                is_opaque: false,
            },
            renderer,
            &draw,
        )
    }

    pub fn cell(&self, view: usize, point: Point) -> Value {
        let found = self
            .views
            .get(view)
            .and_then(|view| view.atlas.as_ref())
            .and_then(|atlas| Some((atlas, atlas.locate(point)?)));
        found.map_or(Value::Null, |(atlas, cell)| {
            let outline = atlas.outline(cell);
            json!({ "row": cell.row, "column": cell.column, "label": atlas.label(cell), "outline": outline.to_svg() })
        })
    }
}
