//! The boxes by which a page of a PDF states its size.

use kurbo::Rect;
use lopdf::{Document, Object, ObjectId};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::input::toml::read_with_serde;
use crate::model::asset::inherited;

/// Which part of a PDF's page is the picture.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PageBox {
    // All that a viewer shows.
    #[default]
    Crop,
    // The finished piece, without bleed and marks.
    Trim,
    // The finished piece with its bleed.
    Bleed,
}

read_with_serde!(PageBox);

impl PageBox {
    /// The word for it in a layout.
    pub fn word(self) -> &'static str {
        match self {
            PageBox::Crop => "crop",
            PageBox::Trim => "trim",
            PageBox::Bleed => "bleed",
        }
    }

    /// The name of the box in a PDF.
    pub(super) fn key(self) -> &'static str {
        match self {
            PageBox::Crop => "CropBox",
            PageBox::Trim => "TrimBox",
            PageBox::Bleed => "BleedBox",
        }
    }
}

/// A part of one page of a file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct PageChoice {
    /// The page, counted from 1.
    pub number: u32,
    pub page_box: PageBox,
}

impl PageChoice {
    pub const FIRST: PageChoice = PageChoice {
        number: 1,
        page_box: PageBox::Crop,
    };
}

/// The box that `page` states under `key`, in its own coordinates.
pub(super) fn stated_box(document: &Document, page: ObjectId, key: &str) -> Option<Rect> {
    let mut numbers = Vec::new();
    for item in inherited(document, page, key.as_bytes())?.as_array().ok()? {
        // The shortest decimal is what the file wrote, which a wider float comes closer to.
        let (_, number) = document.dereference(item).ok()?;
        numbers.push(number.as_float().ok()?.to_string().parse().ok()?);
    }

    let [x0, y0, x1, y1] = *numbers.first_chunk()?;
    Some(Rect::new(x0, y0, x1, y1).abs())
}

/// Makes a page whose CropBox shows nothing show its whole MediaBox, as viewers do. Tells whether
/// anything had to change.
pub(super) fn mend_empty_crop_box(document: &mut Document, page: ObjectId) -> bool {
    let Some(media) = stated_box(document, page, "MediaBox") else {
        return false;
    };
    let crop = stated_box(document, page, "CropBox");
    if !crop.is_some_and(|crop| crop.intersect(media).is_zero_area()) {
        return false;
    }

    let corners = [media.x0, media.y0, media.x1, media.y1];
    if let Ok(entries) = document.get_dictionary_mut(page) {
        entries.set("CropBox", corners.map(Object::Real).to_vec());
    }
    true
}
