//! The shops that come with the program, and how a layout's shops inherit from them.

use crate::base::diagnostics::{Report, Source};
use crate::input::toml::{self, Entry, Node, Notation, normalize};

/// The key by which a shop names its parent.
const EXTENDS: &str = "extends";

/// The tables of the shops that a layout has `declared`, and then those of the presets, each with
/// all that it inherits. `notation` is that of one shop.
pub(super) fn entries_with_presets(
    declared: &[Entry],
    notation: Notation,
    report: &mut Report,
) -> Vec<Entry> {
    let presets = toml::resolve_extends("shop", &parse_presets(), notation, report);

    // Presets are merged in first, so that only parents among the declared shops are left to find.
    let mut entries = Vec::new();
    for entry in declared {
        match preset_parent(entry, declared, &presets) {
            Some(preset) => entries.push(inherit(entry, preset, notation)),
            None => entries.push(entry.clone()),
        }
    }

    let mut entries = toml::resolve_extends("shop", &entries, notation, report);
    entries.extend(presets);
    entries
}

fn parse_presets() -> Vec<Entry> {
    let source = Source::file("the shop presets", include_str!("shops.toml").to_owned());

    match toml::parse(&source, Notation::PLAIN, &mut Report::default()) {
        Some(root) => root.entries().to_vec(),
        None => Vec::new(),
    }
}

/// The preset that `shop` extends, unless another declared shop hides it. So a shop that extends
/// its own name starts from the preset that it hides.
fn preset_parent<'a>(shop: &Entry, declared: &[Entry], presets: &'a [Entry]) -> Option<&'a Entry> {
    let parent = normalize(shop.node.get(EXTENDS)?.as_text()?);

    let is_hidden = declared
        .iter()
        .any(|other| other.key != shop.key && normalize(&other.key) == parent);
    if is_hidden {
        return None;
    }

    presets.iter().find(|preset| *preset.key == *parent)
}

/// The keys of `shop` laid over those of `preset`, with nothing more to extend.
fn inherit(shop: &Entry, preset: &Entry, notation: Notation) -> Entry {
    let merged = Node {
        place: shop.node.place.clone(),
        ..toml::merge(&preset.node, &shop.node, notation)
    };

    Entry {
        node: merged.retaining(|entry| &*entry.key != EXTENDS),
        ..shop.clone()
    }
}
