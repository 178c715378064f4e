//! What the user has changed in the preview, and not yet saved.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml_edit::{Array, InlineTable, Value};

use super::editor::{EditedTable, Editor};
use super::home::text_at_home;
use super::units::in_unit_of;
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::design::board::Board;
use crate::design::layout::{Layout, LoadOptions};
use crate::engine::jobs::build::build_document;
use crate::engine::origin::Origin;
use crate::engine::output::files::EditedFile;
use crate::geometry::grid::Address;
use crate::model::cells::Cells;

/// This many neighbours in a row, or more, are written as a range.
const SHORTEST_RANGE: usize = 3;

/// The user's changes. The browser sends them as a plain list.
#[derive(Default, Deserialize)]
#[serde(transparent)]
pub(crate) struct Changes {
    in_order: Vec<Change>,
}

/// A new value for one key.
#[derive(Deserialize)]
struct Change {
    /// The name of the board, or `None` for a key of `[print]`.
    board: Option<String>,
    key: Key,
    value: String,
    /// The row and column of each cell that gets a `fill` or a `style`.
    #[serde(default)]
    cells: Vec<[i32; 2]>,
}

/// The browser can set these keys, and nothing that names a file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Key {
    Side,
    AcrossFlats,
    AcrossCorners,
    CellWidth,
    CellHeight,
    Hole,
    Size,
    Width,
    Height,
    Count,
    Rows,
    Columns,
    PerSide,
    Paper,
    Style,
    Fill,
}

impl Key {
    fn name(self) -> &'static str {
        match self {
            Key::Side => "side",
            Key::AcrossFlats => "across-flats",
            Key::AcrossCorners => "across-corners",
            Key::CellWidth => "cell-width",
            Key::CellHeight => "cell-height",
            Key::Hole => "hole",
            Key::Size => "size",
            Key::Width => "width",
            Key::Height => "height",
            Key::Count => "count",
            Key::Rows => "rows",
            Key::Columns => "columns",
            Key::PerSide => "per-side",
            Key::Paper => "paper",
            Key::Style => "style",
            Key::Fill => "fill",
        }
    }

    fn changes_cell_count(self) -> bool {
        matches!(self, Key::Count | Key::Rows | Key::Columns | Key::PerSide)
    }
}

/// A colour or style for cells of one board. Rules are written in the order of these fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Painting<'a> {
    board: &'a str,
    key: Key,
    value: &'a str,
}

impl Change {
    /// What the change paints on its cells, unless it sets a key of a whole table.
    fn painting(&self) -> Option<Painting<'_>> {
        match (&self.board, self.key) {
            (Some(board), Key::Fill | Key::Style) => Some(Painting {
                board,
                key: self.key,
                value: &self.value,
            }),
            _ => None,
        }
    }

    /// The value to write. The page gives a length in millimetres, whatever unit the layout has.
    fn written_value(&self, layout: &Layout) -> String {
        let board = self.board.as_ref().and_then(|name| layout.board(name));

        if let Some(earlier) = board.and_then(|board| text_at_home(self.key.name(), board, layout))
            && let Ok(length) = layout.reader.positive_length(&self.value)
            && let Ok(converted) = in_unit_of(length, earlier, &layout.reader)
        {
            return converted;
        }

        // Reading the layout says what is wrong with a length that cannot be converted.
        self.value.clone()
    }

    fn table(&self) -> EditedTable<'_> {
        match &self.board {
            Some(name) => EditedTable::Board(name),
            None => EditedTable::Print,
        }
    }
}

impl Changes {
    /// The layout as its file is now, with the changes made in it.
    pub fn try_out(&self, origin: &Origin, options: &LoadOptions) -> Result<Layout, Error> {
        if self.in_order.is_empty() {
            return origin.load(options);
        }
        self.edit(origin, options)?.load(options)
    }

    /// The file as it is now with the changes made in it, unless it would then fail to build.
    pub fn edited_file(&self, origin: &Origin, options: &LoadOptions) -> Result<EditedFile, Error> {
        let editor = self.edit(origin, options)?;
        build_document(&editor.load(options)?)?;
        Ok(editor.finish()?)
    }

    fn edit(&self, origin: &Origin, options: &LoadOptions) -> Result<Editor, Error> {
        // The plain file is read first, as its own mistakes have the better messages.
        let unchanged = origin.load(options)?;
        let mut editor = Editor::open(origin.clone())?;

        for change in &self.in_order {
            if change.painting().is_none() {
                let value = change.written_value(&unchanged);
                editor.set(change.table(), change.key.name(), &value)?;
            }
        }
        self.add_cell_rules(&mut editor, &unchanged)?;

        Ok(editor)
    }

    fn add_cell_rules(&self, editor: &mut Editor, unchanged: &Layout) -> Result<()> {
        let paintings = self.cells_by_painting();
        if paintings.is_empty() {
            return Ok(());
        }

        // Labels can move when the rows and columns do, so they are taken from the edited file.
        let edited = editor.load(&LoadOptions::default());
        let layout = edited.as_ref().unwrap_or(unchanged);
        let is_resized = self
            .in_order
            .iter()
            .any(|change| change.key.changes_cell_count());

        for (painting, mut addresses) in paintings {
            let Some(cells) = layout.board(painting.board).and_then(Board::cells) else {
                continue;
            };

            // A painted cell may well be gone from a board that the user has made smaller.
            if !is_resized && let Some(&gone) = addresses.iter().find(|&&cell| !cells.has(cell)) {
                return Err(no_such_cell(painting.board, gone));
            }
            addresses.retain(|&address| cells.has(address));

            if !addresses.is_empty() {
                editor.add_cell_rule(painting.board, cell_rule(painting, cells, &addresses))?;
            }
        }

        Ok(())
    }

    /// Each cell keeps its last colour or style, and cells that share one share a rule.
    fn cells_by_painting(&self) -> BTreeMap<Painting<'_>, Vec<Address>> {
        let mut last_paintings = BTreeMap::new();
        for change in &self.in_order {
            let Some(painting) = change.painting() else {
                continue;
            };
            for &[row, column] in &change.cells {
                let address = Address::new(row, column);
                last_paintings.insert((painting.board, address), painting);
            }
        }

        let mut grouped: BTreeMap<Painting, Vec<Address>> = BTreeMap::new();
        for ((_, address), painting) in last_paintings {
            grouped.entry(painting).or_default().push(address);
        }
        grouped
    }
}

/// A rule such as `{ at = ["A1:C1", "E2"], fill = "red" }`. The `addresses` are in reading order.
fn cell_rule(painting: Painting, cells: &Cells, addresses: &[Address]) -> InlineTable {
    let mut written = Vec::new();
    for run in addresses.chunk_by(|&left, &right| is_next_in_row(left, right)) {
        match written_range(cells, run) {
            Some(range) => written.push(range),
            None => written.extend(run.iter().map(|&address| written_cell(cells, address))),
        }
    }

    InlineTable::from_iter([
        ("at", Value::from(Array::from_iter(written))),
        (painting.key.name(), painting.value.into()),
    ])
}

fn is_next_in_row(left: Address, right: Address) -> bool {
    left.row == right.row && left.column + 1 == right.column
}

/// A `run` of neighbours as `FIRST:LAST`, if it is long enough and both ends have labels.
fn written_range(cells: &Cells, run: &[Address]) -> Option<Value> {
    if run.len() < SHORTEST_RANGE || cells.arrangement().has_names() {
        return None;
    }

    let first = cells.unique_label(*run.first()?)?;
    let last = cells.unique_label(*run.last()?)?;
    Some(format!("{first}:{last}").into())
}

/// A cell by its label, or by its own name or its row and column where a label would not do.
fn written_cell(cells: &Cells, address: Address) -> Value {
    match cells.unique_label(address) {
        Some(label) => label.into(),
        None if !cells.arrangement().has_rows() => cells.source().name(address).into(),
        None => Array::from_iter([i64::from(address.row), i64::from(address.column)]).into(),
    }
}

fn no_such_cell(board: &str, address: Address) -> Diagnostic {
    let Address { row, column } = address;
    let message = format!("in the file, \"{board}\" has no cell [{row}, {column}]");
    Diagnostic::error(Code::BadAddress, message)
        .hint("write what --set changes into the layout first")
}
