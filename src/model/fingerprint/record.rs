//! What a PDF records of one sheet or piece.

use serde::{Deserialize, Serialize};

use super::{v1, v2};
use crate::model::page::TilePage;
use crate::model::piece::Piece;
use crate::model::settings::PrintSettings;

/// What is known of one sheet of a tiled piece, or of one small piece.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Record {
    pub kind: RecordKind,
    /// A sheet's name among the others, such as B2, or the name of a piece's row, which may be empty.
    pub name: String,
    /// The position of a piece's row in its table, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub row: Option<usize>,
    pub copies: usize,
    pub fingerprint: Fingerprint,
}

/// What a [`Record`] is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum RecordKind {
    /// A sheet of a board.
    Sheet,
    /// A card or a token.
    Piece,
}

impl Record {
    pub fn of_sheet(tile: &TilePage, print: &PrintSettings) -> Record {
        Record {
            kind: RecordKind::Sheet,
            name: tile.name.clone(),
            row: None,
            copies: 1,
            fingerprint: Fingerprint::of_sheet(tile, print, Version::NEWEST),
        }
    }

    /// The record of a piece that is not tiled.
    pub fn of_piece(piece: &Piece, print: &PrintSettings) -> Record {
        let row = piece.row.as_ref();

        Record {
            kind: RecordKind::Piece,
            name: row.map(|row| row.name.clone()).unwrap_or_default(),
            row: row.map(|row| row.number),
            copies: piece.copies,
            fingerprint: Fingerprint::of_piece(piece, print, Version::NEWEST),
        }
    }
}

/// A way to work out fingerprints.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Version {
    V1,
    V2,
}

impl Version {
    pub const NEWEST: Version = Version::V2;
}

/// The number of a sheet or piece, in one version. Each record has its own version, as an update
/// hands on those that it has not compared.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Fingerprint {
    V1(String),
    V2(String),
}

impl Fingerprint {
    pub fn of_sheet(tile: &TilePage, print: &PrintSettings, version: Version) -> Fingerprint {
        match version {
            // Version 1 knows no holes, slits or folds, so it can stand for nothing that has any.
            Version::V1 if tile.lines.is_empty() => Fingerprint::V1(v1::of_sheet(tile, print)),
            Version::V1 | Version::V2 => Fingerprint::V2(v2::of_sheet(tile, print)),
        }
    }

    pub fn of_piece(piece: &Piece, print: &PrintSettings, version: Version) -> Fingerprint {
        match version {
            Version::V1 if piece.lines.is_empty() => Fingerprint::V1(v1::of_piece(piece, print)),
            Version::V1 | Version::V2 => Fingerprint::V2(v2::of_piece(piece, print)),
        }
    }

    pub fn version(&self) -> Version {
        match self {
            Fingerprint::V1(_) => Version::V1,
            Fingerprint::V2(_) => Version::V2,
        }
    }
}
