//! `schema`: the JSON Schema of layout files.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::design::layout::LayoutKeys;

/// The tables that may get the keys that they need from a style or from `extends`.
const INHERITING_TABLES: [&str; 3] = ["Element", "EdgeRule", "Shop"];

pub(crate) fn layout_schema() -> Value {
    let generator = SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<LayoutKeys>().to_value();
    let definitions = &mut schema["definitions"];

    for name in INHERITING_TABLES {
        if let Some(table) = definitions[name].as_object_mut() {
            table.remove("required");
        }
    }

    if let Some(element_keys) = definitions["Element"]["properties"].as_object_mut() {
        for key in element_keys.values_mut() {
            *key = or_template(key.take());
        }
    }

    schema
}

/// The schema of a key that also takes a text with `{column}` in it, whatever its own type.
fn or_template(key: Value) -> Value {
    json!({
        "description": key["description"],
        "anyOf": [key, { "type": "string", "pattern": "\\{" }],
    })
}
