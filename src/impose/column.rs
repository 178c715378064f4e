//! Running text, for the pages that are there to be read.

use kurbo::Rect;

use crate::base::color::Color;
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size, rounded};
use crate::model::frame::Item;
use crate::model::text::{Fonts, Span, TextStyle};

/// The space after a paragraph, as a multiple of its font size.
const PARAGRAPH_SPACING: f64 = 0.5;

const NO_BREAK_SPACE: char = '\u{a0}';

/// Paragraphs that follow each other down a page.
pub(super) struct Column<'a> {
    fonts: &'a Fonts,
    free: Rect,
    items: Vec<Item>,
}

impl<'a> Column<'a> {
    /// An empty column that fills `area`.
    pub fn new(fonts: &'a Fonts, area: Rect) -> Column<'a> {
        Column {
            fonts,
            free: area,
            items: Vec::new(),
        }
    }

    /// Adds a paragraph.
    pub fn write(&mut self, text: &str, font_size: Length) -> Result<()> {
        self.add(Span::plain(with_units_attached(text)), font_size)
    }

    /// Adds a paragraph in bold.
    pub fn write_bold(&mut self, text: &str, font_size: Length) -> Result<()> {
        let span = Span {
            bold: true,
            ..Span::plain(text)
        };
        self.add(span, font_size)
    }

    /// Leaves more space before the next paragraph.
    pub fn skip(&mut self, space: Length) {
        self.free.y0 += space.mm();
    }

    /// The part of the column below all that is written.
    pub fn free(&self) -> Rect {
        self.free
    }

    pub fn into_items(self) -> Vec<Item> {
        self.items
    }

    fn add(&mut self, span: Span, font_size: Length) -> Result<()> {
        let style = TextStyle::new(font_size, Color::BLACK);
        let width = Length::from_mm(self.free.width());
        let block = self.fonts.set(&[span], &style, Some(width))?;

        let top_left = self.free.origin().to_vec2();
        self.items.push(block.frame.group().moved(top_left).into());
        self.skip(block.size.height + font_size * PARAGRAPH_SPACING);
        Ok(())
    }
}

/// `text` with a no-break space before each unit, so that no line ends inside "3 mm".
fn with_units_attached(text: &str) -> String {
    let mut attached = String::with_capacity(text.len());

    for (index, word) in text.split(' ').enumerate() {
        let follows_number = attached.ends_with(|last: char| last.is_ascii_digit());
        let is_unit = matches!(word.trim_end_matches([',', '.', ')']), "mm" | "in");

        if follows_number && is_unit {
            attached.push(NO_BREAK_SPACE);
        } else if index > 0 {
            attached.push(' ');
        }
        attached.push_str(word);
    }

    attached
}

/// A size as running text gives it: "63.5 × 88.9 mm (2.5 × 3.5 in)".
pub(super) fn in_both_units(size: Size) -> String {
    let width = rounded(size.width.inches(), 2);
    let height = rounded(size.height.inches(), 2);
    format!("{size} ({width} × {height} in)")
}
