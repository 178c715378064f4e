//! The smaller version of each picture, and putting it in the place of the original.

use std::sync::Arc;

use kurbo::{Rect, Size};
use rustc_hash::FxHashMap;

use super::survey::{Use, survey};
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::{Bitmap, Channels, Encoding, Window, resampled};
use crate::model::frame::{Conversion, Frame, Item, UNIT_SQUARE};
use crate::model::page::Page;
use crate::model::piece::Piece;
use crate::model::settings::{ImageDpi, Shop};

/// Unless it is asked for, a picture is not reduced for less of a gain than this.
const USUAL_SURPLUS: f64 = 1.5;
/// A picture that is this little finer than is asked for would only be blurred.
const LEAST_SURPLUS: f64 = 1.02;
/// Nothing is gained by reducing a picture that has no more pixels than this.
const FEW_PIXELS: u64 = 1024;
/// So many pixels stay beyond what shows, as those at its edge are blended with them.
const SPARE_PIXELS: f64 = 2.0;

/// What pictures are brought down to.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    dpi: f64,
    /// Only a picture that is finer than this is reduced.
    threshold: f64,
    /// Whether a JPEG stays one, for the sake of a small file.
    keeps_jpeg: bool,
}

impl Target {
    pub fn for_press(image_dpi: Option<ImageDpi>) -> Target {
        let (dpi, surplus) = match image_dpi {
            None => (Shop::DPI, USUAL_SURPLUS),
            Some(ImageDpi::AtMost(dpi)) => (dpi, LEAST_SURPLUS),
            Some(ImageDpi::Keep) => (Shop::DPI, f64::INFINITY),
        };
        Target {
            dpi,
            threshold: dpi * surplus,
            keeps_jpeg: false,
        }
    }

    pub fn for_home(dpi: f64) -> Target {
        Target {
            keeps_jpeg: true,
            ..Target::for_press(Some(ImageDpi::AtMost(dpi)))
        }
    }

    pub fn dpi(self) -> f64 {
        self.dpi
    }

    /// The share of the pixels to keep along a side that has so many, and is so many `inches` long.
    fn share(self, pixels: u32, inches: f64) -> f64 {
        let ppi = f64::from(pixels) / inches;
        if ppi.round() > self.threshold {
            self.dpi / ppi
        } else {
            1.0
        }
    }
}

/// The pictures that have been reduced.
#[derive(Clone, Copy)]
pub(crate) struct Reduced {
    pub count: usize,
    pub dpi: f64,
    /// About how many bytes they would take as they were.
    pub file_bytes: usize,
}

impl Reduced {
    /// These and the `others`, which have been reduced to the same resolution.
    pub fn and(self, others: Reduced) -> Reduced {
        Reduced {
            count: self.count + others.count,
            file_bytes: self.file_bytes + others.file_bytes,
            ..self
        }
    }
}

/// The smaller versions of the pictures on some pieces.
pub(crate) struct Reduction {
    /// `None` if pictures are at most cropped.
    pub reduced: Option<Reduced>,
    /// `None` if no picture changes.
    conversion: Option<Arc<Conversion>>,
}

impl Reduction {
    /// No picture is decoded until a page is exported.
    pub fn new(pieces: &[Piece], target: Target) -> Reduction {
        let mut versions = FxHashMap::default();
        let mut reduced = Reduced {
            count: 0,
            dpi: target.dpi,
            file_bytes: 0,
        };

        for one in survey(pieces) {
            let version = Version::new(&one, target);
            if version.is_reduced() {
                reduced.count += 1;
                reduced.file_bytes += one.bitmap.stored_length();
            }
            if version.is_reduced() || version.is_worth_cropping() {
                versions.insert(one.bitmap.id(), version.item());
            }
        }

        let is_needed = !versions.is_empty();
        let conversion = Conversion::new(move |leaf, _| match leaf {
            Item::Picture(bitmap) => versions.get(&bitmap.id()).cloned(),
            _ => None,
        });
        Reduction {
            reduced: (reduced.count > 0).then_some(reduced),
            conversion: is_needed.then(|| conversion.into()),
        }
    }

    /// The same page with the smaller pictures. Its fingerprints stay those of the originals.
    pub fn page(&self, page: Page) -> Page {
        match self.conversion.clone() {
            Some(conversion) => page.redrawn(move |frame| conversion.frame(&frame)),
            None => page,
        }
    }
}

/// The part of a picture that is kept, and how many pixels that gets.
struct Version {
    original: Arc<Bitmap>,
    window: Window,
    width: u32,
    height: u32,
    stays_jpeg: bool,
}

impl Version {
    fn new(
        Use {
            bitmap,
            shown,
            inches,
        }: &Use,
        target: Target,
    ) -> Version {
        let (across, down) = if u64::from(bitmap.width) * u64::from(bitmap.height) > FEW_PIXELS {
            (
                target.share(bitmap.width, inches.width),
                target.share(bitmap.height, inches.height),
            )
        } else {
            (1.0, 1.0)
        };
        let whole = Size::new(bitmap.width.into(), bitmap.height.into()).to_rect();

        let in_pixels = rect_to_rect(UNIT_SQUARE, whole).transform_rect_bbox(*shown);
        let spare = in_pixels.inflate(SPARE_PIXELS / across, SPARE_PIXELS / down);
        let step = f64::from(Window::STEP);
        let in_steps = spare.scale_from_origin(1.0 / step).expand();
        let kept = in_steps.scale_from_origin(step).intersect(whole);

        let is_jpeg = matches!(bitmap.encoding, Encoding::Jpeg { .. });
        Version {
            original: bitmap.clone(),
            window: Window {
                left: kept.x0 as u32,
                top: kept.y0 as u32,
                width: kept.width() as u32,
                height: kept.height() as u32,
            },
            width: (kept.width() * across).round().max(1.0) as u32,
            height: (kept.height() * down).round().max(1.0) as u32,
            stays_jpeg: target.keeps_jpeg && is_jpeg,
        }
    }

    fn is_reduced(&self) -> bool {
        self.width < self.window.width || self.height < self.window.height
    }

    /// A JPEG that stays one would lose detail by being saved again.
    fn is_worth_cropping(&self) -> bool {
        self.window != Window::whole(&self.original) && !self.stays_jpeg
    }

    /// The version, placed where its part lies in the original.
    fn item(self) -> Item {
        let Version {
            original,
            window,
            width,
            height,
            stays_jpeg,
        } = self;
        let whole = Size::new(original.width.into(), original.height.into()).to_rect();
        let part = Rect::from_origin_size(
            (f64::from(window.left), f64::from(window.top)),
            (f64::from(window.width), f64::from(window.height)),
        );
        let place = rect_to_rect(whole, UNIT_SQUARE) * rect_to_rect(UNIT_SQUARE, part);

        let identity = format!("{} {window:?} {width} {height}", original.id());
        let source = original.clone();
        let make_pixels = move || resampled(&source, window, width, height);
        let mut bitmap = Bitmap::lazy(&identity, width, height, original.channels, make_pixels)
            .part_of(&original);
        bitmap.may_be_lossy = stays_jpeg && original.channels != Channels::Cmyk;

        let picture = Frame::single(Item::Picture(Arc::new(bitmap)));
        picture.group().then(place).into()
    }
}
