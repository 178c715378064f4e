//! Opening a PNG or JPEG file, of which only the header is decoded.

use image::metadata::Orientation;
use image::{ImageDecoder, ImageResult};

use super::bitmap::{Bitmap, BitmapSource, Encoding};
use super::damaged::damaged;
use super::decode::{decoder, is_jpeg};
use super::file_bytes::FileBytes;
use super::jpeg::JpegInfo;
use super::pixels::Channels;
use super::resolution::{Resolution, from_png};
use crate::base::diagnostics::{Place, Result};
use crate::base::limits;
use crate::input::world::Bytes;

/// The bitmap in a file, and what the file says about how it is to be shown.
pub(crate) struct BitmapFile {
    pub bitmap: Bitmap,
    /// What must be done to the stored pixels to set the picture upright.
    pub orientation: Orientation,
    pub resolution: Resolution,
}

impl BitmapFile {
    /// Opens the file called `name`, which the layout first names at `place`.
    pub fn open(bytes: Bytes, name: &str, place: &Place) -> Result<BitmapFile> {
        let header = Header::read(&bytes, name)?;
        let pixel_count = u64::from(header.width) * u64::from(header.height);
        limits::IMAGE_PIXELS.check(pixel_count, name)?;

        let bytes = FileBytes::new(bytes);
        let id = bytes.hash();
        let encoding = match header.format {
            FileFormat::Png => Encoding::Png(bytes),
            FileFormat::Jpeg { inverted } => Encoding::Jpeg { bytes, inverted },
        };

        let channels = header.channels;
        let mut bitmap = Bitmap::new(id, header.width, header.height, channels, encoding);
        bitmap.profile = header.profile.filter(|icc| channels.suit_profile(icc));
        bitmap.source = Some(BitmapSource {
            name: name.to_owned(),
            place: place.clone(),
        });

        Ok(BitmapFile {
            bitmap,
            orientation: header.orientation,
            resolution: header.resolution,
        })
    }
}

/// What a file says before its pixels.
struct Header {
    format: FileFormat,
    width: u32,
    height: u32,
    channels: Channels,
    profile: Option<Vec<u8>>,
    orientation: Orientation,
    resolution: Resolution,
}

/// Which [`Encoding`] a file's bytes are in.
enum FileFormat {
    Png,
    Jpeg { inverted: bool },
}

impl Header {
    fn read(bytes: &[u8], name: &str) -> Result<Header> {
        if !is_jpeg(bytes) {
            let header = Header::from_decoder(bytes).map_err(|error| damaged(name, &error))?;
            return Ok(Header {
                resolution: Resolution::new(from_png(bytes)),
                ..header
            });
        }

        // A JPEG's decoder would copy the whole file just to read its header.
        let jpeg = JpegInfo::scan(bytes).map_err(|cause| damaged(name, &cause))?;
        let header_bytes = &bytes[..jpeg.header_length];
        let header = Header::from_decoder(header_bytes).map_err(|error| damaged(name, &error))?;

        Ok(Header {
            format: FileFormat::Jpeg {
                inverted: jpeg.is_inverted,
            },
            channels: jpeg.channels,
            resolution: Resolution::new(jpeg.resolutions),
            ..header
        })
    }

    /// As much as the `image` crate tells, which knows nothing of CMYK or of resolutions. The
    /// format is left as PNG.
    fn from_decoder(bytes: &[u8]) -> ImageResult<Header> {
        let mut decoder = decoder(bytes)?;

        let channels = if decoder.color_type().has_color() {
            Channels::Rgb
        } else {
            Channels::Gray
        };
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let (width, height) = decoder.dimensions();

        Ok(Header {
            format: FileFormat::Png,
            width,
            height,
            channels,
            profile: decoder.icc_profile().ok().flatten(),
            orientation,
            resolution: Resolution::default(),
        })
    }
}
