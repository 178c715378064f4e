//! Notes on a text whose marks may not do what its writer meant.

use super::span_style::SpanStyle;
use crate::base::diagnostics::{Code, Diagnostic};
use crate::input::toml::Reader;

/// A note if `text`, which has no markup, names one of the layout's icons.
pub(super) fn icon_without_markup(text: &str, reader: &Reader) -> Option<Diagnostic> {
    let (_, after_colon) = text.split_once(':')?;
    let (between_colons, _) = after_colon.rsplit_once(':')?;
    let mut names = between_colons.split(':');
    let icon = names.find(|&name| reader.icons.contains_key(name))?;

    let message = format!(":{icon}: is printed as it is typed");
    Some(Diagnostic::advice(Code::BadMarkup, message).hint("for the icon, add markup = true"))
}

/// A note if `text`, whose markup is not rich, gives some words a style or a colour.
pub(super) fn style_without_rich_markup(text: &str, reader: &Reader) -> Option<Diagnostic> {
    let (_, after_words) = text.split_once("](")?;
    let (name, _) = after_words.split_once(')')?;
    SpanStyle::named(name, reader).ok()?;

    let message = format!("[…]({name}) is printed as it is typed");
    Some(Diagnostic::advice(Code::BadMarkup, message).hint("for the style, add markup = \"rich\""))
}

/// A note if `text`, which has markup, has a star that may be a times sign, as in `X*2`.
pub(super) fn star_like_times_sign(text: &str) -> Option<Diagnostic> {
    let mut stars = text.match_indices('*');
    let has_one = stars.any(|(position, _)| {
        text[..position].ends_with(char::is_alphabetic)
            && text[position + 1..].starts_with(|next: char| next.is_ascii_digit())
    });

    has_one.then(|| {
        let message = "a * between a letter and a digit starts or ends italics, and is not printed";
        Diagnostic::advice(Code::BadMarkup, message).hint("for a times sign, write × or \\*")
    })
}
