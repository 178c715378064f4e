//! A text map: one character for each cell, one line for each row.

use std::sync::Arc;

use crate::base::diagnostics::{Code, Diagnostic, Place, Result, Source};
use crate::base::limits;
use crate::geometry::grid::{Address, Grid};
use crate::input::toml::Node;

const NO_CELL: char = '.';

pub(crate) struct TextMap {
    lines: Vec<(Vec<char>, Place)>,
    pub place: Place,
}

impl TextMap {
    pub fn from_file(source: &Arc<Source>) -> Result<TextMap> {
        TextMap::new(source.text(), &Place::text(source, 0..source.text().len()))
    }

    /// From one text of several lines, or a list of lines.
    pub fn from_node(node: &Node) -> Result<TextMap> {
        let wanted = "the map's lines between ''' and '''";
        let Some(lines) = node.as_list() else {
            return TextMap::new(node.text(wanted)?, &node.place);
        };
        let lines: Vec<&str> = lines
            .iter()
            .map(|line| line.text(wanted))
            .collect::<Result<_>>()?;
        TextMap::new(&lines.join("\n"), &node.place)
    }

    fn new(text: &str, place: &Place) -> Result<TextMap> {
        // Spaces only lay the map out, and the others are unseen marks that come with pasted symbols.
        let counts = |c: &char| {
            !c.is_whitespace() && !matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{200b}' | '\u{feff}')
        };
        limits::CELLS
            .check(text.chars().filter(counts).count(), "this map")
            .map_err(|error| error.at(place))?;
        let (mut lines, mut rest) = (Vec::new(), place.clone());
        for line in text
            .lines()
            .map(str::trim)
            .filter(|line| line.chars().any(|c| counts(&c)))
        {
            // A word processor joins three dots into one character.
            let cells = line.replace('…', "...").chars().filter(counts).collect();
            lines.push((cells, rest.take(line).unwrap_or_else(|| place.clone())));
        }
        if lines.is_empty() {
            return Err(Diagnostic::error(Code::BadMap, "this map is empty")
                .at(place)
                .hint("write one character for each cell"));
        }
        Ok(TextMap {
            lines,
            place: place.clone(),
        })
    }

    /// The rows, and the length that most of them have.
    pub fn extent(&self) -> (usize, usize) {
        let mut lengths: Vec<usize> = self.lines.iter().map(|(cells, _)| cells.len()).collect();
        lengths.sort_unstable();
        (
            lengths.len(),
            lengths
                .chunk_by(|a, b| a == b)
                .max_by_key(|same| same.len())
                .map_or(0, |same| same[0]),
        )
    }

    /// Each cell of the grid's shape with its character, which is `None` where the map has no cell.
    pub fn cells(&self, grid: &Grid) -> Result<Vec<(Address, Option<char>)>> {
        if self.lines.len() != grid.rows() as usize {
            let message = format!(
                "this map has {} lines, and the board has {} rows",
                self.lines.len(),
                grid.rows()
            );
            return Err(Diagnostic::error(Code::BadMap, message)
                .at(&self.place)
                .hint("write one line for each row"));
        }
        let mut all = Vec::new();
        for (row, (characters, place)) in (1..).zip(&self.lines) {
            let cells = (1..=grid.columns())
                .map(|column| Address::new(row, column))
                .filter(|&cell| grid.in_shape(cell));
            let expected = cells.clone().count();
            if characters.len() != expected {
                let message = format!(
                    "this line of the map has {} cells, where {expected} belong",
                    characters.len()
                );
                return Err(Diagnostic::error(Code::BadMap, message)
                    .at(place)
                    .hint("spaces do not count; write . where there is no cell"));
            }
            all.extend(cells.zip(characters.iter().map(|&c| (c != NO_CELL).then_some(c))));
        }
        Ok(all)
    }

    pub fn place_of(&self, cell: Address) -> &Place {
        &self.lines[cell.row as usize - 1].1
    }
}
