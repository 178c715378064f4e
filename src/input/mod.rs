//! Reading a user's files: their bytes and text, TOML that remembers its places, templates, and
//! tables of data.

pub(crate) mod built_in;
mod code_page;
pub(crate) mod disk;
pub(crate) mod encoding;
pub(crate) mod given;
mod installed_fonts;
mod root;
mod spelling;
pub(crate) mod table;
pub(crate) mod template;
pub(crate) mod toml;
pub(crate) mod world;
