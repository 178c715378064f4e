//! A layout's views, and the answers to what the preview's page asks about them.

use kurbo::Point;
use serde::Serialize;

use super::description::{SceneDescription, ViewDescription};
use super::view::View;
use crate::base::diagnostics::{Error, Result};
use crate::base::length::MM_PER_INCH;
use crate::design::layout::Layout;
use crate::engine::document::Document;
use crate::engine::jobs::build::build_document;
use crate::export::png::{self, Canvas};
use crate::model::frame::Frame;
use crate::model::piece::components;
use crate::model::raster::Renderer;

/// One build of a layout, with a view of each component and one of all the pages.
pub(crate) struct Scene {
    pub document: Document,
    pub description: SceneDescription,
    views: Vec<View>,
}

/// The part of a view that is on the screen.
pub(crate) struct Viewport {
    /// The view's point at the top left.
    pub origin: Point,
    pub pixels_per_mm: f64,
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
}

/// The cell under the pointer.
#[derive(Serialize)]
pub(crate) struct PointedCell {
    row: i32,
    column: i32,
    label: String,
    /// The cell's outline, as the data of an SVG path.
    outline: String,
}

impl Scene {
    pub fn new(layout: &Layout) -> Result<Scene, Error> {
        let document = build_document(layout)?;
        let mut views = Vec::new();
        let mut descriptions = Vec::new();

        for pieces in components(document.pieces()) {
            let view = View::of_component(pieces);
            let description = ViewDescription::of_component(pieces, layout, &document, view.size());
            descriptions.push(description);
            views.push(view);
        }

        let sheets = View::of_pages(document.pages());
        descriptions.push(ViewDescription::of_sheets(layout, &document, sheets.size()));
        views.push(sheets);

        Ok(Scene {
            description: SceneDescription::new(layout, &document, descriptions),
            document,
            views,
        })
    }

    /// A PNG of part of a view. It is empty if the scene has no such view.
    pub fn picture(
        &self,
        view_index: usize,
        viewport: &Viewport,
        renderer: &Renderer,
    ) -> Result<Vec<u8>> {
        let canvas = Canvas {
            origin: viewport.origin,
            width: viewport.width,
            height: viewport.height,
            dpi: viewport.pixels_per_mm * MM_PER_INCH,
            is_opaque: false,
        };

        png::write_quickly(canvas, renderer, &|area| match self.views.get(view_index) {
            Some(view) => view.draw(area),
            None => Frame::default(),
        })
    }

    /// The cell at `point` of a view, if that shows a board.
    pub fn cell_at(&self, view_index: usize, point: Point) -> Option<PointedCell> {
        let cells = self.views.get(view_index)?.cells.as_ref()?;
        let address = cells.locate(point)?;

        Some(PointedCell {
            row: address.row,
            column: address.column,
            label: cells.label(address),
            outline: cells.outline(address).to_svg(),
        })
    }
}
