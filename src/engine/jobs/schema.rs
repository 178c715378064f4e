//! `schema`: the JSON Schema of layout files.

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::design::layout::LayoutKeys;

/// The tables that may get the keys that they need from a style or from `extends`.
const INHERITING_TABLES: [&str; 3] = ["Element", "EdgeRule", "Shop"];

/// What a text matches if it has a column, a variable or a formula in it.
const TEMPLATE_PATTERN: &str = "\\{";

pub(crate) fn layout_schema() -> Value {
    let generator = SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<LayoutKeys>().to_value();
    let definitions = &mut schema["definitions"];

    allow_variables(definitions);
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

/// Lets each number, truth value and word in `schema` be a text with a variable or a formula.
fn allow_variables(schema: &mut Value) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(allow_variables),
        Value::Object(_) if is_choice_of_words(schema) => *schema = or_template(schema.take()),
        Value::Object(keywords) => {
            keywords.values_mut().for_each(allow_variables);

            let mut types = types_in(&keywords.get("type").cloned().unwrap_or_default());
            let is_any = |wanted: &[&str]| types.iter().any(|one| wanted.contains(&one.as_str()));
            if is_any(&["integer", "number", "boolean"]) && !is_any(&["string"]) {
                types.push("string".to_owned());
                keywords.insert("type".to_owned(), types.into());
                keywords.insert("pattern".to_owned(), TEMPLATE_PATTERN.into());
            }
        }
        _ => {}
    }
}

fn is_choice_of_words(schema: &Value) -> bool {
    schema["enum"].is_array() || schema["oneOf"].is_array()
}

/// The value of the keyword `type` is one name or a list of them.
fn types_in(value: &Value) -> Vec<String> {
    let names = value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice);
    names
        .iter()
        .filter_map(Value::as_str)
        .map(String::from)
        .collect()
}

/// The schema of a key that also takes a text with `{column}` in it, whatever its own type.
fn or_template(key: Value) -> Value {
    let description = key["description"].as_str().unwrap_or_default();
    json!({
        "description": description,
        "anyOf": [key, { "type": "string", "pattern": TEMPLATE_PATTERN }],
    })
}
