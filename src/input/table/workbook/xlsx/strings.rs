//! The texts of an xlsx file, whether they are shared or stand in their cell.

use std::borrow::Cow;
use std::mem;

use crate::base::diagnostics::Result;
use crate::input::table::workbook::archive::Archive;
use crate::input::table::workbook::xml::Token;

/// The characters that XML counts as white space. A no-break space is not among them.
const XML_SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// The list of texts that cells refer to by their index.
pub(super) fn read_shared(archive: &mut Archive, part: &str) -> Result<Vec<String>> {
    let mut strings = Vec::new();
    let mut reader = StringReader::default();

    archive.scan(part, |token| {
        match token {
            Token::End("si") => strings.push(reader.finish()),
            _ => reader.visit(token),
        }
        Ok(())
    })?;

    Ok(strings)
}

/// Builds a text from its `<t>` elements, of which there is one for each run of a style.
#[derive(Default)]
pub(super) struct StringReader {
    /// The runs that are complete.
    text: String,
    /// The run that is being read.
    run: String,
    is_in_run: bool,
    /// Whether the spaces at the ends of the run belong to the text.
    keeps_spaces: bool,
    /// Whether the runs now give the pronunciation of Japanese text, which is no part of it.
    is_phonetic: bool,
}

impl StringReader {
    pub fn visit(&mut self, token: Token) {
        match token {
            Token::Start("rPh", _) => self.is_phonetic = true,
            Token::End("rPh") => self.is_phonetic = false,
            _ if self.is_phonetic => {}

            Token::Start("t", attributes) => {
                self.is_in_run = true;
                self.keeps_spaces = attributes.is("space", "preserve");
            }
            Token::Text(text) if self.is_in_run => self.run.push_str(text),
            Token::End("t") => self.end_run(),
            _ => {}
        }
    }

    /// Gives the text, and is ready for the next.
    pub fn finish(&mut self) -> String {
        mem::take(&mut self.text)
    }

    fn end_run(&mut self) {
        let run = if self.keeps_spaces {
            &self.run
        } else {
            self.run.trim_matches(XML_SPACE)
        };
        self.text.push_str(&resolve_escapes(run));

        self.run.clear();
        self.is_in_run = false;
    }
}

/// Resolves escapes such as `_x000D_`, by which Excel writes the characters that XML cannot hold.
/// Each stands for one unit of UTF-16, so an emoji takes two.
pub(super) fn resolve_escapes(text: &str) -> Cow<'_, str> {
    if !text.contains("_x") {
        return Cow::Borrowed(text);
    }

    let mut units = Vec::new();
    let mut rest = text;
    while let Some(character) = rest.chars().next() {
        if let Some(unit) = leading_escape(rest) {
            units.push(unit);
            rest = &rest["_x000D_".len()..];
        } else {
            units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
            rest = &rest[character.len_utf8()..];
        }
    }
    Cow::Owned(String::from_utf16_lossy(&units))
}

/// The unit of UTF-16 that an escape at the start of `text` stands for.
fn leading_escape(text: &str) -> Option<u16> {
    let (digits, rest) = text.strip_prefix("_x")?.split_at_checked(4)?;
    if !rest.starts_with('_') || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    u16::from_str_radix(digits, 16).ok()
}
