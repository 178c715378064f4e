//! What must be known of a JPEG file to pass it into a PDF unchanged.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::Channels;
use crate::base::length::Length;

pub(super) struct Survey {
    pub channels: Channels,
    pub inverted: bool,
    pub pixel: Option<Length>,
    /// Up to the first compressed data.
    pub header_length: usize,
}

/// Follows the file's markers to its end, which finds a cut-off file without the cost of decoding.
pub(super) fn survey(bytes: &[u8]) -> Result<Survey, &'static str> {
    const CUT_OFF: &str = "the file ends too early";
    let mut found = Survey {
        channels: Channels::Rgb,
        inverted: false,
        pixel: None,
        header_length: 0,
    };
    let mut at = 2;
    loop {
        at += memchr::memchr(0xff, bytes.get(at..).ok_or(CUT_OFF)?).ok_or(CUT_OFF)? + 1;
        let marker = *bytes.get(at).ok_or(CUT_OFF)?;
        match marker {
            0xd9 if found.header_length > 0 => break,
            0x00 | 0x01 | 0xd0..=0xd7 | 0xff => continue,
            0xc0..=0xd7 | 0xda..=0xfe => {}
            _ => return Err("its compressed data is corrupt"),
        }
        let length = bytes
            .get(at + 1..at + 3)
            .map(|two| usize::from(two[0]) << 8 | usize::from(two[1]));
        let end = at + 1 + length.ok_or(CUT_OFF)?;
        match (marker, bytes.get(at + 3..end).ok_or(CUT_OFF)?) {
            (0xc0..=0xc2, [8, _, _, _, _, 1, ..]) => found.channels = Channels::Gray,
            (0xc0..=0xc2, [8, _, _, _, _, 3, ..]) => found.channels = Channels::Rgb,
            (0xc0..=0xc2, [8, _, _, _, _, 4, ..]) => found.channels = Channels::Cmyk,
            (0xc0..=0xc3 | 0xc5..=0xc7 | 0xc9..=0xcb | 0xcd..=0xcf, _) => {
                return Err(
                    "it is a kind of JPEG that a PDF cannot hold: 12-bit, lossless or arithmetic",
                );
            }
            (
                0xe0,
                [
                    b'J',
                    b'F',
                    b'I',
                    b'F',
                    0,
                    _,
                    _,
                    unit @ (1 | 2),
                    high,
                    low,
                    ..,
                ],
            ) if high | low != 0 => {
                let unit = if *unit == 1 {
                    Length::from_inches(1.0)
                } else {
                    Length::from_mm(10.0)
                };
                found.pixel = Some(unit / f64::from(u16::from_be_bytes([*high, *low])));
            }
            (0xee, [b'A', b'd', b'o', b'b', b'e', ..]) => found.inverted = true,
            (0xda, _) if found.header_length == 0 => found.header_length = end,
            _ => {}
        }
        at = end;
    }
    found.inverted &= found.channels == Channels::Cmyk;
    Ok(found)
}

/// The inks of a CMYK file, which the `image` crate would turn into RGB.
pub(super) fn inks(
    bytes: &[u8],
    inverted: bool,
) -> Result<Vec<u8>, zune_jpeg::errors::DecodeErrors> {
    let options = DecoderOptions::default()
        .set_max_width(1 << 16)
        .set_max_height(1 << 16);
    let mut probe = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    probe.decode_headers()?;
    let space = probe.input_colorspace().unwrap_or(ColorSpace::CMYK);
    let mut samples =
        JpegDecoder::new_with_options(ZCursor::new(bytes), options.jpeg_set_out_colorspace(space))
            .decode()?;
    if space == ColorSpace::YCCK {
        for pixel in samples.as_chunks_mut::<4>().0 {
            let [y, cb, cr] = [
                f32::from(pixel[0]),
                f32::from(pixel[1]) - 128.0,
                f32::from(pixel[2]) - 128.0,
            ];
            let rgb = [
                y + 1.402 * cr,
                y - 0.344_136 * cb - 0.714_136 * cr,
                y + 1.772 * cb,
            ];
            pixel[..3].copy_from_slice(&rgb.map(|level| 255 - level.round() as u8));
        }
    }
    if inverted {
        samples
            .iter_mut()
            .for_each(|sample| *sample = 255 - *sample);
    }
    Ok(samples)
}
