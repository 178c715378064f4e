//! The art of the components that `--only` leaves out, which no output may replace.
//!
//! Only drawing a component shows for certain which files it reads, and drawing takes long. So the
//! names of pictures are first gathered from the layout's text. If none leads to a file that is
//! about to be replaced, as is usual, nothing is drawn.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::draw::draw_left_out;
use super::loaded::Layout;
use crate::artwork::ImageChoice;
use crate::base::diagnostics::Place;
use crate::design::component::Component;
use crate::design::element::IconKeys;
use crate::input::template::{NoFields, Template, TextUse, is_given_by_layout};
use crate::input::toml::{Node, Reader};

/// The keys whose value names a picture: that of an element, and that of a cell rule.
const PICTURE_KEYS: [&str; 2] = ["file", "image"];

/// The sections from which a board can have such a key.
const BOARD_SECTIONS: [&str; 3] = ["board", "style", "part"];

/// Pictures with these endings link to no other file.
const SELF_CONTAINED_ENDINGS: [&str; 4] = ["png", "jpg", "jpeg", "pdf"];

/// Makes each of the files at `paths` an input of the layout, if a component that is left out
/// shows it.
pub(crate) fn protect_left_out_art(layout: &Layout, paths: &[PathBuf]) {
    if layout.unbuilt().next().is_none() {
        return;
    }

    let at_risk: BTreeSet<PathBuf> = paths.iter().flat_map(|path| path.canonicalize()).collect();
    if at_risk.is_empty() {
        return;
    }

    let names = picture_names(layout);
    if at_risk.iter().any(|path| ending_of(path) != "pdf") {
        read_linked_pictures(layout, &names);
    }

    let is_named = names.iter().any(|name| {
        let full_path = layout.world.locate(name).canonicalize();
        full_path.is_ok_and(|path| at_risk.contains(&path))
    });
    if is_named || templates_could_name(layout, &at_risk) {
        draw_left_out(layout);
    }
}

/// All that the components left out could show, but for names that are made from facts of cells,
/// parameters or repeats.
fn picture_names(layout: &Layout) -> BTreeSet<String> {
    let icons = layout.reader.icons.values();
    let files = icons.filter_map(|icon| layout.reader.read::<IconKeys>(icon).ok()?.into_file());
    let mut names: BTreeSet<String> = files.collect();

    for template in picture_templates(&layout.root, &layout.reader) {
        if let Ok(name) = template.fill(&NoFields, TextUse::FileName) {
            names.insert(name.value);
            continue;
        }

        for component in layout.unbuilt() {
            if let Component::Deck(deck) = component {
                names.extend(deck.file_names(&template));
            }
        }
    }

    names
}

/// The value of each of the [`PICTURE_KEYS`] anywhere under `node`.
fn picture_templates(node: &Node, reader: &Reader) -> Vec<Template> {
    let items = node.as_list().unwrap_or_default();
    let mut templates: Vec<Template> = items
        .iter()
        .flat_map(|item| picture_templates(item, reader))
        .collect();

    for entry in node.entries() {
        match entry.node.as_text() {
            Some(text) if PICTURE_KEYS.contains(&&*entry.key) => {
                templates.push(Template::parse(text, &entry.node.place, &reader.variables));
            }
            _ => templates.extend(picture_templates(&entry.node, reader)),
        }
    }

    templates
}

/// Opens each SVG among `names`, which makes inputs of the pictures that it links to.
fn read_linked_pictures(layout: &Layout, names: &BTreeSet<String>) {
    for name in names {
        if may_have_links(&ending_of(Path::new(name))) {
            // A fault in art that is not printed does not matter.
            _ = layout
                .images
                .get(name, &ImageChoice::WHOLE, &Place::Nowhere);
        }
    }
}

/// Whether a name that only drawing fills in, such as `{cell.terrain}.png` or `{with.icon}.svg`,
/// could lead a component that is left out to a file `at_risk`.
fn templates_could_name(layout: &Layout, at_risk: &BTreeSet<PathBuf>) -> bool {
    let mut templates = picture_templates(&layout.root, &layout.reader);
    templates.retain(|template| template.names().any(is_given_by_drawing));

    if layout.unbuilt().any(|left| left.as_board().is_some()) {
        let sections = BOARD_SECTIONS
            .iter()
            .filter_map(|section| layout.root.get(section));
        let on_boards = sections.flat_map(|section| picture_templates(section, &layout.reader));
        templates.extend(on_boards.filter(|template| !template.is_fixed()));
    }

    let could_name = |template: &Template| at_risk.iter().any(|path| could_lead_to(template, path));
    templates.iter().any(could_name)
}

/// Whether `name` is like `with.icon`, `repeat.value` or `card.page`, which a row alone cannot give.
fn is_given_by_drawing(name: &str) -> bool {
    name.contains('.') && !is_given_by_layout(name)
}

/// Judges by the endings alone. An SVG can link to any picture but a PDF.
fn could_lead_to(template: &Template, path: &Path) -> bool {
    let Some((_, ending)) = template.fixed_end().rsplit_once('.') else {
        return true;
    };

    let ending = ending.trim().to_lowercase();
    let ending_at_risk = ending_of(path);
    ending == ending_at_risk || (may_have_links(&ending) && ending_at_risk != "pdf")
}

fn may_have_links(ending: &str) -> bool {
    !SELF_CONTAINED_ENDINGS.contains(&ending)
}

fn ending_of(path: &Path) -> String {
    let ending = path.extension().unwrap_or_default();
    ending.to_string_lossy().to_lowercase()
}
