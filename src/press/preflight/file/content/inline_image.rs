//! Inline images. lopdf passes over those whose colour space is among the resources, and cannot
//! unpack the others while their filters have short names.

use lopdf::content::Content;
use lopdf::{Object, Stream};
use memchr::memmem;

/// The short names that an inline image may use for keys and filters.
const KEYS: [(&str, &str); 2] = [("F", "Filter"), ("DP", "DecodeParms")];
const FILTERS: [(&str, &str); 7] = [
    ("Fl", "FlateDecode"),
    ("A85", "ASCII85Decode"),
    ("AHx", "ASCIIHexDecode"),
    ("LZW", "LZWDecode"),
    ("RL", "RunLengthDecode"),
    ("DCT", "DCTDecode"),
    ("CCF", "CCITTFaxDecode"),
];

/// Takes the next inline image off the front of `content`.
pub(super) fn take_inline_image(content: &mut &[u8]) -> Option<Stream> {
    let is_before_key = |after: &[u8]| after.trim_ascii_start().starts_with(b"/");
    let is_before_blank = |after: &[u8]| after.first().is_none_or(u8::is_ascii_whitespace);

    let (_, after_begin) = split_at_operator(content, b"BI", is_before_key)?;
    let (entries, after_id) = split_at_operator(after_begin, b"ID", is_before_blank)?;
    let (data, rest) = split_at_operator(after_id.get(1..)?, b"EI", is_before_blank)?;
    *content = rest;

    let as_operand = [&b"<<"[..], entries, b">> n"].concat();
    let operation = Content::decode(&as_operand).ok()?.operations.pop()?;
    let dictionary = operation.operands.first()?.as_dict().ok()?.clone();
    Some(Stream::new(dictionary, data.to_vec()))
}

/// `image` with the long names for its filters.
pub(super) fn spelled_out(mut image: Stream) -> Stream {
    let dictionary = &mut image.dict;
    for (short, long) in KEYS {
        if let Some(value) = dictionary.remove(short.as_bytes()) {
            dictionary.set(long, value);
        }
    }
    match dictionary.get_mut(b"Filter") {
        Ok(Object::Array(filters)) => filters.iter_mut().for_each(spell_out),
        Ok(filter) => spell_out(filter),
        Err(_) => {}
    }
    image
}

/// What lies before and after the first `operator` that is no end of a longer word, and of which
/// what follows `is_fitting`.
fn split_at_operator<'a>(
    bytes: &'a [u8],
    operator: &[u8],
    is_fitting: fn(&[u8]) -> bool,
) -> Option<(&'a [u8], &'a [u8])> {
    let starts_word = |before: &[u8]| {
        before
            .last()
            .is_none_or(|last| last.is_ascii_whitespace() || b">]".contains(last))
    };

    memmem::find_iter(bytes, operator)
        .map(|start| (&bytes[..start], &bytes[start + operator.len()..]))
        .find(|(before, after)| starts_word(before) && is_fitting(after))
}

fn spell_out(filter: &mut Object) {
    let name = filter.as_name().unwrap_or_default();
    if let Some((_, long)) = FILTERS
        .into_iter()
        .find(|(short, _)| short.as_bytes() == name)
    {
        *filter = long.into();
    }
}
