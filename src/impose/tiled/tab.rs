//! The tab that carries the name of a sheet that is cut out all round.

use kurbo::{Point, Rect, Shape};

use super::sheet::TileSheet;
use crate::base::length::{Length, Size};
use crate::geometry::grid::RectSide;
use crate::geometry::plane::polygon;
use crate::geometry::polygons::Polygons;
use crate::impose::margins::{Along, Margins};
use crate::model::frame::Frame;
use crate::model::text::TextBlock;

/// The room between the cut and each end of the name.
const END_PADDING: Length = Length::from_mm(1.5);
/// The room between the cut and the name's line, above and below.
const LINE_PADDING: Length = Length::from_mm(0.4);

/// A strip of paper from a tile's edge to its name in the margin.
#[derive(Clone)]
pub(super) struct Tab {
    /// The strip, in the board's coordinates.
    pub area: Polygons,
}

impl Tab {
    /// Puts `name` on one `side` of the sheet. Gives `None` if there is no room for it, or no part
    /// of the tile lies in line with it.
    pub fn place(
        sheet: &TileSheet,
        name: &TextBlock,
        side: RectSide,
        margins: &mut Margins,
    ) -> Option<Tab> {
        let cut_out = sheet.tile.shape.as_ref()?.cut_out();
        let paper = sheet.tile.paper.rect();
        let label = margins.place_within(paper, &padded(name), side, Along::Middle)? - sheet.offset;

        let strip = Polygons::from(strip_across(cut_out.bounds(), label, side));
        if strip.intersect(&cut_out).is_empty() {
            return None;
        }

        // The strip comes out again on the tile's far side, and that part is no tab.
        let area = part_holding(&strip.without(&cut_out), label.center())?;
        Some(Tab { area })
    }
}

fn padded(name: &TextBlock) -> TextBlock {
    let inset = (END_PADDING.mm(), LINE_PADDING.mm());
    TextBlock {
        frame: Frame::single(name.frame.group().moved(inset)),
        size: Size::new(
            name.size.width + END_PADDING * 2.0,
            name.size.height + LINE_PADDING * 2.0,
        ),
    }
}

/// `label`, which lies on one `side` of `tile`, stretched to the opposite side.
fn strip_across(tile: Rect, label: Rect, side: RectSide) -> Rect {
    match side {
        RectSide::Top => Rect {
            y1: tile.y1,
            ..label
        },
        RectSide::Right => Rect {
            x0: tile.x0,
            ..label
        },
        RectSide::Bottom => Rect {
            y0: tile.y0,
            ..label
        },
        RectSide::Left => Rect {
            x1: tile.x1,
            ..label
        },
    }
}

/// The one of `parts` that has `point` inside it.
fn part_holding(parts: &Polygons, point: Point) -> Option<Polygons> {
    for ring in parts.rings() {
        let corners = ring.iter().map(|&[x, y]| Point::new(x, y));
        if polygon(corners.clone()).contains(point) {
            return Some(Polygons::new([corners]));
        }
    }
    None
}
