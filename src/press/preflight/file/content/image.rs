//! An image in a PDF: its resolution, and how much ink it takes.

use kurbo::Affine;
use lopdf::{Document, Object, Stream};
use memchr::memmem;

use super::color_space::{ColorSpace, Inking};
use super::samples::{decoded, shares};
use crate::base::diagnostics::{Place, Result};
use crate::model::asset::{BitmapFile, Channels, Encoding, unpacked};
use crate::press::preflight::file::objects::{follow, numbers};

const POINTS_PER_INCH: f64 = 72.0;

/// In JPEG 2000, the number of components follows this far after the name of the header's box, or
/// after the marker that begins a bare stream.
const COMPONENT_COUNTS: [(&[u8], usize); 2] = [(b"ihdr", 13), (b"\xff\x4f\xff\x51", 41)];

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
    /// It is `None` if the resolution does not matter. The detail may all be in the image's mask.
    pub fn ppi(&self, matrix: Affine) -> Option<f64> {
        let masks = ["SMask", "Mask"].into_iter().filter_map(|key| {
            let stream = self.get(key, key)?.as_stream().ok()?;
            PdfImage { stream, ..*self }.own_ppi(matrix)
        });
        masks.chain(self.own_ppi(matrix)).reduce(f64::max)
    }

    fn own_ppi(&self, matrix: Affine) -> Option<f64> {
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
        self.stream.dict.has(b"SMask") || self.integer("SMaskInData", "SMaskInData") > Some(0)
    }

    pub fn is_inline(&self) -> bool {
        !self.stream.dict.has(b"Subtype")
    }

    /// A stencil has no colour space, and paints with the colour for filling.
    pub fn color_space(&self) -> Option<&'a Object> {
        self.get("ColorSpace", "CS")
    }

    pub fn is_jpeg_2000(&self) -> bool {
        self.last_filter() == Some(b"JPXDecode")
    }

    /// The colour space that a JPEG 2000 image has in its own data.
    pub fn own_color_space(&self) -> Option<ColorSpace> {
        let data = &self.stream.content;
        let count = COMPONENT_COUNTS
            .into_iter()
            .find_map(|(mark, offset)| data.get(memmem::find(data, mark)? + offset));
        Some(ColorSpace::of_device(usize::from(
            *count.filter(|_| self.is_jpeg_2000())?,
        )))
    }

    /// The most ink in any pixel in percent, or `None` if its samples are not of a kind that we
    /// read. `name` is that of the file.
    pub fn peak_ink(&self, inking: &Inking, name: &str) -> Result<Option<f32>> {
        let bits = self
            .integer("BitsPerComponent", "BPC")
            .unwrap_or(8)
            .clamp(1, 16) as usize;
        let Some(samples) = self.samples(name)? else {
            return Ok(None);
        };

        let (component_count, mut ranges) = match inking {
            Inking::Plates(prints) => (prints.len().max(1), Vec::new()),
            // Half a step keeps an index from being rounded down to the one before.
            _ => (1, vec![0.5, (1 << bits) as f64 - 0.5]),
        };
        if let Some(Object::Array(given)) = self.get("Decode", "D") {
            ranges = numbers(self.document, given);
        }

        let row_samples = self.width() as usize * component_count;
        let mut peak = None;
        let mut row = Vec::new();
        for bytes in samples.chunks((row_samples * bits).div_ceil(8)) {
            let of_row = shares(bytes, bits)
                .take(row_samples)
                .zip((0..component_count).cycle());
            row.clear();
            row.extend(of_row.map(|(share, index)| decoded(share, index, &ranges)));

            let totals = row
                .chunks(component_count)
                .filter_map(|color| inking.total(color));
            peak = totals.chain(peak).reduce(f32::max);
        }
        Ok(peak)
    }

    fn samples(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match self.last_filter() {
            Some(b"DCTDecode") => self.jpeg_samples(name),
            Some(b"JPXDecode" | b"JBIG2Decode" | b"CCITTFaxDecode") => Ok(None),
            _ => unpacked(self.stream, name).map(Some),
        }
    }

    fn jpeg_samples(&self, name: &str) -> Result<Option<Vec<u8>>> {
        // Any filters before the last only wrap the JPEG file.
        let mut wrapped = self.stream.clone();
        let mut wrappers = self.stream.filters().unwrap_or_default();
        wrappers.pop();
        let wrappers: Vec<Object> = wrappers
            .into_iter()
            .map(|filter| Object::Name(filter.to_vec()))
            .collect();
        wrapped.dict.set("Filter", wrappers);

        let place = Place::row(&name.into(), 1);
        let bitmap = BitmapFile::open(unpacked(&wrapped, name)?.into(), name, &place)?.bitmap;
        let mut pixels = bitmap.pixels()?;

        // `pixels` undoes the inversion in Adobe's files, which a PDF leaves to its Decode array.
        if matches!(bitmap.encoding, Encoding::Jpeg { inverted: true, .. }) {
            pixels
                .samples
                .iter_mut()
                .for_each(|sample| *sample = !*sample);
        }
        Ok((pixels.channels == Channels::Cmyk).then_some(pixels.samples))
    }

    fn last_filter(&self) -> Option<&'a [u8]> {
        self.stream.filters().unwrap_or_default().pop()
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
