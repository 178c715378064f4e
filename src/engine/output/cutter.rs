//! Files of cut and fold lines, for a cutting machine.

use std::path::Path;

use super::files::NamedBytes;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::engine::save::{FileNames, OutputName, Series};
use crate::export::cutter;
use crate::model::page::Page;

/// The word before the sheet's number in a file's name.
const NAME_WORD: &str = "cut";

/// A file format that cutting machines read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CutterFormat {
    /// SVG, sized in millimetres.
    Svg,
    /// DXF, in millimetres.
    Dxf,
}

impl CutterFormat {
    /// Files are written in this order, whichever way they were asked for.
    const ALL: [CutterFormat; 2] = [CutterFormat::Svg, CutterFormat::Dxf];

    fn ending(self) -> &'static str {
        match self {
            CutterFormat::Svg => "svg",
            CutterFormat::Dxf => "dxf",
        }
    }

    fn write(self, page: &Page) -> String {
        match self {
            CutterFormat::Svg => cutter::svg(page),
            CutterFormat::Dxf => cutter::dxf(page),
        }
    }
}

/// The front of a sheet of paper.
struct SheetFront<'a> {
    /// The sheet's number in the document, from 1.
    number: usize,
    page: &'a Page,
}

/// A file in each of `formats` for every sheet that is cut. They are named after `path`.
pub(crate) fn cutter_files<'a>(
    pages: &'a [Page],
    path: &Path,
    formats: &[CutterFormat],
) -> Result<Vec<NamedBytes<'a>>> {
    if formats.is_empty() {
        return Ok(Vec::new());
    }

    let mut fronts = distinct_fronts(pages);
    if fronts.is_empty() {
        return Err(no_pages_to_cut());
    }
    fronts.retain(|front| !front.page.cuts.is_empty());

    let mut files = Vec::new();
    for format in CutterFormat::ALL {
        if !formats.contains(&format) {
            continue;
        }

        let mut names = FileNames::default();
        let path = path.with_extension(format.ending());
        for &SheetFront { number, page } in &fronts {
            let component = &page.components[0];
            let path = names.beside(&path, &format!("{NAME_WORD} {number:02} {component}"));
            let name = OutputName::derived(path, Some(component.clone()));
            files.push(NamedBytes::text(name, move |_| format.write(page)));
        }
    }

    Ok(files)
}

/// All files in each of `formats` that are named after `path`, whichever build wrote them.
pub(crate) fn cutter_series(path: &Path, formats: &[CutterFormat]) -> Vec<Series> {
    formats
        .iter()
        .map(|format| Series::beside(&path.with_extension(format.ending()), NAME_WORD))
        .collect()
}

/// At home, each sheet has a file of its own. For a shop, one serves all pages of a component.
fn distinct_fronts(pages: &[Page]) -> Vec<SheetFront<'_>> {
    let mut fronts: Vec<SheetFront> = pages
        .iter()
        .filter(|page| !page.is_back())
        .zip(1..)
        .map(|(page, number)| SheetFront { number, page })
        .collect();

    fronts.dedup_by(|front, earlier| shares_die(front.page, earlier.page));
    fronts
}

fn shares_die(page: &Page, earlier: &Page) -> bool {
    let is_for_press = page.bleed().is_some();
    is_for_press
        && page.components == earlier.components
        && page.cuts == earlier.cuts
        && page.folds == earlier.folds
}

fn no_pages_to_cut() -> Diagnostic {
    Diagnostic::error(Code::IdleFlag, "this shop's files have no pages to cut")
        .hint("leave out --cutter")
}
