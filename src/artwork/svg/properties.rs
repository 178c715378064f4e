//! The properties that decide how an SVG looks, and the values that each takes.

use std::str::FromStr;

use svgtypes::{FilterValueListParser, FuncIRI, TransformOrigin};

use super::colors::{plain_color, plain_paint};
use super::css::Call;
use super::lengths::plain_lengths;
use super::transforms::{plain_step, plain_transform};

/// A property of CSS. Most can be attributes too.
pub(super) struct Property {
    pub name: &'static str,
    pub syntax: Syntax,
    /// The words that it takes besides. For an inherited property, the first is its initial value.
    keywords: &'static [&'static str],
    is_inherited: bool,
}

/// What the values of a property are, apart from its keywords.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Syntax {
    /// There are no others.
    Keywords,
    /// usvg is given the value as it is.
    Text,
    /// usvg is given the value in lower case.
    Words,
    Paint,
    Color,
    /// Numbers, with units or without.
    Lengths,
    /// A length that gives a shape its place or size.
    Geometry,
    FontSize,
    PathData,
    Link,
    Filter,
    Transform,
    /// The arguments of the transform function that has the property's name.
    TransformStep,
    Origin,
    /// usvg draws as if the value were one of the keywords, whatever it is.
    NotDrawn,
}

/// What a declaration comes to.
pub(super) enum Reading {
    /// usvg is given this value.
    Value(String),
    /// usvg is given no value, so that the element inherits one or has the default.
    Unset,
    /// The declaration means nothing, and a browser passes over it too.
    Meaningless,
    /// The declaration means something that cannot be drawn.
    Unreadable,
}

const fn inherited(name: &'static str, syntax: Syntax, keywords: &'static [&str]) -> Property {
    Property {
        name,
        syntax,
        keywords,
        is_inherited: true,
    }
}

const fn own(name: &'static str, syntax: Syntax, keywords: &'static [&str]) -> Property {
    Property {
        is_inherited: false,
        ..inherited(name, syntax, keywords)
    }
}

const FILL_RULES: &[&str] = &["nonzero", "evenodd"];
const LINE_CAPS: &[&str] = &["butt", "round", "square"];
const LINE_JOINS: &[&str] = &["miter", "round", "bevel"];
const VISIBILITIES: &[&str] = &["visible", "hidden", "collapse"];
const FILTER_SPACES: &[&str] = &["linearRGB", "sRGB", "auto"];
const TEXT_ANCHORS: &[&str] = &["start", "middle", "end"];
const ORIENTATIONS: &[&str] = &["mixed", "sideways", "auto"];
const BIDI_MODES: &[&str] = &["normal", "embed", "isolate", "plaintext"];

const SHAPE_PROPERTIES: &[Property] = &[
    inherited("fill", Syntax::Paint, &["black"]),
    inherited("fill-opacity", Syntax::Lengths, &["1"]),
    inherited("fill-rule", Syntax::Keywords, FILL_RULES),
    inherited("stroke", Syntax::Paint, &["none"]),
    inherited("stroke-width", Syntax::Lengths, &["1"]),
    inherited("stroke-opacity", Syntax::Lengths, &["1"]),
    inherited("stroke-linecap", Syntax::Keywords, LINE_CAPS),
    inherited("stroke-linejoin", Syntax::Keywords, LINE_JOINS),
    inherited("stroke-miterlimit", Syntax::Lengths, &["4"]),
    inherited("stroke-dasharray", Syntax::Lengths, &["none"]),
    inherited("stroke-dashoffset", Syntax::Lengths, &["0"]),
    inherited("paint-order", Syntax::Words, &["normal"]),
    inherited("marker-start", Syntax::Link, &["none"]),
    inherited("marker-mid", Syntax::Link, &["none"]),
    inherited("marker-end", Syntax::Link, &["none"]),
    inherited("color", Syntax::Color, &["black"]),
    inherited("visibility", Syntax::Keywords, VISIBILITIES),
    inherited("clip-rule", Syntax::Keywords, FILL_RULES),
    inherited("shape-rendering", Syntax::Text, &["auto"]),
    inherited("image-rendering", Syntax::Text, &["auto"]),
    inherited("color-interpolation", Syntax::NotDrawn, &["sRGB", "auto"]),
    inherited(
        "color-interpolation-filters",
        Syntax::Keywords,
        FILTER_SPACES,
    ),
    own("display", Syntax::Words, &[]),
    own("opacity", Syntax::Lengths, &[]),
    own("overflow", Syntax::Words, &[]),
    own("stop-color", Syntax::Color, &[]),
    own("stop-opacity", Syntax::Lengths, &[]),
    own("flood-color", Syntax::Color, &[]),
    own("flood-opacity", Syntax::Lengths, &[]),
    own("lighting-color", Syntax::Color, &[]),
    own("background-color", Syntax::Color, &["none"]),
    own("clip-path", Syntax::Link, &["none"]),
    own("mask", Syntax::Link, &["none"]),
    own("mask-type", Syntax::Words, &[]),
    own("filter", Syntax::Filter, &["none"]),
    own("mix-blend-mode", Syntax::Words, &[]),
    own("isolation", Syntax::Words, &[]),
    own("vector-effect", Syntax::Words, &[]),
    own("transform", Syntax::Transform, &[]),
    own("transform-origin", Syntax::Origin, &[]),
    own("transform-box", Syntax::Words, &[]),
    own("translate", Syntax::TransformStep, &[]),
    own("rotate", Syntax::TransformStep, &[]),
    own("scale", Syntax::TransformStep, &[]),
    own("x", Syntax::Geometry, &[]),
    own("y", Syntax::Geometry, &[]),
    own("width", Syntax::Geometry, &[]),
    own("height", Syntax::Geometry, &[]),
    own("cx", Syntax::Geometry, &[]),
    own("cy", Syntax::Geometry, &[]),
    own("r", Syntax::Geometry, &[]),
    own("rx", Syntax::Geometry, &[]),
    own("ry", Syntax::Geometry, &[]),
    own("d", Syntax::PathData, &["none"]),
    own("animation", Syntax::Words, &[]),
    own("mask-image", Syntax::NotDrawn, &["none"]),
    own("backdrop-filter", Syntax::NotDrawn, &["none"]),
    own("offset-path", Syntax::NotDrawn, &["none"]),
];

const TEXT_PROPERTIES: &[Property] = &[
    inherited("font-family", Syntax::Text, &["sans-serif"]),
    inherited("font-size", Syntax::FontSize, &["16", "larger", "smaller"]),
    inherited("font-style", Syntax::Words, &["normal"]),
    inherited("font-weight", Syntax::Words, &["normal"]),
    inherited("font-stretch", Syntax::Words, &["normal"]),
    inherited("font-variant", Syntax::Words, &["normal"]),
    inherited("font-kerning", Syntax::Words, &["auto"]),
    inherited("font-optical-sizing", Syntax::Words, &["auto"]),
    inherited("font-variation-settings", Syntax::Text, &["normal"]),
    inherited("letter-spacing", Syntax::Lengths, &["normal"]),
    inherited("word-spacing", Syntax::Lengths, &["normal"]),
    inherited("text-anchor", Syntax::Keywords, TEXT_ANCHORS),
    inherited("text-rendering", Syntax::Text, &["auto"]),
    inherited("writing-mode", Syntax::Words, &["horizontal-tb"]),
    inherited("dominant-baseline", Syntax::Words, &["auto"]),
    inherited("white-space", Syntax::Words, &["normal"]),
    own("alignment-baseline", Syntax::Words, &[]),
    own("baseline-shift", Syntax::Words, &[]),
    own("text-decoration", Syntax::Words, &[]),
    own("shape-inside", Syntax::Text, &[]),
    own("text-decoration-style", Syntax::NotDrawn, &["solid"]),
    own("unicode-bidi", Syntax::NotDrawn, BIDI_MODES),
    inherited("direction", Syntax::NotDrawn, &["ltr"]),
    inherited("text-transform", Syntax::NotDrawn, &["none"]),
    inherited("text-shadow", Syntax::NotDrawn, &["none"]),
    inherited("text-orientation", Syntax::NotDrawn, ORIENTATIONS),
    inherited("font-size-adjust", Syntax::NotDrawn, &["none"]),
    inherited("font-feature-settings", Syntax::NotDrawn, &["normal"]),
    inherited("font-variant-numeric", Syntax::NotDrawn, &["normal"]),
    inherited("font-variant-position", Syntax::NotDrawn, &["normal"]),
];

/// What scripts write where they have no value.
const PLACEHOLDERS: [&str; 3] = ["null", "undefined", "nan"];

/// The features of a font that are on unless they are turned off.
const USUAL_FEATURES: [&str; 4] = ["kern", "liga", "clig", "calt"];

impl Property {
    pub fn named(name: &str) -> Option<&'static Property> {
        let mut properties = SHAPE_PROPERTIES.iter().chain(TEXT_PROPERTIES);
        properties.find(|property| property.name == name)
    }

    /// Whether the property changes nothing but text.
    pub fn is_for_text(&self) -> bool {
        let mut properties = TEXT_PROPERTIES.iter();
        properties.any(|property| property.name == self.name)
    }

    /// Reads a value that has no variables left in it.
    pub fn read(&self, value: &str) -> Reading {
        let mut keywords = self.keywords.iter();
        if let Some(keyword) = keywords.find(|keyword| keyword.eq_ignore_ascii_case(value)) {
            return Reading::Value((*keyword).to_owned());
        }

        let lower_case = value.to_ascii_lowercase();
        match (lower_case.as_str(), self.syntax) {
            ("", _) => Reading::Meaningless,
            ("inherit", _) if !self.is_inherited => Reading::Value(lower_case),
            ("initial", _) if self.is_inherited => Reading::Value(self.keywords[0].to_owned()),
            ("inherit" | "initial" | "unset" | "revert", _)
            | ("none", Syntax::Transform | Syntax::TransformStep)
            | ("auto", Syntax::Geometry) => Reading::Unset,
            _ => match self.plain(value) {
                Some(plain) => Reading::Value(plain),
                None if self.may_have_meaning(&lower_case) => Reading::Unreadable,
                None => Reading::Meaningless,
            },
        }
    }

    fn plain(&self, value: &str) -> Option<String> {
        match self.syntax {
            Syntax::Keywords | Syntax::NotDrawn => None,
            Syntax::Text => Some(value.to_owned()),
            Syntax::Words => Some(value.to_ascii_lowercase()),
            Syntax::Paint => plain_paint(value),
            Syntax::Color => plain_color(value),
            Syntax::Lengths | Syntax::Geometry => plain_lengths(value),
            Syntax::FontSize => named_font_size(value).or_else(|| plain_lengths(value)),
            Syntax::PathData => path_data(value),
            Syntax::Link => FuncIRI::from_str(value).ok().map(|_| value.to_owned()),
            Syntax::Filter => {
                let mut filters = FilterValueListParser::from(value);
                let is_readable = filters.all(|filter| filter.is_ok());
                is_readable.then(|| value.to_owned())
            }
            Syntax::Transform => plain_transform(value),
            Syntax::TransformStep => plain_step(self.name, value),
            Syntax::Origin => {
                let origin = value.to_ascii_lowercase();
                TransformOrigin::from_str(&origin).is_ok().then_some(origin)
            }
        }
    }

    /// Whether another program might draw something for a value that cannot be read.
    fn may_have_meaning(&self, value: &str) -> bool {
        match self.syntax {
            // A shape with no fill of its own is black, which must not go unsaid.
            Syntax::Paint if self.name == "fill" => true,
            Syntax::NotDrawn if self.name == "font-feature-settings" => {
                !value.split(',').all(turns_on_usual_feature)
            }
            Syntax::Paint | Syntax::Color | Syntax::NotDrawn => !PLACEHOLDERS.contains(&value),
            _ if has_placeholder(value) => false,
            _ => value.contains(|character: char| character == '(' || character.is_ascii_digit()),
        }
    }
}

/// Whether a script has left a number out of `value`, as in `translate(nan, 0)`.
fn has_placeholder(value: &str) -> bool {
    let mut words = value.split(['(', ')', ',', ' ']);
    words.any(|word| PLACEHOLDERS.contains(&word.trim_end_matches("px")))
}

/// Whether a `setting` such as `"kern" 1` asks for what text has anyway.
fn turns_on_usual_feature(setting: &str) -> bool {
    let parts: Vec<&str> = setting.split(['"', '\'']).map(str::trim).collect();
    matches!(parts[..], ["", feature, "" | "1" | "on"] if USUAL_FEATURES.contains(&feature))
}

fn named_font_size(name: &str) -> Option<String> {
    let pixels = match name {
        "xx-small" => 9,
        "x-small" => 10,
        "small" => 13,
        "medium" => 16,
        "large" => 18,
        "x-large" => 24,
        "xx-large" => 32,
        "xxx-large" => 48,
        _ => return None,
    };

    Some(pixels.to_string())
}

/// The data within `path("…")`.
fn path_data(value: &str) -> Option<String> {
    let call = Call::parse(value).filter(|call| call.name == "path")?;
    Some(call.arguments.trim_matches(['"', '\'']).to_owned())
}
