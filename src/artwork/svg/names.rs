//! The names that drawing programs give to the elements of an SVG.

use super::document::{Element, INKSCAPE_NAMESPACE};

const AFFINITY_NAMESPACE: &str = "http://www.serif.com/";

/// The words from which programs make up a name for an object that the artist has not named.
const AUTOMATIC_WORDS: [&str; 20] = [
    "circle",
    "clippathgroup",
    "ellipse",
    "exclude",
    "frame",
    "g",
    "group",
    "intersect",
    "layer",
    "path",
    "polygon",
    "polyline",
    "rect",
    "rectangle",
    "star",
    "subtract",
    "union",
    "use",
    "vector",
    "xmlid",
];

/// What Inkscape, Illustrator and Affinity call an element, and its id.
pub(super) fn names<'a>(element: &Element<'a>) -> impl Iterator<Item = &'a str> {
    let source = element.source;
    let names = [
        source.attribute((INKSCAPE_NAMESPACE, "label")),
        source.attribute("data-name"),
        source.attribute((AFFINITY_NAMESPACE, "id")),
        source.attribute("id"),
    ];
    names.into_iter().flatten()
}

/// Figma writes each byte of a layer's name as a character of its own.
pub(super) fn is_as_figma_writes(id: &str, name: &str) -> bool {
    id.chars().eq(name.bytes().map(char::from))
}

/// The name of an element as the artist typed it.
pub(super) fn shown_name(element: &Element) -> Option<String> {
    let name = names(element).find(|name| !name.trim().is_empty())?;
    let is_id = element.source.attribute("id") == Some(name);
    let name = if is_id && is_by_illustrator(element) {
        from_illustrator(without_serial(name), " ")
    } else {
        from_figma(name).unwrap_or_else(|| from_illustrator(name, "_"))
    };
    Some(name.trim().to_owned())
}

/// Whether a program has made up this `name`, as it does `path12` or `Vector 3`.
pub(super) fn is_automatic(name: &str) -> bool {
    let letters = name.chars().filter(|c| c.is_alphabetic());
    let word: String = letters.flat_map(char::to_lowercase).collect();

    // A designer may well call a region "G".
    AUTOMATIC_WORDS.contains(&word.as_str()) && name.len() > 1
}

fn from_figma(id: &str) -> Option<String> {
    let bytes: Option<Vec<u8>> = id.chars().map(|c| u8::try_from(c).ok()).collect();
    String::from_utf8(bytes?).ok().filter(|name| name != id)
}

fn is_by_illustrator(element: &Element) -> bool {
    let root = element.source.document().root();
    let mut comments = root.children().filter(|node| node.is_comment());
    comments.any(|comment| {
        comment
            .text()
            .is_some_and(|text| text.contains("Illustrator"))
    })
}

/// Illustrator tells objects of one name apart by a number between underscores, as in `Isles_1_`.
fn without_serial(id: &str) -> &str {
    let parts = id.strip_suffix('_').and_then(|rest| rest.rsplit_once('_'));
    match parts {
        Some((name, serial))
            if !name.is_empty() && serial.bytes().all(|byte| byte.is_ascii_digit()) =>
        {
            name
        }
        _ => id,
    }
}

/// Illustrator writes a character that an id may not have by its number, as in `_x31_`. Any other
/// underscore becomes `for_underscore`.
fn from_illustrator(id: &str, for_underscore: &str) -> String {
    let plain = |text: &str| text.replace('_', for_underscore);
    let mut parts = id.split("_x");
    let mut name = plain(parts.next().unwrap_or_default());

    for part in parts {
        let escaped = part.split_once('_').and_then(|(digits, rest)| {
            let number = u32::from_str_radix(digits, 16).ok()?;
            let character = char::from_u32(number).filter(|c| !c.is_control())?;
            Some(format!("{character}{}", plain(rest)))
        });
        name += &escaped.unwrap_or_else(|| plain(&format!("_x{part}")));
    }
    name
}
