//! The block of cards on a page, and which pages and slots lie behind which.

use kurbo::{Affine, Point, Rect, Vec2};

use super::keys::BackPages;
use crate::base::length::Size;
use crate::model::settings::Gap;

/// Cards of one size in rows and columns.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub card: Size,
    pub rows: usize,
    pub columns: usize,
    pub gap: Gap,
    /// The top left corner of the first card. Without it, the block is centred.
    pub origin: Option<Point>,
}

impl Block {
    pub fn size(&self) -> Size {
        let (columns, rows) = (self.columns as f64, self.rows as f64);
        Size::new(
            self.card.width * columns + self.gap.across * (columns - 1.0),
            self.card.height * rows + self.gap.down * (rows - 1.0),
        )
    }

    /// Where it lies on a page of this size.
    pub fn area(&self, page: Size) -> Rect {
        let size = self.size().rect().size();
        match self.origin {
            Some(origin) => Rect::from_origin_size(origin, size),
            None => Rect::from_center_size(page.rect().center(), size),
        }
    }

    /// Where each card lies, across and then down.
    pub fn slots(&self, page: Size) -> Vec<Rect> {
        let first = self.card.rect() + self.area(page).origin().to_vec2();
        let pitch = Vec2::new(
            (self.card.width + self.gap.across).mm(),
            (self.card.height + self.gap.down).mm(),
        );
        let slot = |index: usize| {
            first
                + Vec2::new(
                    (index % self.columns) as f64 * pitch.x,
                    (index / self.columns) as f64 * pitch.y,
                )
        };
        (0..self.rows * self.columns).map(slot).collect()
    }

    /// Where the back of each card lies on a page of `backs`. The block starts at `origin` there, or
    /// else just behind the fronts.
    pub fn slots_behind(&self, page: Size, backs: BackPages, origin: Option<Point>) -> Vec<Rect> {
        let center = page.rect().center();
        let axis = if backs.are_upside_down(page) {
            Vec2::new(1.0, 0.0)
        } else {
            Vec2::new(0.0, 1.0)
        };
        let mirror = Affine::reflect(center, axis);
        let shift = origin.map_or(Vec2::ZERO, |origin| {
            origin - mirror.transform_rect_bbox(self.area(page)).origin()
        });
        self.slots(page)
            .into_iter()
            .map(|slot| mirror.transform_rect_bbox(slot) + shift)
            .collect()
    }
}

/// A page of fronts, and the page behind it.
#[derive(Clone, Copy)]
pub(crate) struct Leaf {
    pub front: u32,
    pub back: Option<u32>,
}

/// Pairs `pages` as `backs` says. Gives `None` if their number does not suit that.
pub(crate) fn leaves(pages: &[u32], backs: BackPages) -> Option<Vec<Leaf>> {
    let leaf = |front: &u32, back: &u32| Leaf {
        front: *front,
        back: Some(*back),
    };
    let is_even = pages.len().is_multiple_of(2);
    match (backs, pages) {
        (BackPages::None, _) => Some(
            pages
                .iter()
                .map(|&front| Leaf { front, back: None })
                .collect(),
        ),
        (BackPages::LongEdge | BackPages::ShortEdge, _) if is_even => Some(
            pages
                .chunks(2)
                .map(|pair| leaf(&pair[0], &pair[1]))
                .collect(),
        ),
        (BackPages::Separate, _) if is_even => {
            let (fronts, backs) = pages.split_at(pages.len() / 2);
            Some(
                fronts
                    .iter()
                    .zip(backs)
                    .map(|(front, back)| leaf(front, back))
                    .collect(),
            )
        }
        (BackPages::Last, [fronts @ .., back]) if !fronts.is_empty() => {
            Some(fronts.iter().map(|front| leaf(front, back)).collect())
        }
        _ => None,
    }
}
