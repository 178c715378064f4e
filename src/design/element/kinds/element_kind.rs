//! What each kind of element provides.

use schemars::JsonSchema;

use crate::base::diagnostics::{Report, Result};
use crate::design::element::common::CommonKeys;
use crate::design::element::fragment::Fragment;
use crate::design::element::placement::BoxKeys;
use crate::design::element::target::DrawTarget;
use crate::input::toml::{FromNode, Keys};

/// One kind of element. The type holds what the kind needs for drawing, and nothing that is in
/// doubt.
pub(super) trait ElementKind: Sized {
    /// All the keys that it takes, in the order that messages list them.
    ///
    /// Every key is optional here, as an element's plain keys are also read without those that have
    /// templates. It is for [`check`](Self::check) to say which are needed.
    type Keys: Keys + FromNode + JsonSchema;

    fn common_keys(keys: &Self::Keys) -> &CommonKeys;

    /// The keys of its box, if it can have one.
    fn box_keys(keys: &Self::Keys) -> Option<&BoxKeys>;

    /// Fails if a key that it needs is missing, or if its keys do not go together.
    fn check(keys: Self::Keys) -> Result<Self>;

    /// Draws it once, unturned.
    fn draw(&self, target: &DrawTarget, report: &mut Report) -> Result<Fragment<'_>>;
}
