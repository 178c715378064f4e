//! Reading lopdf's objects leniently: whatever is missing or of the wrong type is nothing.

use lopdf::{Dictionary, Document, Object};

/// The object that is reached from the dictionary `start` through each of `keys` in turn.
pub(super) fn follow<'a>(
    document: &'a Document,
    start: &'a Dictionary,
    keys: &[&str],
) -> Option<&'a Object> {
    let (first, rest) = keys.split_first()?;
    let object = start.get_deref(first.as_bytes(), document).ok()?;

    if rest.is_empty() {
        return Some(object);
    }
    follow(document, dictionary(object)?, rest)
}

/// `object` itself or, if it is a reference, what it refers to.
pub(super) fn resolved<'a>(document: &'a Document, object: &'a Object) -> Option<&'a Object> {
    let (_id, target) = document.dereference(object).ok()?;
    Some(target)
}

/// A dictionary, or that of a stream.
pub(super) fn dictionary(object: &Object) -> Option<&Dictionary> {
    match object {
        Object::Dictionary(dictionary) => Some(dictionary),
        Object::Stream(stream) => Some(&stream.dict),
        _ => None,
    }
}

/// The items of the array that is reached as by [`follow`]. There are none if it is no array.
pub(super) fn items<'a>(
    document: &'a Document,
    start: &'a Dictionary,
    keys: &[&str],
) -> &'a [Object] {
    match follow(document, start, keys) {
        Some(Object::Array(items)) => items,
        _ => &[],
    }
}

/// Those of `objects` that are dictionaries.
pub(super) fn dictionaries<'a>(
    document: &'a Document,
    objects: &'a [Object],
) -> impl Iterator<Item = &'a Dictionary> {
    objects
        .iter()
        .filter_map(|object| resolved(document, object))
        .filter_map(dictionary)
}

/// Those of `objects` that are numbers.
pub(super) fn numbers(document: &Document, objects: &[Object]) -> Vec<f64> {
    objects
        .iter()
        .filter_map(|object| resolved(document, object)?.as_float().ok())
        .map(f64::from)
        .collect()
}

/// The text of a name or a string.
pub(super) fn text(object: &Object) -> Option<String> {
    match object.as_name() {
        Ok(name) => Some(String::from_utf8_lossy(name).into()),
        Err(_) => lopdf::decode_text_string(object).ok(),
    }
}

/// The texts under `key`, whose value may be a single one or an array of them.
pub(super) fn texts(document: &Document, dictionary: &Dictionary, key: &str) -> Vec<String> {
    let values = match follow(document, dictionary, &[key]) {
        Some(Object::Array(items)) => items.as_slice(),
        Some(single) => std::slice::from_ref(single),
        None => &[],
    };

    values.iter().filter_map(text).collect()
}

/// Whether `test` holds for any dictionary in the document, however deep in another object it is.
pub(super) fn any_dictionary(document: &Document, test: impl Fn(&Dictionary) -> bool) -> bool {
    let mut objects = document.objects.values();
    objects.any(|object| any_dictionary_within(object, &test))
}

fn any_dictionary_within(object: &Object, test: &impl Fn(&Dictionary) -> bool) -> bool {
    if let Object::Array(items) = object {
        return items.iter().any(|item| any_dictionary_within(item, test));
    }

    let Some(dictionary) = dictionary(object) else {
        return false;
    };
    test(dictionary)
        || dictionary
            .iter()
            .any(|(_, value)| any_dictionary_within(value, test))
}
