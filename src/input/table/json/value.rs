//! A JSON value that is opened one level at a time, and so still knows where it is written.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

/// The outermost level of a value.
pub(super) enum Opened<'a> {
    /// A text, or a number or truth value as it is written. Null is blank.
    Text(String),
    List(Vec<&'a RawValue>),
    Object(Vec<Member<'a>>),
}

pub(super) struct Member<'a> {
    pub key: String,
    pub value: &'a RawValue,
}

pub(super) fn open(value: &RawValue) -> serde_json::Result<Opened<'_>> {
    let written = value.get();
    Ok(match written.chars().next() {
        Some('"') => Opened::Text(serde_json::from_str(written)?),
        Some('[') => Opened::List(serde_json::from_str(written)?),
        Some('{') => Opened::Object(serde_json::from_str::<Members>(written)?.0),
        Some('n') => Opened::Text(String::new()),
        _ => Opened::Text(written.to_owned()),
    })
}

pub(super) fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

/// The members of an object in their order. A map would hide a key that is given twice.
#[derive(Default)]
struct Members<'a>(Vec<Member<'a>>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Members<'a>, D::Error> {
        deserializer.deserialize_map(Members::default())
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Members<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Members<'a>, M::Error> {
        while let Some((key, value)) = map.next_entry()? {
            self.0.push(Member { key, value });
        }
        Ok(self)
    }
}
