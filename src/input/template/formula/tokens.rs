//! The words and signs of a formula.

use unicode_normalization::char::is_combining_mark;

use super::span::Span;
use super::tree::{Operator, Relation};
use crate::base::diagnostics::{Diagnostic, Result};
use crate::base::length::Measure;

const UNITS: [&str; 5] = ["mm", "cm", "in", "pt", "px"];

/// Each sign stands before any shorter one that it starts with.
const SIGNS: [(&str, TokenKind); 14] = [
    ("<>", comparison(Relation::Unequal)),
    ("<=", comparison(Relation::AtMost)),
    (">=", comparison(Relation::AtLeast)),
    ("<", comparison(Relation::Less)),
    (">", comparison(Relation::Greater)),
    ("=", comparison(Relation::Equal)),
    ("+", TokenKind::Operator(Operator::Add)),
    ("-", TokenKind::Operator(Operator::Subtract)),
    ("*", TokenKind::Operator(Operator::Multiply)),
    ("/", TokenKind::Operator(Operator::Divide)),
    ("&", TokenKind::Operator(Operator::Join)),
    ("(", TokenKind::Opening),
    (")", TokenKind::Closing),
    (",", TokenKind::Comma),
];

/// Signs that people bring from elsewhere, and what to write in their place.
const FOREIGN_SIGNS: [(&[&str], &str); 12] = [
    (&["=="], "write = to ask whether two values are equal"),
    (&["!=", "≠"], "write <> to ask whether two values differ"),
    (&["=>", "≥"], "write >="),
    (&["=<", "≤"], "write <="),
    (&["&&", "||", "!"], "write AND(a, b), OR(a, b) or NOT(a)"),
    (&["^", "**"], "multiply the value by itself, or use SQRT"),
    (&["×", "·", "÷", "−", "–"], "the signs are + - * and /"),
    (&[";"], "commas separate values, and decimals take a point"),
    (&["‘", "’", "“", "”", "„"], "use straight quotes: 'Elite'"),
    (&["{", "}"], "inside a formula, a name needs no braces"),
    (&["?", ":"], "to choose, write IF(test, then, otherwise)"),
    (
        &["%"],
        "for half, write 0.5; for a remainder, MOD(a, b); \
         for a share of a card, put it after the braces: \"{= cost * 10}%\"",
    ),
];

/// One word or sign.
pub(super) struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

/// What a token is.
#[derive(Clone, PartialEq)]
pub(super) enum TokenKind {
    Number(f64),
    Length(Measure),
    Text(String),
    /// A function, a truth value or a plain name.
    Word,
    /// A name in square brackets.
    Name(String),
    Operator(Operator),
    Opening,
    Closing,
    Comma,
}

const fn comparison(relation: Relation) -> TokenKind {
    TokenKind::Operator(Operator::Compare(relation))
}

/// Whether `character` can be in a name that has no square brackets.
pub(super) fn is_of_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.') || is_combining_mark(character)
}

/// All the tokens in `rest`.
pub(super) fn tokens(mut rest: Span) -> Result<Vec<Token>> {
    let mut tokens = Vec::new();

    loop {
        rest.take(length_of_run(rest.text(), char::is_whitespace));
        let Some(first) = rest.text().chars().next() else {
            return Ok(tokens);
        };

        tokens.push(match first {
            '0'..='9' | '.' => take_number(&mut rest)?,
            '\'' | '"' => take_text(&mut rest, first)?,
            '[' => take_name(&mut rest)?,
            _ if is_of_word(first) => Token {
                kind: TokenKind::Word,
                span: rest.take(length_of_run(rest.text(), is_of_word)),
            },
            _ => take_sign(&mut rest, first)?,
        });
    }
}

/// How many bytes at the start of `text` have characters that `belongs` accepts.
fn length_of_run(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(belongs).len()
}

fn take_number(rest: &mut Span) -> Result<Token> {
    let text = rest.text();
    let decimal = length_of_run(text, |character| matches!(character, '0'..='9' | '.'));

    // A fraction is one value only with a unit. Without one, it is a division like any other.
    let mut numbers = length_of_fraction(text).into_iter().chain([decimal]);
    if let Some(length) = numbers.find_map(|number| Some(number + length_of_unit(&text[number..])?))
    {
        let span = rest.take(length);
        let measure = Measure::parse(span.text()).map_err(|error| error.at(&span.place()))?;
        let kind = TokenKind::Length(measure);
        return Ok(Token { kind, span });
    }

    let word = length_of_run(text, is_of_word);
    let span = rest.take(word);
    match span.text().parse() {
        Ok(number) if word == decimal => Ok(Token {
            kind: TokenKind::Number(number),
            span,
        }),
        _ => Err(not_a_number(&span)),
    }
}

/// The length of a `1/8` or `2 1/2` at the start of `text`.
fn length_of_fraction(text: &str) -> Option<usize> {
    fn after_digits(text: &str) -> Option<&str> {
        let after = text.trim_start_matches(|character: char| character.is_ascii_digit());
        (after.len() < text.len()).then_some(after)
    }

    let after_first = after_digits(text)?;
    let after_numerator = after_digits(after_first.trim_start()).unwrap_or(after_first);
    let after_all = after_digits(after_numerator.strip_prefix('/')?)?;
    Some(text.len() - after_all.len())
}

/// The length of a unit at the start of `text`, with any spaces before it.
fn length_of_unit(text: &str) -> Option<usize> {
    let spaces = length_of_run(text, char::is_whitespace);
    let end = spaces + length_of_run(&text[spaces..], is_of_word);
    let word = text[spaces..end].to_lowercase();
    UNITS.contains(&word.as_str()).then_some(end)
}

/// As in a spreadsheet, a doubled quote stands for one.
fn take_text(rest: &mut Span, quote: char) -> Result<Token> {
    let mut text = String::new();
    let mut unread = &rest.text()[1..];

    loop {
        let Some((stretch, after)) = unread.split_once(quote) else {
            return Err(unclosed_text(rest, quote));
        };
        text += stretch;

        let Some(after_second) = after.strip_prefix(quote) else {
            let length = rest.text().len() - after.len();
            return Ok(Token {
                kind: TokenKind::Text(text),
                span: rest.take(length),
            });
        };
        text.push(quote);
        unread = after_second;
    }
}

fn take_name(rest: &mut Span) -> Result<Token> {
    let Some(end) = rest.text().find(']') else {
        let error = rest.error("a [ is opened and not closed");
        return Err(error.hint("close the name with ], as in [hit points]"));
    };

    Ok(Token {
        kind: TokenKind::Name(rest.text()[1..end].trim().to_owned()),
        span: rest.take(end + 1),
    })
}

fn take_sign(rest: &mut Span, first: char) -> Result<Token> {
    for (signs, hint) in FOREIGN_SIGNS {
        if let Some(sign) = signs.iter().find(|sign| rest.text().starts_with(**sign)) {
            return Err(unknown_sign(&rest.take(sign.len())).hint(hint));
        }
    }

    for (sign, kind) in SIGNS {
        if rest.text().starts_with(sign) {
            let span = rest.take(sign.len());
            return Ok(Token { kind, span });
        }
    }

    let error = unknown_sign(&rest.take(first.len_utf8()));
    Err(error.hint("a text goes in quotes, and a name with such a sign in square brackets"))
}

fn unknown_sign(sign: &Span) -> Diagnostic {
    sign.error(format!("{} has no meaning in a formula", sign.text()))
}

fn not_a_number(word: &Span) -> Diagnostic {
    word.error(format!("{} is no number and no length", word.text()))
        .hint("the units are mm, cm, in, pt and px")
        .hint("a name that starts with a digit goes in square brackets")
}

fn unclosed_text(rest: &Span, quote: char) -> Diagnostic {
    rest.error(format!("a {quote} is opened and not closed"))
        .hint("close it; for a quote inside a text, write it twice: 'Ranger''s'")
}
