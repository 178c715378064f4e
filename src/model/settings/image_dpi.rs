//! The key `image-dpi`.

use std::ops::RangeInclusive;

use crate::base::diagnostics::{Code, Diagnostic, Error};
use crate::input::toml::{FromNode, Node, Reader, normalize, schema};

const RANGE: RangeInclusive<f64> = 30.0..=2400.0;

/// The resolution that finer pictures are reduced to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ImageDpi {
    Keep,
    AtMost(f64),
}

impl FromNode for ImageDpi {
    fn from_node(node: &Node, _: &Reader) -> Result<ImageDpi, Error> {
        let written = normalize(&node.scalar().unwrap_or_default());
        if written == "keep" {
            return Ok(ImageDpi::Keep);
        }

        let number = written.trim_end_matches("dpi").trim_end_matches("ppi");
        match number.trim().parse() {
            Ok(dpi) if RANGE.contains(&dpi) => Ok(ImageDpi::AtMost(dpi)),
            _ => Err(not_a_resolution().at(&node.place).into()),
        }
    }
}

schema!(ImageDpi, |_| { "type": ["number", "string"], "examples": [300, "keep"] });

fn not_a_resolution() -> Diagnostic {
    let (least, most) = RANGE.into_inner();
    let message = format!("image-dpi is a number from {least} to {most}, or \"keep\"");
    Diagnostic::error(Code::OutOfRange, message)
        .hint("300 suits print, and 150 a file to send by mail")
}
