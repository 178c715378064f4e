//! `when` and `filter`: tests on the fields of a card or cell.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::diag::{Diagnostic, Place, Result};
use crate::length::parse_count;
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
        let (mut holds, mut doubt) = (true, None);
        // No test is skipped, so that a misspelt column is always found.
        for (name, place, test) in &self.tests {
            let field = scope.field(name).map_err(|error| error.at(place))?;
            match test.passes(field.text.trim(), field.stored) {
                Ok(passes) => holds &= passes,
                Err(error) => doubt = doubt.or(Some(error.at(field.place.as_ref().unwrap_or(place)))),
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
        || stored.or_else(|| decimal(value)).is_some_and(|number| Some(number) == decimal(wanted))
}

impl Test {
    fn passes(&self, value: &str, stored: Option<f64>) -> Result<bool> {
        Ok(match self {
            Test::Is(wanted) => same(value, stored, wanted),
            Test::Truth(wanted) => {
                let unclear = || {
                    Diagnostic::error("wrong-type", format!("\"{value}\" is neither true nor false"))
                        .hint("write true, yes, x or 1; or false, no, 0 or nothing")
                };
                truth(value).or_else(|| truth(&stored?.to_string())).ok_or_else(unclear)? == *wanted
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
                    return Err(Diagnostic::error("wrong-type", format!("min and max cannot tell what number \"{value}\" is"))
                        .hint("write plain digits without a thousands separator, in a column of their own if need be"));
                }
                keys.min.is_none_or(|min| number.is_some_and(|number| number >= min))
                    && keys.max.is_none_or(|max| number.is_some_and(|number| number <= max))
                    && keys.not.iter().flat_map(|not| &not.0).all(|other| !same(value, stored, other))
                    && keys.blank.is_none_or(|blank| blank == value.is_empty())
                    && keys
                        .contains
                        .as_ref()
                        .is_none_or(|part| value.to_lowercase().contains(&part.to_lowercase()))
            }
        })
    }
}
