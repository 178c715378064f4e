//! Arithmetic, and the functions that give numbers and lengths.

use std::cmp::Ordering;

use super::function::NumberFunction;
use super::quantity::{Quantity, floor, round};
use super::value::Operand;
use crate::base::diagnostics::Result;

/// No number has more digits than this on either side of its point.
const MOST_DIGITS: i64 = 15;

pub(super) fn add(left: &Operand, right: &Operand) -> Result<Quantity> {
    let [first, second] = left.alike(right)?;
    Ok(first.with_amount(first.amount + second.amount))
}

pub(super) fn subtract(left: &Operand, right: &Operand) -> Result<Quantity> {
    let [first, second] = left.alike(right)?;
    Ok(first.with_amount(first.amount - second.amount))
}

pub(super) fn multiply(left: &Operand, right: &Operand) -> Result<Quantity> {
    let (first, second) = (left.quantity()?, right.quantity()?);
    Ok(Quantity {
        amount: first.amount * second.amount,
        power: first.power + second.power,
    })
}

pub(super) fn divide(left: &Operand, right: &Operand) -> Result<Quantity> {
    let (first, second) = (left.quantity()?, right.quantity()?);
    check_divisor(right)?;

    // Nothing is still nothing when it is divided by a length.
    if first.power == 0 && first.is_zero() {
        return Ok(first);
    }
    Ok(Quantity {
        amount: first.amount / second.amount,
        power: first.power - second.power,
    })
}

/// Works out `function`. The parser has seen to it that the `arguments` are as many as it takes.
pub(super) fn apply(function: NumberFunction, arguments: &[Operand]) -> Result<Quantity> {
    let (first, second) = (&arguments[0], arguments.get(1));

    match function {
        NumberFunction::Min => extreme(arguments, Ordering::Less),
        NumberFunction::Max => extreme(arguments, Ordering::Greater),
        NumberFunction::Abs => changed(first, f64::abs),
        NumberFunction::Floor => in_steps(first, second, floor),
        NumberFunction::Ceiling => in_steps(first, second, |steps| -floor(-steps)),
        NumberFunction::Round => rounded(first, second),
        NumberFunction::Mod => remainder(first, &arguments[1]),
        NumberFunction::Sqrt => square_root(first),
        NumberFunction::Sin => Ok(Quantity::number(first.number()?.to_radians().sin())),
        NumberFunction::Cos => Ok(Quantity::number(first.number()?.to_radians().cos())),
    }
}

/// The value of `operand` with another amount.
pub(super) fn changed(operand: &Operand, change: impl Fn(f64) -> f64) -> Result<Quantity> {
    let quantity = operand.quantity()?;
    Ok(quantity.with_amount(change(quantity.amount)))
}

/// The one of `arguments` that lies `beyond` all others.
fn extreme(arguments: &[Operand], beyond: Ordering) -> Result<Quantity> {
    let mut best = &arguments[0];
    let mut power = best.quantity()?.power;

    for other in &arguments[1..] {
        let [so_far, next] = best.alike(other)?;
        if next.power != 0 {
            power = next.power;
        }
        if next.compare(so_far) == beyond {
            best = other;
        }
    }

    // A bare 0 that wins over lengths is a length too.
    let amount = best.quantity()?.amount;
    Ok(Quantity { amount, power })
}

/// `value` as a whole number of steps. Without a `step`, that is 1 or 1 mm.
fn in_steps(value: &Operand, step: Option<&Operand>, whole: fn(f64) -> f64) -> Result<Quantity> {
    let Some(step) = step else {
        return changed(value, whole);
    };

    check_divisor(step)?;
    let [value, step] = value.alike(step)?;
    let step = step.amount.abs();
    Ok(value.with_amount(whole(value.amount / step) * step))
}

fn rounded(value: &Operand, decimals: Option<&Operand>) -> Result<Quantity> {
    let decimals = decimals.map_or(Ok(0), Operand::whole_number)?;
    let decimals = decimals.clamp(-MOST_DIGITS, MOST_DIGITS) as i32;
    changed(value, |amount| round(amount, decimals))
}

/// What is left over has the sign of the `divisor`.
fn remainder(value: &Operand, divisor: &Operand) -> Result<Quantity> {
    check_divisor(divisor)?;
    let [value, divisor] = value.alike(divisor)?;
    let whole_times = floor(value.amount / divisor.amount);
    Ok(value.with_amount(value.amount - divisor.amount * whole_times))
}

fn square_root(value: &Operand) -> Result<Quantity> {
    let quantity = value.quantity()?;
    if quantity.power % 2 != 0 {
        let error = value.error_about("has no square root");
        return Err(error.hint("take that of a number, as in vars.side * SQRT(3)"));
    }
    if quantity.amount < 0.0 && !quantity.is_zero() {
        let error = value.error_about("is less than 0, and has no square root");
        return Err(error.hint("keep it from going below with MAX(0, …), or use ABS"));
    }

    Ok(Quantity {
        amount: quantity.amount.max(0.0).sqrt(),
        power: quantity.power / 2,
    })
}

fn check_divisor(divisor: &Operand) -> Result<()> {
    if !divisor.quantity()?.is_zero() {
        return Ok(());
    }

    let error = divisor.error_about("cannot be divided by");
    Err(error.hint("test for 0 first, as in IF(cost = 0, 0, attack / cost)"))
}
