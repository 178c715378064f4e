//! One tile on its page, with all that is needed to assemble it.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use kurbo::{Affine, BezPath, Line, Rect, Shape, Vec2};

use super::Imposer;
use super::caption::{self, HAIRLINE, Margins, Sign, hairline};
use super::tile::Tile;
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, listed};
use crate::base::length::Length;
use crate::geometry::grid::RectSide;
use crate::model::fingerprint;
use crate::model::frame::{ACCURACY, Frame, Item, Stroke};
use crate::model::page::Page;
use crate::model::page::PageRole;
use crate::model::page::TilePage;
use crate::model::piece::Piece;
use crate::model::settings::Marks;
use crate::model::text::TextBlock;

/// How far artwork runs past the board's own edge, so that the outer half of its outline prints.
pub(crate) const OVERHANG: Length = Length::from_mm(1.0);
/// From an edge to the middle of the hairline beside it, which must leave no ink on the board.
const CLEARANCE: Length = Length::from_mm(HAIRLINE.mm() / 2.0 + 0.02);
const ANY_SIDE: [RectSide; 4] = [
    RectSide::Top,
    RectSide::Bottom,
    RectSide::Left,
    RectSide::Right,
];

/// Captions that every sheet of a board repeats.
struct Standing {
    ruler: TextBlock,
    true_size: TextBlock,
    order: TextBlock,
    name: String,
    title: Option<TextBlock>,
}

pub(super) fn pages(
    imposer: &Imposer,
    piece: &Piece,
    tiles: &[Tile],
    report: &mut Report,
) -> Result<Vec<Page>> {
    let fonts = imposer.fonts;
    let order = match (tiles.len(), imposer.print.overlap() > Length::ZERO) {
        (1, _) => "Cut along the thin line around the board.",
        (_, true) if tiles[0].seam.is_some() => {
            "Cut all round the solid line. Join the sheets in number order."
        }
        (_, true) => "Join the sheets in number order. Cut the board's outer edge last.",
        (_, false) => "Cut along the thin lines. Tape the sheets edge to edge from behind.",
    };
    let standing = Standing {
        ruler: caption::ruler(fonts, 10)?,
        true_size: fonts.caption("Print at 100% (actual size), then check the ruler.")?,
        order: fonts.caption(order)?,
        name: imposer.printable(&piece.component),
        title: imposer
            .title
            .map(|title| fonts.caption(&imposer.printable(title)))
            .transpose()?,
    };
    let mut lacking = BTreeSet::new();
    let sheets = (0..tiles.len()).map(|index| Sheet::new(imposer, piece, tiles, index));
    let pages = sheets
        .map(|sheet| sheet.page(&standing, &mut lacking))
        .collect::<Result<Vec<Page>>>();
    // One sheet needs no putting together.
    lacking.retain(|&what| tiles.len() > 1 || what != "the instructions");
    if !lacking.is_empty() {
        let message = format!(
            "the margin has no room for {} on \"{}\"",
            listed(lacking, "and"),
            piece.component
        );
        report.add(
            Diagnostic::warning(Code::SmallMargin, message)
                .at(imposer.print.margin_place().unwrap_or(&piece.place))
                .hint("use a margin of 10 mm or more, or marks = \"none\" to do without them"),
        );
    }
    pages.map_err(|error| error.at(&piece.place))
}

struct Sheet<'a> {
    imposer: &'a Imposer<'a>,
    piece: &'a Piece,
    tiles: &'a [Tile],
    index: usize,
    tile: &'a Tile,
    /// From the board's coordinates to the page's.
    offset: Vec2,
    /// The part of the board that is painted.
    painted: Rect,
}

impl<'a> Sheet<'a> {
    fn new(
        imposer: &'a Imposer<'a>,
        piece: &'a Piece,
        tiles: &'a [Tile],
        index: usize,
    ) -> Sheet<'a> {
        let tile = &tiles[index];
        let (board, printed) = (piece.size().rect(), tile.printed);
        let past = |edge: f64, outer: f64| {
            if (edge - outer).abs() < 1e-6 {
                OVERHANG.mm()
            } else {
                0.0
            }
        };
        let painted = Rect::new(
            printed.x0 - past(printed.x0, board.x0),
            printed.y0 - past(printed.y0, board.y0),
            printed.x1 + past(printed.x1, board.x1),
            printed.y1 + past(printed.y1, board.y1),
        );
        Sheet {
            imposer,
            piece,
            tiles,
            index,
            tile,
            offset: tile.paper.rect().center() - printed.center(),
            painted,
        }
    }

    fn page(&self, standing: &Standing, lacking: &mut BTreeSet<&'static str>) -> Result<Page> {
        let mut marks = Vec::new();
        if self.imposer.print.marks() != Marks::None {
            let mut margins = Margins::new(
                self.tile.paper,
                (self.painted + self.offset).inflate(0.5, 0.5),
            );
            marks = self.lines(&mut margins, lacking);
            self.captions(&mut margins, standing, lacking)?;
            marks.append(&mut margins.items);
        }
        let (art, painted, offset) = (self.piece.front.clone(), self.painted, self.offset);
        let clip = self.tile.seam.as_ref().map_or_else(
            || painted.to_path(ACCURACY),
            |seam| {
                let all = seam.shown.union(&seam.glue);
                all.offset(OVERHANG)
                    .without(&self.piece.size().rect().into())
                    .intersect(&painted.into())
                    .union(&all)
                    .path()
            },
        );
        let (known, printed) = (Arc::new(OnceLock::new()), self.tile.printed);
        let (look, source) = (known.clone(), art.clone());
        let look = Arc::new(move || {
            *look.get_or_init(|| fingerprint::of_area(&source.frame(painted), printed))
        });
        let draw = move || {
            let frame = art.frame(painted);
            known.get_or_init(|| fingerprint::of_area(&frame, printed));
            let board = frame.group().clipped(clip.clone()).moved(offset);
            Frame::new(
                [board.into()]
                    .into_iter()
                    .chain(marks.iter().cloned())
                    .collect(),
            )
        };
        let role = PageRole::Tile(TilePage {
            name: self.tile.name(),
            shows: self.tile.shown(),
            fingerprint: look,
        });
        let page = Page::new(role, self.tile.paper, self.piece.component.clone(), draw);
        let cut = self.tile.seam.as_ref().map_or_else(
            || self.tile.printed.to_path(ACCURACY),
            |seam| seam.shown.union(&seam.glue).path(),
        );
        let mut folds = BezPath::new();
        for fold in self
            .piece
            .folds
            .segments()
            .map(|fold| fold.bounding_box())
            .filter(|fold| fold.overlaps(self.tile.trim))
        {
            let part = fold.intersect(self.tile.trim);
            folds.extend(Line::new(part.origin(), (part.x1, part.y1)).path_elements(ACCURACY));
        }
        let to_page = Affine::translate(offset);
        Ok(Page {
            cuts: to_page * cut,
            folds: to_page * folds,
            trim: self.tile.trim + offset,

            ..page
        })
    }

    fn has_strip(&self, side: RectSide) -> bool {
        if self.tile.seam.is_some() {
            let is_under = |&(at, other): &(RectSide, usize)| at == side && other > self.index;
            return self.imposer.print.overlap() > Length::ZERO
                && self.tile.neighbors.iter().any(is_under);
        }
        (side.of(self.tile.printed).p0 - side.of(self.tile.trim).p0).dot(side.outward()) > 1e-6
    }

    fn neighbors(&self, side: RectSide) -> Vec<String> {
        let beside = self.tile.neighbors.iter().filter(|(at, _)| *at == side);
        beside.map(|&(_, other)| self.tiles[other].name()).collect()
    }

    /// Crop marks, a hairline along each cut and a dashed line on each glue strip.
    fn lines(&self, margins: &mut Margins, lacking: &mut BTreeSet<&'static str>) -> Vec<Item> {
        let (trim, printed) = (
            self.tile.trim + self.offset,
            self.tile.printed + self.offset,
        );
        let (mut solid, mut dashed) = (BezPath::new(), BezPath::new());
        let (outside, full) = (trim.inset(CLEARANCE.mm()), printed.inset(CLEARANCE.mm()));
        for side in RectSide::ALL {
            let edge = side.of(trim);
            if !(margins.mark(side, edge.p0, &mut solid) & margins.mark(side, edge.p1, &mut solid))
            {
                lacking.insert("cut marks");
            }
            if self.tile.seam.is_some() {
                continue;
            }
            // Each runs on across the other side's glue strip.
            let (at, span) = (side.of(outside).p0, side.of(full));
            let line = if side.is_horizontal() {
                Line::new((span.p0.x, at.y), (span.p1.x, at.y))
            } else {
                Line::new((at.x, span.p0.y), (at.x, span.p1.y))
            };
            if !self.has_strip(side) {
                solid.extend(line.path_elements(ACCURACY));
            } else if !self.neighbors(side).is_empty() {
                dashed.extend(side.of(outside).path_elements(ACCURACY));
            }
        }
        let mut strips = printed.inset(1.0).to_path(ACCURACY);
        if let Some(seam) = &self.tile.seam {
            let to_page = Affine::translate(self.offset);
            solid.extend(to_page * seam.shown.union(&seam.glue).offset(CLEARANCE).path());
            (dashed, strips) = (
                to_page * seam.shown.offset(CLEARANCE).path(),
                to_page * seam.glue.path(),
            );
        }
        let dash = vec![Length::from_mm(1.5); 2];
        // White under the dashes, so that they show on dark artwork.
        let dashes = vec![
            Item::stroked(dashed.clone(), Stroke::new(Color::WHITE, HAIRLINE)),
            Item::stroked(dashed, Stroke { dash, ..hairline() }),
        ];
        vec![
            Frame::new(dashes).group().clipped(strips).into(),
            Item::stroked(solid, hairline()),
        ]
    }

    fn captions(
        &self,
        margins: &mut Margins,
        standing: &Standing,
        lacking: &mut BTreeSet<&'static str>,
    ) -> Result<()> {
        let (fonts, is_tiled) = (self.imposer.fonts, self.tiles.len() > 1);
        let mut note = |what, is_placed: bool| _ = is_placed || lacking.insert(what);
        let name = if is_tiled {
            format!(
                "{} · sheet {} · {} of {}",
                standing.name,
                self.tile.name(),
                self.index + 1,
                self.tiles.len()
            )
        } else {
            format!("{} · {}", standing.name, self.piece.size())
        };
        note(
            "the sheet's name",
            margins.put(&fonts.caption(&name)?, &ANY_SIDE, 0.0),
        );
        for side in RectSide::ALL.into_iter().filter(|_| is_tiled) {
            let others = listed(self.neighbors(side), "and");
            let (sign, text) = match (others.is_empty(), self.has_strip(side)) {
                (true, true) => continue,
                (true, false) => (Sign::Scissors, "outer edge".to_owned()),
                (false, true) => (Sign::Glue, format!("glue {others} on, up to the dashes")),
                (false, false) if self.imposer.print.overlap() > Length::ZERO => {
                    (Sign::Scissors, format!("cut here, lay on {others}"))
                }
                (false, false) => (Sign::Scissors, format!("cut here, join to {others}")),
            };
            let along = if side == RectSide::Bottom { 1.0 } else { 0.5 };
            note(
                "the cut and glue signs",
                margins.put(&caption::signed(fonts, sign, &text)?, &[side], along),
            );
        }
        let low = [
            RectSide::Bottom,
            RectSide::Top,
            RectSide::Left,
            RectSide::Right,
        ];
        let has_ruler = margins.put(&standing.ruler, &low, 0.0)
            || margins.put(&caption::ruler(fonts, 5)?, &low, 0.0);
        note(
            "the ruler",
            has_ruler && margins.put(&standing.true_size, &low, 0.0),
        );
        note(
            "the instructions",
            margins.put(
                &standing.order,
                &[
                    RectSide::Left,
                    RectSide::Right,
                    RectSide::Top,
                    RectSide::Bottom,
                ],
                0.0,
            ),
        );
        // The title is a courtesy, and is left off if there is no room for it.
        standing
            .title
            .iter()
            .for_each(|title| _ = margins.put(title, &ANY_SIDE, 1.0));
        Ok(())
    }
}
