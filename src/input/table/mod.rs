//! The rows that cards are made from.
//!
//! A [`Table`] is written in the layout (`written`) or comes from a data file (`file`). A file of
//! any kind is first read into numbered lines of cells, by `delimited`, `json` or `workbook`, and `header`
//! then finds the line that names the columns. Templates see one row at a time, as a [`Record`].

mod cell;
mod columns;
mod computed;
mod delimited;
mod file;
mod header;
mod json;
mod other_formats;
mod printed;
mod quotes;
mod record;
mod row;
mod stray_rows;
mod tall_header;
mod workbook;
mod written;

pub(crate) use columns::name_key;
pub(crate) use computed::ComputedColumn;
pub(crate) use printed::{PrintedTables, TextRows};
pub(crate) use record::{Record, is_about_pages, needs_no_column};

use self::cell::Cell;
use self::columns::Columns;
use self::row::Row;
use crate::base::diagnostics::{Diagnostic, Place, Report, Result};
use crate::base::limits;
use crate::input::toml::{Located, Named, Node};
use crate::input::world::World;

/// A row that the program has made itself.
pub(crate) struct ListedRow<const N: usize> {
    pub name: String,
    pub texts: [String; N],
}

/// Rows of cells under named columns.
pub(crate) struct Table {
    columns: Columns,
    rows: Vec<Row>,
    computed: Vec<ComputedColumn>,
}

impl Table {
    fn new(columns: Columns, rows: Vec<Row>) -> Table {
        Table {
            columns,
            rows,
            computed: Vec::new(),
        }
    }

    /// The table in a data file. `wanted` names the columns that the layout uses, which tells the
    /// header from a title.
    pub fn load(
        path: &Located<String>,
        sheet: Option<&Located<String>>,
        wanted: &[String],
        world: &dyn World,
        report: &mut Report,
    ) -> Result<Table> {
        let bytes = world.read(path, &limits::DATA_BYTES)?;
        Table::of_bytes(&bytes, path, sheet, wanted, world, report)
    }

    /// The table that the file at `path` would be if it held these `bytes`.
    pub fn of_bytes(
        bytes: &[u8],
        path: &Located<String>,
        sheet: Option<&Located<String>>,
        wanted: &[String],
        world: &dyn World,
        report: &mut Report,
    ) -> Result<Table> {
        let data = file::parse(bytes, path, sheet, wanted, world, report)?;
        let (columns, rows) = data.split_at_header(wanted, report)?;
        Ok(Table::new(columns, rows))
    }

    /// The table of `cards = [{ … }]`. A row that leaves a column out has it blank.
    pub fn inline(nodes: &[Node]) -> Result<Table> {
        let mut columns = Columns::default();
        let rows = written::inline_rows(nodes, &mut columns)?;
        Ok(Table::new(columns, rows))
    }

    /// Every way to take one value from each list; the last list changes fastest. A value that is
    /// a table gives the columns `list.key`.
    pub fn combined(lists: &Named<Vec<Node>>, place: &Place) -> Result<Table> {
        let mut columns = Columns::default();
        let rows = written::combined_rows(lists, place, &mut columns)?;
        Ok(Table::new(columns, rows))
    }

    /// A table of `count` rows and no columns.
    pub fn counted(count: usize, place: &Place) -> Result<Table> {
        limits::CARDS.check(count, "this count")?;

        let rows = (0..count).map(|_| Row::new(Vec::new(), place.clone()));
        Ok(Table::new(Columns::default(), rows.collect()))
    }

    /// A table of `rows` of texts under the columns `names`. All come from one `place`.
    pub fn listed<const N: usize>(
        names: [&str; N],
        rows: impl Iterator<Item = ListedRow<N>>,
        place: &Place,
    ) -> Table {
        let mut columns = Columns::default();
        for name in names {
            columns.push(name);
        }
        let rows = rows.map(|ListedRow { name, texts }| Row {
            cells: texts.iter().map(|text| Cell::new(text)).collect(),
            place: place.clone(),
            name: Some(name),
        });
        Table::new(columns, rows.collect())
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.columns.has(name) || ComputedColumn::find(&self.computed, name).is_some()
    }

    /// The names of the columns that the file or the layout gives.
    pub fn column_names(&self) -> impl Iterator<Item = &str> {
        let names = self.columns.names().iter().map(|name| &**name);
        names.filter(|name| !name.is_empty())
    }

    /// Those names, and then the names of the columns that are worked out.
    pub fn all_column_names(&self) -> Vec<&str> {
        let computed = self.computed.iter().map(|column| column.name.as_str());
        self.column_names().chain(computed).collect()
    }

    /// Adds a `column` that has a value for every row.
    pub fn add(&mut self, column: ComputedColumn) {
        self.computed.push(column);
    }

    pub fn row(&self, index: usize) -> Record<'_> {
        Record::new(&self.columns, &self.computed, &self.rows, index)
    }

    /// Warns of those among a file's `printed` rows that are probably not meant as cards.
    pub fn stray_row_warnings(
        &self,
        printed: impl Iterator<Item = usize>,
        wanted: &[String],
    ) -> Vec<Diagnostic> {
        stray_rows::warnings(&self.columns, &self.rows, printed, wanted)
    }
}
