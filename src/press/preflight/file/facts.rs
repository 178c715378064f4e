//! What a PDF holds, as far as a press cares.

use std::collections::{BTreeMap, BTreeSet};

use super::boxes::PageBoxes;

/// The number of a page, counted from 1.
pub(super) type PageNumber = usize;

/// What a file holds. Each page number is the first on which the thing occurs.
#[derive(Default)]
pub(crate) struct Facts {
    /// The version of PDF, such as "1.6".
    pub version: String,
    /// The version of PDF/X that the file claims to follow.
    pub claim: Option<String>,
    pub pages: Vec<PageBoxes>,
    /// The width and height of a file that is a picture, and no PDF.
    pub pixels: Option<[u32; 2]>,
    /// The name of each font, and whether it is embedded.
    pub fonts: BTreeMap<String, bool>,
    /// The name of each colour space that is painted with.
    pub color_spaces: BTreeMap<String, PageNumber>,
    /// The names of the spot colours.
    pub spot_colors: BTreeSet<String>,
    /// How many images are drawn, each as often as it is placed.
    pub image_count: usize,
    pub coarsest_image: Option<ImageResolution>,
    pub heaviest_ink: Option<InkCoverage>,
    /// What the file holds that cannot be judged.
    pub unjudged: BTreeSet<Unjudged>,
    /// The name of each colour space that stands in for spot colours.
    pub(super) stand_in_spaces: BTreeMap<String, PageNumber>,
    pub(super) jpeg_2000: Option<PageNumber>,
    pub(super) crop_marks: Option<PageNumber>,
    pub(super) transparency: Option<PageNumber>,
    pub(super) transfer_curve: Option<PageNumber>,
    /// The page on which white is set to overprint.
    pub(super) white_overprint: Option<PageNumber>,
}

/// Something that a file may be wrong in, though it passes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Unjudged {
    Rgb,
    Overprint,
    Blend,
    Gradient,
    Image,
    Bleed,
    Artwork,
}

impl Unjudged {
    pub fn description(self) -> &'static str {
        match self {
            Unjudged::Rgb => "the ink of RGB colours, which depends on how they are converted",
            Unjudged::Overprint => "the ink where colours overprint and add up",
            Unjudged::Blend => "the ink where colours are see-through",
            Unjudged::Gradient => "the ink of a gradient that is a mesh or a program",
            Unjudged::Image => "the ink of an image whose compression we do not read",
            Unjudged::Bleed => "the bleed, as a page has no TrimBox",
            Unjudged::Artwork => {
                "the safe zone, thin lines, small text, and whether artwork fills the bleed"
            }
        }
    }
}

/// The resolution of an image at the size that it is drawn.
#[derive(Clone, Copy)]
pub(crate) struct ImageResolution {
    /// Its pixels to the inch, along the side that has fewer.
    pub ppi: f64,
    pub page: PageNumber,
}

/// How much ink a CMYK colour puts on the paper.
#[derive(Clone, Copy)]
pub(crate) struct InkCoverage {
    /// The sum of its inks.
    pub percent: f32,
    pub page: PageNumber,
}

impl Facts {
    /// The first page whose boxes are faulty.
    pub(super) fn first_page_where(
        &self,
        is_faulty: impl Fn(&PageBoxes) -> bool,
    ) -> Option<PageNumber> {
        let index = self.pages.iter().position(is_faulty)?;
        Some(index + 1)
    }

    /// Keeps `image` if it is the coarsest so far.
    pub(super) fn note_resolution(&mut self, image: ImageResolution) {
        let so_far = self.coarsest_image;
        if so_far.is_none_or(|coarsest| image.ppi < coarsest.ppi) {
            self.coarsest_image = Some(image);
        }
    }

    /// Keeps `ink` if it is the heaviest so far.
    pub(super) fn note_ink(&mut self, ink: InkCoverage) {
        let so_far = self.heaviest_ink;
        if so_far.is_none_or(|heaviest| ink.percent > heaviest.percent) {
            self.heaviest_ink = Some(ink);
        }
    }
}
