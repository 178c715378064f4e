//! Texts in rows and columns, with rules between them.

use std::cell::RefMut;

use super::checks::{conflict, missing_either};
use super::element_kind::ElementKind;
use crate::base::color::Color;
use crate::base::diagnostics::{Report, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::design::element::child::Room;
use crate::design::element::common::CommonKeys;
use crate::design::element::effects::EffectKeys;
use crate::design::element::extent::Extent;
use crate::design::element::fill::Fill;
use crate::design::element::fit::{Valign, share_before};
use crate::design::element::fragment::Fragment;
use crate::design::element::lettering::{Lettering, LetteringKeys, shape};
use crate::design::element::overflow::Overfull;
use crate::design::element::paint::PaintKeys;
use crate::design::element::placement::BoxKeys;
use crate::design::element::spacing::Spacing;
use crate::design::element::table::{CellWords, Grid, GridRules, TableLook, TableSource};
use crate::design::element::target::{DrawTarget, ElementInput};
use crate::design::misplaced::refuse_if_given;
use crate::input::toml::{Located, NonNegative, OneOrMany, Positive, keys};
use crate::model::text::{Align, Passage, SMALLEST_SCALE, largest_scale};

const DEFAULT_PADDING: Spacing = Spacing {
    across: Length::from_mm(1.0),
    down: Length::from_mm(0.5),
};

keys! {
    /// The keys of a table.
    pub(super) struct TableKeys {
        #[serde(flatten)]
        common: CommonKeys,
        #[serde(flatten)]
        box_keys: BoxKeys,
        /// A table's rows, each a list of texts.
        rows: Option<Located<Vec<Vec<CellWords>>>>,
        /// A CSV, TSV, JSON, xlsx or ods file with a table's rows.
        data: Option<Located<String>>,
        /// The sheet of that workbook.
        sheet: Option<Located<String>>,
        /// The widths of a table's columns, from the left. The others share what is left.
        widths: Option<Vec<Located<Extent>>>,
        /// The height of a table's rows. One whose text needs more is higher.
        row_height: Option<Positive>,
        /// So many empty rows at a table's end, to write in.
        blank_rows: Option<Located<i32>>,
        /// Makes a table's first row bold.
        header: Option<bool>,
        /// A colour or gradient behind the header.
        header_fill: Option<Located<Fill>>,
        /// The colour of the header's text.
        header_color: Option<Located<Color>>,
        /// Inside each cell.
        padding: Option<Spacing>,
        /// Across each cell; a list has one for each column.
        align: Option<OneOrMany<Align>>,
        /// Down each cell.
        valign: Option<Valign>,
        #[serde(flatten)]
        paint_keys: PaintKeys,
        /// Rounds the corners.
        radius: Option<NonNegative>,
        #[serde(flatten)]
        lettering_keys: LetteringKeys,
    }
}

/// A table, as wide as its box and as high as its rows.
pub(crate) struct TableElement {
    source: TableSource,
    lettering: Lettering,
    rules: GridRules,
    look: TableLook,
}

impl ElementKind for TableElement {
    type Keys = TableKeys;

    fn common_keys(keys: &TableKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(keys: &TableKeys) -> Option<&BoxKeys> {
        Some(&keys.box_keys)
    }

    fn check(keys: TableKeys) -> Result<TableElement> {
        let has_header = keys.header == Some(true);
        if !has_header {
            refuse_if_given(&keys.header_fill, "header-fill", "needs header = true")?;
            refuse_if_given(&keys.header_color, "header-color", "needs header = true")?;
        }
        if keys.data.is_none() {
            refuse_if_given(&keys.sheet, "sheet", "needs data")?;
        }

        let source = match (keys.rows, keys.data) {
            (Some(rows), Some(_)) => return Err(conflict("rows", "data").at(&rows.place)),
            (Some(rows), None) => TableSource::written(rows.value),
            (None, Some(path)) => TableSource::File {
                path,
                sheet: keys.sheet,
            },
            (None, None) if keys.blank_rows.is_some() => TableSource::written(Vec::new()),
            (None, None) => return Err(missing_either("rows", "data")),
        };

        Ok(TableElement {
            source,
            lettering: keys.lettering_keys.check(EffectKeys::default()),
            rules: GridRules {
                widths: GridRules::checked_widths(keys.widths.unwrap_or_default())?,
                row_height: keys.row_height.map(Positive::length),
                blank_rows: GridRules::checked_blank_rows(keys.blank_rows)?,
                padding: keys.padding.unwrap_or(DEFAULT_PADDING),
            },
            look: TableLook {
                has_header,
                header_fill: keys.header_fill.map(|fill| fill.value),
                header_color: keys.header_color.map(|color| color.value),
                paint: keys.paint_keys.check_for_row()?,
                radius: keys.radius.unwrap_or_default().length(),
                aligns: keys.align.map(OneOrMany::into_vec).unwrap_or_default(),
                valign: keys.valign.unwrap_or(Valign::Middle),
            },
        })
    }

    fn is_blank(&self, input: &ElementInput, report: &mut Report) -> Result<bool> {
        let rows = self.source.rows(input.context, report)?;
        Ok(rows.is_empty() && self.rules.blank_rows == 0)
    }

    fn measure(
        &self,
        input: &ElementInput,
        room: Room,
        report: &mut Report,
    ) -> Result<Option<Size>> {
        let mut cells = self.cells(input, report)?;
        Ok(Some(self.grid(&mut cells, room).size()))
    }

    fn draw(&self, target: &DrawTarget, report: &mut Report) -> Result<Fragment> {
        let input = target.input;
        let outer = target.placement.text_area(target.surface)?;
        let size = Size::from_rect(outer);
        if self.is_blank(input, report)? {
            return Ok(Fragment::empty(outer));
        }

        let mut cells = self.cells(input, report)?;
        let room = Room::exactly(size, target.fitting.text_scale);
        let scale = largest_scale(|scale| self.grid(&mut cells, room.scaled(scale)).fits(size));
        let mut grid = self.grid(&mut cells, room.scaled(scale.unwrap_or(SMALLEST_SCALE)));
        if target.placement.down.decides_length() && self.rules.row_height.is_none() {
            grid.stretch_to(size.height);
        }

        let spare = (outer.size() - grid.size().rect().size()).max(kurbo::Size::ZERO);
        let left = spare.width * share_before(target.align(None));
        let top = spare.height * target.valign(None).share_above();
        let area = grid.size().rect().with_origin(outer.origin() + (left, top));

        let overfull = Overfull {
            noun: "table",
            needed: grid.size(),
            room: size,
        };
        let mark = overfull.mark_in_draft(input, report)?;

        let mut children = self.look.draw(&grid, &mut cells.passages, input, report)?;
        children.extend(mark);
        Ok(self.look.panel().fragment(area, children, &input.origin))
    }
}

/// The texts of a table, ready to be measured.
struct Cells<'a> {
    /// A passage for each cell of the rows that are not blank ones, row by row.
    passages: RefMut<'a, Vec<Located<Passage>>>,
    column_count: usize,
    full_font_size: Length,
    line_height: f64,
}

impl TableElement {
    fn cells<'a>(&self, input: &'a ElementInput, report: &mut Report) -> Result<Cells<'a>> {
        let rows = self.source.rows(input.context, report)?;
        let lengths = rows.iter().map(Vec::len);
        let column_count = lengths.fold(self.rules.widths.len().max(1), usize::max);
        let row_count = rows.len() + self.rules.blank_rows;
        limits::PRINTED_CELLS.check(row_count.saturating_mul(column_count), "this table")?;

        let font_keys = self.lettering.font_keys(input);
        let style = self.lettering.style(&font_keys, input.context)?;
        let blank = Located {
            value: String::new(),
            place: input.place().clone(),
        };

        let passages = input.passages(|| {
            let mut passages = Vec::with_capacity(rows.len() * column_count);
            for (row_index, row) in rows.iter().enumerate() {
                let mut font_keys = font_keys.clone();
                if row_index == 0 && self.look.has_header {
                    font_keys.bold = Some(true);
                    font_keys.color = self.look.header_color.or(font_keys.color);
                }

                let style = self.lettering.style(&font_keys, input.context)?;
                for column in 0..column_count {
                    let words = row.get(column).unwrap_or(&blank);
                    let spans = self
                        .lettering
                        .spans(words, input.place(), &font_keys, input.context, report)
                        .map_err(|error| error.at(&words.place))?;
                    passages.push(Located {
                        value: shape(spans, style.clone(), input, report),
                        place: words.place.clone(),
                    });
                }
            }
            Ok(passages)
        })?;

        Ok(Cells {
            passages,
            column_count,
            full_font_size: style.size,
            line_height: style.line_height,
        })
    }

    fn grid(&self, cells: &mut Cells, room: Room) -> Grid {
        let font_size = self.lettering.shrunk(cells.full_font_size, room.text_scale);
        let line_pitch = font_size * cells.line_height;
        self.rules.lay_out(
            &mut cells.passages,
            cells.column_count,
            font_size,
            line_pitch,
            room.width,
        )
    }
}
