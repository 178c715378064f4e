//! Setting the names of rows and columns in type.

use rustc_hash::FxHashMap;

use super::keys::Labels;
use crate::base::diagnostics::{Report, Result};
use crate::base::length::Length;
use crate::design::board::label_position::Position;
use crate::design::element::DrawContext;
use crate::model::cells::{Cells, LabelSpot, Naming};
use crate::model::text::TextBlock;

const NO_BREAK_SPACE: &str = "\u{a0}";

/// The font size of labels in the border, as a share of the shorter side of a cell's inner box.
const SHARE_IN_BORDER: f64 = 0.35;
/// The same share, for a label in the centre of its cell.
const SHARE_AT_CENTER: f64 = 0.2;
/// The same share, for a label at the top of its cell.
const SHARE_AT_TOP: f64 = 0.13;
/// A label with a larger share than this would crowd its cell.
const CROWDING_SHARE: f64 = 0.25;

const SMALLEST_IN_BORDER: Length = Length::from_points(4.0);
const LEGIBLE_SIZE: Length = Length::from_points(5.0);

/// Each row's and each column's name, shaped once. A label is put together from them.
pub(super) struct TypesetNames {
    pub naming: Naming<TextBlock>,
    pub line_height: Length,
}

impl TypesetNames {
    pub fn new(
        naming: &Naming,
        labels: &Labels,
        cells: &Cells,
        context: DrawContext,
        report: &mut Report,
    ) -> Result<TypesetNames> {
        let font_keys = &labels.keys.font_keys;
        let style = font_keys.style(context.fonts, usual_font_size(labels.keys.position, cells))?;
        font_keys.warn_of_missing_style(context.fonts, &style, &labels.place, report);

        // Rows and columns often have the same names.
        let mut known: FxHashMap<String, TextBlock> = FxHashMap::default();
        let typeset = naming.try_map(|text| {
            if let Some(block) = known.get(text) {
                return Ok(block.clone());
            }

            // A plain space at the end of a piece would take up no room.
            let span = font_keys.span(&text.replace(' ', NO_BREAK_SPACE));
            let block = context.fonts.set(&[span], &style, None)?;
            known.insert(text.clone(), block.clone());
            Ok(block)
        });

        Ok(TypesetNames {
            naming: typeset.map_err(|error| error.at(&labels.place))?,
            line_height: style.size * style.line_height,
        })
    }

    /// The width of a label that has the widest piece in each of its parts.
    pub fn widest_label(&self) -> Length {
        let mut total = Length::ZERO;
        for blocks in self.naming.choices() {
            let widths = blocks.iter().map(|block| block.size.width);
            total = total + widths.fold(Length::ZERO, Length::max);
        }
        total
    }
}

/// The size of the letters, unless the layout gives one. It grows with the cells.
fn usual_font_size(position: Position, cells: &Cells) -> Length {
    let inner = cells.typical_inner_size();
    let room = inner.width.min(inner.height);

    if position == Position::Border {
        let fitting = (room * SHARE_IN_BORDER).min(cells.source().border() / 2.0);
        return fitting.max(SMALLEST_IN_BORDER);
    }

    match cells.source().label_spot() {
        // Such a cell is much larger than its inner box, so a label can take more of that.
        LabelSpot::Center => room * SHARE_AT_CENTER,
        LabelSpot::Top => {
            // Small cells keep legible labels, as long as those do not crowd them.
            let legible = LEGIBLE_SIZE.min(room * CROWDING_SHARE);
            (room * SHARE_AT_TOP).max(legible)
        }
    }
}
