//! Text in the encodings that editors and spreadsheets save.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::base::diagnostics::{Code, Diagnostic, Place, Result, Source};

/// The text of a file, with every line ending in `\n`, and a warning if its encoding was a guess that
/// may well be wrong.
pub(crate) fn decode(bytes: &[u8], name: &str) -> Result<(String, Option<Diagnostic>)> {
    let (encoding, bom) = Encoding::for_bom(bytes).unwrap_or_else(|| (sniff(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[bom..]);
    let mut text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}')
        .to_owned();
    if text.contains('\r') {
        text = text
            .replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n");
    }
    let place = |at: usize| Place::text(&Source::file(name, text.clone()), at..at + 1);
    let resave = "save it again as UTF-8 text (\"CSV UTF-8\" in a spreadsheet)";
    if let Some(at) = text.find('\0') {
        return Err(
            Diagnostic::error(Code::Encoding, format!("{name} is not plain text"))
                .at(&place(at))
                .hint(resave),
        );
    }
    if text.starts_with("{\\rtf") {
        return Err(Diagnostic::error(
            Code::Encoding,
            format!("{name} is rich text (RTF), not plain text"),
        )
        .at(&place(0))
        .hint("save it as plain text; in TextEdit, choose Format, Make Plain Text"));
    }
    if damaged {
        let at = text.find('\u{fffd}').unwrap_or(0);
        let message = format!("{name} is {} text with damaged characters", encoding.name());
        return Err(Diagnostic::error(Code::Encoding, message)
            .at(&place(at))
            .hint(resave));
    }
    let doubt = if encoding == WINDOWS_1252 {
        unlike_western(&text)
    } else {
        None
    };
    let warning = doubt.map(|at| {
        Diagnostic::warning(
            Code::Encoding,
            format!("{name} was read as Windows-1252, but may be something else"),
        )
        .at(&place(at))
        .hint(format!("if these letters are wrong, {resave}"))
    });
    Ok((text, warning))
}

/// `text` with the byte-order mark, line ends and width of characters that `original` has.
pub(crate) fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let (encoding, bom) = Encoding::for_bom(original).unwrap_or_else(|| (sniff(original), 0));
    let has_returns = encoding.decode(original).0.contains("\r\n");
    let text = if has_returns {
        text.replace('\n', "\r\n")
    } else {
        text.to_owned()
    };
    let body = match encoding.encode(&text) {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        (bytes, _, false) => bytes.into_owned(),
        _ => text.as_bytes().to_vec(),
    };
    [&original[..bom], &body].concat()
}

fn sniff(bytes: &[u8]) -> &'static Encoding {
    let zeros = |first: usize| {
        bytes
            .iter()
            .take(400)
            .skip(first)
            .step_by(2)
            .filter(|&&b| b == 0)
            .count()
    };
    let (even, odd) = (zeros(0), zeros(1));
    let many = bytes.len().min(400) / 8;
    if odd > many && even * 4 < odd {
        UTF_16LE
    } else if even > many && odd * 4 < even {
        UTF_16BE
    } else if std::str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

/// Where text decoded as Windows-1252 stops looking like a Western European language: Cyrillic and
/// Asian code pages give runs of accents, and Mac, DOS and UTF-8 text gives symbols inside words. Turkish gives Icelandic
/// letters, and Latin-9 gives ¤ for €.
fn unlike_western(text: &str) -> Option<usize> {
    let chars: Vec<(usize, char)> = text.char_indices().collect();
    let odd = chars.windows(3).find(|three| {
        let [a, b, c] = [three[0].1, three[1].1, three[2].1];
        let symbol = !b.is_ascii() && !b.is_alphabetic() && !"’‘“”„–—…·´×°\u{a0}\u{ad}".contains(b);
        b.is_control() && !b.is_ascii()
            || [a, b, c].iter().all(|c| !c.is_ascii() && c.is_alphabetic())
            || symbol && a.is_alphabetic() && (c.is_alphabetic() || !a.is_ascii())
            || "ŽŠŸƒˆ".contains(b) && a.is_lowercase()
            || "ýþÝÞ¤".contains(b)
    });
    odd.map(|three| three[1].0)
}
