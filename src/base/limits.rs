//! How much of each thing we take on. `docs/limits.md` lists the same figures for users.

use super::diagnostics::{Code, Diagnostic, Result};
use super::length::{Length, Size};

/// The most that there may be of something.
pub(crate) struct Limit {
    pub max: u64,
    /// What is counted. It completes "the limit of 100 …".
    unit: &'static str,
    remedy: &'static str,
}

impl Limit {
    /// Fails if `count`, the amount that `subject` has, is past the limit.
    pub fn check(&self, count: impl TryInto<u64>, subject: &str) -> Result<()> {
        match count.try_into() {
            Ok(count) if count <= self.max => Ok(()),
            _ => Err(self.exceeded_by(subject)),
        }
    }

    fn exceeded_by(&self, subject: &str) -> Diagnostic {
        let max = with_commas(self.max);
        let message = format!("{subject} is past the limit of {max} {}", self.unit);
        Diagnostic::error(Code::Limit, message).hint(self.remedy)
    }
}

/// Writes a number with commas between its thousands.
fn with_commas(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    format!("{},{:03}", with_commas(number / 1000), number % 1000)
}

// Layouts

pub(crate) const LAYOUT_BYTES: Limit = Limit {
    max: 8_000_000,
    unit: "bytes in a layout",
    remedy: "move long lists into a data file or a map file",
};

pub(crate) const NESTING: Limit = Limit {
    max: 32,
    unit: "levels of nesting",
    remedy: "write it with fewer levels",
};

pub(crate) const COMPONENTS: Limit = Limit {
    max: 1_000,
    unit: "boards, decks, sets of tokens or boxes",
    remedy: "split the game over several layouts",
};

pub(crate) const VARIANTS: Limit = Limit {
    max: 200,
    unit: "variants in a comparison",
    remedy: "vary fewer values, or use a larger step",
};

// Variables and formulas

pub(crate) const VARIABLES: Limit = Limit {
    max: 10_000,
    unit: "variables",
    remedy: "move long tables into a data file",
};

pub(crate) const FORMULA_LENGTH: Limit = Limit {
    max: 2_000,
    unit: "characters in a formula",
    remedy: "work out its parts in variables or in compute; LOOKUP can replace a row of IFs",
};

pub(crate) const COMPUTED_CELLS: Limit = Limit {
    max: 1_000_000,
    unit: "computed cells",
    remedy: "work out some of the columns in the spreadsheet",
};

pub(crate) const COMPUTED_BYTES: Limit = Limit {
    max: 50_000_000,
    unit: "bytes of computed text",
    remedy: "shorten the texts",
};

// Boards

pub(crate) const CELLS: Limit = Limit {
    max: 4_000_000,
    unit: "cells on a board",
    remedy: "use fewer rows and columns",
};

pub(crate) const ALL_CELLS: Limit = Limit {
    max: 10_000_000,
    unit: "cells on all boards",
    remedy: "split the game over several layouts",
};

pub(crate) const PLACED_CELLS: Limit = Limit {
    max: 100_000,
    unit: "cells on a board that is placed on another",
    remedy: "place a smaller board",
};

pub(crate) const CELL_APPEARANCES: Limit = Limit {
    max: 250_000,
    unit: "cells that each have a look of their own",
    remedy: "use fewer rules; for coordinates, use labels",
};

pub(crate) const OWN_CELLS: Limit = Limit {
    max: 100_000,
    unit: "cells that each have a shape, a name or a number of their own",
    remedy: "divide the board into several",
};

pub(crate) const KEYWORDS: Limit = Limit {
    max: 2_000,
    unit: "keywords",
    remedy: "style the rarer words where they stand, as [words](style)",
};

pub(crate) const LINKS: Limit = Limit {
    max: 200_000,
    unit: "links on a board",
    remedy: "divide the board into several",
};

pub(crate) const LINK_SPACES: Limit = Limit {
    max: 500_000,
    unit: "lanes and spaces on the links of a board",
    remedy: "use fewer spaces or lanes",
};

pub(crate) const REGION_CORNERS: Limit = Limit {
    max: 2_500_000,
    unit: "corners in the regions of a board",
    remedy: "simplify the shapes in your drawing program",
};

pub(crate) const BOARDS_ON_BOARDS: Limit = Limit {
    max: 8,
    unit: "boards on each other",
    remedy: "place them side by side",
};

// Decks and their data

pub(crate) const CARDS: Limit = Limit {
    max: 100_000,
    unit: "pieces in a deck or set of tokens",
    remedy: "check the rows and their copies",
};

pub(crate) const SLICED_PAGES: Limit = Limit {
    max: 1_000,
    unit: "pages to cut cards from",
    remedy: "choose some with pages",
};
pub(crate) const COLUMNS: Limit = Limit {
    max: 1_000,
    unit: "columns in a table",
    remedy: "delete the columns that no card uses",
};

pub(crate) const DATA_ROWS: Limit = Limit {
    max: CARDS.max,
    unit: "rows in a data file",
    remedy: "copy the rows that are needed to a file of their own",
};

pub(crate) const TABLE_CELLS: Limit = Limit {
    max: 5_000_000,
    unit: "cells in a table",
    remedy: "copy the cards to a file of their own",
};

pub(crate) const DATA_BYTES: Limit = Limit {
    max: 50_000_000,
    unit: "bytes in a data or map file",
    remedy: "split it, or remove unused columns",
};

pub(crate) const WORKBOOK_BYTES: Limit = Limit {
    max: 200_000_000,
    unit: "unpacked bytes in a workbook",
    remedy: "copy the cards to a workbook of their own, or save as CSV",
};

/// The most copies that one row may ask for.
pub(crate) const COPIES: usize = 10_000;

// Elements

pub(crate) const REPEATS: Limit = Limit {
    max: 10_000,
    unit: "repeats, spaces or corners of one element",
    remedy: "use a smaller number",
};

pub(crate) const DRAWN_ITEMS: Limit = Limit {
    max: 4_000_000,
    unit: "shapes, lines of text and images drawn by elements",
    remedy: "use fewer repeats, or build one part with --only",
};

pub(crate) const PARTS: Limit = Limit {
    max: 1_000,
    unit: "parts",
    remedy: "give one part parameters, in place of many that are alike",
};

pub(crate) const INNER_ELEMENTS: Limit = Limit {
    max: 100_000,
    unit: "elements inside one element",
    remedy: "use fewer repeats, or fewer parts inside parts",
};

pub(crate) const PRINTED_CELLS: Limit = Limit {
    max: 10_000,
    unit: "cells in a table element",
    remedy: "divide it into several tables",
};

pub(crate) const SHAPES: Limit = Limit {
    max: 500,
    unit: "different shapes in a deck",
    remedy: "split it into several decks with filter",
};

pub(crate) const SHAPE_CELLS: Limit = Limit {
    max: 10_000,
    unit: "cells in the map of a shape",
    remedy: "use larger cells, or draw it in an SVG",
};

pub(crate) const SHAPE_CORNERS: Limit = Limit {
    max: 10_000,
    unit: "corners in a shape",
    remedy: "simplify the path in your drawing program",
};

pub(crate) const CUT_CORNERS: Limit = Limit {
    max: 50_000,
    unit: "corners and curves to cut or fold",
    remedy: "use fewer or simpler figures with line-type",
};

pub(crate) const STOCK_LABELS: Limit = Limit {
    max: 10_000,
    unit: "labels on a sheet",
    remedy: "check rows and columns",
};

pub(crate) const CARDS_OF_ROW: Limit = Limit {
    max: 100,
    unit: "cards for one row",
    remedy: "shorten the text, or enlarge its box",
};

pub(crate) const TEXT_LENGTH: Limit = Limit {
    max: 100_000,
    unit: "bytes in one text",
    remedy: "shorten the text",
};

pub(crate) const CAPTION_LENGTH: Limit = Limit {
    max: 120,
    unit: "characters in a caption",
    remedy: "shorten it, or put it on the piece as a text element",
};

// Fonts and pictures

pub(crate) const FONT_BYTES: Limit = Limit {
    max: 100_000_000,
    unit: "bytes in a font",
    remedy: "use a smaller font file",
};

pub(crate) const IMAGE_BYTES: Limit = Limit {
    max: 250_000_000,
    unit: "bytes in an image or PDF",
    remedy: "export it at a lower resolution",
};

pub(crate) const IMAGE_PIXELS: Limit = Limit {
    max: 100_000_000,
    unit: "pixels in an image",
    remedy: "300 pixels to the inch are enough for print",
};

pub(crate) const SVG_BYTES: Limit = Limit {
    max: 100_000_000,
    unit: "bytes in an SVG",
    remedy: "link its images, or export it as PDF or PNG",
};

pub(crate) const SVG_ELEMENTS: Limit = Limit {
    max: 200_000,
    unit: "elements in an SVG",
    remedy: "simplify the drawing, or export it as PDF or PNG",
};

// Other people's PDFs

pub(crate) const PDF_BYTES: Limit = Limit {
    max: 1_000_000_000,
    unit: "bytes in a PDF to check or compare with",
    remedy: "build its components one by one with --only",
};

pub(crate) const PDF_STREAM_BYTES: Limit = Limit {
    max: 200_000_000,
    unit: "unpacked bytes in one part of a PDF",
    remedy: "simplify it, or export it as PNG",
};

pub(crate) const PDF_CONTENT_BYTES: Limit = Limit {
    max: 50_000_000,
    unit: "bytes of drawing on a PDF's page",
    remedy: "simplify the page, or export it as a picture",
};

pub(crate) const PDF_DRAWING_BYTES: Limit = Limit {
    max: 320_000_000,
    unit: "bytes of drawing in a PDF to check",
    remedy: "check a file with fewer pages",
};

pub(crate) const PDF_OBJECTS: Limit = Limit {
    max: 1_000_000,
    unit: "objects in a PDF",
    remedy: "export just the page that you need",
};

// Output

pub(crate) const PAGES: Limit = Limit {
    max: 50_000,
    unit: "pages",
    remedy: "check the sizes and their units, or print one part with --only",
};

pub(crate) const OUTPUT_PIXELS: Limit = Limit {
    max: 500_000_000,
    unit: "pixels in a PNG",
    remedy: "use a lower --dpi, or write SVG or PDF",
};

// Lengths

/// The longest side of a page. PDF readers do not agree on pages larger than 200 inches.
pub(crate) const PAGE_SIDE: Length = Length::from_mm(5080.0);

/// No length in a layout is longer, so that sums and products of lengths stay exact enough.
pub(crate) const LONGEST: Length = Length::from_mm(100_000.0);

/// No size in a layout is smaller, as nothing so small prints.
pub(crate) const SHORTEST: Length = Length::from_mm(0.001);

/// Fails if a page of `size`, which messages call `subject`, is too large for a PDF.
pub(crate) fn check_page(size: Size, subject: &str) -> Result<()> {
    if size.fits(Size::new(PAGE_SIDE, PAGE_SIDE)) {
        return Ok(());
    }

    let message = format!("{subject} is {size}, past the limit of {PAGE_SIDE} for a page");
    Err(Diagnostic::error(Code::Limit, message)
        .hint("tile it over smaller paper, such as paper = \"A0\""))
}
