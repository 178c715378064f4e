//! Small pieces on sheets, with their backs.

mod block;
mod marks;

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Line, Rect, Vec2};

use self::block::Block;
use super::Imposer;
use super::caption::{self, Margins, UNPRINTABLE, hairline};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::grid::RectSide;
use crate::model::frame::{Frame, Item, Stroke};
use crate::model::page::PageRole;
use crate::model::page::{Duplex, Page};
use crate::model::piece::{FaceArt, Piece, components};
use crate::model::settings::{Backs, Marks, Paper};
use crate::model::side::Side;

/// Room for marks between the bleeds of two kinds of token.
const BETWEEN_KINDS: Length = Length::from_mm(7.0);

/// What lies on one sheet.
struct Sheet<'a> {
    paper: Size,
    blocks: Vec<Block<'a>>,
}

/// A face, the transform to the page, and the part of the page that it may paint.
type Placed = (Arc<dyn FaceArt>, Rect, Affine, BezPath);

impl Imposer<'_> {
    /// The pages of `pieces`, whose components may share sheets. Each back follows its front.
    pub(super) fn gang(&self, pieces: &[Piece], report: &mut Report) -> Result<Vec<Page>> {
        let Paper::Sheet(paper) = self.print.true_paper() else {
            return self.one_each(pieces, report);
        };
        let ways = self
            .print
            .orientation
            .choices(paper)
            .into_iter()
            .flat_map(|paper| [(paper, false), (paper, true)]);
        let plans = ways.map(|(paper, is_dense)| self.pack(pieces, paper, is_dense));
        let sheets = plans
            .min_by_key(|plan| plan.as_ref().map_or(usize::MAX, Vec::len))
            .unwrap_or(Ok(vec![]))?;
        self.print_all(&sheets, report)
    }

    fn folds(&self, pieces: &[Piece]) -> bool {
        self.print.backs == Backs::Fold && pieces.iter().any(|piece| piece.back.is_some())
    }

    /// Blocks down each sheet. With `is_dense`, pieces are turned where more of them fit so.
    fn pack<'a>(&self, pieces: &'a [Piece], paper: Size, is_dense: bool) -> Result<Vec<Sheet<'a>>> {
        let mut window = paper.rect().inset(-self.print.card_margin().mm());
        let (gap, folds) = (self.print.gap.0, self.folds(pieces));
        if folds {
            window.x1 = paper.width.mm() / 2.0 - gutter(pieces).mm();
        }
        let (mut sheets, mut top): (Vec<Sheet>, _) = (Vec::new(), f64::INFINITY);
        for kind in components(pieces) {
            let first = &kind[0];
            let holds = |turned| {
                Block::new(first, turned, gap, Size::from_rect(window))
                    .map(|block| block.capacity())
            };
            let is_turned = is_dense && holds(true)? > holds(false)?;
            if holds(is_turned)? == 0 {
                return Err(self.too_large(first, Size::from_rect(window)));
            }
            let mut waiting = kind
                .iter()
                .flat_map(|piece| std::iter::repeat_n(piece, piece.copies))
                .peekable();
            top += (first.bleed + BETWEEN_KINDS).mm();
            let full = Block::new(first, is_turned, gap, Size::from_rect(window))?;
            while waiting.peek().is_some() {
                let rest = Size::from_mm(window.width(), (window.y1 - top).max(0.0));
                let mut block = Block::new(first, is_turned, gap, rest)?;
                if block.capacity() == 0 {
                    limits::PAGES
                        .check(sheets.len(), &format!("\"{}\"", first.component))
                        .map_err(|e| e.at(&first.place))?;
                    sheets.push(Sheet {
                        paper,
                        blocks: vec![],
                    });
                    (block, top) = (full.clone(), window.y0);
                }
                let spare = window.width() - block.extent().width();
                block.fill(
                    &mut waiting,
                    Vec2::new(window.x0 + if folds { spare } else { spare / 2.0 }, top),
                );
                top = if waiting.peek().is_some() {
                    f64::INFINITY
                } else {
                    block.used().y1 + first.bleed.mm()
                };
                sheets
                    .last_mut()
                    .into_iter()
                    .for_each(|sheet| sheet.blocks.push(block.clone()));
            }
        }
        for Sheet { blocks, .. } in &mut sheets {
            // A short last sheet keeps the places of a full one, so that all can be cut in one stack.
            let bottom = if let [only] = &blocks[..] {
                only.extent().y1
            } else {
                blocks[blocks.len() - 1].used().y1
            };
            blocks
                .iter_mut()
                .for_each(|block| block.origin.y += (window.y1 - bottom) / 2.0);
        }
        Ok(sheets)
    }

    fn too_large(&self, piece: &Piece, window: Size) -> Diagnostic {
        Diagnostic::error(
            Code::NoRoom,
            format!("a piece of {} does not fit on {} paper", piece.size(), self.print.paper()),
        )
        .at(&piece.place)
        .note(format!(
            "there is room for {}",
            Size::new(window.width.max(Length::ZERO), window.height.max(Length::ZERO))
        ))
        .hint("use larger paper or a smaller margin; or make it a board with grid = \"none\", which is tiled")
    }

    /// A sheet for each piece, just large enough.
    fn one_each(&self, pieces: &[Piece], report: &mut Report) -> Result<Vec<Page>> {
        limits::PAGES.check(
            pieces.iter().map(|piece| piece.copies).sum::<usize>(),
            "one page for each piece",
        )?;
        let mut sheets = Vec::new();
        for piece in pieces {
            let (margin, single) = (
                self.print.fitted_margin(piece.bleed),
                std::slice::from_ref(piece),
            );
            let mut paper = piece.size().grown(margin);
            if self.folds(single) {
                paper.width = (margin + piece.size().width + gutter(single)) * 2.0;
            }
            limits::check_page(paper, "this piece's page")
                .map_err(|error| error.at(&piece.place))?;
            let mut block = Block::new(piece, false, Length::ZERO, piece.size())?;
            block.fill(&mut single.iter(), Vec2::splat(margin.mm()));
            sheets.extend((0..piece.copies).map(|_| Sheet {
                paper,
                blocks: vec![block.clone()],
            }));
        }
        self.print_all(&sheets, report)
    }

    fn print_all(&self, sheets: &[Sheet], report: &mut Report) -> Result<Vec<Page>> {
        let (mut pages, ruler) = (Vec::new(), caption::ruler(self.fonts, 5)?);
        for (index, sheet) in sheets.iter().enumerate() {
            let has_back = self.print.backs != Backs::None
                && sheet
                    .blocks
                    .iter()
                    .any(|block| block.first().back.is_some());
            let sides: &[bool] = if has_back && self.print.backs != Backs::Fold {
                &[false, true]
            } else {
                &[false]
            };
            for &is_back in sides {
                let number = format!("sheet {} of {}", index + 1, sheets.len());
                pages.push(self.side(sheet, has_back, is_back, &number, &ruler, report)?);
            }
        }
        Ok(pages)
    }

    fn side(
        &self,
        sheet: &Sheet,
        has_back: bool,
        is_back: bool,
        number: &str,
        ruler: &crate::model::text::TextBlock,
        report: &mut Report,
    ) -> Result<Page> {
        let (print, paper) = (self.print, sheet.paper.rect());
        let (folds, is_fitted) = (
            has_back && print.backs == Backs::Fold,
            print.paper() == Paper::Fit,
        );
        let flip = if print.backs == Backs::ShortEdge {
            Duplex::ShortEdge
        } else {
            Duplex::LongEdge
        };
        // From the front of the sheet to the same spot seen from behind.
        let behind = if folds
            || is_fitted
            || (flip == Duplex::LongEdge) == (paper.width() <= paper.height())
        {
            Affine::new([-1.0, 0.0, 0.0, 1.0, paper.x1, 0.0])
        } else {
            Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, paper.y1])
        };
        if is_back
            && paper.width() > paper.height()
            && !is_fitted
            && print.back_offset() != Vec2::ZERO
        {
            report.add(
                Diagnostic::warning(
                    Code::TurnedOffset,
                    "back-offset is measured on upright paper, and these sheets lie on their side",
                )
                .at(&sheet.blocks[0].first().place)
                .hint("use orientation = \"portrait\", as printers differ in which way they turn a page"),
            );
        }
        let behind = if folds {
            behind
        } else {
            Affine::translate(print.back_offset()) * behind
        };
        let room = if is_fitted {
            paper
        } else {
            paper.inset(-UNPRINTABLE.mm())
        };
        let views: &[bool] = if folds { &[false, true] } else { &[is_back] };
        let (mut faces, mut lines, mut taken): (Vec<Placed>, Vec<Item>, Vec<Rect>) =
            Default::default();
        let (mut cuts, mut fold_line) = (BezPath::new(), BezPath::new());
        let (mut painted, mut trim) = (None::<Rect>, None::<Rect>);
        for (block, &from_behind) in sheet
            .blocks
            .iter()
            .flat_map(|block| views.iter().map(move |view| (block, view)))
        {
            let view = if from_behind {
                behind
            } else {
                Affine::IDENTITY
            };
            let marking = marks::Marking::new(block, print, room, from_behind, folds);
            for (piece, transform, region) in block.places(marking.bleed_box) {
                let turned_over = Affine::new([-1.0, 0.0, 0.0, 1.0, piece.size().width.mm(), 0.0]);
                let face = if from_behind {
                    piece
                        .back
                        .clone()
                        .map(|art| (art, view * transform * turned_over))
                } else {
                    Some((piece.front.clone(), transform))
                };
                cuts.extend(view * transform * piece.outline.path());
                faces.extend(
                    face.map(|(art, transform)| (art, piece.bleed_box(), transform, view * region)),
                );
            }
            if marking.is_cramped {
                let warning = Diagnostic::warning(
                    Code::SmallMargin,
                    format!(
                        "the margin has no room for cut marks on \"{}\"",
                        block.first().component
                    ),
                );
                report.add(
                    warning
                        .at(print.margin_place().unwrap_or(&block.first().place))
                        .hint("use a margin of 6 mm or more, or marks = \"crosses\""),
                );
            }
            lines.push(Frame::new(marking.items).group().then(view).into());
            taken.extend(
                marking
                    .ticks
                    .iter()
                    .map(|&tick| view.transform_rect_bbox(tick)),
            );
            for (all, part) in [(&mut painted, marking.bleed_box), (&mut trim, block.used())] {
                let part = view.transform_rect_bbox(part);
                *all = Some(all.map_or(part, |all| all.union(part)));
            }
        }
        if folds {
            let fold = Line::new((paper.center().x, room.y0), (paper.center().x, room.y1));
            lines.push(Item::stroked(
                fold,
                Stroke {
                    dash: vec![Length::from_mm(3.0), Length::from_mm(1.5)],
                    ..hairline()
                },
            ));
            fold_line = kurbo::Shape::to_path(&fold, 1.0);
            taken.push(Rect::from_points(fold.p0, fold.p1));
        }
        let names: Vec<Arc<str>> = sheet
            .blocks
            .iter()
            .map(|block| block.first().component.clone())
            .collect();
        if print.marks() != Marks::None && !is_fitted {
            let mut margins = Margins::new(sheet.paper, painted.unwrap_or(paper).inset(0.5));
            taken.into_iter().for_each(|mark| margins.avoid(mark));
            let name = format!(
                "{} · {}{number}",
                self.printable(&names.join(", ")),
                if is_back { "back of " } else { "" }
            );
            let how = match print.backs {
                _ if is_back || !has_back => None,
                Backs::Fold => Some("Fold on the dashes, glue, then cut.".to_owned()),
                Backs::Separate => Some(format!("Feed again for its back: flip on the {flip}.")),
                _ => Some(format!("Print on both sides: flip on the {flip}.")),
            };
            let mut put = |text: &str, along: f64| {
                Ok::<_, Diagnostic>(margins.put(&self.fonts.caption(text)?, &RectSide::ALL, along))
            };
            if !how.map_or(Ok(true), |how| put(&how, 0.5))? {
                let warning = Diagnostic::warning(
                    Code::SmallMargin,
                    "the margin has no room to say which way to flip or fold",
                );
                report.add(
                    warning
                        .at(print
                            .margin_place()
                            .unwrap_or(&sheet.blocks[0].first().place))
                        .hint("use a larger margin"),
                );
            }
            put(&name, 0.0)?;
            if !is_back && put("Print at 100% (actual size).", 1.0)? {
                margins.put(
                    ruler,
                    &[RectSide::Bottom, RectSide::Left, RectSide::Right],
                    0.0,
                );
            }
            lines.append(&mut margins.items);
        }
        let draw = move || {
            let face = |(art, area, transform, region): &Placed| {
                art.frame(*area)
                    .shared()
                    .then(*transform)
                    .clipped(region.clone())
                    .into()
            };
            faces
                .iter()
                .map(face)
                .chain(lines.iter().cloned())
                .collect::<Frame>()
        };
        let duplex =
            (has_back && matches!(print.backs, Backs::LongEdge | Backs::ShortEdge) && !is_fitted)
                .then_some(flip);
        let page = Page::new(PageRole::Pieces, sheet.paper, names[0].clone(), draw);
        Ok(Page {
            trim: trim.unwrap_or(paper),
            cuts,
            folds: fold_line,
            components: names,
            side: if is_back { Side::Back } else { Side::Front },
            duplex,
            ..page
        })
    }
}

/// From the fold to the nearest cut.
fn gutter(pieces: &[Piece]) -> Length {
    pieces
        .iter()
        .map(|piece| piece.bleed)
        .fold(Length::from_mm(2.0), Length::max)
}

/// So many quarter turns clockwise, without the noise of a sine.
fn quarter_turns(count: u32) -> Affine {
    Affine::new(
        Affine::rotate(FRAC_PI_2 * f64::from(count))
            .as_coeffs()
            .map(|factor| factor.round() + 0.0),
    )
}
