//! Pieces: the physical objects to print and cut out, which components hand to the imposer.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect, Vec2};

use super::assembly::Assembly;
use super::cells::Cells;
use super::frame::Frame;
use super::inner_lines::{InnerLines, TICK_REACH};
use super::outline::Outline;
use super::side::Side;
use crate::base::diagnostics::Place;
use crate::base::length::{Length, Size};
use crate::geometry::plane::{grown, mirror_left_to_right};
use crate::geometry::polygons::Polygons;

/// One board, card, token or part of a box, however many copies of it are printed.
#[derive(Clone)]
pub(crate) struct Piece {
    /// The name of the component that the piece belongs to.
    pub component: Arc<str>,
    /// Where that component is described.
    pub place: Place,
    pub caption: Option<Arc<Caption>>,
    pub kind: PieceKind,
    pub row: Option<DataRow>,
    pub imposition: Imposition,
    pub outline: Outline,
    pub lines: Arc<InnerLines>,
    /// The lines between the panels of a folding board.
    pub panels: BezPath,
    pub assembly: Option<Arc<Assembly>>,
    /// How far its faces are painted beyond the cut.
    pub bleed: Length,
    pub copies: usize,
    pub front: Arc<dyn FaceArt>,
    pub back: Option<Arc<dyn FaceArt>>,
    /// The cells that seams can follow.
    pub cells: Option<Arc<Cells>>,
}

impl Piece {
    /// The size of the piece as cut.
    pub fn size(&self) -> Size {
        self.outline.size()
    }

    /// The box of the piece with its bleed.
    pub fn bleed_box(&self) -> Rect {
        grown(self.size().rect(), self.bleed)
    }

    /// The cut as it is seen on one side.
    pub fn outline_of(&self, side: Side) -> Outline {
        match side {
            Side::Front => self.outline.clone(),
            Side::Back => self.outline.mirrored(),
        }
    }

    /// Its holes, slits and folds as they are seen on one side. Those between panels are among them.
    pub fn lines_of(&self, side: Side) -> InnerLines {
        let mut lines = InnerLines::clone(&self.lines);
        lines.folds.extend(&self.panels);

        // Panels are equal, so they are their own mirror image.
        if side == Side::Front || self.lines.is_empty() {
            return lines;
        }
        lines.transformed(mirror_left_to_right(self.size().width))
    }

    /// The edge of what is left of one side when it is cut out, holes and all.
    pub fn silhouette(&self, side: Side) -> BezPath {
        self.inside_cuts(side, Length::ZERO)
    }

    /// The edge of the part of one side that is at least `margin` from its outline and its holes.
    pub fn inside_cuts(&self, side: Side, margin: Length) -> BezPath {
        let inside = self.outline_of(side).offset_path(-margin);
        if self.lines.waste.is_empty() {
            return inside;
        }

        let round_holes = self.lines_of(side).waste.rounded_offset(margin);
        Polygons::of_path(&inside).without(&round_holes).path()
    }

    /// Whether it is cut and folded just as the `other` is.
    pub fn is_cut_like(&self, other: &Piece) -> bool {
        self.outline == other.outline && self.lines == other.lines
    }

    /// How far beyond its cut a sheet for home may have ink that belongs to it.
    pub fn reach(&self) -> Length {
        if self.lines.needs_ticks() {
            self.bleed.max(TICK_REACH)
        } else {
            self.bleed
        }
    }

    /// Whether anything belongs to the piece in an `area` of its front, or behind that.
    pub fn occupies(&self, area: Rect) -> bool {
        let behind = mirror_left_to_right(self.size().width).transform_rect_bbox(area);
        self.front.occupies(area) || self.back.as_ref().is_some_and(|back| back.occupies(behind))
    }

    /// The same piece with each edge `inset` further in, and its pictures where they were.
    pub fn cut_smaller(&self, inset: Length) -> Piece {
        let offset = Vec2::splat(-inset.mm());
        let moved = |art: &Arc<dyn FaceArt>| -> Arc<dyn FaceArt> {
            Arc::new(MovedArt {
                art: art.clone(),
                offset,
            })
        };

        Piece {
            outline: self.outline.inset(inset),
            lines: Arc::new(self.lines.transformed(Affine::translate(offset))),
            panels: Affine::translate(offset) * &self.panels,
            front: moved(&self.front),
            back: self.back.as_ref().map(moved),
            cells: None,
            ..self.clone()
        }
    }

    /// The picture on one side, unless that side is not printed.
    pub fn art(&self, side: Side) -> Option<&Arc<dyn FaceArt>> {
        match side {
            Side::Front => Some(&self.front),
            Side::Back => self.back.as_ref(),
        }
    }

    /// The front, and then the back if there is one.
    pub fn faces(&self) -> impl Iterator<Item = Face<'_>> {
        [Side::Front, Side::Back].into_iter().filter_map(|side| {
            let art = self.art(side)?;
            Some(Face { side, art })
        })
    }
}

/// The pieces of each component in turn.
pub(crate) fn components(pieces: &[Piece]) -> impl Iterator<Item = &[Piece]> {
    pieces.chunk_by(|a, b| a.component == b.component)
}

/// What a piece is to a player, and to a shop that sells it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PieceKind {
    Board,
    Card,
    Token,
    Box,
}

impl PieceKind {
    /// What messages and captions call one such piece.
    pub fn noun(self) -> &'static str {
        match self {
            PieceKind::Board => "board",
            PieceKind::Card => "card",
            PieceKind::Token => "token",
            PieceKind::Box => "box part",
        }
    }
}

/// A line that a layout wants beside a component's pieces, and not on them.
pub(crate) struct Caption {
    pub text: String,
    /// Where the caption is written.
    pub place: Place,
}

/// The row of data that a piece was made from.
#[derive(Clone)]
pub(crate) struct DataRow {
    /// The row's position in its table, from 1.
    pub number: usize,
    /// What messages and file names call the piece.
    pub name: String,
    /// Where the row is written.
    pub place: Place,
}

/// The name of one of the `page_count` cards that a row called `row_name` has, such as "Imp (2)".
/// Such names sort in the order of the cards.
pub(crate) fn name_of_card(row_name: &str, page: usize, page_count: usize) -> String {
    if page_count == 1 {
        return row_name.to_owned();
    }

    let digits = page_count.to_string().len();
    format!("{row_name} ({page:0digits$})")
        .trim_start()
        .to_owned()
}

/// The name of the row, if `card_name` is one that [`name_of_card`] gives one of several cards.
pub(crate) fn name_of_row(card_name: &str) -> Option<&str> {
    let (row_name, page) = card_name.strip_suffix(')')?.rsplit_once('(')?;
    page.parse::<usize>().ok()?;
    Some(row_name.trim_end())
}

/// How a piece gets onto paper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Imposition {
    /// It has sheets to itself, and is tiled over several if it is larger than the paper.
    Tiled,
    /// It is packed on sheets with the other pieces of its component.
    Packed,
    /// It is packed on sheets that other such components may share.
    PackedTogether,
}

/// One printed side of a piece.
#[derive(Clone, Copy)]
pub(crate) struct Face<'a> {
    pub side: Side,
    pub art: &'a Arc<dyn FaceArt>,
}

/// The picture on one face. It is asked for in parts, as a board can be far larger than a page.
pub(crate) trait FaceArt: Send + Sync {
    /// Draws at least what shows in `area`, and little else.
    fn frame(&self, area: Rect) -> Frame;

    /// Whether anything belongs to the piece in `area`.
    fn occupies(&self, area: Rect) -> bool;
}

/// A frame is a face that is small enough to be drawn whole.
impl FaceArt for Frame {
    fn frame(&self, _: Rect) -> Frame {
        self.clone()
    }

    fn occupies(&self, _: Rect) -> bool {
        true
    }
}

/// Another face's picture, moved by `offset`.
struct MovedArt {
    art: Arc<dyn FaceArt>,
    offset: Vec2,
}

impl FaceArt for MovedArt {
    fn frame(&self, area: Rect) -> Frame {
        Frame::single(
            self.art
                .frame(area - self.offset)
                .group()
                .moved(self.offset),
        )
    }

    fn occupies(&self, area: Rect) -> bool {
        self.art.occupies(area - self.offset)
    }
}
