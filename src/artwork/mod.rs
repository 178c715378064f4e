//! Image files as frames.

mod pdf;
mod svg;
mod svg_colors;
mod svg_frame;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use kurbo::Affine;

use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::plane::rect_to_rect;
use crate::input::world::Bytes;
use crate::input::world::World;
use crate::model::asset::{Bitmap, Pose};
use crate::model::frame::{Frame, Group, Item, UNIT};
use crate::model::text::Fonts;

/// The resolution of a picture that does not state its own.
const ASSUMED_DPI: f64 = 300.0;

/// A picture, upright, with its top left corner at the origin.
#[derive(Clone)]
pub(crate) struct Artwork {
    pub group: Group,
    pub size: Size,
    /// Whether the file gives the size, and not just the proportions.
    pub has_size: bool,
    /// What could not be kept as it was.
    pub warnings: Vec<Diagnostic>,
    /// A further warning for outputs that cannot hold a PDF page as it is.
    pub loss: Option<Diagnostic>,
    /// Of the file that it comes from.
    pub pages: usize,
    /// Where the warnings point, so that each is given once.
    pub first_use: Place,
}

type Slot = Arc<OnceLock<Result<Artwork>>>;

/// The pictures of one layout, each read once.
pub(crate) struct ImageCache {
    world: Arc<dyn World>,
    fonts: Arc<Fonts>,
    loaded: Mutex<HashMap<(String, u32), Slot>>,
}

impl ImageCache {
    pub fn new(world: Arc<dyn World>, fonts: Arc<Fonts>) -> ImageCache {
        ImageCache {
            world,
            fonts,
            loaded: Mutex::default(),
        }
    }

    /// `page` counts from 1. Errors and warnings are left for the caller to place.
    pub fn get(&self, path: &str, page: u32, place: &Place) -> Result<Artwork> {
        let key = (path.to_owned(), page);
        let slot = self
            .loaded
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(key)
            .or_default()
            .clone();
        slot.get_or_init(|| self.load(path, page, place)).clone()
    }

    fn load(&self, path: &str, page: u32, place: &Place) -> Result<Artwork> {
        let bytes = self.world.read(path, &limits::IMAGE_BYTES)?;
        if !Bitmap::is_one(&bytes) && pdf::is_one(&bytes) {
            return pdf::load(&bytes, path, page, place);
        }
        if page > 1 {
            return Err(
                Diagnostic::error(Code::NoPage, format!("{path} has no pages"))
                    .hint("remove page, which is for PDF files"),
            );
        }
        if Bitmap::is_one(&bytes) {
            return bitmap(bytes, path, place);
        }
        let drawing = svg::unpacked(&bytes, path)?;
        if svg::is_one(&drawing) {
            return svg::load(&drawing, path, place, &*self.world, &self.fonts);
        }
        Err(unknown_format(&bytes, path))
    }
}

fn unknown_format(bytes: &[u8], name: &str) -> Diagnostic {
    let signs: [(&[u8], &str); 7] = [
        (b"GIF8", "a GIF"),
        (b"WEBP", "a WebP"),
        (b"ftyp", "a HEIC or AVIF"),
        (b"8BPS", "a Photoshop"),
        (b"II*\0", "a TIFF"),
        (b"MM\0*", "a TIFF"),
        (b"\x1f\x8b\x08", "a compressed"),
    ];
    let head = &bytes[..bytes.len().min(16)];
    let message = match signs
        .iter()
        .find(|(sign, _)| memchr::memmem::find(head, sign).is_some())
    {
        Some((_, kind)) => format!("{name} is {kind} file, which cannot be used"),
        None if bytes.is_empty() => format!("{name} is empty"),
        None => format!("{name} is not an image that can be used"),
    };
    Diagnostic::error(Code::BadImage, message).hint("export it as PNG, JPEG, SVG or PDF")
}

fn bitmap(bytes: Bytes, name: &str, place: &Place) -> Result<Artwork> {
    let (bitmap, Pose { orientation, pixel }) = Bitmap::open(bytes, name, place)?;
    let unit = pixel.unwrap_or(Length::from_inches(1.0) / ASSUMED_DPI);
    let stored = Size::new(unit * bitmap.width.into(), unit * bitmap.height.into());
    let size = if orientation >= 5 {
        stored.turned()
    } else {
        stored
    };
    // Within the unit square, from as stored to as the camera was held.
    let upright = Affine::new(match orientation {
        2 => [-1.0, 0.0, 0.0, 1.0, 1.0, 0.0],
        3 => [-1.0, 0.0, 0.0, -1.0, 1.0, 1.0],
        4 => [1.0, 0.0, 0.0, -1.0, 0.0, 1.0],
        5 => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
        6 => [0.0, 1.0, -1.0, 0.0, 1.0, 0.0],
        7 => [0.0, -1.0, -1.0, 0.0, 1.0, 1.0],
        8 => [0.0, -1.0, 1.0, 0.0, 0.0, 1.0],
        _ => Affine::IDENTITY.as_coeffs(),
    });
    let group = Frame::single(Item::Picture(Arc::new(bitmap)))
        .group()
        .then(rect_to_rect(UNIT, size.rect()) * upright);
    Ok(Artwork {
        group,
        size,
        has_size: pixel.is_some(),
        warnings: vec![],
        loss: None,
        pages: 1,
        first_use: place.clone(),
    })
}

/// Pixels to a millimetre for what cannot stay a vector in artwork of `size`. The size that it will
/// print at is not known yet, so small artwork gets many.
fn raster_density(size: Size) -> f64 {
    let longest = size.width.max(size.height);
    (longest.inches() * ASSUMED_DPI).clamp(2000.0, 5000.0) / longest.mm()
}

fn rasterised(name: &str, features: &str) -> Diagnostic {
    Diagnostic::warning(
        Code::Rasterized,
        format!("parts of {name} were turned into pixels, as it uses {features}"),
    )
    .hint("check them on the print; to keep vectors, flatten or expand these effects in your drawing program")
}
