//! Rules that take keys from `[style.NAME]` tables.

use std::ops::Deref;

use crate::base::diagnostics::{Error, Result};
use crate::design::element::styled;
use crate::input::toml::{FromNode, Node, Notation, Reader, schema};

/// A rule that takes the keys it leaves out from the styles that it names.
#[derive(Clone)]
pub(super) struct Styled<T>(pub T);

impl<T> Deref for Styled<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: FromNode> FromNode for Styled<T> {
    fn from_node(node: &Node, reader: &Reader) -> Result<Styled<T>, Error> {
        let with_styles = styled(node, T::notation(), reader)?;
        reader.read(&with_styles).map(Styled)
    }

    fn notation() -> Notation {
        T::notation()
    }
}

schema!(Styled<T>, |generator| { "allOf": [generator.subschema_for::<T>()] });
