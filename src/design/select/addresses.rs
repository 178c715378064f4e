//! `at`: cells by name.

use crate::base::diagnostics::{
    Code, Diagnostic, Error, Place, Report, Result, Severity, listed, nearest,
};
use crate::base::limits;
use crate::geometry::grid::Address;
use crate::input::toml::{FromNode, Located, Node, Reader, Value, schema};
use crate::model::cells::{Arrangement, Cells, NO_CELL};

/// A list of labels, ranges and `[row, column]` pairs.
#[derive(Clone)]
pub(crate) struct Addresses {
    pub names: Vec<Located<CellName>>,
}

/// One item of [`Addresses`].
#[derive(Clone)]
pub(crate) enum CellName {
    /// A label such as `"D4"`, or a range such as `"A1:C3"`. Only the board can tell which, since
    /// a label may have a colon in it.
    Text(String),
    RowAndColumn(Address),
}

impl FromNode for Addresses {
    fn from_node(node: &Node, reader: &Reader) -> Result<Addresses, Error> {
        let items = match node.as_list() {
            Some(items) if !is_row_and_column(items, reader) => items,
            _ => std::slice::from_ref(node),
        };

        let mut names = Vec::new();
        for item in items {
            names.push(Located {
                value: read_name(item, reader)?,
                place: item.place.clone(),
            });
        }
        Ok(Addresses { names })
    }
}

schema!(Addresses, |_| {
    "type": ["string", "array"],
    "items": { "type": ["string", "integer", "array"] }
});

fn is_row_and_column(items: &[Node], reader: &Reader) -> bool {
    let is_integer = |item: &Node| {
        let filled = reader.filled(item);
        filled.is_ok_and(|filled| matches!(filled.value, Value::Integer(_)))
    };
    items.len() == 2 && items.iter().all(is_integer)
}

fn read_name(node: &Node, reader: &Reader) -> Result<CellName, Error> {
    if node.as_list().is_some() {
        let [row, column] = reader.read(node)?;
        return Ok(CellName::RowAndColumn(Address::new(row, column)));
    }

    let node = reader.filled(node)?;
    let text = node
        .text("a cell such as \"D4\" or [4, 4]")
        .map_err(|error| match node.value {
            Value::Integer(number) => error.hint(format!("a label goes in quotes: \"{number}\"")),
            _ => error,
        })?;
    Ok(CellName::Text(text.to_owned()))
}

impl Addresses {
    /// A list of one label or range.
    pub fn from_text(text: &str, place: &Place) -> Addresses {
        let name = Located {
            value: CellName::Text(text.to_owned()),
            place: place.clone(),
        };
        Addresses { names: vec![name] }
    }

    /// The one cell that has this `label`.
    pub fn find_one(label: &str, cells: &Cells) -> Result<Address> {
        match cells.find(label)? {
            Some(cell) if cells.has(cell) => Ok(cell),
            Some(cell) => Err(no_cell_at(cell, &format!("\"{label}\""), cells)),
            None => Err(no_such_label(label, cells)),
        }
    }

    /// The cells that it names, in the order written.
    pub fn resolve(&self, cells: &Cells) -> Result<Vec<Address>> {
        resolve_names(&self.names, cells)
    }

    /// Like [`resolve`](Self::resolve), where a range must run along one row or column, and
    /// should have a cell at each end.
    pub fn resolve_as_path(&self, cells: &Cells, report: &mut Report) -> Result<Vec<Address>> {
        for name in &self.names {
            let stretch = resolve_names(std::slice::from_ref(name), cells)?;
            if !cells.is_numbered() && !is_straight(&stretch) {
                return Err(range_is_a_block(&name.place));
            }
            report_missing_ends(name, cells, report)?;
        }

        self.resolve(cells)
    }
}

fn resolve_names(names: &[Located<CellName>], cells: &Cells) -> Result<Vec<Address>> {
    let mut found = Vec::new();
    for name in names {
        add_named(name, cells, &mut found).map_err(|error| error.at(&name.place))?;
    }
    Ok(found)
}

/// Adds the cells that one name stands for.
fn add_named(name: &CellName, cells: &Cells, found: &mut Vec<Address>) -> Result<()> {
    match name {
        CellName::RowAndColumn(cell) if !cells.arrangement().has_rows() => {
            return Err(no_rows(*cell, cells));
        }
        CellName::RowAndColumn(cell) if cells.has(*cell) => found.push(*cell),
        CellName::RowAndColumn(cell) => {
            let name = format!("[{}, {}]", cell.row, cell.column);
            return Err(no_cell_at(*cell, &name, cells));
        }
        CellName::Text(text) => match (cells.find(text)?, text.split_once(':')) {
            (Some(cell), _) if cells.has(cell) => found.push(cell),
            (Some(cell), _) => return Err(no_cell_at(cell, &format!("\"{text}\""), cells)),
            (None, _) if cells.arrangement().has_names() && !cells.is_numbered() => {
                return Err(no_such_label(text, cells));
            }
            (None, Some((from, to))) => add_range(from, to, cells, found)?,
            (None, None) => return Err(no_such_label(text, cells)),
        },
    }

    limits::ALL_CELLS.check(found.len(), "this list")
}

/// Adds the block of cells between two corners, row by row from the first corner. Between two
/// running numbers, it adds those that count from one to the other, and on a loop those that lie
/// clockwise between them.
fn add_range(from: &str, to: &str, cells: &Cells, found: &mut Vec<Address>) -> Result<()> {
    let from = range_corner(from, cells)?;
    let to = range_corner(to, cells)?;

    if to < from && is_loop(cells) {
        found.extend(cells.iter().filter(|&cell| cell >= from));
        found.extend(cells.iter().filter(|&cell| cell <= to));
        return Ok(());
    }
    if cells.is_numbered()
        && let Some(stretch) = cells.numbers().between(from, to)
    {
        found.extend(stretch.into_iter().filter(|&cell| cells.has(cell)));
        return Ok(());
    }

    for row in count_between(from.row, to.row) {
        for column in count_between(from.column, to.column) {
            let cell = Address::new(row, column);
            if cells.has(cell) {
                found.push(cell);
            }
        }
    }
    Ok(())
}

/// Whether the board is a track whose last space leads to its first.
fn is_loop(cells: &Cells) -> bool {
    let last = Address::new(1, cells.address_space().columns);
    let mut beside_last = Vec::new();
    cells.source().add_adjacent(last, &mut beside_last);

    cells.arrangement() == Arrangement::Track && beside_last.contains(&Address::new(1, 1))
}

/// Reports each end of a range that has no cell, as a path along it then stops short.
fn report_missing_ends(name: &Located<CellName>, cells: &Cells, report: &mut Report) -> Result<()> {
    if let CellName::Text(text) = &name.value
        && cells.find(text)?.is_none()
        && let Some((from, to)) = text.split_once(':')
    {
        for label in [from, to] {
            let end = range_corner(label, cells)?;
            if !cells.has(end) {
                report.add(path_stops_short(end, label.trim(), cells).at(&name.place));
            }
        }
    }
    Ok(())
}

/// The corner of a range is within the board's rows and columns, but there need be no cell at it.
fn range_corner(label: &str, cells: &Cells) -> Result<Address> {
    match cells.find(label)? {
        Some(corner) if cells.address_space().contains(corner) => Ok(corner),
        _ => Err(no_such_cell(&format!("\"{}\"", label.trim()), cells)),
    }
}

/// Counts up or down, with both ends included.
fn count_between(from: i32, to: i32) -> impl Iterator<Item = i32> {
    let direction = (to - from).signum();
    (0..=(to - from).abs()).map(move |steps| from + steps * direction)
}

/// Whether all the cells are in one row, or all in one column.
fn is_straight(stretch: &[Address]) -> bool {
    let Some(first) = stretch.first() else {
        return true;
    };
    stretch.iter().all(|cell| cell.row == first.row)
        || stretch.iter().all(|cell| cell.column == first.column)
}

/// The error for an address without a cell, which says why there is none.
fn no_cell_at(address: Address, name: &str, cells: &Cells) -> Diagnostic {
    if !cells.address_space().contains(address) {
        return no_such_cell(name, cells);
    }

    let error = Diagnostic::error(Code::BadAddress, format!("the board has no cell {name}"));
    if !cells.source().in_shape(address) {
        error
            .note("that place lies outside the board's shape")
            .hint("`punchboard cells` lists the cells that it has")
    } else if cells.terrain_of(address) == Some(NO_CELL) {
        error
            .note(format!(
                "the map has none there: its line {} has a {NO_CELL} in that place",
                address.row
            ))
            .hint("name another cell, or put another character in the map")
    } else {
        error
            .note("a rule with remove = true takes it off the board")
            .hint("name another cell, or leave this one out of that rule")
    }
}

fn path_stops_short(end: Address, label: &str, cells: &Cells) -> Diagnostic {
    // A range from the first column to the last is a fair way to name a short row of a hexagon.
    let severity = if cells.source().in_shape(end) {
        Severity::Warning
    } else {
        Severity::Note
    };

    no_cell_at(end, &format!("\"{label}\""), cells)
        .with_severity(severity)
        .note("the path stops short of it")
}

fn no_such_cell(name: &str, cells: &Cells) -> Diagnostic {
    let mut labels = cells
        .iter()
        .map(|cell| cells.label(cell))
        .filter(|label| !label.is_empty());
    let first = labels.next().unwrap_or_default();
    let last = labels.next_back().unwrap_or_else(|| first.clone());

    Diagnostic::error(Code::BadAddress, format!("the board has no cell {name}"))
        .note(format!("its cells run from \"{first}\" to \"{last}\""))
        .hint(if cells.arrangement().has_rows() {
            "`punchboard cells` lists them all; a cell can also be given as [row, column]"
        } else {
            "`punchboard cells` lists them all"
        })
}

fn no_such_label(label: &str, cells: &Cells) -> Diagnostic {
    const MOST_LISTED: usize = 30;

    let quoted = format!("\"{label}\"");
    if !cells.arrangement().has_names() {
        return no_such_cell(&quoted, cells);
    }

    let names: Vec<String> = cells.iter().map(|cell| cells.label(cell)).collect();
    let parts: Vec<&str> = label.split(',').map(str::trim).collect();
    let is_name = |part: &&str| names.iter().any(|name| name == part);

    let hint = match nearest(label, names.iter().map(String::as_str)) {
        _ if parts.iter().all(is_name) => format!("name several cells in a list, as in {parts:?}"),
        Some(similar) => format!("did you mean \"{similar}\"?"),
        None if names.len() <= MOST_LISTED => format!("its cells are {}", listed(&names, "and")),
        None => "`punchboard cells` lists the names that it has".to_owned(),
    };
    Diagnostic::error(Code::BadAddress, format!("the board has no cell {quoted}")).hint(hint)
}

fn no_rows(Address { row, column }: Address, cells: &Cells) -> Diagnostic {
    let message = format!("[{row}, {column}] is a row and a column, and this board has no rows");
    let hint = if cells.arrangement().has_names() && !cells.is_numbered() {
        format!(
            "name its cells in quotes, as in [\"{row}\", \"{column}\"] if those are their names"
        )
    } else {
        format!("for two spaces, write [\"{row}\", \"{column}\"]")
    };
    Diagnostic::error(Code::BadAddress, message).hint(hint)
}

fn range_is_a_block(place: &Place) -> Diagnostic {
    let message = "this range is a block of cells, not a line";
    Diagnostic::error(Code::BadAddress, message)
        .at(place)
        .hint("name the cells where the path turns, as in [\"A1\", \"C3\"]")
}
