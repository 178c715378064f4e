//! `**bold**`, `*italic*` and `:icon:`.

use super::vocabulary::{Vocabulary, leading_icon};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::model::text::icon::Icon;
use crate::model::text::span::Span;

/// Splits `source` at its marks.
pub(crate) fn parse(source: &Span, vocabulary: &mut impl Vocabulary) -> Result<Vec<Span>> {
    let mut builder = SpanBuilder::new(source);
    let mut rest = source.text.as_str();
    let mut previous = ' ';

    while let Some(first) = rest.chars().next() {
        let length = if let Some((icon, length)) = leading_icon(rest, vocabulary)? {
            builder.push_icon(icon);
            length
        } else if let Some(mark) = leading_escaped_mark(rest) {
            builder.push_text(mark);
            "\\".len() + mark.len()
        } else if first == '*' {
            let stars = leading_stars(rest);
            let next = rest[stars.len()..].chars().next();
            if are_plain_stars(previous, stars, next) {
                builder.push_text(stars);
            } else {
                builder.toggle_emphasis(stars.len());
            }
            stars.len()
        } else {
            builder.push_text(&rest[..first.len_utf8()]);
            first.len_utf8()
        };

        previous = first;
        rest = &rest[length..];
    }

    builder.finish()
}

/// The star or colon after the backslash that `text` starts with, if it does.
fn leading_escaped_mark(text: &str) -> Option<&'static str> {
    let after_backslash = text.strip_prefix('\\')?;
    ["*", ":"]
        .into_iter()
        .find(|&mark| after_backslash.starts_with(mark))
}

fn leading_stars(text: &str) -> &str {
    let count = text.bytes().take_while(|&byte| byte == b'*').count();
    &text[..count]
}

/// Whether `stars` are meant as they stand, as in "2 * 3" and "2*3".
fn are_plain_stars(previous: char, stars: &str, next: Option<char>) -> bool {
    let is_between_spaces = previous.is_whitespace() && next.is_none_or(char::is_whitespace);
    let is_between_digits =
        previous.is_ascii_digit() && next.is_some_and(|next| next.is_ascii_digit());

    is_between_spaces || (stars == "*" && is_between_digits)
}

/// The spans so far, and the marks that are open after them.
struct SpanBuilder<'a> {
    source: &'a Span,
    spans: Vec<Span>,
    is_bold_open: bool,
    is_italic_open: bool,
}

impl<'a> SpanBuilder<'a> {
    fn new(source: &'a Span) -> SpanBuilder<'a> {
        SpanBuilder {
            source,
            spans: Vec::new(),
            is_bold_open: false,
            is_italic_open: false,
        }
    }

    /// Each pair of stars opens or closes bold, and an odd one italic.
    fn toggle_emphasis(&mut self, star_count: usize) {
        let pair_count = star_count / 2;
        if pair_count % 2 == 1 {
            self.is_bold_open = !self.is_bold_open;
        }

        let has_odd_star = star_count % 2 == 1;
        if has_odd_star {
            self.is_italic_open = !self.is_italic_open;
        }
    }

    fn push_text(&mut self, text: &str) {
        let mut span = self.empty_span();

        if let Some(last) = self.spans.last_mut()
            && last.icon.is_none()
            && last.is_styled_like(&span)
        {
            last.text += text;
        } else {
            span.text += text;
            self.spans.push(span);
        }
    }

    fn push_icon(&mut self, icon: Icon) {
        self.spans.push(self.empty_span().with_icon(icon));
    }

    /// A span in the present style. Within a text that is all italic, emphasis is upright.
    fn empty_span(&self) -> Span {
        Span {
            bold: self.source.bold || self.is_bold_open,
            italic: self.source.italic != self.is_italic_open,
            ..self.source.with_text("")
        }
    }

    fn finish(self) -> Result<Vec<Span>> {
        if self.is_bold_open {
            return Err(unclosed_mark("**"));
        }
        if self.is_italic_open {
            return Err(unclosed_mark("*"));
        }
        Ok(self.spans)
    }
}

fn unclosed_mark(mark: &str) -> Diagnostic {
    let message = format!("a {mark} is opened and not closed");
    Diagnostic::error(Code::BadMarkup, message).hint("close it, or write \\* for a plain star")
}
