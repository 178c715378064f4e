//! Putting pieces on the labels of pre-cut sheets.

use std::iter::repeat_n;

use kurbo::Rect;

use super::block::Block;
use super::placed::{Label, Placed};
use super::sheet::PackedSheet;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::plane::{grown, turned_onto};
use crate::model::outline::CutShape;
use crate::model::piece::Piece;
use crate::model::settings::{PrintSettings, Stock};

/// A piece is as large as its label if each edge is at most this far off, as sizes are rounded.
const SAME_EDGE: Length = Length::from_mm(0.15);

/// The sheets that hold every copy of `pieces`. So many labels of the first have been `used`.
pub(super) fn fill_stock<'a>(
    pieces: &'a [Piece],
    stock: &Stock,
    used: usize,
    print: &PrintSettings,
    report: &mut Report,
) -> Result<Vec<PackedSheet<'a>>> {
    let copies = pieces
        .iter()
        .flat_map(|piece| repeat_n(piece, piece.copies));
    let mut placed = Vec::new();
    for (index, piece) in (used..).zip(copies) {
        let on_label = on_label(piece, stock, index % stock.label_count())?;
        if on_label.label.is_some_and(|label| !label.is_filled) {
            report.add(smaller_than_label(piece, stock));
        }
        placed.push((index / stock.label_count(), on_label));
    }

    let mut sheets = Vec::new();
    for on_sheet in placed.chunk_by(|a, b| a.0 == b.0) {
        limits::PAGES
            .check(sheets.len(), "this stock")
            .map_err(|error| error.at(&pieces[0].place))?;
        let components = on_sheet.chunk_by(|a, b| a.1.piece.component == b.1.piece.component);
        sheets.push(PackedSheet {
            paper: print.as_printed(stock.paper),
            blocks: components
                .map(|alike| Block::Loose(alike.iter().map(|&(_, placed)| placed).collect()))
                .collect(),
            labels: Some(stock.bounds()),
        });
    }
    Ok(sheets)
}

/// `piece` in the middle of the label at `index`, turned if it only fits so.
fn on_label<'a>(piece: &'a Piece, stock: &Stock, index: usize) -> Result<Placed<'a>> {
    let ways = [(0, piece.size()), (1, piece.size().turned())];
    let fits = |(_, size): &(u32, Size)| size.fits(stock.size.grown(SAME_EDGE));
    let (turns, size) = ways
        .into_iter()
        .find(fits)
        .ok_or_else(|| larger_than_label(piece, stock))?;

    // Stock does not tell the shape of its labels, which a plain piece of their size is taken to have.
    let is_filled =
        stock.size.fits(size.grown(SAME_EDGE)) && piece.outline.shape() != CutShape::Free;
    Ok(Placed {
        piece,
        to_sheet: turned_onto(piece.size().rect(), turns, stock.label(index).center()),
        label: Some(Label {
            paintable: paintable(stock, index, piece.bleed),
            is_filled,
        }),
    })
}

/// A label with its `bleed`. Towards another, even one that stays blank, that stops halfway.
fn paintable(stock: &Stock, index: usize, bleed: Length) -> Rect {
    let label = stock.label(index);
    let all = stock.bounds();
    let shared = label.inflate(stock.gap.across.mm() / 2.0, stock.gap.down.mm() / 2.0);

    let edge = |own: f64, outermost: f64, shared: f64, beyond: f64| {
        if (own - outermost).abs() < Length::TOLERANCE.mm() {
            beyond
        } else {
            shared
        }
    };
    let with_bleed = grown(label, bleed);
    Rect {
        x0: edge(label.x0, all.x0, shared.x0, with_bleed.x0),
        y0: edge(label.y0, all.y0, shared.y0, with_bleed.y0),
        x1: edge(label.x1, all.x1, shared.x1, with_bleed.x1),
        y1: edge(label.y1, all.y1, shared.y1, with_bleed.y1),
    }
}

fn larger_than_label(piece: &Piece, stock: &Stock) -> Diagnostic {
    let message = format!(
        "\"{}\" is {}, and a label of {} only {}",
        piece.component,
        piece.size(),
        stock.name,
        stock.size
    );
    Diagnostic::error(Code::StockSize, message)
        .at(&piece.place)
        .hint("give it the label's size; or choose what goes on this stock with --only")
}

fn smaller_than_label(piece: &Piece, stock: &Stock) -> Diagnostic {
    let message = format!(
        "\"{}\" does not fill the labels of {}, and must still be cut out",
        piece.component, stock.name
    );
    Diagnostic::advice(Code::StockSize, message)
        .at(&piece.place)
        .hint(format!("a label is {}", stock.size))
}
