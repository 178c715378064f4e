//! The distinct faces of a component's pieces.

use std::sync::Arc;

use kurbo::Rect;

use super::fingerprint;
use super::piece::{FaceArt, Piece};
use super::side::Side;

/// Row numbers in names are padded with zeros to at least so many digits.
const MIN_DIGITS: usize = 3;

/// A face, with a name for a file of it.
pub(crate) struct NamedFace<'a> {
    /// The piece that has this face; for a back that all share, the first of them.
    pub piece: &'a Piece,
    pub side: Side,
    pub art: &'a Arc<dyn FaceArt>,
    pub name: String,
}

/// What the name of a face tells.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FaceNames {
    /// The component, the row and the side: "spells 007 Storm front".
    Plain,
    /// Also how many to print: "spells 007 Storm x3 front".
    WithCopies,
    /// Only the component and the row, so that both sides have the same name.
    WithoutSide,
}

/// The back that all of one component's `pieces` have, if there are several and it is the same.
pub(crate) fn shared_back(pieces: &[Piece]) -> Option<&Arc<dyn FaceArt>> {
    let [first, _, ..] = pieces else {
        return None;
    };
    let first_back = first.back.as_ref()?;
    let area = first.bleed_box();

    let mut backs = pieces.iter().filter_map(|piece| piece.back.as_ref());
    let are_cut_alike = pieces.iter().all(|piece| piece.is_cut_like(first));
    if are_cut_alike && backs.all(|back| look_alike(back, first_back, area)) {
        Some(first_back)
    } else {
        None
    }
}

/// Whether two faces draw the same in `area`.
fn look_alike(a: &Arc<dyn FaceArt>, b: &Arc<dyn FaceArt>, area: Rect) -> bool {
    Arc::ptr_eq(a, b)
        || fingerprint::of_frame(&a.frame(area)) == fingerprint::of_frame(&b.frame(area))
}

/// The faces of one component's `pieces`, with names that sort in the order of the rows. A back
/// that all share comes once, at the end.
pub(crate) fn distinct_faces(pieces: &[Piece], names: FaceNames) -> Vec<NamedFace<'_>> {
    let shared_back = shared_back(pieces);
    let digits = row_number_digits(pieces);
    let mut faces = Vec::new();

    for piece in pieces {
        let mut stem = piece.component.to_string();
        if let Some(row) = &piece.row
            && pieces.len() > 1
        {
            stem += &format!(" {:0digits$} {}", row.number, row.name);
        }
        if names == FaceNames::WithCopies {
            stem += &format!(" x{}", piece.copies);
        }

        for face in piece.faces() {
            if face.side == Side::Back && shared_back.is_some() {
                continue;
            }
            faces.push(NamedFace {
                piece,
                side: face.side,
                art: face.art,
                name: name_with_side(&stem, piece, face.side, names),
            });
        }
    }

    if let Some(art) = shared_back {
        let piece = &pieces[0];
        let name = name_with_side(&piece.component, piece, Side::Back, names);
        faces.push(NamedFace {
            piece,
            side: Side::Back,
            art,
            name,
        });
    }
    faces
}

/// How many digits every row's number needs, for the names to sort as text.
fn row_number_digits(pieces: &[Piece]) -> usize {
    pieces
        .iter()
        .filter_map(|piece| piece.row.as_ref())
        .map(|row| row.number.to_string().len())
        .fold(MIN_DIGITS, usize::max)
}

/// `stem`, followed by the side if the piece has two.
fn name_with_side(stem: &str, piece: &Piece, side: Side, names: FaceNames) -> String {
    if piece.back.is_some() && names != FaceNames::WithoutSide {
        format!("{stem} {}", side.name())
    } else {
        stem.to_owned()
    }
}
