//! Gradients as shading dictionaries, which printpdf writes in RGB only.

use lopdf::{Dictionary, Document, Object, Stream, dictionary};

use crate::base::color::{Color, Ink};
use crate::base::length::POINTS_PER_MM;
use crate::model::frame::{Gradient, Ramp};

fn reals(numbers: impl IntoIterator<Item = f32>) -> Object {
    Object::Array(numbers.into_iter().map(Object::Real).collect())
}

/// The gradient's colours, in the ramp's coordinates as content streams have them: points, with y up.
pub(super) fn colors(gradient: &Gradient) -> Dictionary {
    let is_cmyk = gradient
        .stops
        .iter()
        .all(|(_, color)| matches!(color.ink, Ink::Cmyk(_)));
    shading(
        gradient,
        if is_cmyk { "DeviceCMYK" } else { "DeviceRGB" },
        |color| match color.ink {
            Ink::Cmyk(inks) if is_cmyk => inks.to_vec(),
            _ => color.rgb().to_vec(),
        },
    )
}

/// A graphics state that masks what is painted by the gradient's opacity.
pub(super) fn fade(gradient: &Gradient, pdf: &mut Document) -> Dictionary {
    let shading = shading(gradient, "DeviceGray", |color| vec![color.alpha]);
    let form = dictionary! {
        "Type" => "XObject",
        "Subtype" => "Form",
        "BBox" => reals([-32000.0, -32000.0, 32000.0, 32000.0]),
        "Group" => dictionary! { "S" => "Transparency", "CS" => "DeviceGray" },
        "Resources" => dictionary! { "Shading" => dictionary! { "S" => shading } },
    };
    let form = pdf.add_object(Stream::new(form, b"/S sh".to_vec()));
    dictionary! { "Type" => "ExtGState", "SMask" => dictionary! { "S" => "Luminosity", "G" => form } }
}

fn shading(gradient: &Gradient, space: &str, parts: impl Fn(Color) -> Vec<f32>) -> Dictionary {
    let (kind, coordinates) = match gradient.ramp {
        Ramp::Linear { from, to } => (2, vec![from.x, -from.y, to.x, -to.y]),
        Ramp::Radial {
            focus,
            center,
            radius,
        } => (3, vec![focus.x, -focus.y, 0.0, center.x, -center.y, radius]),
    };
    let steps: Vec<_> = gradient
        .stops
        .windows(2)
        .filter(|pair| pair[1].0 > pair[0].0)
        .collect();
    let blend = |pair: &&[(f32, Color)]| {
        let (from, to) = (reals(parts(pair[0].1)), reals(parts(pair[1].1)));
        dictionary! { "FunctionType" => 2, "Domain" => reals([0.0, 1.0]), "C0" => from, "C1" => to, "N" => 1 }
            .into()
    };
    dictionary! {
        "ShadingType" => kind,
        "ColorSpace" => space,
        "Coords" => reals(coordinates.into_iter().map(|mm| (mm * POINTS_PER_MM) as f32)),
        "Extend" => vec![true.into(), true.into()],
        "Function" => dictionary! {
            "FunctionType" => 3,
            "Domain" => reals([0.0, 1.0]),
            "Functions" => steps.iter().map(blend).collect::<Vec<Object>>(),
            "Bounds" => reals(steps.iter().skip(1).map(|pair| pair[0].0)),
            "Encode" => reals([0.0, 1.0].repeat(steps.len())),
        },
    }
}
