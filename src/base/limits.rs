//! How much of each thing we take on. `docs/limits.md` lists the same figures for users.

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};

pub(crate) struct Limit {
    pub max: u64,
    /// Completes "the limit is 100 …".
    what: &'static str,
    remedy: &'static str,
}

impl Limit {
    /// Fails if `count`, the amount that `subject` has, is past the limit.
    pub fn check(&self, count: impl TryInto<u64>, subject: &str) -> Result<()> {
        if count.try_into().is_ok_and(|count| count <= self.max) {
            return Ok(());
        }
        let message = format!(
            "{subject} is past the limit of {} {}",
            grouped(self.max),
            self.what
        );
        Err(Diagnostic::error(Code::Limit, message).hint(self.remedy))
    }
}

fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

const fn limit(max: u64, what: &'static str, remedy: &'static str) -> Limit {
    Limit { max, what, remedy }
}

pub(crate) const LAYOUT_BYTES: Limit = limit(
    8_000_000,
    "bytes in a layout",
    "move long lists into a data file or a map file",
);
pub(crate) const NESTING: Limit = limit(32, "levels of nesting", "write it with fewer levels");
pub(crate) const NAMED: Limit = limit(
    1_000,
    "boards, decks or sets of tokens",
    "split the game over several layouts",
);
pub(crate) const CELLS: Limit = limit(4_000_000, "cells on a board", "use fewer rows and columns");
pub(crate) const ALL_CELLS: Limit = limit(
    10_000_000,
    "cells on all boards",
    "split the game over several layouts",
);
pub(crate) const INSET_CELLS: Limit = limit(
    100_000,
    "cells on a board that is placed on another",
    "place a smaller board",
);
pub(crate) const PAGES: Limit = limit(
    50_000,
    "pages",
    "check the sizes and their units, or print one part with --only",
);

pub(crate) const DATA_BYTES: Limit = limit(
    50_000_000,
    "bytes in a data or map file",
    "split it, or remove unused columns",
);
pub(crate) const FONT_BYTES: Limit =
    limit(100_000_000, "bytes in a font", "use a smaller font file");
pub(crate) const IMAGE_BYTES: Limit = limit(
    250_000_000,
    "bytes in an image or PDF",
    "export it at a lower resolution",
);
pub(crate) const IMAGE_PIXELS: Limit = limit(
    100_000_000,
    "pixels in an image",
    "300 pixels to the inch are enough for print",
);
pub(crate) const OUTPUT_PIXELS: Limit = limit(
    500_000_000,
    "pixels in a PNG",
    "use a lower --dpi, or write SVG or PDF",
);
pub(crate) const SVG_BYTES: Limit = limit(
    100_000_000,
    "bytes in an SVG",
    "link its images, or export it as PDF or PNG",
);
pub(crate) const SVG_ELEMENTS: Limit = limit(
    200_000,
    "elements in an SVG",
    "simplify the drawing, or export it as PDF or PNG",
);
pub(crate) const PDF_STREAM_BYTES: Limit = limit(
    200_000_000,
    "unpacked bytes in one part of a PDF",
    "simplify it, or export it as PNG",
);
pub(crate) const PDF_BYTES: Limit = limit(
    1_000_000_000,
    "bytes in a PDF to check or compare with",
    "build its components one by one with --only",
);
pub(crate) const PDF_CONTENT_BYTES: Limit = limit(
    50_000_000,
    "bytes of drawing on a PDF's page",
    "simplify the page, or export it as a picture",
);
pub(crate) const PDF_DRAWING_BYTES: Limit = limit(
    320_000_000,
    "bytes of drawing in a PDF to check",
    "check a file with fewer pages",
);
pub(crate) const PDF_OBJECTS: Limit = limit(
    1_000_000,
    "objects in a PDF",
    "export just the page that you need",
);
pub(crate) const CARDS: Limit = limit(
    100_000,
    "pieces in a deck or set of tokens",
    "check the rows and their copies",
);
pub(crate) const COLUMNS: Limit = limit(
    1_000,
    "columns in a table",
    "delete the columns that no card uses",
);
pub(crate) const TABLE_CELLS: Limit = limit(
    5_000_000,
    "cells in a table",
    "copy the cards to a file of their own",
);
pub(crate) const WORKBOOK_BYTES: Limit = limit(
    200_000_000,
    "unpacked bytes in a workbook",
    "copy the cards to a workbook of their own, or save as CSV",
);
/// Of one row.
pub(crate) const COPIES: usize = 10_000;
pub(crate) const VARIANTS: Limit = limit(
    200,
    "variants in a comparison",
    "vary fewer values, or use a larger step",
);
pub(crate) const REPEATS: Limit = limit(
    10_000,
    "repeats, spaces or corners of one element",
    "use a smaller number",
);
pub(crate) const DRAWN: Limit = limit(
    4_000_000,
    "shapes, lines of text and images drawn by elements",
    "use fewer repeats, or build one part with --only",
);
pub(crate) const LOOKS: Limit = limit(
    250_000,
    "cells that each have a look of their own",
    "use fewer rules; for coordinates, use labels",
);
pub(crate) const BOARDS_ON_BOARDS: Limit =
    limit(8, "boards on each other", "place them side by side");
pub(crate) const TEXT_LENGTH: Limit = limit(100_000, "bytes in one text", "shorten the text");

/// PDF readers do not agree on pages larger than 200 inches.
pub(crate) const PAGE_SIDE: Length = Length::from_mm(5080.0);
/// No length in a layout is longer, so that sums and products of lengths stay exact enough.
pub(crate) const LONGEST: Length = Length::from_mm(100_000.0);
/// No size is smaller: nothing prints below it.
pub(crate) const SHORTEST: Length = Length::from_mm(0.001);

pub(crate) fn check_page(size: Size, subject: &str) -> Result<()> {
    if size.fits(Size::new(PAGE_SIDE, PAGE_SIDE)) {
        return Ok(());
    }
    Err(Diagnostic::error(
        Code::Limit,
        format!("{subject} is {size}, past the limit of {PAGE_SIDE} for a page"),
    )
    .hint("tile it over smaller paper, such as paper = \"A0\""))
}
