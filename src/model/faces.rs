//! The distinct faces of a component's pieces.

use std::sync::Arc;

use super::fingerprint;
use super::piece::{FaceArt, Piece};

/// The back that all of one component's `pieces` have, if there are several and it is the same.
pub(crate) fn shared_back(pieces: &[Piece]) -> Option<&Arc<dyn FaceArt>> {
    let (first, area) = (pieces[0].back.as_ref()?, pieces[0].bleed_box());
    let is_same = |own: &Arc<dyn FaceArt>| {
        Arc::ptr_eq(own, first)
            || fingerprint::of_frame(&own.frame(area)) == fingerprint::of_frame(&first.frame(area))
    };
    (pieces.len() > 1 && pieces.iter().flat_map(|piece| &piece.back).all(is_same)).then_some(first)
}

/// The faces of one component, each with a name that sorts in their order. A back that all share comes once.
pub(crate) fn named_faces(
    pieces: &[Piece],
    with_copies: bool,
) -> Vec<(&Piece, &Arc<dyn FaceArt>, String)> {
    let (shared, mut faces) = (shared_back(pieces), Vec::new());
    let digits = pieces
        .iter()
        .flat_map(|piece| &piece.row)
        .map(|row| row.number.to_string().len())
        .fold(3, usize::max);
    for piece in pieces {
        let row = piece
            .row
            .as_ref()
            .filter(|_| pieces.len() > 1)
            .map_or(String::new(), |row| {
                format!(" {:0digits$} {}", row.number, row.name)
            });
        let copies = if with_copies {
            format!(" x{}", piece.copies)
        } else {
            String::new()
        };
        for (art, is_back) in piece
            .faces()
            .filter(|(_, is_back)| !is_back || shared.is_none())
        {
            let side = piece
                .back
                .as_ref()
                .map_or("", |_| if is_back { " back" } else { " front" });
            faces.push((
                piece,
                art,
                format!("{}{row}{copies}{side}", piece.component),
            ));
        }
    }
    faces.extend(shared.map(|back| (&pieces[0], back, format!("{} back", pieces[0].component))));
    faces
}
