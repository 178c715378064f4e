//! Lenient reading of a PDF's objects: an entry of the wrong type counts as missing.

use lopdf::{Dictionary, Document, Object, decode_text_string};

/// The value of `key`, with any reference followed.
pub(super) fn value<'a>(
    document: &'a Document,
    entries: &'a Dictionary,
    key: &str,
) -> Option<&'a Object> {
    entries.get_deref(key.as_bytes(), document).ok()
}

pub(super) fn dictionary<'a>(
    document: &'a Document,
    entries: &'a Dictionary,
    key: &str,
) -> Option<&'a Dictionary> {
    value(document, entries, key)?.as_dict().ok()
}

pub(super) fn name<'a>(
    document: &'a Document,
    entries: &'a Dictionary,
    key: &str,
) -> Option<&'a [u8]> {
    value(document, entries, key)?.as_name().ok()
}

/// The items of the array at `key`. A single value counts as a list of one.
pub(super) fn list<'a>(document: &'a Document, entries: &'a Dictionary, key: &str) -> &'a [Object] {
    match (value(document, entries, key), entries.get(key.as_bytes())) {
        (Some(Object::Array(items)), _) => items,
        (Some(_), Ok(single)) => std::slice::from_ref(single),
        _ => &[],
    }
}

/// The text at `key`, on one line, unless it is blank.
pub(super) fn text(document: &Document, entries: &Dictionary, key: &str) -> Option<String> {
    let text = decode_text_string(value(document, entries, key)?).ok()?;
    let line = text.replace(char::is_control, " ").trim().to_owned();
    (!line.is_empty()).then_some(line)
}

/// The dictionary that `object` is, or leads to.
pub(super) fn as_dictionary<'a>(
    document: &'a Document,
    object: &'a Object,
) -> Option<&'a Dictionary> {
    let (_, target) = document.dereference(object).ok()?;
    target.as_dict().ok()
}

/// Whether any value in `document`, however deep, passes `test`.
pub(super) fn holds_any(document: &Document, test: &dyn Fn(&Object) -> bool) -> bool {
    let mut waiting: Vec<&Object> = document.objects.values().collect();

    while let Some(object) = waiting.pop() {
        if test(object) {
            return true;
        }

        let entries = match object {
            Object::Dictionary(entries) => entries,
            Object::Stream(stream) => &stream.dict,
            Object::Array(items) => {
                waiting.extend(items);
                continue;
            }
            _ => continue,
        };
        waiting.extend(entries.iter().map(|(_, value)| value));
    }

    false
}
