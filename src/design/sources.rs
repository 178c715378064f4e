//! What a component is read with.

use super::element::Parts;
use crate::artwork::ImageCache;
use crate::input::toml::Reader;
use crate::input::world::World;

/// All that a component may refer to, besides other components.
#[derive(Clone, Copy)]
pub(crate) struct Sources<'a> {
    pub reader: &'a Reader,
    pub parts: &'a Parts,
    /// Where its data comes from.
    pub world: &'a dyn World,
    pub images: &'a ImageCache,
}
