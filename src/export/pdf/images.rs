//! Bitmaps as a PDF's image objects.

use std::collections::BTreeMap;

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use printpdf::{DictItem, ExternalStream};

use super::error::failure;
use super::scratch::{self, DetachedObject};
use crate::base::diagnostics::Result;
use crate::export::compression::compression_for;
use crate::model::asset::{Bitmap, Channels, Encoding};

const BITS_PER_SAMPLE: i64 = 8;

/// PDF's name for the compression of a JPEG.
const JPEG_COMPRESSION: &str = "DCTDecode";
/// PDF's name for deflate.
const DEFLATE_COMPRESSION: &str = "FlateDecode";

/// This predictor tells a reader that rows are stored as in a PNG: each starts with a byte that
/// says how its samples are written.
const PNG_PREDICTOR: i64 = 15;
/// The quality of a photograph that is saved again, from 1 to 100. A print does not show the loss.
const JPEG_QUALITY: u8 = 92;
/// A PNG begins with this many bytes, and a chunk with as many for its length and its name.
const PNG_HEAD_BYTES: usize = 8;
const PNG_CHECKSUM_BYTES: usize = 4;

/// A JPEG goes in byte for byte. Any other bitmap is compressed without loss.
pub(super) fn encode(bitmap: &Bitmap) -> Result<DetachedObject> {
    let stream = match &bitmap.encoding {
        Encoding::Jpeg {
            bytes,
            inverted: false,
        } => jpeg_image(bitmap, bytes.get()?.into_owned()),
        Encoding::Jpeg {
            bytes,
            inverted: true,
        } => with_inks_inverted(jpeg_image(bitmap, bytes.get()?.into_owned())),
        Encoding::Lazy(_) if bitmap.may_be_lossy => jpeg_image(bitmap, as_jpeg(bitmap)?),
        Encoding::Png(_) | Encoding::Raw(_) | Encoding::Lazy(_) => lossless_image(bitmap)?,
    };

    scratch::write_image(stream)
}

/// How many samples a pixel has.
pub(super) fn channel_count(channels: Channels) -> u8 {
    match channels {
        Channels::Gray => 1,
        Channels::Rgb => 3,
        Channels::Cmyk => 4,
    }
}

fn jpeg_image(bitmap: &Bitmap, file: Vec<u8>) -> ExternalStream {
    image_stream(bitmap, bitmap.channels, JPEG_COMPRESSION, file)
}

/// The JPEG file of a grey or RGB bitmap.
fn as_jpeg(bitmap: &Bitmap) -> Result<Vec<u8>> {
    let color_type = match bitmap.channels {
        Channels::Gray => ExtendedColorType::L8,
        _ => ExtendedColorType::Rgb8,
    };

    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY)
        .encode(
            &bitmap.pixels()?.samples,
            bitmap.width,
            bitmap.height,
            color_type,
        )
        .map_err(failure)?;
    Ok(file)
}

/// Tells a reader that the lowest sample of a CMYK `image` is full ink, and the highest is none.
fn with_inks_inverted(mut image: ExternalStream) -> ExternalStream {
    let full_to_none = [1, 0];
    let ranges = full_to_none.repeat(Channels::Cmyk.count());

    let decode = DictItem::Array(ranges.into_iter().map(DictItem::Int).collect());
    image.dict.insert("Decode".into(), decode);
    image
}

/// The bitmap's colours, with its alpha as a mask if it has any.
fn lossless_image(bitmap: &Bitmap) -> Result<ExternalStream> {
    let pixels = bitmap.pixels()?;
    let mut image = lossless_stream(bitmap, pixels.channels, &pixels.samples)?;

    if let Some(alpha) = pixels.alpha {
        let stream = lossless_stream(bitmap, Channels::Gray, &alpha)?;
        let soft_mask = DictItem::Stream { stream };
        image.dict.insert("SMask".into(), soft_mask);
    }

    Ok(image)
}

/// One image of the bitmap's size, from `samples` of either its colours or its alpha.
fn lossless_stream(bitmap: &Bitmap, channels: Channels, samples: &[u8]) -> Result<ExternalStream> {
    let channel_count = channel_count(channels);
    let rows = compressed_rows(bitmap, channels, samples).map_err(failure)?;
    let mut stream = image_stream(bitmap, channels, DEFLATE_COMPRESSION, rows);

    // A reader needs these to add the differences up again.
    let row_format = BTreeMap::from([
        ("Predictor".into(), DictItem::Int(PNG_PREDICTOR)),
        ("Colors".into(), DictItem::Int(channel_count.into())),
        ("Columns".into(), DictItem::Int(bitmap.width.into())),
    ]);
    let parameters = DictItem::Dict { map: row_format };
    stream.dict.insert("DecodeParms".into(), parameters);
    Ok(stream)
}

/// The data of a PNG of `samples`, in which each row holds its differences from what its neighbours
/// predict. A PNG has no inks, but treats any four channels alike.
fn compressed_rows(
    bitmap: &Bitmap,
    channels: Channels,
    samples: &[u8],
) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, bitmap.width, bitmap.height);
    encoder.set_deflate_compression(compression_for(samples, channels.count()));
    encoder.set_color(match channels {
        Channels::Gray => png::ColorType::Grayscale,
        Channels::Rgb => png::ColorType::Rgb,
        Channels::Cmyk => png::ColorType::Rgba,
    });
    encoder.write_header()?.write_image_data(samples)?;

    let mut rows = Vec::with_capacity(file.len());
    let mut chunks = &file[PNG_HEAD_BYTES..];
    while let Some((head, rest)) = chunks.split_first_chunk::<PNG_HEAD_BYTES>() {
        let length = u32::from_be_bytes([head[0], head[1], head[2], head[3]]) as usize;
        if head.ends_with(b"IDAT") {
            rows.extend_from_slice(&rest[..length]);
        }
        chunks = &rest[length + PNG_CHECKSUM_BYTES..];
    }
    Ok(rows)
}

/// An image of the bitmap's size, whose `content` is already compressed as `compression` says.
fn image_stream(
    bitmap: &Bitmap,
    channels: Channels,
    compression: &str,
    content: Vec<u8>,
) -> ExternalStream {
    let color_space = match channels {
        Channels::Gray => "DeviceGray",
        Channels::Rgb => "DeviceRGB",
        Channels::Cmyk => "DeviceCMYK",
    };

    let dict = BTreeMap::from([
        ("Type".into(), pdf_name("XObject")),
        ("Subtype".into(), pdf_name("Image")),
        ("Width".into(), DictItem::Int(bitmap.width.into())),
        ("Height".into(), DictItem::Int(bitmap.height.into())),
        ("BitsPerComponent".into(), DictItem::Int(BITS_PER_SAMPLE)),
        ("ColorSpace".into(), pdf_name(color_space)),
        ("Filter".into(), pdf_name(compression)),
    ]);

    ExternalStream {
        dict,
        content,
        // printpdf must not compress it a second time.
        compress: false,
    }
}

fn pdf_name(text: &str) -> DictItem {
    DictItem::Name(text.into())
}
