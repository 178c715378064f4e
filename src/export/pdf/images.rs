//! Bitmaps as a PDF's image objects.

use std::collections::BTreeMap;

use printpdf::{DictItem, ExternalStream};

use super::compress::deflate;
use super::scratch::{self, DetachedObject};
use crate::base::diagnostics::Result;
use crate::model::asset::{Bitmap, Channels, Encoding};

const BITS_PER_SAMPLE: i64 = 8;

/// PDF's name for the compression of a JPEG.
const JPEG_COMPRESSION: &str = "DCTDecode";
/// PDF's name for deflate.
const DEFLATE_COMPRESSION: &str = "FlateDecode";

/// This predictor tells a reader that rows are stored as in a PNG: each starts with a byte that
/// says how its samples are written.
const PNG_PREDICTOR: i64 = 15;
/// A row that starts with this byte holds its differences from the row above. PNG calls that "up".
const ROW_OF_DIFFERENCES: u8 = 2;

/// A JPEG goes in byte for byte. Any other bitmap is compressed without loss.
pub(super) fn encode(bitmap: &Bitmap) -> Result<DetachedObject> {
    let stream = match &bitmap.encoding {
        Encoding::Jpeg {
            bytes,
            inverted: false,
        } => jpeg_image(bitmap, bytes),
        Encoding::Jpeg {
            bytes,
            inverted: true,
        } => with_inks_inverted(jpeg_image(bitmap, bytes)),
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

fn jpeg_image(bitmap: &Bitmap, file: &[u8]) -> ExternalStream {
    image_stream(bitmap, bitmap.channels, JPEG_COMPRESSION, file.to_vec())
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
    let mut image = lossless_stream(bitmap, pixels.channels, pixels.samples);

    if let Some(alpha) = pixels.alpha {
        let stream = lossless_stream(bitmap, Channels::Gray, alpha);
        let soft_mask = DictItem::Stream { stream };
        image.dict.insert("SMask".into(), soft_mask);
    }

    Ok(image)
}

/// One image of the bitmap's size, from `samples` of either its colours or its alpha.
fn lossless_stream(bitmap: &Bitmap, channels: Channels, samples: Vec<u8>) -> ExternalStream {
    let channel_count = channel_count(channels);
    let row_length = bitmap.width as usize * usize::from(channel_count);
    let rows = rows_as_differences(samples, row_length);
    let mut stream = image_stream(bitmap, channels, DEFLATE_COMPRESSION, deflate(&rows));

    // A reader needs these to add the differences up again.
    let row_format = BTreeMap::from([
        ("Predictor".into(), DictItem::Int(PNG_PREDICTOR)),
        ("Colors".into(), DictItem::Int(channel_count.into())),
        ("Columns".into(), DictItem::Int(bitmap.width.into())),
    ]);
    let parameters = DictItem::Dict { map: row_format };
    stream.dict.insert("DecodeParms".into(), parameters);
    stream
}

/// Each row as its difference from the one above, which compresses better. This consumes
/// `samples`, so that their memory is free before the compression starts.
fn rows_as_differences(samples: Vec<u8>, row_length: usize) -> Vec<u8> {
    let rows = samples.chunks(row_length);
    let mut differences = Vec::with_capacity(samples.len() + rows.len());

    let zeros = vec![0; row_length];
    let mut row_above = &zeros[..];

    for row in rows {
        let pairs = row.iter().zip(row_above);
        differences.push(ROW_OF_DIFFERENCES);
        differences.extend(pairs.map(|(sample, above)| sample.wrapping_sub(*above)));
        row_above = row;
    }

    differences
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
