//! The pictures of a PDF for home, which stay as they are unless `image-dpi` is given.

use crate::base::diagnostics::{Code, Diagnostic, Report, counted};
use crate::design::layout::Layout;
use crate::engine::output::printout::Printout;
use crate::model::settings::ImageDpi;
use crate::press::pictures::{Reduced, Reduction, Target};

/// Few printers and hardly any mail take a file much larger than this.
const LARGE_BYTES: usize = 20_000_000;

/// A JPEG that is tinted is stored without loss, and then takes about so many times the room.
const MOST_GROWTH: usize = 8;

/// `printout` with its pictures reduced, if the layout asks for that. If it does not, and that would
/// shrink a very large file, a note says so.
pub(super) fn with_pictures_as_asked(
    mut printout: Printout,
    layout: &Layout,
    report: &mut Report,
) -> Printout {
    match layout.print.image_dpi {
        Some(ImageDpi::AtMost(dpi)) => {
            let reduction = Reduction::new(&printout.pieces, Target::for_home(dpi));
            printout.pages = printout
                .pages
                .into_iter()
                .map(|page| reduction.page(page))
                .collect();
            printout.reduced = reduction.reduced;
        }
        None if layout.bitmap_bytes() > LARGE_BYTES / MOST_GROWTH => {
            let too_fine = Reduction::new(&printout.pieces, Target::for_press(None)).reduced;
            let large = too_fine.filter(|pictures| pictures.file_bytes > LARGE_BYTES);
            report.extend(large.map(large_pictures));
        }
        Some(ImageDpi::Keep) | None => {}
    }
    printout
}

fn large_pictures(pictures: Reduced) -> Diagnostic {
    let message = format!(
        "the PDF is large, as it holds about {} MB in {} with more detail than a printer shows",
        pictures.file_bytes / 1_000_000,
        counted(pictures.count, "picture")
    );
    Diagnostic::advice(Code::LargePictures, message)
        .hint("for a smaller one, put image-dpi = 300 under [print]; \"keep\" ends this note")
}
