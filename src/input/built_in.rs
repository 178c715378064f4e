//! The contents of `layouts/`, inside the binary.

/// A file of the `layouts/` folder.
struct BuiltInFile {
    /// The file's path inside that folder.
    path: &'static str,
    bytes: &'static [u8],
}

/// Includes the files at these paths.
macro_rules! files {
    ($($path:literal),* $(,)?) => {
        &[$(BuiltInFile {
            path: $path,
            bytes: include_bytes!(concat!("../../layouts/", $path)),
        }),*]
    };
}

const FILES: &[BuiltInFile] = files![
    "mapp-s40.toml",
    "mapp-s34.toml",
    "four-colors.toml",
    "triangles.toml",
    "chess.toml",
    "go.toml",
    "hex.toml",
    "island.toml",
    "wargame.toml",
    "chinese-checkers.toml",
    "score-track.toml",
    "playing-cards.toml",
    "spells.toml",
    "counters.toml",
    "island-tiles.toml",
    "lighthouse.toml",
    "trading-cards.toml",
    "score-sheet.toml",
    "railway-tiles.toml",
    "ferry-lines.toml",
    "six-crowns.toml",
    "high-street.toml",
    "rondel.toml",
    "snail-race.toml",
    "snakes-and-ladders.toml",
    "night-market.toml",
    "pentominoes.toml",
    "standees.toml",
    "dial.toml",
    "art/warden.svg",
    "art/desert.svg",
    "art/forest.svg",
    "art/grain.svg",
    "art/hills.svg",
    "art/icon-fire.svg",
    "art/icon-leaf.svg",
    "art/icon-pearl.svg",
    "art/icon-water.svg",
    "art/lighthouse.svg",
    "art/marsh.svg",
    "art/mountains.svg",
    "art/orchard.svg",
    "art/pasture.svg",
    "art/scene-fire.svg",
    "art/scene-leaf.svg",
    "art/scene-water.svg",
    "art/six-crowns.svg",
    "art/town.svg",
    "art/wildwood-scenes.svg",
    "art/wildwood-symbols.svg",
    "ferry-routes.csv",
    "ferry-towns.csv",
    "high-street.csv",
    "lighthouse.csv",
    "night-market.csv",
    "rondel.csv",
    "six-crowns.csv",
    "spells.csv",
    "trading-cards.csv",
];

/// The contents of the file at `path` inside `layouts/`, if there is one.
pub(crate) fn built_in_file(path: &str) -> Option<&'static [u8]> {
    let file = FILES.iter().find(|file| file.path == path)?;
    Some(file.bytes)
}

/// The names of the layouts, in the order that `list` shows them.
pub(crate) fn built_in_layouts() -> impl Iterator<Item = &'static str> {
    FILES
        .iter()
        .filter_map(|file| file.path.strip_suffix(".toml"))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::FILES;

    fn count_files(folder: &Path) -> usize {
        let mut count = 0;
        for entry in folder.read_dir().unwrap() {
            let path = entry.unwrap().path();
            count += if path.is_dir() { count_files(&path) } else { 1 };
        }
        count
    }

    #[test]
    fn every_file_of_the_layouts_folder_is_built_in() {
        let layouts = Path::new(env!("CARGO_MANIFEST_DIR")).join("layouts");
        assert_eq!(FILES.len(), count_files(&layouts));
    }
}
