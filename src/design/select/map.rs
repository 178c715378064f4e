//! A text map: one character for each cell, one line for each row.

use std::ops::Range;
use std::sync::Arc;

use crate::base::diagnostics::{Code, Diagnostic, Place, Result, Source, counted};
use crate::base::limits;
use crate::geometry::grid::Address;
use crate::input::toml::Node;
use crate::model::cells::{CellSource, NO_CELL, PerCell};

/// A map that has been read, and has at least one line.
pub(crate) struct TextMap {
    lines: Vec<MapLine>,
    place: Place,
}

/// One row of a map.
struct MapLine {
    characters: Vec<char>,
    place: Place,
}

impl TextMap {
    pub fn from_file(source: &Arc<Source>) -> Result<TextMap> {
        let text = source.text();
        TextMap::parse(text, &Place::text(source, 0..text.len()))
    }

    /// Reads one text of several lines, or a list of lines.
    pub fn from_node(node: &Node) -> Result<TextMap> {
        const WANTED: &str = "the map's lines between ''' and '''";

        let Some(items) = node.as_list() else {
            return TextMap::parse(node.text(WANTED)?, &node.place);
        };

        let lines: Vec<&str> = items
            .iter()
            .map(|item| item.text(WANTED))
            .collect::<Result<_>>()?;
        TextMap::parse(&lines.join("\n"), &node.place)
    }

    fn parse(text: &str, place: &Place) -> Result<TextMap> {
        limits::CELLS
            .check(cell_characters(text).count(), "this map")
            .map_err(|error| error.at(place))?;

        let mut lines = Vec::new();
        let mut unread = place.clone();
        for line in text.lines().map(str::trim) {
            // A word processor joins three dots into one character.
            let characters: Vec<char> = cell_characters(&line.replace('…', "...")).collect();
            if !characters.is_empty() {
                lines.push(MapLine {
                    characters,
                    place: unread.take(line).unwrap_or_else(|| place.clone()),
                });
            }
        }

        if lines.is_empty() {
            return Err(empty_map(place));
        }
        Ok(TextMap {
            lines,
            place: place.clone(),
        })
    }

    /// Where the whole map is written.
    pub fn place(&self) -> &Place {
        &self.place
    }

    pub fn rows(&self) -> usize {
        self.lines.len()
    }

    /// The length that most lines have, so that a mistake is blamed on the odd one out.
    pub fn columns(&self) -> usize {
        let mut lengths: Vec<usize> = self
            .lines
            .iter()
            .map(|line| line.characters.len())
            .collect();
        lengths.sort_unstable();

        let commonest = lengths.chunk_by(|a, b| a == b).max_by_key(|run| run.len());
        commonest.map_or(0, |run| run[0])
    }

    /// Where the first line that has this character is written.
    pub fn place_of(&self, character: char) -> &Place {
        let mut lines = self.lines.iter();
        let first = lines.find(|line| line.characters.contains(&character));
        first.map_or(&self.place, |line| &line.place)
    }

    /// The bytes of its file that hold each character of a `row`, from 1. They are not known if the
    /// line is written with escapes, or on the command line.
    pub fn ranges_in_row(&self, row: i32) -> Option<Vec<Range<usize>>> {
        let line = self.lines.get(usize::try_from(row - 1).ok()?)?;
        let written = line.place.written()?;
        if !cell_characters(written).eq(line.characters.iter().copied()) {
            return None;
        }

        let line_start = line.place.range_in_file()?.start;
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for (offset, character) in written.char_indices() {
            let start = line_start + offset;
            let end = start + character.len_utf8();
            if is_cell_character(character) {
                ranges.push(start..end);
            } else if is_variation_selector(character) {
                ranges.last_mut()?.end = end;
            }
        }
        Some(ranges)
    }

    /// The cells that it has, if it is a rectangle of its own.
    pub fn cells(&self) -> Result<Vec<Address>> {
        let columns = self.columns();
        let mut cells = Vec::new();

        for (row, line) in (1..).zip(&self.lines) {
            if line.characters.len() != columns {
                return Err(wrong_line_length(line, columns));
            }
            let filled = (1..)
                .zip(&line.characters)
                .filter(|(_, character)| **character != NO_CELL);
            cells.extend(filled.map(|(column, _)| Address::new(row, column)));
        }
        Ok(cells)
    }

    /// Lays the map over a board's shape. This removes the cells that the map leaves out, and gives
    /// the character of each other one.
    pub fn lay_over(&self, source: &mut dyn CellSource) -> Result<PerCell<char>> {
        let space = source.address_space();
        if self.rows() != space.rows as usize {
            return Err(wrong_line_count(self, space.rows));
        }

        let mut terrain = PerCell::filled(space, NO_CELL);
        let mut cells_in_row = Vec::new();
        for (row, line) in (1..).zip(&self.lines) {
            cells_in_row.clear();
            cells_in_row.extend(space.row(row).filter(|&cell| source.in_shape(cell)));
            if line.characters.len() != cells_in_row.len() {
                return Err(wrong_line_length(line, cells_in_row.len()));
            }

            for (&cell, &character) in cells_in_row.iter().zip(&line.characters) {
                if character == NO_CELL {
                    source.remove(cell);
                } else {
                    terrain.set(cell, character);
                }
            }
        }

        Ok(terrain)
    }
}

/// The characters of `text` that stand for cells. Spaces only lay the map out.
fn cell_characters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| is_cell_character(c))
}

fn is_cell_character(character: char) -> bool {
    !character.is_whitespace() && !is_unseen(character)
}

/// Whether this is one of the unseen marks that come with pasted symbols.
fn is_unseen(character: char) -> bool {
    const ZERO_WIDTH_SPACE: char = '\u{200b}';
    const BYTE_ORDER_MARK: char = '\u{feff}';

    is_variation_selector(character) || matches!(character, ZERO_WIDTH_SPACE | BYTE_ORDER_MARK)
}

/// Whether this is a mark that picks a form of the symbol before it, such as its emoji form.
pub(crate) fn is_variation_selector(character: char) -> bool {
    matches!(character, '\u{fe00}'..='\u{fe0f}')
}

fn empty_map(place: &Place) -> Diagnostic {
    Diagnostic::error(Code::BadMap, "this map is empty")
        .at(place)
        .hint("write one character for each cell")
}

fn wrong_line_count(map: &TextMap, rows: i32) -> Diagnostic {
    let lines = map.rows();
    let message = format!("this map has {lines} lines, and the board has {rows} rows");
    Diagnostic::error(Code::BadMap, message)
        .at(&map.place)
        .hint("write one line for each row")
}

fn wrong_line_length(line: &MapLine, expected: usize) -> Diagnostic {
    let found = line.characters.len();
    let message = format!(
        "this line of the map has {}, where {expected} belong",
        counted(found, "cell")
    );
    Diagnostic::error(Code::BadMap, message)
        .at(&line.place)
        .hint("spaces do not count; write . where there is no cell")
}
