//! `=`, `<` and their kin.

use std::cmp::Ordering;

use super::tree::Relation;
use super::value::{Operand, Value};
use crate::base::diagnostics::Result;
use crate::input::template::field::Field;

/// Whether `left` stands in this `relation` to `right`.
pub(super) fn compare(left: &Operand, relation: Relation, right: &Operand) -> Result<bool> {
    Ok(match relation {
        Relation::Equal => are_equal(left, right)?,
        Relation::Unequal => !are_equal(left, right)?,
        Relation::Less => order(left, right)?.is_lt(),
        Relation::AtMost => order(left, right)?.is_le(),
        Relation::Greater => order(left, right)?.is_gt(),
        Relation::AtLeast => order(left, right)?.is_ge(),
    })
}

fn are_equal(left: &Operand, right: &Operand) -> Result<bool> {
    match (&left.value, &right.value) {
        (Value::Truth(_), _) | (_, Value::Truth(_)) => Ok(left.truth()? == right.truth()?),
        (Value::Text(first), Value::Text(second)) => {
            Ok(are_equal_fields(first, second) || are_equal_lengths(left, right))
        }
        // A number is not an empty text, even if it is 0; but a blank cell is 0.
        _ if is_empty_quotes(left) || is_empty_quotes(right) => Ok(false),
        _ => match (left.quantity_if_any()?, right.quantity_if_any()?) {
            (Some(_), Some(_)) => Ok(order_of_quantities(left, right)?.is_eq()),
            _ => Ok(false),
        },
    }
}

/// Two texts are equal as they are for `when`.
fn are_equal_fields(first: &Field, second: &Field) -> bool {
    let have_same_number = first.decimal().is_some() && first.decimal() == second.decimal();
    have_same_number || first.equals(&second.text)
}

fn are_equal_lengths(left: &Operand, right: &Operand) -> bool {
    match (left.quantity(), right.quantity()) {
        (Ok(first), Ok(second)) if first.power == 1 && second.power == 1 => {
            first.compare(second).is_eq()
        }
        _ => false,
    }
}

fn is_empty_quotes(operand: &Operand) -> bool {
    matches!(operand.span.text(), "''" | "\"\"")
}

/// Numbers go by size, and words by their letters. A word beside a number is an error.
fn order(left: &Operand, right: &Operand) -> Result<Ordering> {
    if is_word_or_blank(left)? && is_word_or_blank(right)? {
        let folded = |operand: &Operand| operand.text().map(|text| text.trim().to_lowercase());
        return Ok(folded(left)?.cmp(&folded(right)?));
    }
    order_of_quantities(left, right)
}

fn is_word_or_blank(operand: &Operand) -> Result<bool> {
    let Value::Text(field) = &operand.value else {
        return Ok(false);
    };

    // "1,200" and "10+" are meant as numbers, and their letters would put them before "9+".
    let starts_as_number = field.text.trim().starts_with(|c: char| c.is_ascii_digit());
    let is_blank = field.is_blank() && field.stored.is_none();
    Ok(is_blank || (!starts_as_number && operand.quantity_if_any()?.is_none()))
}

fn order_of_quantities(left: &Operand, right: &Operand) -> Result<Ordering> {
    let [first, second] = left.alike(right)?;
    Ok(first.compare(second))
}
