//! What must be known of a JPEG file to pass it into a PDF unchanged, and the inks of a CMYK one.

use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale};

use super::pixels::{Channels, Pixels};
use super::resolution::{Statement, from_exif, from_jfif, from_photoshop, from_xmp};

/// The codes of markers. In a file, each follows a byte of [`PREFIX`](marker::PREFIX).
mod marker {
    pub const PREFIX: u8 = 0xff;

    /// Stands for a byte of 0xff within compressed data, and is no marker at all.
    pub const STUFFED: u8 = 0x00;
    pub const TEMPORARY: u8 = 0x01;
    pub const BASELINE_FRAME: u8 = 0xc0;
    pub const PROGRESSIVE_FRAME: u8 = 0xc2;
    pub const HUFFMAN_TABLES: u8 = 0xc4;
    pub const EXTENSION: u8 = 0xc8;
    pub const ARITHMETIC_TABLES: u8 = 0xcc;
    pub const LAST_FRAME: u8 = 0xcf;
    pub const FIRST_RESTART: u8 = 0xd0;
    pub const LAST_RESTART: u8 = 0xd7;
    pub const END_OF_IMAGE: u8 = 0xd9;
    pub const START_OF_SCAN: u8 = 0xda;
    pub const JFIF: u8 = 0xe0;
    pub const EXIF_OR_XMP: u8 = 0xe1;
    pub const PHOTOSHOP: u8 = 0xed;
    pub const ADOBE: u8 = 0xee;
    pub const COMMENT: u8 = 0xfe;
}

const CUT_OFF: &str = "the file ends too early";
const CORRUPT: &str = "its compressed data is corrupt";
const UNSUPPORTED: &str =
    "it is a kind of JPEG that a PDF cannot hold: 12-bit, lossless or arithmetic";

/// A JPEG's width and height are numbers of 16 bits.
const MAX_SIDE: usize = 1 << 16;

/// What the markers of a JPEG file say.
pub(super) struct JpegInfo {
    pub channels: Channels,
    /// Whether 255 stands for no ink, as it does in Adobe's CMYK files.
    pub is_inverted: bool,
    /// What the file says of its resolution.
    pub resolutions: Vec<Statement>,
    /// How many bytes come before the first compressed data.
    pub header_length: usize,
}

impl JpegInfo {
    /// Follows the file's markers to its end, which finds a cut-off file without the cost of
    /// decoding. The error says what is wrong with the file.
    pub fn scan(bytes: &[u8]) -> Result<JpegInfo, &'static str> {
        let mut info = JpegInfo {
            channels: Channels::Rgb,
            is_inverted: false,
            resolutions: Vec::new(),
            header_length: 0,
        };

        // The first two bytes are the marker that starts every JPEG.
        let mut position = 2;
        loop {
            position = next_marker(bytes, position).ok_or(CUT_OFF)?;
            let code = *bytes.get(position).ok_or(CUT_OFF)?;
            if code == marker::END_OF_IMAGE && info.header_length > 0 {
                break;
            }
            if stands_alone(code) {
                continue;
            }
            if !starts_segment(code) {
                return Err(CORRUPT);
            }

            let segment = Segment::at(bytes, position).ok_or(CUT_OFF)?;
            info.read_segment(code, &segment)?;
            position = segment.end;
        }

        info.is_inverted &= info.channels == Channels::Cmyk;
        Ok(info)
    }

    fn read_segment(&mut self, code: u8, segment: &Segment) -> Result<(), &'static str> {
        match code {
            marker::ADOBE if segment.data.starts_with(b"Adobe") => self.is_inverted = true,
            marker::START_OF_SCAN if self.header_length == 0 => self.header_length = segment.end,
            _ if starts_frame(code) => {
                self.channels = frame_channels(code, segment.data).ok_or(UNSUPPORTED)?;
            }
            _ => self
                .resolutions
                .extend(stated_resolution(code, segment.data)),
        }

        Ok(())
    }
}

/// The data that belongs to a marker.
struct Segment<'a> {
    data: &'a [u8],
    /// The position in the file that follows the data.
    end: usize,
}

impl Segment<'_> {
    /// The segment of the marker whose code is at `position`, or `None` if it is cut off.
    fn at(bytes: &[u8], position: usize) -> Option<Segment<'_>> {
        // The length counts its own two bytes.
        let start = position + 1;
        let length = u16::from_be_bytes(*bytes.get(start..)?.first_chunk()?);
        let end = start + usize::from(length);

        let data = bytes.get(start + 2..end)?;
        Some(Segment { data, end })
    }
}

/// The position of the code of the first marker from `start` on.
fn next_marker(bytes: &[u8], start: usize) -> Option<usize> {
    let offset = memchr::memchr(marker::PREFIX, bytes.get(start..)?)?;
    Some(start + offset + 1)
}

/// Whether a code has no segment after it. A second prefix is only padding.
fn stands_alone(code: u8) -> bool {
    matches!(code, marker::STUFFED | marker::TEMPORARY | marker::PREFIX)
        || (marker::FIRST_RESTART..=marker::LAST_RESTART).contains(&code)
}

fn starts_segment(code: u8) -> bool {
    (marker::BASELINE_FRAME..=marker::LAST_FRAME).contains(&code)
        || (marker::START_OF_SCAN..=marker::COMMENT).contains(&code)
}

/// Whether a code begins the header of a frame. Three codes in their range mean something else.
fn starts_frame(code: u8) -> bool {
    (marker::BASELINE_FRAME..=marker::LAST_FRAME).contains(&code)
        && !matches!(
            code,
            marker::HUFFMAN_TABLES | marker::EXTENSION | marker::ARITHMETIC_TABLES
        )
}

/// The channels of a frame, or `None` if a PDF cannot hold a frame of its kind.
fn frame_channels(code: u8, header: &[u8]) -> Option<Channels> {
    // The four bytes in between are the height and the width.
    let [bits_per_sample, _, _, _, _, channel_count, ..] = *header else {
        return None;
    };
    if code > marker::PROGRESSIVE_FRAME || bits_per_sample != 8 {
        return None;
    }

    match channel_count {
        1 => Some(Channels::Gray),
        3 => Some(Channels::Rgb),
        4 => Some(Channels::Cmyk),
        _ => None,
    }
}

/// The resolution in a segment, whose `data` starts with the name of its kind.
fn stated_resolution(code: u8, data: &[u8]) -> Option<Statement> {
    match code {
        marker::JFIF => from_jfif(data.strip_prefix(b"JFIF\0")?),
        marker::PHOTOSHOP => from_photoshop(data.strip_prefix(b"Photoshop 3.0\0")?),
        marker::EXIF_OR_XMP => match data.strip_prefix(b"Exif\0\0") {
            Some(exif) => from_exif(exif),
            None => from_xmp(data.strip_prefix(b"http://ns.adobe.com/xap/1.0/\0")?),
        },
        _ => None,
    }
}

fn options_for_any_size() -> DecoderOptions {
    DecoderOptions::default()
        .set_max_width(MAX_SIDE)
        .set_max_height(MAX_SIDE)
}

/// The pixels of a grey or RGB file at a half, a quarter or an eighth of its size, and the divisor
/// for that, which is at most `most`. The decoder skips the detail that they have no room for.
pub(super) fn decode_smaller(
    bytes: &[u8],
    channels: Channels,
    most: u32,
) -> Result<(Pixels, u32), DecodeErrors> {
    let (scale, divisor) = match most {
        8.. => (JpegScale::Eighth, 8),
        4.. => (JpegScale::Quarter, 4),
        _ => (JpegScale::Half, 2),
    };
    let space = match channels {
        Channels::Gray => ColorSpace::Luma,
        _ => ColorSpace::RGB,
    };

    let options = options_for_any_size()
        .set_strict_mode(false)
        .jpeg_set_out_colorspace(space)
        .jpeg_set_scale(scale);
    let samples = JpegDecoder::new_with_options(ZCursor::new(bytes), options).decode()?;
    Ok((Pixels::opaque(channels, samples), divisor))
}

/// The four samples of each pixel of a CMYK file, which the `image` crate would turn into RGB.
pub(super) fn decode_inks(bytes: &[u8]) -> Result<Vec<u8>, DecodeErrors> {
    let options = options_for_any_size();

    let mut header_decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    header_decoder.decode_headers()?;
    let stored_space = header_decoder
        .input_colorspace()
        .unwrap_or(ColorSpace::CMYK);

    // Asking for the colour space that is stored keeps the decoder from converting it.
    let options = options.jpeg_set_out_colorspace(stored_space);
    let mut samples = JpegDecoder::new_with_options(ZCursor::new(bytes), options).decode()?;

    if stored_space == ColorSpace::YCCK {
        let (pixels, _) = samples.as_chunks_mut::<4>();
        for pixel in pixels {
            *pixel = ycck_to_cmyk(*pixel);
        }
    }

    Ok(samples)
}

/// YCCK holds cyan, magenta and yellow as their opposites, in YCbCr with the weights of JFIF.
fn ycck_to_cmyk([luma, blue_chroma, red_chroma, black]: [u8; 4]) -> [u8; 4] {
    let luma = f32::from(luma);
    let blue_chroma = f32::from(blue_chroma) - 128.0;
    let red_chroma = f32::from(red_chroma) - 128.0;

    let red = luma + 1.402 * red_chroma;
    let green = luma - 0.344_136 * blue_chroma - 0.714_136 * red_chroma;
    let blue = luma + 1.772 * blue_chroma;

    [opposite(red), opposite(green), opposite(blue), black]
}

fn opposite(level: f32) -> u8 {
    u8::MAX - level.round() as u8
}
