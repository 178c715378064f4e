//! The file that is being loaded, as messages refer to it.

use crate::base::diagnostics::{Place, Result};
use crate::input::world::Bytes;
use crate::model::asset::BitmapFile;

/// An image file that a layout names.
#[derive(Clone, Copy)]
pub(crate) struct ImageFile<'a> {
    /// The path, as the layout writes it.
    pub name: &'a str,
    /// Where the layout first names the file.
    pub place: &'a Place,
}

impl ImageFile<'_> {
    /// Opens a PNG or JPEG that is this file, or is a part of it.
    pub fn open_bitmap(self, bytes: Bytes) -> Result<BitmapFile> {
        BitmapFile::open(bytes, self.name, self.place)
    }
}
