//! Workbooks in xlsx and ods. Either kind is a zip file of XML parts, and holds several sheets.

mod archive;
mod cell_count;
mod merged;
mod ods;
mod sheets;
mod xlsx;
mod xml;

pub(super) use sheets::SheetRequest;

use self::archive::Archive;
use self::ods::OdsWorkbook;
use self::sheets::{ChosenSheet, choose_sheet};
use self::xlsx::XlsxWorkbook;
use crate::base::diagnostics::{Report, Result};

/// Reads one sheet from the `bytes` of the workbook that messages call `file_name`.
pub(super) fn read(
    bytes: &[u8],
    file_name: &str,
    request: &SheetRequest,
    report: &mut Report,
) -> Result<ChosenSheet> {
    let archive = Archive::open(bytes, file_name)?;

    if archive.has_part(ods::CONTENT_PART) {
        choose_sheet(OdsWorkbook::open(archive)?, request, report)
    } else {
        choose_sheet(XlsxWorkbook::open(archive)?, request, report)
    }
}
