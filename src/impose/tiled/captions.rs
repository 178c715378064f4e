//! The words in the margins of a tile's sheet, which say how to assemble the board.

use super::arrangement::Arrangement;
use super::name::lasting_sides;
use super::sheet::{AssemblyAid, MissingAids, TileSheet};
use super::tile::Tile;
use crate::base::diagnostics::{Report, Result, listed};
use crate::base::length::Length;
use crate::geometry::grid::RectSide::{self, Bottom, Left, Right, Top};
use crate::impose::context::PageContext;
use crate::impose::margins::{
    Along, ComponentCaption, Margins, RulerLength, Sign, caption_with_sign, ruler,
};
use crate::model::piece::Piece;
use crate::model::settings::Paper;
use crate::model::text::TextBlock;

// The sides that each caption may stand on, with the best first.
const TITLE_SIDES: &[RectSide] = &[Top, Bottom, Left, Right];
const RULER_SIDES: &[RectSide] = &[Bottom, Top, Left, Right];
const INSTRUCTION_SIDES: &[RectSide] = &[Left, Right, Top, Bottom];

/// The captions of one board. Those that all its sheets repeat are set only once.
pub(super) struct BoardCaptions {
    board_name: String,
    ruler: TextBlock,
    /// The reminder to print at true size, which goes with the ruler.
    reminder: TextBlock,
    instructions: TextBlock,
    /// What the layout says in the board's `caption`.
    own_caption: Option<ComponentCaption>,
    title: Option<TextBlock>,
}

/// When the board's own caption is placed. It is long, and may fit only if the aids make way.
#[derive(Clone, Copy, PartialEq)]
enum CaptionTurn {
    AfterAids,
    BeforeAids,
}

impl BoardCaptions {
    pub fn new(
        context: PageContext,
        piece: &Piece,
        tiles: &[Tile],
        report: &mut Report,
    ) -> Result<BoardCaptions> {
        let fonts = context.fonts;
        let title = match context.printable_title(report) {
            Some(title) => Some(fonts.caption(&title)?),
            None => None,
        };
        let own_caption = match context.printable_caption(piece, report) {
            Some(text) => Some(ComponentCaption::new(fonts, &text)?),
            None => None,
        };

        Ok(BoardCaptions {
            board_name: context.printable_name(piece, report),
            ruler: ruler(fonts, RulerLength::Long)?,
            reminder: fonts.caption("Print at 100% (actual size), then check the ruler.")?,
            instructions: fonts.caption(instructions(tiles, context.print.overlap()))?,
            own_caption,
            title,
        })
    }

    /// Finds the arrangement of the captions of `sheet` in its `margins` that lacks least.
    pub fn arrange(&self, sheet: &TileSheet, margins: &Margins) -> Result<Arrangement> {
        let name = sheet.context.fonts.caption(&self.sheet_name(sheet))?;
        let turns: &[CaptionTurn] = match self.own_caption {
            Some(_) => &[CaptionTurn::AfterAids, CaptionTurn::BeforeAids],
            None => &[CaptionTurn::AfterAids],
        };

        let mut best = Arrangement::with_name_anywhere(sheet, &name, margins);
        let starts = lasting_sides(sheet)
            .into_iter()
            .filter_map(|side| Arrangement::with_lasting_name(sheet, &name, side, margins))
            .chain([best.clone()]);
        self.complete(sheet, &mut best, CaptionTurn::AfterAids)?;

        for start in starts {
            for &turn in turns {
                if best.shortfall() == 0 {
                    return Ok(best);
                }

                let mut candidate = start.clone();
                self.complete(sheet, &mut candidate, turn)?;
                if candidate.shortfall() < best.shortfall() {
                    best = candidate;
                }
            }
        }
        Ok(best)
    }

    /// Adds all other captions to an `arrangement` that has the sheet's name.
    fn complete(
        &self,
        sheet: &TileSheet,
        arrangement: &mut Arrangement,
        turn: CaptionTurn,
    ) -> Result<()> {
        if turn == CaptionTurn::BeforeAids {
            self.place_own_caption(arrangement);
        }
        self.place_aids(sheet, &mut arrangement.margins, &mut arrangement.missing)?;
        if turn == CaptionTurn::AfterAids {
            self.place_own_caption(arrangement);
        }

        // The title is a courtesy, so nothing makes way for it.
        if let Some(title) = &self.title {
            arrangement.lacks_title = !arrangement.margins.place(title, TITLE_SIDES, Along::End);
        }
        Ok(())
    }

    fn place_own_caption(&self, arrangement: &mut Arrangement) {
        if let Some(caption) = &self.own_caption {
            arrangement.lacks_own_caption = !caption.place(&mut arrangement.margins);
        }
    }

    /// Places what helps to print and assemble `sheet`, the most important first.
    fn place_aids(
        &self,
        sheet: &TileSheet,
        margins: &mut Margins,
        missing: &mut MissingAids,
    ) -> Result<()> {
        if sheet.needs_assembly() {
            place_edge_signs(sheet, margins, missing)?;
        }

        if !self.place_ruler(sheet, margins)? {
            missing.insert(AssemblyAid::Ruler);
        }

        let has_instructions = margins.place(&self.instructions, INSTRUCTION_SIDES, Along::Start);
        if sheet.needs_assembly() && !has_instructions {
            missing.insert(AssemblyAid::Instructions);
        }

        if let Some(text) = sheet.turning().instruction()
            && sheet.context.print.paper() != Paper::Fit
        {
            let caption = sheet.context.fonts.caption(&text)?;
            if !margins.place(&caption, INSTRUCTION_SIDES, Along::End) {
                missing.insert(AssemblyAid::Instructions);
            }
        }
        Ok(())
    }

    fn sheet_name(&self, sheet: &TileSheet) -> String {
        let board = &self.board_name;
        let count = sheet.tiles.len();
        if count == 1 {
            let side = if sheet.tile.is_of_back { " back" } else { "" };
            return format!("{board}{side} · {}", sheet.piece.size());
        }

        let name = sheet.tile.name();
        let number = sheet.index + 1;
        format!("{board} · sheet {name} · {number} of {count}")
    }

    /// Places the long ruler, or else a short one, and then the reminder to check it. Returns
    /// whether there was room for both.
    fn place_ruler(&self, sheet: &TileSheet, margins: &mut Margins) -> Result<bool> {
        if !margins.place(&self.ruler, RULER_SIDES, Along::Start) {
            let short_ruler = ruler(sheet.context.fonts, RulerLength::Short)?;
            if !margins.place(&short_ruler, RULER_SIDES, Along::Start) {
                return Ok(false);
            }
        }

        Ok(margins.place(&self.reminder, RULER_SIDES, Along::Start))
    }
}

/// How to cut and join `tiles`, in one line.
fn instructions(tiles: &[Tile], overlap: Length) -> &'static str {
    if tiles.len() == 1 {
        return "Cut along the thin line around the board.";
    }

    let is_glued = overlap > Length::ZERO;
    match (tiles[0].follows_cells(), is_glued) {
        (false, true) => "Join the sheets in number order. Cut the board's outer edge last.",
        (false, false) => "Tape from behind in number order. Cut each edge as you join it.",
        (true, true) => "Cut round the solid line. Join in number order. Snip off the tab.",
        (true, false) => "Cut round the solid line. Tape in number order. Snip off the tab.",
    }
}

/// Says in each margin what to do with the edge beside it.
fn place_edge_signs(
    sheet: &TileSheet,
    margins: &mut Margins,
    missing: &mut MissingAids,
) -> Result<()> {
    for side in RectSide::ALL {
        let Some(caption) = edge_caption(sheet, side)? else {
            continue;
        };

        // At the bottom, the sign makes way for the ruler.
        let along = if side == Bottom {
            Along::End
        } else {
            Along::Middle
        };
        if !margins.place(&caption, &[side], along) {
            missing.insert(AssemblyAid::EdgeSigns);
        }
    }
    Ok(())
}

/// What to do with one `side` of the tile, if there is anything to do.
fn edge_caption(sheet: &TileSheet, side: RectSide) -> Result<Option<TextBlock>> {
    let fonts = sheet.context.fonts;
    let neighbors = sheet.tile.neighbors_on(side);
    let neighbors = listed(neighbors.map(|index| sheet.tiles[index].name()), "and");

    if sheet.has_glue_strip(side) {
        // The sheet that would be glued here is blank, and has been left out.
        if neighbors.is_empty() {
            return Ok(None);
        }
        let text = format!("glue {neighbors} on, up to the dashes");
        return Ok(Some(caption_with_sign(fonts, Sign::Glue, &text)?));
    }

    let text = if neighbors.is_empty() {
        "outer edge".to_owned()
    } else if sheet.is_glued() {
        format!("cut here, lay on {neighbors}")
    } else if sheet.tile.follows_cells() || sheet.faces_earlier_sheet(side) {
        format!("cut here, join to {neighbors}")
    } else {
        format!("cut later, for {neighbors}")
    };
    Ok(Some(caption_with_sign(fonts, Sign::Scissors, &text)?))
}
