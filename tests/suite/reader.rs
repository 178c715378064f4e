//! Reads a PDF back with lopdf, sharing no code with what wrote it.
//!
//! Positions are millimetres from the top left corner of the page.

use std::collections::HashMap;

use kurbo::{Affine, Point, Rect};
use lopdf::content::Content;
use lopdf::{Dictionary, Document, Object, ObjectId};

const MM: f64 = 25.4 / 72.0;

pub struct Pdf {
    pub bytes: Vec<u8>,
    pub document: Document,
    pub pages: Vec<Page>,
}

#[derive(Default)]
pub struct Page {
    pub id: ObjectId,
    pub media: Rect,
    pub trim: Rect,
    pub paths: Vec<Path>,
    pub texts: Vec<Text>,
    /// Where each image lies, before clipping.
    pub images: Vec<Rect>,
}

pub struct Path {
    /// The points of each figure, without the control points of curves. A closed one ends where it starts.
    pub figures: Vec<Vec<Point>>,
    /// `None` if it is filled.
    pub width: Option<f64>,
    pub is_dashed: bool,
    pub color: Vec<f64>,
    pub clip: Option<Rect>,
}

pub struct Text {
    pub text: String,
    pub color: Vec<f64>,
    pub overprints: bool,
    /// From text space, in which the font's size is 1.
    pub matrix: Affine,
}

impl Path {
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.figures.iter().flatten().copied()
    }

    pub fn segments(&self) -> impl Iterator<Item = (Point, Point)> + '_ {
        self.figures
            .iter()
            .flat_map(|figure| figure.windows(2).map(|pair| (pair[0], pair[1])))
    }
}

pub fn bounds(points: impl IntoIterator<Item = Point>) -> Rect {
    points
        .into_iter()
        .map(|point| Rect::from_points(point, point))
        .reduce(|a, b| a.union(b))
        .unwrap_or_default()
}

pub fn sides(rect: Rect) -> [f64; 4] {
    [rect.x0, rect.y0, rect.x1, rect.y1]
}

impl Page {
    /// All the text, in the order that it is drawn.
    pub fn text(&self) -> String {
        self.texts
            .iter()
            .map(|text| text.text.as_str())
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// Where the text that reads `words` starts, from the TrimBox's corner.
    #[track_caller]
    pub fn find(&self, words: &str) -> Point {
        let text = self.texts.iter().find(|text| text.text.trim() == words);
        text.unwrap_or_else(|| panic!("no {words} in {}", self.text()))
            .matrix
            * Point::ZERO
            - self.trim.origin().to_vec2()
    }

    /// The strokes of a given width in millimetres.
    pub fn strokes(&self, width: f64) -> impl Iterator<Item = &Path> {
        self.paths
            .iter()
            .filter(move |path| path.width.is_some_and(|own| (own - width).abs() < 0.005))
    }
}

impl Pdf {
    pub fn new(bytes: Vec<u8>) -> Pdf {
        let document = Document::load_mem(&bytes).unwrap();
        let pages = document
            .page_iter()
            .map(|id| read_page(&document, id))
            .collect();
        Pdf {
            bytes,
            document,
            pages,
        }
    }

    /// The object reached from the trailer through `keys`.
    pub fn get(&self, keys: &[&str]) -> Option<&Object> {
        follow(&self.document, &self.document.trailer, keys)
    }

    /// A page's box as written: points, with y up.
    pub fn raw_box(&self, page: usize, name: &str) -> Vec<f64> {
        floats(
            self.document
                .get_dictionary(self.pages[page].id)
                .unwrap()
                .get(name.as_bytes())
                .unwrap(),
        )
    }

    /// Every dictionary, a stream's included, whose `key` is the name `value`.
    pub fn all(&self, key: &str, value: &str) -> Vec<&Dictionary> {
        let is_wanted = |d: &&Dictionary| {
            d.get(key.as_bytes())
                .and_then(Object::as_name)
                .is_ok_and(|n| n == value.as_bytes())
        };
        self.document
            .objects
            .values()
            .filter_map(dictionary)
            .filter(is_wanted)
            .collect()
    }
}

fn dictionary(object: &Object) -> Option<&Dictionary> {
    object
        .as_dict()
        .ok()
        .or(object.as_stream().ok().map(|stream| &stream.dict))
}

pub fn follow<'a>(
    document: &'a Document,
    from: &'a Dictionary,
    keys: &[&str],
) -> Option<&'a Object> {
    let object = document
        .dereference(from.get(keys[0].as_bytes()).ok()?)
        .ok()?
        .1;
    if keys.len() == 1 {
        Some(object)
    } else {
        follow(document, dictionary(object)?, &keys[1..])
    }
}

fn floats(array: &Object) -> Vec<f64> {
    array
        .as_array()
        .unwrap()
        .iter()
        .map(|number| f64::from(number.as_float().unwrap()))
        .collect()
}

fn read_page(document: &Document, id: ObjectId) -> Page {
    let dictionary = document.get_dictionary(id).unwrap();
    let corners = |name: &[u8]| {
        let numbers = floats(dictionary.get(name).unwrap());
        Rect::new(numbers[0], numbers[1], numbers[2], numbers[3])
    };
    let to_mm = Affine::new([MM, 0.0, 0.0, -MM, 0.0, corners(b"MediaBox").y1 * MM]);
    let [media, trim] =
        [&b"MediaBox"[..], b"TrimBox"].map(|name| to_mm.transform_rect_bbox(corners(name)));
    let mut page = Page {
        id,
        media,
        trim,
        ..Page::default()
    };
    let state = State {
        matrix: to_mm,
        width: 1.0,
        ..State::default()
    };
    interpret(
        document,
        &document.get_page_content(id),
        dictionary,
        state,
        &mut page,
    );
    page
}

#[derive(Clone, Default)]
struct State {
    matrix: Affine,
    width: f64,
    is_dashed: bool,
    fill: Vec<f64>,
    stroke: Vec<f64>,
    clip: Option<Rect>,
    overprints: bool,
    font: String,
    size: f64,
}

fn interpret(
    document: &Document,
    content: &[u8],
    owner: &Dictionary,
    mut state: State,
    page: &mut Page,
) {
    let (mut stack, mut figures, mut line) =
        (Vec::new(), Vec::<Vec<Point>>::new(), Affine::IDENTITY);
    let mut maps: HashMap<String, HashMap<u16, String>> = HashMap::new();
    for operation in Content::decode(content).unwrap().operations {
        let n: Vec<f64> = operation
            .operands
            .iter()
            .filter_map(|o| o.as_float().ok())
            .map(f64::from)
            .collect();
        let name =
            || String::from_utf8_lossy(operation.operands[0].as_name().unwrap()).into_owned();
        let end = || state.matrix * Point::new(n[n.len() - 2], n[n.len() - 1]);
        match operation.operator.as_str() {
            "q" => stack.push(state.clone()),
            "Q" => state = stack.pop().unwrap(),
            "cm" => state.matrix *= Affine::new(n.try_into().unwrap()),
            "w" => state.width = n[0],
            "d" => state.is_dashed = !operation.operands[0].as_array().unwrap().is_empty(),
            "g" | "rg" | "k" | "scn" => state.fill = n,
            "G" | "RG" | "K" | "SCN" => state.stroke = n,
            "m" => figures.push(vec![end()]),
            "l" | "c" => figures.last_mut().unwrap().push(end()),
            "h" => figures
                .last_mut()
                .into_iter()
                .for_each(|figure| figure.push(figure[0])),
            "W" | "W*" => {
                let new = bounds(figures.concat());
                state.clip = Some(state.clip.map_or(new, |old| old.intersect(new)));
            }
            "n" => figures.clear(),
            operator @ ("f" | "f*" | "S") => page.paths.push(Path {
                figures: std::mem::take(&mut figures),
                width: (operator == "S")
                    .then_some(state.width * state.matrix.determinant().abs().sqrt()),
                is_dashed: state.is_dashed,
                color: if operator == "S" {
                    state.stroke.clone()
                } else {
                    state.fill.clone()
                },
                clip: state.clip,
            }),
            "gs" => {
                state.overprints =
                    follow(document, owner, &["Resources", "ExtGState", &name(), "op"])
                        .is_some_and(|on| on.as_bool().unwrap())
            }
            "BT" => line = Affine::IDENTITY,
            "Tf" => (state.font, state.size) = (name(), n[0]),
            "Tm" => line = Affine::new(n.try_into().unwrap()),
            "Td" => line *= Affine::translate((n[0], n[1])),
            "TJ" | "Tj" => {
                let map = maps.entry(state.font.clone()).or_insert_with(|| {
                    to_unicode(
                        follow(
                            document,
                            owner,
                            &["Resources", "Font", &state.font, "ToUnicode"],
                        )
                        .unwrap(),
                    )
                });
                let parts = operation.operands[0]
                    .as_array()
                    .map_or(&operation.operands[..], Vec::as_slice);
                let codes = parts
                    .iter()
                    .filter_map(|part| part.as_str().ok())
                    .flat_map(|bytes| bytes.chunks(2));
                let text = codes
                    .map(|code| map[&u16::from_be_bytes([code[0], code[1]])].as_str())
                    .collect();
                page.texts.push(Text {
                    text,
                    color: state.fill.clone(),
                    overprints: state.overprints,
                    matrix: state.matrix * line * Affine::scale(state.size),
                });
            }
            "Do" => {
                let object = follow(document, owner, &["Resources", "XObject", &name()]).unwrap();
                let stream = object.as_stream().unwrap();
                if stream.dict.get(b"Subtype").unwrap().as_name().unwrap() == b"Form" {
                    interpret(
                        document,
                        &stream.get_plain_content().unwrap(),
                        &stream.dict,
                        state.clone(),
                        page,
                    );
                } else {
                    page.images.push(
                        state
                            .matrix
                            .transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0)),
                    );
                }
            }
            _ => {}
        }
    }
}

fn to_unicode(cmap: &Object) -> HashMap<u16, String> {
    let text = String::from_utf8(cmap.as_stream().unwrap().get_plain_content().unwrap()).unwrap();
    let units = |hex: &str| -> Vec<u16> {
        let digits = hex.trim_matches(['<', '>']);
        (0..digits.len())
            .step_by(4)
            .map(|at| u16::from_str_radix(&digits[at..at + 4], 16).unwrap())
            .collect()
    };
    let blocks = text
        .split("beginbfchar")
        .skip(1)
        .map(|block| block.split("endbfchar").next().unwrap());
    let pairs = blocks
        .flat_map(str::lines)
        .filter_map(|line| line.trim().split_once(' '));
    pairs
        .map(|(code, letters)| (units(code)[0], String::from_utf16(&units(letters)).unwrap()))
        .collect()
}
