//! The number format of each cell style in an xlsx file.

use std::collections::HashMap;

use super::number_format;
use crate::base::diagnostics::Result;
use crate::input::table::workbook::archive::Archive;
use crate::input::table::workbook::xml::Token;

/// The styles that cells refer to by their index.
#[derive(Default)]
pub(super) struct Styles {
    /// The id of each style's number format.
    format_ids: Vec<usize>,
    /// The formats that the file spells out, by their ids. The others are built into Excel.
    custom_formats: HashMap<usize, String>,
}

impl Styles {
    pub fn read(archive: &mut Archive, part: &str) -> Result<Styles> {
        let mut styles = Styles::default();

        // Named styles and conditional formats have `xf` and `numFmt` elements too, in other lists.
        let mut is_in_formats = false;
        let mut is_in_cell_styles = false;

        archive.scan(part, |token| {
            match token {
                Token::Start("numFmts", _) => is_in_formats = true,
                Token::End("numFmts") => is_in_formats = false,
                Token::Start("numFmt", attributes) if is_in_formats => {
                    if let Some(id) = attributes.number("numFmtId")
                        && let Some(format) = attributes.string("formatCode")
                    {
                        styles.custom_formats.insert(id, format);
                    }
                }

                Token::Start("cellXfs", _) => is_in_cell_styles = true,
                Token::End("cellXfs") => is_in_cell_styles = false,
                Token::Start("xf", attributes) if is_in_cell_styles => {
                    styles
                        .format_ids
                        .push(attributes.number("numFmtId").unwrap_or(0));
                }
                _ => {}
            }
            Ok(())
        })?;

        Ok(styles)
    }

    /// The number format of the style with this index, such as `0.00%`.
    pub fn number_format(&self, style: usize) -> &str {
        let Some(id) = self.format_ids.get(style) else {
            return number_format::GENERAL;
        };
        match self.custom_formats.get(id) {
            Some(format) => format,
            None => number_format::built_in(*id).unwrap_or(number_format::GENERAL),
        }
    }
}
