//! What each kind of element provides.

use schemars::JsonSchema;

use crate::base::diagnostics::{Report, Result};
use crate::base::length::{Length, Size};
use crate::design::element::child::{Nature, Room};
use crate::design::element::common::CommonKeys;
use crate::design::element::continuation::WhenFull;
use crate::design::element::fragment::Fragment;
use crate::design::element::holder::Holder;
use crate::design::element::placement::BoxKeys;
use crate::design::element::target::{DrawTarget, ElementInput};
use crate::input::toml::{FromNode, Keys};

/// One kind of element. The type holds what the kind needs for drawing, and nothing that is in
/// doubt.
pub(super) trait ElementKind: Sized {
    /// All the keys that it takes, in the order that messages list them.
    ///
    /// Every key is optional here, as an element's plain keys are also read without those that have
    /// templates. It is for [`check`](Self::check) to say which are needed.
    type Keys: Keys + FromNode + JsonSchema;

    const NATURE: Nature = Nature::Other;

    fn common_keys(keys: &Self::Keys) -> &CommonKeys;

    /// The keys of its box, if it can have one.
    fn box_keys(keys: &Self::Keys) -> Option<&BoxKeys>;

    /// Fails if a key that it needs is missing, or if its keys do not go together.
    fn check(keys: Self::Keys) -> Result<Self>;

    /// Draws it once, unturned.
    fn draw(&self, target: &DrawTarget, report: &mut Report) -> Result<Fragment>;

    /// What it tells the elements inside it, if it is a kind that holds others.
    fn holder(&self) -> Option<Holder<'_>> {
        None
    }

    fn when_full(&self) -> WhenFull {
        WhenFull::Error
    }

    /// Whether it has nothing to show on this card or cell. A holder is not asked.
    fn is_blank(&self, _input: &ElementInput, _report: &mut Report) -> Result<bool> {
        Ok(false)
    }

    /// The size that its content needs in `room`. A figure has none: it fills any box.
    fn measure(
        &self,
        _input: &ElementInput,
        _room: Room,
        _report: &mut Report,
    ) -> Result<Option<Size>> {
        Ok(None)
    }

    /// The least height in which it can begin, if it can leave the rest for the next card.
    fn least_start(
        &self,
        _input: &ElementInput,
        _room: Room,
        _report: &mut Report,
    ) -> Result<Option<Length>> {
        Ok(None)
    }
}
