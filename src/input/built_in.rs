//! The contents of `layouts/`, inside the binary.

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("../../layouts/", $name)))),*]
    };
}

const FILES: &[(&str, &[u8])] = files![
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
    "art/pasture.svg",
    "art/scene-fire.svg",
    "art/scene-leaf.svg",
    "art/scene-water.svg",
    "art/town.svg",
    "lighthouse.csv",
    "spells.csv",
];

pub(crate) fn built_in_file(path: &str) -> Option<&'static [u8]> {
    FILES
        .iter()
        .find(|(name, _)| *name == path)
        .map(|&(_, bytes)| bytes)
}

/// The names of the layouts, in the order that `list` shows them.
pub(crate) fn built_in_layouts() -> impl Iterator<Item = &'static str> {
    FILES
        .iter()
        .filter_map(|(name, _)| name.strip_suffix(".toml"))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    fn count(folder: &Path) -> usize {
        let paths = folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path());
        paths
            .map(|path| if path.is_dir() { count(&path) } else { 1 })
            .sum()
    }

    #[test]
    fn every_file_of_the_layouts_folder_is_built_in() {
        assert_eq!(
            super::FILES.len(),
            count(&Path::new(env!("CARGO_MANIFEST_DIR")).join("layouts"))
        );
    }
}
