//! Rich markup: stars as in CommonMark, icons, `[words](style)`, and lists.

use super::emphasis::{Emphasis, Stars, pair_stars};
use super::vocabulary::{Vocabulary, is_name_character, leading_icon};
use crate::base::diagnostics::Result;
use crate::model::text::icon::Icon;
use crate::model::text::span::Span;

/// How far the words after a bullet are from the edge, in em, and each further level of a list.
const BULLET_INDENT: f64 = 1.0;
/// Each digit of a list's longest number adds this much.
const DIGIT_INDENT: f64 = 0.62;
/// A number of more digits than this starts no item. It is more likely a year.
const MOST_DIGITS: usize = 3;
/// So many spaces before an item put it one level deeper.
const SPACES_PER_LEVEL: usize = 2;
const DEEPEST_LEVEL: usize = 4;

enum Token<'a> {
    Text(&'a str),
    Stars(Stars),
    Icon(Icon),
    /// The start of words in the style of this name.
    Open(&'a str),
    Close,
    Item(ListItem<'a>),
    LineEnd,
}

/// The start of an item of a list.
#[derive(Clone, Copy)]
struct ListItem<'a> {
    /// Its number with the point, unless it has a bullet.
    number: Option<&'a str>,
    level: usize,
}

/// Splits `source` at its marks. Whatever is no mark is printed as it is typed.
pub(crate) fn parse(source: &Span, vocabulary: &mut impl Vocabulary) -> Result<Vec<Span>> {
    let mut tokens = tokens_of(&source.text, vocabulary)?;

    // Emphasis does not run on into another item of a list.
    for part in tokens.split_mut(|token| matches!(token, Token::Item(_))) {
        let stars = part.iter_mut().filter_map(|token| match token {
            Token::Stars(stars) => Some(stars),
            _ => None,
        });
        pair_stars(&mut stars.collect::<Vec<_>>());
    }
    spans_of(tokens, source, vocabulary)
}

fn tokens_of<'a>(text: &'a str, vocabulary: &mut impl Vocabulary) -> Result<Vec<Token<'a>>> {
    let mut tokens = Vec::new();
    // The positions among the tokens of the brackets that are open.
    let mut brackets = Vec::new();
    let mut rest = text;

    while let Some(first) = rest.chars().next() {
        let before = text[..text.len() - rest.len()]
            .chars()
            .next_back()
            .unwrap_or('\n');

        let (token, length) =
            if let Some((item, length)) = leading_item(rest).filter(|_| before == '\n') {
                (Token::Item(item), length)
            } else if let Some((icon, length)) = leading_icon(rest, vocabulary)? {
                (Token::Icon(icon), length)
            } else {
                match first {
                    '\n' => (Token::LineEnd, 1),
                    '\\' if rest[1..].starts_with(|next: char| next.is_ascii_punctuation()) => {
                        (Token::Text(&rest[1..2]), 2)
                    }
                    '*' => {
                        let after = rest.trim_start_matches('*');
                        let count = rest.len() - after.len();
                        (
                            Token::Stars(Stars::new(
                                count,
                                before,
                                after.chars().next().unwrap_or('\n'),
                            )),
                            count,
                        )
                    }
                    '[' => {
                        brackets.push(tokens.len());
                        (Token::Text("["), 1)
                    }
                    ']' => match (brackets.pop(), leading_style_name(&rest[1..])) {
                        (Some(start), Some(name)) => {
                            tokens[start] = Token::Open(name);
                            (Token::Close, name.len() + "]()".len())
                        }
                        _ => (Token::Text("]"), 1),
                    },
                    _ => (Token::Text(&rest[..first.len_utf8()]), first.len_utf8()),
                }
            };

        tokens.push(token);
        rest = &rest[length..];
    }
    Ok(tokens)
}

/// The item that `line` starts, if it does, and how many bytes come before its words.
fn leading_item(line: &str) -> Option<(ListItem<'_>, usize)> {
    let marked = line.trim_start_matches(' ');
    let digits = marked.bytes().take_while(u8::is_ascii_digit).count();

    let (number, words) = match digits {
        0 => (None, marked.strip_prefix("- ")?),
        1..=MOST_DIGITS => (marked.get(..=digits), marked[digits..].strip_prefix(". ")?),
        _ => return None,
    };
    let level = ((line.len() - marked.len()) / SPACES_PER_LEVEL).min(DEEPEST_LEVEL);
    Some((
        ListItem { number, level },
        line.len() - words.trim_start_matches(' ').len(),
    ))
}

/// The length of the `rgb(…)` or `cmyk(…)` that `text` starts with.
fn length_of_color_function(text: &str) -> Option<usize> {
    let arguments = text.strip_prefix("rgb(").or(text.strip_prefix("cmyk("))?;
    let is_in_numbers = |sign: char| sign.is_ascii_digit() || " ,.%".contains(sign);
    let rest = arguments
        .trim_start_matches(is_in_numbers)
        .strip_prefix(')')?;
    Some(text.len() - rest.len())
}

/// The name in the brackets that `text` starts with. Words or a number in brackets are no name.
fn leading_style_name(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('(')?;
    let length = length_of_color_function(inside)
        .or_else(|| inside.find(|character| !is_name_character(character) && character != '#'))?;
    let name = &inside[..length];

    let starts_well = name.starts_with(|first: char| first.is_alphabetic() || first == '#');
    (starts_well && inside[length..].starts_with(')')).then_some(name)
}

fn spans_of(
    tokens: Vec<Token>,
    source: &Span,
    vocabulary: &mut impl Vocabulary,
) -> Result<Vec<Span>> {
    let digit_counts = tokens.iter().filter_map(|token| match token {
        Token::Item(item) => Some(item.number?.len() - ".".len()),
        _ => None,
    });
    let number_indent = BULLET_INDENT * 0.7 + DIGIT_INDENT * digit_counts.max().unwrap_or(0) as f64;

    let mut builder = Builder {
        whole: source.with_text(""),
        styles: Vec::new(),
        emphasis: Emphasis::default(),
        indent: 0.0,
        spans: Vec::new(),
    };
    for token in tokens {
        match token {
            Token::Text(text) => builder.push_text(text),
            Token::Stars(stars) => builder.push_stars(stars),
            Token::Icon(icon) => builder.spans.push(builder.empty_span().with_icon(icon)),
            Token::Open(name) => builder
                .styles
                .push(vocabulary.styled(builder.style(), name)?),
            Token::Close => drop(builder.styles.pop()),
            Token::Item(ListItem { number, level }) => {
                let own_indent = if number.is_some() {
                    number_indent
                } else {
                    BULLET_INDENT
                };
                let indent = own_indent + BULLET_INDENT * level as f64;
                let marker = vocabulary
                    .list_marker(&builder.whole.with_text(number.unwrap_or("•")), indent)?;
                builder.spans.push(builder.whole.with_icon(marker));
                builder.indent = indent;
            }
            Token::LineEnd => {
                builder.push_text("\n");
                builder.indent = 0.0;
            }
        }
    }
    Ok(builder.spans)
}

/// The spans so far, and all that is open after them.
struct Builder {
    /// An empty span in the style of the whole text.
    whole: Span,
    /// The same for each style that is open, the outermost first.
    styles: Vec<Span>,
    emphasis: Emphasis,
    indent: f64,
    spans: Vec<Span>,
}

impl Builder {
    fn style(&self) -> &Span {
        self.styles.last().unwrap_or(&self.whole)
    }

    /// Within words that are all italic, emphasis is upright.
    fn empty_span(&self) -> Span {
        let style = self.style();
        Span {
            bold: style.bold || self.emphasis.bold > 0,
            italic: style.italic != (self.emphasis.italic > 0),
            indent: self.indent,
            ..style.clone()
        }
    }

    fn push_text(&mut self, text: &str) {
        let span = self.empty_span();
        match self.spans.last_mut() {
            Some(last) if last.icon.is_none() && last.is_styled_like(&span) => last.text += text,
            _ => self.spans.push(span.with_text(text)),
        }
    }

    fn push_stars(&mut self, stars: Stars) {
        self.emphasis.italic -= stars.closed.italic;
        self.emphasis.bold -= stars.closed.bold;
        if stars.plain > 0 {
            self.push_text(&"*".repeat(stars.plain));
        }
        self.emphasis.italic += stars.opened.italic;
        self.emphasis.bold += stars.opened.bold;
    }
}
