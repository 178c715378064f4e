//! The images that an SVG embeds or links to.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::metadata::Orientation;
use percent_encoding::percent_decode_str;
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Tree};

use super::document::{Document, ROOT};
use super::findings::Findings;
use super::measure::place_origins;
use super::size::StatedSize;
use super::unsupported::diagnose;
use super::write::{Purpose, write};
use super::xml::{parse_xml, resolve};
use crate::artwork::file::ImageFile;
use crate::artwork::format::{is_svg, unknown_format};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::limits;
use crate::input::world::World;
use crate::model::asset::{damaged, is_jpeg, is_png};

const FILE_SCHEME: &str = "file://";

/// Gives usvg the images of one SVG.
#[derive(Clone, Copy)]
pub(super) struct ImageLoader<'a> {
    /// The SVG that has the images.
    pub file: ImageFile<'a>,
    pub world: &'a dyn World,
    pub findings: &'a Findings,
}

impl<'a> ImageLoader<'a> {
    pub fn into_resolver(self) -> ImageHrefResolver<'a> {
        ImageHrefResolver {
            resolve_data: Box::new(move |_media_type, bytes, options| {
                self.findings.check(self.open(bytes, options))
            }),
            resolve_string: Box::new(move |link, options| {
                self.findings.check(self.open_linked(link, options))
            }),
        }
    }

    fn open_linked(self, link: &str, options: &Options) -> Result<ImageKind> {
        let name = self.file.name;
        if is_remote(link) {
            return Err(not_fetched(name, link));
        }

        let path = linked_path(name, link);
        let bytes = self
            .world
            .read(&path.to_string_lossy(), &limits::IMAGE_BYTES)
            .map_err(|error| error.note(format!("{name} links to it")))?;

        self.open(Arc::new(bytes.into_owned()), options)
    }

    fn open(self, bytes: Arc<Vec<u8>>, options: &Options) -> Result<ImageKind> {
        let description = format!("an image inside {}", self.file.name);
        let image = ImageFile {
            name: &description,
            place: self.file.place,
        };

        // usvg would pass over a damaged bitmap, so each is opened here first.
        if is_png(&bytes) {
            image.open_bitmap(bytes.to_vec().into())?;
            return Ok(ImageKind::PNG(bytes));
        }

        if is_jpeg(&bytes) {
            let photo = image.open_bitmap(bytes.to_vec().into())?;
            if photo.orientation != Orientation::NoTransforms {
                self.findings.note_turned_photo();
            }
            return Ok(ImageKind::JPEG(bytes));
        }

        if is_svg(&bytes) {
            return self.open_inner_svg(&bytes, options).map(ImageKind::SVG);
        }

        Err(unknown_format(&bytes, &description))
    }

    /// An SVG within the SVG. It may hold no images itself, so that none can include itself.
    fn open_inner_svg(self, bytes: &[u8], options: &Options) -> Result<Tree> {
        let name = self.file.name;

        let text = String::from_utf8_lossy(bytes);
        let xml = parse_xml(&text, name)?;
        let mut nodes = xml.descendants();
        if nodes.any(|node| matches!(node.tag_name().name(), "image" | "feImage")) {
            return Err(damaged(name, &"it holds an SVG that holds images in turn"));
        }

        let mut document = Document::read(&xml, name)?;
        StatedSize::settle(&mut document.elements[ROOT]);
        place_origins(&mut document, options, name)?;

        let inner_name = format!("an SVG inside {name}");
        for diagnostic in diagnose(&document, options, &inner_name)? {
            self.findings.add(diagnostic);
        }
        resolve(&write(&document, Purpose::Drawing), options, name)
    }
}

/// Whether `link` leads to another computer, as a URL or as the path of a network share.
fn is_remote(link: &str) -> bool {
    let is_remote_url = link.contains("://") && !link.starts_with(FILE_SCHEME);
    is_remote_url || link.starts_with("//") || link.starts_with("\\\\")
}

/// The file that `link` leads to from the SVG at `svg_path`.
fn linked_path(svg_path: &str, link: &str) -> PathBuf {
    let decoded = percent_decode_str(link.trim_start_matches(FILE_SCHEME)).decode_utf8_lossy();

    // A URL has a slash before a drive's letter, too.
    let target = match decoded.strip_prefix('/') {
        Some(from_drive) if Path::new(from_drive).is_absolute() => from_drive,
        _ => &decoded,
    };

    Path::new(&svg_path.replace('\\', "/")).with_file_name(target)
}

fn not_fetched(name: &str, link: &str) -> Diagnostic {
    let message = format!("{name} links to {link}, and nothing is fetched");
    Diagnostic::error(Code::SvgFeature, message)
        .hint("embed the image in the SVG, or save it beside it")
}
