//! What the names in a marked-up text stand for.

use crate::base::diagnostics::Result;
use crate::model::text::icon::Icon;
use crate::model::text::span::Span;

/// An icon's value, as in `:cost(3):`, has at most this many bytes.
const LONGEST_VALUE: usize = 40;

/// The layout's icons and styles, as one text sees them.
pub(crate) trait Vocabulary {
    /// The picture for `:name:` or `:name(value):`, or `None` if that is plain text.
    fn icon(&mut self, name: &str, value: Option<&str>) -> Result<Option<Icon>>;

    /// `span` in the style or colour called `name`.
    fn styled(&mut self, span: &Span, name: &str) -> Result<Span>;

    /// The bullet or number in `marker`, for an item whose words are so many em from the edge.
    fn list_marker(&mut self, marker: &Span, indent: f64) -> Result<Icon>;
}

/// The icon that `text` starts with, if it does, and how many bytes stand for it.
pub(super) fn leading_icon(
    text: &str,
    vocabulary: &mut impl Vocabulary,
) -> Result<Option<(Icon, usize)>> {
    let Some((name, value, rest)) = split_icon(text) else {
        return Ok(None);
    };
    Ok(vocabulary
        .icon(name, value)?
        .map(|icon| (icon, text.len() - rest.len())))
}

/// The name and the value of what looks like an icon at the start of `text`, and what follows it.
fn split_icon(text: &str) -> Option<(&str, Option<&str>, &str)> {
    let after_colon = text.strip_prefix(':')?;
    let name_length = after_colon.find(|character| !is_name_character(character))?;
    let (name, after_name) = after_colon.split_at(name_length);
    if name.is_empty() {
        return None;
    }

    if let Some(rest) = after_name.strip_prefix(':') {
        return Some((name, None, rest));
    }
    let inside = after_name.strip_prefix('(')?;
    let value_length = inside[..inside.floor_char_boundary(LONGEST_VALUE + 1)].find(')')?;
    let (value, after_value) = inside.split_at(value_length);
    Some((name, Some(value), after_value.strip_prefix("):")?))
}

pub(super) fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '-' | '_' | '+')
}
