//! `at`: cells by name.

use crate::base::diagnostics::Error;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::base::limits;
use crate::geometry::grid::Address;
use crate::input::template::{Field, Scope};
use crate::input::toml::{FromNode, Node, Reader, Value, normalize, schema};
use crate::model::cells::Cells;

/// Labels, ranges and `[row, column]` pairs.
#[derive(Clone)]
pub(crate) struct Addresses(pub Vec<(Name, Place)>);

#[derive(Clone)]
pub(crate) enum Name {
    Label(String),
    Numbers(Address),
}

impl FromNode for Addresses {
    fn from_node(node: &Node, reader: &Reader) -> Result<Addresses, Error> {
        let is_pair = |items: &[Node]| matches!(items, [a, b] if [a, b].iter().all(|n| matches!(n.value, Value::Integer(_))));
        let one = |node: &Node| {
            let name = match node.as_list() {
                Some(_) => reader
                    .read(node)
                    .map(|[row, column]: [i32; 2]| Name::Numbers(Address::new(row, column)))?,
                None => Name::Label(node.text("a cell such as \"D4\" or [4, 4]")?.to_owned()),
            };
            Ok((name, node.place.clone()))
        };
        let items = node
            .as_list()
            .filter(|items| !is_pair(items))
            .unwrap_or(std::slice::from_ref(node));
        items
            .iter()
            .map(one)
            .collect::<Result<_, Error>>()
            .map(Addresses)
    }
}
schema!(Addresses, |_| { "type": ["string", "array"], "items": { "type": ["string", "integer", "array"] } });

impl Addresses {
    /// The cells that it names, in the order written.
    pub fn resolve(&self, cells: &Cells) -> Result<Vec<Address>> {
        cells.at(self)
    }
}

impl Cells {
    fn off_board(&self, name: &str) -> Diagnostic {
        let cells = self.grid.addresses().filter(|&cell| self.grid.has(cell));
        let mut labels = cells
            .map(|cell| self.label(cell))
            .filter(|label| !label.is_empty());
        let (first, last) = (labels.next().unwrap_or_default(), labels.next_back());
        let last = last.as_ref().unwrap_or(&first);
        Diagnostic::error(Code::BadAddress, format!("the board has no cell {name}"))
            .note(format!("its cells run from \"{first}\" to \"{last}\""))
            .hint("`punchboard cells` lists them all; a cell can also be given as [row, column]")
    }

    fn resolve(&self, name: &Name, cells: &mut Vec<Address>) -> Result<()> {
        let (found, shown) = match name {
            Name::Numbers(cell) => (Some(*cell), format!("[{}, {}]", cell.row, cell.column)),
            Name::Label(label) => (self.find(label)?, format!("\"{label}\"")),
        };
        if let (None, Name::Label(label)) = (found, name)
            && let Some((from, to)) = label.split_once(':')
        {
            let corner = |label: &str| {
                let cell = self
                    .find(label)?
                    .filter(|&cell| self.grid.index(cell).is_some());
                cell.ok_or_else(|| self.off_board(&format!("\"{}\"", label.trim())))
            };
            let (from, to) = (corner(from)?, corner(to)?);
            let span = |from: i32, to: i32| {
                (0..=(to - from).abs()).map(move |n| from + n * (to - from).signum())
            };
            for row in span(from.row, to.row) {
                let columns = span(from.column, to.column);
                cells.extend(
                    columns
                        .map(|column| Address::new(row, column))
                        .filter(|&cell| self.grid.has(cell)),
                );
            }
            return Ok(());
        }
        cells.push(
            found
                .filter(|&cell| self.grid.has(cell))
                .ok_or_else(|| self.off_board(&shown))?,
        );
        Ok(())
    }

    /// In the order written.
    pub fn at(&self, addresses: &Addresses) -> Result<Vec<Address>> {
        let mut cells = Vec::new();
        for (name, place) in &addresses.0 {
            let added = self.resolve(name, &mut cells);
            added
                .and(limits::ALL_CELLS.check(cells.len(), "this list"))
                .map_err(|error| error.at(place))?;
        }
        Ok(cells)
    }

    /// Like [`at`](Self::at), where a range must run along one row or column.
    pub fn route(&self, addresses: &Addresses) -> Result<Vec<Address>> {
        for one in &addresses.0 {
            let cells = self.at(&Addresses(vec![one.clone()]))?;
            let differs =
                |part: fn(&Address) -> i32| cells.iter().any(|cell| part(cell) != part(&cells[0]));
            if differs(|cell| cell.row) && differs(|cell| cell.column) {
                return Err(Diagnostic::error(
                    Code::BadAddress,
                    "this range is a block of cells, not a line",
                )
                .at(&one.1)
                .hint("name the cells where the path turns, as in [\"A1\", \"C3\"]"));
            }
        }
        self.at(addresses)
    }

    /// What templates can say about `cell`.
    pub fn scope(&self, cell: Address) -> impl Scope {
        CellScope { atlas: self, cell }
    }
}

struct CellScope<'a> {
    atlas: &'a Cells,
    cell: Address,
}

impl Scope for CellScope<'_> {
    fn field(&self, name: &str) -> Result<Field> {
        let text = match normalize(name).as_str() {
            "cell.label" => self.atlas.label(self.cell),
            "cell.row" => self.cell.row.to_string(),
            "cell.column" => self.cell.column.to_string(),
            "cell.terrain" => self.atlas.terrain_of(self.cell).into_iter().collect(),
            _ => {
                let known = ["cell.label", "cell.row", "cell.column", "cell.terrain"];
                return Err(Diagnostic::error(
                    Code::UnknownField,
                    format!("a cell has no {{{name}}}"),
                )
                .suggest(name, &known, "names"));
            }
        };
        Ok(Field {
            text,
            ..Field::default()
        })
    }

    fn subject(&self) -> Option<String> {
        None
    }
}
