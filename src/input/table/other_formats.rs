//! Telling JSON and YAML from CSV.

use std::path::Path;

use serde::de::IgnoredAny;

fn ending_of(file_name: &str) -> String {
    let ending = Path::new(file_name).extension().unwrap_or_default();
    ending.to_string_lossy().to_lowercase()
}

/// Whether `text` is JSON or JSON Lines, or is meant to be.
pub(super) fn is_json(text: &str, file_name: &str) -> bool {
    let start = text.trim_start();
    if !start.starts_with(['[', '{']) && !start.starts_with("//") {
        return false;
    }

    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    matches!(&*ending_of(file_name), "json" | "jsonl" | "ndjson")
        || values.all(|value| value.is_ok())
}

pub(super) fn is_yaml(text: &str, file_name: &str) -> bool {
    let mut lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let first = lines.next().unwrap_or_default();
    let second = lines.next().unwrap_or_default();

    if matches!(&*ending_of(file_name), "yaml" | "yml") {
        return first.starts_with(['-', '%', '[', '{']) || has_key(first);
    }

    let opens_list = first == "---" || first.ends_with(':');
    is_record(first) || (opens_list && (is_record(second) || has_key(second)))
}

/// Whether a line starts an item of a list, and has a key.
fn is_record(line: &str) -> bool {
    line.starts_with("- ") && has_key(line)
}

fn has_key(line: &str) -> bool {
    line.ends_with(':') || line.contains(": ")
}
