//! The sections of a number format, and which of them shows a number.

use super::format_code::{characters, has_text_code};

/// Sections after these are for text.
const NUMBER_SECTIONS: usize = 3;

/// The sections of a format. Without conditions, they are for positive numbers, negative ones, zero
/// and text. There is at least one.
pub(super) fn sections(format: &str) -> Vec<&str> {
    let mut sections = Vec::new();
    let mut start = 0;

    for character in characters(format) {
        if character.is_code(';') {
            sections.push(&format[start..character.offset]);
            start = character.offset + 1;
        }
    }

    sections.push(&format[start..]);
    sections
}

/// The section that shows a number.
pub(super) struct ChosenSection {
    /// The section without its condition.
    pub format: String,
    /// The number to give it. A section that no positive number can reach has its own way to show
    /// the sign, and gets the number without one.
    pub number: f64,
}

/// The first section that takes `number`, if any does.
pub(super) fn section_for(number: f64, format: &str) -> Option<ChosenSection> {
    let mut sections = number_sections(format);
    let index = first_taking(number, &sections)?;

    let number = if takes_any_positive(index, &sections) {
        number
    } else {
        number.abs()
    };
    let format = sections.swap_remove(index).format;
    Some(ChosenSection { format, number })
}

/// A section for numbers. Without a condition, it takes all that earlier ones have left.
struct Section {
    format: String,
    condition: Option<Condition>,
}

/// A test such as `[>=100]`.
#[derive(Clone, Copy)]
struct Condition {
    /// One or two of the signs `<`, `=` and `>`.
    signs: &'static str,
    limit: f64,
}

impl Condition {
    fn parse(text: &str) -> Option<Condition> {
        let all_signs = ["<=", ">=", "<>", "<", ">", "="];
        let signs = all_signs
            .into_iter()
            .find(|signs| text.starts_with(signs))?;
        let limit = text[signs.len()..].trim().parse().ok()?;
        Some(Condition { signs, limit })
    }

    fn against_zero(signs: &'static str) -> Condition {
        Condition { signs, limit: 0.0 }
    }

    fn holds(self, number: f64) -> bool {
        if number < self.limit {
            self.signs.contains('<')
        } else if number > self.limit {
            self.signs.contains('>')
        } else {
            self.signs.contains('=')
        }
    }
}

/// The sections for numbers, each with the condition that it states or that its position implies.
fn number_sections(format: &str) -> Vec<Section> {
    let mut found = Vec::new();
    for section in sections(format).into_iter().take(NUMBER_SECTIONS) {
        if !found.is_empty() && has_text_code(section) {
            break;
        }
        found.push(parse_section(section));
    }

    match &mut found[..] {
        [first, second] => {
            let signs = if second.condition.is_some() {
                ">"
            } else {
                ">="
            };
            first
                .condition
                .get_or_insert(Condition::against_zero(signs));
        }
        [first, second, _] => {
            first.condition.get_or_insert(Condition::against_zero(">"));
            second.condition.get_or_insert(Condition::against_zero("<"));
        }
        _ => {}
    }
    found
}

fn parse_section(section: &str) -> Section {
    for opening in characters(section).filter(|character| character.is_code('[')) {
        let before = &section[..opening.offset];

        if let Some((inside, after)) = section[opening.offset + 1..].split_once(']')
            && let Some(condition) = Condition::parse(inside)
        {
            return Section {
                format: format!("{before}{after}"),
                condition: Some(condition),
            };
        }
    }

    Section {
        format: section.to_owned(),
        condition: None,
    }
}

fn first_taking(number: f64, sections: &[Section]) -> Option<usize> {
    sections
        .iter()
        .position(|section| section.condition.is_none_or(|test| test.holds(number)))
}

fn takes_any_positive(index: usize, sections: &[Section]) -> bool {
    // The choice changes only at a limit, so these samples stand for all positive numbers.
    let mut samples = vec![f64::MIN_POSITIVE];
    for condition in sections.iter().filter_map(|section| section.condition) {
        samples.extend([condition.limit, condition.limit.next_up()]);
    }

    samples
        .into_iter()
        .any(|sample| sample > 0.0 && first_taking(sample, sections) == Some(index))
}
