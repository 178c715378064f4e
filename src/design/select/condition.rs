//! `when` and `filter`: tests on the fields of a card or cell.

use std::collections::BTreeMap;

use crate::base::diagnostics::Error;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result};
use crate::base::length::parse_count;
use crate::input::template::Scope;
use crate::input::toml::Notation;
use crate::input::toml::keys;
use crate::input::toml::{FromNode, Node, OneOrMany, Reader, Value, parse_bool, schema};

/// Holds if the test of every field does.
#[derive(Clone)]
pub(crate) struct Condition {
    tests: Vec<(String, Place, Test)>,
    pub place: Place,
}

#[derive(Clone)]
enum Test {
    Is(String),
    Truth(bool),
    Any(Vec<Test>),
    Keys(Box<TestKeys>),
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

impl FromNode for Test {
    fn from_node(node: &Node, reader: &Reader) -> Result<Test, Error> {
        Ok(match node.value {
            Value::Table(_) => Test::Keys(reader.read(node)?),
            Value::List(_) => Test::Any(reader.read(node)?),
            Value::Bool(wanted) => Test::Truth(wanted),
            _ => Test::Is(reader.read(node)?),
        })
    }
}
schema!(Test, |generator| { "anyOf": [{ "type": ["string", "number", "boolean", "array"] }, generator.subschema_for::<TestKeys>()] });

impl FromNode for Condition {
    fn from_node(node: &Node, reader: &Reader) -> Result<Condition, Error> {
        if !node.is_table() {
            return Err(node.mismatch("a table such as { type = \"spell\" }").into());
        }
        let tests = node
            .entries()
            .iter()
            .map(|e| Ok((e.key.to_string(), e.place.clone(), reader.read(&e.node)?)));
        Ok(Condition {
            tests: tests.collect::<Result<_, Error>>()?,
            place: node.place.clone(),
        })
    }

    fn notation() -> Notation {
        BTreeMap::<String, Test>::notation()
    }
}
schema!(Condition, |generator| { "allOf": [generator.subschema_for::<BTreeMap<String, Test>>()] });

impl Condition {
    /// The columns or facts that it tests.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().map(|(name, ..)| name.as_str())
    }

    pub fn holds(&self, scope: &dyn Scope) -> Result<bool> {
        let (mut holds, mut doubt) = (true, None);
        // No test is skipped, so that a misspelt column is always found.
        for (name, place, test) in &self.tests {
            let field = scope.field(name).map_err(|error| error.at(place))?;
            match test.passes(field.text.trim(), field.stored) {
                Ok(passes) => holds &= passes,
                Err(error) => {
                    doubt = doubt.or(Some(error.at(field.place.as_ref().unwrap_or(place))))
                }
            }
        }
        // A value that is unclear matters only where nothing else decides.
        doubt.filter(|_| holds).map_or(Ok(holds), Err)
    }
}

/// Letter case is ignored, and 2 is 2.0.
fn same(value: &str, stored: Option<f64>, wanted: &str) -> bool {
    // A creature's 2/2 is not its 1/1.
    let decimal = |text: &str| parse_count(text.trim()).filter(|_| !text.contains('/'));
    value.to_lowercase() == wanted.trim().to_lowercase()
        || stored
            .or_else(|| decimal(value))
            .is_some_and(|number| Some(number) == decimal(wanted))
}

impl Test {
    fn passes(&self, value: &str, stored: Option<f64>) -> Result<bool> {
        Ok(match self {
            Test::Is(wanted) => same(value, stored, wanted),
            Test::Truth(wanted) => {
                let unclear = || {
                    Diagnostic::error(
                        Code::WrongType,
                        format!("\"{value}\" is neither true nor false"),
                    )
                    .hint("write true, yes, x or 1; or false, no, 0 or nothing")
                };
                parse_bool(value)
                    .or_else(|| parse_bool(&stored?.to_string()))
                    .ok_or_else(unclear)?
                    == *wanted
            }
            Test::Any(tests) => tests
                .iter()
                .map(|test| test.passes(value, stored))
                .collect::<Result<Vec<_>>>()?
                .contains(&true),
            Test::Keys(keys) => {
                let number = stored.or_else(|| parse_count(value));
                if number.is_none()
                    && keys.min.or(keys.max).is_some()
                    && value.contains(|c: char| c.is_ascii_digit())
                {
                    return Err(Diagnostic::error(Code::WrongType, format!("min and max cannot tell what number \"{value}\" is"))
                        .hint("write plain digits without a thousands separator, in a column of their own if need be"));
                }
                keys.min
                    .is_none_or(|min| number.is_some_and(|number| number >= min))
                    && keys
                        .max
                        .is_none_or(|max| number.is_some_and(|number| number <= max))
                    && keys
                        .not
                        .iter()
                        .flat_map(|not| &not.0)
                        .all(|other| !same(value, stored, other))
                    && keys.blank.is_none_or(|blank| blank == value.is_empty())
                    && keys
                        .contains
                        .as_ref()
                        .is_none_or(|part| value.to_lowercase().contains(&part.to_lowercase()))
            }
        })
    }
}
