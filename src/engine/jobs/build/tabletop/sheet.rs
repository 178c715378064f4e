//! A deck sheet: one picture with the faces of many cards on a grid.

use std::sync::Arc;

use kurbo::{Point, Rect};

use super::folder::{MOST_PIXELS, PictureFolder};
use crate::base::length::{MM_PER_INCH, Size};
use crate::export::png::Canvas;
use crate::geometry::plane::rect_to_rect;
use crate::model::frame::{Frame, Item};
use crate::model::piece::FaceArt;
use crate::model::settings::Shop;

/// The game takes a grid of 2 × 2 to 10 × 7 slots.
const LEAST_SLOTS: usize = 2;
const MOST_COLUMNS: usize = 10;
const MOST_ROWS: usize = 7;

/// The last slot holds no card, but what others see of a card in a hand.
pub(super) const MOST_CARDS: usize = MOST_COLUMNS * MOST_ROWS - 1;

/// Keeps rounding noise from taking a whole pixel off a slot.
const PIXEL_TOLERANCE: kurbo::Size = kurbo::Size::new(1e-6, 1e-6);

/// The face in one slot of a sheet, unless it is empty.
pub(super) type Slot = Option<Arc<dyn FaceArt>>;

/// How many slots a sheet has each way.
#[derive(Clone, Copy)]
pub(super) struct SlotGrid {
    pub columns: usize,
    pub rows: usize,
}

impl SlotGrid {
    /// The grid of a picture that shows one face alone.
    pub const SINGLE: SlotGrid = SlotGrid {
        columns: 1,
        rows: 1,
    };

    /// A grid with room for `card_count` cards, in about the proportions of the largest.
    pub fn for_cards(card_count: usize) -> SlotGrid {
        let slot_count = card_count + 1;

        let ideal_columns = (slot_count as f64 * MOST_COLUMNS as f64 / MOST_ROWS as f64).sqrt();
        let columns = (ideal_columns.ceil() as usize).clamp(LEAST_SLOTS, MOST_COLUMNS);
        let rows = slot_count.div_ceil(columns).max(LEAST_SLOTS);
        SlotGrid { columns, rows }
    }

    pub fn slot_count(self) -> usize {
        self.columns * self.rows
    }
}

/// The faces of cards of one size, on a grid.
pub(super) struct DeckSheet {
    pub card_size: Size,
    pub grid: SlotGrid,
    /// The faces, in reading order.
    pub slots: Vec<Slot>,
}

impl DeckSheet {
    /// Adds the sheet's picture to `folder`, and gives its file's name.
    pub fn add_to(self, folder: &mut PictureFolder, name: &str) -> String {
        let slot = self.slot_pixels();
        let canvas = Canvas {
            origin: Point::ZERO,
            width: slot.width as u32 * self.grid.columns as u32,
            height: slot.height as u32 * self.grid.rows as u32,
            dpi: self.pixels_per_mm() * MM_PER_INCH,
            is_opaque: true,
        };

        folder.add(name, canvas, Box::new(move |_| self.draw()))
    }

    /// The resolution of print, or less if the sheet would have too many pixels.
    fn pixels_per_mm(&self) -> f64 {
        let card = self.card_size.rect();
        let across = MOST_PIXELS / (card.width() * self.grid.columns as f64);
        let down = MOST_PIXELS / (card.height() * self.grid.rows as f64);
        across.min(down).min(Shop::DPI / MM_PER_INCH)
    }

    /// The size of a slot. It has whole pixels, as the game cuts the sheet into equal parts.
    fn slot_pixels(&self) -> kurbo::Size {
        let exact = self.card_size.rect().size() * self.pixels_per_mm();
        let whole = (exact + PIXEL_TOLERANCE).floor();
        whole.max(kurbo::Size::new(1.0, 1.0))
    }

    fn draw(&self) -> Frame {
        let card = self.card_size.rect();
        let slot = self.slot_pixels();
        let mm_per_pixel = 1.0 / self.pixels_per_mm();

        let mut items = Vec::new();
        for (index, art) in self.slots.iter().enumerate() {
            let Some(art) = art else {
                continue;
            };

            let left = (index % self.grid.columns) as f64 * slot.width;
            let top = (index / self.grid.columns) as f64 * slot.height;
            let target = Rect::from_origin_size((left, top), slot).scale_from_origin(mm_per_pixel);

            let face = art.frame(card).group().clipped(card);
            items.push(Item::from(face.then(rect_to_rect(card, target))));
        }

        Frame::new(items)
    }
}
