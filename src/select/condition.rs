//! `when` and `filter`: tests on the fields of a card or cell.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::diag::{Diagnostic, Place, Result};
use crate::length::parse_number;
use crate::read::{Context, FromNode, Node, OneOrMany, Value, from_node, truth};
use crate::template::Scope;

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

/// A test on one column.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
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

impl FromNode for Test {
    fn from_node(node: &Node, context: &Context) -> Result<Test> {
        Ok(match node.value {
            Value::Table(_) => Test::Keys(context.decode(node)?),
            Value::List(_) => Test::Any(context.decode(node)?),
            Value::Bool(wanted) => Test::Truth(wanted),
            _ => Test::Is(context.decode(node)?),
        })
    }
}
from_node!(Test, |g| { "anyOf": [{ "type": ["string", "number", "boolean", "array"] }, g.subschema_for::<TestKeys>()] });

impl FromNode for Condition {
    fn from_node(node: &Node, context: &Context) -> Result<Condition> {
        if !node.is_table() {
            return Err(node.mismatch("a table such as { type = \"spell\" }"));
        }
        let tests =
            node.entries().iter().map(|e| Ok((e.key.to_string(), e.place.clone(), context.decode(&e.node)?)));
        Ok(Condition { tests: tests.collect::<Result<_>>()?, place: node.place.clone() })
    }
}
from_node!(Condition, |g| { "allOf": [g.subschema_for::<BTreeMap<String, Test>>()] });

impl Condition {
    pub fn holds(&self, scope: &dyn Scope) -> Result<bool> {
        let mut holds = true;
        // No test is skipped, so that a misspelt column is always found.
        for (name, place, test) in &self.tests {
            let field = scope.field(name).map_err(|error| error.at(place))?;
            holds &= test
                .passes(field.text.trim())
                .map_err(|error| error.at(field.place.as_ref().unwrap_or(place)))?;
        }
        Ok(holds)
    }
}

/// Letter case is ignored, and 2 is 2.0.
fn same(value: &str, wanted: &str) -> bool {
    value.to_lowercase() == wanted.trim().to_lowercase()
        || parse_number(value).is_some_and(|n| Some(n) == parse_number(wanted))
}

impl Test {
    fn passes(&self, value: &str) -> Result<bool> {
        Ok(match self {
            Test::Is(wanted) => same(value, wanted),
            Test::Truth(wanted) => {
                let unclear = || {
                    Diagnostic::error("wrong-type", format!("\"{value}\" is neither true nor false"))
                        .hint("write true, yes, x or 1; or false, no, 0 or nothing")
                };
                truth(value).ok_or_else(unclear)? == *wanted
            }
            Test::Any(tests) => {
                tests.iter().map(|test| test.passes(value)).collect::<Result<Vec<_>>>()?.contains(&true)
            }
            Test::Keys(keys) => {
                let number = parse_number(value);
                keys.min.is_none_or(|min| number.is_some_and(|number| number >= min))
                    && keys.max.is_none_or(|max| number.is_some_and(|number| number <= max))
                    && keys.not.iter().flat_map(|not| &not.0).all(|other| !same(value, other))
                    && keys.blank.is_none_or(|blank| blank == value.is_empty())
                    && keys
                        .contains
                        .as_ref()
                        .is_none_or(|part| value.to_lowercase().contains(&part.to_lowercase()))
            }
        })
    }
}
