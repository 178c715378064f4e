//! The manual against the product.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::{Desk, project};

fn pages() -> Vec<(String, String)> {
    let paths = project("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([project("README.md")]);
    let pages = paths.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages
        .map(|path| {
            (
                path.display().to_string(),
                std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"),
            )
        })
        .collect()
}

/// A table of keys follows a comment `<!-- keys: NAME -->`, where NAME is its table in the JSON Schema.
#[test]
fn the_documented_keys_are_the_accepted_ones() {
    let mut documented: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (_, text) in pages() {
        for section in text.split("<!-- keys: ").skip(1) {
            let (name, table) = section.split_once(" -->\n").unwrap();
            let cells = table
                .lines()
                .take_while(|line| line.starts_with('|'))
                .map(|line| line.split('|').nth(1).unwrap());
            let keys = cells
                .flat_map(|cell| cell.split('`').skip(1).step_by(2))
                .map(String::from);
            documented.entry(name.to_owned()).or_default().extend(keys);
        }
    }
    let schema: serde_json::Value = serde_json::from_str(&Desk::new().ok("schema")).unwrap();
    let tables = schema["definitions"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, table)| (name.as_str(), table));
    for (name, table) in tables.chain([("Layout", &schema)]) {
        let accepted: BTreeSet<String> = table["properties"]
            .as_object()
            .iter()
            .flat_map(|keys| keys.keys().cloned())
            .collect();
        let listed = documented.remove(name).unwrap_or_default();
        assert_eq!(
            accepted.symmetric_difference(&listed).collect::<Vec<_>>(),
            [""; 0],
            "keys of {name}"
        );
    }
    assert!(documented.is_empty(), "{documented:?}");
}

/// Examples may use the files in `layouts/`, and those given after a comment `<!-- file: NAME -->`. One after
/// `<!-- continued -->` is added to the example before it.
#[test]
fn every_example_builds_without_a_warning() {
    let desk = Desk::new();
    desk.copy_layouts();
    desk.write("fonts/Title.ttf", dejavu::serif::bold());
    for (page, text) in pages() {
        let parts: Vec<&str> = text.split("```").collect();
        let mut layout = String::new();
        for (before, block) in parts
            .chunks_exact(2)
            .map(|pair| (pair[0].trim_end(), pair[1]))
        {
            let (language, body) = block.split_once('\n').unwrap();
            if let Some((_, name)) = before
                .strip_suffix(" -->")
                .and_then(|text| text.rsplit_once("<!-- file: "))
                .filter(|(_, n)| !n.contains(' '))
            {
                desk.write(name, body);
            } else if language == "toml" {
                layout = if before.ends_with("<!-- continued -->") {
                    layout + body
                } else {
                    body.to_owned()
                };
                desk.write("example.toml", &layout);
                let output = desk.run("build example.toml");
                assert!(
                    output.status.success() && output.stderr.is_empty(),
                    "{page}:\n{layout}\n{}",
                    String::from_utf8_lossy(&output.stderr)
                );
            }
        }
    }
}

#[test]
fn the_gallery_shows_every_built_in_layout() {
    let gallery = std::fs::read_to_string(project("docs/gallery.md")).unwrap();
    for name in Desk::new()
        .ok("list")
        .lines()
        .map(|line| line.split(' ').next().unwrap())
    {
        assert!(
            gallery.contains(&format!("pictures/{name}.png"))
                && project(&format!("docs/pictures/{name}.png")).exists(),
            "{name}"
        );
    }
}
