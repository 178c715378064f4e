//! A label in each cell.

use std::sync::Arc;

use kurbo::{Point, Rect, Size, Vec2};

use super::keys::Position;
use super::typeset::TypesetNames;
use crate::base::length::Length;
use crate::geometry::grid::Address;
use crate::geometry::plane::grown;
use crate::model::cells::{Cells, LabelSpot};
use crate::model::frame::{Glyph, Glyphs, Item, TextRun};
use crate::model::text::TextBlock;

/// How far from the middle a label reaches, as a share of the inner box: nearly to its edge.
const REACH: f64 = 0.47;

/// The same, towards a corner that the cell does not fill: about as far as the inner circle goes.
const REACH_IN_CIRCLE: f64 = 0.36;

/// How far letters can reach beyond the box of their line, as a share of its height.
const LETTER_OVERHANG: f64 = 0.25;

/// The space between a label's end and a cut at the left or right, as a share of its height.
const CUT_CLEARANCE_ACROSS: f64 = 0.2;
/// The distance from a label's middle to a cut at the top or bottom, as a share of its height.
const CUT_DISTANCE_DOWN: f64 = 0.6;

/// The labels that go in the cells of one board.
pub(crate) struct CellLabels {
    names: TypesetNames,
    /// Which way a label lies from the middle of its cell: -1, 0 or 1, across and down.
    direction: Vec2,
    /// The part of the grid that is not cut off, if the board has half cells.
    uncut_field: Option<Rect>,
}

impl CellLabels {
    pub(super) fn new(names: TypesetNames, position: Position, cells: &Cells) -> CellLabels {
        let uncut_field = match cells.lattice() {
            Some(grid) if !grid.spec().cuts.is_empty() => Some(grid.field()),
            _ => None,
        };

        CellLabels {
            names,
            direction: direction_of(position, cells.source().label_spot()),
            uncut_field,
        }
    }

    /// Whether the labels lie in the middle of their cells, where text goes too.
    pub fn are_central(&self) -> bool {
        self.direction == Vec2::ZERO
    }

    /// Adds the cell's label to `items`, if it has one and that shows in `area`.
    pub fn draw(&self, cell: Address, cells: &Cells, area: Rect, items: &mut Vec<Item>) {
        let pieces = self.names.naming.pieces(cell, cells.lattice());

        let mut size = Size::new(0.0, self.names.line_height.mm());
        for piece in pieces.clone() {
            let Some(block) = piece else {
                return;
            };
            size.width += block.size.width.mm();
        }

        let top_left = self.top_left(size, cell, cells);
        let overhang = Length::from_mm(size.height * LETTER_OVERHANG);
        let ink = grown(Rect::from_origin_size(top_left, size), overhang);
        if ink.overlaps(area) {
            draw_in_a_line(pieces.flatten(), top_left, items);
        }
    }

    /// Where a label of `size` starts.
    fn top_left(&self, size: Size, cell: Address, cells: &Cells) -> Point {
        let Vec2 { x: across, y: down } = self.direction;
        let is_in_corner = across != 0.0 && down != 0.0;
        let reach = if is_in_corner && !cells.source().fills_box(cell) {
            REACH_IN_CIRCLE
        } else {
            REACH
        };

        let inner = cells.inner_box(cell);
        let slack = (inner.size() * reach - size / 2.0).max(Size::ZERO);
        let mut center = inner.center() + Vec2::new(across * slack.width, down * slack.height);

        // In a half cell, the label moves into the half that is there.
        if let Some(field) = self.uncut_field {
            let keep_across = size.width / 2.0 + size.height * CUT_CLEARANCE_ACROSS;
            let keep_down = size.height * CUT_DISTANCE_DOWN;
            let allowed = field.inflate(-keep_across, -keep_down);
            center.x = center.x.max(allowed.x0).min(allowed.x1);
            center.y = center.y.max(allowed.y0).min(allowed.y1);
        }

        center - size.to_vec2() / 2.0
    }
}

fn direction_of(position: Position, usual_spot: LabelSpot) -> Vec2 {
    match position {
        Position::Auto => match usual_spot {
            LabelSpot::Top => Vec2::new(0.0, -1.0),
            LabelSpot::Center => Vec2::ZERO,
        },
        Position::Top => Vec2::new(0.0, -1.0),
        Position::Bottom => Vec2::new(0.0, 1.0),
        Position::Left => Vec2::new(-1.0, 0.0),
        Position::Right => Vec2::new(1.0, 0.0),
        Position::TopLeft => Vec2::new(-1.0, -1.0),
        Position::TopRight => Vec2::new(1.0, -1.0),
        Position::BottomLeft => Vec2::new(-1.0, 1.0),
        Position::BottomRight => Vec2::new(1.0, 1.0),
        Position::Center | Position::Border | Position::Hidden => Vec2::ZERO,
    }
}

/// Adds `blocks` side by side. They become one run, as far as they have one font, so that a reader
/// of the PDF finds and copies the label as one word.
fn draw_in_a_line<'a>(
    blocks: impl Iterator<Item = &'a TextBlock> + Clone,
    mut top_left: Point,
    items: &mut Vec<Item>,
) {
    let runs = blocks.clone().flat_map(runs_of);
    let glyph_count = runs.map(|run| run.glyphs.list.len()).sum();
    let mut unfinished: Option<JoinedRun> = None;

    for block in blocks {
        for run in runs_of(block) {
            if let Some(joined) = unfinished.take_if(|joined| !joined.can_take(run)) {
                items.push(joined.finish());
            }

            let start = run.at + top_left.to_vec2();
            unfinished
                .get_or_insert_with(|| JoinedRun::empty(run, start, glyph_count))
                .append(run, start);
        }
        top_left.x += block.size.width.mm();
    }

    if let Some(joined) = unfinished {
        items.push(joined.finish());
    }
}

fn runs_of(block: &TextBlock) -> impl Iterator<Item = &TextRun> {
    block.frame.items().iter().filter_map(|item| match item {
        Item::Text(run) => Some(run),
        _ => None,
    })
}

/// Runs of text in one font, on their way to becoming a single run.
struct JoinedRun<'a> {
    /// The run that gives the size and the colour.
    first: &'a TextRun,
    /// The left end of the baseline.
    start: Point,
    glyphs: Glyphs,
}

impl<'a> JoinedRun<'a> {
    fn empty(first: &'a TextRun, start: Point, glyph_count: usize) -> JoinedRun<'a> {
        let glyphs = Glyphs {
            font: first.glyphs.font.clone(),
            list: Vec::with_capacity(glyph_count),
            width: 0.0,
        };
        JoinedRun {
            first,
            start,
            glyphs,
        }
    }

    fn can_take(&self, run: &TextRun) -> bool {
        self.glyphs.font == run.glyphs.font
    }

    /// Adds the glyphs of `run`, with the left end of their baseline at `start`.
    fn append(&mut self, run: &TextRun, start: Point) {
        // Glyphs are placed in em.
        let shift = ((start.x - self.start.x) / run.size.mm()) as f32;

        let shifted = run.glyphs.list.iter().map(|&glyph| Glyph {
            x: glyph.x + shift,
            ..glyph
        });
        self.glyphs.list.extend(shifted);
        self.glyphs.width = shift + run.glyphs.width;
    }

    fn finish(self) -> Item {
        Item::Text(TextRun {
            glyphs: Arc::new(self.glyphs),
            at: self.start,
            ..*self.first
        })
    }
}
