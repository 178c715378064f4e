//! `calibrate`: the sheet that measures a printer's scale, and how its backs line up.

use std::path::Path;
use std::sync::Arc;

use crate::base::diagnostics::{Error, Place, Report};
use crate::design::layout::TrackedWorld;
use crate::engine::output::files::{FileSet, NamedBytes, require_pdf_ending};
use crate::engine::save::OutputName;
use crate::export::pdf::{PdfKind, PdfRole, PdfSetup, assemble};
use crate::impose::Imposer;
use crate::input::toml::{Node, Notation, Reader, Setting};
use crate::model::settings::PrintSettings;
use crate::model::text::Fonts;

const DEFAULT_NAME: &str = "calibration.pdf";

/// The sheet as a PDF, at `path` or under its default name. `paper` is a name or a size, as
/// `--paper` takes it.
pub(crate) fn calibration_sheet<'a>(
    world: &'a dyn TrackedWorld,
    paper: &str,
    path: Option<&Path>,
) -> Result<FileSet<'a>, Error> {
    let kind = PdfKind {
        role: PdfRole::Calibration,
        only: Vec::new(),
        is_filtered: false,
    };
    let name = match path {
        Some(path) => OutputName::given(path),
        None => OutputName::default_for(DEFAULT_NAME, kind.clone()),
    };
    require_pdf_ending(&name.path, "the calibration sheet")?;

    let imposer = Imposer {
        print: &settings_with_paper(paper)?,
        fonts: &Arc::new(Fonts::bundled()),
        title: None,
    };
    let pages = imposer.calibration()?;
    let setup = PdfSetup {
        title: "Calibration".into(),
        kind: Some(kind),
        ..PdfSetup::default()
    };

    let pdf = NamedBytes::streamed(name, move |progress, out| {
        assemble(&pages, &setup, world, progress, out)
    });
    let mut files = FileSet::protecting(world);
    files.others.push(pdf);
    Ok(files)
}

/// The flag is read just as for a layout, so that it takes the same values and has the same errors.
fn settings_with_paper(paper: &str) -> Result<PrintSettings, Error> {
    let empty = Node::table(vec![], &Place::Nowhere);
    let root = Setting::flag(Some("print"), "paper", paper, Notation::PLAIN)?.apply(&empty)?;
    let table = root.get("print").unwrap_or(&empty);

    let mut report = Report::default();
    let settings = report.check_all(Reader::default().read(table));
    settings.ok_or_else(|| report.error())
}
