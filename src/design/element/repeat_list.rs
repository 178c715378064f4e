//! The keys `each` and `split` of a repeat: the items that get a copy each.

use icu_segmenter::GraphemeClusterSegmenter;

use crate::base::diagnostics::{Code, Diagnostic, Error, Result, nearest};
use crate::design::misplaced::refuse_if_given;
use crate::input::toml::{Blank, FromNode, Located, Node, Notation, Reader, schema};

/// The value of `split` that takes a text apart into symbols.
const LETTERS: &str = "letters";

/// The items of a repeat, as the layout or the data gives them.
pub(super) enum Each {
    /// A text that is still to be split. A blank one has no items.
    Text(String),
    List(Vec<String>),
}

impl Each {
    /// The items without the spaces round them. Blank ones are left out.
    pub fn items(&self, split: Option<&Located<Separator>>) -> Result<Vec<String>> {
        let items: Vec<&str> = match (self, split.map(|separator| &separator.value)) {
            (Each::List(items), _) => {
                refuse_if_given(
                    &split.cloned(),
                    "split",
                    "is for a text, and each is a list",
                )?;
                items.iter().map(String::as_str).collect()
            }
            (Each::Text(text), None) => text.split(',').collect(),
            (Each::Text(text), Some(Separator::Text(mark))) => text.split(mark).collect(),
            (Each::Text(text), Some(Separator::Letters)) => symbols(text)?,
        };

        let items = items.into_iter().map(str::trim);
        let filled = items.filter(|item| !item.is_empty());
        Ok(filled.map(str::to_owned).collect())
    }
}

impl FromNode for Each {
    fn from_node(node: &Node, _: &Reader) -> Result<Each, Error> {
        let Some(items) = node.as_list() else {
            return Ok(Each::Text(text_of(node)?));
        };
        Ok(Each::List(
            items.iter().map(text_of).collect::<Result<_>>()?,
        ))
    }

    fn notation() -> Notation {
        Notation {
            blank: Blank::Kept,
            ..Notation::PLAIN
        }
    }
}

schema!(Each, |_| {
    "type": ["string", "number", "array"],
    "items": { "type": ["string", "number"] },
});

fn text_of(node: &Node) -> Result<String> {
    let text = node.scalar();
    text.ok_or_else(|| node.mismatch("a text such as \"red, green\", or a list of texts"))
}

/// What stands between the items of a text.
#[derive(Clone)]
pub(super) enum Separator {
    Text(String),
    /// Nothing does: each letter is an item.
    Letters,
}

impl FromNode for Separator {
    fn from_node(node: &Node, _: &Reader) -> Result<Separator, Error> {
        match node.text("a separator such as \";\", or \"letters\"")? {
            "" => Err(empty_separator().into()),
            word if word.eq_ignore_ascii_case(LETTERS) => Ok(Separator::Letters),
            word if nearest(word, [LETTERS]).is_some() => Err(almost_letters(word).into()),
            mark => Ok(Separator::Text(mark.to_owned())),
        }
    }
}

schema!(Separator, |_| { "type": "string" });

/// Each letter of `text`, each run of digits, and what each pair of brackets holds.
fn symbols(text: &str) -> Result<Vec<&str>> {
    let mut symbols = Vec::new();
    let mut rest = text;

    while !rest.is_empty() {
        if let Some(opened) = rest.strip_prefix(['(', '{']) {
            let (symbol, after) = opened
                .split_once([')', '}'])
                .ok_or_else(|| unclosed(text))?;
            symbols.push(symbol);
            rest = after;
        } else {
            let (symbol, after) = rest.split_at(length_of_first_symbol(rest));
            symbols.push(symbol);
            rest = after;
        }
    }
    Ok(symbols)
}

/// A letter keeps its accents, and an emoji all its parts.
fn length_of_first_symbol(text: &str) -> usize {
    let mut length = 0;

    for end in GraphemeClusterSegmenter::new().segment_str(text).skip(1) {
        let is_digit = text[length..end].bytes().all(|byte| byte.is_ascii_digit());
        if !is_digit {
            return if length == 0 { end } else { length };
        }
        length = end;
    }
    length
}

fn empty_separator() -> Diagnostic {
    Diagnostic::error(Code::WrongType, "this separator is empty")
        .hint("for a copy of each letter, write split = \"letters\"")
}

fn almost_letters(word: &str) -> Diagnostic {
    let message = format!("\"{word}\" is an unlikely separator");
    Diagnostic::error(Code::UnknownWord, message).hint("did you mean \"letters\"?")
}

fn unclosed(text: &str) -> Diagnostic {
    let message = format!("a bracket is opened and not closed in \"{text}\"");
    Diagnostic::error(Code::BadData, message).hint("close it, as in 2(W/U)")
}
