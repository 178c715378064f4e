//! A row of data for each cell.

use super::fields::{optional_field, require_columns, required_field};
use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Report, Result, counted};
use crate::design::misplaced::refuse_if_given;
use crate::design::select::Addresses;
use crate::input::table::Table;
use crate::input::toml::{Located, Reader, keys};
use crate::input::world::World;
use crate::model::cells::{CellData, Cells, PerCell};

keys! {
    /// The keys that give a board's cells their data.
    #[derive(Clone)]
    pub(super) struct DataKeys {
        /// A CSV, TSV, JSON, xlsx or ods file with a row for each cell.
        data: Option<Located<String>>,
        /// The sheet of that workbook.
        sheet: Option<Located<String>>,
        /// The column that holds each row's cell. Without it, the rows follow the cells in order.
        key: Option<Located<String>>,
    }
}

impl DataKeys {
    /// The column that names a place.
    pub fn name_column(&self) -> &str {
        self.key.as_ref().map_or("name", |key| key.as_str())
    }

    /// Whether there is data, with a row for each cell in turn.
    pub fn is_in_order(&self) -> bool {
        self.data.is_some() && self.key.is_none()
    }

    /// The table, if there is one. It must have the `needed` columns, and the rules use those that
    /// are `wanted`.
    pub fn load(
        &self,
        needed: &[&str],
        mut wanted: Vec<String>,
        world: &dyn World,
        report: &mut Report,
    ) -> Result<Option<Table>> {
        let Some(path) = &self.data else {
            refuse_if_given(&self.sheet, "sheet", "needs data")?;
            refuse_if_given(&self.key, "key", "needs data")?;
            return Ok(None);
        };

        wanted.extend(needed.iter().map(|&name| name.to_owned()));
        wanted.extend(self.key.iter().map(|key| key.value.clone()));
        wanted.sort();
        wanted.dedup();

        let table = Table::load(path, self.sheet.as_ref(), &wanted, world, report);
        let table = table.map_err(|error| error.at(&path.place))?;
        if let Some(key) = &self.key {
            require_columns(&table, &[key]).map_err(|error| error.at(&key.place))?;
        }
        require_columns(&table, needed).map_err(|error| error.at(&path.place))?;
        Ok(Some(table))
    }

    /// Gives each row of `table` to its cell.
    pub fn assign(
        &self,
        table: Table,
        cells: &Cells,
        reader: &Reader,
        report: &mut Report,
    ) -> Result<CellData, Error> {
        let place = self
            .data
            .as_ref()
            .map_or(&Place::Nowhere, |path| &path.place);

        let rows = match &self.key {
            Some(key) => rows_by_label(&table, key, cells, reader)?,
            None => {
                report.extend(
                    seems_to_need_key(&table, cells, reader).map(|warning| warning.at(place)),
                );
                rows_in_order(&table, cells, place, report)?
            }
        };
        Ok(CellData { table, rows })
    }
}

fn rows_by_label(
    table: &Table,
    key: &str,
    cells: &Cells,
    reader: &Reader,
) -> Result<PerCell<Option<usize>>, Error> {
    let mut rows = PerCell::filled(cells.address_space(), None);

    for index in 0..table.len() {
        let label: Located<String> = required_field(&table.row(index), key, reader)?;
        let cell = Addresses::find_one(&label, cells).map_err(|error| error.at(&label.place))?;

        if let Some(earlier) = rows.get(cell).flatten() {
            return Err(two_rows(&label, table.row(earlier).place()).into());
        }
        rows.set(cell, Some(index));
    }
    Ok(rows)
}

fn rows_in_order(
    table: &Table,
    cells: &Cells,
    place: &Place,
    report: &mut Report,
) -> Result<PerCell<Option<usize>>> {
    let in_order = cells.numbers().in_order();
    if table.len() > in_order.len() {
        return Err(too_many_rows(table, in_order.len()));
    }
    if let Some(&first_without) = in_order.get(table.len()) {
        let label = cells.label(first_without);
        report.add(too_few_rows(table.len(), in_order.len(), &label).at(place));
    }

    let mut rows = PerCell::filled(cells.address_space(), None);
    for (index, &cell) in in_order.iter().take(table.len()).enumerate() {
        rows.set(cell, Some(index));
    }
    Ok(rows)
}

/// A warning if a column names a cell in every row, and not the cell that the row would go to.
fn seems_to_need_key(table: &Table, cells: &Cells, reader: &Reader) -> Option<Diagnostic> {
    // Numbers in a column are as likely to be prices or points.
    if !cells.arrangement().has_names() || cells.is_numbered() {
        return None;
    }

    let cells_named_in = |column: &str| {
        let cell_of = |index| {
            let name: String = optional_field(&table.row(index), column, reader).ok()??;
            cells.find(&name).ok()?
        };
        (0..table.len()).map(cell_of).collect::<Option<Vec<_>>>()
    };
    let columns: Vec<_> = table
        .column_names()
        .filter_map(|column| Some((column, cells_named_in(column)?)))
        .collect();
    if columns
        .iter()
        .any(|(_, named)| cells.numbers().in_order().starts_with(named))
    {
        return None;
    }

    let (column, _) = columns.first()?;
    let message =
        format!("the rows go to the cells in order, and not to those that \"{column}\" names");
    Some(Diagnostic::warning(Code::BadData, message).hint(format!("add key = \"{column}\"")))
}

fn two_rows(label: &Located<String>, earlier: &Place) -> Diagnostic {
    Diagnostic::error(
        Code::BadData,
        format!("two rows are for the cell \"{}\"", label.value),
    )
    .at(&label.place)
    .note(format!("the other is at {earlier}"))
    .hint("keep one of the two")
}

fn too_many_rows(table: &Table, cell_count: usize) -> Diagnostic {
    let (rows, cells) = (counted(table.len(), "row"), counted(cell_count, "cell"));
    Diagnostic::error(Code::BadData, "the board has no cell left for this row")
        .at(table.row(cell_count).place())
        .note(format!("the data has {rows}, and the board {cells}"))
        .hint("delete rows, or give the board more cells")
}

fn too_few_rows(row_count: usize, cell_count: usize, first_without: &str) -> Diagnostic {
    let (rows, cells) = (counted(row_count, "row"), counted(cell_count, "cell"));
    Diagnostic::warning(Code::BadData, format!("the data has {rows} for {cells}"))
        .note(format!(
            "the cells from \"{first_without}\" on have none; a blank row does not count"
        ))
        .hint("add rows; or put each row's cell in a column, and name that with key")
}
