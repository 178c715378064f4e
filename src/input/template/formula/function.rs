//! The functions of formulas: their names, and what each must be given.

use std::ops::RangeInclusive;

use super::span::Span;
use crate::base::diagnostics::{Diagnostic, Result, counted, listed, nearest};

/// A function, by the kind of work that it does.
#[derive(Clone, Copy)]
pub(super) enum Function {
    If,
    And,
    Or,
    Not,
    Lookup,
    OfNumbers(NumberFunction),
    OfTexts(TextFunction),
}

/// A function that gives a number or a length.
#[derive(Clone, Copy)]
pub(super) enum NumberFunction {
    Min,
    Max,
    Abs,
    Floor,
    Ceiling,
    Round,
    Mod,
    Sqrt,
    Sin,
    Cos,
}

/// A function that makes or measures a text.
#[derive(Clone, Copy)]
pub(super) enum TextFunction {
    Text,
    Upper,
    Lower,
    Len,
    Left,
    Right,
    Trim,
    Substitute,
    Rept,
}

/// How a function is called.
pub(super) struct Signature {
    pub function: Function,
    argument_count: RangeInclusive<usize>,
    /// A call of it, which starts with its name.
    example: &'static str,
}

const ANY: usize = usize::MAX;

const SIGNATURES: &[Signature] = {
    use Function::{And, If, Lookup, Not, OfNumbers, OfTexts, Or};
    use NumberFunction::{Abs, Ceiling, Cos, Floor, Max, Min, Mod, Round, Sin, Sqrt};
    use TextFunction::{Left, Len, Lower, Rept, Right, Substitute, Text, Trim, Upper};

    &[
        signature(If, 2..=3, "IF(cost > 5, 'Elite', 'Common')"),
        signature(And, 1..=ANY, "AND(cost > 2, cost < 5)"),
        signature(Or, 1..=ANY, "OR(cost < 2, cost > 5)"),
        signature(Not, 1..=1, "NOT(flying)"),
        signature(Lookup, 2..=3, "LOOKUP(rarity, vars.colors, 'gray')"),
        signature(OfNumbers(Min), 1..=ANY, "MIN(cost, 9)"),
        signature(OfNumbers(Max), 1..=ANY, "MAX(cost, 1)"),
        signature(OfNumbers(Abs), 1..=1, "ABS(bonus)"),
        signature(OfNumbers(Floor), 1..=2, "FLOOR(cost / 2)"),
        signature(OfNumbers(Ceiling), 1..=2, "CEILING(cost / 2)"),
        signature(OfNumbers(Round), 1..=2, "ROUND(cost / 3, 1)"),
        signature(OfNumbers(Mod), 2..=2, "MOD(card.number, 4)"),
        signature(OfNumbers(Sqrt), 1..=1, "SQRT(3)"),
        signature(OfNumbers(Sin), 1..=1, "SIN(60)"),
        signature(OfNumbers(Cos), 1..=1, "COS(60)"),
        signature(OfTexts(Text), 2..=2, "TEXT(card.number, '000')"),
        signature(OfTexts(Upper), 1..=1, "UPPER(name)"),
        signature(OfTexts(Lower), 1..=1, "LOWER(name)"),
        signature(OfTexts(Len), 1..=1, "LEN(name)"),
        signature(OfTexts(Left), 1..=2, "LEFT(name, 3)"),
        signature(OfTexts(Right), 1..=2, "RIGHT(name, 3)"),
        signature(OfTexts(Trim), 1..=1, "TRIM(name)"),
        signature(OfTexts(Substitute), 3..=3, "SUBSTITUTE(name, ' ', '-')"),
        signature(OfTexts(Rept), 2..=2, "REPT('★', level)"),
    ]
};

/// Functions of spreadsheets that are written in another way here.
const OTHER_WAYS: &[(&[&str], &str)] = &[
    (&["SUM", "AVERAGE"], "add with +, as in attack + defence"),
    (
        &["CONCAT", "CONCATENATE", "TEXTJOIN"],
        "join with &, as in name & '!'",
    ),
    (&["INT", "TRUNC", "ROUNDDOWN"], "use FLOOR"),
    (&["ROUNDUP", "CEIL"], "use CEILING"),
    (&["ISBLANK"], "compare with an empty text: flavor = ''"),
    (&["IFS", "SWITCH", "CHOOSE"], "use LOOKUP, or IF inside IF"),
    (&["REPLACE"], "use SUBSTITUTE"),
    (&["TRUE", "FALSE"], "leave out the brackets"),
];

const fn signature(
    function: Function,
    argument_count: RangeInclusive<usize>,
    example: &'static str,
) -> Signature {
    Signature {
        function,
        argument_count,
        example,
    }
}

impl Signature {
    /// That of the function whose name is written at `name`.
    pub fn find(name: &Span) -> Result<&'static Signature> {
        let mut all = SIGNATURES.iter();
        all.find(|known| known.name().eq_ignore_ascii_case(name.text()))
            .ok_or_else(|| unknown_function(name))
    }

    /// Fails unless the function takes `count` values, as it is given in `call`.
    pub fn check_count(&self, count: usize, call: &Span) -> Result<()> {
        if self.argument_count.contains(&count) {
            return Ok(());
        }

        let wanted = match self.argument_count.clone().into_inner() {
            (least, ANY) => format!("at least {}", counted(least, "value")),
            (least, most) if least == most => counted(least, "value"),
            (least, most) => format!("{least} or {most} values"),
        };
        let message = format!("{} takes {wanted}, and is given {count}", self.name());
        Err(call.error(message).hint(format!(
            "commas separate the values, and decimals take a point. For example: {}",
            self.example
        )))
    }

    fn name(&self) -> &'static str {
        self.example.split('(').next().unwrap_or_default()
    }
}

fn unknown_function(name: &Span) -> Diagnostic {
    let given = name.text().to_uppercase();
    let error = name.error(format!("there is no function {given}"));

    let mut other_ways = OTHER_WAYS.iter();
    if let Some((_, hint)) = other_ways.find(|(tried, _)| tried.contains(&given.as_str())) {
        return error.hint(*hint);
    }

    let names = || SIGNATURES.iter().map(Signature::name);
    match nearest(&given, names()) {
        Some(similar) => error.hint(format!("did you mean {similar}?")),
        None => error.hint(format!("the functions are {}", listed(names(), "and"))),
    }
}
