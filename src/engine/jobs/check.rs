//! `check`: holding any PDF against PDF/X and a shop's rules.

use std::path::Path;

use kurbo::Rect;

use super::list::preset_shops;
use crate::base::diagnostics::{Diagnostic, Error, Report};
use crate::base::limits;
use crate::design::layout::Layout;
use crate::input::world::World;
use crate::model::settings::Shop;
use crate::press::preflight::file::{self, Facts};

/// Which PDF to check, and against what.
pub(crate) struct CheckRequest<'a> {
    pub file: &'a Path,
    /// The name of a shop whose rules apply too.
    pub shop: Option<&'a str>,
    /// The layout that defines that shop, unless it is a preset.
    pub layout: Option<&'a Layout>,
    /// Whether a warning fails the file.
    pub is_strict: bool,
}

/// What a PDF holds, and what is wrong with it.
pub(crate) struct Verdict {
    pub facts: Facts,
    pub diagnostics: Vec<Diagnostic>,
    pub is_passed: bool,
}

/// Fails only if the file cannot be checked at all.
pub(crate) fn check(world: &dyn World, request: &CheckRequest) -> Result<Verdict, Error> {
    let shops = match request.layout {
        Some(layout) => layout.shops(),
        None => preset_shops(),
    };
    let shop = match request.shop {
        Some(name) => Some(Shop::find(&shops, name)?),
        None => None,
    };

    let pdf = world.read_path(request.file, &limits::PDF_BYTES)?;
    let name = request.file.display().to_string();
    let mut report = Report::default();
    let facts = file::check(&pdf, &name, shop, &mut report)?;

    Ok(Verdict {
        facts,
        diagnostics: report.clone().into_vec(),
        is_passed: report.conclude(request.is_strict).is_ok(),
    })
}

/// The left, top, width and height of one of a page's boxes, from the top left corner of the
/// `media` box. A PDF measures upward from the bottom.
pub(crate) fn box_from_top_left(inner: Rect, media: Rect) -> [f64; 4] {
    let left = inner.x0 - media.x0;
    let top = media.y1 - inner.y1;
    [left, top, inner.width(), inner.height()]
}
