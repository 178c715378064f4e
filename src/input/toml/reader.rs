//! Turning nodes into typed values.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::layout_value::LayoutValue;
use super::node::Node;
use super::notation::Notation;
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::length::{Length, Measure, Size};
use crate::base::limits;
use crate::input::template::Variables;

/// No more mistakes than this are reported from one table or list.
pub(super) const MOST_MISTAKES: usize = 40;

/// A type that can be read from a layout.
pub(crate) trait FromNode: Sized {
    /// Fails with every mistake that it finds in `node`.
    fn from_node(node: &Node, reader: &Reader) -> Result<Self, Error>;

    /// The value of a key that is left out. `None` means that the key must be given.
    fn when_left_out() -> Option<Self> {
        None
    }

    /// What is special about the way the type is written, such as a shorthand.
    fn notation() -> Notation {
        Notation::PLAIN
    }
}

/// Reads the values of one layout. It holds what the layout defines for its values to refer to.
#[derive(Clone, Default)]
pub(crate) struct Reader {
    /// The size of `1px`, if `[scale]` gives one.
    pub pixel: Option<Length>,
    pub variables: Arc<Variables>,
    /// The layout's own colours, by name.
    pub colors: Arc<BTreeMap<String, Color>>,
    /// The entries of `[icons]` by name, still unread.
    pub icons: Arc<BTreeMap<String, Node>>,
    /// Each keyword, with the name of its style or colour.
    pub keywords: Arc<[(String, String)]>,
    /// The `[style.NAME]` tables by name, still unread.
    pub styles: Arc<BTreeMap<String, Node>>,
}

impl Reader {
    /// Reads `node` as a `T`, with any variables and formulas in it worked out. A mistake that has
    /// no place of its own points at the node.
    pub fn read<T: FromNode>(&self, node: &Node) -> Result<T, Error> {
        let value = self.layout_value(node, T::notation);
        let filled = value.as_ref().map(LayoutValue::filled).transpose()?;

        T::from_node(filled.as_ref().unwrap_or(node), self).map_err(|error| match &value {
            Some(value) => value.explain(error.at(&node.place)),
            None => error.at(&node.place),
        })
    }

    /// `node` with any variables and formulas worked out, for code that looks at it before it is read.
    pub fn filled(&self, node: &Node) -> Result<Node> {
        match self.layout_value(node, || Notation::PLAIN) {
            Some(value) => value.filled(),
            None => Ok(node.clone()),
        }
    }

    /// Whether `node` is a variable or a formula that comes out blank, and so leaves its key out.
    pub(super) fn is_left_out(&self, node: &Node, notation: fn() -> Notation) -> bool {
        let value = self.layout_value(node, notation);
        value.is_some_and(|value| value.leaves_key_out())
    }

    fn layout_value(&self, node: &Node, notation: fn() -> Notation) -> Option<LayoutValue<'_>> {
        LayoutValue::of(node, notation, &self.variables)
    }

    /// Reads each of `nodes`, and goes on after a mistake to find the others.
    pub fn read_each<'a, T: FromNode>(
        &self,
        nodes: impl IntoIterator<Item = &'a Node>,
    ) -> Result<Vec<T>, Error> {
        let mut values = Vec::new();
        let mut mistakes = Vec::new();

        for node in nodes {
            match self.read(node) {
                Ok(value) => values.push(value),
                Err(error) => mistakes.extend(error.into_diagnostics()),
            }
            if mistakes.len() >= MOST_MISTAKES {
                mistakes.truncate(MOST_MISTAKES);
                break;
            }
        }

        if mistakes.is_empty() {
            Ok(values)
        } else {
            Err(Error::new(mistakes))
        }
    }

    /// Reads a length in any unit but percent.
    pub fn length(&self, text: &str) -> Result<Length> {
        let length = Measure::parse(text)?.length(self.pixel)?;
        if length.abs() > limits::LONGEST {
            return Err(too_long(text));
        }
        Ok(length)
    }

    /// Reads a length that must be more than zero.
    pub fn positive_length(&self, text: &str) -> Result<Length> {
        require_positive(self.length(text)?)
    }

    /// Reads a size written as `330mmx483mm`. Gives `None` if the text does not look like one.
    pub fn size(&self, text: &str) -> Result<Option<Size>> {
        let Some(written) = WrittenSize::split(&text.trim().to_lowercase()) else {
            return Ok(None);
        };

        let width = self.positive_length(&written.width)?;
        let height = self.positive_length(&written.height)?;
        Ok(Some(Size::new(width, height)))
    }
}

/// The two lengths in a text such as `3mmx0`, unless it does not look like that.
pub(crate) fn two_lengths(text: &str) -> Option<[String; 2]> {
    let WrittenSize { width, height } = WrittenSize::split(&text.trim().to_lowercase())?;
    Some([width, height])
}

/// The two lengths of a size, each with its unit.
struct WrittenSize {
    width: String,
    height: String,
}

impl WrittenSize {
    /// Splits `text` at the `x` or `×` between its width and its height.
    fn split(text: &str) -> Option<WrittenSize> {
        if !text.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            return None;
        }

        // The x of the unit "px" separates nothing.
        let (position, separator) = text
            .match_indices(['x', '×'])
            .find(|&(position, _)| !text[..position].ends_with('p'))?;
        let mut width = text[..position].to_owned();
        let height = text[position + separator.len()..].to_owned();

        // A width without a unit takes the height's, as in 63x88mm.
        if width.trim_end().ends_with(|c: char| c.is_ascii_digit()) {
            let unit = text.trim_start_matches(|c: char| !c.is_alphabetic() || c == 'x');
            width += unit;
        }
        Some(WrittenSize { width, height })
    }
}

/// Fails for a length that is negative, zero, or too small to print.
pub(super) fn require_positive(length: Length) -> Result<Length> {
    if length < limits::SHORTEST {
        let error = Diagnostic::error(Code::OutOfRange, "this size must be more than zero");
        return Err(error.hint("give the size as it should measure on paper"));
    }
    Ok(length)
}

fn too_long(text: &str) -> Diagnostic {
    let message = format!("{text} is past the limit of 100 m for a length");
    Diagnostic::error(Code::Limit, message).hint("check the number and its unit")
}
