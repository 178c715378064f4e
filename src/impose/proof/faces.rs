//! The pages of a proof that show each face, with its bleed, cut and safe lines.

use crate::base::color::Color;
use crate::base::diagnostics::{Report, Result};
use crate::base::length::Length;
use crate::impose::context::PageContext;
use crate::impose::shop_page::{Slug, page_with_slug};
use crate::model::faces::shared_back;
use crate::model::frame::{Item, Stroke};
use crate::model::page::Page;
use crate::model::piece::Piece;
use crate::model::settings::Shop;
use crate::model::side::Side;

/// The room round the bleed, for the caption.
const SLUG_WIDTH: Length = Length::from_mm(9.0);
/// How far left of the bleed's corner the caption starts.
const CAPTION_OUTDENT: Length = Length::from_mm(4.0);
/// How far above the bleed the caption's top is.
const CAPTION_RISE: Length = Length::from_mm(5.5);

const LINE_WIDTH: Length = Length::from_mm(0.25);
const SAFE_DASH: Length = Length::from_mm(1.5);
const FOLD_DASH: Length = Length::from_mm(4.0);

// The summary names these colours in its key.
const BLUE: [u8; 4] = [0, 110, 255, 255];
const RED: [u8; 4] = [235, 0, 0, 255];
const GREEN: [u8; 4] = [0, 170, 70, 255];

/// A page for each face of one component's `pieces`. A back that all share comes once, after the
/// first front.
pub(super) fn pages(
    context: PageContext,
    pieces: &[Piece],
    shop: &Shop,
    report: &mut Report,
) -> Result<Vec<Page>> {
    let name = context.printable_name(&pieces[0], report);
    let has_shared_back = shared_back(pieces).is_some();
    let mut pages = Vec::new();

    for (index, piece) in pieces.iter().enumerate() {
        for face in piece.faces() {
            let is_shared = has_shared_back && face.side == Side::Back;
            if is_shared && index > 0 {
                continue;
            }

            let description = if is_shared {
                "back of all".to_owned()
            } else {
                describe(piece, face.side)
            };
            let mut marks = guide_lines(piece, face.side, shop);
            marks.push(caption(context, piece, &format!("{name} · {description}"))?);

            let slug = Slug {
                width: SLUG_WIDTH,
                marks,
            };
            pages.push(page_with_slug(piece, face.side, slug)?);
        }
    }

    Ok(pages)
}

/// The edge of the bleed, the cut, the limit for text, and the folds.
fn guide_lines(piece: &Piece, side: Side, shop: &Shop) -> Vec<Item> {
    let outline = piece.outline_of(side);
    let lines = piece.lines_of(side);
    let mut cuts = lines.cuts();
    cuts.extend(outline.path());
    vec![
        Item::stroked(outline.offset_path(piece.bleed), solid(BLUE)),
        Item::stroked(cuts, solid(RED)),
        Item::stroked(
            piece.inside_cuts(side, shop.safe_margin()),
            dashed(GREEN, SAFE_DASH),
        ),
        Item::stroked(lines.folds, dashed(RED, FOLD_DASH)),
    ]
}

fn solid(rgba: [u8; 4]) -> Stroke {
    Stroke::new(Color::from_rgba8(rgba), LINE_WIDTH)
}

fn dashed(rgba: [u8; 4], dash: Length) -> Stroke {
    Stroke {
        dash: vec![dash, dash],
        ..solid(rgba)
    }
}

/// What tells a face from the others of its component.
fn describe(piece: &Piece, side: Side) -> String {
    match &piece.row {
        Some(row) => format!("{} {}, ×{}", row.number, side.name(), piece.copies),
        None => piece.size().to_string(),
    }
}

/// `text`, above the piece's bleed.
fn caption(context: PageContext, piece: &Piece, text: &str) -> Result<Item> {
    let block = context.fonts.caption(text)?;

    let left = piece.bleed_box().x0 - CAPTION_OUTDENT.mm();
    let top = piece.bleed_box().y0 - CAPTION_RISE.mm();
    Ok(block.frame.group().moved((left, top)).into())
}
