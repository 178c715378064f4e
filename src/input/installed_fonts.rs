//! The fonts on this computer. They are never used, but a hint can say where one is.

use std::path::PathBuf;
use std::sync::LazyLock;

use resvg::usvg::fontdb::{Database, FaceInfo, Source, Style, Weight};

/// It is loaded only once a layout has named a font that it does not have.
static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    database
});

/// The file of the most regular face of the family called `name`.
pub(super) fn file_of(name: &str) -> Option<PathBuf> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '-'], "");
    let wanted = plain(name);
    let is_named = |face: &&FaceInfo| {
        plain(&face.post_script_name) == wanted
            || face
                .families
                .iter()
                .any(|(family, _)| plain(family) == wanted)
    };

    let oddness = |face: &&FaceInfo| {
        (
            face.style != Style::Normal,
            face.weight.0.abs_diff(Weight::NORMAL.0),
            face.post_script_name.len(),
        )
    };
    match &INSTALLED
        .faces()
        .filter(is_named)
        .min_by_key(oddness)?
        .source
    {
        Source::File(path) => Some(path.clone()),
        _ => None,
    }
}
