//! The words in the margins of a tile's sheet, which say how to assemble the board.

use super::sheet::{AssemblyAid, MissingAids, TileSheet};
use super::tile::Tile;
use crate::base::diagnostics::{Result, listed};
use crate::base::length::Length;
use crate::geometry::grid::RectSide::{self, Bottom, Left, Right, Top};
use crate::impose::context::PageContext;
use crate::impose::margins::{Along, Margins, RulerLength, Sign, caption_with_sign, ruler};
use crate::model::piece::Piece;
use crate::model::text::TextBlock;

// The sides that each caption may stand on, with the best first.
const NAME_SIDES: &[RectSide] = &[Top, Bottom, Left, Right];
const RULER_SIDES: &[RectSide] = &[Bottom, Top, Left, Right];
const INSTRUCTION_SIDES: &[RectSide] = &[Left, Right, Top, Bottom];

/// The captions of one board. Those that all its sheets repeat are set only once.
pub(super) struct BoardCaptions {
    board_name: String,
    ruler: TextBlock,
    /// The reminder to print at true size, which goes with the ruler.
    reminder: TextBlock,
    instructions: TextBlock,
    title: Option<TextBlock>,
}

impl BoardCaptions {
    pub fn new(context: PageContext, piece: &Piece, tiles: &[Tile]) -> Result<BoardCaptions> {
        let fonts = context.fonts;
        let title = match context.title {
            Some(title) => Some(fonts.caption(&context.printable(title))?),
            None => None,
        };

        Ok(BoardCaptions {
            board_name: context.printable(&piece.component),
            ruler: ruler(fonts, RulerLength::Long)?,
            reminder: fonts.caption("Print at 100% (actual size), then check the ruler.")?,
            instructions: fonts.caption(instructions(tiles, context.print.overlap()))?,
            title,
        })
    }

    /// Puts the captions of `sheet` in its `margins`, the most important first.
    pub fn place(
        &self,
        sheet: &TileSheet,
        margins: &mut Margins,
        missing: &mut MissingAids,
    ) -> Result<()> {
        // A board on one sheet needs no putting together.
        let needs_assembly = sheet.tiles.len() > 1;

        let name = sheet.context.fonts.caption(&self.sheet_name(sheet))?;
        if !margins.place(&name, NAME_SIDES, Along::Start) {
            missing.insert(AssemblyAid::SheetName);
        }

        if needs_assembly {
            place_edge_signs(sheet, margins, missing)?;
        }

        if !self.place_ruler(sheet, margins)? {
            missing.insert(AssemblyAid::Ruler);
        }

        let has_instructions = margins.place(&self.instructions, INSTRUCTION_SIDES, Along::Start);
        if needs_assembly && !has_instructions {
            missing.insert(AssemblyAid::Instructions);
        }

        // The title is a courtesy, and is left off without a word if there is no room for it.
        if let Some(title) = &self.title {
            margins.place(title, NAME_SIDES, Along::End);
        }
        Ok(())
    }

    fn sheet_name(&self, sheet: &TileSheet) -> String {
        let board = &self.board_name;
        let count = sheet.tiles.len();
        if count == 1 {
            return format!("{board} · {}", sheet.piece.size());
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
        "Cut along the thin line around the board."
    } else if overlap <= Length::ZERO {
        "Cut along the thin lines. Tape the sheets edge to edge from behind."
    } else if tiles[0].follows_cells() {
        "Cut all round the solid line. Join the sheets in number order."
    } else {
        "Join the sheets in number order. Cut the board's outer edge last."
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
    } else {
        format!("cut here, join to {neighbors}")
    };
    Ok(Some(caption_with_sign(fonts, Sign::Scissors, &text)?))
}
