//! `when` and `filter`: tests on the fields of a card or cell.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::bound::Bound;
use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Result};
use crate::input::template::{Field, Scope, Variables};
use crate::input::toml::{
    Entry, FromNode, Node, Notation, OneOrMany, Reader, Value, has_templates, keys, schema,
};

/// A formula can miss a bound by this much, from the way that computers hold decimals.
const NOISE: f64 = 1e-9;

/// A test for each of some fields. It holds if they all pass.
#[derive(Clone)]
pub(crate) struct Condition {
    tests: Vec<FieldTest>,
    variables: Arc<Variables>,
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
            let error = node.mismatch("a table such as { type = \"spell\" }");
            return Err(with_hint_of_formula(error, node).into());
        }

        let mut tests = Vec::new();
        for entry in node.entries() {
            tests.push(FieldTest {
                field_name: entry.key.to_string(),
                place: entry.place.clone(),
                test: reader
                    .read(&entry.node)
                    .map_err(|error| with_hint_of_quotes(error, entry))?,
            });
        }

        Ok(Condition {
            tests,
            variables: reader.variables.clone(),
            place: node.place.clone(),
        })
    }

    fn notation() -> Notation {
        Notation {
            keeps_braces: true,
            ..BTreeMap::<String, Test>::notation()
        }
    }
}

schema!(Condition, |generator| {
    "allOf": [generator.subschema_for::<BTreeMap<String, Test>>()]
});

impl Condition {
    /// The columns, variables or facts that it tests, or holds them against.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let tested = self.tests.iter().map(|one| one.field_name.as_str());
        tested.chain(self.tests.iter().flat_map(|one| one.test.names()))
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
            let field = self.variables.field(field_name, scope);
            let field = field.map_err(|error| error.at(place))?;

            match test.passes(&field, scope) {
                Ok(passes) => holds &= passes,
                Err(error) if error.kind() == Code::UnknownField => return Err(error),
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

    fn notation() -> Notation {
        Notation::VERBATIM
    }
}

schema!(Test, |generator| {
    "anyOf": [
        { "type": ["string", "number", "boolean", "array"] },
        generator.subschema_for::<TestKeys>()
    ]
});

impl Test {
    /// The names that its bounds use.
    fn names(&self) -> Vec<&str> {
        match self {
            Test::Equals(_) | Test::Truth(_) => Vec::new(),
            Test::AnyOf(tests) => tests.iter().flat_map(Test::names).collect(),
            Test::Keys(keys) => {
                let bounds = keys.min.iter().chain(&keys.max);
                bounds.flat_map(Bound::names).collect()
            }
        }
    }

    /// Fails if the value cannot be read as what the test is about.
    fn passes(&self, value: &Field, scope: &dyn Scope) -> Result<bool> {
        match self {
            Test::Equals(wanted) => Ok(value.equals(wanted)),
            Test::Truth(wanted) => match value.truth() {
                Some(truth) => Ok(truth == *wanted),
                None => Err(unclear_truth(value.text.trim())),
            },
            Test::Keys(keys) => Ok(keys.is_in_range(value, scope)? && keys.matches_text(value)),
            Test::AnyOf(tests) => {
                let mut passes = false;
                for test in tests {
                    passes |= test.passes(value, scope)?;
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
        min: Option<Bound>,
        /// The value is a number, and at most this.
        max: Option<Bound>,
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
    fn is_in_range(&self, value: &Field, scope: &dyn Scope) -> Result<bool> {
        if self.min.is_none() && self.max.is_none() {
            return Ok(true);
        }

        let limit = |bound: &Option<Bound>| bound.as_ref().map(|bound| bound.number(scope));
        let (min, max) = (limit(&self.min).transpose()?, limit(&self.max).transpose()?);

        let Some(number) = value.number() else {
            if value.text.contains(|c: char| c.is_ascii_digit()) {
                return Err(unclear_number(value.text.trim()));
            }
            return Ok(false);
        };
        Ok(min.is_none_or(|min| number >= min - NOISE)
            && max.is_none_or(|max| number <= max + NOISE))
    }

    /// Tests `not`, `blank` and `contains`.
    fn matches_text(&self, value: &Field) -> bool {
        if let Some(OneOrMany(excluded)) = &self.not
            && excluded.iter().any(|other| value.equals(other))
        {
            return false;
        }

        if let Some(wants_blank) = self.blank
            && wants_blank != value.is_blank()
        {
            return false;
        }

        match &self.contains {
            Some(part) => value
                .text
                .trim()
                .to_lowercase()
                .contains(&part.to_lowercase()),
            None => true,
        }
    }
}

fn with_hint_of_formula(error: Diagnostic, condition: &Node) -> Diagnostic {
    if !has_templates(condition) {
        return error;
    }
    error.hint(
        "a range is like { cost = { min = 3 } }; for any other formula, test a column of compute",
    )
}

/// Without quotes, TOML reads the key `card.number` as a table `card` with the key `number`.
fn with_hint_of_quotes(error: Error, entry: &Entry) -> Error {
    let has_dotted_names = matches!(&*entry.key, "vars" | "card" | "cell" | "with" | "repeat");
    match entry.node.entries().first() {
        Some(inner) if has_dotted_names => error.hint(&format!(
            "a name with a dot needs quotes here: \"{}.{}\"",
            entry.key, inner.key
        )),
        _ => error,
    }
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
