//! Making up for a printer that prints a little too small or too large.
//!
//! Pages are laid out in true millimetres, on the paper as large as the printer makes it:
//! [`PrintSettings::true_paper`]. The last step stretches them to the paper's nominal size.

use std::sync::Arc;

use kurbo::Affine;

use crate::base::length::Size;
use crate::model::frame::Frame;
use crate::model::page::Page;
use crate::model::settings::{Paper, PrintSettings, PrinterScale};

/// `page` stretched by as much as the printer will shrink it.
pub(super) fn with_scale_correction(page: Page, print: &PrintSettings) -> Page {
    let mut scale = print.printer_scale();
    if scale == PrinterScale::EXACT {
        return page;
    }
    if lies_on_its_side(&page, print) {
        scale = scale.turned();
    }

    let stretch = Affine::scale_non_uniform(1.0 / scale.across, 1.0 / scale.down);
    let draw = page.draw.clone();
    Page {
        size: Size::new(
            page.size.width / scale.across,
            page.size.height / scale.down,
        ),
        trim: stretch.transform_rect_bbox(page.trim),
        draw: Arc::new(move || Frame::single(draw().group().then(stretch))),
        ..page
    }
}

/// Whether the printer turns the page. Being wider than high is not enough to tell, as the
/// printer's scale can make upright square paper so.
fn lies_on_its_side(page: &Page, print: &PrintSettings) -> bool {
    page.size.width > page.size.height && print.true_paper() != Paper::Sheet(page.size)
}
