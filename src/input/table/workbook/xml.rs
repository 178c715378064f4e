//! The pieces of XML that the readers of workbooks see. Namespaces and their prefixes are ignored.

use std::borrow::Cow;

use quick_xml::escape::unescape;
use quick_xml::events::BytesStart;

/// One step through an XML part. An empty element gives both a start and an end.
#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    Start(&'a str, Attributes<'a>),
    End(&'a str),
    /// Some of an element's text, which may come in several pieces.
    Text(&'a str),
}

/// The attributes of an element.
#[derive(Clone, Copy)]
pub(super) struct Attributes<'a>(pub &'a BytesStart<'a>);

impl<'a> Attributes<'a> {
    /// The values of all attributes called `name`. There may be one in each namespace.
    pub fn values(self, name: &str) -> impl Iterator<Item = Cow<'a, str>> {
        let mut attributes = self.0.attributes();
        // Looking for duplicates would cost an allocation for every cell.
        attributes.with_checks(false);

        attributes
            .flatten()
            .filter(move |attribute| attribute.key.local_name().as_ref() == name)
            .filter(|attribute| attribute.key.as_namespace_binding().is_none())
            .map(|attribute| unescaped(attribute.value))
    }

    pub fn get(self, name: &str) -> Option<Cow<'a, str>> {
        self.values(name).next()
    }

    /// The attribute's value as a string of its own.
    pub fn string(self, name: &str) -> Option<String> {
        self.get(name).map(Cow::into_owned)
    }

    pub fn number(self, name: &str) -> Option<usize> {
        self.get(name)?.parse().ok()
    }

    /// Whether the attribute is there and has this `value`.
    pub fn is(self, name: &str, value: &str) -> bool {
        self.get(name).as_deref() == Some(value)
    }

    /// Whether the attribute is there and true, which XML may spell in two ways.
    pub fn is_true(self, name: &str) -> bool {
        matches!(self.get(name).as_deref(), Some("1" | "true"))
    }
}

/// `text` with entities such as `&amp;` resolved, or as it is if one of them is unknown.
pub(super) fn unescaped(text: Cow<'_, str>) -> Cow<'_, str> {
    match unescape(&text) {
        Ok(Cow::Owned(resolved)) => Cow::Owned(resolved),
        Ok(Cow::Borrowed(_)) | Err(_) => text,
    }
}
