//! A page for each face of each copy, in the order and the files that a shop wants them in.

use std::iter::repeat_n;

use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::design::layout::Layout;
use crate::impose::{CropMarks, shop_page};
use crate::model::faces::shared_back;
use crate::model::page::Page;
use crate::model::piece::{Piece, components};
use crate::model::settings::{FileSplit, Marks, PageOrder, Shop};
use crate::model::side::Side;

/// The pages of one PDF.
pub(super) struct PageFile {
    /// The file's name, without its ending and not yet made safe.
    pub name: String,
    pub pages: Vec<Page>,
}

/// Gives each face a page of its own, and sorts the pages into files.
pub(super) fn face_files(
    layout: &Layout,
    shop: &Shop,
    pieces: &[Piece],
    report: &mut Report,
) -> Result<Vec<PageFile>> {
    let crop_marks = match layout.print.marks {
        Some(Marks::None) => CropMarks::Without,
        Some(_) => CropMarks::With,
        None if shop.crop_marks => CropMarks::With,
        None => CropMarks::Without,
    };

    let mut files = Vec::new();
    for component in components(pieces) {
        let name: &str = if shop.files == FileSplit::One {
            &layout.stem
        } else {
            &component[0].component
        };

        match component_pages(component, shop.order, crop_marks, report)? {
            ComponentPages::Together(pages) => append(&mut files, name.to_owned(), pages),
            ComponentPages::Apart { fronts, backs } => {
                append(&mut files, format!("{name} fronts"), fronts);
                append(&mut files, format!("{name} backs"), backs);
            }
        }
    }

    Ok(files)
}

/// Adds `pages` to the file called `name`, which is started if need be.
fn append(files: &mut Vec<PageFile>, name: String, pages: Vec<Page>) {
    if pages.is_empty() {
        return;
    }

    match files.iter_mut().find(|file| file.name == name) {
        Some(file) => file.pages.extend(pages),
        None => files.push(PageFile { name, pages }),
    }
}

/// The pages of one component, in one file or in two.
enum ComponentPages {
    Together(Vec<Page>),
    Apart { fronts: Vec<Page>, backs: Vec<Page> },
}

fn component_pages(
    pieces: &[Piece],
    order: PageOrder,
    crop_marks: CropMarks,
    report: &mut Report,
) -> Result<ComponentPages> {
    let has_backs = pieces[0].back.is_some();
    let needs_backs = order == PageOrder::BackFront;
    if needs_backs && !has_backs {
        report.add(white_backs(&pieces[0]));
    }

    let mut fronts = side_pages(pieces, Side::Front, crop_marks)?;
    if !has_backs && !needs_backs {
        return Ok(ComponentPages::Together(fronts));
    }
    let backs = side_pages(pieces, Side::Back, crop_marks)?;

    Ok(match order {
        PageOrder::FrontBack => ComponentPages::Together(alternate(fronts, backs)),
        PageOrder::BackFront => ComponentPages::Together(alternate(backs, fronts)),
        PageOrder::SharedBackLast if pieces.len() == 1 || shared_back(pieces).is_some() => {
            fronts.extend(backs.into_iter().take(1));
            ComponentPages::Together(fronts)
        }
        PageOrder::Separate | PageOrder::SharedBackLast => ComponentPages::Apart { fronts, backs },
    })
}

/// One side of `pieces`, with a page for every copy.
fn side_pages(pieces: &[Piece], side: Side, crop_marks: CropMarks) -> Result<Vec<Page>> {
    let mut pages = Vec::new();

    for piece in pieces {
        let page = shop_page(piece, side, crop_marks)?;
        pages.extend(repeat_n(page, piece.copies));
    }

    Ok(pages)
}

/// A page of each list in turn.
fn alternate(odd_pages: Vec<Page>, even_pages: Vec<Page>) -> Vec<Page> {
    let pairs = odd_pages.into_iter().zip(even_pages);
    pairs.flat_map(|(odd, even)| [odd, even]).collect()
}

fn white_backs(piece: &Piece) -> Diagnostic {
    let message = format!(
        "\"{}\" gets white backs, as this shop takes a back for every card",
        piece.component
    );
    Diagnostic::warning(Code::NoBack, message)
        .at(&piece.place)
        .hint("give it elements under back, and leave out --backs none")
}
