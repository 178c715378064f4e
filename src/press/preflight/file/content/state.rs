//! As much of PDF's graphics state as preflight needs.

use kurbo::Affine;
use lopdf::Dictionary;

use super::color_space::{ColorSpace, DEVICE_CMYK};

/// What the operators so far have set.
#[derive(Clone, Default)]
pub(super) struct GraphicsState<'a> {
    /// The transform from the present coordinates to points on the page.
    pub matrix: Affine,
    pub fill: Brush,
    pub stroke: Brush,
    /// Whether a colour that overprints leaves the inks that it has none of. PDF calls this OPM 1.
    pub keeps_underlying_inks: bool,
    pub font: Option<&'a Dictionary>,
    /// PDF's number for whether text is filled, stroked, both or neither.
    pub text_mode: i64,
}

impl GraphicsState<'_> {
    /// The brush that a colour operator sets. Those for stroking are written in capitals.
    pub fn brush_set_by(&mut self, operator: &str) -> &mut Brush {
        if operator.starts_with(char::is_uppercase) {
            &mut self.stroke
        } else {
            &mut self.fill
        }
    }

    /// Applies the matrix with these `coefficients`, unless there are too few or too many.
    pub fn transform(&mut self, coefficients: Vec<f64>) {
        self.matrix *= match coefficients.try_into() {
            Ok(coefficients) => Affine::new(coefficients),
            Err(_) => Affine::IDENTITY,
        };
    }

    /// The brushes that text is painted with. Modes 4 to 7 are 0 to 3 that also clip.
    pub fn text_brushes(&self) -> Vec<&Brush> {
        match self.text_mode % 4 {
            0 => vec![&self.fill],
            1 => vec![&self.stroke],
            2 => vec![&self.fill, &self.stroke],
            _ => Vec::new(),
        }
    }
}

/// The colour for filling, or the one for stroking.
#[derive(Clone, Default)]
pub(super) struct Brush {
    pub space: ColorSpace,
    pub components: Vec<f64>,
    pub overprints: bool,
}

impl Brush {
    /// The sum of its inks in percent, if that is known.
    pub fn ink(&self) -> Option<f32> {
        self.space.inking.total(&self.components)
    }

    pub fn is_white(&self) -> bool {
        self.space.name == DEVICE_CMYK && !self.components.is_empty() && self.ink() == Some(0.0)
    }
}
