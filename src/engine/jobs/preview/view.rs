//! One view of the preview: a board, the faces of a deck, or all pages, laid out in rows.

use std::sync::Arc;

use kurbo::{Rect, Vec2};

use crate::base::color::Color;
use crate::base::length::{Length, Size};
use crate::engine::output::printout::DrawArea;
use crate::model::cells::Cells;
use crate::model::faces::{FaceNames, NamedFace, distinct_faces};
use crate::model::frame::{Frame, Item, Stroke};
use crate::model::page::Page;
use crate::model::piece::Piece;

const MOST_FACES_ACROSS: usize = 10;
const PAGES_ACROSS: usize = 4;

/// The gap between pictures, as a share of the shorter side of the largest.
const GAP_SHARE: f64 = 0.08;

const LINE_WIDTH: Length = Length::from_mm(0.2);
const FOLD_DASH: Length = Length::from_mm(1.5);

/// Faces or pages, side by side.
pub(super) struct View {
    pictures: Vec<PlacedPicture>,
    /// The cells of the board that it shows, which stands at the origin.
    pub cells: Option<Arc<Cells>>,
}

/// A face or a page.
struct ViewPicture {
    size: Size,
    draw: DrawArea,
}

/// A picture, and where in the view its top left corner is.
struct PlacedPicture {
    picture: ViewPicture,
    offset: Vec2,
}

impl PlacedPicture {
    fn bounds(&self) -> Rect {
        self.picture.size.rect() + self.offset
    }
}

impl View {
    /// The distinct faces of one component's `pieces`.
    pub fn of_component(pieces: &[Piece]) -> View {
        let faces: Vec<ViewPicture> = distinct_faces(pieces, FaceNames::Plain)
            .into_iter()
            .map(|face| face_picture(&face))
            .collect();

        // This gives about twice as many columns as rows, to suit a screen.
        let columns = (faces.len() as f64 * 2.0).sqrt().ceil() as usize;
        View {
            pictures: in_rows(faces, columns.min(MOST_FACES_ACROSS)),
            cells: pieces[0].cells.clone(),
        }
    }

    pub fn of_pages(pages: &[Page]) -> View {
        View {
            pictures: in_rows(pages.iter().map(page_picture).collect(), PAGES_ACROSS),
            cells: None,
        }
    }

    /// The size of all that it shows.
    pub fn size(&self) -> Size {
        let bounds = self.pictures.iter().map(PlacedPicture::bounds);
        Size::from_rect(bounds.fold(Rect::ZERO, |union, next| union.union(next)))
    }

    /// What shows in `area`.
    pub fn draw(&self, area: Rect) -> Frame {
        let mut items = Vec::new();

        for placed in &self.pictures {
            if placed.bounds().overlaps(area) {
                let frame = (placed.picture.draw)(area - placed.offset);
                items.push(frame.group().moved(placed.offset).into());
            }
        }

        Frame::new(items)
    }
}

/// Places `pictures` in reading order, on a grid whose slots have room for the largest.
fn in_rows(pictures: Vec<ViewPicture>, columns: usize) -> Vec<PlacedPicture> {
    let sizes = pictures.iter().map(|picture| picture.size.rect().size());
    let largest = sizes.fold(kurbo::Size::ZERO, kurbo::Size::max);
    let pitch = largest.to_vec2() + Vec2::splat(largest.min_side() * GAP_SHARE);

    let mut placed = Vec::new();
    for (index, picture) in pictures.into_iter().enumerate() {
        let column = (index % columns) as f64;
        let row = (index / columns) as f64;
        let offset = Vec2::new(column * pitch.x, row * pitch.y);
        placed.push(PlacedPicture { picture, offset });
    }
    placed
}

/// A face on white paper, cut to its shape, with its slits and folds.
fn face_picture(face: &NamedFace) -> ViewPicture {
    let outline = face.piece.silhouette(face.side);
    let lines = face.piece.lines_of(face.side);
    let pen = Stroke::new(Color::gray(0.5), LINE_WIDTH);
    let dashed = Stroke {
        dash: vec![FOLD_DASH, FOLD_DASH],
        ..pen.clone()
    };
    let slits = Item::stroked(lines.slits, pen);
    let folds = Item::stroked(lines.folds, dashed);
    let art = face.art.clone();

    ViewPicture {
        size: face.piece.size(),
        draw: Box::new(move |area| {
            let paper = Item::filled(outline.clone(), Color::WHITE);
            let face = art.frame(area).group().clipped(outline.clone());
            Frame::new(vec![paper, face.into(), slits.clone(), folds.clone()])
        }),
    }
}

fn page_picture(page: &Page) -> ViewPicture {
    let size = page.size;
    let draw_page = page.draw.clone();

    ViewPicture {
        size,
        draw: Box::new(move |_| {
            let paper = Item::filled(size.rect(), Color::WHITE);
            Frame::new(vec![paper, draw_page().group().into()])
        }),
    }
}
