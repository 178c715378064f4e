//! `**bold**`, `*italic*` and `:icon:`.

use super::{Icon, Span};
use crate::base::diagnostics::{Code, Diagnostic, Result};

/// `whole` split at its marks. `icon` gives the picture for a name, or `None` if the name is plain text.
pub(crate) fn parse(
    whole: &Span,
    mut icon: impl FnMut(&str) -> Result<Option<Icon>>,
) -> Result<Vec<Span>> {
    let (mut spans, mut rest) = (Vec::<Span>::new(), whole.text.as_str());
    let (mut bold, mut italic, mut previous) = (false, false, ' ');
    while let Some(first) = rest.chars().next() {
        let stars = rest.bytes().take_while(|&byte| byte == b'*').count();
        let next = rest[stars..].chars().next();
        let is_loose = previous.is_whitespace() && next.is_none_or(char::is_whitespace)
            || stars == 1
                && previous.is_ascii_digit()
                && next.is_some_and(|next| next.is_ascii_digit());
        let name = rest.strip_prefix(':').and_then(|after| {
            let name =
                &after[..after.find(|c: char| !(c.is_alphanumeric() || "-_+".contains(c)))?];
            (!name.is_empty() && after[name.len()..].starts_with(':')).then_some(name)
        });
        let (text, picture, used) = match (first, name.map(&mut icon).transpose()?.flatten()) {
            (_, Some(picture)) => ("\u{fffc}", Some(picture), name.map_or(0, str::len) + 2),
            ('\\', _) if rest[1..].starts_with(['*', ':']) => (&rest[1..2], None, 2),
            // As in "2 * 3" and "2*3".
            ('*', _) if is_loose => (&rest[..stars], None, stars),
            ('*', _) => {
                (bold, italic) = (bold ^ (stars / 2 % 2 == 1), italic ^ (stars % 2 == 1));
                ("", None, stars)
            }
            _ => (&rest[..first.len_utf8()], None, first.len_utf8()),
        };
        let span = Span {
            text: text.to_owned(),
            bold: whole.bold || bold,
            italic: whole.italic != italic,
            icon: picture,
        };
        match spans.last_mut() {
            Some(last)
                if (last.bold, last.italic) == (span.bold, span.italic)
                    && last.icon.is_none()
                    && span.icon.is_none() =>
            {
                last.text += text
            }
            _ if text.is_empty() => {}
            _ => spans.push(span),
        }
        (previous, rest) = (first, &rest[used..]);
    }
    if bold || italic {
        return Err(Diagnostic::error(
            Code::BadMarkup,
            format!(
                "a {} is opened and not closed",
                if bold { "**" } else { "*" }
            ),
        )
        .hint("close it, or write \\* for a plain star"));
    }
    Ok(spans)
}
