//! What is wanted of an image file.

use super::pdf::PageChoice;
use crate::base::color::Color;

/// The part of a file to show, and its colour.
#[derive(Clone)]
pub(crate) struct ImageChoice {
    pub page: PageChoice,
    /// The id or label of one object in an SVG.
    pub object: Option<String>,
    pub tint: Option<Color>,
}

impl ImageChoice {
    /// The picture as a viewer opens it.
    pub const WHOLE: ImageChoice = ImageChoice::page(PageChoice::FIRST);

    pub const fn page(page: PageChoice) -> ImageChoice {
        ImageChoice {
            page,
            object: None,
            tint: None,
        }
    }
}

/// One choice from one file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct ImageKey {
    pub path: String,
    page: PageChoice,
    object: Option<String>,
    tint: Option<[u32; 6]>,
}

impl ImageKey {
    pub fn new(path: &str, choice: &ImageChoice) -> ImageKey {
        ImageKey {
            path: path.to_owned(),
            page: choice.page,
            object: choice.object.clone(),
            tint: choice.tint.map(Color::bits),
        }
    }
}
