//! The settings of the graphics state, from our units and types to printpdf's.

use std::cell::RefCell;

use printpdf::{
    Cmyk, FontId, Greyscale, LineCapStyle, LineDashPattern, LineJoinStyle, Op, PdfFontHandle, Pt,
    Rgb,
};
use rustc_hash::FxHashMap;

use super::text::StreamText;
use crate::base::color::{Color, Ink};
use crate::base::diagnostics::Result;
use crate::base::length::{Length, POINTS_PER_MM};
use crate::export::pdf::resources::Resource;
use crate::export::pdf::scratch;
use crate::model::frame::{Cap, Join};

/// A thread forgets its spellings when it has this many.
const MAX_SPELLINGS: usize = 10_000;

thread_local! {
    /// printpdf writes a whole document for each spelling, and a file uses the same few all over.
    static SPELLINGS: RefCell<FxHashMap<Setting, Vec<u8>>> = RefCell::default();
}

/// One setting, rounded as it is written.
#[derive(PartialEq, Eq, Hash)]
pub(in crate::export::pdf) enum Setting {
    FillColor(DeviceColor),
    StrokeColor(DeviceColor),
    LineWidth(Thousandths),
    /// The lengths of the dashes and gaps, and how far into them a line starts.
    Dash(Vec<Thousandths>, Thousandths),
    MiterLimit(Thousandths),
    LineCap(Cap),
    LineJoin(Join),
    Font(Resource, Thousandths),
}

/// A number to three decimals. A length is in points.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::export::pdf) struct Thousandths(i64);

/// A colour whose components are in ten-thousandths.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::export::pdf) enum DeviceColor {
    Gray(u16),
    Rgb([u16; 3]),
    Cmyk([u16; 4]),
}

impl Setting {
    pub fn write(self, text: &mut StreamText) -> Result<()> {
        SPELLINGS.with_borrow_mut(|spellings| {
            if let Some(spelling) = spellings.get(&self) {
                text.verbatim(spelling);
                return Ok(());
            }

            let written = scratch::write_operator(self.operator())?;
            let shortened = String::from_utf8_lossy(&written).replace(".0 ", " ");
            let spelling = format!("{}\n", shortened.trim_end()).into_bytes();
            text.verbatim(&spelling);

            if spellings.len() == MAX_SPELLINGS {
                spellings.clear();
            }
            spellings.insert(self, spelling);
            Ok(())
        })
    }

    fn operator(&self) -> Op {
        match *self {
            Setting::FillColor(color) => Op::SetFillColor { col: color.into() },
            Setting::StrokeColor(color) => Op::SetOutlineColor { col: color.into() },
            Setting::LineWidth(width) => Op::SetOutlineThickness { pt: width.into() },
            Setting::Dash(ref lengths, phase) => Op::SetLineDashPattern {
                dash: LineDashPattern {
                    offset: Pt::from(phase).0,
                    pattern: lengths.iter().map(|&length| Pt::from(length).0).collect(),
                },
            },
            Setting::MiterLimit(limit) => Op::SetMiterLimit {
                limit: limit.into(),
            },
            Setting::LineCap(cap) => Op::SetLineCapStyle {
                cap: match cap {
                    Cap::Butt => LineCapStyle::Butt,
                    Cap::Round => LineCapStyle::Round,
                    Cap::Square => LineCapStyle::ProjectingSquare,
                },
            },
            Setting::LineJoin(join) => Op::SetLineJoinStyle {
                join: match join {
                    Join::Miter => LineJoinStyle::Miter,
                    Join::Round => LineJoinStyle::Round,
                    Join::Bevel => LineJoinStyle::Bevel,
                },
            },
            Setting::Font(font, size) => Op::SetFont {
                font: PdfFontHandle::External(FontId(font.name())),
                size: size.into(),
            },
        }
    }
}

impl From<f64> for Thousandths {
    fn from(number: f64) -> Thousandths {
        Thousandths((number * 1e3).round() as i64)
    }
}

impl From<Length> for Thousandths {
    fn from(length: Length) -> Thousandths {
        Thousandths::from(length.mm() * POINTS_PER_MM)
    }
}

impl From<Thousandths> for Pt {
    fn from(number: Thousandths) -> Pt {
        Pt((number.0 as f64 / 1e3) as f32)
    }
}

impl From<Ink> for DeviceColor {
    fn from(ink: Ink) -> DeviceColor {
        match ink {
            // Drivers print a grey with black ink alone.
            Ink::Rgb([red, green, blue]) if red == green && green == blue => {
                DeviceColor::Gray(ten_thousandths(red))
            }
            Ink::Rgb(levels) => DeviceColor::Rgb(levels.map(ten_thousandths)),
            Ink::Cmyk(inks) => DeviceColor::Cmyk(inks.map(ten_thousandths)),
            // Spot colours are for strokes only.
            Ink::Registration | Ink::Die => Color::BLACK.ink.into(),
        }
    }
}

/// A component is rounded down, so that inks stay within their limit. The little that is added first
/// keeps 0.7, which `f32` holds as 0.69999999, from becoming 0.6999.
fn ten_thousandths(component: f32) -> u16 {
    (f64::from(component) * 1e4 + 0.01) as u16
}

impl From<DeviceColor> for printpdf::Color {
    fn from(color: DeviceColor) -> printpdf::Color {
        let share = |component: u16| (f64::from(component) / 1e4) as f32;

        match color {
            DeviceColor::Gray(level) => Self::Greyscale(Greyscale::new(share(level), None)),
            DeviceColor::Rgb(levels) => {
                let [red, green, blue] = levels.map(share);
                Self::Rgb(Rgb::new(red, green, blue, None))
            }
            DeviceColor::Cmyk(inks) => {
                let [cyan, magenta, yellow, black] = inks.map(share);
                Self::Cmyk(Cmyk::new(cyan, magenta, yellow, black, None))
            }
        }
    }
}
