//! Bitmaps as image elements that hold their data.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use memchr::memmem;

use crate::base::diagnostics::Result;
use crate::export::markup::append;
use crate::model::asset::{Bitmap, Channels, Encoding, damaged};

/// A picture in a format that every viewer shows the same.
struct ImageFile<'a> {
    media_type: &'static str,
    bytes: Cow<'a, [u8]>,
}

/// Appends the element that defines `bitmap` as `id`, one unit wide and high.
pub(super) fn append_image(out: &mut String, bitmap: &Bitmap, id: &str) -> Result<()> {
    let ImageFile { media_type, bytes } = image_file(bitmap)?;

    append!(
        out,
        "<image id=\"{id}\" width=\"1\" height=\"1\" preserveAspectRatio=\"none\" \
         xlink:href=\"data:{media_type};base64,"
    );
    STANDARD.encode_string(&bytes, out);
    out.push_str("\"/>\n");
    Ok(())
}

/// The bitmap's own file where that will do, and otherwise a PNG of its pixels.
fn image_file(bitmap: &Bitmap) -> Result<ImageFile<'_>> {
    // Even a file that passes through is decoded, so that a damaged one is reported.
    let pixels = bitmap.srgb()?;
    if let Some(file) = original_file(bitmap)? {
        return Ok(file);
    }

    let mut png = Vec::new();
    let color_type = ExtendedColorType::Rgba8;
    PngEncoder::new(&mut png)
        .write_image(&pixels, bitmap.width, bitmap.height, color_type)
        .map_err(|error| damaged("an image", &error))?;

    Ok(ImageFile {
        media_type: "image/png",
        bytes: Cow::Owned(png),
    })
}

fn original_file(bitmap: &Bitmap) -> Result<Option<ImageFile<'_>>> {
    let (media_type, bytes) = match &bitmap.encoding {
        Encoding::Png(bytes) => ("image/png", bytes),
        Encoding::Jpeg { bytes, .. } if bitmap.channels != Channels::Cmyk => ("image/jpeg", bytes),
        Encoding::Jpeg { .. } | Encoding::Raw(_) | Encoding::Lazy(_) => return Ok(None),
    };
    let bytes = bytes.get()?;

    // Viewers disagree on whether to apply an EXIF orientation.
    Ok((!may_hold_exif(&bytes)).then_some(ImageFile { media_type, bytes }))
}

/// Whether a file holds the tag by which JPEG or PNG starts its EXIF data.
fn may_hold_exif(bytes: &[u8]) -> bool {
    memmem::find(bytes, b"Exif\0").is_some() || memmem::find(bytes, b"eXIf").is_some()
}
