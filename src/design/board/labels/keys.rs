//! The keys of a board's `labels`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Result};
use crate::design::element::FontKeys;
use crate::geometry::grid::RectSide;
use crate::input::template::{NoFields, Segment, Template, is_given_by_layout};
use crate::input::toml::{
    FromNode, Node, Notation, OneOrMany, Reader, keys, normalize, read_with_serde, schema,
};
use crate::model::cells::{Axis, CellSource, LabelFormat, Naming};

keys! {
    /// What cells are called, and how that is printed.
    #[derive(Clone, Default)]
    #[schemars(rename = "Labels")]
    pub(super) struct LabelKeys {
        /// A preset, or a pattern with {row} and {column}.
        format: Option<String>,
        /// How the rows are counted.
        #[serde(default)]
        rows: Axis,
        /// How the columns are counted.
        #[serde(default)]
        columns: Axis,
        /// Where in the cell, or "border", or "hidden".
        #[serde(default)]
        pub position: Position,
        /// For "border", the sides that get labels.
        sides: Option<OneOrMany<RectSide>>,
        #[serde(flatten)]
        pub font_keys: FontKeys,
    }
}

// Where labels are printed. (A doc comment would go into the JSON Schema.)
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Position {
    #[default]
    Auto,
    Center,
    Top,
    Bottom,
    Left,
    Right,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    Border,
    Hidden,
}

read_with_serde!(Position);

/// The value of `labels`: a format alone, or a table.
#[derive(Clone)]
pub(crate) struct Labels {
    pub(super) keys: LabelKeys,
    pub(super) place: Place,
}

impl FromNode for Labels {
    fn from_node(node: &Node, reader: &Reader) -> Result<Labels, Error> {
        let mut keys = if node.is_table() {
            reader.read(node)?
        } else {
            let format = node.text("a preset such as \"A1\", or a table")?;
            LabelKeys {
                format: Some(format.to_owned()),
                ..LabelKeys::default()
            }
        };

        if let Some(format) = &mut keys.format {
            let written = node.get("format").unwrap_or(node);
            *format = with_variables(format, &written.place, reader)?;
        }

        Ok(Labels {
            keys,
            place: node.place.clone(),
        })
    }

    fn notation() -> Notation {
        Notation {
            shorthand: |text| if is_none(text) { None } else { Some("format") },
            keeps_braces: true,
            ..LabelKeys::notation()
        }
    }
}

schema!(Labels, |generator| {
    "anyOf": [
        { "type": "string", "examples": LabelFormat::PRESETS },
        generator.subschema_for::<LabelKeys>()
    ]
});

impl Labels {
    /// What the cells of `source` are called. The format "none" gives `None`.
    pub fn naming(&self, source: &dyn CellSource) -> Result<Option<Naming>> {
        let keys = &self.keys;
        if keys.sides.is_some() && keys.position == Position::Auto {
            return Err(sides_without_border(&self.place));
        }

        let format = keys.format.as_deref().unwrap_or("A1");
        if is_none(format) {
            return Ok(None);
        }

        let naming = LabelFormat::parse(format, &self.place)
            .and_then(|format| Naming::new(format, &keys.rows, &keys.columns, source))
            .map_err(|error| error.at(&self.place))?;
        Ok(Some(naming))
    }

    /// The sides of the board that get labels, if those go along the border.
    pub(super) fn sides(&self) -> &[RectSide] {
        match &self.keys.sides {
            Some(OneOrMany(sides)) => sides,
            None => &RectSide::ALL,
        }
    }
}

/// `format` with its variables and formulas worked out, and its `{row}` and `{column}` left as they are.
fn with_variables(format: &str, place: &Place, reader: &Reader) -> Result<String> {
    let template = Template::parse(format, place, &reader.variables);
    if !template.uses_layout() {
        return Ok(format.to_owned());
    }

    let mut filled = String::new();
    for segment in template.segments() {
        filled += &match segment {
            Segment::Field(name) if !is_given_by_layout(name) => format!("{{{name}}}"),
            _ => template.value_of(segment, &NoFields)?.text,
        };
    }
    Ok(filled)
}

/// Whether this is the format that turns labels off.
fn is_none(format: &str) -> bool {
    normalize(format) == "none"
}

fn sides_without_border(place: &Place) -> Diagnostic {
    let message = "\"sides\" is for labels along the border";
    Diagnostic::error(Code::MisplacedKey, message)
        .at(place)
        .hint("add position = \"border\", or remove sides")
}
