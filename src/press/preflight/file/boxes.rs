//! The boxes of a page, and how they must lie to each other.

use kurbo::Rect;
use lopdf::{Document, Object, ObjectId};

use super::objects::numbers;
use crate::base::length::{Length, POINTS_PER_MM};
use crate::geometry::plane::{grown, share_area};
use crate::model::asset::{inherited, user_unit};

/// By how much a box may stick out of the one around it, as programs round their numbers.
const NESTING_TOLERANCE: Length = Length::from_mm(0.01);
/// By how much a bleed may fall short.
const BLEED_TOLERANCE: Length = Length::from_mm(0.02);

/// The boxes of one page, in millimetres, with y up.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PageBoxes {
    /// The whole sheet.
    pub media: Rect,
    /// The part that a viewer shows.
    pub crop: Option<Rect>,
    /// The part that is printed.
    pub bleed: Option<Rect>,
    /// The part that is left after cutting.
    pub trim: Option<Rect>,
    /// The part that another document takes, if it places this page.
    pub art: Option<Rect>,
}

impl PageBoxes {
    /// The boxes of `page`, or `None` if it has no MediaBox.
    pub(super) fn read(document: &Document, page: ObjectId) -> Option<PageBoxes> {
        Some(PageBoxes {
            media: read_box(document, page, b"MediaBox")?,
            crop: read_box(document, page, b"CropBox"),
            bleed: read_box(document, page, b"BleedBox"),
            trim: read_box(document, page, b"TrimBox"),
            art: read_box(document, page, b"ArtBox"),
        })
    }

    /// Whether the TrimBox is inside the BleedBox, and that inside the MediaBox.
    pub(super) fn are_nested(&self) -> bool {
        self.trim.is_none_or(|trim| encloses(self.printed(), trim))
            && self.bleed.is_none_or(|bleed| encloses(self.media, bleed))
    }

    /// Whether the CropBox hides any of the bleed or, on a page without one, of the trimmed page.
    pub(super) fn crop_cuts_into_bleed(&self) -> bool {
        match (self.crop, self.bleed.or(self.trim)) {
            (Some(crop), Some(needed)) => !encloses(crop, needed),
            _ => false,
        }
    }

    /// The part that is left after cutting, if the page says so. An ArtBox may do that too.
    pub(super) fn cut(&self) -> Option<Rect> {
        self.trim.or(self.art)
    }

    /// Whether `area` lies wholly outside what is printed of a page that is cut.
    pub(super) fn is_cut_away(&self, area: Rect) -> bool {
        self.bleed
            .or(self.cut())
            .is_some_and(|kept| !share_area(kept, area))
    }

    /// Whether there is a TrimBox with at least `bleed` all round it.
    pub(super) fn have_bleed(&self, bleed: Length) -> bool {
        let Some(trim) = self.cut() else {
            return false;
        };

        let needed = grown(trim, bleed - BLEED_TOLERANCE);
        self.printed().contains_rect(needed)
    }

    fn printed(&self) -> Rect {
        self.bleed.unwrap_or(self.media)
    }
}

fn read_box(document: &Document, page: ObjectId, key: &[u8]) -> Option<Rect> {
    page_rectangle(document, page, inherited(document, page, key)?)
}

/// A `rectangle` on `page`, in millimetres.
pub(super) fn page_rectangle(
    document: &Document,
    page: ObjectId,
    rectangle: &Object,
) -> Option<Rect> {
    let corners = rectangle.as_array().ok()?;
    let [x0, y0, x1, y1] = numbers(document, corners)[..] else {
        return None;
    };

    let mm_per_unit = user_unit(document, page) / POINTS_PER_MM;
    let in_units = Rect::new(x0, y0, x1, y1).abs();
    Some(in_units.scale_from_origin(mm_per_unit))
}

fn encloses(outer: Rect, inner: Rect) -> bool {
    // In kurbo, a positive inset makes a rectangle larger.
    grown(outer, NESTING_TOLERANCE).contains_rect(inner)
}
