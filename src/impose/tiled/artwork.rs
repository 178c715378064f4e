//! What one sheet shows of a piece's faces.

use std::sync::{Arc, OnceLock};

use kurbo::{Rect, Vec2};

use crate::model::fingerprint;
use crate::model::frame::Frame;
use crate::model::piece::FaceArt;

/// One side of one tile. Its fingerprint is taken when it is drawn, as drawing it a second time for
/// that would be costly.
pub(super) struct TileArtwork {
    art: Arc<dyn FaceArt>,
    /// The area that is drawn.
    pub painted: Rect,
    fingerprint: OnceLock<u64>,
}

impl TileArtwork {
    pub fn new(art: &Arc<dyn FaceArt>, painted: Rect) -> Arc<TileArtwork> {
        Arc::new(TileArtwork {
            art: art.clone(),
            painted,
            fingerprint: OnceLock::new(),
        })
    }

    pub fn draw(&self) -> Frame {
        let frame = self.art.frame(self.painted);
        self.fingerprint
            .get_or_init(|| fingerprint::of_area(&frame, self.painted));
        frame
    }

    /// The fingerprint of a sheet with this front, and with a `back` that is moved by `back_offset`.
    pub fn fingerprint_with(&self, back: Option<&TileArtwork>, back_offset: Vec2) -> u64 {
        match back {
            Some(back) => {
                fingerprint::of_two_sides(self.fingerprint(), back.fingerprint(), back_offset)
            }
            None => self.fingerprint(),
        }
    }

    fn fingerprint(&self) -> u64 {
        *self
            .fingerprint
            .get_or_init(|| fingerprint::of_area(&self.art.frame(self.painted), self.painted))
    }
}
