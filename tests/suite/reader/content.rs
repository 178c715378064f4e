//! Follows the operators of a content stream and notes what they draw.

use std::collections::HashMap;
use std::mem;

use kurbo::{Affine, Point, Rect};
use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, ObjectId};

use super::objects::{floats, follow, has_name};
use super::page::{MM_PER_POINT, Page, Path, Text, bounds};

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

/// The letters that each glyph of a font stands for.
type UnicodeMap = HashMap<u16, String>;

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
    unicode_maps: HashMap<String, UnicodeMap>,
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
            unicode_maps: HashMap::new(),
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
        let font = &self.state.font;
        if !self.unicode_maps.contains_key(font) {
            let keys = ["Resources", "Font", font, "ToUnicode"];
            let cmap = follow(self.document, self.owner, &keys).unwrap();
            self.unicode_maps.insert(font.clone(), unicode_map(cmap));
        }
        let letters = &self.unicode_maps[font];

        let mut text = String::new();
        for codes in parts.iter().filter_map(|part| part.as_str().ok()) {
            for code in codes.chunks(2) {
                text += &letters[&u16::from_be_bytes([code[0], code[1]])];
            }
        }

        Text {
            text,
            color: self.state.fill_color.clone(),
            overprints: self.state.overprints,
            matrix: self.state.matrix * self.text_matrix * Affine::scale(self.state.font_size),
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

/// Reads the lines like `<0001> <0041>` of a ToUnicode stream.
fn unicode_map(cmap: &Object) -> UnicodeMap {
    let content = cmap.as_stream().unwrap().get_plain_content().unwrap();
    let text = String::from_utf8(content).unwrap();

    let mut map = UnicodeMap::new();
    for block in text.split("beginbfchar").skip(1) {
        let (lines, _) = block.split_once("endbfchar").unwrap();
        for line in lines.lines() {
            if let Some((code, letters)) = line.trim().split_once(' ') {
                let letters = String::from_utf16(&hex_units(letters)).unwrap();
                map.insert(hex_units(code)[0], letters);
            }
        }
    }
    map
}

/// The 16-bit numbers in a string like `<00660069>`.
fn hex_units(hex: &str) -> Vec<u16> {
    let digits = hex.trim_matches(['<', '>']);
    let starts = (0..digits.len()).step_by(4);
    starts
        .map(|start| u16::from_str_radix(&digits[start..start + 4], 16).unwrap())
        .collect()
}
