//! Numbers as people write them.

/// The fractions that have a character of their own.
const FRACTION_SIGNS: [(char, f64); 7] = [
    ('½', 0.5),
    ('¼', 0.25),
    ('¾', 0.75),
    ('⅛', 0.125),
    ('⅜', 0.375),
    ('⅝', 0.625),
    ('⅞', 0.875),
];

/// Rounds `value` to so many decimals. The result is never a negative zero.
pub(crate) fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    (value * scale).round() / scale + 0.0
}

/// Like [`parse_number`], but refuses a comma that may part the thousands.
pub(crate) fn parse_count(text: &str) -> Option<f64> {
    if has_ambiguous_comma(text) {
        return None;
    }
    parse_number(text)
}

/// Whether a number has a comma before its last three digits. "1,200" is over a thousand in one
/// country, and just over one in another.
pub(super) fn has_ambiguous_comma(number: &str) -> bool {
    number
        .split_once(',')
        .is_some_and(|(_, after)| after.len() == 3)
}

/// Reads a decimal with a point or a comma, a fraction, or a whole number and a fraction.
pub(crate) fn parse_number(text: &str) -> Option<f64> {
    let number = match text.strip_prefix(['-', '−']) {
        Some(digits) => -parse_unsigned(digits)?,
        None => parse_unsigned(text.strip_prefix('+').unwrap_or(text))?,
    };

    if number.is_finite() {
        Some(number)
    } else {
        None
    }
}

fn parse_unsigned(text: &str) -> Option<f64> {
    // As in "½" and "2½".
    for (sign, fraction) in FRACTION_SIGNS {
        match text.strip_suffix(sign) {
            Some("") => return Some(fraction),
            Some(whole) => return Some(fraction + parse_whole(whole)?),
            None => {}
        }
    }

    // As in "1/2" and "2 1/2".
    if let Some((before, denominator)) = text.split_once('/') {
        let (whole, numerator) = before
            .trim_end()
            .split_once(char::is_whitespace)
            .unwrap_or(("0", before));
        return Some(parse_whole(whole)? + parse_whole(numerator)? / parse_whole(denominator)?);
    }

    // Rust would also read "1e3" and "inf".
    let is_decimal = text.chars().all(|c| matches!(c, '0'..='9' | '.' | ','));
    if !is_decimal {
        return None;
    }
    text.replace(',', ".").parse().ok()
}

fn parse_whole(digits: &str) -> Option<f64> {
    if digits.contains('+') {
        return None;
    }
    let number: u32 = digits.trim().parse().ok()?;
    Some(f64::from(number))
}

/// Rounds down, but not for mere rounding noise.
pub(crate) fn rounded_down(number: f64, decimals: i32) -> f64 {
    const NOISE: f64 = 1e-6;

    let scale = 10_f64.powi(decimals);
    (number * scale + NOISE).floor() / scale
}
