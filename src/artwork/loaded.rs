//! What every image file becomes, whatever its format.

use crate::base::diagnostics::{Diagnostic, Place};
use crate::base::length::Size;
use crate::model::frame::Group;

/// A picture, upright, with its top left corner at the origin.
#[derive(Clone)]
pub(crate) struct Artwork {
    pub group: Group,
    /// How many times as large as `size` the picture is on paper, where it keeps its own size.
    pub paper_scale: f64,
    pub size: Size,
    /// Whether the file gives the size, and not just the proportions.
    pub has_size: bool,
    /// What to say of the size, or of the lack of one, wherever the picture is to keep its own.
    pub size_doubt: Option<Diagnostic>,
    /// How many pixels a bitmap has across and down.
    pub pixels: Option<kurbo::Size>,
    /// Warnings of what could not be kept as it was.
    pub warnings: Vec<Diagnostic>,
    /// A further warning for outputs that cannot hold a PDF page as it is.
    pub raster_warning: Option<Diagnostic>,
    /// How many pages the file has.
    pub pages: usize,
    /// The size to which a page of a PDF says that it is to be cut, if that is smaller than it.
    pub trim_size: Option<Size>,
    /// Where the warnings point, so that each is given once.
    pub first_use: Place,
}

impl Artwork {
    /// The only page of a file that gives its size, and that leaves nothing to warn of.
    pub(super) fn new(group: Group, size: Size, first_use: &Place) -> Artwork {
        let canvas = group.transform.inverse().transform_rect_bbox(size.rect());

        Artwork {
            group: Group {
                canvas: Some(canvas),
                ..group
            },
            paper_scale: 1.0,
            size,
            has_size: true,
            size_doubt: None,
            pixels: None,
            warnings: vec![],
            raster_warning: None,
            pages: 1,
            trim_size: None,
            first_use: first_use.clone(),
        }
    }
}
