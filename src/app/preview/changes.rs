//! What the page has changed and not yet saved.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml_edit::{Array, Value};

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::engine::layout::{Editor, Layout};
use crate::geometry::grid::Address;
use crate::model::cells::Cells;

/// In the order that they were made.
#[derive(Default, Deserialize)]
pub(super) struct Changes(Vec<Change>);

#[derive(Deserialize)]
struct Change {
    /// `None` for a key of `[print]`.
    board: Option<String>,
    key: Key,
    value: String,
    /// For `fill` and `style`: rows and columns.
    #[serde(default)]
    cells: Vec<[u16; 2]>,
}

/// The page can set these, and nothing that names a file.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
enum Key {
    RectSide,
    AcrossFlats,
    AcrossCorners,
    CellWidth,
    CellHeight,
    Rows,
    Columns,
    PerSide,
    Paper,
    Style,
    Fill,
}

impl Key {
    fn name(self) -> String {
        serde_json::json!(self)
            .as_str()
            .unwrap_or_default()
            .to_owned()
    }
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each cell keeps its last colour or style, and cells that share one share a rule.
    pub fn apply(&self, editor: &mut Editor, layout: &Layout) -> Result<()> {
        let mut painted: BTreeMap<(&str, Address), (Key, &str)> = BTreeMap::new();
        for Change {
            board,
            key,
            value,
            cells,
        } in &self.0
        {
            match (board, key) {
                (Some(board), Key::Fill | Key::Style) => {
                    painted.extend(cells.iter().map(|&[row, column]| {
                        (
                            (board.as_str(), Address::new(row.into(), column.into())),
                            (*key, value.as_str()),
                        )
                    }));
                }
                _ => editor.set(board.as_deref(), &key.name(), value)?,
            }
        }
        let mut rules: BTreeMap<(&str, Key, &str), Vec<Address>> = BTreeMap::new();
        painted
            .into_iter()
            .for_each(|((board, cell), (key, value))| {
                rules.entry((board, key, value)).or_default().push(cell)
            });
        let is_resized = self
            .0
            .iter()
            .any(|change| ["rows", "columns", "per-side"].contains(&&*change.key.name()));
        // Labels can move when the rows and columns do.
        let resized = editor
            .load(&Default::default())
            .ok()
            .filter(|_| !rules.is_empty());
        for ((board, key, value), mut cells) in rules {
            let Some(atlas) = resized
                .as_ref()
                .unwrap_or(layout)
                .board(board)
                .and_then(|board| board.0.cells())
            else {
                continue;
            };
            if !is_resized && let Some(cell) = cells.iter().find(|&&cell| !atlas.has(cell)) {
                return Err(Diagnostic::error(
                    Code::BadAddress,
                    format!(
                        "in the file, \"{board}\" has no cell [{}, {}]",
                        cell.row, cell.column
                    ),
                )
                .hint("write what --set changes into the layout first"));
            }
            cells.retain(|&cell| atlas.has(cell));
            if !cells.is_empty() {
                editor.add_rule(board, addresses(atlas, &cells), &key.name(), value)?;
            }
        }
        Ok(())
    }
}

/// By label, with three or more in a row as a range; by row and column where a label would not do.
fn addresses(atlas: &Cells, cells: &[Address]) -> Array {
    let one = |cell: Address| {
        atlas.address(cell).map_or_else(
            || Array::from_iter([cell.row, cell.column].map(i64::from)).into(),
            Value::from,
        )
    };
    let runs = cells.chunk_by(|a, b| (a.row, a.column + 1) == (b.row, b.column));
    let written =
        runs.flat_map(
            |run| match (atlas.address(run[0]), atlas.address(run[run.len() - 1])) {
                (Some(first), Some(last)) if run.len() > 2 => {
                    vec![Value::from(format!("{first}:{last}"))]
                }
                _ => run.iter().copied().map(one).collect(),
            },
        );
    written.collect()
}
