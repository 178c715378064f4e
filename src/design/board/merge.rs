//! Regions that are made of the touching cells with one character in a map.

use rustc_hash::FxHashMap;

use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::limits;
use crate::geometry::grid::Address;
use crate::geometry::spaces::{Border, Spaces, enclosed, groups, merged};
use crate::input::toml::{FromNode, Node, Notation, Reader, keys, schema};
use crate::model::cells::{
    Arrangement, CellSource, FreeGrid, Ground, NO_CELL, PerCell, search_key,
};

keys! {
    /// How merged regions are drawn.
    #[schemars(rename = "Merge")]
    struct MergeKeys {
        /// Curved borders, in place of the cells' edges.
        #[serde(default)]
        smooth: bool,
    }
}

/// The value of `merge`: true or false, or a table.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Merge {
    Off,
    AlongEdges,
    Smooth,
}

impl FromNode for Merge {
    fn from_node(node: &Node, reader: &Reader) -> Result<Merge, Error> {
        if node.is_table() {
            let MergeKeys { smooth } = reader.read(node)?;
            return Ok(if smooth {
                Merge::Smooth
            } else {
                Merge::AlongEdges
            });
        }
        Ok(if reader.read(node)? {
            Merge::AlongEdges
        } else {
            Merge::Off
        })
    }

    fn notation() -> Notation {
        MergeKeys::notation()
    }
}

schema!(Merge, |generator| {
    "anyOf": [{ "type": "boolean" }, generator.subschema_for::<MergeKeys>()]
});

impl Merge {
    /// The regions that the cells of `source` make, and the terrain of each.
    pub fn regions(
        self,
        source: &dyn CellSource,
        terrain: &PerCell<char>,
    ) -> Result<(FreeGrid, PerCell<char>)> {
        let alike_neighbors = |cell| {
            let mut adjacent = Vec::new();
            source.add_adjacent(cell, &mut adjacent);
            adjacent.retain(|&other| source.has(other) && terrain.get(other) == terrain.get(cell));
            adjacent
        };
        let cells = source
            .address_space()
            .iter()
            .filter(|&cell| source.has(cell));
        let groups = groups(cells, alike_neighbors);
        limits::OWN_CELLS.check(groups.len(), "this map")?;
        if groups.is_empty() {
            let error = Diagnostic::error(Code::NoCells, "this map has no cells to merge");
            return Err(error.hint(format!("put other characters than {NO_CELL} in it")));
        }

        let character_of = |group: &Vec<Address>| terrain.get(group[0]).unwrap_or(NO_CELL);
        let characters: Vec<char> = groups.iter().map(character_of).collect();
        let ground = Ground {
            size: source.board_size(),
            field: source.field(),
            border: source.border(),
        };
        let spaces = self.spaces(source, &groups)?;
        let mut grid = FreeGrid::named(Arrangement::Merged, spaces, names_of(&characters), ground);

        let mut terrain = PerCell::filled(grid.address_space(), NO_CELL);
        for (position, region) in grid.address_space().iter().enumerate() {
            terrain.set(region, characters[position]);
            for &cell in &groups[position] {
                grid.add_alias(&source.name(cell), position);
            }
        }
        Ok((grid, terrain))
    }

    fn spaces(self, source: &dyn CellSource, groups: &[Vec<Address>]) -> Result<Spaces> {
        match source.lattice() {
            Some(grid) if grid.spec().cuts.is_empty() => {
                Ok(merged(grid, groups, self == Merge::Smooth))
            }
            Some(_) => Err(cannot_merge(
                "half cells cannot be merged",
                "remove half-cells",
            )),
            None if self == Merge::Smooth => Err(cannot_merge(
                "only hexes, squares and triangles can be smoothed",
                "write merge = true",
            )),
            None => Ok(enclosed(groups.len(), borders_round(groups, source))),
        }
    }
}

/// The borders between the `groups` of cells that lie on no lattice.
fn borders_round(groups: &[Vec<Address>], source: &dyn CellSource) -> Vec<Border> {
    let mut group_of = FxHashMap::default();
    for (position, cells) in groups.iter().enumerate() {
        group_of.extend(cells.iter().map(|&cell| (cell, position)));
    }

    let mut borders = Vec::new();
    for (inside, cells) in groups.iter().enumerate() {
        for border in cells.iter().flat_map(|&cell| source.borders(cell)) {
            let outside = group_of.get(&border.beyond).copied();
            if outside.is_none_or(|outside| outside > inside) {
                borders.push(Border {
                    line: border.clockwise(),
                    inside,
                    outside,
                });
            }
        }
    }
    borders
}

/// A region is called by its character, as in "f", and several with one character "f-1" and "f-2".
fn names_of(characters: &[char]) -> Vec<String> {
    let key_of = |character: &char| search_key(&character.to_string());
    let mut totals: FxHashMap<String, usize> = FxHashMap::default();
    let mut numbers = Vec::new();
    for character in characters {
        let total = totals.entry(key_of(character)).or_default();
        *total += 1;
        numbers.push(*total);
    }

    let name_of = |(character, number)| match totals[&key_of(character)] {
        1 => character.to_string(),
        _ => format!("{character}-{number}"),
    };
    characters.iter().zip(numbers).map(name_of).collect()
}

pub(super) fn cannot_merge(message: &str, hint: &str) -> Diagnostic {
    Diagnostic::error(Code::ConflictingKeys, message).hint(hint)
}
