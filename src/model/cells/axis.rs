//! Counting the rows, or the columns, of a board: in numbers, in letters or by a list of names.

use std::iter::repeat_n;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::rounded;
use crate::input::toml::{Count, Located, Node, OneOrMany, keys, read_with_serde};

/// The most digits that `pad` may ask for.
const MAX_PAD: i32 = 12;

/// Numbers are rounded to this many decimals, so that three steps of 0.1 make 0.3.
const DECIMALS: i32 = 6;

/// The greatest number that is spelled as in a spreadsheet.
const MAX_SPREADSHEET_NUMBER: usize = 1 << 30;
/// A doubled name grows by a letter each time round the alphabet, and may get this long.
const MAX_DOUBLED_LETTERS: usize = 100;

keys! {
    /// How the rows, or the columns, are counted.
    #[derive(Clone, Default)]
    pub(crate) struct Axis {
        /// Numbers, or capital or small letters.
        numerals: Option<Numerals>,
        /// The first one's number; for letters, 1 is A.
        start: Option<f64>,
        /// From one to the next.
        step: Option<f64>,
        /// Counts from the bottom or the right.
        reverse: Option<bool>,
        /// The least number of digits.
        pad: Option<Count>,
        /// Letters or numbers to pass over.
        #[schemars(with = "Option<Node>")]
        skip: Option<OneOrMany<String>>,
        /// Whether AA is followed by AB or by BB.
        after_z: Option<AfterZ>,
        /// The first one that has a label.
        label_from: Option<Count>,
        /// Added in shifted rows or columns of hexes.
        pub(super) stagger: Option<f64>,
        /// Your own names, in order.
        names: Option<Located<Vec<String>>>,
    }
}

// The signs that an axis counts in. (A doc comment would go into the JSON Schema.)
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Numerals {
    Numbers,
    Letters,
    SmallLetters,
}

// How letters go on after the last one: AA, AB, AC as in a spreadsheet, or AA, BB, CC.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum AfterZ {
    Spreadsheet,
    Doubled,
}

read_with_serde!(Numerals, AfterZ);

impl Axis {
    /// An axis that counts A, B, C.
    pub(super) fn lettered() -> Axis {
        Axis {
            numerals: Some(Numerals::Letters),
            ..Axis::default()
        }
    }

    /// An axis that counts 01, 02, 03.
    pub(super) fn two_digits() -> Axis {
        Axis {
            pad: Some(Count(2)),
            ..Axis::default()
        }
    }

    /// An axis that counts from 0 in steps of `step`.
    pub(super) fn from_zero(step: f64) -> Axis {
        Axis {
            start: Some(0.0),
            step: Some(step),
            ..Axis::default()
        }
    }

    /// The names of `count` rows or columns, with `None` for those before `label-from`. `preset`
    /// stands in for keys that are left out, and `offset` is added to each number.
    pub(super) fn names(
        &self,
        preset: &Axis,
        count: i32,
        offset: f64,
    ) -> Result<Vec<Option<String>>> {
        let counter = Counter::new(self, preset, offset);
        self.check(&counter)?;

        let first_labelled = self.label_from.map_or(1, |Count(first)| first);
        let unlabelled = (first_labelled - 1).min(count) as usize;
        let needed = count as usize - unlabelled;

        let mut names = match &self.names {
            Some(names) if names.len() < needed => return Err(too_few_names(names, needed)),
            Some(names) => names.value.clone(),
            None if counter.numerals == Numerals::Numbers => {
                let numbers = counter.numbers(count);
                let width = self.padded_width(preset, numbers.iter().take(needed));
                numbers.iter().map(|n| format!("{n:0width$}")).collect()
            }
            None => counter.letters(needed as i32)?,
        };
        names.resize(needed, String::new());

        let mut names: Vec<Option<String>> = repeat_n(None, unlabelled)
            .chain(names.into_iter().map(Some))
            .collect();
        if self.reverse == Some(true) {
            names.reverse();
        }
        Ok(names)
    }

    /// The width to which `numbers` are padded with zeros. The padding of a preset grows to suit
    /// the widest of them, so that a label such as 001002 can still be taken apart.
    fn padded_width<'a>(&self, preset: &Axis, numbers: impl Iterator<Item = &'a f64>) -> usize {
        match (self.pad, preset.pad) {
            (Some(Count(digits)), _) => digits as usize,
            (None, Some(Count(digits))) => numbers
                .map(|number| number.to_string().len())
                .fold(digits as usize, usize::max),
            (None, None) => 0,
        }
    }

    /// Fails for a key that can have no effect.
    fn check(&self, counter: &Counter) -> Result<()> {
        let counts_numbers = counter.numerals == Numerals::Numbers;

        if self.names.is_some() && self.has_counting_keys() {
            let hint = "keep only reverse and label-from beside it";
            return Err(bad_axis("names takes the place of counting", hint));
        }

        if self.step == Some(0.0) {
            let hint = "use another step";
            return Err(bad_axis("a step of 0 gives all the same label", hint));
        }

        if let Some(Count(digits)) = self.pad
            && (!counts_numbers || digits > MAX_PAD)
        {
            let message = format!("pad is for numbers, up to {MAX_PAD} digits");
            return Err(bad_axis(&message, "remove pad"));
        }

        if self.after_z.is_some() && counts_numbers {
            let hint = "add numerals = \"letters\"";
            return Err(bad_axis("after-z is for letters", hint));
        }

        if !counter.skipped.iter().all(|name| counter.could_count(name)) {
            let hint = "list single letters or numbers, as in [\"I\", \"O\"]";
            return Err(bad_axis("skip names something that is never counted", hint));
        }
        Ok(())
    }

    fn has_counting_keys(&self) -> bool {
        self.numerals.is_some()
            || self.start.is_some()
            || self.step.is_some()
            || self.stagger.is_some()
            || self.pad.is_some()
            || self.skip.is_some()
            || self.after_z.is_some()
    }
}

/// How an axis counts, once its preset and the defaults have filled the gaps in its keys.
struct Counter {
    numerals: Numerals,
    start: f64,
    step: f64,
    after_z: AfterZ,
    /// The letters or numbers to pass over, in capitals.
    skipped: Vec<String>,
}

impl Counter {
    fn new(axis: &Axis, preset: &Axis, offset: f64) -> Counter {
        let numerals = axis.numerals.or(preset.numerals);
        let mut skipped = Vec::new();
        if let Some(OneOrMany(names)) = &axis.skip {
            skipped.extend(names.iter().map(|name| name.trim().to_uppercase()));
        }

        Counter {
            numerals: numerals.unwrap_or(Numerals::Numbers),
            start: axis.start.or(preset.start).unwrap_or(1.0) + offset,
            step: axis.step.or(preset.step).unwrap_or(1.0),
            after_z: axis.after_z.unwrap_or(AfterZ::Spreadsheet),
            skipped,
        }
    }

    /// Whether `name` is a number or a single letter, whichever of the two is being counted.
    fn could_count(&self, name: &str) -> bool {
        match self.numerals {
            Numerals::Numbers => name.parse::<f64>().is_ok(),
            Numerals::Letters | Numerals::SmallLetters => matches!(name.as_bytes(), [b'A'..=b'Z']),
        }
    }

    fn values(&self, count: i32) -> impl Iterator<Item = f64> {
        (0..count).map(|steps| self.start + f64::from(steps) * self.step)
    }

    /// The first `count` numbers that are not skipped, and perhaps a few more.
    fn numbers(&self, count: i32) -> Vec<f64> {
        let is_skipped = |number: f64| self.skipped.iter().any(|name| name.parse() == Ok(number));

        self.values(count + self.skipped.len() as i32)
            .map(|value| rounded(value, DECIMALS))
            .filter(|&number| !is_skipped(number))
            .collect()
    }

    /// The first `count` names in letters.
    fn letters(&self, count: i32) -> Result<Vec<String>> {
        let alphabet: Vec<char> = ('A'..='Z')
            .filter(|letter| !self.skipped.contains(&letter.to_string()))
            .collect();

        self.values(count)
            .map(|number| self.spell(number, &alphabet))
            .collect()
    }

    /// Writes a number in letters, where 1 is the first of `alphabet`.
    fn spell(&self, number: f64, alphabet: &[char]) -> Result<String> {
        let greatest = match self.after_z {
            AfterZ::Doubled => alphabet.len() * MAX_DOUBLED_LETTERS,
            AfterZ::Spreadsheet => MAX_SPREADSHEET_NUMBER,
        };
        let is_in_range = (1.0..=greatest as f64).contains(&number);
        if !is_in_range || number.fract() != 0.0 || alphabet.len() < 2 {
            let message = format!("there is no letter number {number}");
            let hint = "letters count in whole steps from 1, which is A";
            return Err(bad_axis(&message, hint));
        }

        let name = match self.after_z {
            AfterZ::Doubled => doubled_letters(number as usize, alphabet),
            AfterZ::Spreadsheet => spreadsheet_letters(number as usize, alphabet),
        };
        if self.numerals == Numerals::SmallLetters {
            return Ok(name.to_lowercase());
        }
        Ok(name)
    }
}

/// Counts A … Z, AA, BB, CC.
fn doubled_letters(number: usize, alphabet: &[char]) -> String {
    let letter = alphabet[(number - 1) % alphabet.len()];
    let repeats = (number - 1) / alphabet.len() + 1;
    repeat_n(letter, repeats).collect()
}

/// Counts A … Z, AA, AB, AC.
fn spreadsheet_letters(mut number: usize, alphabet: &[char]) -> String {
    let mut name = String::new();
    while number > 0 {
        name.insert(0, alphabet[(number - 1) % alphabet.len()]);
        number = (number - 1) / alphabet.len();
    }
    name
}

fn bad_axis(message: &str, hint: &str) -> Diagnostic {
    Diagnostic::error(Code::BadLabels, message).hint(hint)
}

fn too_few_names(names: &Located<Vec<String>>, needed: usize) -> Diagnostic {
    let message = format!("there are {} names, and {needed} are needed", names.len());
    Diagnostic::error(Code::ShortList, message)
        .at(&names.place)
        .hint("give one name for each")
}
