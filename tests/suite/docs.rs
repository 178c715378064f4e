//! The manual against the product.

use std::path::PathBuf;

use crate::schema::{KeysByTable, Schema};
use crate::support::{Desk, project, read_text};

/// The pages under `docs/`, and the README.
fn pages() -> Vec<PathBuf> {
    let mut pages = Vec::new();
    for entry in project("docs").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|ending| ending == "md") {
            pages.push(path);
        }
    }

    pages.push(project("README.md"));
    pages
}

/// A table of keys follows a comment `<!-- keys: NAME -->`, where NAME is its table in the JSON
/// Schema. The keys stand between backticks in its first column.
fn documented_keys() -> KeysByTable {
    let mut documented = KeysByTable::new();

    for page in pages() {
        for section in read_text(&page).split("<!-- keys: ").skip(1) {
            let (name, table) = section.split_once(" -->\n").unwrap();
            let keys = documented.entry(name.to_owned()).or_default();

            for row in table.lines().take_while(|line| line.starts_with('|')) {
                let first_cell = row.split('|').nth(1).unwrap();
                let in_backticks = first_cell.split('`').skip(1).step_by(2);
                keys.extend(in_backticks.map(String::from));
            }
        }
    }

    documented
}

#[test]
fn the_documented_keys_are_the_accepted_ones() {
    let mut documented = documented_keys();

    for (table, accepted) in Schema::load().accepted_keys() {
        let listed = documented.remove(&table).unwrap_or_default();
        let differing: Vec<_> = accepted.symmetric_difference(&listed).collect();
        assert!(differing.is_empty(), "keys of {table}: {differing:?}");
    }

    assert!(documented.is_empty(), "{documented:?}");
}

/// A fenced block of a page.
struct CodeBlock<'a> {
    /// The text that leads up to the block.
    before: &'a str,
    language: &'a str,
    body: &'a str,
}

impl CodeBlock<'_> {
    /// The name in a comment `<!-- file: NAME -->` just before the block.
    fn file_name(&self) -> Option<&str> {
        let unclosed = self.before.strip_suffix(" -->")?;
        let (_, name) = unclosed.rsplit_once("<!-- file: ")?;

        // With a space, the comment that ends here is a later one of another kind.
        if name.contains(' ') { None } else { Some(name) }
    }

    /// Whether the block is to be added to the example before it.
    fn is_continuation(&self) -> bool {
        self.before.ends_with("<!-- continued -->")
    }
}

fn code_blocks(page: &str) -> Vec<CodeBlock<'_>> {
    let mut parts = page.split("```");
    let mut blocks = Vec::new();

    while let Some(before) = parts.next()
        && let Some(fenced) = parts.next()
    {
        let (language, body) = fenced.split_once('\n').unwrap();
        blocks.push(CodeBlock {
            before: before.trim_end(),
            language,
            body,
        });
    }

    blocks
}

/// Examples may use the files in `layouts/`, and those that the manual gives before them.
#[test]
fn every_example_builds_without_a_warning() {
    let desk = Desk::new();
    desk.copy_layouts();
    desk.write("fonts/Title.ttf", dejavu::serif::bold());

    for page in pages() {
        let text = read_text(&page);
        let mut layout = String::new();

        for block in code_blocks(&text) {
            if let Some(name) = block.file_name() {
                desk.write(name, block.body);
                continue;
            }
            if block.language != "toml" {
                continue;
            }

            if !block.is_continuation() {
                layout.clear();
            }
            layout += block.body;
            desk.write("example.toml", &layout);

            let output = desk.run("build example.toml");
            let errors = String::from_utf8_lossy(&output.stderr);
            let is_only_a_credit =
                errors.starts_with("note: the emoji") && errors.trim().lines().count() == 2;
            let is_clean = output.status.success() && (errors.is_empty() || is_only_a_credit);
            assert!(is_clean, "{}:\n{layout}\n{errors}", page.display());
        }
    }
}

#[test]
fn the_gallery_shows_every_built_in_layout() {
    let gallery = read_text(&project("docs/gallery.md"));

    for line in Desk::new().ok("list").lines() {
        let name = line.split(' ').next().unwrap();
        let picture = format!("pictures/{name}.png");

        assert!(gallery.contains(&picture), "{name}");
        assert!(project("docs").join(picture).exists(), "{name}");
    }
}
