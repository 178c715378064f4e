//! Places: named circles, wherever the layout or its data puts them.

use kurbo::{Point, Rect};
use rustc_hash::FxHashMap;

use super::ground::zoomed;
use crate::base::diagnostics::{Code, Diagnostic, Error, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::design::board::canvas::{given_size, grid_offset};
use crate::design::board::faults::board_needs;
use crate::design::board::fields::required_field;
use crate::design::board::keys::BoardKeys;
use crate::geometry::box_index::BoxIndex;
use crate::geometry::plane::grown;
use crate::geometry::spaces::Spaces;
use crate::input::table::Table;
use crate::input::toml::{Located, NamedValue, Reader, Signed};
use crate::model::cells::{Arrangement, FreeGrid, Ground, search_key};

/// The diameter of a place, unless `size` gives one.
pub(crate) const USUAL_PLACE: Length = Length::from_mm(10.0);

/// A place as it is written: its name, and where it lies.
type WrittenPlace = NamedValue<[Signed; 2]>;

/// The places that the layout lists, or else those in the rows of `data`.
pub(crate) fn places(
    keys: &BoardKeys,
    data: Option<&Table>,
    reader: &Reader,
    report: &mut Report,
) -> Result<FreeGrid, Error> {
    let size = given_size(keys)?.ok_or_else(|| board_needs("a size", "width and height"))?;
    let written = match (&keys.places, data) {
        (Some(places), _) if !places.entries.is_empty() => places.entries.clone(),
        (None, Some(table)) => places_in(table, keys.data_keys.name_column(), reader)?,
        _ => return Err(no_places().into()),
    };
    limits::OWN_CELLS.check(written.len(), "this board")?;

    let center_of = |place: &WrittenPlace| zoomed(place.value, keys) + grid_offset(keys);
    let centers: Vec<Point> = written.iter().map(center_of).collect();
    let names: Vec<Located<String>> = written.into_iter().map(|place| place.name).collect();
    let diameter = keys.size.as_ref().map_or(USUAL_PLACE, |size| size.length());

    check_names(&names)?;
    report.extend(misplaced(&names, &centers, diameter, size));

    let ground = Ground {
        size,
        field: size.rect(),
        border: keys.border.length(),
    };
    let names = names.iter().map(|name| name.trim().to_owned()).collect();
    let spaces = Spaces::circles(centers, diameter.mm());
    Ok(FreeGrid::named(Arrangement::Places, spaces, names, ground))
}

fn places_in(
    table: &Table,
    name_column: &str,
    reader: &Reader,
) -> Result<Vec<WrittenPlace>, Error> {
    let mut places = Vec::with_capacity(table.len());

    for row in (0..table.len()).map(|index| table.row(index)) {
        places.push(NamedValue {
            name: required_field(&row, name_column, reader)?,
            value: [
                required_field(&row, "x", reader)?,
                required_field(&row, "y", reader)?,
            ],
        });
    }
    if places.is_empty() {
        return Err(no_places().into());
    }
    Ok(places)
}

fn check_names(names: &[Located<String>]) -> Result<()> {
    let mut seen = FxHashMap::default();

    for name in names {
        if name.trim().is_empty() {
            let error = Diagnostic::error(Code::MissingName, "this place needs a name");
            return Err(error
                .at(&name.place)
                .hint("give it one, and hide that with label = false"));
        }
        if let Some(earlier) = seen.insert(search_key(name), name) {
            return Err(name_taken(name, earlier));
        }
    }
    Ok(())
}

/// A warning for each place that is not wholly on the board, or that lies on an earlier one.
fn misplaced(
    names: &[Located<String>],
    centers: &[Point],
    diameter: Length,
    board: Size,
) -> Vec<Diagnostic> {
    let box_of = |&center: &Point| grown(Rect::from_points(center, center), diameter / 2.0);
    let boxes = BoxIndex::new(centers.iter().map(box_of));
    let mut warnings = Vec::new();

    for (index, (name, center)) in names.iter().zip(centers).enumerate() {
        if !grown(board.rect(), Length::TOLERANCE).contains_rect(box_of(center)) {
            warnings.push(off_board(name, board));
        }

        let mut covered = None;
        boxes.any(box_of(center), |other| {
            let apart = Length::from_mm(centers[other].distance(*center));
            covered = (other < index && !diameter.fits(apart)).then_some(other);
            covered.is_some()
        });
        warnings.extend(covered.map(|other| lies_on(name, &names[other], diameter)));
    }
    warnings
}

fn no_places() -> Diagnostic {
    let example =
        "places = { Ashford = [\"70mm\", \"70mm\"] }, or data with the columns name, x and y";
    board_needs("places", example)
}

fn name_taken(name: &Located<String>, earlier: &Located<String>) -> Diagnostic {
    Diagnostic::error(
        Code::DuplicateKey,
        format!("two places are called \"{}\"", name.value),
    )
    .at(&name.place)
    .note(format!("the other is at {}", earlier.place))
    .hint("rename one; spaces and letter case do not tell names apart")
}

fn off_board(name: &Located<String>, board: Size) -> Diagnostic {
    let message = format!("\"{}\" is not wholly on the board", name.value);
    Diagnostic::warning(Code::OffPiece, message)
        .at(&name.place)
        .hint(format!("the board is {board}; move the place onto it"))
}

fn lies_on(name: &Located<String>, other: &str, diameter: Length) -> Diagnostic {
    let message = format!("\"{}\" lies on \"{other}\"", name.value);
    Diagnostic::warning(Code::Overlap, message)
        .at(&name.place)
        .hint(format!("move them {diameter} apart, or use a smaller size"))
}
