//! The widths of a table's columns and the heights of its rows.

use kurbo::Rect;

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::design::element::extent::Extent;
use crate::design::element::flow::{Claim, share, total};
use crate::design::element::spacing::Spacing;
use crate::input::toml::Located;
use crate::model::text::Passage;

/// What a layout says of the size of a table's cells.
pub(crate) struct GridRules {
    /// The widths of the first columns.
    pub widths: Vec<Extent>,
    pub row_height: Option<Length>,
    pub blank_rows: usize,
    pub padding: Spacing,
}

/// The cells of a table, measured for one width and one size of text.
pub(crate) struct Grid {
    pub widths: Vec<Length>,
    pub heights: Vec<Length>,
    pub font_size: Length,
    pub padding: Spacing,
    /// Whether every column has room for its longest word.
    holds_all_words: bool,
}

impl GridRules {
    pub fn checked_widths(widths: Vec<Located<Extent>>) -> Result<Vec<Extent>> {
        if let Some(width) = widths.iter().find(|width| width.of(1.0) <= 0.0) {
            let message = "a column's width must be more than zero";
            return Err(Diagnostic::error(Code::OutOfRange, message)
                .at(&width.place)
                .hint("give a length, or a percentage of the table's width"));
        }
        Ok(widths.into_iter().map(|width| width.value).collect())
    }

    pub fn checked_blank_rows(count: Option<Located<i32>>) -> Result<usize> {
        let Some(count) = count else {
            return Ok(0);
        };
        usize::try_from(count.value).map_err(|_| {
            Diagnostic::error(Code::OutOfRange, "blank-rows cannot be negative")
                .at(&count.place)
                .hint("use 0 or more")
        })
    }

    /// Measures `cells`, which go row by row. Without a `width`, no text is wrapped but in a column
    /// that has a width of its own.
    pub fn lay_out(
        &self,
        cells: &mut [Located<Passage>],
        column_count: usize,
        font_size: Length,
        line_pitch: Length,
        width: Option<Length>,
    ) -> Grid {
        let mut needs = Vec::with_capacity(column_count);
        for column in 0..column_count {
            let texts = cells.iter_mut().skip(column).step_by(column_count);
            needs.push(self.need_of_column(texts, font_size));
        }
        let widths = self.column_widths(&needs, width);

        let mut heights = Vec::new();
        for row in cells.chunks_mut(column_count) {
            let mut text_height = line_pitch;
            for (cell, &width) in row.iter_mut().zip(&widths) {
                let inside = (width - self.padding.across * 2.0).max(Length::ZERO);
                text_height = text_height.max(cell.value.measure(font_size, Some(inside)).height);
            }
            heights.push(self.height_for(text_height));
        }

        let blank_height = self.row_height.unwrap_or(self.height_for(line_pitch));
        heights.extend(std::iter::repeat_n(blank_height, self.blank_rows));

        let mut columns = needs.iter().zip(&widths);
        Grid {
            holds_all_words: columns.all(|(need, &width)| need.least.fits(width)),
            widths,
            heights,
            font_size,
            padding: self.padding,
        }
    }

    /// The width that a column needs for its longest word, and for its longest text.
    fn need_of_column<'a>(
        &self,
        cells: impl Iterator<Item = &'a mut Located<Passage>>,
        font_size: Length,
    ) -> Claim {
        let mut longest_word = Length::ZERO;
        let mut longest_text = Length::ZERO;
        for cell in cells {
            let mut width_within = |width| cell.value.measure(font_size, width).width;
            longest_word = longest_word.max(width_within(Some(Length::ZERO)));
            longest_text = longest_text.max(width_within(None));
        }

        // An empty column is there to be written in, so it keeps room for a few figures.
        let padding = self.padding.across * 2.0;
        if longest_text == Length::ZERO {
            longest_text = font_size * 2.0;
        }
        Claim {
            least: longest_word + padding,
            natural: longest_text + padding,
            growth: 0.0,
        }
    }

    /// The columns without a width of their own are as equal as their texts allow. If they cannot
    /// all be set in one line, those with the longest texts give up the most.
    fn column_widths(&self, needs: &[Claim], width: Option<Length>) -> Vec<Length> {
        let mut claims = needs.to_vec();
        for (claim, given) in claims.iter_mut().zip(&self.widths) {
            if let Some(given) = given.within(width) {
                *claim = Claim::rigid(given);
            }
        }

        let natural = total(claims.iter().map(|claim| claim.natural), Length::ZERO);
        let width = width.unwrap_or(natural);
        if natural.fits(width) {
            for claim in claims.iter_mut().skip(self.widths.len()) {
                claim.least = claim.natural;
                claim.growth = 1.0;
            }
        }
        share(&claims, width)
    }

    /// A row keeps to `row-height` as long as its text fits in that, even without the padding.
    fn height_for(&self, text_height: Length) -> Length {
        match self.row_height {
            Some(height) if text_height.fits(height) => height,
            _ => text_height + self.padding.down * 2.0,
        }
    }
}

impl Grid {
    pub fn size(&self) -> Size {
        Size::new(
            total(self.widths.iter().copied(), Length::ZERO),
            total(self.heights.iter().copied(), Length::ZERO),
        )
    }

    pub fn fits(&self, room: Size) -> bool {
        self.holds_all_words && self.size().fits(room)
    }

    /// Makes every row higher by the same amount, so that they fill `height`.
    pub fn stretch_to(&mut self, height: Length) {
        let spare = (height - self.size().height).max(Length::ZERO);
        let each = spare / self.heights.len() as f64;
        for row_height in &mut self.heights {
            *row_height = *row_height + each;
        }
    }

    /// The box of each row, from the table's top left corner.
    pub fn rows(&self) -> impl Iterator<Item = Rect> {
        let width = self.size().width.mm();
        spans(&self.heights).map(move |(top, bottom)| Rect::new(0.0, top, width, bottom))
    }

    /// The box of each cell in `row`.
    pub fn cells_of(&self, row: Rect) -> impl Iterator<Item = Rect> {
        spans(&self.widths).map(move |(left, right)| Rect::new(left, row.y0, right, row.y1))
    }
}

/// Where each of `lengths` starts and ends if they lie end to end.
fn spans(lengths: &[Length]) -> impl Iterator<Item = (f64, f64)> {
    let mut end = 0.0;
    lengths.iter().map(move |length| {
        let start = end;
        end += length.mm();
        (start, end)
    })
}
