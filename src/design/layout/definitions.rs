//! What a layout defines for its components to use: variables, a scale, colours, icons, styles,
//! keywords and fonts.
//!
//! A definition that is at fault gets a stand-in, so that its uses are not reported as well.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::keys::LayoutKeys;
use super::scale::Scale;
use super::tree::entries_under;
use crate::artwork::draw_glyph;
use crate::base::color::Color;
use crate::base::diagnostics::Report;
use crate::base::length::Length;
use crate::base::limits;
use crate::design::element::{IconKeys, SpanStyle};
use crate::input::toml::{Node, Reader, read_variables};
use crate::input::world::World;
use crate::model::text::Fonts;

const STAND_IN_PIXEL: Length = Length::from_mm(1.0);
const STAND_IN_COLOR: Color = Color::BLACK;

/// A reader that knows the layout's variables, scale, colours, icons and styles.
pub(super) fn read_definitions(root: &Node, report: &mut Report) -> Reader {
    let mut reader = Reader::default();
    let variables = entries_under(root, "vars");
    let language = root.get("language").and_then(Node::as_text);

    // The scale may come from a variable, and other variables may reckon in pixels.
    if let Some(scale) = root.get("scale") {
        reader.variables = read_variables(variables, None, None, &mut Report::default());
        reader.pixel = Some(read_pixel(scale, &reader, report).unwrap_or(STAND_IN_PIXEL));
    }
    reader.variables = read_variables(variables, reader.pixel, language, report);

    // A colour may name one that stands before it, so each is added before the next is read.
    for entry in entries_under(root, "colors") {
        let color = report.check_all(reader.read(&entry.node));
        let colors = Arc::make_mut(&mut reader.colors);
        colors.insert(entry.key.to_string(), color.unwrap_or(STAND_IN_COLOR));
    }

    reader.icons = Arc::new(unread(root, "icons"));
    for icon in reader.icons.values() {
        report.check_all(reader.read::<IconKeys>(icon));
    }
    reader.styles = Arc::new(unread(root, "style"));
    reader.keywords = keywords(root, &reader, report).into();
    reader
}

fn read_pixel(node: &Node, reader: &Reader, report: &mut Report) -> Option<Length> {
    let scale: Scale = report.check_all(reader.read(node))?;
    report.check(scale.pixel().map_err(|error| error.at(&node.place)))
}

/// The entries of one `section`, by their names.
fn unread(root: &Node, section: &str) -> BTreeMap<String, Node> {
    entries_under(root, section)
        .iter()
        .map(|entry| (entry.key.to_string(), entry.node.clone()))
        .collect()
}

/// Each keyword, with the name of its style. Reading [`LayoutKeys`] reports one that has no name.
fn keywords(root: &Node, reader: &Reader, report: &mut Report) -> Vec<(String, String)> {
    let entries = entries_under(root, "keywords");
    if let Some(last) = entries.last() {
        let within_limit = limits::KEYWORDS.check(entries.len(), "this layout");
        report.check(within_limit.map_err(|error| error.at(&last.place)));
    }

    let mut keywords = Vec::new();
    for entry in entries {
        if let Some(name) = entry.node.as_text()
            && report
                .check(SpanStyle::named(name, reader).map_err(|error| error.at(&entry.node.place)))
                .is_some()
        {
            keywords.push((entry.key.trim().to_owned(), name.to_owned()));
        }
    }
    keywords
}

/// The bundled fonts and the layout's own, with its choice of a default and of fallbacks.
pub(super) fn load_fonts(keys: &LayoutKeys, world: Arc<dyn World>, report: &mut Report) -> Fonts {
    let mut fonts = Fonts::with_drawings(draw_glyph);
    fonts.language = keys.language;
    fonts.world = Some(world.clone());

    if let Some(families) = &keys.fonts {
        for family in &families.entries {
            let added = fonts.add(&family.name, &family.value, &*world, report);
            report.check(added);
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
