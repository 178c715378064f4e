//! Moving a place, in the layout or in its board's data. Links name places, and so follow.

use kurbo::Vec2;

use super::outcome::{Answer, Change, Refusal};
use super::values::{DRAG_TOLERANCE, Gesture, NewLength, NewValue, write_values};
use crate::base::diagnostics::{Code, Diagnostic, Error, Located, Report, Result};
use crate::base::length::Length;
use crate::design::board::Board;
use crate::design::layout::Layout;
use crate::engine::jobs::edit::{cannot_edit, nearly_in_unit};
use crate::engine::jobs::preview::control::written_unit;
use crate::engine::jobs::preview::scene::{Scene, gone};
use crate::engine::jobs::preview::slot::{Slot, given_on_command_line};
use crate::engine::jobs::preview::working_copy::{Revision, read_text};
use crate::geometry::grid::Address;
use crate::input::table::Table;
use crate::input::template::Scope;
use crate::input::toml::{KeyPath, Node};
use crate::model::cells::Arrangement;

/// The columns that hold a place's position.
const COLUMNS: [&str; 2] = ["x", "y"];

/// A cell's text is looked for so many times, from the start of its line on.
const MOST_TRIES: usize = 20;

pub(super) fn move_place(
    board: &Board,
    cell: Address,
    by: Vec2,
    answer: Option<Answer>,
    scene: &Scene,
) -> Result<Change, Refusal> {
    let cells = board
        .cells()
        .filter(|cells| cells.arrangement() == Arrangement::Places && cells.has(cell));
    let cells = cells.ok_or_else(|| gone("this place"))?;
    let name = format!("move {}", cells.source().name(cell));
    let position = cell.column.unsigned_abs() as usize - 1;
    let by = by / board.sizing().zoom();
    let steps = [by.x, by.y].map(Length::from_mm);

    let keys = &scene.table(&board.name)?.keys;
    if let Some(place) = keys
        .get("places")
        .and_then(|places| places.entries().get(position))
    {
        let values = moved_in_layout(&place.node, steps, &scene.layout)?;
        let text = write_values(&values, Gesture::Dragged, answer, scene)?;
        return Ok(Change::of_layout(name, &text, scene));
    }

    let data = DataFile {
        path: scene
            .layout
            .reader
            .read(keys.get("data").ok_or_else(cannot_edit)?)?,
        sheet: keys
            .get("sheet")
            .map(|sheet| scene.layout.reader.read(sheet))
            .transpose()?,
        layout: &scene.layout,
    };
    Ok(Change::new(name, vec![data.moved(position, steps)?]))
}

fn moved_in_layout(
    point: &Node,
    steps: [Length; 2],
    layout: &Layout,
) -> Result<Vec<NewValue>, Error> {
    let path = KeyPath::of_place(&point.place, &layout.written)
        .ok_or_else(|| given_on_command_line("this place"))?;
    let coordinates = point
        .as_list()
        .unwrap_or_default()
        .iter()
        .zip(steps)
        .enumerate();

    let mut values = Vec::new();
    for (position, (coordinate, step)) in
        coordinates.filter(|(_, (_, step))| step.abs() > DRAG_TOLERANCE)
    {
        let new = NewLength {
            length: layout.reader.read::<Length>(coordinate)? + step,
            whole: Length::ZERO,
            tolerance: DRAG_TOLERANCE,
        };
        let slot = Slot::new(path.item(position), Some(coordinate), layout);
        values.push(NewValue::length(slot, &new, "mm", layout)?);
    }
    Ok(values)
}

/// The file with a row for each place.
struct DataFile<'a> {
    path: Located<String>,
    sheet: Option<Located<String>>,
    layout: &'a Layout,
}

impl DataFile<'_> {
    fn moved(&self, row: usize, steps: [Length; 2]) -> Result<Revision> {
        let path = self.layout.world.locate(&self.path);
        let before = read_text(&path, &*self.layout.world).map_err(|_| self.cannot_change())?;

        let mut text = before.to_string();
        for (column, step) in COLUMNS.into_iter().zip(steps) {
            if step.abs() > DRAG_TOLERANCE {
                text = self.with_step(&text, row, column, step)?;
            }
        }
        Ok(Revision {
            path,
            before,
            after: text.into(),
        })
    }

    /// The file may be CSV or JSON in any style, so the cell is found by its text, and reading the
    /// result tells whether that was the right one.
    fn with_step(&self, text: &str, row: usize, column: &str, step: Length) -> Result<String> {
        let old = self.table(text)?.row(row).field(column)?;
        let reader = &self.layout.reader;
        let unit = written_unit(&old.text).unwrap_or("mm");
        let one_unit = reader.length(&format!("1{unit}"))?;
        let new = nearly_in_unit(
            reader.length(&old.text)? + step,
            unit,
            one_unit,
            DRAG_TOLERANCE,
        );

        let line = old
            .place
            .as_ref()
            .and_then(|place| place.line())
            .unwrap_or(1);
        let line_start: usize = text
            .split_inclusive('\n')
            .take(line - 1)
            .map(str::len)
            .sum();
        let (above, rest) = text.split_at(line_start);
        let mut candidates =
            rest.match_indices(&old.text)
                .take(MOST_TRIES)
                .map(|(start, found)| {
                    [above, &rest[..start], &new, &rest[start + found.len()..]].concat()
                });

        let is_right = |candidate: &String| {
            let table = self.table(candidate).ok().filter(|table| row < table.len());
            table.is_some_and(|table| {
                table
                    .row(row)
                    .field(column)
                    .is_ok_and(|field| field.text == new)
            })
        };
        candidates
            .find(is_right)
            .ok_or_else(|| self.cannot_change())
    }

    fn table(&self, text: &str) -> Result<Table> {
        let wanted = COLUMNS.map(str::to_owned);
        let world = &*self.layout.world;
        Table::of_bytes(
            text.as_bytes(),
            &self.path,
            self.sheet.as_ref(),
            &wanted,
            world,
            &mut Report::default(),
        )
    }

    fn cannot_change(&self) -> Diagnostic {
        let message = format!(
            "the places are in {}, which the preview cannot change",
            self.path.value
        );
        Diagnostic::error(Code::UnwritableOutput, message)
            .hint("change x and y in the spreadsheet, or save it as CSV and name that as data")
    }
}
