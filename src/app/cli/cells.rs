//! `cells` and `locate`.

use serde_json::{Value, json};

use super::args::{Locate, Query};
use super::summary::mm;
use super::{Outcome, terminal};
use crate::base::diagnostics::{Code, Diagnostic, Place, Result, Source, listed};
use crate::engine::board::{Board, Cell, Point};
use crate::engine::layout::Layout;

/// The one board that a command is about.
pub(super) fn sole_board(layout: &Layout) -> Result<Board<'_>> {
    let boards: Vec<Board> = layout.boards().collect();
    match boards[..] {
        [board] => Ok(board),
        [] => Err(Diagnostic::error(
            Code::NoBoard,
            "this command is for a board, not for cards or tokens",
        )
        .hint("name a [board.NAME] with --only")),
        _ => Err(Diagnostic::error(
            Code::SeveralBoards,
            "this command is for one board, and there are several",
        )
        .hint(format!(
            "choose with {}",
            listed(boards.iter().map(|b| format!("--only {}", b.name())), "or")
        ))),
    }
}

fn pair(point: Point) -> [f64; 2] {
    [mm(point.x()), mm(point.y())]
}

fn describe(cell: Cell) -> Value {
    json!({
        "row": cell.row(),
        "column": cell.column(),
        "label": cell.label(),
        "center_mm": pair(cell.center()),
        "corners_mm": cell.corners().map(pair).collect::<Vec<_>>(),
    })
}

/// A spreadsheet would run a text that looks like a formula.
fn inert(text: String) -> String {
    let is_formula =
        text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err();
    if is_formula { format!("'{text}") } else { text }
}

pub(super) fn cells(args: &Query) -> Outcome {
    let layout = args.load()?;
    let board = sole_board(&layout)?;
    terminal::diagnostics(layout.warnings());
    terminal::print(|out| {
        if args.json {
            serde::Serializer::collect_seq(
                &mut serde_json::Serializer::new(&mut *out),
                board.cells().map(describe),
            )?;
            return writeln!(out);
        }
        let mut table = csv::Writer::from_writer(out);
        let mut write = |record: [String; 6]| {
            table
                .write_record(record)
                .map_err(|error| match error.into_kind() {
                    csv::ErrorKind::Io(error) => error,
                    other => std::io::Error::other(format!("{other:?}")),
                })
        };
        write(
            [
                "row",
                "column",
                "label",
                "center_x_mm",
                "center_y_mm",
                "corners_mm",
            ]
            .map(String::from),
        )?;
        for cell in board.cells() {
            let corners: Vec<String> = cell
                .corners()
                .map(pair)
                .map(|[x, y]| format!("{x},{y}"))
                .collect();
            let [x, y] = pair(cell.center()).map(|mm| mm.to_string());
            write([
                cell.row().to_string(),
                cell.column().to_string(),
                inert(cell.label()),
                x,
                y,
                corners.join(" "),
            ])?;
        }
        table.flush()
    })
}

pub(super) fn locate(args: &Locate) -> Outcome {
    let layout = args.query.load()?;
    let length = |text: &String| {
        let place = Place::text(&Source::argument(text.clone()), 0..text.len());
        layout.reader.length(text).map_err(|error| error.at(&place))
    };
    let cell = sole_board(&layout)?.locate(Point::new(length(&args.x)?, length(&args.y)?));
    terminal::diagnostics(layout.warnings());
    match cell {
        _ if args.query.json => terminal::json(&cell.map(describe)),
        Some(cell) => terminal::say(&format!(
            "{}: row {}, column {}",
            cell.label(),
            cell.row(),
            cell.column()
        )),
        None => terminal::say("There is no cell at that point."),
    }
}
