//! What an SVG can ask for that is not drawn as a browser would draw it, and the message for each.

use crate::base::diagnostics::{Code, Diagnostic};

/// A message quotes no more than this many characters of the file.
const MAX_QUOTED_CHARACTERS: usize = 60;

const TURN_INTO_PATHS: &str = "turn it into paths in your drawing program, or export a PNG";

/// One thing that cannot be drawn.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Fault {
    /// An element with this tag.
    Element(String),
    /// A `<use>` with this link, which leads to nothing in the file.
    OutsideLink(String),
    ImportedStyleSheet,
    LinkedStyleSheet,
    /// A value that needs a variable which the file does not set.
    UnsetVariable(String),
    FlowingText,
    /// A colour that cannot be read, with the name of its property.
    Color(String),
    /// Any other declaration that is left out.
    Declaration(String),
    /// A declaration that is left out, and matters only to text.
    TextDeclaration(String),
    /// A rule with this selector or condition, which cannot be worked out.
    Rule(String),
    /// A transform that is written as an attribute in a style, or as a style in an attribute.
    TransformSyntax(String),
    /// Centred or right-aligned text with `letter-spacing`. Chromium counts a space after its last
    /// letter, and usvg does not.
    SpacedAnchoredText,
    NonScalingStroke,
    PathLength,
    Animation,
    /// Inkscape's further pages, which lie beside the first.
    MorePages,
    /// An image that asks for its pixels to stay sharp when it is enlarged.
    SharpPixels,
    /// An embedded image whose Base64 cannot be read.
    DamagedData,
    /// HTML in a `<switch>`, for which the same words or a picture stand in.
    HtmlReplaced,
    /// HTML in a `<switch>`, for which other words or none stand in.
    HtmlLost,
}

impl Fault {
    /// The message for this fault at a line of the file called `name`.
    pub fn diagnostic(&self, name: &str, line: u32) -> Diagnostic {
        let message = format!("{name} {}", self.description());

        let diagnostic = match self {
            _ if self.is_error() => Diagnostic::error(Code::SvgFeature, message),
            Fault::Animation
            | Fault::HtmlReplaced
            | Fault::SharpPixels
            | Fault::MorePages
            | Fault::TransformSyntax(_)
            | Fault::SpacedAnchoredText => Diagnostic::advice(Code::SvgFeature, message),
            _ => Diagnostic::warning(Code::SvgFeature, message),
        };

        diagnostic
            .note(format!("it is at {name}:{line}"))
            .hint(self.remedy())
    }

    /// Whether the file is refused for it.
    pub fn is_error(&self) -> bool {
        matches!(
            self,
            Fault::Element(_)
                | Fault::OutsideLink(_)
                | Fault::ImportedStyleSheet
                | Fault::UnsetVariable(_)
                | Fault::FlowingText
        )
    }

    fn description(&self) -> String {
        match self {
            Fault::Element(tag) => format!("uses <{tag}>, which cannot be drawn"),
            Fault::OutsideLink(link) => {
                format!("uses \"{link}\" from outside itself, which cannot be drawn")
            }
            Fault::ImportedStyleSheet => {
                "uses a style sheet from outside (@import), which cannot be drawn".into()
            }
            Fault::LinkedStyleSheet => "is drawn without the style sheet that it links to".into(),
            Fault::UnsetVariable(value) => {
                format!(
                    "uses a CSS variable that it does not set: {}",
                    quoted(value)
                )
            }
            Fault::FlowingText => "uses text that flows in a shape, which cannot be drawn".into(),
            Fault::Color(declaration) => format!(
                "is drawn without {}, as that colour cannot be read",
                quoted(declaration)
            ),
            Fault::Declaration(declaration) | Fault::TextDeclaration(declaration) => {
                format!("is drawn without {}", quoted(declaration))
            }
            Fault::Rule(head) => format!("is drawn without its styles for {}", quoted(head)),
            Fault::TransformSyntax(declaration) => format!(
                "is drawn without {}, which a browser passes over too",
                quoted(declaration)
            ),
            Fault::SpacedAnchoredText => {
                "has centred or right-aligned text with letter-spacing, which a browser may shift \
                 by up to one such space"
                    .into()
            }
            Fault::NonScalingStroke => {
                "has hairlines (non-scaling-stroke), whose width is scaled with the drawing".into()
            }
            Fault::PathLength => "has dashes that are drawn without regard to pathLength".into(),
            Fault::SharpPixels => {
                "has an image with sharp pixels, which a PNG or a printer may smooth".into()
            }
            Fault::DamagedData => "is drawn without an embedded image that is damaged".into(),
            Fault::MorePages => "has several pages, and only the first is drawn".into(),
            Fault::Animation => "is drawn without its animation".into(),
            Fault::HtmlReplaced => {
                "has text in HTML, and its plainer stand-in is drawn instead".into()
            }
            Fault::HtmlLost => "has text in HTML, of which some words are not drawn".into(),
        }
    }

    fn remedy(&self) -> &'static str {
        match self {
            Fault::Element(_) | Fault::Declaration(_) | Fault::PathLength => TURN_INTO_PATHS,
            Fault::OutsideLink(_) => "paste that drawing into the file",
            Fault::ImportedStyleSheet | Fault::LinkedStyleSheet => "put the styles into the file",
            Fault::UnsetVariable(_) => "write its value in its place",
            Fault::FlowingText | Fault::TextDeclaration(_) => "turn the text into paths",
            Fault::Color(_) => "write it as in #c83737; a shape that is left with no fill is black",
            Fault::Rule(_) => "choose those shapes by a plain class or id",
            Fault::TransformSyntax(_) => {
                "a style needs units and commas, as in translate(4px, 2px) rotate(45deg); an \
                 attribute takes no units"
            }
            Fault::SpacedAnchoredText => "to fix its place, turn the text into paths",
            Fault::NonScalingStroke => "give those lines the width that you want",
            Fault::SharpPixels => "if it is pixel art, enlarge it in an image editor first",
            Fault::DamagedData => "embed the image again",
            Fault::MorePages => "export each page as a file of its own, or all as one PDF",
            Fault::Animation => "export the moment that you want as a still picture",
            Fault::HtmlReplaced | Fault::HtmlLost => {
                "turn off word wrap and formatted text in your drawing program, or export a PDF"
            }
        }
    }
}

fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARACTERS) {
        Some((cut, _)) => format!("\"{}…\"", &text[..cut]),
        None => format!("\"{text}\""),
    }
}
