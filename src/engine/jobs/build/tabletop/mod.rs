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
use self::transform::laid_out;
use crate::base::diagnostics::Result;
use crate::engine::output::printout::Part;
use crate::model::outline::CutShape;
use crate::model::piece::{Piece, PieceKind, components};

/// A deck is one object, and so is each copy of a board or a token.
pub(super) fn tabletop_files(pieces: &[Piece], title: &str) -> Result<Vec<Part>> {
    let mut folder = PictureFolder::default();
    let mut decks = DeckWriter::default();
    let mut objects = Vec::new();

    for component in components(pieces) {
        folder.begin_component(&component[0].component);

        let first = &component[0];
        let is_plain =
            |piece: &Piece| piece.outline == first.outline && piece.lines.waste.is_empty();

        // The game's cards all have one of a few shapes.
        if first.kind == PieceKind::Card
            && first.outline.shape() != CutShape::Free
            && component.iter().all(is_plain)
        {
            objects.push(decks.deck_object(component, &mut folder));
        } else {
            objects.extend(tile_objects(component, &mut folder)?);
        }
    }

    let saved_object = json!({ "SaveName": title, "ObjectStates": laid_out(objects) });
    Ok(folder.finish(title, saved_object))
}
