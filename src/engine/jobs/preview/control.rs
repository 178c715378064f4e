//! A field of the page, in which one value can be changed.

use serde::Serialize;
use toml_edit::Value;

use super::slot::{Giver, Nature, Slot};
use crate::base::color::Color;
use crate::base::length::{Measure, parse_number, unit_of};
use crate::design::layout::Layout;
use crate::input::toml::{Node, Value as NodeValue};

/// The page can set no value but through one of these.
#[derive(Serialize)]
pub(super) struct Control {
    pub key: String,
    input: Input,
    value: String,
    /// What counts while there is no value, if that is known.
    pub usual: String,
    /// The values to choose from. For any input but a choice, they are only suggestions.
    pub choices: Vec<String>,
    pub help: String,
    /// Where the value comes from, unless it is simply written there.
    source: Option<String>,
    is_locked: bool,
    /// The colour that the value stands for, if it is one.
    rgba: Option<[u8; 4]>,
    /// The unit of a bare number, if the value is a length.
    #[serde(skip)]
    unit: String,
    #[serde(skip)]
    pub slot: Slot,
}

/// How a value is entered.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Input {
    /// A text, whatever it looks like.
    Words,
    Name,
    Length,
    Color,
    Choice,
    Switch,
    /// Anything that `--set` takes.
    Other,
}

impl Control {
    pub fn new(key: &str, input: Input, slot: Slot, layout: &Layout) -> Control {
        let value = slot.text();
        let filled = slot
            .value
            .as_ref()
            .and_then(|value| layout.reader.filled(value).ok());
        let is_formula = matches!(slot.nature, Nature::Formula);

        let mut source = slot.source().map(|source| format!("From {source}"));
        if let (Some(source), Some(result)) = (&mut source, filled.as_ref().and_then(Node::scalar))
            && is_formula
        {
            *source += &format!(", which gives {result}");
        }
        let color = filled.filter(|_| input == Input::Color);
        let color = color.and_then(|value| layout.reader.read::<Color>(&value).ok());

        Control {
            key: key.to_owned(),
            input: match slot.nature {
                Nature::Template | Nature::Formula
                    if matches!(input, Input::Choice | Input::Switch) =>
                {
                    Input::Other
                }
                _ => input,
            },
            choices: Vec::new(),
            help: String::new(),
            usual: String::new(),
            source,
            is_locked: slot.giver == Giver::CommandLine || (is_formula && input != Input::Words),
            rgba: color.map(Color::rgba8),
            unit: written_unit(&value)
                .unwrap_or(if key.ends_with("font-size") {
                    "pt"
                } else {
                    "mm"
                })
                .to_owned(),
            value,
            slot,
        }
    }

    pub fn with_choices<S: ToString>(self, choices: impl IntoIterator<Item = S>) -> Control {
        Control {
            choices: choices
                .into_iter()
                .map(|choice| choice.to_string())
                .collect(),
            ..self
        }
    }

    /// The value for what has been `typed`. A blank gives none, unless it is a text.
    pub fn read(&self, typed: &str) -> Option<Value> {
        if self.input == Input::Words {
            return Some(typed.into());
        }

        let typed = typed.trim();
        Some(match (self.input, typed.parse::<Value>()) {
            _ if typed.is_empty() => return None,
            (Input::Length, _) if parse_number(typed).is_some() => {
                format!("{typed}{}", self.unit).into()
            }
            (Input::Name, _) | (_, Err(_) | Ok(Value::Datetime(_))) => typed.into(),
            (_, Ok(value)) => value,
        })
    }
}

impl Input {
    /// The input that suits a variable with this `value`.
    pub fn suiting(value: &Node, layout: &Layout) -> Input {
        let value = layout.reader.filled(value).unwrap_or(value.clone());
        match (&value.value, value.as_text()) {
            (NodeValue::Bool(_), _) => Input::Switch,
            (_, None) => Input::Other,
            (_, Some(text)) if written_unit(text).is_some() => Input::Length,
            _ if layout.reader.read::<Color>(&value).is_ok() => Input::Color,
            _ => Input::Words,
        }
    }
}

/// The unit of `text`, if that is a length which has one.
pub(super) fn written_unit(text: &str) -> Option<&str> {
    let is_length = Measure::parse(text).is_ok();
    Some(unit_of(text)).filter(|unit| is_length && !unit.is_empty())
}
