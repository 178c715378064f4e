//! The edits that the page can ask for. Each makes a new text from a scene, and writes nothing.

mod arrange;
mod cell_names;
mod lost_cells;
mod map;
mod outcome;
mod paint;
mod places;
mod reshape;
mod rules;
mod stroke;
mod values;

use kurbo::Vec2;
use serde::Deserialize;

pub(super) use lost_cells::LostCells;
pub(super) use outcome::Change;
pub(crate) use outcome::{Answer, Question, Refusal};
pub(super) use paint::Paint;

use self::arrange::{Arrangement, NewKind};
use self::values::{Gesture, NewValue, write_values};
use super::control::Control;
use super::elements::element;
use super::scene::{FaceName, Scene, gone};
use super::settings::{print_controls, size_controls, variable_controls};
use super::slot::{Giver, Slot, given_on_command_line};
use crate::base::diagnostics::{Result, counted};
use crate::design::layout::LoadOptions;
use crate::engine::jobs::fit::{FitGoal, FitRequest, Room, fit};
use crate::geometry::grid::Address;

/// One thing that the user does to the layout. Distances are in millimetres.
#[derive(Deserialize)]
#[serde(transparent)]
pub(crate) struct Edit(Action);

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Action {
    /// Types `value` into a control.
    Set {
        owner: Owner,
        key: String,
        value: String,
    },
    Fit {
        board: String,
        sheets: usize,
    },
    /// Moves the left, top, right and bottom edges of an element, as they lie before it is turned.
    Reshape {
        face: FaceName,
        id: String,
        by: [f64; 4],
    },
    Add {
        face: FaceName,
        kind: NewKind,
    },
    Arrange {
        face: FaceName,
        id: String,
        how: Arrangement,
    },
    /// Paints cells, each given as its row and column. A bucket also paints all alike that they touch.
    Paint {
        board: String,
        cells: Vec<[i32; 2]>,
        paint: Paint,
        is_bucket: bool,
    },
    MovePlace {
        board: String,
        cell: [i32; 2],
        by: [f64; 2],
    },
}

/// What a control belongs to.
#[derive(Deserialize)]
#[serde(tag = "of", rename_all = "kebab-case")]
enum Owner {
    Variables,
    Print,
    Component { name: String },
    Element { face: FaceName, id: String },
}

impl Edit {
    /// What the edit makes of `scene`. Without an `answer`, it may come back with a question.
    pub(super) fn change(&self, scene: &Scene, answer: Option<Answer>) -> Result<Change, Refusal> {
        let address = |[row, column]: [i32; 2]| Address::new(row, column);

        match &self.0 {
            Action::Set { owner, key, value } => {
                let mut controls = owner.controls(scene)?.into_iter();
                let control = controls
                    .find(|control| control.key == *key)
                    .ok_or_else(|| gone(key))?;
                let new = NewValue {
                    value: control.read(value),
                    slot: control.slot,
                };
                let text = write_values(&[new], Gesture::Typed, answer, scene)?;
                Ok(Change::of_layout(format!("change {key}"), &text, scene))
            }
            Action::Fit { board, sheets } => fit_to_sheets(board, *sheets, scene),
            Action::Reshape { face, id, by } => {
                reshape::reshape(&element(face, id, scene)?, *by, answer, scene)
            }
            Action::Add { face, kind } => Ok(arrange::add(*kind, face, scene)?),
            Action::Arrange { face, id, how } => {
                Ok(arrange::arrange(&element(face, id, scene)?, *how, scene)?)
            }
            Action::Paint {
                board,
                cells,
                paint,
                is_bucket,
            } => {
                let cells = cells.iter().copied().map(address).collect();
                Ok(stroke::paint(
                    scene.board(board)?,
                    cells,
                    paint,
                    *is_bucket,
                    scene,
                )?)
            }
            Action::MovePlace {
                board,
                cell,
                by: [across, down],
            } => {
                let by = Vec2::new(*across, *down);
                places::move_place(scene.board(board)?, address(*cell), by, answer, scene)
            }
        }
    }
}

impl Owner {
    fn controls(&self, scene: &Scene) -> Result<Vec<Control>> {
        let layout = &scene.layout;
        Ok(match self {
            Owner::Variables => variable_controls(layout),
            Owner::Print => print_controls(layout),
            Owner::Component { name } => size_controls(scene.table(name)?, layout),
            Owner::Element { face, id } => element(face, id, scene)?.controls(layout),
        })
    }
}

fn fit_to_sheets(board: &str, sheets: usize, scene: &Scene) -> Result<Change, Refusal> {
    let mut options = LoadOptions {
        only: vec![board.to_owned()],
        ..scene.options.clone()
    };
    options.build_for("home");
    let request = FitRequest {
        room: Room::Sheets(sheets),
        goal: FitGoal::CellSize,
    };
    let fitted = fit(&scene.origin, &options, &request)?;

    let table = scene.table(board)?;
    for change in &fitted.changes {
        let slot = Slot::new(
            table.path.key(change.key),
            table.keys.get(change.key),
            &scene.layout,
        );
        if slot.giver == Giver::CommandLine {
            return Err(given_on_command_line(change.key).into());
        }
    }
    let name = format!("fit {board} to {}", counted(sheets, "sheet"));
    Ok(Change::of_layout(
        name,
        &fitted.edit(&scene.origin)?.text,
        scene,
    ))
}
