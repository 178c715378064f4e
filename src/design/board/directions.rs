//! Naming the edges and corners of a cell by the points of the compass.

use crate::base::diagnostics::{Code, Diagnostic, Error, Result, listed};
use crate::design::select::Addresses;
use crate::geometry::grid::{Address, Compass, Grid, LatticePoint};
use crate::input::toml::{FromNode, Located, Node, OneOrMany, Reader, schema};
use crate::model::cells::Cells;

/// Two cells that between them show every way in which a cell of a lattice can be turned.
const SAMPLE_CELLS: [Address; 2] = [Address::new(1, 1), Address::new(1, 2)];

impl FromNode for Compass {
    fn from_node(node: &Node, _: &Reader) -> Result<Compass, Error> {
        let word = node.text("a direction such as \"ne\"")?;
        Ok(parse_direction(word)?)
    }
}

schema!(Compass, |_| {
    "type": "string",
    "examples": ["n", "ne", "e", "se", "s", "sw", "w", "nw"]
});

fn parse_direction(word: &str) -> Result<Compass> {
    Compass::parse(word).ok_or_else(|| unknown_direction(word))
}

/// The directions that a rule's `sides` or `corners` asks for.
#[derive(Clone, Copy)]
pub(super) enum Directions<'a> {
    Every,
    Only(&'a [Located<Compass>]),
}

impl<'a> Directions<'a> {
    pub fn new(key: Option<&'a OneOrMany<Located<Compass>>>) -> Directions<'a> {
        match key {
            Some(OneOrMany(wanted)) => Directions::Only(wanted),
            None => Directions::Every,
        }
    }

    pub fn includes(self, direction: Compass) -> bool {
        match self {
            Directions::Every => true,
            Directions::Only(wanted) => wanted.iter().any(|wanted| wanted.value == direction),
        }
    }

    /// Fails for a direction that is not `possible`. `noun` is what lies that way.
    pub fn check(self, possible: &[Compass], noun: &str) -> Result<()> {
        if let Directions::Only(wanted) = self
            && let Some(stray) = wanted.iter().find(|wanted| !possible.contains(wanted))
        {
            return Err(nothing_that_way(stray.value, noun, possible).at(&stray.place));
        }
        Ok(())
    }
}

/// The ways that the edges of this lattice's cells face.
pub(super) fn edge_directions(grid: &Grid) -> Vec<Compass> {
    let edges = SAMPLE_CELLS.into_iter().flat_map(|cell| grid.edges(cell));
    distinct(edges.map(|edge| grid.facing(&edge)))
}

/// The ways that the corners of this lattice's cells lie from their centres.
pub(super) fn corner_directions(grid: &Grid) -> Vec<Compass> {
    let corners = SAMPLE_CELLS
        .into_iter()
        .flat_map(|cell| grid.vertices(cell));
    distinct(corners.map(|(direction, _)| direction))
}

fn distinct(directions: impl Iterator<Item = Compass>) -> Vec<Compass> {
    let mut distinct = Vec::new();
    for direction in directions {
        if !distinct.contains(&direction) {
            distinct.push(direction);
        }
    }
    distinct
}

/// The vertex that a name such as `"C3 ne"` stands for.
pub(super) fn find_corner(
    name: &Located<String>,
    cells: &Cells,
    grid: &Grid,
) -> Result<LatticePoint> {
    let Some((label, word)) = name.trim().rsplit_once(' ') else {
        return Err(not_a_corner(name));
    };

    let named_cells = Addresses::from_text(label, &name.place).resolve(cells)?;
    let wanted = parse_direction(word)?;
    let [cell] = named_cells[..] else {
        return Err(not_a_corner(name));
    };

    let mut possible = Vec::new();
    for (direction, vertex) in grid.vertices(cell) {
        if direction == wanted {
            return Ok(vertex);
        }
        possible.push(direction);
    }
    Err(nothing_that_way(wanted, "corner", &possible))
}

fn unknown_direction(word: &str) -> Diagnostic {
    Diagnostic::error(Code::UnknownWord, format!("\"{word}\" is not a direction"))
        .hint("use n, ne, e, se, s, sw, w or nw")
}

fn nothing_that_way(direction: Compass, noun: &str, possible: &[Compass]) -> Diagnostic {
    let message = format!("there is no {noun} to the \"{}\" here", direction.name());
    let choices = listed(possible.iter().map(|direction| direction.name()), "or");
    Diagnostic::error(Code::BadAddress, message).hint(format!("use {choices}"))
}

fn not_a_corner(name: &str) -> Diagnostic {
    Diagnostic::error(Code::BadAddress, format!("\"{name}\" is not a corner"))
        .hint("write a cell and a direction, as in \"C3 ne\"")
}
