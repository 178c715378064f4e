//! `when` and `filter`: tests on the fields of a card or cell.

use std::collections::BTreeMap;

use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Result};
use crate::base::length::parse_count;
use crate::input::template::Scope;
use crate::input::toml::{
    FromNode, Node, Notation, OneOrMany, Reader, Value, keys, parse_bool, schema,
};

/// A test for each of some fields. It holds if they all pass.
#[derive(Clone)]
pub(crate) struct Condition {
    tests: Vec<FieldTest>,
    pub place: Place,
}

/// One key of a condition.
#[derive(Clone)]
struct FieldTest {
    field_name: String,
    /// Where the name is written.
    place: Place,
    test: Test,
}

impl FromNode for Condition {
    fn from_node(node: &Node, reader: &Reader) -> Result<Condition, Error> {
        if !node.is_table() {
            return Err(node.mismatch("a table such as { type = \"spell\" }").into());
        }

        let mut tests = Vec::new();
        for entry in node.entries() {
            tests.push(FieldTest {
                field_name: entry.key.to_string(),
                place: entry.place.clone(),
                test: reader.read(&entry.node)?,
            });
        }

        Ok(Condition {
            tests,
            place: node.place.clone(),
        })
    }

    fn notation() -> Notation {
        BTreeMap::<String, Test>::notation()
    }
}

schema!(Condition, |generator| {
    "allOf": [generator.subschema_for::<BTreeMap<String, Test>>()]
});

impl Condition {
    /// The columns or facts that it tests.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().map(|test| test.field_name.as_str())
    }

    pub fn holds(&self, scope: &dyn Scope) -> Result<bool> {
        let mut holds = true;
        let mut first_unclear = None;

        // No test is skipped, so that a misspelt column is always found.
        for FieldTest {
            field_name,
            place,
            test,
        } in &self.tests
        {
            let field = scope.field(field_name).map_err(|error| error.at(place))?;
            let value = FieldValue {
                text: field.text.trim(),
                stored: field.stored,
            };

            match test.passes(value) {
                Ok(passes) => holds &= passes,
                Err(error) if first_unclear.is_none() => {
                    first_unclear = Some(error.at(field.place.as_ref().unwrap_or(place)));
                }
                Err(_) => {}
            }
        }

        // A value that is unclear matters only where nothing else decides.
        match first_unclear {
            Some(error) if holds => Err(error),
            _ => Ok(holds),
        }
    }
}

/// What is asked of one field.
#[derive(Clone)]
enum Test {
    Equals(String),
    Truth(bool),
    AnyOf(Vec<Test>),
    Keys(Box<TestKeys>),
}

impl FromNode for Test {
    fn from_node(node: &Node, reader: &Reader) -> Result<Test, Error> {
        Ok(match node.value {
            Value::Table(_) => Test::Keys(reader.read(node)?),
            Value::List(_) => Test::AnyOf(reader.read(node)?),
            Value::Bool(wanted) => Test::Truth(wanted),
            _ => Test::Equals(reader.read(node)?),
        })
    }
}

schema!(Test, |generator| {
    "anyOf": [
        { "type": ["string", "number", "boolean", "array"] },
        generator.subschema_for::<TestKeys>()
    ]
});

impl Test {
    /// Fails if the value cannot be read as what the test is about.
    fn passes(&self, value: FieldValue) -> Result<bool> {
        match self {
            Test::Equals(wanted) => Ok(value.equals(wanted)),
            Test::Truth(wanted) => Ok(value.truth()? == *wanted),
            Test::Keys(keys) => Ok(keys.is_in_range(value)? && keys.matches_text(value)),
            Test::AnyOf(tests) => {
                let mut passes = false;
                for test in tests {
                    passes |= test.passes(value)?;
                }
                Ok(passes)
            }
        }
    }
}

keys! {
    /// A test on one column.
    #[derive(Clone)]
    #[schemars(rename = "Test")]
    struct TestKeys {
        /// The value is a number, and at least this.
        min: Option<f64>,
        /// The value is a number, and at most this.
        max: Option<f64>,
        /// The value is none of these.
        #[schemars(with = "Option<Node>")]
        not: Option<OneOrMany<String>>,
        /// The value is empty, or is not.
        blank: Option<bool>,
        /// The value has this text in it.
        contains: Option<String>,
    }
}

impl TestKeys {
    /// Tests `min` and `max`. A value without any digits is no number, and so is out of range.
    fn is_in_range(&self, value: FieldValue) -> Result<bool> {
        if self.min.is_none() && self.max.is_none() {
            return Ok(true);
        }

        let Some(number) = value.stored.or_else(|| parse_count(value.text)) else {
            if value.text.contains(|c: char| c.is_ascii_digit()) {
                return Err(unclear_number(value.text));
            }
            return Ok(false);
        };
        Ok(self.min.is_none_or(|min| number >= min) && self.max.is_none_or(|max| number <= max))
    }

    /// Tests `not`, `blank` and `contains`.
    fn matches_text(&self, value: FieldValue) -> bool {
        if let Some(OneOrMany(excluded)) = &self.not
            && excluded.iter().any(|other| value.equals(other))
        {
            return false;
        }

        if let Some(wants_blank) = self.blank
            && wants_blank != value.text.is_empty()
        {
            return false;
        }

        match &self.contains {
            Some(part) => value.text.to_lowercase().contains(&part.to_lowercase()),
            None => true,
        }
    }
}

/// The value of a field, as tests see it.
#[derive(Clone, Copy)]
struct FieldValue<'a> {
    /// The text, without spaces round it.
    text: &'a str,
    /// The number behind a workbook's text.
    stored: Option<f64>,
}

impl FieldValue<'_> {
    /// Letter case is ignored, and 2 is 2.0.
    fn equals(self, wanted: &str) -> bool {
        if self.text.to_lowercase() == wanted.trim().to_lowercase() {
            return true;
        }

        let number = self.stored.or_else(|| parse_decimal(self.text));
        number.is_some() && number == parse_decimal(wanted)
    }

    fn truth(self) -> Result<bool> {
        if let Some(truth) = parse_bool(self.text) {
            return Ok(truth);
        }

        // A workbook stores true as 1, whatever word it shows.
        self.stored
            .and_then(|number| parse_bool(&number.to_string()))
            .ok_or_else(|| unclear_truth(self.text))
    }
}

/// Reads a number that is no fraction, because a creature's 2/2 is not its 1/1.
fn parse_decimal(text: &str) -> Option<f64> {
    if text.contains('/') {
        return None;
    }
    parse_count(text.trim())
}

fn unclear_truth(text: &str) -> Diagnostic {
    let message = format!("\"{text}\" is neither true nor false");
    Diagnostic::error(Code::WrongType, message)
        .hint("write true, yes, x or 1; or false, no, 0 or nothing")
}

fn unclear_number(text: &str) -> Diagnostic {
    let message = format!("min and max cannot tell what number \"{text}\" is");
    Diagnostic::error(Code::WrongType, message).hint(
        "write plain digits without a thousands separator, in a column of their own if need be",
    )
}
