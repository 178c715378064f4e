//! What components hand to the imposer: physical objects to print and cut out.

use std::sync::Arc;

use kurbo::Rect;

use crate::diag::Place;
use crate::frame::Frame;
use crate::length::Size;
use crate::select::Atlas;

/// The picture on one face. It is asked for in parts, as a board can be far larger than a page.
pub(crate) trait Art: Send + Sync {
    /// At least what shows in `area`, and little else.
    fn frame(&self, area: Rect) -> Frame;

    /// Whether anything belongs to the piece in `area`.
    fn occupies(&self, area: Rect) -> bool;
}

#[derive(Clone)]
pub(crate) struct Piece {
    /// The name of the component that it belongs to.
    pub component: Arc<str>,
    /// Where that is described.
    pub place: Place,
    /// As cut.
    pub size: Size,
    pub front: Arc<dyn Art>,
    /// The cells that seams can follow.
    pub atlas: Option<Arc<Atlas>>,
}

impl Piece {
    /// As a draft that takes little ink.
    pub fn pale(self) -> Piece {
        Piece { front: Arc::new(Pale(self.front)), ..self }
    }
}

struct Pale(Arc<dyn Art>);

impl Art for Pale {
    fn frame(&self, area: Rect) -> Frame {
        self.0.frame(area).pale()
    }

    fn occupies(&self, area: Rect) -> bool {
        self.0.occupies(area)
    }
}
