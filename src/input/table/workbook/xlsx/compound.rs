//! Fractions and powers of ten, from whose formats ssfmt drops all that is not the number itself.

use std::ops::Range;

use super::format_code::{FormatCharacter, characters};

/// The codes that stand for a digit.
const DIGIT_CODES: &str = "0#?";
/// A denominator may also be spelt out, as in `?/16`.
const DENOMINATOR_CODES: &str = "0123456789#?";

/// The format of a fraction or a power of ten, taken apart.
pub(super) struct Compound<'a> {
    pub before: &'a str,
    /// The format of the number alone, with one space after the whole part of a fraction.
    pub number: String,
    /// What the format has in the place of that space.
    pub joint: Option<&'a str>,
    pub after: &'a str,
}

impl Compound<'_> {
    /// Gives `None` for a section of any other kind.
    pub fn find(section: &str) -> Option<Compound<'_>> {
        let all: Vec<FormatCharacter> = characters(section).collect();
        let first = all.iter().position(|c| c.is_open_code(DIGIT_CODES))?;
        let last = all
            .iter()
            .rposition(|c| c.is_open_code(DENOMINATOR_CODES))?;

        let inside = &all[first..=last];
        let slash = inside.iter().position(|c| c.is_open_code("/"));
        if slash.is_none() && !inside.windows(2).any(is_exponent) {
            return None;
        }

        let start = all[first].offset;
        let end = all[last].offset + 1;
        let mut compound = Compound {
            before: &section[..start],
            number: section[start..end].to_owned(),
            joint: None,
            after: &section[end..],
        };

        if let Some(joint) = slash.and_then(|slash| find_joint(&inside[..slash])) {
            let whole = &section[start..joint.start];
            let fraction = &section[joint.end..end];
            compound.number = format!("{whole} {fraction}");
            compound.joint = Some(&section[joint]);
        }
        Some(compound)
    }
}

fn is_exponent(pair: &[FormatCharacter]) -> bool {
    pair[0].is_open_code("Ee") && pair[1].is_open_code("+-")
}

/// Where the text between the whole part and the numerator is, among all that precedes the slash.
fn find_joint(characters: &[FormatCharacter]) -> Option<Range<usize>> {
    let is_digit = |character: &FormatCharacter| character.is_open_code(DIGIT_CODES);

    let numerator_end = characters.iter().rposition(is_digit)?;
    let joint_end = characters[..numerator_end]
        .iter()
        .rposition(|c| !is_digit(c))?;
    let whole_end = characters[..joint_end].iter().rposition(is_digit)?;

    Some(characters[whole_end + 1].offset..characters[joint_end + 1].offset)
}

/// A `fraction` such as `2 1/2`, with `joint` in the place of the space after its whole part.
pub(super) fn joined(fraction: &str, joint: &str) -> String {
    if !joint.trim().is_empty()
        && let Some((before, denominator)) = fraction.split_once('/')
        && let Some((whole, numerator)) = before.trim().split_once(' ')
    {
        return format!("{whole}{joint}{}/{denominator}", numerator.trim());
    }
    fraction.to_owned()
}
