//! The files that a shop asks for.

use std::sync::Arc;

use kurbo::{Affine, Rect};

use super::{Document, Part};
use crate::base::diagnostics::{Code, Diagnostic, Error, Report, Result, Severity};
use crate::base::limits;
use crate::engine::layout::{Layout, Purpose};
use crate::engine::save::FileNames;
use crate::export::pdf::PressStandard;
use crate::export::png::Canvas;
use crate::impose::face_page;
use crate::model::faces::{named_faces, shared_back};
use crate::model::frame::Frame;
use crate::model::outline::CutShape;
use crate::model::page::Page;
use crate::model::piece::{FaceArt, Piece, PieceKind, components};
use crate::model::settings::{
    Format, Make, Marks, Order, Paper, Product, ProductKind, Shop, Split,
};
use crate::press::preflight;
use crate::press::prepare::{Inks, Prepress};

impl Document {
    /// The pieces with their bleed, cut and safe lines, after a summary. Faults are warnings here, so that they
    /// can be looked at.
    pub(crate) fn proof(layout: &Layout) -> Result<Document, Error> {
        Document::made(layout, |document, report| {
            let shop = layout.shop.as_ref().map_or_else(
                || Shop::find(&layout.shops(), "pdfx4").cloned(),
                |shop| Ok(shop.clone()),
            )?;
            document.pieces = layout.pieces(Purpose::Proof(&shop), report);
            let mut faults = Report::default();
            document.preflight(layout, &shop, &mut faults)?;
            report.extend(
                faults
                    .into_vec()
                    .into_iter()
                    .map(|fault| fault.with_severity(Severity::Warning)),
            );
            document.pages = layout.imposer().proof(&document.pieces, &shop)?;
            Ok(())
        })
    }

    pub(super) fn for_shop(
        &mut self,
        layout: &Layout,
        shop: &Shop,
        report: &mut Report,
    ) -> Result<()> {
        self.pieces = layout.pieces(Purpose::Shop(shop), report);
        let is_made = |piece: &Piece| {
            shop.makes.as_ref().is_none_or(|kinds| {
                kinds.contains(&[Make::Board, Make::Deck, Make::Tokens][piece.kind as usize])
            })
        };
        let severity = if self.pieces.iter().any(is_made) {
            Severity::Warning
        } else {
            Severity::Error
        };
        for piece in components(&self.pieces)
            .map(|kind| &kind[0])
            .filter(|piece| !is_made(piece))
        {
            let message = format!(
                "\"{}\" is left out, as {} makes no {}s",
                piece.component,
                shop.name,
                piece.kind.noun()
            );
            report.add(
                Diagnostic::error(Code::NotSold, message)
                    .with_severity(severity)
                    .at(&piece.place)
                    .hint("order it elsewhere; --only chooses what to build"),
            );
        }
        self.pieces.retain(is_made);
        match self.preflight(layout, shop, report)? {
            _ if report.has_errors() => Ok(()),
            Some(inks) => self.press_files(layout, shop, inks, report),
            None if shop.format == Format::Png => self.pictures(shop),
            None => super::tabletop::parts(&self.pieces, &self.setup.title)
                .map(|parts| self.parts = parts),
        }
    }

    /// Gives the press's inks, if the shop takes CMYK.
    fn preflight(&self, layout: &Layout, shop: &Shop, report: &mut Report) -> Result<Option<Inks>> {
        let inks = shop
            .format
            .is_pdf()
            .then(|| Inks::new(shop.press_profile(&*layout.files)?, shop.ink_limit()))
            .transpose()?;
        for piece in components(&self.pieces)
            .map(|kind| &kind[0])
            .filter(|_| !shop.products.is_empty())
        {
            report.extend(product(shop, piece).is_none().then(|| {
                shop.not_sold(
                    &format!("\"{}\"", piece.component),
                    kind_of(piece),
                    piece.size(),
                )
                .at(&piece.place)
            }));
        }
        if shop.format != Format::TabletopSimulator {
            preflight::inspect(&self.pieces, shop, inks.as_ref(), report);
        }
        Ok(inks)
    }

    fn press_files(
        &mut self,
        layout: &Layout,
        shop: &Shop,
        inks: Inks,
        report: &mut Report,
    ) -> Result<()> {
        limits::PAGES.check(
            self.pieces
                .iter()
                .map(|piece| piece.copies * piece.faces().count())
                .sum::<usize>(),
            "a page for each face",
        )?;
        let mut files: Vec<(String, Vec<Page>)> = Vec::new();
        let is_imposed = layout
            .print
            .given_paper()
            .is_some_and(|paper| paper != Paper::Fit);
        if is_imposed {
            files.push((
                layout.stem.clone(),
                layout.imposer().impose(&self.pieces, report),
            ));
        } else {
            let has_marks = layout
                .print
                .marks
                .map_or(shop.crop_marks, |marks| marks != Marks::None);
            for kind in components(&self.pieces) {
                let name = if shop.files == Split::One {
                    &layout.stem[..]
                } else {
                    &kind[0].component
                };
                for (suffix, pages) in ordered(kind, shop.order, has_marks, report)?
                    .into_iter()
                    .filter(|(_, pages)| !pages.is_empty())
                {
                    match files
                        .iter_mut()
                        .find(|(known, _)| *known == format!("{name}{suffix}"))
                    {
                        Some((_, earlier)) => earlier.extend(pages),
                        None => files.push((format!("{name}{suffix}"), pages)),
                    }
                }
            }
        }
        // Sheets have the command line's die line already.
        let has_die = is_imposed && self.setup.die_line.is_some();
        self.setup.die_line = self
            .setup
            .die_line
            .take()
            .or_else(|| Some(shop.die_line.clone()?.0));
        if self.setup.die_line.is_some() && !has_die {
            let pages = files
                .iter_mut()
                .flat_map(|(_, pages)| pages)
                .filter(|page| !(is_imposed && page.is_back()));
            pages.for_each(|page| *page = page.clone().with_die_line());
        }
        // Ghostscript drops a spot colour's plate from a page with transparency, and other separators may too.
        let flattens =
            shop.flattens() || shop.format == Format::Pdf && self.setup.die_line.is_some();
        let (rich_black, outlines_text) = (shop.rich_black, shop.outline_text);
        let prepress = Arc::new(Prepress {
            inks: Arc::new(inks),
            rich_black,
            flattens,
            outlines_text,
            done: Default::default(),
        });
        let (is_folder, mut names) = (
            files.len() > 1 || shop.files == Split::Component,
            FileNames::default(),
        );
        for (name, pages) in files {
            let start = self.pages.len();
            self.pages.extend(pages.into_iter().map(|page| {
                let (prepress, draw, area) =
                    (prepress.clone(), page.draw.clone(), page.size.rect());
                Page {
                    draw: Arc::new(move || prepress.prepare(&draw(), area)),
                    ..page
                }
            }));
            self.parts.extend(is_folder.then(|| {
                (
                    names.unique(&name) + ".pdf",
                    Part::Pdf(start..self.pages.len()),
                )
            }));
        }
        self.setup.standard = Some(PressStandard {
            format: shop.format,
            profile: shop.press_profile(&*layout.files)?,
        });
        Ok(())
    }

    fn pictures(&mut self, shop: &Shop) -> Result<()> {
        let mut names = FileNames::default();
        for (piece, art, name) in components(&self.pieces).flat_map(|kind| named_faces(kind, true))
        {
            let (picture, is_turned) = product(shop, piece)
                .map_or((None, false), |(product, is_turned)| {
                    (product.picture(), is_turned)
                });
            let cut = if is_turned {
                piece.size().turned()
            } else {
                piece.size()
            };
            let size = picture.unwrap_or(cut.grown(shop.bleed_for(piece.kind == PieceKind::Board)));
            // Turned over, a card that lies on its side lies on the other.
            let is_back = piece
                .back
                .as_ref()
                .is_some_and(|back| Arc::ptr_eq(back, art));
            let angle = if is_turned {
                std::f64::consts::FRAC_PI_2
            } else {
                0.0
            } * if is_back { -1.0 } else { 1.0 };
            let (turn, art) = (
                Affine::rotate_about(angle, piece.size().rect().center()),
                art.clone(),
            );
            let area = Rect::from_center_size(piece.size().rect().center(), size.rect().size());
            let canvas = Canvas {
                is_opaque: true,
                ..Canvas::over(area, Shop::DPI).map_err(|error| error.at(&piece.place))?
            };
            let draw = move |part| {
                Frame::single(
                    art.frame(turn.inverse().transform_rect_bbox(part))
                        .group()
                        .then(turn),
                )
            };
            self.parts.push((
                names.unique(&name) + ".png",
                Part::Png(canvas, Box::new(draw)),
            ));
        }
        Ok(())
    }
}

fn kind_of(piece: &Piece) -> Option<ProductKind> {
    match (piece.kind, piece.outline.shape()) {
        (PieceKind::Board, _) => Some(ProductKind::Board),
        (_, CutShape::Rectangle { .. }) => Some(ProductKind::Card),
        (_, CutShape::Hex { .. }) => Some(ProductKind::Hex),
        _ => None,
    }
}

fn product<'a>(shop: &'a Shop, piece: &Piece) -> Option<(&'a Product, bool)> {
    shop.product(kind_of(piece), piece.size()).ok()
}

/// One component's pages, with a page for every copy, for each file by the end of its name.
fn ordered(
    pieces: &[Piece],
    order: Order,
    has_marks: bool,
    report: &mut Report,
) -> Result<Vec<(&'static str, Vec<Page>)>> {
    let first = &pieces[0];
    let has_backs = first.back.is_some() || order == Order::BackFront;
    if has_backs && first.back.is_none() {
        report.add(
            Diagnostic::warning(
                Code::NoBack,
                format!(
                    "\"{}\" gets white backs, as this shop takes a back for every card",
                    first.component
                ),
            )
            .at(&first.place)
            .hint("give it elements under back, and leave out --backs none"),
        );
    }
    let side = |is_back: bool| -> Result<Vec<Page>> {
        let art = |piece: &Piece| -> Option<Arc<dyn FaceArt>> {
            if is_back {
                piece.back.clone()
            } else {
                Some(piece.front.clone())
            }
        };
        let pages = pieces.iter().map(|piece| {
            Ok(vec![
                face_page(
                    piece,
                    art(piece).as_ref(),
                    is_back,
                    has_marks
                )?;
                piece.copies
            ])
        });
        Ok(pages.collect::<Result<Vec<_>>>()?.concat())
    };
    let (fronts, backs) = (side(false)?, if has_backs { side(true)? } else { vec![] });
    let in_turn =
        |a: Vec<Page>, b: Vec<Page>| a.into_iter().zip(b).flat_map(<[Page; 2]>::from).collect();
    Ok(match order {
        _ if !has_backs => vec![("", fronts)],
        Order::FrontBack => vec![("", in_turn(fronts, backs))],
        Order::BackFront => vec![("", in_turn(backs, fronts))],
        Order::SharedBackLast if pieces.len() == 1 || shared_back(pieces).is_some() => {
            vec![("", [&fronts[..], &backs[..1]].concat())]
        }
        Order::Separate | Order::SharedBackLast => vec![(" fronts", fronts), (" backs", backs)],
    })
}
