//! From a formula's tokens to its tree.

use std::iter::Peekable;
use std::vec;

use super::function::Signature;
use super::span::Span;
use super::tokens::{Token, TokenKind, tokens};
use super::tree::{Expression, Form, Operator};
use crate::base::diagnostics::{Diagnostic, Result};
use crate::base::limits;

/// How tightly operators hold their neighbours, from the loosest to the tightest.
#[derive(Clone, Copy, PartialEq)]
enum Binding {
    Comparison,
    Joining,
    Sum,
    Product,
}

impl Binding {
    fn of(operator: Operator) -> Binding {
        match operator {
            Operator::Compare(_) => Binding::Comparison,
            Operator::Join => Binding::Joining,
            Operator::Add | Operator::Subtract => Binding::Sum,
            Operator::Multiply | Operator::Divide => Binding::Product,
        }
    }

    fn tighter(self) -> Option<Binding> {
        match self {
            Binding::Comparison => Some(Binding::Joining),
            Binding::Joining => Some(Binding::Sum),
            Binding::Sum => Some(Binding::Product),
            Binding::Product => None,
        }
    }
}

/// Parses a `formula`, which starts with its `=`.
pub(super) fn parse(formula: &Span) -> Result<Expression> {
    limits::FORMULA_LENGTH
        .check(formula.text().chars().count(), "this formula")
        .map_err(|error| error.at(&formula.place()))?;

    let mut rest = formula.clone();
    let sign = rest.take("=".len());
    let mut parser = Parser {
        tokens: tokens(rest)?.into_iter().peekable(),
        previous: sign,
        depth: 0,
    };

    let expression = parser.chain(Binding::Comparison)?;
    match parser.tokens.next() {
        Some(stray) => Err(stray_token(&stray, &parser.previous)),
        None => Ok(expression),
    }
}

struct Parser {
    tokens: Peekable<vec::IntoIter<Token>>,
    /// Where the token that was taken last is written.
    previous: Span,
    /// How many brackets and signs are open.
    depth: usize,
}

impl Parser {
    /// Values with operators of this `binding` between them.
    fn chain(&mut self, binding: Binding) -> Result<Expression> {
        let first = self.link(binding)?;
        let mut others = Vec::new();

        while let Some(operator) = self.take_operator(binding) {
            if binding == Binding::Comparison && !others.is_empty() {
                return Err(second_comparison(&self.previous));
            }
            others.push((operator, self.link(binding)?));
        }

        if others.is_empty() {
            return Ok(first);
        }
        Ok(Expression {
            span: first.span.to(&self.previous),
            form: Form::Chain(Box::new(first), others),
        })
    }

    /// One of the values of a chain of this `binding`.
    fn link(&mut self, binding: Binding) -> Result<Expression> {
        match binding.tighter() {
            Some(tighter) => self.chain(tighter),
            None => self.single_value(),
        }
    }

    fn single_value(&mut self) -> Result<Expression> {
        let Some(Token { kind, span }) = self.take_if(|_| true) else {
            return Err(value_missing_after(&self.previous));
        };

        let form = match kind {
            TokenKind::Number(number) => Form::Number(number),
            TokenKind::Length(measure) => Form::Length(measure),
            TokenKind::Text(text) => Form::Text(text),
            TokenKind::Name(name) => Form::Name(name),
            TokenKind::Word if self.take(&TokenKind::Opening) => self.call(&span)?,
            TokenKind::Word => truth_or_name(span.text()),
            TokenKind::Opening => self.in_brackets(&span)?,
            TokenKind::Operator(Operator::Add) => self.deeper(Parser::single_value)?.form,
            TokenKind::Operator(Operator::Subtract) => {
                Form::Negation(Box::new(self.deeper(Parser::single_value)?))
            }
            TokenKind::Operator(_) | TokenKind::Closing | TokenKind::Comma => {
                return Err(value_missing_before(&span));
            }
        };

        let span = span.to(&self.previous);
        Ok(Expression { form, span })
    }

    fn in_brackets(&mut self, opening: &Span) -> Result<Form> {
        let inner = self.inner_expression()?;
        self.close(opening)?;
        Ok(inner.form)
    }

    /// The rest of a call, after the function's `name` and the opening bracket.
    fn call(&mut self, name: &Span) -> Result<Form> {
        let signature = Signature::find(name)?;
        let opening = self.previous.clone();

        let mut arguments = Vec::new();
        if !self.take(&TokenKind::Closing) {
            arguments.push(self.inner_expression()?);
            while self.take(&TokenKind::Comma) {
                arguments.push(self.inner_expression()?);
            }
            self.close(&opening)?;
        }

        signature.check_count(arguments.len(), &name.to(&self.previous))?;
        Ok(Form::Call(signature.function, arguments))
    }

    fn inner_expression(&mut self) -> Result<Expression> {
        self.deeper(|parser| parser.chain(Binding::Comparison))
    }

    fn deeper(&mut self, parse: fn(&mut Parser) -> Result<Expression>) -> Result<Expression> {
        self.depth += 1;
        limits::NESTING
            .check(self.depth, "this formula")
            .map_err(|error| error.at(&self.previous.place()))?;

        let expression = parse(self);
        self.depth -= 1;
        expression
    }

    fn close(&mut self, opening: &Span) -> Result<()> {
        if self.take(&TokenKind::Closing) {
            return Ok(());
        }

        Err(match self.tokens.peek() {
            Some(stray) => stray_token(stray, &self.previous),
            None => opening
                .error("this bracket is not closed")
                .hint("add a ) where its contents end"),
        })
    }

    fn take_operator(&mut self, binding: Binding) -> Option<Operator> {
        match self.tokens.peek()?.kind {
            TokenKind::Operator(operator) if Binding::of(operator) == binding => {
                self.take_if(|_| true);
                Some(operator)
            }
            _ => None,
        }
    }

    fn take(&mut self, wanted: &TokenKind) -> bool {
        self.take_if(|token| token.kind == *wanted).is_some()
    }

    fn take_if(&mut self, is_wanted: impl FnOnce(&Token) -> bool) -> Option<Token> {
        let token = self.tokens.next_if(is_wanted)?;
        self.previous = token.span.clone();
        Some(token)
    }
}

fn truth_or_name(word: &str) -> Form {
    match word.to_lowercase().as_str() {
        "true" => Form::Truth(true),
        "false" => Form::Truth(false),
        _ => Form::Name(word.to_owned()),
    }
}

/// The error for a token that stands where an operator or the end should.
fn stray_token(stray: &Token, previous: &Span) -> Diagnostic {
    let Token { kind, span } = stray;
    if *kind == TokenKind::Closing {
        let error = span.error("this bracket closes nothing");
        return error.hint("remove it, or add a ( before it");
    }
    if *kind == TokenKind::Comma {
        let error = span.error("a comma only separates the values of a function");
        return error.hint("decimals take a point, as in 1.5, and thousands take nothing");
    }

    let message = format!("a sign is missing before {}", span.text());
    let word = span.text().to_uppercase();
    let follows_word = previous.text().starts_with(char::is_alphabetic);

    let hint = match kind {
        TokenKind::Word if word == "AND" || word == "OR" => {
            format!("{word} stands before its tests: {word}(cost > 2, flying)")
        }
        TokenKind::Word | TokenKind::Number(_) if follows_word => {
            let name = previous.to(span);
            format!("a name with spaces goes in brackets: [{}]", name.text())
        }
        _ => "write * to multiply, or & to join texts".to_owned(),
    };
    span.error(message).hint(hint)
}

fn value_missing_after(sign: &Span) -> Diagnostic {
    sign.error(format!("a value is missing after this {}", sign.text()))
        .hint("add a number, a length, a name or a text in quotes")
}

fn value_missing_before(sign: &Span) -> Diagnostic {
    sign.error(format!("a value is missing before this {}", sign.text()))
        .hint("add a number, a length, a name or a text in quotes; an empty text is ''")
}

fn second_comparison(sign: &Span) -> Diagnostic {
    sign.error("one comparison cannot follow another")
        .hint("ask both with AND, as in AND(2 < cost, cost < 5)")
}
