//! Painting any part of a board.

use std::sync::Arc;

use kurbo::{BezPath, Rect};

use crate::color::Color;
use crate::frame::{Frame, Item, Join, Stroke};
use crate::grid::{Address, Grid};
use crate::piece::Art;

pub(super) struct BoardArt {
    pub grid: Arc<Grid>,
    pub background: Option<Color>,
    pub fills: Vec<Color>,
    pub stroke: Option<Stroke>,
}

impl Art for BoardArt {
    fn frame(&self, area: Rect) -> Frame {
        let grid = &self.grid;
        let reach = self.stroke.as_ref().map_or(0.0, |stroke| stroke.reach().mm());
        let cells: Vec<Address> = grid.cells_in(area.inflate(reach, reach)).collect();
        let mut items: Vec<Item> = self.background.iter().map(|&color| Item::filled(area, color)).collect();
        let mut paths = vec![BezPath::new(); self.fills.len()];
        if !paths.is_empty() {
            cells.iter().for_each(|&cell| grid.trace(cell, &mut paths[grid.tint(cell, self.fills.len())]));
        }
        items.extend(paths.into_iter().zip(&self.fills).map(|(path, &color)| Item::filled(path, color)));
        if let Some(stroke) = &self.stroke {
            let (mut inner, mut outer) = (BezPath::new(), Vec::new());
            for &cell in &cells {
                let mut pen = None;
                for edge in grid.edges(cell) {
                    if !grid.has(edge.beyond) {
                        outer.push(edge);
                    } else if edge.cell < edge.beyond {
                        if pen != Some(edge.from) {
                            inner.move_to(grid.position(edge.from));
                        }
                        inner.line_to(grid.position(edge.to));
                        pen = Some(edge.to);
                    }
                }
            }
            items.push(Item::stroked(inner, Stroke { join: Join::Round, ..stroke.clone() }));
            items.push(Item::stroked(grid.chain(&outer), stroke.clone()));
        }
        Frame::new(items)
    }

    fn occupies(&self, area: Rect) -> bool {
        self.background.is_some_and(Color::is_visible)
            || self.grid.cells_in(area).any(|cell| self.grid.reaches(cell, area))
    }
}
