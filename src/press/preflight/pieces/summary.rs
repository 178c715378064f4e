//! One message for each fault of each element, however many pieces have it.

use super::faults::is_same_fault;
use super::inspector::find_faults;
use crate::base::diagnostics::{Diagnostic, PieceName, Report};
use crate::base::parallel;
use crate::model::piece::{DataRow, Piece, PieceKind};
use crate::model::settings::Shop;
use crate::press::prepare::Inks;

/// How many rows of data one message names.
const MAX_NAMED_ROWS: usize = 5;

/// Reports what is wrong with `pieces` for `shop`. `inks` is given if the shop takes CMYK.
pub(crate) fn inspect(pieces: &[Piece], shop: &Shop, inks: Option<&Inks>, report: &mut Report) {
    let faults_by_piece = parallel::map(pieces, |piece| find_faults(piece, shop, inks));

    let mut shared_faults: Vec<SharedFault> = Vec::new();
    for (piece, faults) in pieces.iter().zip(faults_by_piece) {
        for fault in faults {
            let known = shared_faults
                .iter_mut()
                .find(|known| is_same_fault(&known.fault, &fault));

            match known {
                Some(known) => known.pieces.push(piece),
                None => shared_faults.push(SharedFault {
                    fault,
                    pieces: vec![piece],
                }),
            }
        }
    }

    for shared in shared_faults {
        report.add(shared.into_diagnostic());
    }
}

/// A fault as it was first found, and all pieces that have it.
struct SharedFault<'a> {
    fault: Diagnostic,
    pieces: Vec<&'a Piece>,
}

impl SharedFault<'_> {
    /// The fault, with notes of the rows of data that its pieces come from.
    fn into_diagnostic(self) -> Diagnostic {
        let rows: Vec<_> = self
            .pieces
            .iter()
            .filter_map(|piece| row_of(piece))
            .collect();

        let mut fault = self.fault;
        let names = self.pieces.iter().map(|piece| PieceName {
            component: piece.component.clone(),
            row: piece.row.as_ref().map(|row| row.number),
        });
        fault.whereabouts_mut().pieces.extend(names);

        for row in rows.iter().take(MAX_NAMED_ROWS) {
            fault = fault.note(format!("on {row}"));
        }
        if rows.len() > MAX_NAMED_ROWS {
            fault = fault.note(format!("and on {} more", rows.len() - MAX_NAMED_ROWS));
        }

        fault
    }
}

/// Which of its component's pieces this is, and where that is written.
fn row_of(piece: &Piece) -> Option<String> {
    let DataRow {
        number,
        name,
        place,
    } = piece.row.as_ref()?;
    let noun = piece.kind.noun();

    Some(match piece.kind {
        PieceKind::Box => format!("{name} of \"{}\", from {place}", piece.component),
        _ if name.is_empty() => format!("{noun} {number}, from {place}"),
        _ => format!("{noun} {number}, \"{name}\", from {place}"),
    })
}
