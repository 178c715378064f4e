//! The command `fit`, which finds the largest cells, or the most, that a board has room for.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Map, Value};

use super::args::FitArgs;
use super::file_lines::outside_lines;
use super::json::{SummaryJson, mm};
use super::terminal::{self, Outcome};
use super::text::component_table;
use crate::base::diagnostics::{Error, counted};
use crate::design::layout::LoadOptions;
use crate::engine::jobs;
use crate::engine::jobs::fit::{
    ChangedComponent, FitGoal, FitRequest, Fitted, Measures, Rewrite, Room,
};
use crate::engine::origin::Origin;
use crate::engine::output::store::store_edits;

const FLAGS_ARE_NOT_WRITTEN: &str =
    "What --set and the print flags changed is not written: give them again when you build.";

pub(super) fn fit(args: &FitArgs) -> Outcome {
    let origin = args.source.origin()?;
    let options = args.source.options();

    let fitted = jobs::fit::fit(&origin, &options, &request(args))?;
    terminal::diagnostics(fitted.document.messages().all());

    let mut lines = vec![component_table(&fitted.layout, &fitted.document)];
    lines.extend(outside_lines(&fitted.layout));
    lines.extend(fitted.changes.iter().map(ToString::to_string));
    lines.extend(fitted.also_changed.iter().map(change_text));

    if args.write {
        let path = write_into_layout(&fitted, &origin, &options)?;
        let mut line = format!("Wrote this into {}.", path.display());
        if options.changes_values() {
            line = format!("{line} {FLAGS_ARE_NOT_WRITTEN}");
        }
        lines.push(line);
    }

    if args.source.json {
        terminal::json(&FitJson::new(&fitted))
    } else {
        terminal::say(&lines.join("\n"))
    }
}

fn change_text(other: &ChangedComponent) -> String {
    let name = &other.name;
    if other.before == other.after {
        return format!("This also changes the picture of the board on {name}.");
    }

    let before = measures_text(&other.before);
    let after = measures_text(&other.after);
    format!("This also changes {name}, from {before} to {after}.")
}

fn measures_text(measures: &Measures) -> String {
    let size = measures.size;

    match &measures.cells {
        Some(cells) => format!(
            "{size} ({} of {})",
            counted(cells.count, "cell"),
            cells.size
        ),
        None => size.to_string(),
    }
}

fn request(args: &FitArgs) -> FitRequest<'_> {
    // Parsing the arguments has made sure that just one of the two is given.
    let room = match &args.within {
        Some(text) => Room::Within(text),
        None => Room::Sheets(args.sheets.unwrap_or(1) as usize),
    };

    let goal = if args.keep_cell_size {
        FitGoal::CellCount
    } else {
        FitGoal::CellSize
    };
    FitRequest { room, goal }
}

/// Gives the path of the file that was changed.
fn write_into_layout(
    fitted: &Fitted,
    origin: &Origin,
    options: &LoadOptions,
) -> Result<PathBuf, Error> {
    match fitted.rewrite(origin, options)? {
        Rewrite::Ready(file) => {
            store_edits(std::slice::from_ref(&file))?;
            Ok(file.path)
        }
        Rewrite::Refused { cause, refusal } => {
            terminal::diagnostics(cause.diagnostics());
            Err(refusal.into())
        }
    }
}

/// The answer of `fit`.
#[derive(Serialize)]
struct FitJson<'a> {
    #[serde(flatten)]
    summary: SummaryJson<'a>,
    #[serde(flatten)]
    grid: Option<GridJson>,
    /// The new values, by their dotted paths.
    values: Map<String, Value>,
    /// The names of the other components that change with the board.
    also_changed: Vec<&'a str>,
}

/// The grid of the fitted board.
#[derive(Serialize)]
struct GridJson {
    side_mm: f64,
    rows: i32,
    columns: i32,
}

impl FitJson<'_> {
    fn new(fitted: &Fitted) -> FitJson<'_> {
        let grid = fitted.grid().map(|grid| GridJson {
            side_mm: mm(grid.cell_side),
            rows: grid.rows,
            columns: grid.columns,
        });

        let values = fitted.values();
        let values = values.map(|(path, value)| (path, json_value(value)));

        FitJson {
            summary: SummaryJson::of_document(&fitted.layout, &fitted.document),
            grid,
            values: values.collect(),
            also_changed: fitted
                .also_changed
                .iter()
                .map(|other| &*other.name)
                .collect(),
        }
    }
}

/// A number or a list is written alike in TOML and in JSON. Any other value is a text.
fn json_value(value: &str) -> Value {
    serde_json::from_str(value).unwrap_or_else(|_| value.into())
}
