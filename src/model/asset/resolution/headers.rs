//! The resolutions that JPEG and PNG state in their own terms.

use std::io::Cursor;

use png::{Info, PixelDimensions, Unit};

use super::metadata::from_exif;
use super::statement::{CENTIMETRE, INCH, Source, Statement, nearly_whole};
use super::xmp::from_xmp;

const METRES_PER_INCH: f64 = 0.0254;

/// The keyword of the text chunk that holds a PNG's XMP data.
const XMP_KEYWORD: &str = "XML:com.adobe.xmp";

/// The density in a JFIF segment. `data` is what follows the segment's name.
pub(in crate::model::asset) fn from_jfif(data: &[u8]) -> Option<Statement> {
    // The first two bytes are the version.
    let [_, _, unit_code, x_high, x_low, y_high, y_low, ..] = *data else {
        return None;
    };

    let unit = match unit_code {
        0 => None,
        1 => Some(INCH),
        2 => Some(CENTIMETRE),
        _ => return None,
    };

    let across = u16::from_be_bytes([x_high, x_low]);
    let down = u16::from_be_bytes([y_high, y_low]);
    Statement::new(Source::Jfif, across.into(), down.into(), unit)
}

/// All the statements in a PNG file.
pub(in crate::model::asset) fn from_png(bytes: &[u8]) -> Vec<Statement> {
    let Ok(mut reader) = png::Decoder::new(Cursor::new(bytes)).read_info() else {
        return Vec::new();
    };

    // Exif and XMP may follow the pixels, which this skips. Damage there is found in decoding.
    reader.finish().ok();
    let info = reader.info();

    let mut statements = Vec::new();
    statements.extend(info.pixel_dims.and_then(from_phys));
    statements.extend(info.exif_metadata.as_deref().and_then(from_exif));
    statements.extend(xmp_text(info).and_then(|text| from_xmp(text.as_bytes())));
    statements
}

fn from_phys(density: PixelDimensions) -> Option<Statement> {
    let across = f64::from(density.xppu);
    let down = f64::from(density.yppu);
    if density.unit != Unit::Meter {
        return Statement::new(Source::Phys, across, down, None);
    }

    let statement = Statement::new(
        Source::Phys,
        nearly_whole(across * METRES_PER_INCH),
        nearly_whole(down * METRES_PER_INCH),
        Some(INCH),
    )?;
    Some(statement.in_steps_of(METRES_PER_INCH))
}

fn xmp_text(info: &Info) -> Option<String> {
    let mut chunks = info.utf8_text.iter();
    let mut chunk = chunks.find(|chunk| chunk.keyword == XMP_KEYWORD)?.clone();

    // Unpacking it first holds the text to the crate's limit on its size.
    chunk.decompress_text().ok()?;
    chunk.get_text().ok()
}
