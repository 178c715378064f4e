//! The keys of a board's `labels`.

use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Result};
use crate::design::board::label_position::Position;
use crate::design::element::FontKeys;
use crate::geometry::grid::RectSide;
use crate::input::template::{NoFields, Segment, Template, is_given_by_layout};
use crate::input::toml::{FromNode, Node, Notation, OneOrMany, Reader, keys, normalize, schema};
use crate::model::cells::{Axis, Cells, Corner, LabelFormat, Naming, Numbering, Order};

keys! {
    /// What cells are called, and how that is printed.
    #[derive(Clone, Default)]
    #[schemars(rename = "Labels")]
    pub(super) struct LabelKeys {
        /// A preset, or a pattern with {row}, {column}, {number} or {name}.
        format: Option<String>,
        /// The way that running numbers go.
        order: Option<Order>,
        /// The corner where they start.
        from: Option<Corner>,
        /// The first of them.
        start: Option<i32>,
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
    /// The labels of places and regions, on a board that is written at `place` and says nothing of them.
    pub(super) fn usual(place: &Place) -> Labels {
        Labels {
            keys: LabelKeys::default(),
            place: place.clone(),
        }
    }

    /// How the cells are counted. `usual` stands in for the keys that are left out.
    pub fn numbering(&self, usual: Numbering) -> Numbering {
        Numbering {
            order: self.keys.order.unwrap_or(usual.order),
            from: self.keys.from.unwrap_or(usual.from),
            start: self.keys.start.unwrap_or(usual.start),
        }
    }

    /// What the `cells` are called. The format "none" gives `None`.
    pub fn naming(&self, cells: &Cells) -> Result<Option<Naming>> {
        let keys = &self.keys;
        if keys.sides.is_some() && keys.position == Position::Auto {
            return Err(sides_without_border(&self.place));
        }

        if keys.position == Position::Border && cells.lattice().is_none() {
            return Err(no_border_to_label(&self.place));
        }

        let format = keys.format.as_deref().unwrap_or(self.usual_format(cells));
        if is_none(format) {
            return Ok(None);
        }

        let number_of = |cell| cells.numbers().of(cell);
        let naming = LabelFormat::parse(format, &self.place)
            .and_then(|format| {
                Naming::new(format, &keys.rows, &keys.columns, cells.source(), number_of)
            })
            .map_err(|error| error.at(&self.place))?;
        Ok(Some(naming))
    }

    fn usual_format(&self, cells: &Cells) -> &'static str {
        let LabelKeys {
            order, from, start, ..
        } = self.keys;

        if order.is_some() || from.is_some() || start.is_some() {
            "{number}"
        } else if cells.arrangement().has_rows() {
            "A1"
        } else {
            "{name}"
        }
    }

    pub(super) fn are_printed(&self) -> bool {
        self.keys.position != Position::Hidden && !self.keys.format.as_deref().is_some_and(is_none)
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

fn no_border_to_label(place: &Place) -> Diagnostic {
    let message = "only the rows of hexes, squares or triangles can be named along the border";
    Diagnostic::error(Code::BadLabels, message)
        .at(place)
        .hint("choose another position")
}
