//! Fitting a layout's one board, and writing the result into its file.

use super::followers::{ChangedComponent, changed_components};
use super::key_change::KeyChange;
use super::product::{center_on_product, is_zoomed_to};
use super::room::{MeasuredRoom, Room};
use super::search::{largest_board, most_cells};
use super::trial::{Trial, grid_of};
use crate::base::diagnostics::{Code, Diagnostic, Error, Place, counted, listed};
use crate::base::length::Length;
use crate::design::board::{Board, Counted};
use crate::design::layout::{Layout, LoadOptions};
use crate::engine::document::Document;
use crate::engine::jobs::build::build_document;
use crate::engine::jobs::cells::sole_board;
use crate::engine::jobs::edit::{Editor, Home, text_at_home};
use crate::engine::origin::Origin;
use crate::engine::output::files::EditedFile;

/// What a board is to fit in, and what may change for it.
pub(crate) struct FitRequest<'a> {
    pub room: Room<'a>,
    pub goal: FitGoal,
}

/// What is made as great as the room allows.
#[derive(Clone, Copy)]
pub(crate) enum FitGoal {
    CellSize,
    CellCount,
}

/// A board that fits, and the changes that make it so.
pub(crate) struct Fitted {
    pub board_name: String,
    pub changes: Vec<KeyChange>,
    /// The other components that change with the board, as they extend it, show it or are cut to its cells.
    pub also_changed: Vec<ChangedComponent>,
    /// The layout with the changes made.
    pub layout: Layout,
    pub document: Document,
    /// Where the board is described.
    board_place: Place,
}

/// The grid of a fitted board.
pub(crate) struct FittedGrid {
    pub cell_side: Length,
    pub rows: i32,
    pub columns: i32,
}

/// What comes of writing a fit into the layout's file.
pub(crate) enum Rewrite {
    Ready(EditedFile),
    /// The layout builds as it is, but with the changes it would fail for this `cause`.
    Refused {
        cause: Error,
        refusal: Diagnostic,
    },
}

pub(crate) fn fit(
    origin: &Origin,
    options: &LoadOptions,
    request: &FitRequest,
) -> Result<Fitted, Error> {
    let layout = origin.load(options)?;
    let board = sole_board(&layout)?;
    if board.cells().is_none() {
        return Err(no_cells(board).into());
    }

    let room = MeasuredRoom::new(request.room, &layout)?;
    if board.sizing().is_fixed() && !room.allows_fixed_size(board.size) {
        return Err(size_is_fixed(board).into());
    }

    if board.sizing().is_held_by_product() {
        return Err(held_by_product(board).into());
    }
    if matches!(room, MeasuredRoom::Product { .. }) && !board.is_cut_as_box() {
        return Err(product_is_a_rectangle(board).into());
    }

    let trial = Trial {
        origin,
        options: options.clone(),
        layout: &layout,
        board,
        room,
    };
    let found = match (request.goal, board.sizing().counted()) {
        (FitGoal::CellSize, _) if is_zoomed_to(room, board) => {
            Some(vec![KeyChange::plain("zoom", board.sizing().zoom())])
        }
        (FitGoal::CellSize, _) => largest_board(&trial),
        (FitGoal::CellCount, Counted::Fixed(why)) => return Err(count_is_fixed(board, why).into()),
        (FitGoal::CellCount, counted) => most_cells(&trial.without_rules(), counted),
    };

    let mut changes = found.ok_or_else(|| nothing_fits(board))?;
    for change in &mut changes {
        if let FitGoal::CellSize = request.goal
            && change.is_length
            && let Some(earlier) = text_at_home(change.key, board, &layout)
        {
            change.keep_unit_of(earlier, &layout.reader)?;
        }
    }
    if let MeasuredRoom::Product { size, .. } = room {
        center_on_product(&trial, &mut changes, size)?;
    }

    for change in &mut changes {
        if let Home::Variable(name) = trial.home_of(change.key) {
            change.variable = Some(name);
        }
    }

    let with_changes = |error: Error| {
        let changes = listed(changes.iter().map(KeyChange::to_string), "and");
        abridged(error).note(&format!("this is with {changes}, which fit has found"))
    };
    let fitted_layout = trial.load(&changes).map_err(with_changes)?;
    let document = build_document(&fitted_layout).map_err(with_changes)?;
    Ok(Fitted {
        board_name: board.name.to_string(),
        changes,
        also_changed: changed_components(&layout, &fitted_layout, &board.name),
        document,
        layout: fitted_layout,
        board_place: board.place.clone(),
    })
}

impl Fitted {
    pub fn grid(&self) -> Option<FittedGrid> {
        let grid = grid_of(self.layout.board(&self.board_name)?)?;
        let spec = grid.spec();

        Some(FittedGrid {
            cell_side: spec.tiling.side(spec.cell),
            rows: grid.rows(),
            columns: grid.columns(),
        })
    }

    /// The dotted path of each key that changes, and its value as `--set` takes it.
    pub fn values(&self) -> impl Iterator<Item = (String, &str)> {
        self.changes.iter().map(|change| {
            let path = match &change.variable {
                Some(name) => format!("vars.{name}"),
                None => format!("board.{}.{}", self.board_name, change.key),
            };
            (path, change.value.as_str())
        })
    }

    /// The file of `origin`, opened and with the changes made in it.
    pub fn edit(&self, origin: &Origin) -> Result<Editor, Error> {
        let mut editor = Editor::open(origin.clone(), &self.layout)?;
        for change in &self.changes {
            let outcome = editor.set(&self.board_name, change.key, &change.toml);
            outcome.map_err(|error| error.at(&self.board_place))?;
        }
        Ok(editor)
    }

    /// The file of `origin` with the changes made in it. `options` are those of the search.
    pub fn rewrite(&self, origin: &Origin, options: &LoadOptions) -> Result<Rewrite, Error> {
        let editor = self.edit(origin)?;
        editor.load(options)?;

        // A file that worked must still work as a whole, and without this run's flags.
        let plain = LoadOptions {
            is_draft: options.is_draft,
            ..LoadOptions::default()
        };
        if try_building(origin.load(&plain)).is_ok()
            && let Err(cause) = try_building(editor.load(&plain))
        {
            let refusal = self.would_fail();
            return Ok(Rewrite::Refused { cause, refusal });
        }

        Ok(Rewrite::Ready(editor.finish()?))
    }

    fn would_fail(&self) -> Diagnostic {
        let changes = listed(self.changes.iter().map(KeyChange::to_string), "and");
        let message =
            format!("with {changes}, the layout would fail as above, so it is left as it was");

        Diagnostic::error(Code::CannotFit, message)
            .at(&self.board_place)
            .hint("mend that first, or make the change by hand")
    }
}

fn try_building(layout: Result<Layout, Error>) -> Result<(), Error> {
    build_document(&layout?)?;
    Ok(())
}

fn cannot_fit(board: &Board, message: &str) -> Diagnostic {
    Diagnostic::error(Code::CannotFit, message).at(&board.place)
}

fn no_cells(board: &Board) -> Diagnostic {
    let message = format!("\"{}\" has no cells", board.name);
    cannot_fit(board, &message).hint("name a board with a grid")
}

fn size_is_fixed(board: &Board) -> Diagnostic {
    let message = format!("this board's width and height fix it at {}", board.size);
    cannot_fit(board, &message).hint("remove width, height and offset")
}

fn held_by_product(board: &Board) -> Diagnostic {
    let message = format!("this board's product fixes it at {}", board.size);
    cannot_fit(board, &message)
        .hint("in its place, give the width and height that the board was laid out for")
}

/// The first few mistakes in `error`. A board that is too small has the same one all over.
fn abridged(error: Error) -> Error {
    const MOST_SHOWN: usize = 3;

    let mut shown = error.into_diagnostics();
    let more = shown.len().saturating_sub(MOST_SHOWN);
    shown.truncate(MOST_SHOWN);

    if let Some(last) = shown.pop_if(|_| more > 0) {
        let last = last.note(format!(
            "and there are {} like these",
            counted(more, "more message")
        ));
        shown.push(last.hint("allow more room, or make what is on the board smaller"));
    }
    Error::new(shown)
}

fn count_is_fixed(board: &Board, why: &str) -> Diagnostic {
    cannot_fit(board, &format!("this board's {why}")).hint("leave out --keep-cell-size")
}

fn product_is_a_rectangle(board: &Board) -> Diagnostic {
    cannot_fit(
        board,
        "a shop's board is a rectangle, and this one is cut round its outline",
    )
    .hint("remove cut")
}

fn nothing_fits(board: &Board) -> Diagnostic {
    cannot_fit(board, "not even the smallest board fits")
        .hint("allow more room, or use a narrower border")
}
