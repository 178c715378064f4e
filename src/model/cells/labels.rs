//! What cells are called.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::rounded;
use crate::geometry::grid::{Address, Grid, Tiling};
use crate::input::toml::keys;
use crate::input::toml::read_with_serde;
use crate::input::toml::{Count, Located, OneOrMany, normalize};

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
        #[schemars(with = "Option<crate::input::toml::Node>")]
        skip: Option<OneOrMany<String>>,
        /// Whether AA is followed by AB or by BB.
        after_z: Option<AfterZ>,
        /// The first one that has a label.
        label_from: Option<Count>,
        /// Added in shifted rows or columns of hexes.
        stagger: Option<f64>,
        /// Your own names, in order.
        names: Option<Located<Vec<String>>>,
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Numerals {
    Numbers,
    Letters,
    SmallLetters,
}

read_with_serde!(Numerals);

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum AfterZ {
    Spreadsheet,
    Doubled,
}

read_with_serde!(AfterZ);

impl Axis {
    /// Fails for a key that can have no effect.
    fn check(&self, numerals: Numerals, skip: &[String]) -> Result<()> {
        let (is_numbers, is_named) = (numerals == Numerals::Numbers, self.names.is_some());
        let counts = self.numerals.is_some()
            || self.start.or(self.step).or(self.stagger).is_some()
            || self.pad.is_some()
            || self.skip.is_some()
            || self.after_z.is_some();
        let is_counted = |name: &String| match is_numbers {
            true => name.parse::<f64>().is_ok(),
            false => matches!(name.as_bytes(), [b'A'..=b'Z']),
        };
        let faults = [
            (
                is_named && counts,
                "names takes the place of counting",
                "keep only reverse and label-from beside it",
            ),
            (
                self.step == Some(0.0),
                "a step of 0 gives all the same label",
                "use another step",
            ),
            (
                self.pad.is_some_and(|pad| !is_numbers || pad.0 > 12),
                "pad is for numbers, up to 12 digits",
                "remove pad",
            ),
            (
                self.after_z.is_some() && is_numbers,
                "after-z is for letters",
                "add numerals = \"letters\"",
            ),
            (
                !skip.iter().all(is_counted),
                "skip names something that is never counted",
                "list single letters or numbers, as in [\"I\", \"O\"]",
            ),
        ];
        match faults.into_iter().find(|(is_broken, ..)| *is_broken) {
            Some((_, message, hint)) => Err(Diagnostic::error(Code::BadLabels, message).hint(hint)),
            None => Ok(()),
        }
    }

    /// The names of `count` rows or columns. `shifted` is for the cells that the stagger applies to.
    fn names(&self, preset: &Axis, count: i32, shifted: bool) -> Result<Vec<Option<String>>> {
        let style = self
            .numerals
            .or(preset.numerals)
            .unwrap_or(Numerals::Numbers);
        let blank = (self.label_from.map_or(1, |from| from.0) - 1).min(count) as usize;
        let skip: Vec<String> = self
            .skip
            .iter()
            .flat_map(|skip| &skip.0)
            .map(|name| name.trim().to_uppercase())
            .collect();
        self.check(style, &skip)?;
        let mut names = match &self.names {
            Some(names) if names.len() < count as usize - blank => {
                let message = format!(
                    "there are {} names, and {} are needed",
                    names.len(),
                    count as usize - blank
                );
                return Err(Diagnostic::error(Code::ShortList, message)
                    .at(&names.place)
                    .hint("give one name for each"));
            }
            Some(names) => names.value.clone(),
            None => {
                let start = self.start.or(preset.start).unwrap_or(1.0)
                    + self.stagger.filter(|_| shifted).unwrap_or(0.0);
                let values = (0..count + skip.len() as i32)
                    .map(|n| start + f64::from(n) * self.step.or(preset.step).unwrap_or(1.0));
                if style == Numerals::Numbers {
                    let kept: Vec<f64> = values
                        .map(|n| rounded(n, 6))
                        .filter(|n| !skip.iter().any(|other| other.parse() == Ok(*n)))
                        .collect();
                    let widest = kept
                        .iter()
                        .take(count as usize - blank)
                        .map(|n| n.to_string().len())
                        .max()
                        .unwrap_or(0);
                    let width = self
                        .pad
                        .map(|pad| pad.0 as usize)
                        .or(preset.pad.map(|pad| widest.max(pad.0 as usize)));
                    kept.iter()
                        .map(|n| format!("{n:0width$}", width = width.unwrap_or(0)))
                        .collect()
                } else {
                    let alphabet: Vec<char> = ('A'..='Z')
                        .filter(|c| !skip.contains(&c.to_string()))
                        .collect();
                    let spell =
                        |n| letters(n, &alphabet, self.after_z == Some(AfterZ::Doubled), style);
                    values
                        .take(count as usize - blank)
                        .map(spell)
                        .collect::<Result<_>>()?
                }
            }
        };
        names.resize(count as usize - blank, String::new());
        let mut names: Vec<Option<String>> = std::iter::repeat_n(None, blank)
            .chain(names.into_iter().map(Some))
            .collect();
        if self.reverse == Some(true) {
            names.reverse();
        }
        Ok(names)
    }
}

fn letters(number: f64, alphabet: &[char], doubled: bool, style: Numerals) -> Result<String> {
    let most = if doubled {
        alphabet.len() * 100
    } else {
        1 << 30
    };
    if !(1.0..=most as f64).contains(&number) || number.fract() != 0.0 || alphabet.len() < 2 {
        return Err(Diagnostic::error(
            Code::BadLabels,
            format!("there is no letter number {number}"),
        )
        .hint("letters count in whole steps from 1, which is A"));
    }
    let (mut rest, mut word) = (number as usize, String::new());
    if doubled {
        word.extend(std::iter::repeat_n(
            alphabet[(rest - 1) % alphabet.len()],
            (rest - 1) / alphabet.len() + 1,
        ));
    }
    while !doubled && rest > 0 {
        word.insert(0, alphabet[(rest - 1) % alphabet.len()]);
        rest = (rest - 1) / alphabet.len();
    }
    Ok(if style == Numerals::SmallLetters {
        word.to_lowercase()
    } else {
        word
    })
}

#[derive(Clone, PartialEq)]
pub(crate) enum Part {
    Row,
    Column,
    Text(String),
}

/// A label's parts, and how each axis counts unless the layout says otherwise.
pub(crate) struct Preset {
    parts: Vec<Part>,
    rows: Axis,
    columns: Axis,
}

impl Preset {
    pub const NAMES: [&str; 5] = ["none", "A1", "0101", "1,1", "half-steps"];

    /// From a preset's name, or a pattern with `{row}` and `{column}`.
    pub fn parse(format: &str) -> Result<Preset> {
        let plain = Axis::default;
        let padded = || Axis {
            pad: Some(Count(2)),
            ..plain()
        };
        let (pattern, rows, columns) = match normalize(format).as_str() {
            "a1" => (
                "{column}{row}",
                plain(),
                Axis {
                    numerals: Some(Numerals::Letters),
                    ..plain()
                },
            ),
            "0101" => ("{column}{row}", padded(), padded()),
            "1,1" => ("{row},{column}", plain(), plain()),
            "half-steps" => (
                "{row}, {column}",
                Axis {
                    start: Some(0.0),
                    ..plain()
                },
                Axis {
                    start: Some(0.0),
                    step: Some(0.5),
                    ..plain()
                },
            ),
            _ => (format, plain(), plain()),
        };
        let braces: String = pattern.matches(['{', '}']).collect();
        if braces != "{}".repeat(braces.len() / 2) {
            return Err(Diagnostic::error(
                Code::BadLabels,
                format!("the braces in \"{format}\" do not pair up"),
            )
            .hint("write a pattern such as \"{row}-{column}\""));
        }
        let mut parts = Vec::new();
        for (index, piece) in pattern.split(['{', '}']).enumerate() {
            match (index % 2, normalize(piece).as_str()) {
                (0, _) => parts.extend((!piece.is_empty()).then(|| Part::Text(piece.to_owned()))),
                (_, "row") => parts.push(Part::Row),
                (_, "column") => parts.push(Part::Column),
                _ => {
                    return Err(Diagnostic::error(
                        Code::BadLabels,
                        format!("{{{piece}}} is not a part of a label"),
                    )
                    .hint("use {row} and {column}"));
                }
            }
        }
        if parts.iter().all(|part| matches!(part, Part::Text(_))) {
            return Err(Diagnostic::error(
                Code::BadLabels,
                format!("\"{format}\" is not a kind of label"),
            )
            .suggest(format, &Preset::NAMES, "presets")
            .hint("or write a pattern such as \"{row}-{column}\""));
        }
        Ok(Preset {
            parts,
            rows,
            columns,
        })
    }
}

/// The label of every cell, kept as one name for each row and column.
pub(crate) struct Naming {
    pub parts: Vec<Part>,
    /// For cells that are not shifted, and then for those that are, if they differ.
    pub rows: Vec<Vec<Option<String>>>,
    pub columns: Vec<Vec<Option<String>>>,
}

impl Naming {
    pub fn new(preset: Preset, rows: &Axis, columns: &Axis, grid: &Grid) -> Result<Naming> {
        let names = |axis: &Axis, preset: &Axis, count: i32, staggers_on: Tiling| {
            if axis.stagger.is_some() && grid.spec().tiling != staggers_on {
                return Err(Diagnostic::error(
                    Code::BadLabels,
                    "no cells are shifted along this axis",
                )
                .hint("stagger is for the rows of flat hexes and the columns of pointy ones"));
            }
            let kinds: &[bool] = if axis.stagger.is_some() {
                &[false, true]
            } else {
                &[false]
            };
            kinds
                .iter()
                .map(|&shifted| axis.names(preset, count, shifted))
                .collect()
        };
        Ok(Naming {
            rows: names(rows, &preset.rows, grid.rows(), Tiling::FlatHexes)?,
            columns: names(
                columns,
                &preset.columns,
                grid.columns(),
                Tiling::PointyHexes,
            )?,
            parts: preset.parts,
        })
    }

    /// The entry for `cell` in a table shaped like `rows` or `columns`.
    pub fn pick<'a, T>(
        table: &'a [Vec<Option<T>>],
        grid: &Grid,
        cell: Address,
        position: i32,
    ) -> Option<&'a T> {
        table[usize::from(table.len() > 1 && grid.is_shifted(cell))][position as usize - 1].as_ref()
    }

    pub fn label(&self, grid: &Grid, cell: Address) -> Option<String> {
        let text = |part| match part {
            &Part::Row => Naming::pick(&self.rows, grid, cell, cell.row).map(String::as_str),
            &Part::Column => {
                Naming::pick(&self.columns, grid, cell, cell.column).map(String::as_str)
            }
            Part::Text(text) => Some(text.as_str()),
        };
        self.parts.iter().map(text).collect()
    }

    /// Whether a name like `B3` could be taken for one of these labels.
    pub fn has_letters(&self) -> bool {
        let names = self.rows.iter().chain(&self.columns).flatten().flatten();
        let texts = self.parts.iter().filter_map(|part| {
            if let Part::Text(text) = part {
                Some(text)
            } else {
                None
            }
        });
        names
            .chain(texts)
            .any(|name| name.contains(char::is_alphabetic))
    }
}
