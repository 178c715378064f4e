//! Finding the way among a PDF's objects.

use lopdf::{Dictionary, Document, Object};

/// The object reached from the dictionary `from` through `keys`.
pub fn follow<'a>(
    document: &'a Document,
    from: &'a Dictionary,
    keys: &[&str],
) -> Option<&'a Object> {
    let (key, rest) = keys.split_first()?;
    let entry = from.get(key.as_bytes()).ok()?;
    let (_, object) = document.dereference(entry).ok()?;

    if rest.is_empty() {
        return Some(object);
    }
    follow(document, dictionary(object)?, rest)
}

/// The dictionary that `object` is, or that of the stream that it is.
pub fn dictionary(object: &Object) -> Option<&Dictionary> {
    match object {
        Object::Dictionary(dictionary) => Some(dictionary),
        Object::Stream(stream) => Some(&stream.dict),
        _ => None,
    }
}

/// Whether the `key` of `dictionary` is the name `value`.
pub fn has_name(dictionary: &Dictionary, key: &str, value: &str) -> bool {
    let name = dictionary.get(key.as_bytes()).and_then(Object::as_name);
    name.is_ok_and(|name| name == value.as_bytes())
}

/// The array of numbers that `dictionary` has under `key`.
pub fn floats(dictionary: &Dictionary, key: &str) -> Vec<f64> {
    let array = dictionary.get(key.as_bytes()).unwrap().as_array().unwrap();
    let floats = array.iter().map(|number| number.as_float().unwrap());
    floats.map(f64::from).collect()
}
