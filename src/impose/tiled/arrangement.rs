//! What has found room in the margins of a tile's sheet, and what has not.

use super::name::paper_after_cutting;
use super::sheet::{AssemblyAid, MissingAids, TileSheet};
use super::tab::Tab;
use crate::base::diagnostics::{Code, Diagnostic};
use crate::geometry::grid::RectSide::{self, Bottom, Left, Right, Top};
use crate::impose::margins::{Along, ComponentCaption, Margins};
use crate::model::text::TextBlock;

/// The sides for a name that need not last, with the best first.
const NAME_SIDES: &[RectSide] = &[Top, Bottom, Left, Right];

/// One way to share out a sheet's margins among its captions.
#[derive(Clone)]
pub(super) struct Arrangement {
    pub margins: Margins,
    pub tab: Option<Tab>,
    pub missing: MissingAids,
    /// Whether the name may be cut off before the sheet is joined.
    loses_name: bool,
    pub lacks_own_caption: bool,
    pub lacks_title: bool,
}

impl Arrangement {
    /// The `margins` of `sheet` with its `name` where there is room, whether it lasts or not.
    pub fn with_name_anywhere(
        sheet: &TileSheet,
        name: &TextBlock,
        margins: &Margins,
    ) -> Arrangement {
        let mut arrangement = Arrangement::new(margins.clone());
        arrangement.loses_name = sheet.needs_assembly();

        if !arrangement.margins.place(name, NAME_SIDES, Along::Start) {
            arrangement.missing.insert(AssemblyAid::SheetName);
        }
        arrangement
    }

    /// The `margins` of `sheet` with its `name` where it lasts on one `side`, if there is room.
    pub fn with_lasting_name(
        sheet: &TileSheet,
        name: &TextBlock,
        side: RectSide,
        margins: &Margins,
    ) -> Option<Arrangement> {
        let mut arrangement = Arrangement::new(margins.clone());
        let margins = &mut arrangement.margins;

        if sheet.tile.follows_cells() {
            arrangement.tab = Some(Tab::place(sheet, name, side, margins)?);
        } else {
            margins.place_within(paper_after_cutting(sheet), name, side, Along::Start)?;
        }
        Some(arrangement)
    }

    fn new(margins: Margins) -> Arrangement {
        Arrangement {
            margins,
            tab: None,
            missing: MissingAids::new(),
            loses_name: false,
            lacks_own_caption: false,
            lacks_title: false,
        }
    }

    /// A number that is 0 if all but the title is in place. A missing aid weighs more than a name
    /// that does not last, and that more than a missing caption.
    pub fn shortfall(&self) -> usize {
        4 * self.missing.len()
            + 2 * usize::from(self.loses_name)
            + usize::from(self.lacks_own_caption)
    }

    /// The notes on what it lacks besides aids.
    pub fn notes(&self, sheet: &TileSheet) -> Vec<Diagnostic> {
        let mut notes = Vec::new();
        if self.loses_name && !self.missing.contains(&AssemblyAid::SheetName) {
            notes.push(name_is_cut_off(sheet));
        }
        if self.lacks_own_caption {
            notes.push(ComponentCaption::no_room(sheet.piece));
        }
        if self.lacks_title {
            notes.extend(no_room_for_title(sheet));
        }
        notes
    }
}

fn name_is_cut_off(sheet: &TileSheet) -> Diagnostic {
    let board = &sheet.piece.component;
    let place = sheet.context.print.margin_place();

    let message =
        format!("a sheet of \"{board}\" has room for its name only where it may be cut off");
    Diagnostic::advice(Code::SmallMargin, message)
        .at(place.unwrap_or(&sheet.piece.place))
        .hint("write each sheet's name on its back before you cut, or use a larger margin")
}

/// The note for a title that is left off. There is none if the board has the title as its name,
/// which each sheet shows.
fn no_room_for_title(sheet: &TileSheet) -> Option<Diagnostic> {
    let board = &sheet.piece.component;
    let title = sheet.context.title.filter(|title| title.value != **board)?;

    let message = format!("a margin has no room for the title on \"{board}\"");
    let note = Diagnostic::advice(Code::SmallMargin, message)
        .at(&title.place)
        .hint("shorten the title, or use a larger margin");
    Some(note)
}
