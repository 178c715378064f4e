//! The steps from a file's bytes to a [`Layout`].

use std::path::Path;
use std::sync::Arc;

use super::components::read_components;
use super::definitions::{load_fonts, read_definitions};
use super::draw::count_continued_cards;
use super::inputs::TrackedWorld;
use super::keys::LayoutKeys;
use super::loaded::Layout;
use super::options::LoadOptions;
use super::picking::keep_picked_cards;
use super::printing::read_printing;
use super::tree;
use crate::artwork::ImageCache;
use crate::base::diagnostics::{Error, Report};
use crate::design::caption::note_of_plain_text;
use crate::design::element::read_parts;
use crate::design::sources::Sources;
use crate::input::table::PrintedTables;
use crate::input::toml::{Node, Reader};
use crate::model::text::Fonts;

/// Reads the `bytes` of the layout file at `path`. The files that it names come from `world`.
pub(crate) fn load_file(
    path: &Path,
    bytes: &[u8],
    world: Arc<dyn TrackedWorld>,
    options: &LoadOptions,
) -> Result<Layout, Error> {
    let mut report = Report::default();

    let name = path.display().to_string();
    let Some(root) = tree::parse(&name, bytes, &mut report) else {
        return Err(report.error());
    };

    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    read(stem.into_owned(), root, world, options, report)
}

/// Reads a layout that a command has made for itself. Its outputs are named after `stem`.
pub(crate) fn load_tree(
    stem: String,
    root: Node,
    world: Arc<dyn TrackedWorld>,
    options: &LoadOptions,
) -> Result<Layout, Error> {
    read(stem, root, world, options, Report::default())
}

fn read(
    stem: String,
    written: Node,
    world: Arc<dyn TrackedWorld>,
    options: &LoadOptions,
    mut report: Report,
) -> Result<Layout, Error> {
    let root = tree::with_options(written.clone(), options, &mut report);

    // The format comes before all else, as a newer file's keys would be reported as mistakes.
    if let Err(error) = tree::check_format(&root) {
        report.add(error);
        return Err(report.error());
    }

    // Each part is read even if another is at fault, so that one run shows all mistakes.
    let keys: Option<LayoutKeys> = report.check_all(Reader::default().read(&root));
    let reader = read_definitions(&root, &mut report);
    let printing = read_printing(&root, &reader, &mut report);
    let parts = read_parts(tree::entries_under(&root, "part"), &reader, &mut report);
    let fonts = Arc::new(match &keys {
        Some(keys) => load_fonts(keys, world.clone(), &mut report),
        None => Fonts::bundled(),
    });
    let images =
        ImageCache::new(world.clone(), fonts.clone()).with_memory(options.image_memory.clone());
    let sources = Sources {
        images: &images,
        reader: &reader,
        parts: &parts,
        world: &*world,
    };
    let components = read_components(&root, &options.only, sources, &mut report);

    let (Some(keys), Some(components)) = (keys, components) else {
        return Err(report.error());
    };
    report.extend(keys.title.as_ref().and_then(note_of_plain_text));

    let printing = match printing {
        Some(printing) if !report.has_errors() => printing,
        _ => return Err(report.error()),
    };

    let asked_language = keys.language.filter(|_| options.language.is_some());
    let mut layout = Layout {
        stem: match asked_language {
            Some(language) => format!("{stem}-{}", language.code()),
            None => stem,
        },
        asked_language,
        folder: world.locate(""),
        title: keys.title,
        print: printing.settings,
        shop: printing.shop,
        is_strict: options.is_strict,
        reader,
        images,
        tables: PrintedTables::new(world.clone()),
        parts,
        fonts,
        world,
        messages: report.into_messages(),
        root,
        written,
        components,
        only: options.only.clone(),
        is_draft: options.is_draft,
        marks_errors: options.marks_errors,
    };
    count_continued_cards(&mut layout);
    keep_picked_cards(&mut layout, &options.cards)?;
    Ok(layout)
}
