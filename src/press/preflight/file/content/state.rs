//! As much of PDF's graphics state as preflight needs.

use kurbo::Affine;

use super::color_space::DEVICE_CMYK;

/// What the operators so far have set.
#[derive(Clone, Default)]
pub(super) struct GraphicsState {
    /// The transform from the present coordinates to points on the page.
    pub matrix: Affine,
    pub fill: Brush,
    pub stroke: Brush,
}

impl GraphicsState {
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
}

/// The colour for filling, or the one for stroking.
#[derive(Clone, Default)]
pub(super) struct Brush {
    /// The name of the colour space. It is empty for the default, DeviceGray.
    pub space: String,
    pub components: Vec<f64>,
    pub overprints: bool,
}

impl Brush {
    /// Whether it prints no ink over what is there, and so leaves no mark.
    pub fn is_overprinting_white(&self) -> bool {
        self.overprints
            && self.space == DEVICE_CMYK
            && !self.components.is_empty()
            && total_ink(&self.components) == 0.0
    }
}

/// The sum of a CMYK colour's components, in percent.
pub(super) fn total_ink(components: &[f64]) -> f32 {
    components.iter().sum::<f64>() as f32 * 100.0
}
