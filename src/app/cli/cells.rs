//! The commands `cells` and `locate`, which answer questions about a board's cells.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::args::{LayoutArgs, LocateArgs};
use super::json::mm;
use super::terminal::{self, Outcome};
use crate::engine::board::{Cell, Point};
use crate::engine::jobs;

const CSV_HEADER: [&str; 6] = [
    "row",
    "column",
    "label",
    "center_x_mm",
    "center_y_mm",
    "corners_mm",
];

/// A spreadsheet takes a text that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

pub(super) fn cells(args: &LayoutArgs) -> Outcome {
    let layout = args.load()?;
    let cells = jobs::cells::all_cells(&layout)?;
    terminal::diagnostics(layout.conclude()?.all());

    // Each cell is printed as it comes, since there may be a million.
    if args.json {
        terminal::print(|out| write_json(cells.map(CellRecord::with_neighbors), out))
    } else {
        terminal::print(|out| write_csv(cells.map(CellRecord::new), out))
    }
}

pub(super) fn locate(args: &LocateArgs) -> Outcome {
    let layout = args.source.load()?;
    let record = jobs::cells::locate(&layout, &args.x, &args.y)?.map(CellRecord::with_neighbors);
    terminal::diagnostics(layout.conclude()?.all());

    if args.source.json {
        return terminal::json(&record);
    }
    match record {
        Some(cell) => terminal::say(&format!(
            "{}: row {}, column {}",
            cell.label, cell.row, cell.column
        )),
        None => terminal::say("There is no cell at that point."),
    }
}

/// All that is printed of one cell.
#[derive(Serialize)]
struct CellRecord {
    row: u32,
    column: u32,
    label: String,
    center_mm: [f64; 2],
    corners_mm: Vec<[f64; 2]>,
    /// The labels of its neighbours, which only JSON has.
    neighbors: Vec<String>,
}

impl CellRecord {
    fn new(cell: Cell) -> CellRecord {
        CellRecord {
            row: cell.row(),
            column: cell.column(),
            label: cell.label(),
            center_mm: point_mm(cell.center()),
            corners_mm: cell.corners().map(point_mm).collect(),
            neighbors: Vec::new(),
        }
    }

    fn with_neighbors(cell: Cell) -> CellRecord {
        CellRecord {
            neighbors: cell.neighbors().map(Cell::label).collect(),
            ..CellRecord::new(cell)
        }
    }

    /// The fields under [`CSV_HEADER`].
    fn into_csv_fields(self) -> [String; 6] {
        let [center_x, center_y] = self.center_mm;
        let corners: Vec<String> = self
            .corners_mm
            .iter()
            .map(|[x, y]| format!("{x},{y}"))
            .collect();

        [
            self.row.to_string(),
            self.column.to_string(),
            never_a_formula(self.label),
            center_x.to_string(),
            center_y.to_string(),
            corners.join(" "),
        ]
    }
}

fn point_mm(point: Point) -> [f64; 2] {
    [mm(point.x()), mm(point.y())]
}

/// A spreadsheet would run a text that looks like a formula, unless an apostrophe leads it.
fn never_a_formula(text: String) -> String {
    let is_formula = text.starts_with(FORMULA_STARTS) && text.parse::<f64>().is_err();
    if is_formula { format!("'{text}") } else { text }
}

fn write_json(records: impl Iterator<Item = CellRecord>, out: &mut dyn Write) -> io::Result<()> {
    serde_json::Serializer::new(&mut *out).collect_seq(records)?;
    writeln!(out)
}

fn write_csv(records: impl Iterator<Item = CellRecord>, out: &mut dyn Write) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(out);

    table.write_record(CSV_HEADER).map_err(io_error)?;
    for record in records {
        let fields = record.into_csv_fields();
        table.write_record(fields).map_err(io_error)?;
    }

    table.flush()
}

/// Keeps the kind of a failure to write, by which a closed pipe is known.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
