//! Text in the encodings that editors and spreadsheets save: UTF-8, UTF-16 and Windows-1252.
//!
//! A file in any other code page is read as Windows-1252 too, with a warning if its letters look
//! garbled.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::code_page::find_garbled_letter;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result, Source};

const BYTE_ORDER_MARK: char = '\u{feff}';
/// Programs from the days of DOS end a file with Ctrl-Z.
const END_OF_FILE_MARK: char = '\u{1a}';

/// This many bytes at the start of a file without a byte-order mark tell whether it is UTF-16.
const SAMPLE_BYTES: usize = 400;

const SAVE_AS_UTF_8: &str = "save it again as UTF-8 text (\"CSV UTF-8\" in a spreadsheet)";

/// The contents of a text file.
pub(crate) struct Decoded {
    /// The text, with every line ending in `\n`.
    pub text: String,
    /// A warning that the file does not seem to be in the encoding in which it was read.
    pub warning: Option<Diagnostic>,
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

    let mut warning = None;
    if encoding == WINDOWS_1252
        && let Some(offset) = find_garbled_letter(&text)
    {
        warning = Some(other_code_page(name).at(&place(offset)));
    }

    Ok(Decoded { text, warning })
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

    let encoding = match unmarked_utf_16(bytes) {
        Some(utf_16) => utf_16,
        None if str::from_utf8(bytes).is_ok() => UTF_8,
        None => WINDOWS_1252,
    };
    FileEncoding {
        encoding,
        mark_length: 0,
    }
}

/// The kind of UTF-16 that `bytes` are in, if any. A Latin letter, a digit or a separator has a zero
/// as one of its two bytes, and always as the same one.
fn unmarked_utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let (pairs, _) = sample.as_chunks::<2>();
    let zeros_first = pairs.iter().filter(|[first, _]| *first == 0).count();
    let zeros_second = pairs.iter().filter(|[_, second]| *second == 0).count();

    // A few zeros, or zeros on both sides, are the sign of a file that is not text.
    let few = pairs.len() / 4;
    if zeros_second > few && zeros_second > 4 * zeros_first {
        Some(UTF_16LE)
    } else if zeros_first > few && zeros_first > 4 * zeros_second {
        Some(UTF_16BE)
    } else {
        None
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
    Diagnostic::warning(Code::Encoding, message)
        .hint(format!("if these letters are wrong, {SAVE_AS_UTF_8}"))
}

#[cfg(test)]
mod tests {
    use super::*;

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
            assert!(decoded.warning.is_none(), "{word}");
        }
    }

    #[test]
    fn western_words_among_many_signs_are_read_without_a_warning() {
        for (word, signs) in [("Größe", "€€"), ("Poção", "•••"), ("Maçã", "€")] {
            let other_rows = format!("Imp,{signs}\n").repeat(20);
            let text = format!("name,cost\n{word},{signs}\n{other_rows}");
            let decoded = decode_text(&encode(&text, WINDOWS_1252), "d.csv").unwrap();

            assert!(decoded.warning.is_none(), "{word}");
        }
    }

    #[test]
    fn utf_16_without_a_mark_may_start_in_any_script() {
        for encoding in [UTF_16LE, UTF_16BE] {
            for column in ["name", "имя", "一"] {
                let text = format!("{column},qty\nImp,1\n");
                let decoded = decode_text(&encode(&text, encoding), "d.csv").unwrap();

                assert_eq!(decoded.text, text);
            }
        }
    }

    #[test]
    fn a_stray_zero_does_not_make_a_file_utf_16() {
        assert!(decode_text(b"n\0ame,qty\nImp,1\n", "d.csv").is_err());
    }

    #[test]
    fn other_code_pages_warn() {
        for (label, word) in [
            ("windows-1250", "Smok płomieni"),
            ("windows-1250", "Příšera"),
            ("windows-1251", "Дракон"),
            ("windows-1251", "Щит"),
            ("windows-1254", "Kılıç"),
            ("macintosh", "Café noir"),
            ("iso-8859-15", "5 €"),
            ("shift_jis", "ドラゴン"),
        ] {
            let encoding = Encoding::for_label(label.as_bytes()).unwrap();
            let bytes = encode(&format!("name,qty\n{word},1\n"), encoding);

            assert!(
                decode_text(&bytes, "d.csv").unwrap().warning.is_some(),
                "{label}"
            );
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
