//! The characters of a number format, of which some are codes and others plain text.

/// One character of a format.
pub(super) struct FormatCharacter {
    pub offset: usize,
    pub value: char,
    /// Whether it is quoted or escaped, or is itself a quote, and so is no code.
    pub is_literal: bool,
    /// Whether it belongs to a colour, a condition or a locale, as in `[Red]`.
    pub is_bracketed: bool,
}

impl FormatCharacter {
    pub fn is_code(&self, code: char) -> bool {
        !self.is_literal && self.value == code
    }

    /// Whether it is one of `codes`, and stands outside all brackets.
    pub fn is_open_code(&self, codes: &str) -> bool {
        !self.is_literal && !self.is_bracketed && codes.contains(self.value)
    }
}

pub(super) fn characters(format: &str) -> impl Iterator<Item = FormatCharacter> {
    let mut is_quoted = false;
    let mut is_escaped = false;
    let mut is_bracketed = false;

    format.char_indices().map(move |(offset, value)| {
        let is_literal = is_quoted || is_escaped || value == '"';
        if value == '"' && !is_escaped {
            is_quoted = !is_quoted;
        }
        // Like a backslash, the codes for a space and for a fill take the next character as it is.
        is_escaped = !is_literal && matches!(value, '\\' | '_' | '*');

        if !is_literal && matches!(value, '[' | ']') {
            is_bracketed = value == '[';
        }

        FormatCharacter {
            offset,
            value,
            is_literal,
            is_bracketed,
        }
    })
}

/// Whether a format has the `@` that stands for a cell's text.
pub(super) fn has_text_code(format: &str) -> bool {
    characters(format).any(|character| character.is_code('@'))
}
