//! Writing new values where they belong, and asking first if the old ones are not just constants.

use toml_edit::Value;

use super::outcome::{Answer, Choice, Question, Refusal};
use crate::base::diagnostics::{Code, Diagnostic, Result, listed};
use crate::base::length::Length;
use crate::design::layout::Layout;
use crate::engine::jobs::edit::{LayoutText, nearly_in_unit};
use crate::engine::jobs::preview::control::written_unit;
use crate::engine::jobs::preview::scene::Scene;
use crate::engine::jobs::preview::slot::{Giver, Nature, Slot, formulas_in, given_on_command_line};
use crate::input::template::has_braces;
use crate::input::toml::KeyPath;

/// A length that has been dragged to is written to within this, in as few digits as can be.
pub(super) const DRAG_TOLERANCE: Length = Length::from_mm(0.02);

pub(super) struct NewValue {
    pub slot: Slot,
    /// Without one, the key is removed.
    pub value: Option<Value>,
}

/// A field shows a variable's value and its name, so typing there changes the variable. Dragging
/// shows neither.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gesture {
    Typed,
    Dragged,
}

/// Where a new value may go.
enum Destination {
    Certain(KeyPath),
    /// It is for the user to say whether it goes into its slot, or to this shared place if any.
    Doubtful(Option<KeyPath>),
}

/// A length for a slot, which is yet to be put into words.
pub(super) struct NewLength {
    pub length: Length,
    /// What 100% is.
    pub whole: Length,
    pub tolerance: Length,
}

impl NewValue {
    /// `new` in the unit that `slot` has, or else in the `usual_unit`.
    pub fn length(
        slot: Slot,
        new: &NewLength,
        usual_unit: &str,
        layout: &Layout,
    ) -> Result<NewValue> {
        let old = slot.text();
        let unit = written_unit(&old).unwrap_or(usual_unit);
        let one_unit = match unit {
            "%" => new.whole / 100.0,
            _ => layout.reader.length(&format!("1{unit}"))?,
        };
        let text = nearly_in_unit(new.length, unit, one_unit, new.tolerance);
        Ok(NewValue {
            slot,
            value: Some(text.into()),
        })
    }

    fn text(&self) -> &str {
        self.value
            .as_ref()
            .and_then(Value::as_str)
            .unwrap_or_default()
    }

    fn destination(&self, gesture: Gesture) -> Result<Destination> {
        let slot = &self.slot;
        let is_constant = !has_braces(self.text());
        let keeps_formulas =
            || formulas_in(&slot.text()).all(|formula| self.text().contains(formula));

        Ok(match (&slot.giver, &slot.nature) {
            (Giver::CommandLine, _) => return Err(given_on_command_line(&slot.name())),
            (_, Nature::Formula) if !keeps_formulas() => return Err(has_formula(slot)),
            (giver, _) if self.value.is_none() && *giver != Giver::Itself => {
                return Err(is_not_its_own(slot));
            }
            (_, Nature::Variable { name, .. }) if is_constant && self.value.is_some() => {
                match gesture {
                    Gesture::Typed => Destination::Certain(KeyPath::of_variable(name)),
                    Gesture::Dragged => Destination::Doubtful(Some(KeyPath::of_variable(name))),
                }
            }
            (_, Nature::Template | Nature::Variable { .. }) if is_constant => {
                Destination::Doubtful(None)
            }
            (Giver::ChosenStyle, _) => Destination::Doubtful(None),
            (Giver::Style(path), _) => Destination::Doubtful(Some(path.clone())),
            (Giver::Itself | Giver::Parent(_), _) => Destination::Certain(slot.own.clone()),
        })
    }
}

/// The layout of `scene` with these `values`.
pub(super) fn write_values(
    values: &[NewValue],
    gesture: Gesture,
    answer: Option<Answer>,
    scene: &Scene,
) -> Result<LayoutText, Refusal> {
    let destinations = values.iter().map(|new| new.destination(gesture));
    let destinations = destinations.collect::<Result<Vec<_>>>()?;
    if let Some(question) = question(values, &destinations)
        && !question
            .choices
            .iter()
            .any(|choice| Some(choice.answer) == answer)
    {
        return Err(Refusal::Question(question));
    }

    let mut text = LayoutText::parse(scene.text())?;
    for (new, destination) in values.iter().zip(&destinations) {
        let path = match destination {
            Destination::Certain(path) => path,
            Destination::Doubtful(Some(shared)) if answer == Some(Answer::Shared) => shared,
            Destination::Doubtful(_) => &new.slot.own,
        };
        match &new.value {
            Some(value) => text.put(path, value.clone())?,
            None => text.remove(path),
        }
    }
    Ok(text)
}

fn question(values: &[NewValue], destinations: &[Destination]) -> Option<Question> {
    let mut facts = Vec::new();
    let mut shared_places: Vec<(&KeyPath, &str)> = Vec::new();
    let mut can_share = true;
    for (new, destination) in values.iter().zip(destinations) {
        let Destination::Doubtful(shared) = destination else {
            continue;
        };
        facts.push(format!(
            "{} comes from {}",
            new.slot.name(),
            new.slot.source()?
        ));

        // One variable may stand for both x and y, and cannot take two values.
        let differs = |(other, text): &(&KeyPath, &str)| {
            Some(*other) == shared.as_ref() && *text != new.text()
        };
        can_share &= shared.is_some() && !shared_places.iter().any(differs);
        shared_places.extend(shared.as_ref().map(|path| (path, new.text())));
    }
    facts.dedup();
    if facts.is_empty() {
        return None;
    }

    let choice = |answer, label: &str| Choice {
        answer,
        label: label.to_owned(),
    };
    let mut choices = vec![choice(Answer::Here, "Use a fixed value here")];
    if can_share {
        choices.insert(0, choice(Answer::Shared, "Change it for all that use it"));
    }
    Some(Question {
        text: format!("Here, {}.", listed(facts, "and")),
        choices,
    })
}

fn has_formula(slot: &Slot) -> Diagnostic {
    let message = format!(
        "{} is worked out by a formula, which is never overwritten",
        slot.name()
    );
    let error = Diagnostic::error(Code::UnwritableOutput, message)
        .hint("change a variable that it uses, or change the formula in the layout");
    match &slot.value {
        Some(value) => error.at(&value.place),
        None => error,
    }
}

fn is_not_its_own(slot: &Slot) -> Diagnostic {
    let source = slot.source().unwrap_or_default();
    let message = format!(
        "{} comes from {source}, and cannot be cleared here",
        slot.name()
    );
    Diagnostic::error(Code::UnwritableOutput, message)
        .hint("give it another value, or remove it there")
}
