//! A layout on its pages, or in its pictures.

mod shop;
mod since;
mod tabletop;

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kurbo::Rect;

pub(crate) use self::since::describe;
use crate::base::diagnostics::{Code, Diagnostic, Error, Report, Result};
use crate::base::parallel;
use crate::engine::layout::{Layout, Purpose};
use crate::engine::save::FileNames;
use crate::engine::save::Outputs;
use crate::export::pdf::PdfSetup;
use crate::export::png::Canvas;
use crate::export::{Progress, cutter, pdf, png};
use crate::input::disk::DiskWorld;
use crate::model::fingerprint::Fingerprints;
use crate::model::frame::Frame;
use crate::model::page::Page;
use crate::model::piece::Piece;
use crate::model::raster::Renderer;

/// The pages of a [`Layout`], ready to be exported.
pub struct Document {
    pub(crate) pages: Vec<Page>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) setup: PdfSetup,
    /// For a shop that takes several files: each one's name and contents. Without any, all is one PDF.
    pub(crate) parts: Vec<(String, Part)>,
    files: Arc<DiskWorld>,
    /// The components that were left out, as file names have them.
    others: Vec<String>,
    /// Tells its files from others in the same folder.
    owner: String,
    warnings: Vec<Diagnostic>,
}

pub(crate) type Draw = Box<dyn Fn(Rect) -> Frame + Send + Sync>;

pub(crate) enum Part {
    /// Of some of the pages.
    Pdf(Range<usize>),
    Png(Canvas, Draw),
    /// Made from the path of the folder.
    Text(Box<dyn Fn(&Path) -> String + Send + Sync>),
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Cutter {
    Svg,
    Dxf,
}

impl Document {
    pub(crate) fn new(layout: &Layout) -> Result<Document, Error> {
        Document::made(layout, |document, report| match &layout.shop {
            Some(shop) => document.for_shop(layout, shop, report),
            None => {
                let ledger = document.for_home(layout, report);
                document.setup.fingerprints = Some(Arc::new(move || ledger().bytes()));
                Ok(())
            }
        })
    }

    /// Gives the means to take its fingerprints.
    fn for_home(
        &mut self,
        layout: &Layout,
        report: &mut Report,
    ) -> impl Fn() -> Fingerprints + use<> {
        self.pieces = layout.pieces(Purpose::Home, report);
        self.pages = layout.imposer().impose(&self.pieces, report);
        let (pages, pieces, print) = (
            self.pages.clone(),
            self.pieces.clone(),
            layout.print.clone(),
        );
        move || Fingerprints::new(&pages, &pieces, &print)
    }

    /// What `fill` makes of an empty document, unless that finds an error.
    pub(crate) fn made(
        layout: &Layout,
        fill: impl FnOnce(&mut Document, &mut Report) -> Result<()>,
    ) -> Result<Document, Error> {
        let mut report = Report::default();
        report.extend(layout.warnings.iter().cloned());
        let title = [layout.title().unwrap_or_default(), &layout.stem, "Game"]
            .map(|title| title.replace(char::is_control, " "));
        let title = title
            .into_iter()
            .find(|title| !title.trim().is_empty())
            .unwrap_or_default();
        let setup = PdfSetup {
            title,
            die_line: layout.print.die_line.clone().map(|name| name.0),
            ..PdfSetup::default()
        };
        let mut document = Document {
            pages: vec![],
            pieces: vec![],
            setup,
            parts: vec![],
            files: layout.files.clone(),
            others: layout
                .left_out()
                .map(|other| FileNames::default().unique(other.name()))
                .collect(),
            owner: layout.stem.clone(),
            warnings: vec![],
        };
        let filled = fill(&mut document, &mut report);
        report.check(filled);
        if document.pieces.is_empty() && !report.has_errors() {
            report.add(
                Diagnostic::error(Code::EmptyLayout, "there is nothing to print")
                    .hint("give a deck some rows or copies"),
            );
        }
        document.warnings = report.conclude(layout.is_strict)?;
        Ok(document)
    }

    /// Pieces of paper. One that is printed on both sides counts once.
    pub fn sheets(&self) -> usize {
        crate::model::page::sheets(&self.pages)
    }

    /// What may not print as it was meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Whether it is one PDF. Otherwise it is a folder of files, as some shops take.
    pub fn is_one_pdf(&self) -> bool {
        matches!(&self.parts[..], [] | [(_, Part::Pdf(_))])
    }

    /// The PDF file's bytes, if it [is one](Self::is_one_pdf). The same layout always gives the same ones, but
    /// for the date in a shop's file.
    pub fn pdf(&self) -> Result<Vec<u8>, Error> {
        if !self.is_one_pdf() {
            return Err(self.several_files().into());
        }
        let mut bytes = Vec::new();
        pdf::assemble(&self.pages, &self.setup, &*self.files, &|_, _| {})?
            .write(&mut bytes)
            .map_err(pdf::failure)?;
        Ok(bytes)
    }

    fn several_files(&self) -> Diagnostic {
        Diagnostic::error(
            Code::SeveralFiles,
            format!("this shop takes {} files, not one PDF", self.parts.len()),
        )
        .hint("save them in a folder: give a name without .pdf")
    }

    /// Writes the PDF, or for a shop that takes several files, a folder of them; and gives the files' paths.
    /// What is already at `path` is replaced whole, or left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        self.save_with(path.as_ref(), &[], &|_, _| {})
    }

    /// With a file of each of `cutters` for every sheet.
    pub(crate) fn save_with(
        &self,
        path: &Path,
        cutters: &[Cutter],
        progress: &Progress,
    ) -> Result<Vec<PathBuf>, Error> {
        let mut outputs = Outputs::new(&self.files.inputs());
        let write_pdf = |outputs: &mut Outputs, path: &Path, pages: Range<usize>| {
            let mut file = pdf::assemble(
                &self.pages[pages.clone()],
                &self.setup,
                &*self.files,
                &|done, _| progress(pages.start + done, self.pages.len()),
            )?;
            outputs.add_with(path, |out| file.write(out))
        };
        let is_file = self.parts.is_empty()
            || path
                .extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"));
        match (is_file, self.is_one_pdf()) {
            (true, true) => write_pdf(&mut outputs, path, 0..self.pages.len())?,
            (true, false) => return Err(self.several_files().into()),
            (false, _) => {
                let (folder, renderer) = (
                    outputs.own_folder(path, &self.owner, &self.others)?,
                    Renderer::default(),
                );
                let encode = |(_, part): &(String, Part)| match part {
                    Part::Png(canvas, draw) => png::write(*canvas, &renderer, draw),
                    Part::Text(make) => Ok(make(&folder).into_bytes()),
                    Part::Pdf(_) => Ok(vec![]),
                };
                for (index, batch) in self.parts.chunks(4).enumerate() {
                    for ((name, part), bytes) in batch.iter().zip(parallel::map(batch, encode)) {
                        let bytes = bytes?;
                        match part {
                            Part::Pdf(pages) => {
                                write_pdf(&mut outputs, &path.join(name), pages.clone())?
                            }
                            _ => outputs
                                .add_with(&path.join(name), |out| out.write_all(&bytes))
                                .inspect(|()| progress(index * 4, self.parts.len()))?,
                        }
                    }
                }
            }
        }
        self.add_cutters(
            &mut outputs,
            &if is_file {
                path.to_owned()
            } else {
                path.join("die")
            },
            cutters,
        )?;
        Ok(outputs.commit()?)
    }

    /// At home, each sheet has its own. For a shop, one serves all pages of a component.
    fn add_cutters(&self, outputs: &mut Outputs, path: &Path, cutters: &[Cutter]) -> Result<()> {
        let mut fronts: Vec<(usize, &Page)> = (1..)
            .zip(self.pages.iter().filter(|page| !page.is_back()))
            .collect();
        fronts.dedup_by(|(_, a), (_, b)| {
            a.bleed().is_some() && a.components == b.components && a.cuts == b.cuts
        });
        if fronts.is_empty() && !cutters.is_empty() {
            return Err(Diagnostic::error(
                Code::IdleFlag,
                "this shop's files have no pages to cut",
            )
            .hint("leave out --cutter"));
        }
        for (cutter, ending) in [(Cutter::Svg, "svg"), (Cutter::Dxf, "dxf")]
            .into_iter()
            .filter(|(cutter, _)| cutters.contains(cutter))
        {
            let mut names = FileNames::default();
            for (number, page) in fronts.iter().filter(|(_, page)| !page.cuts.is_empty()) {
                let text = if cutter == Cutter::Svg {
                    cutter::svg(page)
                } else {
                    cutter::dxf(page)
                };
                let name = format!("cut {number:02} {}", page.components[0]);
                outputs.add(
                    &names.beside(&path.with_extension(ending), &name),
                    text.as_bytes(),
                )?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document")
            .field("sheets", &self.sheets())
            .finish_non_exhaustive()
    }
}
