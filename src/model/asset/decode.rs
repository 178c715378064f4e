//! Decoding PNG and JPEG files with the `image` crate.

use std::io::Cursor;

use image::codecs::jpeg::JpegDecoder;
use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, ImageResult};

use super::pixels::{Channels, OPAQUE, Pixels, alpha_if_used};

pub(crate) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

pub(crate) fn is_jpeg(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xff\xd8")
}

/// A decoder that has read the header of a PNG or JPEG file.
pub(super) fn decoder(bytes: &[u8]) -> ImageResult<Box<dyn ImageDecoder + '_>> {
    let reader = Cursor::new(bytes);

    if is_png(bytes) {
        Ok(Box::new(PngDecoder::new(reader)?))
    } else {
        Ok(Box::new(JpegDecoder::new(reader)?))
    }
}

/// Whether any pixel of a `png` is see-through. It is read only as far as the first such pixel.
pub(super) fn uses_alpha(png: &[u8]) -> bool {
    let mut decoder = png::Decoder::new(Cursor::new(png));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let Ok(mut reader) = decoder.read_info() else {
        return false;
    };

    let samples = match reader.output_color_type() {
        (png::ColorType::Rgba, _) => 4,
        (png::ColorType::GrayscaleAlpha, _) => 2,
        _ => return false,
    };
    while let Ok(Some(row)) = reader.next_row() {
        let mut pixels = row.data().chunks_exact(samples);
        if pixels.any(|pixel| pixel[samples - 1] != OPAQUE) {
            return true;
        }
    }
    false
}

/// The pixels of a grey or RGB file, with 8 bits to a sample.
pub(super) fn decode(bytes: &[u8], channels: Channels) -> ImageResult<Pixels> {
    let image = DynamicImage::from_decoder(decoder(bytes)?)?;

    let pixels = if channels == Channels::Gray {
        gray_pixels(image)
    } else if image.color().has_alpha() {
        Pixels::from_rgba(image.into_rgba8().into_raw())
    } else {
        Pixels::opaque(channels, image.into_rgb8().into_raw())
    };

    Ok(pixels)
}

fn gray_pixels(image: DynamicImage) -> Pixels {
    let alpha = if image.color().has_alpha() {
        alpha_if_used::<2>(image.to_luma_alpha8().as_raw())
    } else {
        None
    };

    Pixels {
        channels: Channels::Gray,
        samples: image.into_luma8().into_raw(),
        alpha,
    }
}
