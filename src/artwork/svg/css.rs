//! Cutting CSS into rules, declarations and calls.
//!
//! simplecss, which usvg uses, gives up at a variable or at brackets within brackets, and drops
//! all that follows. So it is left only the selectors.

use std::ops::Range;

/// A property and its value, such as `fill: red`.
#[derive(Clone)]
pub(super) struct Declaration {
    pub name: String,
    pub value: String,
    pub is_important: bool,
}

/// A rule or an at-rule.
pub(super) struct Statement<'a> {
    /// The selectors, or the at-rule's name and condition.
    pub head: &'a str,
    /// What stands between the braces.
    pub body: &'a str,
}

/// A call of a function, such as `rotate(45deg)`.
pub(super) struct Call<'a> {
    /// The function's name, in lower case.
    pub name: String,
    /// What stands between the brackets.
    pub arguments: &'a str,
}

impl<'a> Call<'a> {
    /// The call that is all of `text`.
    pub fn parse(text: &'a str) -> Option<Call<'a>> {
        let (name, rest) = text.split_once('(')?;

        Some(Call {
            name: name.to_ascii_lowercase(),
            arguments: rest.strip_suffix(')')?.trim(),
        })
    }
}

/// Follows a text character by character, to tell what is within quotes or brackets.
#[derive(Default)]
struct Nesting {
    depth: usize,
    quote: Option<char>,
    is_escaped: bool,
}

impl Nesting {
    fn pass(&mut self, character: char) {
        if self.is_escaped {
            self.is_escaped = false;
            return;
        }

        match (self.quote, character) {
            (_, '\\') => self.is_escaped = true,
            (Some(quote), _) if quote == character => self.quote = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => self.quote = Some(character),
            (None, '(' | '[' | '{') => self.depth += 1,
            (None, ')' | ']' | '}') => self.depth = self.depth.saturating_sub(1),
            (None, _) => {}
        }
    }

    fn is_outside(&self) -> bool {
        self.depth == 0 && self.quote.is_none() && !self.is_escaped
    }
}

/// Where the first of the `wanted` characters stands that is in no quotes or brackets.
fn find_outside(text: &str, wanted: &[char]) -> Option<usize> {
    let mut nesting = Nesting::default();

    for (position, character) in text.char_indices() {
        if nesting.is_outside() && wanted.contains(&character) {
            return Some(position);
        }
        nesting.pass(character);
    }

    None
}

/// The trimmed parts of `text` between the ASCII `separators` that are in no quotes or brackets.
pub(super) fn split<'a>(mut text: &'a str, separators: &[char]) -> Vec<&'a str> {
    let mut parts = Vec::new();
    while let Some(position) = find_outside(text, separators) {
        parts.push(text[..position].trim());
        text = &text[position + 1..];
    }
    parts.push(text.trim());

    parts.retain(|part| !part.is_empty());
    parts
}

/// The parts of a value that spaces separate. A call is one part.
pub(super) fn words(text: &str) -> Vec<&str> {
    split(text, &[' ', '\t', '\n', '\r'])
}

/// Where the first call of `function` stands in `text`, from its name to its closing bracket.
pub(super) fn find_call(text: &str, function: &str) -> Option<Range<usize>> {
    let start = text.find(&format!("{function}("))?;
    let arguments = start + function.len() + 1;
    let closing_bracket = arguments + find_outside(&text[arguments..], &[')'])?;

    Some(start..closing_bracket + 1)
}

pub(super) fn without_comments(mut css: &str) -> String {
    let mut kept = String::with_capacity(css.len());
    let mut nesting = Nesting::default();

    while let Some(character) = css.chars().next() {
        if nesting.quote.is_none()
            && let Some(comment) = css.strip_prefix("/*")
        {
            css = comment.split_once("*/").map_or("", |(_, rest)| rest);
            continue;
        }

        nesting.pass(character);
        kept.push(character);
        css = &css[character.len_utf8()..];
    }

    kept
}

/// The statements of a style sheet that has no comments.
pub(super) fn statements(mut css: &str) -> Vec<Statement<'_>> {
    let mut statements = Vec::new();

    while let Some(head_end) = find_outside(css, &['{', ';']) {
        let head = css[..head_end].trim();
        let has_body = css[head_end..].starts_with('{');
        css = &css[head_end + 1..];

        let mut body = "";
        if has_body {
            body = &css[..find_outside(css, &['}']).unwrap_or(css.len())];
            css = css.get(body.len() + 1..).unwrap_or_default();
        }
        statements.push(Statement { head, body });
    }

    statements
}

/// The declarations of a rule or a `style` attribute that has no comments.
pub(super) fn declarations(css: &str) -> Vec<Declaration> {
    let parts = split(css, &[';']);
    parts.into_iter().filter_map(declaration).collect()
}

fn declaration(text: &str) -> Option<Declaration> {
    let (name, mut value) = text.split_once(':')?;

    let mut name = name.trim().to_owned();
    if !is_variable(&name) {
        name.make_ascii_lowercase();
    }

    let mut is_important = false;
    if let Some((before, flag)) = value.rsplit_once('!')
        && flag.trim().eq_ignore_ascii_case("important")
    {
        value = before;
        is_important = true;
    }

    Some(Declaration {
        name,
        value: value.trim().to_owned(),
        is_important,
    })
}

pub(super) fn is_variable(name: &str) -> bool {
    name.starts_with("--")
}
