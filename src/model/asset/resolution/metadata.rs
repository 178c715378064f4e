//! The resolutions in Exif data and in Photoshop's resources.

use exif::{Exif, In, Rational, Tag, Value};

use super::statement::{CENTIMETRE, INCH, Source, Statement, nearly_whole};

/// TIFF's codes for the unit of a resolution. Where none is given, it is the inch.
const TIFF_NO_UNIT: u32 = 1;
const TIFF_INCH: u32 = 2;
const TIFF_CENTIMETRE: u32 = 3;

/// The number of the Photoshop resource that holds the resolution.
const RESOLUTION_INFO: u16 = 1005;

/// Photoshop's figures have 16 bits after the point.
const FIXED_POINT_ONE: f64 = 65_536.0;

/// A resolution in TIFF's terms, which Exif and XMP share.
#[derive(Default)]
pub(super) struct TiffResolution {
    pub across: Option<f64>,
    pub down: Option<f64>,
    pub unit_code: Option<u32>,
}

impl TiffResolution {
    pub fn statement(&self, source: Source) -> Option<Statement> {
        let mut across = self.across.or(self.down)?;
        let mut down = self.down.unwrap_or(across);

        let unit = match self.unit_code.unwrap_or(TIFF_INCH) {
            TIFF_NO_UNIT => None,
            TIFF_INCH => Some(INCH),
            TIFF_CENTIMETRE => Some(CENTIMETRE),
            _ => return None,
        };
        if unit == Some(INCH) {
            across = nearly_whole(across);
            down = nearly_whole(down);
        }

        // A program that writes a whole number may have rounded it. Any other figure is exact.
        let step = if across.fract() == 0.0 { 1.0 } else { 0.0 };
        Some(Statement::new(source, across, down, unit)?.in_steps_of(step))
    }
}

/// The resolution of the main picture in Exif `data`, and not that of its thumbnail.
pub(in crate::model::asset) fn from_exif(data: &[u8]) -> Option<Statement> {
    // Editors often break the parts that only the camera's maker understands.
    let exif = exif::Reader::new()
        .continue_on_error(true)
        .read_raw(data.to_vec())
        .or_else(|error| error.distill_partial_result(drop))
        .ok()?;

    let unit = exif.get_field(Tag::ResolutionUnit, In::PRIMARY);
    let resolution = TiffResolution {
        across: exif_figure(&exif, Tag::XResolution),
        down: exif_figure(&exif, Tag::YResolution),
        unit_code: unit.and_then(|field| field.value.get_uint(0)),
    };
    resolution.statement(Source::Exif)
}

fn exif_figure(exif: &Exif, tag: Tag) -> Option<f64> {
    match &exif.get_field(tag, In::PRIMARY)?.value {
        Value::Rational(fractions) => fractions.first().map(Rational::to_f64),
        other => other.get_uint(0).map(f64::from),
    }
}

/// The resolution among Photoshop's `resources`. It is in pixels to the inch, whichever unit the
/// resource says that Photoshop shows it in.
pub(in crate::model::asset) fn from_photoshop(resources: &[u8]) -> Option<Statement> {
    // Each axis has four bytes for its figure, and four for the units that it is shown in.
    let data = find_resource(resources, RESOLUTION_INFO)?;
    let across = fixed_point_dpi(data)?;
    let down = fixed_point_dpi(data.get(8..)?)?;

    let statement = Statement::new(Source::Photoshop, across, down, Some(INCH))?;
    Some(statement.in_steps_of(1.0 / FIXED_POINT_ONE))
}

fn fixed_point_dpi(bytes: &[u8]) -> Option<f64> {
    let stored = u32::from_be_bytes(*bytes.first_chunk()?);
    Some(nearly_whole(f64::from(stored) / FIXED_POINT_ONE))
}

/// The data of the resource with the `wanted` number. Each resource has a number, a name and data,
/// of which the last two start with their length and are padded to an even one.
fn find_resource(mut resources: &[u8], wanted: u16) -> Option<&[u8]> {
    loop {
        let (number, named) = resources.strip_prefix(b"8BIM")?.split_first_chunk()?;
        let name_length = 1 + usize::from(*named.first()?);

        let after_name = named.get(name_length.next_multiple_of(2)..)?;
        let (length, rest) = after_name.split_first_chunk()?;
        let data = rest.get(..u32::from_be_bytes(*length) as usize)?;

        if u16::from_be_bytes(*number) == wanted {
            return Some(data);
        }
        resources = rest.get(data.len().next_multiple_of(2)..)?;
    }
}
