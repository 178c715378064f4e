//! CSS variables, and the choice that `light-dark()` makes.

use std::collections::BTreeMap;

use super::css::{self, Declaration};

/// A value is given up once this many calls in it have been replaced.
const MAX_REPLACEMENTS: usize = 64;
/// A value is given up once replacing has made it longer than this.
const MAX_VALUE_BYTES: usize = 10_000;

/// What an element inherits, and usvg cannot hand down.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Variables {
    values: BTreeMap<String, String>,
    /// Whether `color-scheme` allows dark colours alone.
    is_dark: bool,
}

impl Variables {
    /// These variables with what `declarations` set, or `None` if they set nothing.
    pub fn with(&self, declarations: &[Declaration]) -> Option<Variables> {
        let mut pending = BTreeMap::new();
        let mut is_dark = self.is_dark;
        for Declaration { name, value, .. } in declarations {
            if css::is_variable(name) {
                pending.insert(name.as_str(), value.as_str());
            } else if name == "color-scheme" {
                is_dark = value.contains("dark") && !value.contains("light");
            }
        }
        if pending.is_empty() && is_dark == self.is_dark {
            return None;
        }

        let mut variables = Variables {
            values: self.values.clone(),
            is_dark,
        };
        for name in pending.keys() {
            variables.values.remove(*name);
        }

        // A variable waits for those that it mentions. Any that wait for each other get no value.
        while let Some((name, value)) = first_ready(&pending) {
            pending.remove(name);
            if let Some(value) = variables.fill_in(value) {
                variables.values.insert(name.to_owned(), value);
            }
        }

        Some(variables)
    }

    /// `value` with no `var()` or `light-dark()`, or `None` if it needs a variable that is not set.
    pub fn fill_in(&self, value: &str) -> Option<String> {
        let mut value = value.to_owned();

        for _ in 0..MAX_REPLACEMENTS {
            let call = css::find_call(&value, "light-dark");
            let Some(range) = call.or_else(|| css::find_call(&value, "var")) else {
                return Some(value);
            };

            let replacement = self.result_of(&value[range.clone()])?;
            value.replace_range(range, &replacement);
            if value.len() > MAX_VALUE_BYTES {
                break;
            }
        }

        None
    }

    fn result_of(&self, call: &str) -> Option<String> {
        let call = css::Call::parse(call)?;

        if call.name == "light-dark" {
            let choices = css::split(call.arguments, &[',']);
            let choice = choices.get(usize::from(self.is_dark))?;
            return Some((*choice).to_owned());
        }

        let Some((name, fallback)) = call.arguments.split_once(',') else {
            return self.values.get(call.arguments).cloned();
        };
        let value = self.values.get(name.trim());
        Some(value.map_or(fallback.trim(), String::as_str).to_owned())
    }
}

/// The name and value of the first variable that mentions none of the `pending` ones.
fn first_ready<'a>(pending: &BTreeMap<&'a str, &'a str>) -> Option<(&'a str, &'a str)> {
    let (name, value) = pending.iter().find(|(_, value)| {
        let mut words = value.split(['(', ')', ',', ' ']);
        !words.any(|word| pending.contains_key(word))
    })?;

    Some((*name, *value))
}
