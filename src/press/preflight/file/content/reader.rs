//! Following the operators of each page, and noting what they paint with.

use std::collections::HashMap;
use std::ptr;

use kurbo::Affine;
use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, ObjectId, Stream};

use super::color_space::{DEVICE_GRAY, device_space, is_cmyk, space_name};
use super::image::PdfImage;
use super::resources::{
    ExtGState, Scope, font_name, is_font_embedded, pattern_shading, shading_ink,
};
use super::state::{Brush, GraphicsState, total_ink};
use crate::base::diagnostics::Result;
use crate::base::limits;
use crate::model::asset::{damaged, inherited, page_content, unpacked, user_unit};
use crate::press::preflight::file::facts::{Facts, ImageResolution, InkCoverage, PageNumber};
use crate::press::preflight::file::objects::{dictionary, follow, items, numbers};

/// Each content stream counts as this many bytes more, since even an empty one takes time.
const STREAM_OVERHEAD_BYTES: u64 = 128;

/// Adds to `facts` what `pages` paint with. `name` is that of the file.
pub(crate) fn read_pages(
    document: &Document,
    pages: &[ObjectId],
    name: &str,
    facts: &mut Facts,
) -> Result<()> {
    let mut reader = ContentReader {
        document,
        name,
        facts,
        page: 0,
        bytes_read: 0,
        image_inks: HashMap::new(),
    };

    for &page in pages {
        reader.page += 1;
        reader.read_page(page)?;
    }

    Ok(())
}

/// The walk through the content streams of one file.
struct ContentReader<'a> {
    document: &'a Document,
    name: &'a str,
    facts: &'a mut Facts,
    /// The page that is being read.
    page: PageNumber,
    /// How much content has been read. A form counts each time that it is drawn.
    bytes_read: u64,
    /// The peak ink of images, by their address in the document, so that each is unpacked once.
    image_inks: HashMap<*const Stream, f32>,
}

impl ContentReader<'_> {
    fn read_page(&mut self, page: ObjectId) -> Result<()> {
        let document = self.document;
        if inherited(document, page, b"Group").is_some() {
            self.note_transparency();
        }

        let no_resources = Dictionary::new();
        let resources = inherited(document, page, b"Resources").and_then(dictionary);
        let scope = Scope {
            resources: resources.unwrap_or(&no_resources),
            depth: 0,
        };
        let state = GraphicsState {
            matrix: Affine::scale(user_unit(document, page)),
            ..GraphicsState::default()
        };

        let content = page_content(document, page, self.name)?;
        self.read_stream(&content, scope, state)
    }

    fn read_stream(
        &mut self,
        content: &[u8],
        scope: Scope,
        mut state: GraphicsState,
    ) -> Result<()> {
        self.bytes_read += content.len() as u64 + STREAM_OVERHEAD_BYTES;
        limits::PDF_CONTENT_BYTES.check(content.len(), self.name)?;
        limits::PDF_DRAWING_BYTES.check(self.bytes_read, self.name)?;
        limits::NESTING.check(scope.depth, self.name)?;

        let mut saved_states = Vec::new();
        for operation in Content::decode_iter(content) {
            let operation = operation.map_err(|error| damaged(self.name, &error))?;

            match operation.operator.as_str() {
                "q" => {
                    limits::PDF_OBJECTS.check(saved_states.len(), self.name)?;
                    saved_states.push(state.clone());
                }
                "Q" => state = saved_states.pop().unwrap_or(state),
                _ => self.read_operation(&operation, scope, &mut state)?,
            }
        }

        Ok(())
    }

    fn read_operation(
        &mut self,
        operation: &Operation,
        scope: Scope,
        state: &mut GraphicsState,
    ) -> Result<()> {
        let operator = operation.operator.as_str();
        let operands = operation.operands.as_slice();

        match operator {
            // These change the graphics state.
            "cm" => state.transform(numbers(self.document, operands)),
            "gs" => self.set_graphics_state(operands, scope, state),
            "Tf" => self.set_font(operands, scope),
            "g" | "G" | "rg" | "RG" | "k" | "K" => {
                self.set_device_color(operands, state.brush_set_by(operator));
            }
            "cs" | "CS" => self.set_color_space(operands, scope, state.brush_set_by(operator)),
            "sc" | "SC" | "scn" | "SCN" => {
                self.set_color(operands, scope, state.brush_set_by(operator))?;
            }

            // These paint. Text is taken to be filled.
            "f" | "F" | "f*" | "Tj" | "TJ" | "'" | "\"" => self.paint(&state.fill),
            "S" | "s" => self.paint(&state.stroke),
            "B" | "B*" | "b" | "b*" => {
                self.paint(&state.fill);
                self.paint(&state.stroke);
            }
            "sh" => self.draw_shading(operands, scope),
            "Do" | "BI" => self.draw_object(operands, scope, state)?,

            _ => {}
        }

        Ok(())
    }

    fn set_graphics_state(&mut self, operands: &[Object], scope: Scope, state: &mut GraphicsState) {
        let document = self.document;
        let Some(dictionary) = scope.find_dictionary(document, "ExtGState", operands) else {
            return;
        };

        let settings = ExtGState {
            document,
            dictionary,
        };
        if settings.has_transparency() {
            self.note_transparency();
        }
        if settings.has_transfer_curve() {
            self.facts.transfer_curve.get_or_insert(self.page);
        }
        settings.set_overprint(state);
    }

    fn set_font(&mut self, operands: &[Object], scope: Scope) {
        let document = self.document;
        let Some(font) = scope.find_dictionary(document, "Font", operands) else {
            return;
        };

        // A name counts as embedded only if every font that has it is.
        let name = font_name(document, font);
        let all_embedded = self.facts.fonts.entry(name).or_insert(true);
        if !is_font_embedded(document, font) {
            *all_embedded = false;
        }
    }

    fn set_device_color(&self, operands: &[Object], brush: &mut Brush) {
        brush.space = device_space(operands.len()).into();
        brush.components = numbers(self.document, operands);
    }

    fn set_color_space(&mut self, operands: &[Object], scope: Scope, brush: &mut Brush) {
        // The device's own spaces are not among the resources.
        let resource = scope.find(self.document, "ColorSpace", operands);

        brush.space = self.space_name(resource.or(operands.first()));
        brush.components.clear();
    }

    /// Sets a colour in the brush's present space. A pattern counts as painted once it is chosen.
    fn set_color(&mut self, operands: &[Object], scope: Scope, brush: &mut Brush) -> Result<()> {
        let document = self.document;
        brush.components = numbers(document, operands);

        let Some(pattern) = scope.find(document, "Pattern", operands) else {
            return Ok(());
        };
        if let Some(shading) = pattern_shading(document, pattern) {
            self.read_shading(shading);
        }
        if let Ok(tile) = pattern.as_stream() {
            self.read_form(tile, scope, GraphicsState::default())?;
        }

        Ok(())
    }

    fn paint(&mut self, brush: &Brush) {
        self.note_color(&brush.space, Some(total_ink(&brush.components)));

        if brush.is_overprinting_white() {
            self.facts.white_overprint.get_or_insert(self.page);
        }
    }

    fn draw_shading(&mut self, operands: &[Object], scope: Scope) {
        if let Some(shading) = scope.find_dictionary(self.document, "Shading", operands) {
            self.read_shading(shading);
        }
    }

    /// Draws a form or an image from the resources, or an inline image.
    fn draw_object(
        &mut self,
        operands: &[Object],
        scope: Scope,
        state: &GraphicsState,
    ) -> Result<()> {
        let resource = scope.find(self.document, "XObject", operands);

        match (resource, operands.first()) {
            (Some(Object::Stream(form)), _) if form.dict.has(b"BBox") => {
                self.read_form(form, scope, state.clone())
            }
            (Some(Object::Stream(image)), _) | (_, Some(Object::Stream(image))) => {
                self.read_image(image, state)
            }
            _ => Err(damaged(
                self.name,
                &"a page draws something that is missing",
            )),
        }
    }

    /// Reads a form, or the tile of a pattern, that is drawn in the scope `outer`.
    fn read_form(&mut self, form: &Stream, outer: Scope, mut state: GraphicsState) -> Result<()> {
        let document = self.document;
        if follow(document, &form.dict, &["Group"]).is_some() {
            self.note_transparency();
        }

        let matrix = items(document, &form.dict, &["Matrix"]);
        state.transform(numbers(document, matrix));

        let resources = follow(document, &form.dict, &["Resources"]).and_then(dictionary);
        let scope = Scope {
            resources: resources.unwrap_or(outer.resources),
            depth: outer.depth + 1,
        };

        self.read_stream(&unpacked(form, self.name)?, scope, state)
    }

    fn read_shading(&mut self, shading: &Dictionary) {
        let space = self.space_name(follow(self.document, shading, &["ColorSpace"]));
        self.note_color(&space, shading_ink(self.document, shading));
    }

    fn read_image(&mut self, stream: &Stream, state: &GraphicsState) -> Result<()> {
        let image = PdfImage {
            document: self.document,
            stream,
        };
        let subject = format!("an image in {}", self.name);
        limits::IMAGE_PIXELS.check(image.pixel_count(), &subject)?;

        self.facts.image_count += 1;
        if let Some(ppi) = image.ppi(state.matrix) {
            let page = self.page;
            self.facts.note_resolution(ImageResolution { ppi, page });
        }
        if image.has_soft_mask() {
            self.note_transparency();
        }

        let Some(space) = image.color_space() else {
            self.paint(&state.fill);
            return Ok(());
        };
        let space = self.space_name(Some(space));
        let ink = self.image_ink(&image, &space)?;
        self.note_color(&space, ink);

        Ok(())
    }

    /// The most ink in any pixel of `image`, if it is CMYK and can be read.
    fn image_ink(&mut self, image: &PdfImage, space: &str) -> Result<Option<f32>> {
        if !is_cmyk(space) {
            return Ok(None);
        }

        // An inline image is not in the document, and the next one may get its address.
        let address = ptr::from_ref(image.stream);
        if !image.is_inline()
            && let Some(&ink) = self.image_inks.get(&address)
        {
            return Ok(Some(ink));
        }

        let ink = image.peak_ink(self.name)?;
        if let Some(ink) = ink {
            self.image_inks.insert(address, ink);
        }
        Ok(ink)
    }

    /// The name of `space`, which is empty if there is none.
    fn space_name(&mut self, space: Option<&Object>) -> String {
        match space {
            Some(space) => space_name(self.document, space, &mut self.facts.spot_colors),
            None => String::new(),
        }
    }

    /// Notes that the page paints in `space`. `ink` is in percent, and counts only for CMYK.
    fn note_color(&mut self, space: &str, ink: Option<f32>) {
        let page = self.page;
        let space = match space {
            // A pattern has no colours of its own; those within it are noted when it is read.
            "Pattern" => return,
            "" => DEVICE_GRAY,
            named => named,
        };

        self.facts.color_spaces.entry(space.into()).or_insert(page);
        if let Some(percent) = ink
            && is_cmyk(space)
        {
            self.facts.note_ink(InkCoverage { percent, page });
        }
    }

    fn note_transparency(&mut self) {
        self.facts.transparency.get_or_insert(self.page);
    }
}
