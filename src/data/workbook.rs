//! What xlsx and ods files have in common: sheets, in a zip file of XML.

use std::io::{Cursor, Read};

use super::key;
use crate::diag::{Diagnostic, Report, Result, listed};
use crate::limits;
use crate::read::At;

/// The position of the sheet to read, among those with any text.
pub(super) fn choose_sheet(
    names: &[String],
    wanted: Option<&At<String>>,
    path: &At<String>,
    report: &mut Report,
) -> Result<usize> {
    let Some(wanted) = wanted else {
        if let [first, _, ..] = names {
            report.add(
                Diagnostic::warning(
                    "several-sheets",
                    format!("{} has several sheets, and \"{first}\" is used", path.value),
                )
                .at(&path.place)
                .hint(format!("choose with sheet = \"…\": {}", listed(names, "or"))),
            );
        }
        return names
            .first()
            .map(|_| 0)
            .ok_or_else(|| unreadable(path, &"it has no sheet with anything on it"));
    };
    names.iter().position(|name| key(name) == key(wanted)).ok_or_else(|| {
        Diagnostic::error(
            "unknown-name",
            format!("{} has no sheet \"{}\" with anything on it", path.value, wanted.value),
        )
        .at(&wanted.place)
        .suggest(wanted, names, "sheets")
    })
}

pub(super) fn unreadable(name: &str, cause: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error("bad-data", format!("{name} is not a spreadsheet that can be read"))
        .note(cause.to_string())
        .hint("save it again as .xlsx, .ods or CSV")
}

/// A workbook's zip file, whose unpacked size is within the limit.
pub(super) struct Archive<'a> {
    pub zip: zip::ZipArchive<Cursor<&'a [u8]>>,
    pub name: &'a str,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8], name: &'a str) -> Result<Archive<'a>> {
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| unreadable(name, &error))?;
        // The sizes that a zip file states may be false, so its text is counted as it is unpacked.
        let mut total = 0;
        for index in 0..zip.len() {
            let part = zip.by_index(index).map_err(|error| unreadable(name, &error))?;
            let mut part = part.take(limits::WORKBOOK_BYTES.most + 1 - total);
            total +=
                std::io::copy(&mut part, &mut std::io::sink()).map_err(|error| unreadable(name, &error))?;
            limits::WORKBOOK_BYTES.check(total, name)?;
        }
        Ok(Archive { zip, name })
    }

    /// Calls `visit` with each tag and text of an XML part. A part that is missing is empty.
    pub fn scan(&mut self, part: &str, mut visit: impl FnMut(Tag) -> Result<()>) -> Result<()> {
        use quick_xml::events::Event;
        let name = self.name;
        let Ok(part) = self.zip.by_name(part) else { return Ok(()) };
        let mut reader = quick_xml::Reader::from_reader(std::io::BufReader::new(part));
        reader.config_mut().expand_empty_elements = true;
        let mut buffer = Vec::new();
        loop {
            buffer.clear();
            match reader.read_event_into(&mut buffer).map_err(|error| unreadable(name, &error))? {
                Event::Start(element) => {
                    visit(Tag::Start(element.local_name().as_ref(), &Attributes(&element)))?
                }
                Event::End(element) => visit(Tag::End(element.local_name().as_ref()))?,
                Event::Text(text) => visit(Tag::Text(text.as_ref()))?,
                Event::GeneralRef(entity) => visit(Tag::Text(&unescaped(&format!("&{};", entity.as_ref()))))?,
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }
}

pub(super) enum Tag<'a> {
    Start(&'a str, &'a Attributes<'a>),
    End(&'a str),
    Text(&'a str),
}

pub(super) struct Attributes<'a>(&'a quick_xml::events::BytesStart<'a>);

fn unescaped(text: &str) -> String {
    quick_xml::escape::unescape(text).map_or_else(|_| text.to_owned(), Into::into)
}

impl Attributes<'_> {
    /// The values of that name, in any namespace.
    pub fn all(&self, name: &str) -> impl Iterator<Item = String> {
        self.0
            .attributes()
            .flatten()
            .filter(move |attribute| attribute.key.local_name().as_ref() == name)
            .map(|found| unescaped(&found.value))
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.all(name).next()
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.get(name)?.parse().ok()
    }
}
