//! The fills, texts and rules of a table.

use kurbo::{BezPath, Rect};

use super::grid::Grid;
use crate::base::color::Color;
use crate::base::diagnostics::{Report, Result};
use crate::base::length::{Length, Size};
use crate::design::element::fill::Fill;
use crate::design::element::fit::Valign;
use crate::design::element::fragment::{Drawn, Fragment};
use crate::design::element::overflow::Overflow;
use crate::design::element::paint::{FigurePaint, RowPaint};
use crate::design::element::panel::Panel;
use crate::design::element::rectangle::{rectangle, rounded_outline};
use crate::design::element::target::ElementInput;
use crate::design::element::text_box::place_block;
use crate::input::toml::Located;
use crate::model::frame::{Frame, Item};
use crate::model::text::{Align, Passage};

/// How a table is painted.
pub(crate) struct TableLook {
    pub has_header: bool,
    pub header_fill: Option<Fill>,
    pub header_color: Option<Color>,
    /// The fills that the rows take in turn, and the stroke of every rule.
    pub paint: RowPaint,
    pub radius: Length,
    /// The alignment of each column. The last goes for all further ones.
    pub aligns: Vec<Align>,
    pub valign: Valign,
}

impl TableLook {
    /// The box round the table, which has the outermost rules.
    pub fn panel(&self) -> Panel {
        Panel::outlined(self.paint.stroke.clone(), self.radius)
    }

    /// All that is inside the box. `cells` go row by row.
    pub fn draw(
        &self,
        grid: &Grid,
        cells: &mut [Located<Passage>],
        input: &ElementInput,
        report: &mut Report,
    ) -> Result<Vec<Drawn>> {
        let mut fragments = self.fills(grid);

        for (row, texts) in grid.rows().zip(cells.chunks_mut(grid.widths.len())) {
            for (column, (area, text)) in grid.cells_of(row).zip(texts).enumerate() {
                let align = self.aligns.get(column).or(self.aligns.last());
                let start = text.value.start();
                text.value.align(align.copied().unwrap_or(start));

                let fragment = self.text(text, column, area, grid, input, report);
                fragments.extend(report.check(fragment.map_err(|error| error.at(&text.place))));
            }
        }
        fragments.extend(self.inner_rules(grid));

        let drawn = |fragment| Drawn::once(fragment, &input.origin);
        Ok(fragments.into_iter().map(drawn).collect())
    }

    fn fills(&self, grid: &Grid) -> Vec<Fragment> {
        let whole = grid.size().rect();
        let mut fills = Vec::new();
        let mut fill_box = |area: Rect, fill: &Fill| {
            let paint = FigurePaint::filled(fill.clone());
            fills.push(rectangle(area, Length::ZERO, &paint));
        };

        // One fill spans the table, so that a gradient does and no seam shows between rows.
        let mut rows = grid.rows();
        let header = self
            .header_fill
            .as_ref()
            .and_then(|fill| Some((rows.next()?, fill)));
        if let Some(fill) = self.paint.only_fill() {
            fill_box(whole, fill);
        } else {
            for (index, row) in rows.enumerate() {
                if let Some(fill) = self.paint.fill(index) {
                    fill_box(row, fill);
                }
            }
        }
        if let Some((row, fill)) = header {
            fill_box(row, fill);
        }

        if self.radius > Length::ZERO && !fills.is_empty() {
            let items = fills.iter().map(|fill| Item::from(fill.frame.group()));
            return vec![self.cut_to_corners(items.collect(), whole)];
        }
        fills
    }

    fn inner_rules(&self, grid: &Grid) -> Option<Fragment> {
        let stroke = self.paint.stroke.clone()?;
        let whole = grid.size().rect();

        let mut rules = BezPath::new();
        for row in grid.rows().skip(1) {
            rules.move_to((row.x0, row.y0));
            rules.line_to((row.x1, row.y0));
        }
        for column in grid.cells_of(whole).skip(1) {
            rules.move_to((column.x0, column.y0));
            rules.line_to((column.x0, column.y1));
        }

        let frame = Frame::single(Item::stroked(rules, stroke));
        if self.radius > Length::ZERO {
            return Some(self.cut_to_corners(frame, whole));
        }
        Some(Fragment::new(frame, whole))
    }

    fn cut_to_corners(&self, frame: Frame, whole: Rect) -> Fragment {
        let clipped = frame.group().clipped(rounded_outline(whole, self.radius));
        Fragment::new(Frame::single(clipped), whole)
    }

    fn text(
        &self,
        text: &mut Located<Passage>,
        column: usize,
        cell: Rect,
        grid: &Grid,
        input: &ElementInput,
        report: &mut Report,
    ) -> Result<Fragment> {
        let mut inside = grid.padding.inside(Size::from_rect(cell));
        let block = text.value.place(grid.font_size, inside.width)?;

        // A row that keeps to its `row-height` may have less padding than the others.
        inside.height = inside.height.max(block.size.height);
        let area = Rect::from_center_size(cell.center(), inside.rect().size());
        if block.size.width.fits(inside.width) {
            return Ok(place_block(&block, area, self.valign));
        }

        let overflow = Overflow {
            block: &block,
            font_size: grid.font_size,
            area,
        };
        let error = overflow
            .cell_error(column + 1, input.place())
            .at(&text.place);
        let frame = overflow.draw_in_draft(error, input.context, report)?;
        Ok(Fragment::new(frame, area))
    }
}
