//! Reading a board's map, from the layout or from a file of its own.

use super::keys::BoardKeys;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result, Source};
use crate::base::limits;
use crate::design::select::TextMap;
use crate::input::encoding::decode_text;
use crate::input::toml::Located;
use crate::input::world::World;

pub(super) fn read_map(
    keys: &BoardKeys,
    world: &dyn World,
    report: &mut Report,
) -> Result<Option<TextMap>> {
    match (&keys.map, &keys.map_file) {
        (None, None) => Ok(None),
        (Some(node), None) => TextMap::from_node(node).map(Some),
        (None, Some(path)) => read_map_file(path, world, report).map(Some),
        (Some(_), Some(path)) => Err(two_maps(&path.place)),
    }
}

fn read_map_file(
    path: &Located<String>,
    world: &dyn World,
    report: &mut Report,
) -> Result<TextMap> {
    let bytes = world
        .read(path, &limits::DATA_BYTES)
        .map_err(|error| error.at(&path.place))?;

    let name = world.locate(path).display().to_string();
    let decoded = decode_text(&bytes, &name)?;
    report.extend(decoded.doubt);

    TextMap::from_file(&Source::file(name, decoded.text))
}

fn two_maps(place: &Place) -> Diagnostic {
    Diagnostic::error(Code::ConflictingKeys, "map and map-file both give the map")
        .at(place)
        .hint("keep one of the two")
}
