//! Telling JSON and YAML, in order to name them when a file is no table.

use std::path::Path;

use serde::de::IgnoredAny;

/// The name of the format that `text` seems to be in, if it is one that holds lists of records.
pub(super) fn recognize(text: &str, file_name: &str) -> Option<&'static str> {
    let ending = Path::new(file_name).extension().unwrap_or_default();
    let ending = ending.to_string_lossy().to_lowercase();

    if is_json(text, &ending) {
        Some("JSON")
    } else if is_yaml(text, &ending) {
        Some("YAML")
    } else {
        None
    }
}

fn is_json(text: &str, ending: &str) -> bool {
    if !text.trim_start().starts_with(['[', '{']) {
        return false;
    }

    let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
    matches!(ending, "json" | "jsonl" | "ndjson") || values.all(|value| value.is_ok())
}

fn is_yaml(text: &str, ending: &str) -> bool {
    let mut lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    let first = lines.next().unwrap_or_default();
    let second = lines.next().unwrap_or_default();

    if matches!(ending, "yaml" | "yml") {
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
