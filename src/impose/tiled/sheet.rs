//! Where one tile lies on its sheet, and what is painted, cut and folded there.

use std::collections::BTreeSet;

use kurbo::{Affine, BezPath, Line, Rect, Shape, Vec2};

use super::tile::{Tile, TileShape};
use crate::base::length::Length;
use crate::geometry::grid::RectSide;
use crate::geometry::polygons::Polygons;
use crate::impose::context::PageContext;
use crate::impose::turning::Turning;
use crate::model::frame::ACCURACY;
use crate::model::inner_lines::InnerLines;
use crate::model::piece::Piece;
use crate::model::settings::Backs;

/// How far artwork runs past the board's own edge, so that the outer half of its outline prints.
pub(crate) const OVERHANG: Length = Length::from_mm(1.0);

/// Differences below this many millimetres are rounding noise.
const NOISE: f64 = 1e-6;

/// Something in a sheet's margin that helps to assemble the board. A warning lists those that find
/// no room, in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum AssemblyAid {
    CutMarks,
    EdgeSigns,
    Instructions,
    Ruler,
    SheetName,
}

impl AssemblyAid {
    /// What the warning calls it.
    pub fn name(self) -> &'static str {
        match self {
            AssemblyAid::CutMarks => "cut marks",
            AssemblyAid::EdgeSigns => "the cut and glue signs",
            AssemblyAid::Instructions => "the instructions",
            AssemblyAid::Ruler => "the ruler",
            AssemblyAid::SheetName => "the sheet's name",
        }
    }
}

/// The aids that found no room on at least one sheet of a board.
pub(super) type MissingAids = BTreeSet<AssemblyAid>;

/// One tile of a plan, centred on its paper.
pub(super) struct TileSheet<'a> {
    pub context: PageContext<'a>,
    pub piece: &'a Piece,
    /// The whole plan.
    pub tiles: &'a [Tile],
    /// This sheet's position in the plan.
    pub index: usize,
    pub tile: &'a Tile,
    /// What is added to the board's coordinates to get the page's.
    pub offset: Vec2,
    /// The box of the part of the board that is painted, in the board's coordinates.
    pub painted: Rect,
    /// The piece's own holes, slits and folds on this sheet, in the board's coordinates.
    pub lines: InnerLines,
}

impl<'a> TileSheet<'a> {
    pub fn new(
        context: PageContext<'a>,
        piece: &'a Piece,
        tiles: &'a [Tile],
        index: usize,
    ) -> TileSheet<'a> {
        let tile = &tiles[index];
        TileSheet {
            context,
            piece,
            tiles,
            index,
            tile,
            offset: tile.paper.rect().center() - tile.printed.center(),
            painted: with_overhang(tile.printed, piece.size().rect()),
            lines: piece.lines.within(
                &tile
                    .shape
                    .as_ref()
                    .map_or(tile.printed.into(), TileShape::cut_out),
            ),
        }
    }

    /// The transform from the board's coordinates to the page's.
    pub fn to_page(&self) -> Affine {
        Affine::translate(self.offset)
    }

    pub fn turning(&self) -> Turning<'a> {
        let print = self.context.print;
        let has_back = self.piece.back.is_some();
        Turning {
            print,
            paper: self.tile.paper,
            backs: if has_back { print.backs } else { Backs::None },
        }
    }

    /// As much of an `area` of the board's box as is left when the board is cut out.
    pub fn within_outline(&self, area: Polygons) -> Polygons {
        if self.piece.outline.is_box() {
            return area;
        }
        area.intersect(&self.piece.outline.area())
    }

    /// A board on one sheet needs no putting together.
    pub fn needs_assembly(&self) -> bool {
        self.tiles.len() > 1
    }

    /// Whether the sheets are glued over each other, rather than taped edge to edge.
    pub fn is_glued(&self) -> bool {
        self.context.print.overlap() > Length::ZERO
    }

    /// Whether a sheet that is put in place before this one lies on `side`.
    pub fn faces_earlier_sheet(&self, side: RectSide) -> bool {
        self.tile.neighbors_on(side).any(|other| other < self.index)
    }

    pub fn has_glue_strip(&self, side: RectSide) -> bool {
        let tile = self.tile;
        if tile.follows_cells() {
            return self.is_glued() && tile.neighbors_on(side).any(|other| other > self.index);
        }

        let across_strip = side.of(tile.printed).p0 - side.of(tile.trim).p0;
        across_strip.dot(side.outward()) > NOISE
    }

    /// The outline of what is painted, in the board's coordinates.
    pub fn clip(&self) -> BezPath {
        let Some(shape) = &self.tile.shape else {
            return self.painted.to_path(ACCURACY);
        };

        let cut_out = shape.cut_out();
        let board = Polygons::from(self.piece.size().rect());
        let overhang = cut_out
            .offset(OVERHANG)
            .without(&board)
            .intersect(&self.painted.into());
        overhang.union(&cut_out).path()
    }

    /// Any holes and slits, and then the cut round the tile and its glue strips, in the page's coordinates.
    pub fn cut(&self) -> BezPath {
        let cut = match &self.tile.shape {
            Some(shape) => self.within_outline(shape.cut_out()).path(),
            None if self.piece.outline.is_box() => self.tile.printed.to_path(ACCURACY),
            None if !self.needs_assembly() => self.piece.outline.path(),
            None => self.within_outline(self.tile.printed.into()).path(),
        };
        self.to_page()
            * self
                .lines
                .cuts()
                .into_iter()
                .chain(cut)
                .collect::<BezPath>()
    }

    /// The parts of the board's folds that cross the tile, in the page's coordinates.
    pub fn folds(&self) -> BezPath {
        let mut folds = self.lines.folds.clone();

        // The folds between panels run straight across or down, so each is the same as its box.
        for fold in self.piece.panels.segments() {
            let fold = fold.bounding_box();
            if fold.overlaps(self.tile.trim) {
                let part = fold.intersect(self.tile.trim);
                let line = Line::new(part.origin(), (part.x1, part.y1));
                folds.extend(line.path_elements(ACCURACY));
            }
        }

        self.to_page() * folds
    }
}

/// `printed`, with the overhang added on each side where it reaches the edge of the `board`.
fn with_overhang(printed: Rect, board: Rect) -> Rect {
    Rect::new(
        printed.x0 - overhang_at(printed.x0, board.x0),
        printed.y0 - overhang_at(printed.y0, board.y0),
        printed.x1 + overhang_at(printed.x1, board.x1),
        printed.y1 + overhang_at(printed.y1, board.y1),
    )
}

fn overhang_at(tile_edge: f64, board_edge: f64) -> f64 {
    if (tile_edge - board_edge).abs() < NOISE {
        OVERHANG.mm()
    } else {
        0.0
    }
}
