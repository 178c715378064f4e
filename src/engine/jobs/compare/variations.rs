//! The values that `--vary` asks for, and their combinations.

use crate::base::diagnostics::{Code, Diagnostic, Place, Result, Source};
use crate::base::length::{parse_number, rounded};
use crate::base::limits;

pub(super) const VARY_FLAG: &str = "--vary";

/// Keeps rounding noise from dropping the last value of a range, in steps.
const STEP_TOLERANCE: f64 = 1e-9;

/// One value of one key.
#[derive(Clone)]
pub(crate) struct VariedValue<'a> {
    /// The dotted path of the key.
    pub path: &'a str,
    pub value: String,
}

impl VariedValue<'_> {
    /// The last step of the path, which is name enough in a table.
    pub fn key(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or(self.path)
    }
}

/// Every combination of one value for each varied key. The last key changes fastest.
pub(crate) struct Variations<'a> {
    pub(super) combinations: Vec<Vec<VariedValue<'a>>>,
}

impl<'a> Variations<'a> {
    /// Reads `arguments` of the form `PATH=A,B,C`, in which each item may be a range.
    pub fn parse(arguments: &'a [String]) -> Result<Variations<'a>> {
        let keys: Vec<Vec<VariedValue>> = arguments
            .iter()
            .map(|argument| parse_argument(argument))
            .collect::<Result<_>>()?;

        let mut combinations = vec![vec![]];
        for values in &keys {
            let count = combinations.len() * values.len();
            limits::VARIANTS.check(count, "the number of combinations")?;
            combinations = with_each(&combinations, values);
        }

        Ok(Variations { combinations })
    }
}

/// Each of `combinations`, extended by each of `values`.
fn with_each<T: Clone>(combinations: &[Vec<T>], values: &[T]) -> Vec<Vec<T>> {
    let mut extended = Vec::new();
    for combination in combinations {
        for value in values {
            let mut longer = combination.clone();
            longer.push(value.clone());
            extended.push(longer);
        }
    }
    extended
}

fn parse_argument(argument: &str) -> Result<Vec<VariedValue<'_>>> {
    let Some((path, list)) = argument.split_once('=') else {
        return Err(bad_argument(argument, "--vary takes a path, = and values"));
    };

    let mut values = Vec::new();
    for item in list.split(',').map(str::trim) {
        if item.is_empty() {
            return Err(bad_argument(argument, "a value is missing"));
        }
        if !is_range(item) {
            values.push(item.to_owned());
            continue;
        }

        let Some(range) = ValueRange::parse(item) else {
            return Err(bad_argument(argument, "a range runs upward, in one unit"));
        };
        values.extend(range.values()?);
    }

    let with_path = values.into_iter().map(|value| VariedValue { path, value });
    Ok(with_path.collect())
}

/// A range starts with a digit, which tells it from a path such as `../art.svg`.
fn is_range(item: &str) -> bool {
    item.starts_with(|c: char| c.is_ascii_digit()) && item.contains("..")
}

/// Evenly spaced values, written as `FROM..TO` or `FROM..TO:STEP`.
struct ValueRange<'a> {
    from: f64,
    to: f64,
    step: f64,
    /// The unit of all three numbers, which is empty for a count.
    unit: &'a str,
}

impl<'a> ValueRange<'a> {
    fn parse(text: &'a str) -> Option<ValueRange<'a>> {
        let (from, rest) = text.split_once("..")?;
        let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));

        let from = Quantity::parse(from)?;
        let to = Quantity::parse(to)?;
        let step = Quantity::parse(step)?;

        // The unit need be written only once.
        let mut units = [from.unit, to.unit, step.unit]
            .into_iter()
            .filter(|unit| !unit.is_empty());
        let unit = units.next().unwrap_or_default();

        let runs_upward = from.number <= to.number && step.number > 0.0;
        if !runs_upward || units.any(|other| other != unit) {
            return None;
        }

        Some(ValueRange {
            from: from.number,
            to: to.number,
            step: step.number,
            unit,
        })
    }

    fn values(&self) -> Result<Vec<String>> {
        let count = ((self.to - self.from) / self.step + STEP_TOLERANCE).floor() + 1.0;
        limits::VARIANTS.check(count as u64, "this range")?;

        let values = (0..count as u32).map(|index| {
            let number = self.from + self.step * f64::from(index);
            format!("{}{}", rounded(number, 6), self.unit)
        });
        Ok(values.collect())
    }
}

/// A number, and the letters that follow it.
struct Quantity<'a> {
    number: f64,
    unit: &'a str,
}

impl<'a> Quantity<'a> {
    fn parse(text: &'a str) -> Option<Quantity<'a>> {
        let unit_start = text.find(char::is_alphabetic).unwrap_or(text.len());
        let (number, unit) = text.split_at(unit_start);

        let number = parse_number(number.trim())?;
        Some(Quantity { number, unit })
    }
}

fn bad_argument(argument: &str, message: &str) -> Diagnostic {
    let shown = format!("{VARY_FLAG} {argument}");
    let range = VARY_FLAG.len() + 1..shown.len();

    Diagnostic::error(Code::BadSetting, message)
        .at(&Place::text(&Source::argument(shown), range))
        .hint("for example: board.main.side=30mm,34mm or board.main.side=30mm..40mm:2.5mm")
}
