//! A PNG or JPEG file as artwork.

use std::sync::Arc;

use image::metadata::Orientation;
use kurbo::Affine;

use super::file::ImageFile;
use super::loaded::Artwork;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size, rounded};
use crate::geometry::plane::rect_to_rect;
use crate::input::world::Bytes;
use crate::model::asset::{Bitmap, BitmapFile, ReadAgain, Statement};
use crate::model::frame::{Frame, Group, Item, UNIT_SQUARE};

/// The resolution of a picture that does not state its own.
const ASSUMED_DPI: f64 = 300.0;

/// With a way to `read_again`, the `bytes` are not kept.
pub(super) fn load(
    bytes: Bytes,
    file: ImageFile,
    read_again: Option<ReadAgain>,
) -> Result<Artwork> {
    let mut opened = file.open_bitmap(bytes)?;
    if let Some(read) = read_again {
        opened.bitmap.leave_on_disk(file.name, read);
    }
    let stated_pixel = opened.resolution.chosen().and_then(Statement::pixel_size);
    let aspect = opened.resolution.pixel_aspect();

    let assumed_width = Length::from_inches(1.0) / ASSUMED_DPI;
    let pixel = stated_pixel.unwrap_or(Size::new(assumed_width, assumed_width * aspect));
    let size = upright_size(&opened, pixel);

    let mut warnings = Vec::new();
    if aspect != 1.0 {
        warnings.push(oblong_pixels(file.name, aspect));
    }

    let size_doubt = size_doubt(&opened, file.name);
    let pixels = upright_pixels(&opened);
    let transform = rect_to_rect(UNIT_SQUARE, size.rect()) * upright(opened.orientation);

    Ok(Artwork {
        has_size: stated_pixel.is_some(),
        size_doubt,
        pixels: Some(pixels),
        warnings,
        ..Artwork::new(placed(opened.bitmap, transform), size, file.place)
    })
}

/// The size of the upright picture, if each stored pixel has the size `pixel`.
fn upright_size(file: &BitmapFile, pixel: Size) -> Size {
    let pixels = upright_pixels(file);
    let pixel = if is_sideways(file.orientation) {
        pixel.turned()
    } else {
        pixel
    };

    Size::new(pixel.width * pixels.width, pixel.height * pixels.height)
}

fn upright_pixels(file: &BitmapFile) -> kurbo::Size {
    let width = file.bitmap.width.into();
    let height = file.bitmap.height.into();

    if is_sideways(file.orientation) {
        kurbo::Size::new(height, width)
    } else {
        kurbo::Size::new(width, height)
    }
}

/// A warning if the file states two sizes, or an error if all that it states means "unknown".
fn size_doubt(file: &BitmapFile, name: &str) -> Option<Diagnostic> {
    let Some(chosen) = file.resolution.chosen() else {
        let stand_in = file.resolution.stand_in()?;
        let error = Diagnostic::error(Code::NoSize, format!("{name} does not say how large it is"))
            .note(described(stand_in, file)?)
            .note("that is the figure which cameras write for an unknown size");
        return Some(error.hint("add --width, as in --width 60cm"));
    };

    let other = file.resolution.dissenting()?;
    let message = format!("{name} states two sizes, and the first of these is used");
    let warning = Diagnostic::warning(Code::TwoSizes, message)
        .note(described(chosen, file)?)
        .note(described(other, file)?);
    Some(warning.hint("give the right one with --width"))
}

fn described(statement: &Statement, file: &BitmapFile) -> Option<String> {
    let size = upright_size(file, statement.pixel_size()?);
    Some(format!("{statement}, which makes it {size}"))
}

/// Most programs show every pixel as a square, so the picture may not look as its maker knows it.
fn oblong_pixels(name: &str, aspect: f64) -> Diagnostic {
    let ratio = rounded(aspect.max(1.0 / aspect), 3);
    let message = format!("{name} says that its pixels are not square, and is drawn so");

    Diagnostic::advice(Code::OblongPixels, message)
        .note(format!(
            "they are {ratio} times as long one way as the other"
        ))
        .hint("if it looks stretched, save it with one resolution for both directions")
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
