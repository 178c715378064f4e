//! `tile`: the layout of one board that shows one picture.

use std::path::Path;
use std::sync::Arc;

use super::made_tree::{flag_value, length, list, node, table, text};
use crate::artwork::{Artwork, ImageCache, ImageChoice, PageBox, PageChoice};
use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Result, Source};
use crate::base::length::{Length, Size};
use crate::design::layout::{Layout, LoadOptions, TrackedWorld, load_tree};
use crate::input::disk::folder_of;
use crate::input::toml::{Node, Reader, Value};
use crate::input::world::World;
use crate::model::text::Fonts;

/// Which picture to tile, and how large.
pub(crate) struct TileRequest<'a> {
    pub file: &'a Path,
    /// The finished width, as the user wrote it.
    pub width: Option<&'a str>,
    /// The finished height, if no width is given. With neither, the picture keeps its own size.
    pub height: Option<&'a str>,
    /// The page of a PDF, from 1.
    pub page: Option<u32>,
    /// The part of that page, as the user wrote it.
    pub page_box: Option<&'a str>,
}

/// A layout that is built like any other. The board is named after the picture's file.
pub(crate) fn poster_layout(
    world: Arc<dyn TrackedWorld>,
    request: &TileRequest,
    options: &LoadOptions,
) -> Result<Layout, Error> {
    let file = request.file.to_string_lossy();
    let page = PageChoice {
        number: request.page.unwrap_or(1),
        page_box: read_page_box(request.page_box)?,
    };

    let artwork = read_artwork(world.clone(), &file, page)?;
    let size = finished_size(&artwork, request)?;

    let stem = request.file.file_stem().unwrap_or_default();
    let stem = stem.to_string_lossy();
    let root = poster_tree(&stem.replace('\n', " "), size, &file, page);
    let mut layout = load_tree(format!("{stem}-tiled"), root, world, options)?;
    layout.folder = folder_of(request.file).to_owned();

    if request.width.is_none()
        && request.height.is_none()
        && let Some(doubt) = artwork.size_doubt
    {
        layout.messages.add(doubt);
    }
    if artwork.pages > 1 && request.page.is_none() {
        layout.messages.add(more_pages(&file, artwork.pages));
    }
    if let Some(trim_size) = artwork.trim_size
        && request.page_box.is_none()
    {
        layout
            .messages
            .add(not_trimmed(&file, artwork.size, trim_size));
    }
    Ok(layout)
}

fn read_page_box(written: Option<&str>) -> Result<PageBox, Error> {
    let Some(word) = written else {
        return Ok(PageBox::default());
    };

    Reader::default().read(&flag_value("page-box", word))
}

fn read_artwork(world: Arc<dyn World>, file: &str, page: PageChoice) -> Result<Artwork> {
    let place = Place::text(&Source::argument(file.to_owned()), 0..file.len());
    let images = ImageCache::new(world, Arc::new(Fonts::bundled()));

    images
        .get(file, &ImageChoice::page(page), &place)
        .map_err(|error| error.at(&place))
}

/// The picture keeps its proportions.
fn finished_size(artwork: &Artwork, request: &TileRequest) -> Result<Size> {
    let Size { width, height } = artwork.size;
    let reader = Reader::default();

    let scale = if let Some(wanted) = request.width {
        reader.positive_length(wanted)? / width
    } else if let Some(wanted) = request.height {
        reader.positive_length(wanted)? / height
    } else if artwork.has_size {
        artwork.paper_scale
    } else {
        let explained = artwork.size_doubt.clone();
        return Err(explained.unwrap_or_else(|| no_size(request.file)));
    };

    Ok(Size::new(width * scale, height * scale))
}

/// The values of the layout. They stand in no file, so no message points at them.
fn poster_tree(name: &str, size: Size, file: &str, page: PageChoice) -> Node {
    // An image's file is a template, in which a single brace would start a column's name.
    let file = file.replace('{', "{{").replace('}', "}}");

    let image = table([
        ("kind", text("image")),
        ("file", text(&file)),
        ("page", node(Value::Integer(page.number.into()))),
        ("page-box", text(page.page_box.word())),
        ("fit", text("stretch")),
        ("own-bleed", length(Length::ZERO)),
    ]);
    let board = table([
        ("grid", text("none")),
        ("width", length(size.width)),
        ("height", length(size.height)),
        ("draw", list([image])),
    ]);

    table([("title", text(name)), ("board", table([(name, board)]))])
}

fn no_size(file: &Path) -> Diagnostic {
    let message = format!("{} does not say how large it is", file.display());
    Diagnostic::error(Code::NoSize, message).hint("add --width, as in --width 60cm")
}

fn more_pages(file: &str, count: usize) -> Diagnostic {
    let message = format!("{file} has {count} pages, and only the first is tiled");
    Diagnostic::warning(Code::MorePages, message).hint("choose one with --page")
}

fn not_trimmed(file: &str, size: Size, trim_size: Size) -> Diagnostic {
    let message = format!("all {size} of {file} is tiled, but its TrimBox is {trim_size}");
    Diagnostic::warning(Code::PageBox, message)
        .note("the TrimBox is the finished piece, without bleed and marks")
        .hint("add --page-box trim to tile just that, or --page-box crop to keep the whole page")
}
