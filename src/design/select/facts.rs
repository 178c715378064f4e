//! `where`: cells by what they are.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::Deserialize;

use super::cells::Addresses;
use crate::base::diagnostics::Error;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::geometry::grid::{Address, Parity, RectSide, Tiling};
use crate::input::toml::keys;
use crate::input::toml::read_with_serde;
use crate::input::toml::{FromNode, Located, Node, OneOrMany, Reader, Value, schema};
use crate::model::cells::Cells;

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

read_with_serde!(Span);

impl FromNode for Numbers {
    fn from_node(node: &Node, reader: &Reader) -> Result<Numbers, Error> {
        Ok(match node.value {
            Value::List(_) => Numbers::Any(reader.read(node)?),
            Value::Table(_) => Numbers::Span(reader.read(node)?),
            Value::Text(_) => Numbers::Parity(reader.read(node).map_err(|_| {
                node.mismatch("a number, a list of them, { min = 1, max = 3 }, \"odd\" or \"even\"")
            })?),
            _ => reader.read(node).map(|n: i32| {
                Numbers::Span(Span {
                    min: Some(n),
                    max: Some(n),
                })
            })?,
        })
    }
}
schema!(Numbers, |generator| { "anyOf": [{ "type": ["integer", "array"] }, generator.subschema_for::<Parity>(), generator.subschema_for::<Span>()] });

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

keys! {
    /// Conditions that a cell must all meet.
    #[derive(Clone)]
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
        distance: Option<Located<Numbers>>,
        /// Its character in the map.
        terrain: Option<OneOrMany<Located<String>>>,
        /// Which way a triangle points.
        pointing: Option<Located<Pointing>>,
        /// Whether it lacks a neighbour.
        outer: Option<bool>,
        /// Conditions that it must not meet.
        not: Option<Box<Where>>,
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Pointing {
    Up,
    Down,
}

read_with_serde!(Pointing);

impl Where {
    pub fn mentions(&self, terrain: char) -> bool {
        self.terrain
            .iter()
            .flat_map(|all| &all.0)
            .any(|name| name.starts_with(terrain))
            || self.not.as_ref().is_some_and(|not| not.mentions(terrain))
    }
}

type Test<'a> = Box<dyn Fn(Address) -> bool + 'a>;

impl Cells {
    /// The cells that meet both, each once. With neither, all cells.
    pub fn select(
        &self,
        at: Option<&Addresses>,
        conditions: Option<&Where>,
    ) -> Result<Vec<Address>> {
        let test = conditions
            .map(|conditions| self.compile(conditions))
            .transpose()?;
        let passes = |cell: &Address| test.as_ref().is_none_or(|test| test(*cell));
        let mut cells: Vec<Address> = match (at, conditions) {
            (Some(at), _) => self.at(at)?.into_iter().filter(passes).collect(),
            (
                None,
                Some(Where {
                    near: Some(near),
                    distance,
                    ..
                }),
            ) => self
                .distances(near, distance)?
                .into_keys()
                .filter(|&cell| self.grid.has(cell))
                .filter(passes)
                .collect(),
            (
                None,
                Some(Where {
                    row: Some(rows), ..
                }),
            ) => {
                let rows = (1..=self.grid.rows()).filter(|&row| rows.holds(row));
                let cells = rows.flat_map(|row| {
                    (1..=self.grid.columns()).map(move |column| Address::new(row, column))
                });
                cells
                    .filter(|&cell| self.grid.has(cell))
                    .filter(passes)
                    .collect()
            }
            (
                None,
                Some(Where {
                    column: Some(columns),
                    ..
                }),
            ) => {
                let columns = (1..=self.grid.columns()).filter(|&column| columns.holds(column));
                let cells = columns.flat_map(|column| {
                    (1..=self.grid.rows()).map(move |row| Address::new(row, column))
                });
                cells
                    .filter(|&cell| self.grid.has(cell))
                    .filter(passes)
                    .collect()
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
            Err(Diagnostic::error(Code::MisplacedKey, message)
                .at(place)
                .hint(hint))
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
        if let Some(points) = keys
            .pointing
            .as_ref()
            .filter(|_| grid.spec().tiling != Tiling::Triangles)
        {
            return misplaced(
                "only triangles point up or down",
                &points.place,
                "remove pointing",
            );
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
        let not = keys
            .not
            .as_deref()
            .map(|not| self.compile(not))
            .transpose()?;
        let rings = keys
            .ring
            .as_ref()
            .map(|set| (set, self.rings.get_or_init(|| self.measure_rings())));
        Ok(Box::new(move |cell| {
            let within = |steps: &i32| keys.distance.as_ref().is_none_or(|set| set.holds(*steps));
            keys.row.as_ref().is_none_or(|set| set.holds(cell.row))
                && keys
                    .column
                    .as_ref()
                    .is_none_or(|set| set.holds(cell.column))
                && keys
                    .parity
                    .is_none_or(|parity| Parity::of(cell.row + cell.column) == parity)
                && rings.is_none_or(|(set, rings)| {
                    grid.index(cell)
                        .is_some_and(|index| set.holds(rings[index]))
                })
                && distances
                    .as_ref()
                    .is_none_or(|steps| steps.get(&cell).is_some_and(within))
                && (keys.terrain.is_none()
                    || self
                        .terrain_of(cell)
                        .is_some_and(|own| terrain.contains(&own)))
                && keys.pointing.as_ref().is_none_or(|way| {
                    grid.has_edge_facing(cell, RectSide::Bottom) == (way.value == Pointing::Up)
                })
                && keys.outer.is_none_or(|outer| {
                    grid.edges(cell).any(|edge| !grid.has(edge.beyond)) == outer
                })
                && not.as_ref().is_none_or(|not| !not(cell))
        }))
    }

    /// Steps from the nearest of `near`, as far as `wanted` can ask. Holes in the board are no obstacle.
    fn distances(
        &self,
        near: &Addresses,
        wanted: &Option<Located<Numbers>>,
    ) -> Result<FxHashMap<Address, i32>> {
        let (grid, most) = (&self.grid, wanted.as_ref().map_or(1, |set| set.greatest()));
        let mut queue: VecDeque<Address> = self.at(near)?.into();
        let mut steps: FxHashMap<Address, i32> = queue.iter().map(|&cell| (cell, 0)).collect();
        while let Some((cell, next)) = queue
            .pop_front()
            .map(|cell| (cell, steps[&cell] + 1))
            .filter(|(_, next)| *next <= most)
        {
            for beyond in grid
                .edges(cell)
                .map(|edge| edge.beyond)
                .filter(|&beyond| grid.index(beyond).is_some())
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
        let is_rim = |cell: &Address| {
            grid.touching(*cell)
                .any(|other| grid.index(other).is_none())
        };
        let mut queue: VecDeque<(Address, i32)> = grid
            .addresses()
            .filter(is_rim)
            .map(|cell| (cell, 0))
            .collect();
        let mut seen: FxHashSet<Address> = FxHashSet::default();
        while let Some((cell, depth)) = queue.pop_front() {
            let Some(index) = grid.index(cell).filter(|&index| depths[index] < 0) else {
                continue;
            };
            depths[index] = depth;
            // Empty space outside the board is crossed for nothing.
            let is_outside = depth == 0 && !grid.has(cell);
            for other in grid
                .touching(cell)
                .filter(|&other| grid.index(other).is_some_and(|index| depths[index] < 0))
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
}
