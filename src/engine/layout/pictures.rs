//! The pieces themselves, untiled, as SVG or PNG files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Layout, Purpose};
use crate::base::diagnostics::{Code, Diagnostic, Error, Report};
use crate::base::parallel;
use crate::engine::save::FileNames;
use crate::engine::save::Outputs;
use crate::export::png::Canvas;
use crate::export::{Progress, png, svg};
use crate::model::faces::named_faces;
use crate::model::frame::Frame;
use crate::model::outline::CutShape;
use crate::model::piece::{FaceArt, Piece, components};
use crate::model::raster::Renderer;

#[derive(Clone, Copy)]
pub(crate) enum Picture {
    Svg,
    Png { dpi: f64 },
}

/// What [`Layout::save_svg`] or [`Layout::save_png`] wrote.
#[derive(Clone, Debug)]
pub struct Pictures {
    files: Vec<PathBuf>,
    warnings: Vec<Diagnostic>,
}

impl Pictures {
    /// In the order of the layout.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What may not look as it was meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl Layout {
    /// Writes one file for each face. With several, each one's name is added to `path`'s.
    pub(crate) fn save_pictures(
        &self,
        path: &Path,
        kind: Picture,
        progress: &Progress,
    ) -> Result<Pictures, Error> {
        let mut report = Report::default();
        report.extend(self.warnings.iter().cloned());
        let pieces = self.pieces(Purpose::Pictures, &mut report);
        self.find_all_inputs();
        let warnings = report.conclude(self.is_strict)?;
        let (mut outputs, mut names, renderer) = (
            Outputs::new(&self.files.inputs()),
            FileNames::default(),
            Renderer::default(),
        );
        let faces: Vec<(&Piece, &Arc<dyn FaceArt>, String)> = components(&pieces)
            .flat_map(|kind| named_faces(kind, false))
            .collect();
        if faces.is_empty() {
            return Err(
                Diagnostic::error(Code::EmptyLayout, "there is nothing to draw")
                    .hint("give a deck some rows or copies")
                    .into(),
            );
        }
        let encode = |(piece, art, name): &(&Piece, &Arc<dyn FaceArt>, String)| {
            let draw = |part| match piece.outline.shape() {
                CutShape::SQUARE => art.frame(part),
                _ => Frame::single(art.frame(part).group().clipped(piece.outline.path())),
            };
            let bytes = match kind {
                Picture::Svg => svg::write(&draw(piece.size().rect()), piece.size(), name)
                    .map(String::into_bytes),
                Picture::Png { dpi } => Canvas::over(piece.size().rect(), dpi)
                    .and_then(|canvas| png::write(canvas, &renderer, &draw)),
            };
            bytes.map_err(|error| error.at(&piece.place))
        };
        for (index, batch) in faces.chunks(8).enumerate() {
            progress(index * 8, faces.len());
            for ((.., name), bytes) in batch.iter().zip(parallel::map(batch, encode)) {
                outputs.add(
                    &if faces.len() == 1 {
                        path.to_owned()
                    } else {
                        names.beside(path, name)
                    },
                    &bytes?,
                )?;
            }
        }
        Ok(Pictures {
            files: outputs.commit()?,
            warnings,
        })
    }
}
