//! A page of someone else's PDF, ready to be copied into ours.

use std::sync::{Arc, OnceLock};

use kurbo::{Affine, Rect};
use lopdf::{Document, ObjectId};

use super::pdf_hash::hash_page;

/// One page, with the whole document that its resources are in.
pub(crate) struct PdfPage {
    /// A number that follows from the file's contents and the page's number.
    pub id: u64,
    /// The whole file, which its other pages share.
    pub document: Arc<Document>,
    pub page: ObjectId,
    /// The page's content streams, unpacked and joined.
    pub content: Vec<u8>,
    /// The part that a viewer shows, in the page's own coordinates.
    pub shown: Rect,
    /// The transform from the page's coordinates to points from the top left as viewed, with y
    /// down.
    pub upright: Affine,
    /// Where [`PdfPage::content_id`] remembers its result.
    pub content_id_cache: OnceLock<u64>,
}

impl PdfPage {
    /// A number that follows from just what this page prints. Unlike `id`, it stays the same when
    /// other pages change, or when the file's objects are numbered anew.
    pub fn content_id(&self) -> u64 {
        *self.content_id_cache.get_or_init(|| {
            let Rect { x0, y0, x1, y1 } = self.shown;
            let mut placement = vec![x0, y0, x1, y1];
            placement.extend(self.upright.as_coeffs());

            hash_page(&self.document, self.page, &self.content, &placement)
        })
    }
}
