//! The colours that the function of a gradient passes through.

use lopdf::{Document, Object};

use super::samples::{decoded, shares};
use crate::model::asset::unpacked;
use crate::press::preflight::file::objects::{dictionary, follow, items, numbers, resolved};

/// PDF's numbers for the types of function.
const SAMPLED: i64 = 0;
const BLEND: i64 = 2;
const JOINED: i64 = 3;

/// So many functions may make up one. In a damaged file they can go in a circle.
const MOST_FUNCTIONS: usize = 2000;
const MOST_DEPTH: usize = 8;
/// A table of more colours than this is not read.
const MOST_SAMPLES: usize = 1 << 16;

type Colors = Vec<Vec<f64>>;

/// The colours between which `function` blends evenly, so that the heaviest is among them. They are
/// not known if it is a program.
pub(super) fn turning_colors(document: &Document, function: &Object) -> Option<Colors> {
    let mut reader = FunctionReader { document, count: 0 };
    reader.colors(function, 0)
}

struct FunctionReader<'a> {
    document: &'a Document,
    count: usize,
}

impl FunctionReader<'_> {
    fn colors(&mut self, function: &Object, depth: usize) -> Option<Colors> {
        self.count += 1;
        if self.count > MOST_FUNCTIONS || depth > MOST_DEPTH {
            return None;
        }

        let document = self.document;
        let function = resolved(document, function)?;
        if let Object::Array(by_component) = function {
            return self.side_by_side(by_component, depth);
        }

        let entries = dictionary(function)?;
        let list = |key| {
            Some(numbers(document, items(document, entries, &[key])))
                .filter(|list| !list.is_empty())
        };
        let integer = |key| follow(document, entries, &[key])?.as_i64().ok();

        match integer("FunctionType")? {
            BLEND => Some(vec![
                list("C0").unwrap_or(vec![0.0]),
                list("C1").unwrap_or(vec![1.0]),
            ]),
            JOINED => {
                let mut colors = Vec::new();
                for part in items(document, entries, &["Functions"]) {
                    colors.extend(
                        self.colors(part, depth + 1)
                            .filter(|_| colors.len() < MOST_SAMPLES)?,
                    );
                }
                Some(colors)
            }
            SAMPLED => {
                let ranges = list("Decode").or_else(|| list("Range"))?;
                let count = list("Size")?.iter().product::<f64>() as usize;
                let bytes = unpacked(function.as_stream().ok()?, "").ok()?;
                let bits = integer("BitsPerSample")? as usize;
                (count <= MOST_SAMPLES).then(|| sampled_colors(&bytes, bits, count, &ranges))
            }
            _ => None,
        }
    }

    /// The colours of one function for each component, if they turn equally often.
    fn side_by_side(&mut self, functions: &[Object], depth: usize) -> Option<Colors> {
        let (first, rest) = functions.split_first()?;
        let mut colors = self.colors(first, depth + 1)?;

        for function in rest {
            let further = self
                .colors(function, depth + 1)
                .filter(|further| further.len() == colors.len())?;
            for (color, components) in colors.iter_mut().zip(further) {
                color.extend(components);
            }
        }
        Some(colors)
    }
}

fn sampled_colors(bytes: &[u8], bits: usize, count: usize, ranges: &[f64]) -> Colors {
    let mut samples = shares(bytes, bits);
    let mut next_color = || {
        let components = samples.by_ref().take(ranges.len() / 2).enumerate();
        components
            .map(|(index, share)| decoded(share, index, ranges))
            .collect()
    };
    (0..count).map(|_| next_color()).collect()
}
