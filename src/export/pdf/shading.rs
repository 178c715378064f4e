//! Gradients as shading dictionaries, which printpdf writes in RGB only.

use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};

use super::values::{INTERPOLATING_FUNCTION, LINEAR_EXPONENT, reals};
use crate::base::color::{Color, Ink};
use crate::base::length::POINTS_PER_MM;
use crate::model::frame::{Gradient, GradientSpan, Ramp};

// The numbers that PDF gives to its types of shading and of function.
const AXIAL_SHADING: i64 = 2;
const RADIAL_SHADING: i64 = 3;
const STITCHING_FUNCTION: i64 = 3;

/// A box that holds any gradient, and stays within the numbers that older readers take.
const EVERYWHERE: [f32; 4] = [-32000.0, -32000.0, 32000.0, 32000.0];

/// What a shading shows of a gradient's colours.
#[derive(Clone, Copy)]
enum ShadingSpace {
    Rgb,
    /// The inks as they are given, which every stop must have.
    Cmyk,
    /// The opacity, as a grey.
    Alpha,
}

impl ShadingSpace {
    fn name(self) -> &'static str {
        match self {
            ShadingSpace::Rgb => "DeviceRGB",
            ShadingSpace::Cmyk => "DeviceCMYK",
            ShadingSpace::Alpha => "DeviceGray",
        }
    }

    fn components(self, color: Color) -> Object {
        match (self, color.ink) {
            (ShadingSpace::Alpha, _) => reals(&[color.alpha]),
            (ShadingSpace::Cmyk, Ink::Cmyk(inks)) => reals(&inks),
            _ => reals(&color.rgb()),
        }
    }
}

/// Adds the shading of the gradient's colours.
pub(super) fn add_colors(gradient: &Gradient, pdf: &mut Document) -> ObjectId {
    let is_cmyk = gradient
        .colors()
        .all(|color| matches!(color.ink, Ink::Cmyk(_)));
    let space = if is_cmyk {
        ShadingSpace::Cmyk
    } else {
        ShadingSpace::Rgb
    };

    pdf.add_object(shading(gradient, space))
}

/// Adds a graphics state that masks what is painted by the gradient's opacity.
pub(super) fn add_soft_mask(gradient: &Gradient, pdf: &mut Document) -> ObjectId {
    let shadings = dictionary! { "S" => shading(gradient, ShadingSpace::Alpha) };
    let entries = dictionary! {
        "Type" => "XObject",
        "Subtype" => "Form",
        "BBox" => reals(&EVERYWHERE),
        "Group" => dictionary! { "S" => "Transparency", "CS" => "DeviceGray" },
        "Resources" => dictionary! { "Shading" => shadings },
    };
    let paint_shading = b"/S sh".to_vec();
    let form = pdf.add_object(Stream::new(entries, paint_shading));

    pdf.add_object(dictionary! {
        "Type" => "ExtGState",
        "SMask" => dictionary! { "S" => "Luminosity", "G" => form },
    })
}

fn shading(gradient: &Gradient, space: ShadingSpace) -> Dictionary {
    let shading_type = match gradient.ramp {
        Ramp::Linear { .. } => AXIAL_SHADING,
        Ramp::Radial { .. } => RADIAL_SHADING,
    };

    // The first and the last colour carry on past the ends of the ramp.
    let extend_both_ends: Vec<Object> = vec![true.into(), true.into()];

    dictionary! {
        "ShadingType" => shading_type,
        "ColorSpace" => space.name(),
        "Coords" => coordinates(gradient.ramp),
        "Extend" => extend_both_ends,
        "Function" => color_function(gradient, space),
    }
}

/// Where `ramp` runs, in its own coordinates as content streams have them: points, with y up.
fn coordinates(ramp: Ramp) -> Object {
    match ramp {
        Ramp::Linear { from, to } => reals(&[from.x, -from.y, to.x, -to.y].map(exact_points)),
        Ramp::Radial {
            focus,
            center,
            radius,
        } => {
            let focus_radius = 0.0;
            let circles = [focus.x, -focus.y, focus_radius, center.x, -center.y, radius];
            reals(&circles.map(exact_points))
        }
    }
}

/// Millimetres as points. They are not rounded, as the gradient's transform may magnify them.
fn exact_points(mm: f64) -> f32 {
    (mm * POINTS_PER_MM) as f32
}

/// The function from an offset along the ramp to a colour: one blend for each span, end to end.
fn color_function(gradient: &Gradient, space: ShadingSpace) -> Dictionary {
    // Two stops at one offset make a hard edge, which needs no blend.
    let spans: Vec<GradientSpan> = gradient
        .spans()
        .filter(|span| span.end.offset > span.start.offset)
        .collect();

    let blends: Vec<Object> = spans.iter().map(|span| blend(span, space)).collect();
    let joints: Vec<f32> = spans.iter().skip(1).map(|span| span.start.offset).collect();

    dictionary! {
        "FunctionType" => STITCHING_FUNCTION,
        "Domain" => reals(&[0.0, 1.0]),
        "Functions" => blends,
        "Bounds" => reals(&joints),
        "Encode" => reals(&[0.0, 1.0].repeat(spans.len())),
    }
}

fn blend(span: &GradientSpan, space: ShadingSpace) -> Object {
    Object::Dictionary(dictionary! {
        "FunctionType" => INTERPOLATING_FUNCTION,
        "Domain" => reals(&[0.0, 1.0]),
        "C0" => space.components(span.start.color),
        "C1" => space.components(span.end.color),
        "N" => LINEAR_EXPONENT,
    })
}
