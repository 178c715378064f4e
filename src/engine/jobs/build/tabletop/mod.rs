//! The files for Tabletop Simulator: pictures, and a saved object that puts them on the table.

mod deck;
mod folder;
mod sheet;
mod tiles;
mod transform;

use serde_json::json;

use self::deck::DeckWriter;
use self::folder::PictureFolder;
use self::tiles::tile_objects;
use self::transform::transform;
use crate::base::diagnostics::Result;
use crate::engine::output::printout::Part;
use crate::model::piece::{Piece, PieceKind, components};

/// Each component is a stack of objects in a column of its own.
pub(super) fn tabletop_files(pieces: &[Piece], title: &str) -> Result<Vec<Part>> {
    let mut folder = PictureFolder::default();
    let mut decks = DeckWriter::default();
    let mut objects = Vec::new();

    for (column, component) in components(pieces).enumerate() {
        folder.begin_component(&component[0].component);
        let stack = if component[0].kind == PieceKind::Card {
            vec![decks.deck_object(component, &mut folder)]
        } else {
            tile_objects(component, &mut folder)?
        };

        for (level, mut object) in stack.into_iter().enumerate() {
            object["Transform"] = transform(column, level, component[0].size());
            objects.push(object);
        }
    }

    let saved_object = json!({ "SaveName": title, "ObjectStates": objects });
    Ok(folder.finish(title, saved_object))
}
