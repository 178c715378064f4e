//! The SVG drawings of emoji, and of the glyphs of colour fonts.

use std::path::{Path, PathBuf};

use kurbo::Rect;
use time::OffsetDateTime;

use super::file::ImageFile;
use super::svg;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::base::limits::Limit;
use crate::input::world::{Bytes, World};
use crate::model::frame::Group;
use crate::model::text::Fonts;

/// The drawing, and the box of its page.
pub(crate) fn draw_glyph(drawing: &str) -> Option<(Group, Rect)> {
    let file = ImageFile {
        name: "a glyph",
        place: &Place::Nowhere,
    };
    let artwork = svg::load(drawing.as_bytes(), file, None, &NoFiles, &Fonts::bundled()).ok()?;
    Some((artwork.group, artwork.size.rect()))
}

/// A glyph holds all that it shows, and may link to nothing.
struct NoFiles;

impl World for NoFiles {
    fn locate(&self, written: &str) -> PathBuf {
        written.into()
    }

    fn read_path(&self, _: &Path, _: &Limit) -> Result<Bytes> {
        Err(
            Diagnostic::error(Code::BadFont, "a glyph cannot link to a file")
                .hint("use another font"),
        )
    }

    fn now(&self) -> Result<OffsetDateTime> {
        Ok(OffsetDateTime::UNIX_EPOCH)
    }
}
