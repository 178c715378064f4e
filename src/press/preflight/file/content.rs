//! What a PDF's pages paint with.

use std::collections::HashMap;

use kurbo::Affine;
use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, ObjectId, Stream};

use super::{Facts, dictionary, follow, numbers, text};
use crate::base::diagnostics::{Place, Result};
use crate::base::limits;
use crate::model::asset::{Bitmap, Channels, damaged, inherited, page_content, unpacked};

pub(super) fn read(
    document: &Document,
    pages: &[ObjectId],
    name: &str,
    facts: &mut Facts,
) -> Result<()> {
    let mut reader = Reader {
        document,
        name,
        facts,
        page: 0,
        bytes: 0,
        inks: HashMap::new(),
    };
    let none = Dictionary::new();
    for (index, &page) in pages.iter().enumerate() {
        reader.page = index + 1;
        let resources = inherited(document, page, b"Resources")
            .and_then(dictionary)
            .unwrap_or(&none);
        if inherited(document, page, b"Group").is_some() {
            reader.facts.transparency.get_or_insert(reader.page);
        }
        let unit = inherited(document, page, b"UserUnit")
            .and_then(|unit| unit.as_float().ok())
            .map_or(1.0, f64::from);
        let state = State {
            matrix: Affine::scale(unit),
            ..State::default()
        };
        reader.run(&page_content(document, page, name)?, resources, state, 0)?;
    }
    Ok(())
}

#[derive(Clone, Default)]
struct Brush {
    /// Empty for the default, DeviceGray.
    space: String,
    parts: Vec<f64>,
    overprints: bool,
}

#[derive(Clone, Default)]
struct State {
    matrix: Affine,
    /// For filling and for stroking.
    brushes: [Brush; 2],
}

struct Reader<'a> {
    document: &'a Document,
    name: &'a str,
    facts: &'a mut Facts,
    page: usize,
    bytes: u64,
    /// Images by their address in the document, so that each is unpacked once.
    inks: HashMap<*const Stream, f32>,
}

impl<'a> Reader<'a> {
    fn run(
        &mut self,
        content: &[u8],
        resources: &'a Dictionary,
        mut state: State,
        depth: usize,
    ) -> Result<()> {
        // A form counts each time that it is drawn, and even an empty one takes time.
        self.bytes += content.len() as u64 + 128;
        limits::PDF_CONTENT_BYTES.check(content.len(), self.name)?;
        limits::PDF_DRAWING_BYTES
            .check(self.bytes, self.name)
            .and(limits::NESTING.check(depth, self.name))?;
        let (document, mut saved) = (self.document, Vec::new());
        for operation in Content::decode_iter(content) {
            let Operation { operator, operands } =
                &operation.map_err(|error| damaged(self.name, &error))?;
            let named = |kind: &str| {
                follow(
                    document,
                    resources,
                    &[
                        kind,
                        &text(
                            operands
                                .last()
                                .filter(|o| o.as_name().is_ok())
                                .or(operands.first())?,
                        )?,
                    ],
                )
            };
            let brush = usize::from(operator.starts_with(char::is_uppercase));
            match operator.as_str() {
                "q" => {
                    limits::PDF_OBJECTS.check(saved.len(), self.name)?;
                    saved.push(state.clone());
                }
                "Q" => state = saved.pop().unwrap_or(state),
                "cm" => {
                    state.matrix *= numbers(document, operands)
                        .try_into()
                        .map_or(Affine::IDENTITY, Affine::new)
                }
                "g" | "G" | "rg" | "RG" | "k" | "K" => {
                    state.brushes[brush].space = ["DeviceGray", "DeviceRGB", "DeviceCMYK"]
                        [operands.len().clamp(2, 4) - 2]
                        .into();
                    state.brushes[brush].parts = numbers(document, operands);
                }
                "cs" | "CS" => {
                    state.brushes[brush].space = named("ColorSpace")
                        .or(operands.first())
                        .map_or(String::new(), |space| self.space(space, 0));
                    state.brushes[brush].parts.clear();
                }
                "sc" | "SC" | "scn" | "SCN" => {
                    state.brushes[brush].parts = numbers(document, operands);
                    if let Some(pattern) = named("Pattern") {
                        self.pattern(pattern, resources, depth)?;
                    }
                }
                "gs" => named("ExtGState")
                    .and_then(dictionary)
                    .into_iter()
                    .for_each(|keys| self.graphics_state(keys, &mut state)),
                "Tf" => named("Font")
                    .and_then(dictionary)
                    .into_iter()
                    .for_each(|font| self.font(font)),
                "f" | "F" | "f*" | "Tj" | "TJ" | "'" | "\"" => self.paint(&state.brushes[0]),
                "S" | "s" => self.paint(&state.brushes[1]),
                "B" | "B*" | "b" | "b*" => state.brushes.iter().for_each(|brush| self.paint(brush)),
                "sh" => named("Shading")
                    .and_then(dictionary)
                    .into_iter()
                    .for_each(|shading| self.shading(shading)),
                "Do" | "BI" => {
                    let inline = operands
                        .first()
                        .and_then(|operand| operand.as_stream().ok());
                    match named("XObject").and_then(|object| object.as_stream().ok()) {
                        Some(form) if form.dict.has(b"BBox") => {
                            self.form(form, resources, state.clone(), depth)?
                        }
                        Some(image) => self.image(image, &state)?,
                        None => self.image(
                            inline.ok_or_else(|| {
                                damaged(self.name, &"a page draws something that is missing")
                            })?,
                            &state,
                        )?,
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn form(
        &mut self,
        form: &'a Stream,
        outer: &'a Dictionary,
        mut state: State,
        depth: usize,
    ) -> Result<()> {
        let get = |key| follow(self.document, &form.dict, &[key]);
        if get("Group").is_some() {
            self.facts.transparency.get_or_insert(self.page);
        }
        let matrix = get("Matrix").and_then(|matrix| {
            numbers(self.document, matrix.as_array().ok()?)
                .try_into()
                .ok()
        });
        state.matrix *= matrix.map_or(Affine::IDENTITY, Affine::new);
        let resources = get("Resources").and_then(dictionary).unwrap_or(outer);
        self.run(&unpacked(form, self.name)?, resources, state, depth + 1)
    }

    fn pattern(
        &mut self,
        pattern: &'a Object,
        resources: &'a Dictionary,
        depth: usize,
    ) -> Result<()> {
        let shading = dictionary(pattern)
            .and_then(|keys| follow(self.document, keys, &["Shading"]))
            .and_then(dictionary);
        shading
            .into_iter()
            .for_each(|shading| self.shading(shading));
        pattern.as_stream().map_or(Ok(()), |tile| {
            self.form(tile, resources, State::default(), depth)
        })
    }

    /// A colour space's name; for a palette, that of its colours.
    fn space(&mut self, space: &Object, depth: usize) -> String {
        let document = self.document;
        let resolved = |object| document.dereference(object).ok().map(|(_, object)| object);
        let Some(parts) = resolved(space).and_then(|space| space.as_array().ok()) else {
            let name = resolved(space).and_then(text).unwrap_or_default();
            return [
                ("G", "DeviceGray"),
                ("RGB", "DeviceRGB"),
                ("CMYK", "DeviceCMYK"),
            ]
            .iter()
            .find(|(short, _)| *short == name)
            .map_or(name, |pair| pair.1.into());
        };
        let (family, second) = (
            parts.first().and_then(text).unwrap_or_default(),
            parts.get(1).and_then(resolved),
        );
        match (family.as_str(), second) {
            ("Indexed" | "I", Some(base)) if depth < 4 => {
                format!("{} (indexed)", self.space(base, depth + 1))
            }
            ("ICCBased", Some(profile)) => {
                let channels = dictionary(profile)
                    .and_then(|keys| follow(document, keys, &["N"])?.as_i64().ok());
                format!(
                    "ICCBased {}",
                    channels.map_or("", |count| ["grey", "RGB", "CMYK"]
                        [count.clamp(2, 4) as usize - 2])
                )
            }
            ("Separation", Some(name)) => {
                self.facts.spots.extend(text(name));
                family
            }
            _ => family,
        }
    }

    fn uses(&mut self, space: &str, ink: Option<f32>) {
        if space != "Pattern" {
            self.facts
                .spaces
                .entry(
                    if space.is_empty() {
                        "DeviceGray"
                    } else {
                        space
                    }
                    .into(),
                )
                .or_insert(self.page);
        }
        if let Some(ink) = ink.filter(|&ink| {
            space.ends_with("CMYK") && self.facts.peak_ink.is_none_or(|(peak, _)| ink > peak)
        }) {
            self.facts.peak_ink = Some((ink, self.page));
        }
    }

    fn paint(&mut self, brush: &Brush) {
        let ink = brush.parts.iter().sum::<f64>() as f32 * 100.0;
        self.uses(&brush.space, Some(ink));
        if brush.overprints && brush.space == "DeviceCMYK" && ink == 0.0 && !brush.parts.is_empty()
        {
            self.facts.white_overprint.get_or_insert(self.page);
        }
    }

    fn graphics_state(&mut self, keys: &Dictionary, state: &mut State) {
        let get = |key| follow(self.document, keys, &[key]);
        let is_not = |key, plain: &[&str]| {
            get(key)
                .is_some_and(|value| text(value).is_none_or(|name| !plain.contains(&name.as_str())))
        };
        let is_faint = ["ca", "CA"]
            .into_iter()
            .filter_map(get)
            .any(|alpha| alpha.as_float().is_ok_and(|alpha| alpha < 1.0));
        if is_faint || is_not("SMask", &["None"]) || is_not("BM", &["Normal", "Compatible"]) {
            self.facts.transparency.get_or_insert(self.page);
        }
        if get("TR").is_some() || is_not("TR2", &["Default"]) {
            self.facts.transfer.get_or_insert(self.page);
        }
        for (brush, value) in state
            .brushes
            .iter_mut()
            .zip([get("op").or(get("OP")), get("OP")])
        {
            brush.overprints = value
                .and_then(|value| value.as_bool().ok())
                .unwrap_or(brush.overprints);
        }
    }

    fn font(&mut self, font: &Dictionary) {
        let document = self.document;
        let descendant = follow(document, font, &["DescendantFonts"]).and_then(|all| {
            dictionary(document.dereference(all.as_array().ok()?.first()?).ok()?.1)
        });
        let has_file = |key: &&str| {
            follow(
                document,
                descendant.unwrap_or(font),
                &["FontDescriptor", key],
            )
            .is_some()
        };
        let is_embedded =
            font.has(b"CharProcs") || ["FontFile", "FontFile2", "FontFile3"].iter().any(has_file);
        let name = follow(document, font, &["BaseFont"])
            .and_then(text)
            .unwrap_or_else(|| "a font without a name".into());
        *self.facts.fonts.entry(name).or_insert(true) &= is_embedded;
    }

    /// Ink is known at the ends of each blend.
    fn shading(&mut self, shading: &Dictionary) {
        let document = self.document;
        let space = follow(document, shading, &["ColorSpace"])
            .map_or(String::new(), |space| self.space(space, 0));
        let function = follow(document, shading, &["Function"]).and_then(dictionary);
        let parts = function
            .and_then(|function| follow(document, function, &["Functions"])?.as_array().ok())
            .into_iter()
            .flatten();
        let functions = parts
            .filter_map(|part| dictionary(document.dereference(part).ok()?.1))
            .chain(function);
        let ends = functions
            .flat_map(|function| ["C0", "C1"].map(|end| follow(document, function, &[end])))
            .flatten();
        let inks = ends
            .filter_map(|end| end.as_array().ok())
            .map(|parts| numbers(document, parts).iter().sum::<f64>() as f32 * 100.0);
        self.uses(&space, inks.reduce(f32::max));
    }

    fn image(&mut self, image: &Stream, state: &State) -> Result<()> {
        let document = self.document;
        let get = |keys: [&str; 2]| {
            keys.iter()
                .find_map(|key| follow(document, &image.dict, &[key]))
        };
        let [width, height] = [["Width", "W"], ["Height", "H"]]
            .map(|keys| get(keys).and_then(|n| n.as_i64().ok()).unwrap_or(1).max(1));
        limits::IMAGE_PIXELS.check(
            width.saturating_mul(height),
            &format!("an image in {}", self.name),
        )?;
        let [a, b, c, d, ..] = state.matrix.as_coeffs();
        let ppi = (width as f64 * 72.0 / a.hypot(b)).min(height as f64 * 72.0 / c.hypot(d));
        self.facts.images += 1;
        // A single row or column is a way to paint a colour or a blend.
        if width.min(height) > 1
            && self.facts.lowest_ppi.is_none_or(|(lowest, _)| ppi < lowest)
            && ppi.is_finite()
        {
            self.facts.lowest_ppi = Some((ppi, self.page));
        }
        if image.dict.has(b"SMask") {
            self.facts.transparency.get_or_insert(self.page);
        }
        let Some(space) = get(["ColorSpace", "CS"]).map(|space| self.space(space, 0)) else {
            self.paint(&state.brushes[0]);
            return Ok(());
        };
        let is_inks = space.ends_with("CMYK")
            && get(["BitsPerComponent", "BPC"]).and_then(|bits| bits.as_i64().ok()) == Some(8);
        let known = self
            .inks
            .get(&std::ptr::from_ref(image))
            .copied()
            .filter(|_| image.dict.has(b"Subtype"));
        let is_inverted = get(["Decode", "D"])
            .and_then(|ranges| ranges.as_array().ok())
            .is_some_and(|r| numbers(document, r).first() == Some(&1.0));
        let ink = if is_inks && known.is_none() {
            self.peak_ink(image, is_inverted)?
        } else {
            known
        };
        self.inks
            .extend(ink.map(|ink| (std::ptr::from_ref(image), ink)));
        self.uses(&space, ink);
        Ok(())
    }

    fn peak_ink(&self, image: &Stream, mut is_inverted: bool) -> Result<Option<f32>> {
        let samples = match image.filters().unwrap_or_default()[..] {
            [b"DCTDecode"] => {
                let (bitmap, _) = Bitmap::open(
                    image.content.clone().into(),
                    self.name,
                    &Place::row(&self.name.into(), 1),
                )?;
                is_inverted ^= matches!(
                    bitmap.encoding,
                    crate::model::asset::Encoding::Jpeg { inverted: true, .. }
                );
                Some(bitmap.pixels()?)
                    .filter(|pixels| pixels.channels == Channels::Cmyk)
                    .map(|pixels| pixels.samples)
            }
            [.., b"JPXDecode" | b"DCTDecode"] => None,
            _ => Some(unpacked(image, self.name)?),
        };
        let total = |inks: &[u8; 4]| {
            inks.iter()
                .map(|&ink| u32::from(if is_inverted { 255 - ink } else { ink }))
                .sum::<u32>()
        };
        Ok(samples
            .and_then(|samples| samples.as_chunks::<4>().0.iter().map(total).max())
            .map(|most| most as f32 / 2.55))
    }
}
