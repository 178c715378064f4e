//! The pieces themselves, untiled, as SVG or PNG files.

use std::path::Path;
use std::sync::Arc;

use kurbo::{BezPath, Rect};

use crate::base::diagnostics::{Code, Diagnostic, Error, Messages, Place, Result};
use crate::base::length::Size;
use crate::design::layout::{Layout, Purpose, draw_pieces};
use crate::engine::output::files::{FileSet, NamedPicture};
use crate::engine::save::{FileNames, OutputName, Series};
use crate::export::png::{self, Canvas};
use crate::export::svg;
use crate::model::faces::{FaceNames, distinct_faces};
use crate::model::frame::Frame;
use crate::model::piece::{FaceArt, Piece, components};
use crate::model::raster::Renderer;

/// The file format of pictures.
#[derive(Clone, Copy)]
pub(crate) enum PictureFormat {
    Svg,
    Png { dpi: f64 },
}

/// Pictures that are ready to be stored.
pub(crate) struct BuiltPictures<'a> {
    pub files: FileSet<'a>,
    pub messages: Messages,
}

/// A file for each face. With several, each one's name is added to the name in `path`.
pub(crate) fn build_pictures<'a>(
    layout: &'a Layout,
    path: &Path,
    format: PictureFormat,
) -> Result<BuiltPictures<'a>, Error> {
    let mut report = layout.start_report();
    let pieces = draw_pieces(layout, Purpose::Pictures, &mut report);
    let messages = report.conclude(layout.is_strict)?;

    let faces = cut_faces(&pieces);
    if faces.is_empty() {
        return Err(nothing_to_draw().into());
    }
    let is_single = faces.len() == 1;

    let mut names = FileNames::default();
    let mut files = FileSet::protecting(&*layout.world);
    for face in faces {
        let name = if is_single {
            OutputName::given(path)
        } else {
            OutputName::derived(names.beside(path, &face.name), None)
        };

        let picture = NamedPicture::new(name, move |renderer| {
            face.encode(format, renderer)
                .map_err(|error| error.at(&face.place))
        });
        files.pictures.push(picture);
    }

    for component in layout.chosen() {
        files.series.push(Series::beside(path, component.name()));
    }

    Ok(BuiltPictures { files, messages })
}

/// One face of a piece, as it looks when it is cut out.
struct CutFace {
    name: String,
    art: Arc<dyn FaceArt>,
    size: Size,
    /// The edge of what is left of it, unless that is the edge of the picture.
    silhouette: Option<BezPath>,
    /// Where its component is described.
    place: Place,
}

fn cut_faces(pieces: &[Piece]) -> Vec<CutFace> {
    components(pieces)
        .flat_map(|component| distinct_faces(component, FaceNames::Plain))
        .map(|face| CutFace {
            name: face.name,
            art: face.art.clone(),
            size: face.piece.size(),
            silhouette: (!face.piece.outline.is_box() || !face.piece.lines.waste.is_empty())
                .then(|| face.piece.silhouette(face.side)),
            place: face.piece.place.clone(),
        })
        .collect()
}

impl CutFace {
    fn encode(&self, format: PictureFormat, renderer: &Renderer) -> Result<Vec<u8>> {
        let size = self.size;

        match format {
            PictureFormat::Svg => {
                let text = svg::write(&self.draw(size.rect()), size, &self.name)?;
                Ok(text.into_bytes())
            }
            PictureFormat::Png { dpi } => {
                let canvas = Canvas::over(size.rect(), dpi)?;
                png::write(canvas, renderer, &|area| self.draw(area))
            }
        }
    }

    fn draw(&self, area: Rect) -> Frame {
        let frame = self.art.frame(area);

        match &self.silhouette {
            Some(silhouette) => Frame::single(frame.group().clipped(silhouette.clone())),
            None => frame,
        }
    }
}

fn nothing_to_draw() -> Diagnostic {
    Diagnostic::error(Code::EmptyLayout, "there is nothing to draw")
        .hint("give a deck some rows or copies, or take print = false from a board")
}
