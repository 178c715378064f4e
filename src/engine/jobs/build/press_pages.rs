//! A page for each face of each copy, in the order and the files that a shop wants them in.

use std::collections::BTreeSet;
use std::iter::repeat_n;
use std::sync::Arc;

use crate::base::diagnostics::{Code, Diagnostic, Report, Result, Severity};
use crate::base::length::{Length, rounded};
use crate::design::layout::Layout;
use crate::impose::{CropMarks, shop_page};
use crate::model::faces::shared_back;
use crate::model::outline::CutShape;
use crate::model::page::Page;
use crate::model::piece::{Piece, PieceKind, components};
use crate::model::settings::{FileSplit, Marks, PageOrder, Shop};
use crate::model::side::Side;

/// The pages of one PDF.
pub(super) struct PageFile {
    /// The file's name, without its ending and not yet made safe.
    pub name: String,
    pub pages: Vec<Page>,
    /// Whether it holds only the white backs for the file before it.
    pub is_blank: bool,
}

impl PageFile {
    /// The components that have a page in it.
    pub fn components(&self) -> BTreeSet<&Arc<str>> {
        self.pages
            .iter()
            .flat_map(|page| &page.components)
            .collect()
    }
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

    let has_several_formats =
        components(pieces).any(|other| format_name(&other[0]) != format_name(&pieces[0]));

    let mut files = Vec::new();
    for component in components(pieces) {
        let name = match shop.files {
            FileSplit::Component => component[0].component.to_string(),
            FileSplit::Format if has_several_formats => format_name(&component[0]),
            FileSplit::One | FileSplit::Format => layout.stem.clone(),
        };

        match component_pages(component, shop, crop_marks, report)? {
            ComponentPages::Together(pages) => append(&mut files, name, pages),
            ComponentPages::Apart { fronts, backs }
                if component[0].back.is_none() && shop.files == FileSplit::Component =>
            {
                append(&mut files, name.clone(), fronts);
                files.push(PageFile {
                    name: format!("{name} backs"),
                    pages: backs,
                    is_blank: true,
                });
            }
            ComponentPages::Apart { fronts, backs } => {
                append(&mut files, format!("{name} fronts"), fronts);
                append(&mut files, format!("{name} backs"), backs);
            }
        }
    }

    Ok(files)
}

/// The size and shape of `piece`, such as "63x88mm" or "20x20mm round". A comma or a point would not
/// stay in the name of a file.
fn format_name(piece: &Piece) -> String {
    let [width, height] =
        [piece.size().width, piece.size().height].map(|side| rounded(side.mm(), 1));
    let size = format!("{width}x{height}mm").replace('.', "_");

    match piece.outline.shape() {
        CutShape::Rectangle { .. } => size,
        CutShape::Free => format!("{size} {}", piece.component),
        shape => format!("{size} {shape}"),
    }
}

/// `pieces` as the shop cuts their backs. That of a board may be a smaller sheet, which is glued
/// over the edges of the front.
fn backs_as_cut(pieces: &[Piece], shop: &Shop) -> Vec<Piece> {
    let as_cut = |piece: &Piece| match shop.back_inset(piece.kind) {
        Length::ZERO => piece.clone(),
        inset => Piece {
            bleed: shop.bleed.length(),
            ..piece.cut_smaller(inset)
        },
    };
    pieces.iter().map(as_cut).collect()
}

/// Adds `pages` to the file called `name`, which is started if need be.
fn append(files: &mut Vec<PageFile>, name: String, pages: Vec<Page>) {
    if pages.is_empty() {
        return;
    }

    match files.iter_mut().find(|file| file.name == name) {
        Some(file) => file.pages.extend(pages),
        None => files.push(PageFile {
            name,
            pages,
            is_blank: false,
        }),
    }
}

/// The pages of one component, in one file or in two.
enum ComponentPages {
    Together(Vec<Page>),
    Apart { fronts: Vec<Page>, backs: Vec<Page> },
}

fn component_pages(
    pieces: &[Piece],
    shop: &Shop,
    crop_marks: CropMarks,
    report: &mut Report,
) -> Result<ComponentPages> {
    let has_backs = pieces[0].back.is_some();
    let order = shop.order;
    let needs_backs = order == PageOrder::BackFront
        || (shop.blank_backs && matches!(pieces[0].kind, PieceKind::Card | PieceKind::Token));
    if needs_backs && !has_backs {
        // Where backs come first, one that is missing is likely to have been forgotten.
        let severity = if shop.blank_backs {
            Severity::Note
        } else {
            Severity::Warning
        };
        report.add(white_backs(&pieces[0]).with_severity(severity));
    }

    let mut fronts = side_pages(pieces, Side::Front, crop_marks)?;
    if !has_backs && !needs_backs {
        return Ok(ComponentPages::Together(fronts));
    }
    let backs = side_pages(&backs_as_cut(pieces, shop), Side::Back, crop_marks)?;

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
        .hint("give it elements under back; --backs none also takes them away")
}
