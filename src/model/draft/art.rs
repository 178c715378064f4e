//! The faces of pieces as drafts.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use kurbo::Rect;

use super::canvas::Canvas;
use super::edges::Edges;
use super::pale::{Fading, pale};
use super::repair::Repairer;
use crate::base::diagnostics::Result;
use crate::model::frame::Frame;
use crate::model::piece::{FaceArt, Piece};
use crate::model::raster::Renderer;

/// `pieces`, which were drawn without their backgrounds, as drafts. `originals` are the same pieces
/// in full ink.
pub(crate) fn drafts(pieces: Vec<Piece>, originals: &[Piece]) -> Vec<Piece> {
    let mut faces = DraftFaces::default();

    let mut drafts = Vec::with_capacity(pieces.len());
    for (mut piece, original) in pieces.into_iter().zip(originals) {
        piece.front = faces.draft(&piece.front, &original.front);
        if let (Some(back), Some(original_back)) = (&piece.back, &original.back) {
            piece.back = Some(faces.draft(back, original_back));
        }
        drafts.push(piece);
    }
    drafts
}

/// Makes one draft of a face, however many pieces share it.
#[derive(Default)]
struct DraftFaces {
    renderer: Arc<Renderer>,
    /// The drafts so far, by the address of the face that each was made from and keeps alive.
    made: HashMap<*const (), Arc<dyn FaceArt>>,
}

impl DraftFaces {
    fn draft(&mut self, art: &Arc<dyn FaceArt>, original: &Arc<dyn FaceArt>) -> Arc<dyn FaceArt> {
        let address = Arc::as_ptr(art).cast();
        let draft = self.made.entry(address).or_insert_with(|| {
            Arc::new(DraftArt {
                art: art.clone(),
                original: original.clone(),
                renderer: self.renderer.clone(),
                latest: Mutex::default(),
            })
        });
        draft.clone()
    }
}

/// Another face's picture, as a draft.
struct DraftArt {
    /// The face without its backgrounds.
    art: Arc<dyn FaceArt>,
    /// The face as it is in full ink.
    original: Arc<dyn FaceArt>,
    renderer: Arc<Renderer>,
    /// The part that was last asked for. A card is asked for once for each of its copies.
    latest: Mutex<Option<DrawnPart>>,
}

struct DrawnPart {
    area: Rect,
    frame: Frame,
}

impl FaceArt for DraftArt {
    fn frame(&self, area: Rect) -> Frame {
        if let Some(frame) = self.remembered(area) {
            return frame;
        }

        // A picture that cannot be decoded stops the comparison. It is reported when it is written.
        let plain = self.art.frame(area);
        let frame = self
            .checked_draft(&plain, area)
            .unwrap_or_else(|_| pale(&plain, Fading::SeeThrough));

        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        *latest = Some(DrawnPart {
            area,
            frame: frame.clone(),
        });
        frame
    }

    fn occupies(&self, area: Rect) -> bool {
        self.art.occupies(area)
    }
}

impl DraftArt {
    fn remembered(&self, area: Rect) -> Option<Frame> {
        let latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let part = latest.as_ref().filter(|part| part.area == area)?;
        Some(part.frame.clone())
    }

    /// The draft of `plain`, with the same edges in `area` as the original has.
    fn checked_draft(&self, plain: &Frame, area: Rect) -> Result<Frame> {
        let paint = |frame: &Frame| Canvas::on_paper(&self.renderer, frame, area);

        let mut fading = Fading::SeeThrough;
        let mut draft = paint(&pale(plain, fading))?;
        if plain.has_pictures() {
            let covering = paint(&pale(plain, Fading::Covering))?;
            if draft.has_more_edges_than(&covering) {
                fading = Fading::Covering;
                draft = covering;
            }
        }

        let repairer = Repairer {
            edges: Edges {
                original: paint(&self.original.frame(area))?,
                draft,
            },
            fading,
            renderer: &self.renderer,
        };
        repairer.draft(plain)
    }
}
