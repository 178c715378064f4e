//! Text in the encodings that editors and spreadsheets save: UTF-8, UTF-16 and Windows-1252.
//!
//! A file in any other code page is read as Windows-1252 too, with a message if a detector doubts
//! it. The detector's guess never decides how a file is read, as it is unsure of short tables.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::code_page::doubt_about;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result, Source};

const BYTE_ORDER_MARK: char = '\u{feff}';
/// Programs from the days of DOS end a file with Ctrl-Z.
const END_OF_FILE_MARK: char = '\u{1a}';

const SAVE_AS_UTF_8: &str = "save it again as UTF-8 text (\"CSV UTF-8\" in a spreadsheet)";

/// The contents of a text file.
pub(crate) struct Decoded {
    /// The text, with every line ending in `\n`.
    pub text: String,
    /// A warning or note that the file does not seem to be in the encoding in which it was read.
    pub doubt: Option<Diagnostic>,
}

/// Reads the `bytes` of the file that messages call `name`.
pub(crate) fn decode_text(bytes: &[u8], name: &str) -> Result<Decoded> {
    let FileEncoding {
        encoding,
        mark_length,
    } = encoding_of(bytes);
    let (text, is_damaged) = encoding.decode_without_bom_handling(&bytes[mark_length..]);
    let text = normalized(&text);
    let place = |offset| Place::text(&Source::file(name, text.clone()), offset..offset + 1);

    if let Some(offset) = text.find('\0') {
        return Err(not_text(name).at(&place(offset)));
    }
    if text.starts_with("{\\rtf") {
        return Err(rich_text(name).at(&place(0)));
    }
    if is_damaged {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(damaged(name, encoding).at(&place(offset)));
    }

    let mut doubt = None;
    if encoding == WINDOWS_1252
        && let Some(severity) = doubt_about(&text)
        && let Some(offset) = text.find(|c: char| !c.is_ascii())
    {
        let message = other_code_page(name).with_severity(severity);
        doubt = Some(message.at(&place(offset)));
    }

    Ok(Decoded { text, doubt })
}

/// `text` in the encoding of the file `original`, and with its byte-order mark and line ends.
pub(crate) fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let FileEncoding {
        encoding,
        mark_length,
    } = encoding_of(original);
    let (original_text, ..) = encoding.decode(original);

    let mut bytes = original[..mark_length].to_vec();
    if original_text.contains("\r\n") {
        bytes.extend(encode(&text.replace('\n', "\r\n"), encoding));
    } else {
        bytes.extend(encode(text, encoding));
    }
    bytes
}

/// How a file's text is stored.
struct FileEncoding {
    encoding: &'static Encoding,
    /// The length of the file's byte-order mark, which is 0 if it has none.
    mark_length: usize,
}

fn encoding_of(bytes: &[u8]) -> FileEncoding {
    if let Some((encoding, mark_length)) = Encoding::for_bom(bytes) {
        return FileEncoding {
            encoding,
            mark_length,
        };
    }

    let encoding = match bytes {
        // Stored layouts may be UTF-16 without a mark. A layout starts with a Latin character, and
        // one of its two bytes is then zero.
        [1..=u8::MAX, 0, ..] => UTF_16LE,
        [0, 1..=u8::MAX, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    FileEncoding {
        encoding,
        mark_length: 0,
    }
}

/// `text` without marks at its ends, and with every line ending in `\n`.
fn normalized(text: &str) -> String {
    let text = text
        .trim_start_matches(BYTE_ORDER_MARK)
        .trim_end_matches(END_OF_FILE_MARK);
    if !text.contains('\r') {
        return text.to_owned();
    }

    // A script that writes "\r\n" to a text file on Windows gets "\r\r\n".
    text.replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

/// `text` in `encoding`, or in UTF-8 if `encoding` lacks one of its characters.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    // encoding_rs reads UTF-16, but does not write it.
    if encoding == UTF_16LE {
        return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    }
    if encoding == UTF_16BE {
        return text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    }

    let (bytes, _, lacks_characters) = encoding.encode(text);
    if lacks_characters {
        text.as_bytes().to_vec()
    } else {
        bytes.into_owned()
    }
}

fn not_text(name: &str) -> Diagnostic {
    Diagnostic::error(Code::Encoding, format!("{name} is not plain text")).hint(SAVE_AS_UTF_8)
}

fn rich_text(name: &str) -> Diagnostic {
    let message = format!("{name} is rich text (RTF), not plain text");
    Diagnostic::error(Code::Encoding, message)
        .hint("save it as plain text; in TextEdit, choose Format, Make Plain Text")
}

fn damaged(name: &str, encoding: &'static Encoding) -> Diagnostic {
    let message = format!("{name} is {} text with damaged characters", encoding.name());
    Diagnostic::error(Code::Encoding, message).hint(SAVE_AS_UTF_8)
}

fn other_code_page(name: &str) -> Diagnostic {
    let message = format!("{name} was read as Windows-1252, but may be something else");
    Diagnostic::advice(Code::Encoding, message)
        .hint(format!("if these letters are wrong, {SAVE_AS_UTF_8}"))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1253, WINDOWS_1254};

    use super::*;
    use crate::base::diagnostics::Severity;

    #[test]
    fn short_western_text_is_read_without_a_warning() {
        for word in [
            "Épée",
            "Niño",
            "ø",
            "£5",
            "€€€",
            "1½",
            "It’s",
            "naïve",
            "·~··~",
        ] {
            let text = format!("name,qty\n{word},1\n");
            let decoded = decode_text(&encode(&text, WINDOWS_1252), "d.csv").unwrap();

            assert_eq!(decoded.text, text);
            let severity = decoded.doubt.map(|doubt| doubt.severity());
            assert_ne!(severity, Some(Severity::Warning), "{word}");
        }
    }

    fn doubt_about_table(rows: &str, encoding: &'static Encoding) -> Option<Severity> {
        let bytes = encode(&format!("name,cost\n{rows}"), encoding);
        let doubt = decode_text(&bytes, "d.csv").unwrap().doubt;
        doubt.map(|doubt| doubt.severity())
    }

    #[test]
    fn western_words_among_many_signs_are_read_without_a_warning() {
        for (word, signs) in [("Größe", "€€"), ("Poção", "•••"), ("Maçã", "« »")]
        {
            let other_rows = format!("Imp,{signs}\n").repeat(20);
            let rows = format!("{word},{signs}\n{other_rows}");

            let doubt = doubt_about_table(&rows, WINDOWS_1252);
            assert_ne!(doubt, Some(Severity::Warning), "{word}");
        }
    }

    #[test]
    fn another_script_gets_a_warning() {
        for (encoding, row) in [
            (WINDOWS_1251, "Дракон,1"),
            (WINDOWS_1253, "Κόκκινος δράκος,1"),
            (SHIFT_JIS, "ドラゴン,1"),
        ] {
            let doubt = doubt_about_table(row, encoding);
            assert_eq!(doubt, Some(Severity::Warning), "{row}");
        }
    }

    #[test]
    fn another_latin_code_page_gets_a_note() {
        for (encoding, row) in [(WINDOWS_1250, "Smok płomieni,1"), (WINDOWS_1254, "Kılıç,1")] {
            let doubt = doubt_about_table(row, encoding);
            assert_eq!(doubt, Some(Severity::Note), "{row}");
        }
    }

    #[test]
    fn a_file_is_written_back_as_it_was_saved() {
        for (encoding, text) in [
            (UTF_8, "a = 'é'\n"),
            (UTF_8, "\u{feff}a = 'é'\r\n"),
            (UTF_16LE, "\u{feff}a = 'é'\r\n"),
            (UTF_16LE, "a = 'é'\n"),
            (UTF_16BE, "a = 'é'\n"),
            (WINDOWS_1252, "a = 'é'\r\n"),
        ] {
            let saved = encode(text, encoding);
            let decoded = decode_text(&saved, "game.toml").unwrap();

            assert_eq!(decoded.text, "a = 'é'\n");
            assert_eq!(encode_like(&saved, &decoded.text), saved);
        }
    }
}
