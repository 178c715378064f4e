//! The pieces themselves, untiled, as SVG or PNG files.

use std::path::{Path, PathBuf};

use super::{Layout, Purpose};
use crate::diag::{Diagnostic, Error, Report};
use crate::export::png::Canvas;
use crate::export::{png, svg};
use crate::files::{FileNames, Outputs};
use crate::raster::Renderer;

#[derive(Clone, Copy)]
pub(crate) enum Picture {
    Svg,
    Png { dpi: f64 },
}

impl Layout {
    /// Writes one file for each face, and gives their names with the warnings. With several, each one's name
    /// is added to `path`'s.
    pub(crate) fn save_pictures(
        &self,
        path: &Path,
        kind: Picture,
    ) -> Result<(Vec<PathBuf>, Vec<Diagnostic>), Error> {
        let mut report = Report::default();
        report.extend(self.warnings.iter().cloned());
        let pieces = self.pieces(Purpose::Pictures, &mut report);
        report.gate()?;
        let (mut outputs, mut names, renderer) =
            (Outputs::new(&self.files.inputs()), FileNames::default(), Renderer::default());
        for piece in &pieces {
            let area = piece.size.rect();
            let bytes = match kind {
                Picture::Svg => {
                    svg::write(&piece.front.frame(area), piece.size, &piece.component).map(String::into_bytes)
                }
                Picture::Png { dpi } => Canvas::over(area, dpi)
                    .and_then(|canvas| png::write(canvas, &renderer, &|part| piece.front.frame(part))),
            };
            let path = if pieces.len() == 1 { path.to_owned() } else { names.beside(path, &piece.component) };
            outputs.add(&path, &bytes.map_err(|error| error.at(&piece.place))?)?;
        }
        Ok((outputs.commit()?, report.into_vec()))
    }
}
