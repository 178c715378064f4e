//! One face to a page, as shops take them.

use kurbo::{Affine, BezPath, Vec2};

use crate::base::color::{Color, Ink};
use crate::base::diagnostics::Result;
use crate::base::length::Length;
use crate::base::limits;
use crate::geometry::grid::RectSide;
use crate::model::frame::{Frame, Item, Stroke};
use crate::model::page::{Page, PageRole};
use crate::model::piece::Piece;
use crate::model::side::Side;

const MARK_LENGTH: Length = Length::from_mm(6.0);
const MARK_WIDTH: Length = Length::from_points(0.25);
/// How far the page reaches beyond the bleed if it has crop marks.
const SLUG_FOR_MARKS: Length = Length::from_mm(MARK_LENGTH.mm() + 1.0);

/// Crop marks are printed on every plate.
const REGISTRATION: Color = Color {
    ink: Ink::Registration,
    ..Color::BLACK
};

/// Whether a shop's page has crop marks outside the bleed.
#[derive(Clone, Copy)]
pub(crate) enum CropMarks {
    With,
    Without,
}

/// What a page has besides a face and its bleed.
#[derive(Default)]
pub(super) struct Slug {
    /// How far the page reaches beyond the bleed, on each side.
    pub width: Length,
    /// What is drawn after the face, in the piece's coordinates.
    pub marks: Vec<Item>,
}

/// The page of one side of `piece`. It is blank if that side is not printed.
pub(crate) fn shop_page(piece: &Piece, side: Side, marks: CropMarks) -> Result<Page> {
    let slug = match marks {
        CropMarks::With => Slug {
            width: SLUG_FOR_MARKS,
            marks: vec![crop_marks(piece)],
        },
        CropMarks::Without => Slug::default(),
    };
    page_with_slug(piece, side, slug)
}

/// One side of `piece` with its bleed, and `slug` round that.
pub(super) fn page_with_slug(piece: &Piece, side: Side, slug: Slug) -> Result<Page> {
    let margin = piece.bleed + slug.width;
    let size = piece.size().grown(margin);
    limits::check_page(size, &format!("the page of \"{}\"", piece.component))
        .map_err(|error| error.at(&piece.place))?;

    let offset = Vec2::splat(margin.mm());
    let bleed_box = piece.bleed_box();
    let art = piece.art(side).cloned();
    let draw = move || {
        let mut items = Vec::new();
        if let Some(art) = &art {
            items.push(art.frame(bleed_box).shared().clipped(bleed_box).into());
        }
        items.extend_from_slice(&slug.marks);
        Frame::single(Frame::new(items).group().moved(offset))
    };

    let role = PageRole::Face {
        bleed: bleed_box + offset,
    };
    let to_page = Affine::translate(offset);
    let lines = piece.lines_of(side);
    let mut cuts = lines.cuts();
    cuts.extend(piece.outline_of(side).path());
    Ok(Page {
        side,
        trim: piece.size().rect() + offset,
        cuts: to_page * cuts,
        folds: to_page * lines.folds,
        ..Page::new(role, size, piece.component.clone(), draw)
    })
}

/// Two lines at each corner of the piece's box, which start just outside the bleed.
fn crop_marks(piece: &Piece) -> Item {
    let mut path = BezPath::new();

    for side in RectSide::ALL {
        let edge = side.of(piece.size().rect());
        for corner in [edge.p0, edge.p1] {
            let start = corner + side.outward() * (piece.bleed + MARK_WIDTH).mm();
            path.move_to(start);
            path.line_to(start + side.outward() * MARK_LENGTH.mm());
        }
    }

    Item::stroked(path, Stroke::new(REGISTRATION, MARK_WIDTH))
}
