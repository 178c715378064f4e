//! The place for one value, and where the value that counts there comes from.

use crate::base::diagnostics::{Code, Diagnostic};
use crate::design::layout::Layout;
use crate::engine::jobs::edit::Home;
use crate::input::toml::{KeyPath, Node};

/// One key of a table, or one item of a list.
#[derive(Clone)]
pub(super) struct Slot {
    /// Where a value of its own stands, or would stand.
    pub own: KeyPath,
    pub value: Option<Node>,
    pub giver: Giver,
    pub nature: Nature,
}

/// What gives a slot its value.
#[derive(Clone, PartialEq)]
pub(super) enum Giver {
    /// The value stands in the slot itself, if there is any.
    Itself,
    CommandLine,
    Style(KeyPath),
    /// A column chooses a style, and some style has this key.
    ChosenStyle,
    /// The component that this one extends.
    Parent(KeyPath),
}

/// How a value is written.
#[derive(Clone)]
pub(super) enum Nature {
    Constant,
    /// It is nothing but this variable.
    Variable {
        name: String,
        value: Node,
    },
    /// Columns, variables or a part's parameters are filled in.
    Template,
    Formula,
}

impl Slot {
    pub fn new(own: KeyPath, value: Option<&Node>, layout: &Layout) -> Slot {
        let nature = nature_of(value.and_then(Node::as_text).unwrap_or_default(), layout);
        let giver = match (value, &nature) {
            (None, _) => Giver::Itself,
            (_, Nature::Variable { value, .. }) if value.place.file().is_none() => {
                Giver::CommandLine
            }
            (Some(value), _) => giver_of(value, &own, layout),
        };
        Slot {
            own,
            value: value.cloned(),
            giver,
            nature,
        }
    }

    /// The value, or that of its variable, as a person would type it.
    pub fn text(&self) -> String {
        let value = match &self.nature {
            Nature::Variable { value, .. } => Some(value),
            _ => self.value.as_ref(),
        };
        let as_typed = |value: &Node| value.scalar().or(value.place.written().map(str::to_owned));
        value.and_then(as_typed).unwrap_or_default()
    }

    /// Completes "It comes from …", unless the value is simply its own.
    pub fn source(&self) -> Option<String> {
        let name_in = |path: &KeyPath| path.section_and_name().unwrap_or_default().1.to_owned();
        let giver = match &self.giver {
            Giver::Itself => None,
            Giver::CommandLine => return Some("the command line".to_owned()),
            Giver::Style(path) => Some(format!("the style \"{}\"", name_in(path))),
            Giver::ChosenStyle => Some("a style that the data chooses".to_owned()),
            Giver::Parent(path) => Some(format!("\"{}\", which this extends", name_in(path))),
        };
        let nature = match &self.nature {
            Nature::Constant => return giver,
            Nature::Variable { name, .. } => format!("the variable \"{name}\""),
            Nature::Template => filler_of(&self.text()).to_owned(),
            Nature::Formula => "a formula".to_owned(),
        };
        Some(match giver {
            Some(giver) => format!("{nature}, by way of {giver}"),
            None => nature,
        })
    }

    /// What messages call it, such as "font-size".
    pub fn name(&self) -> String {
        let path = self.own.to_string();
        let mut words = path.rsplit('.');
        words
            .find(|word| word.parse::<usize>().is_err())
            .unwrap_or_default()
            .to_owned()
    }
}

fn giver_of(value: &Node, own: &KeyPath, layout: &Layout) -> Giver {
    let is_own = own
        .find(&layout.written)
        .is_some_and(|own| own.place == value.place);
    if is_own {
        return Giver::Itself;
    }
    match KeyPath::of_place(&value.place, &layout.written) {
        None => Giver::CommandLine,
        Some(path) if path.starts_with(&KeyPath::of_keys(["style"])) => Giver::Style(path),
        Some(path) => Giver::Parent(path),
    }
}

fn nature_of(text: &str, layout: &Layout) -> Nature {
    match Home::of_text(text, &layout.root) {
        Home::Key => Nature::Constant,
        Home::Variable(name) if let Some(value) = layout.variable(&name) => Nature::Variable {
            value: value.clone(),
            name,
        },
        _ if formulas_in(text).next().is_some() => Nature::Formula,
        _ if text.replace("{{", "").contains('{') => Nature::Template,
        _ => Nature::Constant,
    }
}

/// Each `{= …` in `text`, as far as its first closing brace.
pub(super) fn formulas_in(text: &str) -> impl Iterator<Item = &str> {
    let inside_braces = text
        .split('{')
        .skip(1)
        .filter_map(|rest| rest.split('}').next());
    inside_braces.filter(|inside| inside.trim_start().starts_with('='))
}

fn filler_of(template: &str) -> &'static str {
    let names = template.split('{').skip(1).map(str::trim_start);
    if names.clone().all(|name| name.starts_with("vars.")) {
        "a variable"
    } else if names.clone().any(|name| name.starts_with("with.")) {
        "a parameter of the part"
    } else {
        "a column of the data"
    }
}

pub(super) fn given_on_command_line(what: &str) -> Diagnostic {
    let message =
        format!("{what} is given on the command line, where the preview cannot change it");
    Diagnostic::error(Code::BadSetting, message).hint("start the preview without that flag")
}
