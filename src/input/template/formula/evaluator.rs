//! Working a formula out for one card or cell.

use super::comparison::compare;
use super::function::Function;
use super::span::Span;
use super::tree::{Expression, Form, Operator};
use super::value::{Operand, Value, length_of};
use super::{names, number_functions, text_functions};
use crate::base::diagnostics::Result;
use crate::input::template::scope::Scope;
use crate::input::template::variables::Variables;

/// All that the names in a formula can stand for.
pub(super) struct Evaluator<'a> {
    pub variables: &'a Variables,
    pub scope: &'a dyn Scope,
}

impl Evaluator<'_> {
    pub fn evaluate(&self, expression: &Expression) -> Result<Operand> {
        let span = &expression.span;

        let value = match &expression.form {
            Form::Number(number) => Value::number(*number),
            Form::Text(text) => Value::text(text),
            Form::Truth(truth) => Value::Truth(*truth),
            Form::Length(measure) => {
                Value::Quantity(length_of(*measure, self.variables.pixel, span)?)
            }
            Form::Name(name) => names::value_of(name, span, self.variables, self.scope)?,
            Form::Negation(inner) => {
                let inner = self.evaluate(inner)?;
                Value::Quantity(number_functions::changed(&inner, |amount| -amount)?)
            }
            Form::Chain(first, others) => self.chain(first, others)?,
            Form::Call(function, arguments) => self.call(*function, arguments, span)?,
        };
        self.operand(value, span.clone())
    }

    fn chain(&self, first: &Expression, others: &[(Operator, Expression)]) -> Result<Value> {
        let mut so_far = self.evaluate(first)?;

        for (operator, other) in others {
            let operands = [so_far, self.evaluate(other)?];
            let value = in_both_languages(&operands, |pair| apply(&pair[0], *operator, &pair[1]))?;
            so_far = self.operand(value, first.span.to(&other.span))?;
        }
        Ok(so_far.value)
    }

    /// The parser has seen to it that the `arguments` are as many as `function` takes.
    fn call(&self, function: Function, arguments: &[Expression], call: &Span) -> Result<Value> {
        match function {
            Function::If => self.chosen_branch(arguments),
            Function::And => Ok(Value::Truth(!self.is_any(false, arguments)?)),
            Function::Or => Ok(Value::Truth(self.is_any(true, arguments)?)),
            Function::Not => Ok(Value::Truth(self.is_any(false, arguments)?)),
            Function::Lookup => self.look_up(arguments),
            Function::OfNumbers(function) => {
                number_functions::apply(function, &self.each(arguments)?).map(Value::Quantity)
            }
            Function::OfTexts(function) => in_both_languages(&self.each(arguments)?, |operands| {
                text_functions::apply(function, operands, call)
            }),
        }
    }

    /// A branch that is left out gives a blank.
    fn chosen_branch(&self, arguments: &[Expression]) -> Result<Value> {
        let holds = self.evaluate(&arguments[0])?.truth()?;

        match arguments.get(if holds { 1 } else { 2 }) {
            Some(branch) => Ok(self.evaluate(branch)?.value),
            None => Ok(Value::text("")),
        }
    }

    /// Whether any of `tests` gives the answer `wanted`. Those after it are not worked out.
    fn is_any(&self, wanted: bool, tests: &[Expression]) -> Result<bool> {
        for test in tests {
            if self.evaluate(test)?.truth()? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn look_up(&self, arguments: &[Expression]) -> Result<Value> {
        let key = self.evaluate(&arguments[0])?;
        let table = self.evaluate(&arguments[1])?;

        match (
            names::entry(&key, &table, self.variables)?,
            arguments.get(2),
        ) {
            (Some(entry), _) => Ok(entry),
            (None, Some(default)) => Ok(self.evaluate(default)?.value),
            (None, None) => Err(names::no_entry(&key, &table, self.variables)),
        }
    }

    fn each(&self, expressions: &[Expression]) -> Result<Vec<Operand>> {
        expressions.iter().map(|one| self.evaluate(one)).collect()
    }

    fn operand(&self, value: Value, span: Span) -> Result<Operand> {
        Operand::new(value, span, self.variables.pixel)
    }
}

/// What `operation` makes of the original `operands`. If that is a text, its translation is what it
/// makes of theirs.
fn in_both_languages(
    operands: &[Operand],
    operation: impl Fn(&[Operand]) -> Result<Value>,
) -> Result<Value> {
    let value = operation(operands)?;
    let sources = operands.iter().filter_map(Operand::translated_text);

    let (Value::Text(original), Some(_)) = (&value, sources.clone().next()) else {
        return Ok(value);
    };
    let printed: Vec<Operand> = operands
        .iter()
        .map(Operand::printed)
        .collect::<Result<_>>()?;
    Ok(match operation(&printed)? {
        Value::Text(words) => Value::Text(original.clone().translated(words, sources)),
        _ => value,
    })
}

fn apply(left: &Operand, operator: Operator, right: &Operand) -> Result<Value> {
    match operator {
        Operator::Add => number_functions::add(left, right).map(Value::Quantity),
        Operator::Subtract => number_functions::subtract(left, right).map(Value::Quantity),
        Operator::Multiply => number_functions::multiply(left, right).map(Value::Quantity),
        Operator::Divide => number_functions::divide(left, right).map(Value::Quantity),
        Operator::Join => Ok(Value::text(left.text()? + &right.text()?)),
        Operator::Compare(relation) => compare(left, relation, right).map(Value::Truth),
    }
}
