//! What the imposer hands to the exporters.

use std::sync::Arc;

use kurbo::Rect;

use crate::frame::Frame;
use crate::length::Size;

#[derive(Clone)]
pub(crate) struct Page {
    pub size: Size,
    /// What is left after cutting.
    pub trim: Rect,
    pub component: Arc<str>,
    /// The sheet's name within a tiled board, such as B2.
    pub name: Option<String>,
    /// The part of the piece that lies in `trim`.
    pub source: Option<Rect>,
    /// Pages are drawn when they are exported, a few at a time, to keep memory flat.
    pub draw: Arc<dyn Fn() -> Frame + Send + Sync>,
}
