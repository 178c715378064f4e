//! The functions that make and measure texts.

use icu_segmenter::GraphemeClusterSegmenter;

use super::function::TextFunction;
use super::quantity::round;
use super::span::Span;
use super::value::{Operand, Value, check_text_length};
use crate::base::diagnostics::{Diagnostic, Result};

/// How a line break is typed in a cell.
const TYPED_BREAK: &str = "\\n";
/// How a backslash is typed in a cell.
const TYPED_BACKSLASH: &str = "\\\\";

/// The most places that a pattern of `TEXT` has on either side of its point.
const MOST_PLACES: usize = 15;

/// Works out `function` for its `call`. The parser has seen to it that the `arguments` are as many
/// as it takes.
pub(super) fn apply(function: TextFunction, arguments: &[Operand], call: &Span) -> Result<Value> {
    let text = arguments[0].text()?;
    let count = || arguments.get(1).map_or(Ok(1), Operand::count);

    let result = match function {
        TextFunction::Len => return Ok(Value::number(letters(&text).len() as f64)),
        TextFunction::Text => in_pattern(&arguments[0], &arguments[1])?,
        TextFunction::Upper => in_capitals(&text),
        TextFunction::Lower => text.to_lowercase(),
        TextFunction::Trim => trimmed(&text),
        TextFunction::Left => letters(&text).into_iter().take(count()?).collect(),
        TextFunction::Right => {
            let letters = letters(&text);
            letters[letters.len().saturating_sub(count()?)..].concat()
        }
        TextFunction::Substitute => {
            substituted(&text, &arguments[1].text()?, &arguments[2].text()?, call)?
        }
        TextFunction::Rept => {
            check_text_length(text.len().saturating_mul(count()?), call)?;
            text.repeat(count()?)
        }
    };
    Ok(Value::text(result))
}

/// What a reader takes for the letters of `text`: each with its accents, and an emoji whole.
fn letters(text: &str) -> Vec<&str> {
    let bounds: Vec<usize> = GraphemeClusterSegmenter::new().segment_str(text).collect();
    let pairs = bounds.windows(2);
    pairs.map(|pair| &text[pair[0]..pair[1]]).collect()
}

/// A typed line break stays one.
fn in_capitals(text: &str) -> String {
    let between_backslashes = |stretch: &str| {
        let lines: Vec<String> = stretch.split(TYPED_BREAK).map(str::to_uppercase).collect();
        lines.join(TYPED_BREAK)
    };
    let stretches = text.split(TYPED_BACKSLASH).map(between_backslashes);
    stretches.collect::<Vec<_>>().join(TYPED_BACKSLASH)
}

/// Leaves one space between words, and none at the ends.
fn trimmed(text: &str) -> String {
    let words = text.trim().split(' ').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

fn substituted(text: &str, old: &str, new: &str, call: &Span) -> Result<String> {
    if old.is_empty() {
        return Ok(text.to_owned());
    }

    check_text_length(text.matches(old).count().saturating_mul(new.len()), call)?;
    Ok(text.replace(old, new))
}

/// `value` in a `pattern` such as `#,##0.00`.
fn in_pattern(value: &Operand, pattern: &Operand) -> Result<String> {
    let code = pattern.text()?;
    let decimals = decimals_of(&code).ok_or_else(|| bad_pattern(pattern))?;

    let quantity = value.quantity()?;
    let amount = round(quantity.amount, decimals as i32);
    let digits = ssfmt::format_default(amount, &code).map_err(|_| bad_pattern(pattern))?;

    // A spreadsheet would leave the point of "0.##" standing after a whole number.
    Ok(digits.trim_end_matches('.').to_owned() + value.unit(quantity)?)
}

/// How many places `pattern` has after its point, if it is a pattern at all.
fn decimals_of(pattern: &str) -> Option<usize> {
    let (whole, decimals) = pattern.split_once('.').unwrap_or((pattern, ""));
    let are_places = |text: &str| {
        text.len() <= MOST_PLACES && text.chars().all(|place| matches!(place, '0' | '#'))
    };

    let commas_are_between = !whole.contains(',') || !whole.split(',').any(str::is_empty);
    let is_pattern = pattern.contains(['0', '#'])
        && commas_are_between
        && are_places(&whole.replace(',', ""))
        && are_places(decimals);
    is_pattern.then_some(decimals.len())
}

fn bad_pattern(pattern: &Operand) -> Diagnostic {
    pattern
        .error_about("is no pattern for a number")
        .hint("write one of 0 # . and , in quotes, such as '000', '0.0' or '#,##0'")
        .hint("join any other sign with &, as in '$' & TEXT(price, '0.00')")
}
