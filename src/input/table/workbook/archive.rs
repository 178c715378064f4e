//! A workbook's zip file, and the XML parts in it.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read};
use std::ops::ControlFlow;

use quick_xml::Reader;
use quick_xml::events::Event;
use zip::ZipArchive;

use super::xml::{Attributes, Token, unescaped};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::limits;

/// A workbook's zip file, whose unpacked size is within the limit.
pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// The index of each part in `zip`, by its [`part_key`].
    parts: HashMap<String, usize>,
    /// What messages call the file.
    pub file_name: &'a str,
    pub line_ends: LineEnds,
}

/// What becomes of a carriage return in the text of a part.
#[derive(Clone, Copy)]
pub(super) enum LineEnds {
    /// It is a line feed, as XML prescribes.
    Normalized,
    AsWritten,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8], file_name: &'a str) -> Result<Archive<'a>> {
        let zip =
            ZipArchive::new(Cursor::new(bytes)).map_err(|error| unreadable(file_name, error))?;

        let mut parts = HashMap::new();
        for (index, name) in zip.file_names_raw().enumerate() {
            parts.insert(part_key(&String::from_utf8_lossy(name)), index);
        }

        let mut archive = Archive {
            zip,
            parts,
            file_name,
            line_ends: LineEnds::Normalized,
        };
        archive.check_unpacked_size()?;
        Ok(archive)
    }

    /// The sizes that a zip file states may be false, so its bytes are counted as they unpack.
    fn check_unpacked_size(&mut self) -> Result<()> {
        let file_name = self.file_name;
        let mut total = 0;

        for index in 0..self.zip.len() {
            let part = self
                .zip
                .by_index(index)
                .map_err(|error| unreadable(file_name, error))?;
            let mut part = part.take(limits::WORKBOOK_BYTES.max + 1 - total);

            total += io::copy(&mut part, &mut io::sink())
                .map_err(|error| unreadable(file_name, error))?;
            limits::WORKBOOK_BYTES.check(total, file_name)?;
        }
        Ok(())
    }

    pub fn has_part(&self, part_name: &str) -> bool {
        self.parts.contains_key(&part_key(part_name))
    }

    /// Calls `visit` with each token of an XML part. A part that is missing is empty.
    pub fn scan(
        &mut self,
        part_name: &str,
        mut visit: impl FnMut(Token) -> Result<()>,
    ) -> Result<()> {
        self.scan_until(part_name, |token| visit(token).map(ControlFlow::Continue))
    }

    /// Does as [`scan`](Self::scan), but stops as soon as `visit` breaks off.
    pub fn scan_until(
        &mut self,
        part_name: &str,
        mut visit: impl FnMut(Token) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let file_name = self.file_name;
        let Some(&index) = self.parts.get(&part_key(part_name)) else {
            return Ok(());
        };
        let part = self
            .zip
            .by_index(index)
            .map_err(|error| unreadable(file_name, error))?;

        let mut reader = Reader::from_reader(BufReader::new(part));
        reader.config_mut().expand_empty_elements = true;
        let mut buffer = Vec::new();
        let mut open_elements = 0;
        let mut has_root = false;

        loop {
            buffer.clear();
            let event = reader
                .read_event_into(&mut buffer)
                .map_err(|error| unreadable(file_name, error))?;

            match event {
                Event::Start(_) => {
                    open_elements += 1;
                    has_root = true;
                }
                Event::End(_) => open_elements -= 1,
                Event::Eof if has_root && open_elements == 0 => return Ok(()),
                Event::Eof => {
                    return Err(unreadable(file_name, format!("{part_name} is cut short")));
                }
                _ => {}
            }
            if visit_event(&event, self.line_ends, &mut visit)?.is_break() {
                return Ok(());
            }
        }
    }
}

/// A part's name as it is matched. Programs differ in its letter case and its kind of slash.
pub(super) fn part_key(name: &str) -> String {
    name.replace('\\', "/").to_ascii_lowercase()
}

/// Hands `event` to `visit` as a token, unless it is a comment or the like.
fn visit_event(
    event: &Event,
    line_ends: LineEnds,
    visit: &mut impl FnMut(Token) -> Result<ControlFlow<()>>,
) -> Result<ControlFlow<()>> {
    match event {
        Event::Start(tag) => visit(Token::Start(tag.local_name().as_ref(), Attributes(tag))),
        Event::End(tag) => visit(Token::End(tag.local_name().as_ref())),
        Event::Text(text) => match line_ends {
            LineEnds::Normalized => visit(Token::Text(&text.xml10_content())),
            LineEnds::AsWritten => visit(Token::Text(text.as_ref())),
        },
        Event::CData(text) => visit(Token::Text(&text.xml10_content())),
        Event::GeneralRef(entity) => {
            let written = format!("&{};", entity.as_ref());
            visit(Token::Text(&unescaped(written.into())))
        }
        _ => Ok(ControlFlow::Continue(())),
    }
}

/// The error for a workbook that is damaged, or is none.
pub(super) fn unreadable(file_name: &str, cause: impl Display) -> Diagnostic {
    let message = format!("{file_name} is not a spreadsheet that can be read");
    Diagnostic::error(Code::BadData, message)
        .note(cause.to_string())
        .hint("save it again as .xlsx, .ods or CSV")
}
