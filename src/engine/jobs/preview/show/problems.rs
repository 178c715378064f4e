//! Errors, warnings and notes, each with the way to its card and its element.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::diagnostics::{Diagnostic, Severity};
use crate::engine::jobs::preview::scene::Scene;
use crate::input::toml::{KeyPath, PathStep};
use crate::model::piece::{DataRow, Piece, components};

/// The rest are only counted, and marked on their cards.
const MOST_LISTED: usize = 200;

/// The key of a mark that is for all rows.
const ALL_ROWS: usize = 0;

#[derive(Serialize)]
pub(crate) struct Problems {
    /// The gravest come first.
    list: Vec<Problem>,
    errors: usize,
    warnings: usize,
    notes: usize,
    /// For each component, the gravest problem of each of its rows that has one.
    marks: BTreeMap<String, BTreeMap<usize, Gravity>>,
}

#[derive(Serialize)]
pub(crate) struct Problem {
    severity: Gravity,
    message: String,
    /// Such as "game.toml:12".
    place: Option<String>,
    /// The line that is written there.
    excerpt: Option<String>,
    notes: Vec<String>,
    hints: Vec<String>,
    lead: Option<Lead>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Gravity {
    Error,
    Warning,
    Note,
}

/// The first face that has a problem.
#[derive(Serialize)]
struct Lead {
    component: String,
    piece: usize,
    is_back: bool,
    /// The path of the element, or of a value in it.
    element: Option<String>,
}

impl Gravity {
    fn of(diagnostic: &Diagnostic) -> Gravity {
        match diagnostic.severity() {
            Severity::Error => Gravity::Error,
            Severity::Warning => Gravity::Warning,
            Severity::Note => Gravity::Note,
        }
    }
}

impl Problems {
    pub fn of(diagnostics: &[Diagnostic], scene: &Scene) -> Problems {
        let mut in_order: Vec<&Diagnostic> = diagnostics.iter().collect();
        in_order.sort_by_key(|diagnostic| Gravity::of(diagnostic));
        let count = |gravity| {
            diagnostics
                .iter()
                .filter(|one| Gravity::of(one) == gravity)
                .count()
        };
        let with_lead = |diagnostic: &&Diagnostic| Problem {
            lead: lead(diagnostic, scene),
            ..Problem::new(diagnostic)
        };

        let mut marks: BTreeMap<String, BTreeMap<usize, Gravity>> = BTreeMap::new();
        for diagnostic in in_order
            .iter()
            .filter(|one| Gravity::of(one) != Gravity::Note)
        {
            for piece in &diagnostic.whereabouts().pieces {
                let rows = marks.entry(piece.component.to_string()).or_default();
                rows.entry(piece.row.unwrap_or(ALL_ROWS))
                    .or_insert(Gravity::of(diagnostic));
            }
        }
        Problems {
            list: in_order.iter().take(MOST_LISTED).map(with_lead).collect(),
            errors: count(Gravity::Error),
            warnings: count(Gravity::Warning),
            notes: count(Gravity::Note),
            marks,
        }
    }
}

impl Problem {
    pub fn new(diagnostic: &Diagnostic) -> Problem {
        let place = diagnostic.place();
        let excerpt = place.and_then(|place| place.excerpt());
        Problem {
            severity: Gravity::of(diagnostic),
            message: diagnostic.message().to_owned(),
            place: place.map(ToString::to_string),
            excerpt: excerpt
                .map(|excerpt| excerpt.brief())
                .filter(|line| !line.is_empty()),
            notes: diagnostic.notes().map(str::to_owned).collect(),
            hints: diagnostic.hints().map(str::to_owned).collect(),
            lead: None,
        }
    }
}

fn lead(diagnostic: &Diagnostic, scene: &Scene) -> Option<Lead> {
    let whereabouts = diagnostic.whereabouts();
    let place = whereabouts.element.as_ref().or(diagnostic.place());
    let path = place.and_then(|place| KeyPath::of_place(place, &scene.layout.written));

    let (pieces, piece) = match (whereabouts.pieces.first(), &path) {
        (Some(name), _) => {
            let pieces = scene.pieces_of(&name.component);
            (
                pieces,
                position(pieces, |row| Some(row.number) == name.row).unwrap_or(0),
            )
        }
        (None, Some(path)) => {
            let table = scene
                .tables
                .iter()
                .find(|table| path.starts_with(&table.path))?;
            (scene.pieces_of(&table.name), 0)
        }
        (None, None) => components(&scene.pieces).find_map(|pieces| {
            let is_its_row = |row: &DataRow| {
                row.place.file() == diagnostic.file() && row.place.line() == diagnostic.line()
            };
            Some((pieces, position(pieces, is_its_row)?))
        })?,
    };

    let side = path.as_ref().and_then(|path| path.steps().get(2));
    Some(Lead {
        component: pieces.first()?.component.to_string(),
        piece,
        is_back: side == Some(&PathStep::Key("back".into())),
        element: path.map(|path| path.to_string()),
    })
}

fn position(pieces: &[Piece], is_wanted: impl Fn(&DataRow) -> bool) -> Option<usize> {
    pieces
        .iter()
        .position(|piece| piece.row.as_ref().is_some_and(&is_wanted))
}
