//! A formula that has been parsed.

use super::function::Function;
use super::span::Span;
use crate::base::length::Measure;

/// A formula, or a part of one that has a value of its own.
pub(super) struct Expression {
    pub form: Form,
    pub span: Span,
}

/// The kinds of expression.
pub(super) enum Form {
    Number(f64),
    Length(Measure),
    Text(String),
    Truth(bool),
    Name(String),
    Negation(Box<Expression>),
    /// Operators that bind alike, as in `a + b - c`. They are worked out from the left.
    Chain(Box<Expression>, Vec<(Operator, Expression)>),
    Call(Function, Vec<Expression>),
}

/// A sign between two values.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Join,
    Compare(Relation),
}

/// What a comparison asks.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Expression {
    /// The names that it uses, in every branch.
    pub fn names(&self) -> Vec<&str> {
        match &self.form {
            Form::Name(name) => vec![name],
            Form::Negation(inner) => inner.names(),
            Form::Chain(first, others) => {
                let mut names = first.names();
                names.extend(others.iter().flat_map(|(_, other)| other.names()));
                names
            }
            Form::Call(_, arguments) => arguments.iter().flat_map(Expression::names).collect(),
            Form::Number(_) | Form::Length(_) | Form::Text(_) | Form::Truth(_) => Vec::new(),
        }
    }
}
