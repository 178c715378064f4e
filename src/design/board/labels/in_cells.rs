//! A label in each cell.

use std::sync::Arc;

use kurbo::{Point, Rect, Size, Vec2};

use super::typeset::TypesetNames;
use crate::base::length::Length;
use crate::design::board::cell_rule::CellRule;
use crate::design::board::facing::Stance;
use crate::design::board::label_position::Position;
use crate::geometry::grid::Address;
use crate::geometry::plane::grown;
use crate::geometry::spaces::ContentBox;
use crate::model::cells::{Cells, LabelSpot};
use crate::model::frame::{Frame, Glyph, Glyphs, Item, TextRun};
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
            direction: position
                .direction()
                .unwrap_or(usual_direction(cells.source().label_spot())),
            uncut_field,
        }
    }

    /// Whether the label of a cell with this `rule` lies in its middle, where text goes too.
    pub fn is_central(&self, rule: &CellRule) -> bool {
        rule.shows_label() && self.direction_for(rule) == Vec2::ZERO
    }

    fn direction_for(&self, rule: &CellRule) -> Vec2 {
        rule.label_position().direction().unwrap_or(self.direction)
    }

    /// Adds the cell's label to `items`, if it has one and that shows in `area`.
    pub fn draw(
        &self,
        cell: Address,
        rule: &CellRule,
        cells: &Cells,
        area: Rect,
        items: &mut Vec<Item>,
    ) {
        let pieces = self.names.naming.pieces(cell, cells.lattice());

        let mut size = Size::new(0.0, self.names.line_height.mm());
        for piece in pieces.clone() {
            let Some(block) = piece else {
                return;
            };
            size.width += block.size.width.mm();
        }

        let center = cells.center(cell);
        let Stance { content_box, turn } = Stance::new(rule.facing, cell, cells);
        let offset = offset_in(content_box, size, self.direction_for(rule));
        if let Some(turn) = turn {
            let mut upright = Vec::new();
            draw_in_a_line(
                pieces.flatten(),
                (offset - size.to_vec2() / 2.0).to_point(),
                &mut upright,
            );
            items.push(
                Frame::new(upright)
                    .group()
                    .then(turn)
                    .moved(center.to_vec2())
                    .into(),
            );
            return;
        }

        let top_left = self.kept_from_cuts(center + offset, size) - size.to_vec2() / 2.0;
        let overhang = Length::from_mm(size.height * LETTER_OVERHANG);
        let ink = grown(Rect::from_origin_size(top_left, size), overhang);
        if ink.overlaps(area) {
            draw_in_a_line(pieces.flatten(), top_left, items);
        }
    }

    /// In a half cell, the `center` of a label of `size` moves into the half that is there.
    fn kept_from_cuts(&self, center: Point, size: Size) -> Point {
        let Some(field) = self.uncut_field else {
            return center;
        };

        let keep_across = size.width / 2.0 + size.height * CUT_CLEARANCE_ACROSS;
        let keep_down = size.height * CUT_DISTANCE_DOWN;
        let allowed = field.inflate(-keep_across, -keep_down);
        Point::new(
            center.x.max(allowed.x0).min(allowed.x1),
            center.y.max(allowed.y0).min(allowed.y1),
        )
    }
}

/// How far the middle of a label of `size` lies from that of its cell.
fn offset_in(content_box: ContentBox, size: Size, direction: Vec2) -> Vec2 {
    let is_in_corner = direction.x != 0.0 && direction.y != 0.0;
    let reach = if is_in_corner && !content_box.is_filled {
        REACH_IN_CIRCLE
    } else {
        REACH
    };

    let slack = (content_box.size.rect().size() * reach - size / 2.0).max(Size::ZERO);
    Vec2::new(direction.x * slack.width, direction.y * slack.height)
}

fn usual_direction(spot: LabelSpot) -> Vec2 {
    match spot {
        LabelSpot::Top => Vec2::new(0.0, -1.0),
        LabelSpot::Center => Vec2::ZERO,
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
        let pictures = block
            .frame
            .items()
            .iter()
            .filter(|item| !matches!(item, Item::Text(_)));
        items.extend(pictures.map(|item| {
            Item::from(
                Frame::single(item.clone())
                    .group()
                    .moved(top_left.to_vec2()),
            )
        }));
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
        self.glyphs.font == run.glyphs.font && self.first.size == run.size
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
