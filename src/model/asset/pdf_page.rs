//! A page of someone else's PDF, ready to be copied into ours.

use kurbo::{Affine, Rect};
use lopdf::{Document, ObjectId};

/// One page, with the whole document that its resources are in.
pub(crate) struct PdfPage {
    /// A number that follows from the file's contents and the page's number.
    pub id: u64,
    pub document: Document,
    pub page: ObjectId,
    /// The page's content streams, unpacked and joined.
    pub content: Vec<u8>,
    /// The part that a viewer shows, in the page's own coordinates.
    pub shown: Rect,
    /// The transform from the page's coordinates to points from the top left as viewed, with y
    /// down.
    pub upright: Affine,
}
