//! Following the operators of each page, and noting what they paint with.

use std::collections::HashSet;
use std::ptr;

use kurbo::{Affine, Point};
use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, ObjectId, Stream};

use super::color_space::ColorSpace;
use super::crop_marks::CropMarkFinder;
use super::inline_image::{spelled_out, take_inline_image};
use super::painting::Painting;
use super::resources::{ExtGState, Scope, pattern_shading};
use super::state::{Brush, GraphicsState};
use crate::base::diagnostics::Result;
use crate::base::limits;
use crate::model::asset::{damaged, inherited, page_content, unpacked, user_unit};
use crate::press::preflight::file::facts::{Facts, Unjudged};
use crate::press::preflight::file::objects::{dictionary, follow, items, numbers, resolved};

/// Each content stream counts as this many bytes more, since even an empty one takes time.
const STREAM_OVERHEAD_BYTES: u64 = 128;

/// Adds to `facts`, which have the boxes of `pages`, what those paint with. `name` is that of the file.
pub(crate) fn read_pages(
    document: &Document,
    pages: &[ObjectId],
    name: &str,
    facts: &mut Facts,
) -> Result<()> {
    let mut reader = ContentReader {
        document,
        name,
        painting: Painting::new(document, name, facts),
        crop_marks: CropMarkFinder::default(),
        bytes_read: 0,
        fonts_shown: HashSet::new(),
    };

    for (index, &page) in pages.iter().enumerate() {
        reader.painting.page = index + 1;
        reader.crop_marks = CropMarkFinder::round(reader.painting.facts.pages[index].cut());
        reader.read_page(page)?;

        if reader.crop_marks.has_found_marks() {
            reader.painting.facts.crop_marks.get_or_insert(index + 1);
        }
    }
    Ok(())
}

/// The walk through the content streams of one file.
struct ContentReader<'a> {
    document: &'a Document,
    name: &'a str,
    painting: Painting<'a>,
    crop_marks: CropMarkFinder,
    /// How much content has been read. A form counts each time that it is drawn.
    bytes_read: u64,
    /// The fonts that have shown any text, by their address in the document.
    fonts_shown: HashSet<*const Dictionary>,
}

impl<'a> ContentReader<'a> {
    fn read_page(&mut self, page: ObjectId) -> Result<()> {
        let document = self.document;
        if inherited(document, page, b"Group").is_some() {
            self.painting.transparency();
        }

        // The trailer holds no resources, and so does for a page that has none.
        let resources = inherited(document, page, b"Resources").and_then(dictionary);
        let scope = Scope {
            resources: resources.unwrap_or(&document.trailer),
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
        scope: Scope<'a>,
        mut state: GraphicsState<'a>,
    ) -> Result<()> {
        self.bytes_read += content.len() as u64 + STREAM_OVERHEAD_BYTES;
        limits::PDF_CONTENT_BYTES.check(content.len(), self.name)?;
        limits::PDF_DRAWING_BYTES.check(self.bytes_read, self.name)?;
        limits::NESTING.check(scope.depth, self.name)?;

        let mut saved_states = Vec::new();
        let mut after_images = content;
        for operation in Content::decode_iter(content) {
            let operation = operation.map_err(|error| damaged(self.name, &error))?;

            match operation.operator.as_str() {
                "q" => {
                    limits::PDF_OBJECTS.check(saved_states.len(), self.name)?;
                    saved_states.push(state.clone());
                }
                "Q" => state = saved_states.pop().unwrap_or(state),
                // A glyph that begins so has the colour of its text, whatever else it says.
                "d1" => break,
                "BI" => {
                    let found = take_inline_image(&mut after_images);
                    // The search is not repeated for each later image.
                    if found.is_none() {
                        after_images = &[];
                    }

                    let parsed = operation.operands.first();
                    let parsed = parsed.and_then(|image| image.as_stream().ok()).cloned();
                    match parsed.or(found).map(spelled_out) {
                        Some(image) => self.painting.image(&image, scope, &state)?,
                        None => _ = self.painting.facts.unjudged.insert(Unjudged::Image),
                    }
                }
                _ => self.read_operation(&operation, scope, &mut state)?,
            }
        }
        Ok(())
    }

    fn read_operation(
        &mut self,
        operation: &Operation,
        scope: Scope<'a>,
        state: &mut GraphicsState<'a>,
    ) -> Result<()> {
        let document = self.document;
        let operator = operation.operator.as_str();
        let operands = operation.operands.as_slice();

        match operator {
            // These change the graphics state.
            "cm" => state.transform(numbers(document, operands)),
            "gs" => self.set_graphics_state(operands, scope, state),
            "Tf" => state.font = scope.find_dictionary(document, "Font", operands),
            "Tr" => {
                state.text_mode = operands
                    .first()
                    .and_then(|mode| mode.as_i64().ok())
                    .unwrap_or(0)
            }
            "g" | "G" | "rg" | "RG" | "k" | "K" => {
                let brush = state.brush_set_by(operator);
                brush.space = scope.with_default(document, ColorSpace::of_device(operands.len()));
                brush.components = numbers(document, operands);
            }
            "cs" | "CS" if !operands.is_empty() => {
                let brush = state.brush_set_by(operator);
                brush.space = scope.color_space(document, &operands[0]);
                brush.components.clear();
            }
            "sc" | "SC" | "scn" | "SCN" => {
                self.set_color(operands, scope, state.brush_set_by(operator))?;
            }

            // These build a path.
            "m" | "c" | "v" | "y" => self.crop_marks.move_to(self.last_point(operands, state)),
            "l" => self.crop_marks.line_to(self.last_point(operands, state)),
            "n" => self.crop_marks.drop_path(),

            // These paint.
            "f" | "F" | "f*" => {
                self.painting.brush(&state.fill, state);
                self.crop_marks.drop_path();
            }
            "S" | "s" => self.stroke_path(state),
            "B" | "B*" | "b" | "b*" => {
                self.painting.brush(&state.fill, state);
                self.stroke_path(state);
            }
            "Tj" | "TJ" | "'" | "\"" if operands.iter().any(has_glyphs) => {
                self.show_text(scope, state)?
            }
            "sh" => {
                if let Some(shading) = scope.find_dictionary(document, "Shading", operands) {
                    self.painting.shading(shading, scope);
                }
            }
            "Do" => self.draw_object(operands, scope, state)?,
            _ => {}
        }
        Ok(())
    }

    /// The point on the page at which `operands` end.
    fn last_point(&self, operands: &[Object], state: &GraphicsState) -> Point {
        match numbers(self.document, operands)[..] {
            [.., x, y] => state.matrix * Point::new(x, y),
            _ => Point::ZERO,
        }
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
            self.painting.transparency();
        }
        if settings.has_transfer_curve() {
            self.painting
                .facts
                .transfer_curve
                .get_or_insert(self.painting.page);
        }
        settings.set_overprint(state);
    }

    /// Sets a colour in the brush's present space. A pattern counts as painted once it is chosen.
    fn set_color(
        &mut self,
        operands: &[Object],
        scope: Scope<'a>,
        brush: &mut Brush,
    ) -> Result<()> {
        let document = self.document;
        brush.components = numbers(document, operands);

        let Some(pattern) = scope.find(document, "Pattern", operands) else {
            return Ok(());
        };
        if let Some(shading) = pattern_shading(document, pattern) {
            self.painting.shading(shading, scope);
        }
        if let Ok(tile) = pattern.as_stream() {
            self.read_form(tile, scope, GraphicsState::default())?;
        }
        Ok(())
    }

    fn stroke_path(&mut self, state: &GraphicsState) {
        self.painting.brush(&state.stroke, state);
        self.crop_marks.stroke_path();
    }

    fn show_text(&mut self, scope: Scope<'a>, state: &GraphicsState<'a>) -> Result<()> {
        for brush in state.text_brushes() {
            self.painting.brush(brush, state);
        }

        match state.font {
            Some(font) if self.fonts_shown.insert(ptr::from_ref(font)) => {
                self.painting.font(font);
                self.read_glyphs(font, scope, state)
            }
            _ => Ok(()),
        }
    }

    /// A Type 3 font draws its glyphs with content streams, which may have colours of their own.
    fn read_glyphs(
        &mut self,
        font: &'a Dictionary,
        outer: Scope<'a>,
        state: &GraphicsState<'a>,
    ) -> Result<()> {
        let document = self.document;
        let Some(glyphs) = follow(document, font, &["CharProcs"]).and_then(dictionary) else {
            return Ok(());
        };

        // The size of a glyph is not followed, so that of an image in it is left unknown.
        let state = GraphicsState {
            matrix: Affine::scale(0.0),
            ..state.clone()
        };
        for (_, glyph) in glyphs {
            if let Some(Object::Stream(glyph)) = resolved(document, glyph) {
                self.read_stream(
                    &unpacked(glyph, self.name)?,
                    outer.inside(document, font),
                    state.clone(),
                )?;
            }
        }
        Ok(())
    }

    /// Draws a form or an image from the resources.
    fn draw_object(
        &mut self,
        operands: &[Object],
        scope: Scope<'a>,
        state: &GraphicsState<'a>,
    ) -> Result<()> {
        match scope.find(self.document, "XObject", operands) {
            Some(Object::Stream(form)) if form.dict.has(b"BBox") => {
                self.read_form(form, scope, state.clone())
            }
            Some(Object::Stream(image)) => self.painting.image(image, scope, state),
            _ => Err(damaged(
                self.name,
                &"a page draws something that is missing",
            )),
        }
    }

    /// Reads a form, or the tile of a pattern, that is drawn in the scope `outer`.
    fn read_form(
        &mut self,
        form: &'a Stream,
        outer: Scope<'a>,
        mut state: GraphicsState<'a>,
    ) -> Result<()> {
        let document = self.document;
        if follow(document, &form.dict, &["Group"]).is_some() {
            self.painting.transparency();
        }

        state.transform(numbers(document, items(document, &form.dict, &["Matrix"])));
        self.read_stream(
            &unpacked(form, self.name)?,
            outer.inside(document, &form.dict),
            state,
        )
    }
}

/// Whether `operand` is a string that is not empty, or is an array with one.
fn has_glyphs(operand: &Object) -> bool {
    match operand {
        Object::String(codes, _) => !codes.is_empty(),
        Object::Array(parts) => parts.iter().any(has_glyphs),
        _ => false,
    }
}
