//! Follows the operators of a content stream and notes what they draw.

use std::collections::HashMap;
use std::mem;

use kurbo::{Affine, Point, Rect};
use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, ObjectId};

use super::font::Font;
use super::objects::{floats, follow, has_name};
use super::page::{Glyph, MM_PER_POINT, Page, Path, Text, bounds};

pub fn read_page(document: &Document, id: ObjectId) -> Page {
    let dictionary = document.get_dictionary(id).unwrap();
    let media = page_box(dictionary, "MediaBox");
    let trim = page_box(dictionary, "TrimBox");
    let top = media.y1 * MM_PER_POINT;
    let to_mm = Affine::new([MM_PER_POINT, 0.0, 0.0, -MM_PER_POINT, 0.0, top]);

    let mut page = Page {
        id,
        media: to_mm.transform_rect_bbox(media),
        trim: to_mm.transform_rect_bbox(trim),
        ..Page::default()
    };
    let state = GraphicsState {
        matrix: to_mm,
        line_width: 1.0,
        ..GraphicsState::default()
    };

    Interpreter::new(document, dictionary, state).run(&document.get_page_content(id), &mut page);
    page
}

fn page_box(page: &Dictionary, name: &str) -> Rect {
    let corners = floats(page, name);
    Rect::new(corners[0], corners[1], corners[2], corners[3])
}

/// What the operator `q` saves and `Q` restores.
#[derive(Clone, Default)]
struct GraphicsState {
    matrix: Affine,
    line_width: f64,
    is_dashed: bool,
    fill_color: Vec<f64>,
    stroke_color: Vec<f64>,
    clip: Option<Rect>,
    overprints: bool,
    font: String,
    font_size: f64,
}

/// Reads the content of one page or form.
struct Interpreter<'a> {
    document: &'a Document,
    /// The page or form, whose resources the content names.
    owner: &'a Dictionary,
    state: GraphicsState,
    saved_states: Vec<GraphicsState>,
    /// The path that is being built.
    figures: Vec<Vec<Point>>,
    text_matrix: Affine,
    fonts: HashMap<String, Font>,
    /// What is left to copy for the glyphs of the open marked content, if it states its text.
    actual_text: Option<String>,
}

impl<'a> Interpreter<'a> {
    fn new(document: &'a Document, owner: &'a Dictionary, state: GraphicsState) -> Self {
        Interpreter {
            document,
            owner,
            state,
            saved_states: Vec::new(),
            figures: Vec::new(),
            text_matrix: Affine::IDENTITY,
            fonts: HashMap::new(),
            actual_text: None,
        }
    }

    fn run(mut self, content: &[u8], page: &mut Page) {
        for operation in Content::decode(content).unwrap().operations {
            self.step(&operation, page);
        }
    }

    fn step(&mut self, operation: &Operation, page: &mut Page) {
        let operands = &operation.operands;
        let numbers = numbers_among(operands);

        match operation.operator.as_str() {
            "q" => self.saved_states.push(self.state.clone()),
            "Q" => self.state = self.saved_states.pop().unwrap(),
            "cm" => self.state.matrix *= Affine::new(numbers.try_into().unwrap()),
            "w" => self.state.line_width = numbers[0],
            "d" => self.state.is_dashed = !operands[0].as_array().unwrap().is_empty(),
            "g" | "rg" | "k" | "scn" => self.state.fill_color = numbers,
            "G" | "RG" | "K" | "SCN" => self.state.stroke_color = numbers,
            "gs" => self.set_overprint(name(&operands[0])),

            "m" => self.figures.push(vec![self.end_point(&numbers)]),
            "l" | "c" => self.extend_figure(&numbers),
            "h" => self.close_figure(),
            "W" | "W*" => self.clip(),
            "n" => self.figures.clear(),
            "f" | "f*" => page.paths.push(self.fill()),
            "S" => page.paths.push(self.stroke()),

            "BT" => self.text_matrix = Affine::IDENTITY,
            "Tf" => {
                self.state.font = name(&operands[0]).to_owned();
                self.state.font_size = numbers[0];
            }
            "Tm" => self.text_matrix = Affine::new(numbers.try_into().unwrap()),
            "Td" => self.text_matrix *= Affine::translate((numbers[0], numbers[1])),
            "Tj" => page.texts.push(self.show_text(operands)),
            "TJ" => {
                let parts = operands[0].as_array().unwrap();
                page.texts.push(self.show_text(parts));
            }

            "BDC" => self.actual_text = actual_text(&operands[1]),
            "EMC" => self.actual_text = None,

            "Do" => self.draw_object(name(&operands[0]), page),
            _ => {}
        }
    }

    fn set_overprint(&mut self, state_name: &str) {
        let keys = ["Resources", "ExtGState", state_name, "op"];
        let flag = follow(self.document, self.owner, &keys);
        self.state.overprints = flag.is_some_and(|flag| flag.as_bool().unwrap());
    }

    /// Where a move, a line or a curve with these operands ends.
    fn end_point(&self, numbers: &[f64]) -> Point {
        let [x, y] = *numbers.last_chunk().unwrap();
        self.state.matrix * Point::new(x, y)
    }

    fn extend_figure(&mut self, numbers: &[f64]) {
        let end = self.end_point(numbers);
        self.figures.last_mut().unwrap().push(end);
    }

    fn close_figure(&mut self) {
        if let Some(figure) = self.figures.last_mut() {
            figure.push(figure[0]);
        }
    }

    fn clip(&mut self) {
        let mut clip = bounds(self.figures.concat());
        if let Some(outer) = self.state.clip {
            clip = outer.intersect(clip);
        }
        self.state.clip = Some(clip);
    }

    fn fill(&mut self) -> Path {
        self.finish_path(None, self.state.fill_color.clone())
    }

    fn stroke(&mut self) -> Path {
        let scale = self.state.matrix.determinant().abs().sqrt();
        let width = self.state.line_width * scale;
        self.finish_path(Some(width), self.state.stroke_color.clone())
    }

    fn finish_path(&mut self, width: Option<f64>, color: Vec<f64>) -> Path {
        Path {
            figures: mem::take(&mut self.figures),
            width,
            is_dashed: self.state.is_dashed,
            color,
            clip: self.state.clip,
        }
    }

    /// `parts` are strings of two-byte glyph codes, perhaps with numbers for kerning among them.
    fn show_text(&mut self, parts: &[Object]) -> Text {
        let font = self
            .fonts
            .entry(self.state.font.clone())
            .or_insert_with(|| {
                let keys = ["Resources", "Font", &self.state.font];
                let font = follow(self.document, self.owner, &keys).unwrap();
                Font::read(self.document, font.as_dict().unwrap())
            });
        let matrix = self.state.matrix * self.text_matrix * Affine::scale(self.state.font_size);

        let mut glyphs = Vec::new();
        let mut x = 0.0;
        for part in parts {
            let Ok(codes) = part.as_str() else {
                x -= f64::from(part.as_float().unwrap()) / 1000.0;
                continue;
            };

            for code in codes.chunks(2) {
                let code = u16::from_be_bytes([code[0], code[1]]);
                let letters = match &mut self.actual_text {
                    Some(stated) => mem::take(stated),
                    None => font.letters[&code].clone(),
                };

                let start = matrix * Point::new(x, 0.0);
                x += font.widths[&code];
                let end = matrix * Point::new(x, 0.0);
                glyphs.push(Glyph {
                    letters,
                    start,
                    end,
                });
            }
        }

        Text {
            text: glyphs.iter().map(|glyph| glyph.letters.as_str()).collect(),
            color: self.state.fill_color.clone(),
            overprints: self.state.overprints,
            matrix,
            glyphs,
        }
    }

    /// Draws a form or an image.
    fn draw_object(&self, object_name: &str, page: &mut Page) {
        let keys = ["Resources", "XObject", object_name];
        let object = follow(self.document, self.owner, &keys).unwrap();
        let stream = object.as_stream().unwrap();

        if has_name(&stream.dict, "Subtype", "Form") {
            let form = Interpreter::new(self.document, &stream.dict, self.state.clone());
            form.run(&stream.get_plain_content().unwrap(), page);
        } else {
            assert!(has_name(&stream.dict, "Subtype", "Image"));
            let unit_square = Rect::new(0.0, 0.0, 1.0, 1.0);
            let area = self.state.matrix.transform_rect_bbox(unit_square);
            page.images.push(area);
        }
    }
}

fn numbers_among(operands: &[Object]) -> Vec<f64> {
    let floats = operands
        .iter()
        .filter_map(|operand| operand.as_float().ok());
    floats.map(f64::from).collect()
}

fn name(operand: &Object) -> &str {
    str::from_utf8(operand.as_name().unwrap()).unwrap()
}

/// The text that marked content with these `properties` stands for, if they state one.
fn actual_text(properties: &Object) -> Option<String> {
    let text = properties.as_dict().ok()?.get(b"ActualText").ok()?;
    Some(lopdf::decode_text_string(text).unwrap())
}
