//! Reading a user's files: their bytes and text, TOML that remembers its places, templates, and
//! tables of data.

pub(crate) mod built_in;
pub(crate) mod disk;
pub(crate) mod encoding;
mod mojibake;
pub(crate) mod table;
pub(crate) mod template;
pub(crate) mod toml;
pub(crate) mod world;
