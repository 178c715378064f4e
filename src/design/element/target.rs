//! Where one element is being drawn.

use kurbo::Rect;

use super::context::DrawContext;
use super::placement::Placement;
use super::surface::Surface;
use crate::base::diagnostics::{Place, Result};
use crate::input::template::Scope;

/// Where one element is being drawn, and for which card or cell.
pub(super) struct DrawTarget<'a> {
    pub context: DrawContext<'a>,
    pub surface: &'a Surface,
    pub placement: &'a Placement,
    pub scope: &'a dyn Scope,
    /// Where the element is written.
    pub place: &'a Place,
}

impl DrawTarget<'_> {
    /// The element's box. Fails if the surface has no room for it.
    pub fn area(&self) -> Result<Rect> {
        self.placement.area(self.surface)
    }
}
