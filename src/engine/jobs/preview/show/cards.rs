//! The pieces of one component, each with its row of data.

use std::sync::Arc;

use serde::Serialize;

use super::shapes::sides;
use crate::engine::jobs::preview::scene::Scene;
use crate::input::table::Table;
use crate::input::template::Scope;
use crate::model::piece::Piece;

#[derive(Serialize)]
pub(crate) struct Cards {
    columns: Vec<String>,
    cards: Vec<Card>,
}

#[derive(Serialize)]
struct Card {
    name: String,
    /// The position of its row in the table, from 1.
    row: usize,
    /// Where that row is written.
    place: String,
    copies: usize,
    size: [f64; 2],
    /// The first piece that has this one's back, if it has any.
    back: Option<usize>,
    cells: Vec<String>,
}

impl Cards {
    pub fn of(component: &str, scene: &Scene) -> Cards {
        let table = scene.deck(component).map(|deck| deck.table());
        let columns: Vec<&str> = table.map(Table::all_column_names).unwrap_or_default();
        let pieces = scene.pieces_of(component);

        let card = |(position, piece): (usize, &Piece)| {
            let row = piece.row.as_ref();
            let record = table.zip(row).map(|(table, row)| table.row(row.number - 1));
            let cell = |column: &&str| Some(record?.field(column).ok()?.text);
            let first_back = pieces[0].back.as_ref();
            let is_shared = |back| first_back.is_some_and(|first| Arc::ptr_eq(first, back));

            Card {
                name: row.map(|row| row.name.clone()).unwrap_or_default(),
                row: row.map_or(position + 1, |row| row.number),
                place: row.map_or(&piece.place, |row| &row.place).to_string(),
                copies: piece.copies,
                size: sides(piece.size()),
                back: piece
                    .back
                    .as_ref()
                    .map(|back| if is_shared(back) { 0 } else { position }),
                cells: columns
                    .iter()
                    .map(|column| cell(column).unwrap_or_default())
                    .collect(),
            }
        };
        Cards {
            cards: pieces.iter().enumerate().map(card).collect(),
            columns: columns.into_iter().map(str::to_owned).collect(),
        }
    }
}
