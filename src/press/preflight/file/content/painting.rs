//! Noting what each thing that a page paints means for a press.

use std::collections::HashMap;
use std::ptr;

use lopdf::{Dictionary, Document, Stream};

use super::color_space::{ColorSpace, Inking};
use super::function::turning_colors;
use super::image::PdfImage;
use super::resources::{Scope, font_name, is_font_embedded};
use super::state::{Brush, GraphicsState};
use crate::base::diagnostics::Result;
use crate::base::limits;
use crate::press::preflight::file::facts::{
    Facts, ImageResolution, InkCoverage, PageNumber, Unjudged,
};
use crate::press::preflight::file::objects::follow;

/// Adds to the facts of one file.
pub(super) struct Painting<'a> {
    document: &'a Document,
    file_name: &'a str,
    pub facts: &'a mut Facts,
    /// The page that is being read.
    pub page: PageNumber,
    /// The peak ink of images and shadings, by their address in the document, so that each is
    /// unpacked once.
    peak_inks: HashMap<*const Dictionary, Option<f32>>,
}

impl<'a> Painting<'a> {
    pub fn new(document: &'a Document, file_name: &'a str, facts: &'a mut Facts) -> Painting<'a> {
        Painting {
            document,
            file_name,
            facts,
            page: 0,
            peak_inks: HashMap::new(),
        }
    }

    pub fn brush(&mut self, brush: &Brush, state: &GraphicsState) {
        self.color(&brush.space, brush.ink());

        if brush.overprints && brush.is_white() && state.keeps_underlying_inks {
            self.facts.white_overprint.get_or_insert(self.page);
        } else if brush.overprints {
            self.facts.unjudged.insert(Unjudged::Overprint);
        }
    }

    pub fn font(&mut self, font: &Dictionary) {
        // A name counts as embedded only if every font that has it is.
        let name = font_name(self.document, font);
        *self.facts.fonts.entry(name).or_insert(true) &= is_font_embedded(self.document, font);
    }

    pub fn shading(&mut self, shading: &Dictionary, scope: Scope) {
        let document = self.document;
        let Some(space) = follow(document, shading, &["ColorSpace"]) else {
            return;
        };
        let space = scope.color_space(document, space);

        let ink = *self
            .peak_inks
            .entry(ptr::from_ref(shading))
            .or_insert_with(|| {
                let colors = turning_colors(document, follow(document, shading, &["Function"])?)?;
                colors
                    .iter()
                    .filter_map(|color| space.inking.total(color))
                    .reduce(f32::max)
            });
        self.color_if_known(&space, ink, Unjudged::Gradient);
    }

    pub fn image(&mut self, stream: &Stream, scope: Scope, state: &GraphicsState) -> Result<()> {
        let document = self.document;
        let image = PdfImage { document, stream };
        let subject = format!("an image in {}", self.file_name);
        limits::IMAGE_PIXELS.check(image.pixel_count(), &subject)?;

        let page = self.page;
        self.facts.image_count += 1;
        if let Some(ppi) = image.ppi(state.matrix) {
            self.facts.note_resolution(ImageResolution { ppi, page });
        }
        if image.has_soft_mask() {
            self.transparency();
        }
        if image.is_jpeg_2000() {
            self.facts.jpeg_2000.get_or_insert(page);
        }

        let named = image
            .color_space()
            .map(|space| scope.color_space(document, space));
        match named.or_else(|| image.own_color_space()) {
            Some(space) => {
                let ink = self.image_ink(&image, &space.inking)?;
                self.color_if_known(&space, ink, Unjudged::Image);
            }
            None => self.brush(&state.fill, state),
        }
        Ok(())
    }

    pub fn transparency(&mut self) {
        self.facts.transparency.get_or_insert(self.page);
        self.facts.unjudged.insert(Unjudged::Blend);
    }

    fn image_ink(&mut self, image: &PdfImage, inking: &Inking) -> Result<Option<f32>> {
        if matches!(inking, Inking::Single | Inking::Light) {
            return Ok(None);
        }
        // An inline image is not in the document, and the next one may get its address.
        if image.is_inline() {
            return Ok(image.peak_ink(inking, self.file_name).unwrap_or_default());
        }

        let address = ptr::from_ref(&image.stream.dict);
        if let Some(&ink) = self.peak_inks.get(&address) {
            return Ok(ink);
        }
        let ink = image.peak_ink(inking, self.file_name)?;
        self.peak_inks.insert(address, ink);
        Ok(ink)
    }

    /// Like [`color`](Self::color). If the `ink` should be known and is not, that is `otherwise`.
    fn color_if_known(&mut self, space: &ColorSpace, ink: Option<f32>, otherwise: Unjudged) {
        self.color(space, ink);
        if ink.is_none() && matches!(space.inking, Inking::Plates(_) | Inking::Palette(_)) {
            self.facts.unjudged.insert(otherwise);
        }
    }

    /// Notes that the page paints in `space`, with so much `ink` in percent.
    fn color(&mut self, space: &ColorSpace, ink: Option<f32>) {
        // A pattern has no colours of its own; those within it are noted when it is read.
        if space.name == "Pattern" {
            return;
        }

        let (facts, page) = (&mut *self.facts, self.page);
        facts.color_spaces.entry(space.name.clone()).or_insert(page);
        facts.spot_colors.extend(space.spot_colors.iter().cloned());
        if let Some(stand_in) = &space.stand_in {
            facts
                .stand_in_spaces
                .entry(stand_in.clone())
                .or_insert(page);
        }

        if let Some(percent) = ink {
            facts.note_ink(InkCoverage { percent, page });
        } else if matches!(space.inking, Inking::Light) {
            facts.unjudged.insert(Unjudged::Rgb);
        }
    }
}
