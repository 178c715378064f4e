//! What a build makes of a layout: its pieces, their pages, and the files that a shop takes.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use kurbo::Rect;

use crate::design::layout::Layout;
use crate::export::pdf::PdfSetup;
use crate::export::png::Canvas;
use crate::model::frame::Frame;
use crate::model::page::Page;
use crate::model::piece::Piece;
use crate::press::pictures::Reduced;

/// The title of a layout that has neither a title nor a name.
const UNTITLED: &str = "Game";

/// All that a build hands to the exporters.
#[derive(Default)]
pub(crate) struct Printout {
    pub pieces: Vec<Piece>,
    /// There are none for a shop that takes pictures.
    pub pages: Vec<Page>,
    pub setup: PdfSetup,
    /// The files of a shop that takes a folder. Without any, all pages are one PDF.
    pub parts: Vec<Part>,
    /// The pictures that the pages show with fewer pixels than their files have.
    pub reduced: Option<Reduced>,
}

impl Printout {
    pub fn one_pdf(pieces: Vec<Piece>, pages: Vec<Page>, setup: PdfSetup) -> Printout {
        Printout {
            pieces,
            pages,
            setup,
            ..Printout::default()
        }
    }

    pub fn without_pages(pieces: Vec<Piece>, parts: Vec<Part>) -> Printout {
        Printout {
            pieces,
            parts,
            ..Printout::default()
        }
    }
}

/// One file in a shop's folder.
pub(crate) struct Part {
    pub name: String,
    /// The one component that the file is for, unless it is for all.
    pub component: Option<Arc<str>>,
    pub contents: PartContents,
}

/// Gives what shows in a part of a drawing.
pub(crate) type DrawArea = Box<dyn Fn(Rect) -> Frame + Send + Sync>;

/// What a [`Part`] holds.
pub(crate) enum PartContents {
    Pdf {
        /// Its pages among those of the printout.
        pages: Range<usize>,
        /// Whether it holds only the white backs for the file before it.
        is_blank: bool,
    },
    Png {
        canvas: Canvas,
        draw: DrawArea,
    },
    /// A text that is made from the full path of the folder.
    Text(Box<dyn Fn(&Path) -> String + Send + Sync>),
}

/// What every PDF of `layout` holds beside its pages.
pub(crate) fn pdf_setup(layout: &Layout) -> PdfSetup {
    PdfSetup {
        title: document_title(layout),
        die_line: layout.print.die_line.clone().map(|name| name.0),
        ..PdfSetup::default()
    }
}

/// The layout's title, or else the name of its file, on one line.
pub(crate) fn document_title(layout: &Layout) -> String {
    let title = layout.title_text().unwrap_or_default();

    for candidate in [title, &layout.stem] {
        let line = candidate.replace(char::is_control, " ");
        if !line.trim().is_empty() {
            return line;
        }
    }
    UNTITLED.to_owned()
}
