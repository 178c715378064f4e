//! SVG path data, as the key `d` has it.

use kurbo::{BezPath, Shape};

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::input::toml::Located;

pub(crate) fn path_from_data(data: &Located<String>) -> Result<BezPath> {
    match BezPath::from_svg(data) {
        Ok(path) if draws_something(&path) => Ok(path),
        _ => Err(bad_data().at(&data.place)),
    }
}

fn draws_something(path: &BezPath) -> bool {
    const NOISE: f64 = 1e-6;

    path.is_finite() && path.bounding_box().size().max_side() > NOISE
}

fn bad_data() -> Diagnostic {
    let message = "this is not SVG path data that draws something";
    Diagnostic::error(Code::BadPathData, message).hint("for example: \"M 0 0 L 10 0 Q 5 8 0 0 Z\"")
}
