//! Bitmaps as image objects.

use printpdf::{DictItem, ExternalStream, ExternalXObject, PdfDocument};

use super::{Foreign, deflate, failure, through_printpdf};
use crate::base::diagnostics::Result;
use crate::model::asset::{Bitmap, Channels, Encoding};

fn name(text: &str) -> DictItem {
    DictItem::Name(text.into())
}

fn entries<const N: usize>(
    pairs: [(&str, DictItem); N],
) -> std::collections::BTreeMap<String, DictItem> {
    pairs
        .into_iter()
        .map(|(key, value)| (key.to_owned(), value))
        .collect()
}

/// As an external object, since printpdf would resample and recompress an image of its own.
pub(super) fn encode(bitmap: &Bitmap) -> Result<Foreign> {
    let mut stream = match &bitmap.encoding {
        Encoding::Jpeg { bytes, inverted } => {
            let mut stream = image(bitmap, bitmap.channels, "DCTDecode", bytes.to_vec());
            if *inverted {
                stream.dict.insert(
                    "Decode".into(),
                    DictItem::Array([1, 0].repeat(4).into_iter().map(DictItem::Int).collect()),
                );
            }
            stream
        }
        Encoding::Png(_) | Encoding::Raw(_) | Encoding::Lazy(_) => {
            let pixels = bitmap.pixels()?;
            let mut stream = lossless(bitmap, pixels.channels, pixels.samples);
            if let Some(alpha) = pixels.alpha {
                stream.dict.insert(
                    "SMask".into(),
                    DictItem::Stream {
                        stream: lossless(bitmap, Channels::Gray, alpha),
                    },
                );
            }
            stream
        }
    };
    // printpdf would copy the data twice, so it joins the object afterwards.
    let content = std::mem::take(&mut stream.content);
    let mut scratch = PdfDocument::new("");
    scratch.add_xobject(&ExternalXObject {
        stream,
        width: None,
        height: None,
        dpi: None,
    });
    let (mut document, page) = through_printpdf(scratch, vec![])?;
    let listed = ["Resources", "XObject"].iter().try_fold(
        document.get_dictionary(page).map_err(failure)?,
        |parent, key| {
            parent
                .get_deref(key.as_bytes(), &document)
                .and_then(lopdf::Object::as_dict)
                .map_err(failure)
        },
    )?;
    let root = listed
        .iter()
        .next()
        .and_then(|(_, image)| image.as_reference().ok());
    let mut image = root
        .and_then(|id| document.objects.remove(&id))
        .ok_or_else(|| failure("an image is missing"))?;
    image.as_stream_mut().map_err(failure)?.set_content(content);
    Ok(Foreign::Within(Box::new(document), image))
}

fn image(bitmap: &Bitmap, channels: Channels, filter: &str, content: Vec<u8>) -> ExternalStream {
    let space = match channels {
        Channels::Gray => "DeviceGray",
        Channels::Rgb => "DeviceRGB",
        Channels::Cmyk => "DeviceCMYK",
    };
    let dict = entries([
        ("Type", name("XObject")),
        ("Subtype", name("Image")),
        ("Width", DictItem::Int(bitmap.width.into())),
        ("Height", DictItem::Int(bitmap.height.into())),
        ("BitsPerComponent", DictItem::Int(8)),
        ("ColorSpace", name(space)),
        ("Filter", name(filter)),
    ]);
    ExternalStream {
        dict,
        content,
        compress: false,
    }
}

/// Each row as its difference from the one above (PNG's predictor "up"), deflated.
fn lossless(bitmap: &Bitmap, channels: Channels, samples: Vec<u8>) -> ExternalStream {
    let length = bitmap.width as usize * channels as usize;
    let (blank, mut rows) = (
        vec![0; length],
        Vec::with_capacity(samples.len() + bitmap.height as usize),
    );
    for (row, above) in samples
        .chunks(length)
        .zip([&blank[..]].into_iter().chain(samples.chunks(length)))
    {
        rows.push(2);
        rows.extend(
            row.iter()
                .zip(above)
                .map(|(sample, above)| sample.wrapping_sub(*above)),
        );
    }
    drop(samples);
    let mut stream = image(bitmap, channels, "FlateDecode", deflate(&rows));
    let map = entries([
        ("Predictor", DictItem::Int(15)),
        ("Colors", DictItem::Int(channels as i64)),
        ("Columns", DictItem::Int(bitmap.width.into())),
    ]);
    stream
        .dict
        .insert("DecodeParms".into(), DictItem::Dict { map });
    stream
}
