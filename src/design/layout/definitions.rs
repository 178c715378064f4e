//! What a layout defines for its components to use: variables, a scale, colours, icons, styles and
//! fonts.
//!
//! A definition that is at fault gets a stand-in, so that its uses are not reported as well.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::keys::LayoutKeys;
use super::scale::Scale;
use super::tree::entries_under;
use crate::base::color::Color;
use crate::base::diagnostics::Report;
use crate::base::length::Length;
use crate::input::toml::{Located, Node, Reader, read_variables};
use crate::input::world::World;
use crate::model::text::Fonts;

const STAND_IN_PIXEL: Length = Length::from_mm(1.0);
const STAND_IN_COLOR: Color = Color::BLACK;

/// A reader that knows the layout's variables, scale, colours, icons and styles.
pub(super) fn read_definitions(root: &Node, report: &mut Report) -> Reader {
    let mut reader = Reader::default();
    let variables = entries_under(root, "vars");

    // The scale may come from a variable, and other variables may reckon in pixels.
    if let Some(scale) = root.get("scale") {
        reader.variables = read_variables(variables, None, &mut Report::default());
        reader.pixel = Some(read_pixel(scale, &reader, report).unwrap_or(STAND_IN_PIXEL));
    }
    reader.variables = read_variables(variables, reader.pixel, report);

    // A colour may name one that stands before it, so each is added before the next is read.
    for entry in entries_under(root, "colors") {
        let color = report.check_all(reader.read(&entry.node));
        let colors = Arc::make_mut(&mut reader.colors);
        colors.insert(entry.key.to_string(), color.unwrap_or(STAND_IN_COLOR));
    }

    reader.icons = Arc::new(read_icons(root, &reader));
    reader.styles = Arc::new(styles(root));
    reader
}

fn read_pixel(node: &Node, reader: &Reader, report: &mut Report) -> Option<Length> {
    let scale: Scale = report.check_all(reader.read(node))?;
    report.check(scale.pixel().map_err(|error| error.at(&node.place)))
}

/// The file of each icon. Mistakes are passed over, as reading [`LayoutKeys`] reports them.
fn read_icons(root: &Node, reader: &Reader) -> BTreeMap<String, Located<String>> {
    let mut icons = BTreeMap::new();
    for entry in entries_under(root, "icons") {
        if let Ok(file) = reader.read(&entry.node) {
            icons.insert(entry.key.to_string(), file);
        }
    }
    icons
}

fn styles(root: &Node) -> BTreeMap<String, Node> {
    entries_under(root, "style")
        .iter()
        .map(|entry| (entry.key.to_string(), entry.node.clone()))
        .collect()
}

/// The bundled fonts and the layout's own, with its choice of a default and of fallbacks.
pub(super) fn load_fonts(keys: &LayoutKeys, world: &dyn World, report: &mut Report) -> Fonts {
    let mut fonts = Fonts::bundled();

    if let Some(families) = &keys.fonts {
        for family in &families.entries {
            report.check(fonts.add(&family.name, &family.value, world));
        }
    }

    if let Some(name) = &keys.font {
        fonts.default = report.check(fonts.family(name)).unwrap_or_default();
    }

    if let Some(names) = &keys.fallback_fonts {
        for name in names.iter() {
            if let Some(family) = report.check(fonts.family(name)) {
                fonts.fallback.push(family);
            }
        }
    }

    fonts
}
