//! The JSON Schema of layouts, which tells the tests what keys there are.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::support::Desk;

/// What the tests call the top level of a layout, which has no name among the definitions.
const TOP_LEVEL: &str = "Layout";

/// The names of keys, by the name of their table in the schema.
pub type KeysByTable = BTreeMap<String, BTreeSet<String>>;

/// What `punchboard schema` prints.
pub struct Schema(Value);

impl Schema {
    pub fn load() -> Schema {
        Schema(serde_json::from_str(&Desk::new().ok("schema")).unwrap())
    }

    /// Every key that a layout may have. A definition that is no table has none.
    pub fn accepted_keys(&self) -> KeysByTable {
        let mut accepted = KeysByTable::new();

        accepted.insert(TOP_LEVEL.to_owned(), property_names(&self.0));
        for (name, definition) in self.0["definitions"].as_object().unwrap() {
            accepted.insert(name.clone(), property_names(definition));
        }

        accepted
    }

    /// Adds the keys that `layout` has to `used`.
    pub fn note_used_keys(&self, layout: &Value, used: &mut KeysByTable) {
        self.note_keys(layout, &self.0, TOP_LEVEL, used);
    }

    /// Walks `value` beside `rule`, the part of the schema that describes it, which lies in the
    /// definition called `table`.
    fn note_keys(&self, value: &Value, rule: &Value, table: &str, used: &mut KeysByTable) {
        if let Some(link) = rule["$ref"].as_str() {
            let name = link.rsplit('/').next().unwrap();
            self.note_keys(value, &self.0["definitions"][name], name, used);
        }

        for combinator in ["allOf", "anyOf", "oneOf"] {
            let Some(choices) = rule[combinator].as_array() else {
                continue;
            };
            for choice in choices {
                self.note_keys(value, choice, table, used);
            }
        }

        if let Some(items) = value.as_array() {
            for item in items {
                self.note_keys(item, &rule["items"], table, used);
            }
        }

        let Some(entries) = value.as_object() else {
            return;
        };
        for (key, inner) in entries {
            if let Some(property) = rule["properties"].get(key) {
                let keys = used.entry(table.to_owned()).or_default();
                keys.insert(key.clone());
                self.note_keys(inner, property, table, used);
            } else {
                self.note_keys(inner, &rule["additionalProperties"], table, used);
            }
        }
    }
}

fn property_names(definition: &Value) -> BTreeSet<String> {
    match definition["properties"].as_object() {
        Some(properties) => properties.keys().cloned().collect(),
        None => BTreeSet::new(),
    }
}
