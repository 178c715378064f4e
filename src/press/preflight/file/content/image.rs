//! An image in a PDF: its resolution, and how much ink it takes.

use kurbo::Affine;
use lopdf::{Document, Object, Stream};

use crate::base::diagnostics::{Place, Result};
use crate::model::asset::{BitmapFile, Channels, Encoding, unpacked};
use crate::press::preflight::file::objects::{follow, numbers};

const POINTS_PER_INCH: f64 = 72.0;

/// One percent of ink, as an 8-bit sample.
const LEVELS_PER_PERCENT: f32 = 2.55;

/// The sum of four samples that are all at their highest.
const ALL_INKS_FULL: u32 = 4 * 255;

/// An image that is an object of its own, or is written inline.
pub(super) struct PdfImage<'a> {
    pub document: &'a Document,
    pub stream: &'a Stream,
}

impl<'a> PdfImage<'a> {
    pub fn pixel_count(&self) -> i64 {
        self.width().saturating_mul(self.height())
    }

    /// The pixels to the inch along the coarser side, when `matrix` places the image on the page.
    /// It is `None` if the resolution does not matter.
    pub fn ppi(&self, matrix: Affine) -> Option<f64> {
        let width = self.width();
        let height = self.height();

        // A single row or column is a way to paint a colour or a blend.
        if width == 1 || height == 1 {
            return None;
        }

        // An image fills the unit square, whose sides go to (a, b) and (c, d).
        let [a, b, c, d, ..] = matrix.as_coeffs();
        let ppi_across = width as f64 * POINTS_PER_INCH / a.hypot(b);
        let ppi_down = height as f64 * POINTS_PER_INCH / c.hypot(d);
        let ppi = ppi_across.min(ppi_down);

        if ppi.is_finite() { Some(ppi) } else { None }
    }

    pub fn has_soft_mask(&self) -> bool {
        self.stream.dict.has(b"SMask")
    }

    pub fn is_inline(&self) -> bool {
        !self.stream.dict.has(b"Subtype")
    }

    /// A stencil has no colour space, and paints with the colour for filling.
    pub fn color_space(&self) -> Option<&'a Object> {
        self.get("ColorSpace", "CS")
    }

    /// The most ink in any pixel of a CMYK image, in percent, or `None` if its samples are not of a
    /// kind that we read. `name` is that of the file.
    pub fn peak_ink(&self, name: &str) -> Result<Option<f32>> {
        if self.integer("BitsPerComponent", "BPC") != Some(8) {
            return Ok(None);
        }

        let inks = match self.stream.filters().unwrap_or_default()[..] {
            [b"DCTDecode"] => self.jpeg_inks(name)?,
            [.., b"JPXDecode" | b"DCTDecode"] => None,
            _ => Some(InkSamples {
                samples: unpacked(self.stream, name)?,
                is_inverted: self.is_decoded_inverted(),
            }),
        };

        Ok(inks.and_then(|inks| inks.peak_percent()))
    }

    fn jpeg_inks(&self, name: &str) -> Result<Option<InkSamples>> {
        let place = Place::row(&name.into(), 1);
        let bitmap = BitmapFile::open(self.stream.content.clone().into(), name, &place)?.bitmap;

        let pixels = bitmap.pixels()?;
        if pixels.channels != Channels::Cmyk {
            return Ok(None);
        }

        // `pixels` undoes the inversion in Adobe's files, which a PDF leaves to its Decode array.
        let was_inverted = matches!(bitmap.encoding, Encoding::Jpeg { inverted: true, .. });
        Ok(Some(InkSamples {
            samples: pixels.samples,
            is_inverted: self.is_decoded_inverted() != was_inverted,
        }))
    }

    /// Whether the Decode array says that a sample of 0 is full ink.
    fn is_decoded_inverted(&self) -> bool {
        match self.get("Decode", "D") {
            Some(Object::Array(ranges)) => numbers(self.document, ranges).first() == Some(&1.0),
            _ => false,
        }
    }

    fn width(&self) -> i64 {
        self.integer("Width", "W").unwrap_or(1).max(1)
    }

    fn height(&self) -> i64 {
        self.integer("Height", "H").unwrap_or(1).max(1)
    }

    fn integer(&self, key: &str, short_key: &str) -> Option<i64> {
        self.get(key, short_key)?.as_i64().ok()
    }

    /// The value of `key`, for which an inline image may write `short_key`.
    fn get(&self, key: &str, short_key: &str) -> Option<&'a Object> {
        let dictionary = &self.stream.dict;
        follow(self.document, dictionary, &[key])
            .or_else(|| follow(self.document, dictionary, &[short_key]))
    }
}

/// The pixels of a CMYK image, with four bytes to each.
struct InkSamples {
    samples: Vec<u8>,
    /// Whether 255 stands for no ink.
    is_inverted: bool,
}

impl InkSamples {
    fn peak_percent(&self) -> Option<f32> {
        let (pixels, _) = self.samples.as_chunks::<4>();
        let peak = pixels.iter().map(|pixel| self.total(pixel)).max()?;

        Some(peak as f32 / LEVELS_PER_PERCENT)
    }

    fn total(&self, pixel: &[u8; 4]) -> u32 {
        let sum: u32 = pixel.iter().copied().map(u32::from).sum();

        if self.is_inverted {
            ALL_INKS_FULL - sum
        } else {
            sum
        }
    }
}
