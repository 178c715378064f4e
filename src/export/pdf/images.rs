//! Bitmaps as image objects.

use std::collections::BTreeMap;

use printpdf::{DictItem, ExternalStream};

use super::compress::deflate;
use super::scratch::{self, DetachedObject};
use crate::base::diagnostics::Result;
use crate::model::asset::{Bitmap, Channels, Encoding};

/// The predictor that says that each row starts with the number of one of PNG's filters.
const PNG_PREDICTOR: i64 = 15;
/// PNG's filter "up", which gives a row as its difference from the one above.
const FILTER_UP: u8 = 2;

/// A JPEG goes in byte for byte. Any other bitmap is packed without loss.
pub(super) fn encode(bitmap: &Bitmap) -> Result<DetachedObject> {
    let stream = match &bitmap.encoding {
        Encoding::Jpeg { bytes, inverted } => {
            let mut stream = image_stream(bitmap, bitmap.channels, "DCTDecode", bytes.to_vec());
            if *inverted {
                stream.dict.insert("Decode".into(), inverted_cmyk_ranges());
            }
            stream
        }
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

/// Has each of four inks read from 1 down to 0.
fn inverted_cmyk_ranges() -> DictItem {
    let ranges = [1, 0].repeat(4);
    DictItem::Array(ranges.into_iter().map(DictItem::Int).collect())
}

/// The bitmap's colours, with its alpha as a mask if it has any.
fn lossless_image(bitmap: &Bitmap) -> Result<ExternalStream> {
    let pixels = bitmap.pixels()?;
    let mut image = lossless_stream(bitmap, pixels.channels, pixels.samples);

    if let Some(alpha) = pixels.alpha {
        let stream = lossless_stream(bitmap, Channels::Gray, alpha);
        image
            .dict
            .insert("SMask".into(), DictItem::Stream { stream });
    }
    Ok(image)
}

fn lossless_stream(bitmap: &Bitmap, channels: Channels, samples: Vec<u8>) -> ExternalStream {
    let channel_count = channel_count(channels);
    let row_length = bitmap.width as usize * usize::from(channel_count);
    let rows = filter_rows(samples, row_length);
    let mut stream = image_stream(bitmap, channels, "FlateDecode", deflate(&rows));

    let map = BTreeMap::from([
        ("Predictor".into(), DictItem::Int(PNG_PREDICTOR)),
        ("Colors".into(), DictItem::Int(channel_count.into())),
        ("Columns".into(), DictItem::Int(bitmap.width.into())),
    ]);
    let parameters = DictItem::Dict { map };
    stream.dict.insert("DecodeParms".into(), parameters);
    stream
}

/// Each row as its difference from the one above, which packs better. It takes `samples` so that
/// their memory is free before the packing starts.
fn filter_rows(samples: Vec<u8>, row_length: usize) -> Vec<u8> {
    let rows = samples.chunks(row_length);
    let mut filtered = Vec::with_capacity(samples.len() + rows.len());

    let zeros = vec![0; row_length];
    let mut row_above = &zeros[..];

    for row in rows {
        let pairs = row.iter().zip(row_above);
        filtered.push(FILTER_UP);
        filtered.extend(pairs.map(|(sample, above)| sample.wrapping_sub(*above)));
        row_above = row;
    }

    filtered
}

/// An image of the bitmap's size, whose `content` is packed by `filter` already.
fn image_stream(
    bitmap: &Bitmap,
    channels: Channels,
    filter: &str,
    content: Vec<u8>,
) -> ExternalStream {
    let color_space = match channels {
        Channels::Gray => "DeviceGray",
        Channels::Rgb => "DeviceRGB",
        Channels::Cmyk => "DeviceCMYK",
    };

    let dict = BTreeMap::from([
        ("Type".into(), name("XObject")),
        ("Subtype".into(), name("Image")),
        ("Width".into(), DictItem::Int(bitmap.width.into())),
        ("Height".into(), DictItem::Int(bitmap.height.into())),
        ("BitsPerComponent".into(), DictItem::Int(8)),
        ("ColorSpace".into(), name(color_space)),
        ("Filter".into(), name(filter)),
    ]);

    ExternalStream {
        dict,
        content,
        compress: false,
    }
}

fn name(text: &str) -> DictItem {
    DictItem::Name(text.into())
}
