//! PDFs for a press: in its inks, with its die line, and in as many files as the shop takes.

use std::sync::Arc;

use super::press_pages::{PageFile, face_files};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::limits;
use crate::design::layout::Layout;
use crate::engine::imposer::imposer;
use crate::engine::output::printout::{Part, PartContents, Printout, document_title};
use crate::engine::save::FileNames;
use crate::export::pdf::{PdfSetup, PressStandard};
use crate::model::page::Page;
use crate::model::piece::Piece;
use crate::model::settings::{FileSplit, Forbidden, Format, Marks, Paper, Shop};
use crate::press::pictures::{Reduced, Reduction, Target};
use crate::press::preflight::low_resolution_severity;
use crate::press::prepare::{Demands, Inks, Prepress};

pub(super) fn press_pdfs(
    layout: &Layout,
    shop: &Shop,
    pieces: Vec<Piece>,
    inks: Inks,
    report: &mut Report,
) -> Result<Printout> {
    let face_count: usize = pieces
        .iter()
        .map(|piece| piece.copies * piece.faces().count())
        .sum();
    limits::PAGES.check(face_count, "a page for each face")?;

    let files = if is_on_sheets(layout) {
        vec![sheet_file(layout, shop, &pieces, report)]
    } else {
        face_files_with_die_lines(layout, shop, &pieces, report)?
    };
    report.extend(forbidden_flags(layout, shop));

    let parts = folder_parts(&files, layout, shop);

    let target = Target::for_press(layout.print.image_dpi.or(shop.image_dpi));
    let prepress = Arc::new(Prepress::new(inks, demands(layout, shop, target)));

    // A picture that a board needs whole must not be whole in a deck's file too.
    let mut pages = Vec::new();
    let mut reduced = Vec::new();
    for alike in files.chunk_by(|a, b| a.components() == b.components()) {
        let names = alike[0].components();
        let shown = pieces
            .iter()
            .filter(|piece| names.contains(&piece.component));
        let reduction = Reduction::new(&shown.cloned().collect::<Vec<_>>(), target);

        let originals = alike.iter().flat_map(|file| file.pages.iter().cloned());
        pages.extend(originals.map(|page| prepared(reduction.page(page), prepress.clone())));
        reduced.extend(reduction.reduced);
    }
    let reduced = reduced.into_iter().reduce(Reduced::and);
    report.extend(reduced.and_then(too_coarse));

    Ok(Printout {
        pieces,
        pages,
        setup: press_setup(layout, shop)?,
        parts,
        reduced,
    })
}

/// Preflight has seen the pictures as they were, and not as `image-dpi` leaves them.
fn too_coarse(reduced: Reduced) -> Option<Diagnostic> {
    let message = format!(
        "image-dpi leaves pictures with {} pixels to the inch",
        reduced.dpi
    );
    let fault = Diagnostic::error(Code::LowResolution, message).hint("a press needs 300");
    Some(fault.with_severity(low_resolution_severity(reduced.dpi)?))
}

/// A warning for each thing that the command line asks for and `shop` forbids.
fn forbidden_flags(layout: &Layout, shop: &Shop) -> impl Iterator<Item = Diagnostic> {
    let asked = shop.forbids.iter().filter(|forbidden| match forbidden {
        Forbidden::CropMarks => layout.print.marks.is_some_and(|marks| marks != Marks::None),
        Forbidden::DieLine => layout.print.die_line.is_some(),
    });
    asked.map(|forbidden| {
        let message = format!("{} takes no {} in its files", shop.name, forbidden.name());
        Diagnostic::warning(Code::ForbiddenMarks, message)
            .hint("leave out the flag that asks for that")
    })
}

/// With `--paper`, the pieces are laid out on sheets as at home, and not a face to a page.
fn is_on_sheets(layout: &Layout) -> bool {
    let paper = layout.print.given_paper();
    paper.is_some_and(|paper| paper != Paper::Fit)
}

/// The name of the die line's spot colour. The command line's wins over the shop's.
fn die_line_name<'a>(layout: &'a Layout, shop: &'a Shop) -> Option<&'a str> {
    let name = layout.print.die_line.as_ref().or(shop.die_line.as_ref())?;
    Some(&name.0)
}

fn sheet_file(layout: &Layout, shop: &Shop, pieces: &[Piece], report: &mut Report) -> PageFile {
    let mut pages = imposer(layout).impose(pieces, report);

    // The imposer draws the command line's die line, but knows nothing of the shop's.
    if layout.print.die_line.is_none() && shop.die_line.is_some() {
        for page in &mut pages {
            if !page.is_back() {
                add_die_line(page);
            }
        }
    }

    PageFile {
        name: layout.stem.clone(),
        pages,
        is_blank: false,
    }
}

fn face_files_with_die_lines(
    layout: &Layout,
    shop: &Shop,
    pieces: &[Piece],
    report: &mut Report,
) -> Result<Vec<PageFile>> {
    let mut files = face_files(layout, shop, pieces, report)?;

    if die_line_name(layout, shop).is_some() {
        for page in files.iter_mut().flat_map(|file| &mut file.pages) {
            add_die_line(page);
        }
    }

    Ok(files)
}

fn add_die_line(page: &mut Page) {
    *page = page.clone().with_die_line();
}

/// Names each file, with its pages among those of all files. A lone PDF needs no folder, unless
/// the shop takes a file for each component.
fn folder_parts(files: &[PageFile], layout: &Layout, shop: &Shop) -> Vec<Part> {
    if files.len() <= 1 && shop.files != FileSplit::Component {
        return Vec::new();
    }

    let is_by_component = shop.files == FileSplit::Component && !is_on_sheets(layout);
    let mut names = FileNames::default();
    let mut parts = Vec::new();
    let mut start = 0;

    for file in files {
        let end = start + file.pages.len();
        let first_component = file.pages.first().map(|page| page.components[0].clone());
        parts.push(Part {
            name: names.unique(&file.name) + ".pdf",
            component: first_component.filter(|_| is_by_component),
            contents: PartContents::Pdf {
                pages: start..end,
                is_blank: file.is_blank,
            },
        });
        start = end;
    }

    parts
}

fn demands(layout: &Layout, shop: &Shop, pictures: Target) -> Demands {
    // Ghostscript drops a spot colour's plate from a page with transparency, and other separators
    // may too.
    let has_plate_at_risk = shop.format == Format::Pdf && die_line_name(layout, shop).is_some();

    Demands {
        rich_black: shop.rich_black,
        flattens: shop.flattens() || has_plate_at_risk,
        outlines_text: shop.outline_text,
        flat_dpi: pictures.dpi().max(Shop::DPI),
    }
}

/// The same page, made ready for the press whenever it is drawn.
fn prepared(page: Page, prepress: Arc<Prepress>) -> Page {
    let area = page.size.rect();
    page.redrawn(move |frame| prepress.prepare(&frame, area))
}

fn press_setup(layout: &Layout, shop: &Shop) -> Result<PdfSetup> {
    let standard = PressStandard {
        format: shop.format,
        profile: shop.press_profile(&*layout.world)?,
    };

    Ok(PdfSetup {
        title: document_title(layout),
        kind: None,
        standard: Some(standard),
        die_line: die_line_name(layout, shop).map(str::to_owned),
        fingerprints: None,
    })
}
