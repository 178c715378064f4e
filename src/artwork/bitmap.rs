//! A PNG or JPEG file as artwork.

use std::sync::Arc;

use image::metadata::Orientation;
use kurbo::Affine;

use super::file::ImageFile;
use super::loaded::Artwork;
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::geometry::plane::rect_to_rect;
use crate::input::world::Bytes;
use crate::model::asset::{Bitmap, BitmapFile};
use crate::model::frame::{Frame, Group, Item, UNIT_SQUARE};

/// The resolution of a picture that does not state its own.
const ASSUMED_DPI: f64 = 300.0;

pub(super) fn load(bytes: Bytes, file: ImageFile) -> Result<Artwork> {
    let BitmapFile {
        bitmap,
        orientation,
        pixel_size,
    } = file.open_bitmap(bytes)?;

    let pixel = pixel_size.unwrap_or(Length::from_inches(1.0) / ASSUMED_DPI);
    let mut size = Size::new(pixel * bitmap.width.into(), pixel * bitmap.height.into());
    if is_sideways(orientation) {
        size = size.turned();
    }

    let transform = rect_to_rect(UNIT_SQUARE, size.rect()) * upright(orientation);
    Ok(Artwork {
        has_size: pixel_size.is_some(),
        ..Artwork::new(placed(bitmap, transform), size, file.place)
    })
}

/// `bitmap`, drawn wherever `transform` takes the unit square.
pub(super) fn placed(bitmap: Bitmap, transform: Affine) -> Group {
    let picture = Item::Picture(Arc::new(bitmap));
    Frame::single(picture).group().then(transform)
}

/// Whether the stored rows are the columns of the upright picture.
fn is_sideways(orientation: Orientation) -> bool {
    matches!(
        orientation,
        Orientation::Rotate90
            | Orientation::Rotate270
            | Orientation::Rotate90FlipH
            | Orientation::Rotate270FlipH
    )
}

/// The transform within the unit square from the picture as stored to how the camera was held.
fn upright(orientation: Orientation) -> Affine {
    match orientation {
        Orientation::NoTransforms => Affine::IDENTITY,
        Orientation::FlipHorizontal => Affine::new([-1.0, 0.0, 0.0, 1.0, 1.0, 0.0]),
        Orientation::Rotate180 => Affine::new([-1.0, 0.0, 0.0, -1.0, 1.0, 1.0]),
        Orientation::FlipVertical => Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 1.0]),
        Orientation::Rotate90FlipH => Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]),
        Orientation::Rotate90 => Affine::new([0.0, 1.0, -1.0, 0.0, 1.0, 0.0]),
        Orientation::Rotate270FlipH => Affine::new([0.0, -1.0, -1.0, 0.0, 1.0, 1.0]),
        Orientation::Rotate270 => Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, 1.0]),
    }
}
