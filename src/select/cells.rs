//! `at` and `where`: cells by name, and cells by what they are.

use std::collections::VecDeque;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Naming;
use crate::diag::{Diagnostic, Place, Result};
use crate::grid::{Address, Grid, Parity, Side, Tiling};
use crate::limits;
use crate::read::{At, Context, FromNode, Node, OneOrMany, Value, fold, from_node};
use crate::template::{Field, Scope};

/// Labels, ranges and `[row, column]` pairs.
#[derive(Clone)]
pub(crate) struct Addresses(pub Vec<(Name, Place)>);

#[derive(Clone)]
pub(crate) enum Name {
    Label(String),
    Numbers(Address),
}

impl FromNode for Addresses {
    fn from_node(node: &Node, context: &Context) -> Result<Addresses> {
        let is_pair = |items: &[Node]| matches!(items, [a, b] if [a, b].iter().all(|n| matches!(n.value, Value::Integer(_))));
        let one = |node: &Node| {
            let name = match node.as_list() {
                Some(_) => context
                    .decode(node)
                    .map(|[row, column]: [i32; 2]| Name::Numbers(Address::new(row, column)))?,
                None => Name::Label(node.text("a cell such as \"D4\" or [4, 4]")?.to_owned()),
            };
            Ok((name, node.place.clone()))
        };
        let items = node.as_list().filter(|items| !is_pair(items)).unwrap_or(std::slice::from_ref(node));
        items.iter().map(one).collect::<Result<_>>().map(Addresses)
    }
}
from_node!(Addresses, |_| { "type": ["string", "array"], "items": { "type": ["string", "integer", "array"] } });

/// A set of whole numbers.
#[derive(Clone)]
enum Numbers {
    Span(Span),
    Parity(Parity),
    Any(Vec<Numbers>),
}

/// The numbers from min to max.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Span {
    /// The least.
    min: Option<i32>,
    /// The greatest.
    max: Option<i32>,
}

impl FromNode for Numbers {
    fn from_node(node: &Node, context: &Context) -> Result<Numbers> {
        Ok(match node.value {
            Value::List(_) => Numbers::Any(context.decode(node)?),
            Value::Table(_) => Numbers::Span(context.decode(node)?),
            Value::Text(_) => Numbers::Parity(context.decode(node).map_err(|_| {
                node.mismatch("a number, a list of them, { min = 1, max = 3 }, \"odd\" or \"even\"")
            })?),
            _ => context.decode(node).map(|n: i32| Numbers::Span(Span { min: Some(n), max: Some(n) }))?,
        })
    }
}
from_node!(Numbers, |g| { "anyOf": [{ "type": ["integer", "array"] }, g.subschema_for::<Parity>(), g.subschema_for::<Span>()] });

impl Numbers {
    fn holds(&self, number: i32) -> bool {
        match self {
            Numbers::Span(span) => {
                span.min.is_none_or(|min| number >= min) && span.max.is_none_or(|max| number <= max)
            }
            Numbers::Parity(parity) => Parity::of(number) == *parity,
            Numbers::Any(sets) => sets.iter().any(|set| set.holds(number)),
        }
    }

    fn greatest(&self) -> i32 {
        match self {
            Numbers::Span(span) => span.max.unwrap_or(i32::MAX),
            Numbers::Parity(_) => i32::MAX,
            Numbers::Any(sets) => sets.iter().map(Numbers::greatest).max().unwrap_or(0),
        }
    }
}

/// Conditions that a cell must all meet.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Where {
    /// Its row, from 1.
    row: Option<Numbers>,
    /// Its column, from 1.
    column: Option<Numbers>,
    /// Whether row + column is odd or even.
    parity: Option<Parity>,
    /// Its ring, from 0 at the centre.
    ring: Option<Numbers>,
    /// The cells that distance is measured from.
    near: Option<Addresses>,
    /// Steps across edges from the nearest of those; 0 or 1 by default.
    distance: Option<At<Numbers>>,
    /// Its character in the map.
    terrain: Option<OneOrMany<At<String>>>,
    /// Which way a triangle points.
    pointing: Option<At<Pointing>>,
    /// Whether it lacks a neighbour.
    outer: Option<bool>,
    /// Conditions that it must not meet.
    not: Option<Box<Where>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Pointing {
    Up,
    Down,
}

impl Where {
    pub fn mentions(&self, terrain: char) -> bool {
        self.terrain.iter().flat_map(|all| &all.0).any(|name| name.starts_with(terrain))
            || self.not.as_ref().is_some_and(|not| not.mentions(terrain))
    }
}

type Test<'a> = Box<dyn Fn(Address) -> bool + 'a>;

/// A grid with its cells' names and terrain.
pub(crate) struct Atlas {
    pub grid: Grid,
    pub naming: Option<Naming>,
    /// By [`Grid::index`]; empty without a map.
    pub terrain: Vec<char>,
    /// A label that several cells share leads to `None`.
    by_label: OnceLock<FxHashMap<String, Option<Address>>>,
    rings: OnceLock<Vec<i32>>,
}

/// Labels are matched without spaces or letter case.
fn bare(label: &str) -> String {
    label.chars().filter(|c| !c.is_whitespace()).flat_map(char::to_uppercase).collect()
}

impl Atlas {
    pub fn new(grid: Grid, naming: Option<Naming>, terrain: Vec<char>) -> Atlas {
        Atlas { grid, naming, terrain, by_label: OnceLock::new(), rings: OnceLock::new() }
    }

    pub fn remove(&mut self, cells: &[Address]) {
        cells.iter().for_each(|&cell| self.grid.remove(cell));
        self.rings.take();
    }

    /// Empty for a cell that the labels pass over.
    pub fn label(&self, cell: Address) -> String {
        self.naming
            .as_ref()
            .map_or_else(|| cell.name(), |naming| naming.label(&self.grid, cell).unwrap_or_default())
    }

    /// The cell's label, if that names it and no other.
    pub fn address(&self, cell: Address) -> Option<String> {
        Some(self.label(cell))
            .filter(|label| !label.contains(':') && self.find(label).is_ok_and(|found| found == Some(cell)))
    }

    pub fn terrain_of(&self, cell: Address) -> Option<char> {
        self.terrain.get(self.grid.index(cell)?).copied()
    }

    /// The cell of that name, which may lie outside the board's shape.
    fn find(&self, label: &str) -> Result<Option<Address>> {
        let Some(naming) = &self.naming else { return Ok(Address::from_name(&bare(label))) };
        let all = self.by_label.get_or_init(|| {
            let mut all = FxHashMap::default();
            for (cell, label) in
                self.grid.addresses().filter_map(|cell| Some((cell, naming.label(&self.grid, cell)?)))
            {
                all.entry(bare(&label)).and_modify(|first| *first = None).or_insert(Some(cell));
            }
            all
        });
        match all.get(&bare(label)) {
            Some(None) => {
                Err(Diagnostic::error("bad-address", format!("several cells are labelled \"{label}\""))
                    .hint("name the one you mean as [row, column]"))
            }
            Some(cell) => Ok(*cell),
            None => Ok(Address::from_name(&bare(label)).filter(|_| !naming.has_letters())),
        }
    }

    fn off_board(&self, name: &str) -> Diagnostic {
        let cells = self.grid.addresses().filter(|&cell| self.grid.has(cell));
        let mut labels = cells.map(|cell| self.label(cell)).filter(|label| !label.is_empty());
        let (first, last) = (labels.next().unwrap_or_default(), labels.next_back());
        let last = last.as_ref().unwrap_or(&first);
        Diagnostic::error("bad-address", format!("the board has no cell {name}"))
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
                let cell = self.find(label)?.filter(|&cell| self.grid.index(cell).is_some());
                cell.ok_or_else(|| self.off_board(&format!("\"{}\"", label.trim())))
            };
            let (from, to) = (corner(from)?, corner(to)?);
            let span =
                |from: i32, to: i32| (0..=(to - from).abs()).map(move |n| from + n * (to - from).signum());
            for row in span(from.row, to.row) {
                let columns = span(from.column, to.column);
                cells.extend(
                    columns.map(|column| Address::new(row, column)).filter(|&cell| self.grid.has(cell)),
                );
            }
            return Ok(());
        }
        cells.push(found.filter(|&cell| self.grid.has(cell)).ok_or_else(|| self.off_board(&shown))?);
        Ok(())
    }

    /// In the order written.
    pub fn at(&self, addresses: &Addresses) -> Result<Vec<Address>> {
        let mut cells = Vec::new();
        for (name, place) in &addresses.0 {
            let added = self.resolve(name, &mut cells);
            added.and(limits::ALL_CELLS.check(cells.len(), "this list")).map_err(|error| error.at(place))?;
        }
        Ok(cells)
    }

    /// Like [`at`](Self::at), where a range must run along one row or column.
    pub fn route(&self, addresses: &Addresses) -> Result<Vec<Address>> {
        for one in &addresses.0 {
            let cells = self.at(&Addresses(vec![one.clone()]))?;
            let differs = |part: fn(&Address) -> i32| cells.iter().any(|cell| part(cell) != part(&cells[0]));
            if differs(|cell| cell.row) && differs(|cell| cell.column) {
                return Err(Diagnostic::error("bad-address", "this range is a block of cells, not a line")
                    .at(&one.1)
                    .hint("name the cells where the path turns, as in [\"A1\", \"C3\"]"));
            }
        }
        self.at(addresses)
    }

    /// The cells that meet both, each once. With neither, all cells.
    pub fn select(&self, at: Option<&Addresses>, conditions: Option<&Where>) -> Result<Vec<Address>> {
        let test = conditions.map(|conditions| self.compile(conditions)).transpose()?;
        let passes = |cell: &Address| test.as_ref().is_none_or(|test| test(*cell));
        let mut cells: Vec<Address> = match (at, conditions) {
            (Some(at), _) => self.at(at)?.into_iter().filter(passes).collect(),
            (None, Some(Where { near: Some(near), distance, .. })) => self
                .distances(near, distance)?
                .into_keys()
                .filter(|&cell| self.grid.has(cell))
                .filter(passes)
                .collect(),
            (None, Some(Where { row: Some(rows), .. })) => {
                let rows = (1..=self.grid.rows()).filter(|&row| rows.holds(row));
                let cells = rows
                    .flat_map(|row| (1..=self.grid.columns()).map(move |column| Address::new(row, column)));
                cells.filter(|&cell| self.grid.has(cell)).filter(passes).collect()
            }
            (None, Some(Where { column: Some(columns), .. })) => {
                let columns = (1..=self.grid.columns()).filter(|&column| columns.holds(column));
                let cells = columns
                    .flat_map(|column| (1..=self.grid.rows()).map(move |row| Address::new(row, column)));
                cells.filter(|&cell| self.grid.has(cell)).filter(passes).collect()
            }
            (None, _) => self.grid.cells().filter(passes).collect(),
        };
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    fn compile<'a>(&'a self, keys: &'a Where) -> Result<Test<'a>> {
        let grid = &self.grid;
        let misplaced = |message: &str, place: &Place, hint: &str| {
            Err(Diagnostic::error("misplaced-key", message).at(place).hint(hint))
        };
        let distances = match (&keys.near, &keys.distance) {
            (Some(near), distance) => Some(self.distances(near, distance)?),
            (None, Some(distance)) => {
                return misplaced(
                    "distance needs a cell to measure from",
                    &distance.place,
                    "add near = \"D4\"",
                );
            }
            (None, None) => None,
        };
        if let Some(points) = keys.pointing.as_ref().filter(|_| grid.plan().tiling != Tiling::Triangles) {
            return misplaced("only triangles point up or down", &points.place, "remove pointing");
        }
        let mut terrain = Vec::new();
        for name in keys.terrain.iter().flat_map(|all| &all.0) {
            match name.chars().collect::<Vec<_>>()[..] {
                _ if self.terrain.is_empty() => {
                    return misplaced("terrain needs a map", &name.place, "add map or map-file");
                }
                [character] => terrain.push(character),
                _ => {
                    return misplaced(
                        "a terrain is one character of the map",
                        &name.place,
                        "list several as [\"f\", \"h\"]",
                    );
                }
            }
        }
        let not = keys.not.as_deref().map(|not| self.compile(not)).transpose()?;
        let rings = keys.ring.as_ref().map(|set| (set, self.rings.get_or_init(|| self.measure_rings())));
        Ok(Box::new(move |cell| {
            let within = |steps: &i32| keys.distance.as_ref().is_none_or(|set| set.holds(*steps));
            keys.row.as_ref().is_none_or(|set| set.holds(cell.row))
                && keys.column.as_ref().is_none_or(|set| set.holds(cell.column))
                && keys.parity.is_none_or(|parity| Parity::of(cell.row + cell.column) == parity)
                && rings
                    .is_none_or(|(set, rings)| grid.index(cell).is_some_and(|index| set.holds(rings[index])))
                && distances.as_ref().is_none_or(|steps| steps.get(&cell).is_some_and(within))
                && (keys.terrain.is_none() || self.terrain_of(cell).is_some_and(|own| terrain.contains(&own)))
                && keys
                    .pointing
                    .as_ref()
                    .is_none_or(|way| grid.has_level(cell, Side::Bottom) == (way.value == Pointing::Up))
                && keys.outer.is_none_or(|outer| grid.edges(cell).any(|edge| !grid.has(edge.beyond)) == outer)
                && not.as_ref().is_none_or(|not| !not(cell))
        }))
    }

    /// Steps from the nearest of `near`, as far as `wanted` can ask. Holes in the board are no obstacle.
    fn distances(&self, near: &Addresses, wanted: &Option<At<Numbers>>) -> Result<FxHashMap<Address, i32>> {
        let (grid, most) = (&self.grid, wanted.as_ref().map_or(1, |set| set.greatest()));
        let mut queue: VecDeque<Address> = self.at(near)?.into();
        let mut steps: FxHashMap<Address, i32> = queue.iter().map(|&cell| (cell, 0)).collect();
        while let Some((cell, next)) =
            queue.pop_front().map(|cell| (cell, steps[&cell] + 1)).filter(|(_, next)| *next <= most)
        {
            for beyond in
                grid.edges(cell).map(|edge| edge.beyond).filter(|&beyond| grid.index(beyond).is_some())
            {
                steps.entry(beyond).or_insert_with(|| {
                    queue.push_back(beyond);
                    next
                });
            }
        }
        Ok(steps)
    }

    /// Peels the board from its outer edge inward, across any holes. The last ring is number 0.
    fn measure_rings(&self) -> Vec<i32> {
        let grid = &self.grid;
        let mut depths = vec![-1; (grid.rows() * grid.columns()) as usize];
        let is_rim = |cell: &Address| grid.touching(*cell).any(|other| grid.index(other).is_none());
        let mut queue: VecDeque<(Address, i32)> =
            grid.addresses().filter(is_rim).map(|cell| (cell, 0)).collect();
        let mut seen: FxHashSet<Address> = FxHashSet::default();
        while let Some((cell, depth)) = queue.pop_front() {
            let Some(index) = grid.index(cell).filter(|&index| depths[index] < 0) else { continue };
            depths[index] = depth;
            // Empty space outside the board is crossed for nothing.
            let is_outside = depth == 0 && !grid.has(cell);
            for other in
                grid.touching(cell).filter(|&other| grid.index(other).is_some_and(|index| depths[index] < 0))
            {
                if !is_outside {
                    queue.push_back((other, depth + 1));
                } else if seen.insert(other) {
                    queue.push_front((other, 0));
                }
            }
        }
        let deepest = depths.iter().copied().max().unwrap_or(0);
        depths.into_iter().map(|depth| deepest - depth).collect()
    }

    /// What templates can say about `cell`.
    pub fn scope(&self, cell: Address) -> impl Scope {
        CellScope { atlas: self, cell }
    }
}

struct CellScope<'a> {
    atlas: &'a Atlas,
    cell: Address,
}

impl Scope for CellScope<'_> {
    fn field(&self, name: &str) -> Result<Field> {
        let text = match fold(name).as_str() {
            "cell.label" => self.atlas.label(self.cell),
            "cell.row" => self.cell.row.to_string(),
            "cell.column" => self.cell.column.to_string(),
            "cell.terrain" => self.atlas.terrain_of(self.cell).into_iter().collect(),
            _ => {
                let known = ["cell.label", "cell.row", "cell.column", "cell.terrain"];
                return Err(Diagnostic::error("unknown-field", format!("a cell has no {{{name}}}"))
                    .suggest(name, &known, "names"));
            }
        };
        Ok(Field { text, ..Field::default() })
    }

    fn subject(&self) -> Option<String> {
        None
    }
}
