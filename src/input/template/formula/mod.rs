//! `{= …}`: formulas, as spreadsheets have them.
//!
//! `tokens` takes the text apart into words and signs, `parser` makes a `tree` of those, and
//! `evaluator` works the tree out for one card or cell. Each part keeps its `span` of the text, so
//! that a mistake can point at it.

mod comparison;
mod evaluator;
mod function;
mod names;
mod number_functions;
mod parser;
mod quantity;
mod span;
mod text_functions;
mod tokens;
mod tree;
mod value;

use self::evaluator::Evaluator;
use self::span::Span;
use self::tree::Expression;
use super::field::Field;
use super::scope::Scope;
use super::variables::Variables;
use crate::base::diagnostics::{Place, Result};
use crate::base::limits;

/// A formula, or the mistake in how it is written. The mistake is told when the formula is used, as
/// only then is it known that no column has this text as its name.
pub(crate) struct Formula(Result<Expression>);

impl Formula {
    /// Parses `text`, which starts with `=` and stands somewhere in `place`.
    pub(super) fn parse(text: &str, place: &Place) -> Formula {
        Formula(parser::parse(&Span::whole(text, place)))
    }

    /// The position in `text` of the brace that ends the formula with which it starts. Braces in
    /// quotes or square brackets do not count, and nor do those that come in pairs.
    pub(super) fn end_in(text: &str) -> Option<usize> {
        let mut awaited = None;
        let mut open_braces = 0;

        let longest = limits::FORMULA_LENGTH.max as usize;
        for (position, character) in text.char_indices().take(longest * 2) {
            match (awaited, character) {
                (Some(closing), _) if character == closing => awaited = None,
                (Some(_), _) => {}
                (None, '\'' | '"') => awaited = Some(character),
                (None, '[') => awaited = Some(']'),
                (None, '{') => open_braces += 1,
                (None, '}') if open_braces == 0 => return Some(position),
                (None, '}') => open_braces -= 1,
                (None, _) => {}
            }
        }
        None
    }

    /// The names that it uses.
    pub(super) fn names(&self) -> Vec<&str> {
        self.0.as_ref().map(Expression::names).unwrap_or_default()
    }

    pub(super) fn check_syntax(&self) -> Result<()> {
        self.expression().map(drop)
    }

    /// Its result for one card or cell.
    pub(super) fn value(&self, variables: &Variables, scope: &dyn Scope) -> Result<Field> {
        let evaluator = Evaluator { variables, scope };
        evaluator.evaluate(self.expression()?)?.field()
    }

    fn expression(&self) -> Result<&Expression> {
        self.0.as_ref().map_err(Clone::clone)
    }
}
