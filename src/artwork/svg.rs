//! Reading an SVG file. What usvg would leave out without a word is looked for first, and refused.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use resvg::usvg::{self, ImageHrefResolver, ImageKind, fontdb, roxmltree};

use super::svg_frame::Converter;
use super::{Artwork, rasterised, svg_colors};
use crate::base::diagnostics::{Code, Diagnostic, Place, Result, listed};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::input::encoding;
use crate::input::world::World;
use crate::model::asset::{Bitmap, damaged};
use crate::model::text::Fonts;

const NAMESPACE: &str = "http://www.w3.org/2000/svg";
/// Elements that draw something in other programs, and nothing in usvg.
const REFUSED: &[&str] = &[
    "foreignObject",
    "flowRoot",
    "meshgradient",
    "meshGradient",
    "hatch",
    "video",
    "solidcolor",
];

pub(super) fn is_one(bytes: &[u8]) -> bool {
    let head: Vec<u8> = bytes
        .iter()
        .copied()
        .filter(|&byte| byte != 0)
        .take(64)
        .collect();
    head.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'<')
}

/// The contents of an svgz file; of any other, its bytes.
pub(super) fn unpacked<'a>(bytes: &'a [u8], name: &str) -> Result<Cow<'a, [u8]>> {
    if !bytes.starts_with(b"\x1f\x8b") {
        return Ok(bytes.into());
    }
    let (mut reader, mut drawing) = (
        flate2::read::GzDecoder::new(bytes).take(limits::SVG_BYTES.max + 1),
        Vec::new(),
    );
    reader
        .read_to_end(&mut drawing)
        .map_err(|error| damaged(name, &error))?;
    Ok(drawing.into())
}

pub(super) fn load(
    bytes: &[u8],
    name: &str,
    place: &Place,
    world: &dyn World,
    fonts: &Fonts,
) -> Result<Artwork> {
    limits::SVG_BYTES.check(bytes.len(), name)?;
    let text = svg_colors::simplified(&encoding::decode(bytes, name)?.0);
    let nodes_limit = limits::SVG_ELEMENTS.max as u32 * 4;
    limits::SVG_ELEMENTS.check(text.matches('<').count() / 2, name)?;
    let parsing = roxmltree::ParsingOptions {
        allow_dtd: true,
        nodes_limit,
        ..Default::default()
    };
    let xml = roxmltree::Document::parse_with_options(&text, parsing)
        .map_err(|error| unreadable(name, &error))?;
    inspect(&xml, name)?;

    let notes = Notes::default();
    let tree = usvg::Tree::from_xmltree(&xml, &options(&xml, name, place, world, fonts, &notes));
    let tree = tree.map_err(|error| unreadable(name, &error))?;
    if let Some(error) = notes
        .errors
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .pop()
    {
        return Err(error);
    }
    let pixel = Length::from_inches(1.0 / 96.0);
    let size = Size::new(
        pixel * tree.size().width().into(),
        pixel * tree.size().height().into(),
    );
    let mut converter = Converter::new(name, place, size);
    let frame = converter.convert(&tree, pixel)?;
    let mut warnings = Vec::new();
    if !converter.rasterised.is_empty() {
        warnings.push(rasterised(name, &listed(&converter.rasterised, "and")));
    }
    let mut differs = |is_so: bool, what: &str, hint: &str| {
        warnings.extend(is_so.then(|| {
            Diagnostic::warning(Code::SvgFeature, format!("{name} has {what}")).hint(hint)
        }));
    };
    differs(
        text.contains("non-scaling-stroke"),
        "hairlines, which are drawn at their stated width",
        "give those lines the width that you want",
    );
    differs(
        notes.has_turned.get().is_some(),
        "a photograph that is drawn as stored, not turned upright",
        "turn it in a photo editor, and embed it again",
    );
    let strangers = notes.fonts.lock().unwrap_or_else(PoisonError::into_inner);
    if !strangers.is_empty() {
        let message = format!(
            "text in {name} is set in another font, as {} is not in [fonts]",
            listed(&*strangers, "or")
        );
        warnings.push(
            Diagnostic::warning(Code::SvgFont, message)
                .hint("add the font under [fonts], or turn the text into paths"),
        );
    }
    Ok(Artwork {
        group: frame.shared(),
        size,
        has_size: true,
        warnings,
        loss: None,
        pages: 1,
        first_use: place.clone(),
    })
}

/// The parsers have limits of their own, on elements once `<use>` has copied them, and on depth.
fn unreadable(name: &str, error: &dyn std::error::Error) -> Diagnostic {
    let past = format!("{error:?}")
        .contains("Limit")
        .then(|| limits::SVG_ELEMENTS.check(u64::MAX, name).err())
        .flatten();
    past.map_or_else(
        || damaged(name, &error),
        |past| past.note("each <use> counts as a copy, and groups may be 128 deep"),
    )
}

fn inspect(xml: &roxmltree::Document, name: &str) -> Result<()> {
    let ids: std::collections::HashSet<&str> = xml
        .descendants()
        .filter_map(|node| node.attribute("id"))
        .collect();
    for node in xml
        .descendants()
        .filter(|node| node.tag_name().namespace() == Some(NAMESPACE))
    {
        let refuse = |what: String, hint: &str| {
            let line = xml.text_pos_at(node.range().start).row;
            Err(Diagnostic::error(
                Code::SvgFeature,
                format!("{name} uses {what}, which cannot be drawn"),
            )
            .note(format!("it is at {name}:{line}"))
            .hint(hint))
        };
        let tag = node.tag_name().name();
        // In a switch, another child stands in for it.
        let has_stand_in = node
            .parent_element()
            .is_some_and(|parent| parent.tag_name().name() == "switch");
        let shows = tag != "flowRoot"
            || node
                .descendants()
                .any(|n| n.text().is_some_and(|t| !t.trim().is_empty()));
        if REFUSED.contains(&tag) && !has_stand_in && shows {
            return refuse(
                format!("<{tag}>"),
                "turn it into paths in your drawing program, or export a PNG",
            );
        }
        let link = node
            .attributes()
            .find(|attribute| attribute.name() == "href")
            .map(|a| a.value().trim());
        match (tag, link) {
            ("use", Some(link)) if !link.strip_prefix('#').is_some_and(|id| ids.contains(id)) => {
                return refuse(
                    format!("\"{link}\" from outside itself"),
                    "paste that drawing into the file",
                );
            }
            ("style", _) if node.text().is_some_and(|css| css.contains("@import")) => {
                return refuse(
                    "a style sheet from outside (@import)".into(),
                    "put the styles into the file",
                );
            }
            _ => {}
        }
        let sheet = node.text().filter(|_| tag == "style");
        let has_variable = |css: &str| {
            css.split([';', '{'])
                .any(|rule| rule.contains("var(--") && !rule.trim_start().starts_with("font"))
        };
        if node
            .attributes()
            .map(|attribute| attribute.value())
            .chain(sheet)
            .any(has_variable)
        {
            return refuse("a CSS variable".into(), "write its value in its place");
        }
        let styles = node.attribute("style").unwrap_or_default();
        if styles.contains("shape-inside:url")
            || styles.contains("inline-size:") && !node.has_children()
        {
            // Inkscape adds positioned lines for other programs; without them the text would not wrap.
            if !node
                .descendants()
                .any(|part| part.tag_name().name() == "tspan" && part.has_attribute("y"))
            {
                return refuse(
                    "text that flows in a shape".into(),
                    "turn the text into paths",
                );
            }
        }
    }
    Ok(())
}

/// What usvg's callbacks found, as they cannot fail.
#[derive(Default)]
struct Notes {
    errors: Mutex<Vec<Diagnostic>>,
    fonts: Mutex<BTreeSet<String>>,
    /// Set if a JPEG says that it is to be turned.
    has_turned: OnceLock<()>,
}

impl Notes {
    fn keep<T>(&self, result: Result<T>) -> Option<T> {
        result
            .map_err(|error| {
                self.errors
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .push(error)
            })
            .ok()
    }
}

fn options<'a>(
    xml: &roxmltree::Document,
    name: &'a str,
    place: &'a Place,
    world: &'a dyn World,
    fonts: &Fonts,
    notes: &'a Notes,
) -> usvg::Options<'a> {
    let picture = move |bytes: Arc<Vec<u8>>, options: &usvg::Options| match bytes.first() {
        Some(0x89) if Bitmap::is_one(&bytes) => Ok(ImageKind::PNG(bytes)),
        Some(0xff) if Bitmap::is_one(&bytes) => {
            if Bitmap::open(bytes.to_vec().into(), name, place)
                .is_ok_and(|(_, pose)| pose.orientation > 1)
            {
                _ = notes.has_turned.set(());
            }
            Ok(ImageKind::JPEG(bytes))
        }
        _ if is_one(&bytes) => {
            let text = svg_colors::simplified(&String::from_utf8_lossy(&bytes));
            let parsing = roxmltree::ParsingOptions {
                allow_dtd: true,
                ..Default::default()
            };
            let inner = roxmltree::Document::parse_with_options(&text, parsing)
                .map_err(|e| damaged(name, &e))?;
            inspect(&inner, name)?;
            if inner
                .descendants()
                .any(|node| node.tag_name().name() == "image")
            {
                return Err(damaged(name, &"it holds an SVG that holds images in turn"));
            }
            usvg::Tree::from_xmltree(&inner, options)
                .map(ImageKind::SVG)
                .map_err(|error| damaged(name, &error))
        }
        _ => Err(super::unknown_format(
            &bytes,
            &format!("an image inside {name}"),
        )),
    };
    let linked = move |link: &str| {
        if link.contains("://") && !link.starts_with("file://")
            || link.starts_with("//")
            || link.starts_with("\\\\")
        {
            return Err(Diagnostic::error(
                Code::SvgFeature,
                format!("{name} links to {link}, and nothing is fetched"),
            )
            .hint("embed the image in the SVG, or save it beside it"));
        }
        let link = percent_encoding::percent_decode_str(link.trim_start_matches("file://"))
            .decode_utf8_lossy();
        // A URL has a slash before a drive's letter, too.
        let link = link
            .strip_prefix('/')
            .filter(|rest| Path::new(rest).is_absolute())
            .unwrap_or(&link);
        let path = Path::new(&name.replace('\\', "/")).with_file_name(link);
        let bytes = world.read(&path.to_string_lossy(), &limits::IMAGE_BYTES);
        Ok(Arc::new(
            bytes
                .map_err(|error| error.note(format!("{name} links to it")))?
                .into_owned(),
        ))
    };
    let mut options = usvg::Options {
        font_family: "Noto Sans".into(),
        max_depth: 128,
        image_href_resolver: ImageHrefResolver {
            resolve_data: Box::new(move |_, bytes, options| notes.keep(picture(bytes, options))),
            resolve_string: Box::new(move |link, options| {
                notes.keep(linked(link).and_then(|b| picture(b, options)))
            }),
        },
        ..Default::default()
    };
    if xml
        .descendants()
        .any(|node| matches!(node.tag_name().name(), "text" | "image"))
    {
        add_fonts(&mut options, name, fonts, notes);
    }
    options
}

fn add_fonts<'a>(options: &mut usvg::Options<'a>, name: &'a str, fonts: &Fonts, notes: &'a Notes) {
    let database = options.fontdb_mut();
    fonts.faces().for_each(|font| {
        _ = database.load_font_source(fontdb::Source::Binary(Arc::new(font.data().clone())))
    });
    database.set_sans_serif_family("Noto Sans");
    database.set_serif_family("DejaVu Serif");
    let (select, fall_back) = (
        usvg::FontResolver::default_font_selector(),
        usvg::FontResolver::default_fallback_selector(),
    );
    options.font_resolver.select_font = Box::new(move |font, database| {
        let has = |family: &str| {
            database
                .faces()
                .any(|face| face.families.iter().any(|(own, _)| own == family))
        };
        match font.families().first() {
            Some(usvg::FontFamily::Named(family)) if has(family) => {}
            Some(usvg::FontFamily::Serif | usvg::FontFamily::SansSerif) | None => {}
            Some(other) => {
                _ = notes
                    .fonts
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .insert(other.to_string())
            }
        }
        select(font, database)
    });
    options.font_resolver.select_fallback = Box::new(move |letter, tried, database| {
        let missing = || {
            crate::model::text::missing_character(&letter.to_string())
                .note(format!("it is in {name}"))
        };
        notes.keep(fall_back(letter, tried, database).ok_or_else(missing))
    });
}
