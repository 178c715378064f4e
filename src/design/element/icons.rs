//! An entry of `[icons]`, and drawing it for a line of text.

use kurbo::{Affine, Rect, Shape};

use super::context::DrawContext;
use super::extent::Extent;
use super::local_scope::{Argument, parameter_of};
use super::parts::Parameters;
use super::surface::Surface;
use crate::artwork::ImageChoice;
use crate::base::diagnostics::{Code, Diagnostic, Error, Report, Result};
use crate::base::length::{Length, Size};
use crate::design::misplaced::refuse_if_given;
use crate::input::template::{Field, NoFields, Scope};
use crate::input::toml::{FromNode, Located, Node, Notation, Reader, keys, schema};
use crate::model::frame::{Frame, Item};
use crate::model::text::Icon;

/// A part whose text does not fit is tried in squares that are so many times as large as the icon.
const ENLARGEMENTS: [f64; 5] = [1.0, 2.0, 4.0, 8.0, 16.0];

keys! {
    /// A picture for :name: in text with markup.
    #[derive(Default)]
    #[schemars(rename = "Icon")]
    struct IconTable {
        /// An image file.
        file: Option<Located<String>>,
        /// The name of a part.
        part: Option<Located<String>>,
        /// Values for the part's parameters.
        with: Option<Located<Parameters>>,
        /// Its height: a length, or a percentage of the font size.
        size: Option<Located<Extent>>,
    }
}

/// An entry of `[icons]`: the name of a file, or a table.
pub(crate) struct IconKeys {
    source: Source,
    size: Option<Extent>,
}

enum Source {
    File(Located<String>),
    Part(Located<String>, Parameters),
}

impl FromNode for IconKeys {
    fn from_node(node: &Node, reader: &Reader) -> Result<IconKeys, Error> {
        let table = if node.is_table() {
            reader.read(node)?
        } else {
            IconTable {
                file: Some(reader.read(node)?),
                ..IconTable::default()
            }
        };

        if let Some(size) = table.size.as_ref().filter(|size| size.of(1.0) <= 0.0) {
            let error = Diagnostic::error(Code::OutOfRange, "this size must be more than zero");
            return Err(error
                .at(&size.place)
                .hint("\"100%\" is as high as the font size")
                .into());
        }
        let source = match (table.file, table.part) {
            (Some(file), part) => {
                refuse_if_given(&part, "part", "is for an icon without a file")?;
                refuse_if_given(&table.with, "with", "is for a part")?;
                Source::File(file)
            }
            (None, Some(name)) => {
                Source::Part(name, table.with.map(|with| with.value).unwrap_or_default())
            }
            (None, None) => {
                let error = Diagnostic::error(Code::MissingKey, "this icon needs a file or a part");
                return Err(error.hint("add file = \"coin.svg\"").into());
            }
        };
        let size = table.size.map(|size| size.value);
        Ok(IconKeys { source, size })
    }

    fn notation() -> Notation {
        Notation {
            shorthand: |_| Some("file"),
            keeps_braces: true,
            ..IconTable::notation()
        }
    }
}

schema!(IconKeys, |generator| {
    "anyOf": [{ "type": "string" }, generator.subschema_for::<IconTable>()]
});

impl IconKeys {
    pub fn into_file(self) -> Option<String> {
        match self.source {
            Source::File(file) => Some(file.value),
            Source::Part(..) => None,
        }
    }

    pub(super) fn takes_value(&self) -> bool {
        matches!(self.source, Source::Part(..))
    }

    /// The icon for text of `font_size`. A `value` goes to the part's first parameter.
    pub(super) fn draw(
        &self,
        value: Option<&str>,
        font_size: Length,
        context: DrawContext,
        report: &mut Report,
    ) -> Result<Icon> {
        let height = self.size.map_or(Icon::USUAL_HEIGHT, |size| {
            size.of(font_size.mm()) / font_size.mm()
        });

        match &self.source {
            Source::File(file) => {
                let artwork = context.artwork(file, &ImageChoice::WHOLE, report)?;
                Ok(Icon::new(artwork.group, artwork.size.rect(), height))
            }
            Source::Part(name, with) => {
                let frame = draw_part(name, with, value, font_size * height, context, report)?;
                let square = Size::new(font_size * height, font_size * height).rect();
                let ink = ink_of(&frame, Affine::IDENTITY).filter(|ink| ink.area() > 0.0);
                Ok(Icon::new(frame.shared(), ink.unwrap_or(square), height))
            }
        }
    }
}

/// Draws a part in a square of this `side`, or in a larger one if its text needs that.
fn draw_part(
    name: &Located<String>,
    with: &Parameters,
    value: Option<&str>,
    side: Length,
    context: DrawContext,
    report: &mut Report,
) -> Result<Frame> {
    if context.is_in_icon {
        let error = Diagnostic::error(
            Code::PartCycle,
            "an icon that is a part cannot hold another such icon",
        );
        return Err(error.hint("place the inner part with kind = \"part\""));
    }
    let context = DrawContext {
        is_in_icon: true,
        continuation: None,
        warns_of_cut_text: false,
        ..context
    };

    let part = context.parts.find(name)?;
    let mut scope = IconScope(part.arguments(with, &NoFields)?);
    if let Some(value) = value.filter(|value| !value.trim().is_empty()) {
        scope.0.first_mut().ok_or_else(|| no_parameter(name))?.value = Field::new(value.trim());
    }

    let mut drawn = (Vec::new(), Vec::new());
    for factor in ENLARGEMENTS {
        let surface = Surface::vertex(Size::new(side * factor, side * factor));
        let mut found = Report::default();
        let items = part
            .elements
            .iter()
            .flat_map(|element| element.draw(context, &surface, &scope, &mut found));

        drawn = (items.collect(), found.into_vec());
        if drawn
            .1
            .iter()
            .all(|problem| !matches!(problem.kind(), Code::Overflow | Code::NoRoom))
        {
            break;
        }
    }
    report.extend(drawn.1);
    Ok(Frame::new(drawn.0))
}

/// The box of what `frame` prints, which is tight round its letters too.
fn ink_of(frame: &Frame, transform: Affine) -> Option<Rect> {
    let boxes = frame.items().iter().filter_map(|item| match item {
        Item::Group(group) if group.clip.is_none() => {
            ink_of(&group.frame, transform * group.transform)
        }
        Item::Text(run) => Some(transform * run.outline())
            .filter(|path| !path.is_empty())
            .map(|path| path.bounding_box()),
        Item::Shape(shape) => {
            let reach = shape
                .stroke
                .as_ref()
                .map_or(0.0, |stroke| stroke.width.mm() / 2.0);
            item.bounds().map(|_| {
                transform
                    .transform_rect_bbox(shape.figure.path.bounding_box().inflate(reach, reach))
            })
        }
        _ => Some(transform.transform_rect_bbox(item.bounds()?)),
    });
    boxes.reduce(|all, next| all.union(next))
}

/// What a part sees as an icon: its parameters, and no card.
struct IconScope(Vec<Argument>);

impl IconScope {
    fn argument(&self, name: &str) -> Option<&Argument> {
        self.0
            .iter()
            .find(|argument| Some(argument.name.as_str()) == parameter_of(name))
    }
}

impl Scope for IconScope {
    fn field(&self, name: &str) -> Result<Field> {
        let Some(argument) = self.argument(name) else {
            let error = Diagnostic::error(
                Code::UnknownField,
                format!("{{{name}}} stands for nothing in an icon"),
            );
            return Err(error.hint(
                "give the part a parameter under with, and write its value as in :cost(3):",
            ));
        };
        Ok(argument.value.clone())
    }

    fn has_column(&self, name: &str) -> bool {
        self.argument(name).is_some()
    }
}

fn no_parameter(part: &str) -> Diagnostic {
    Diagnostic::error(
        Code::BadMarkup,
        format!("the part \"{part}\" has no parameter for this icon's value"),
    )
    .hint("give it one, as in with = { value = 1 }")
}
