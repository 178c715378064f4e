//! The tree of a layout's values: parsed from its file, with the command line's laid over them.

use super::keys::LayoutKeys;
use super::options::LoadOptions;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, Source};
use crate::input::encoding::decode_text;
use crate::input::toml::{self, Entry, FromNode, Keys, Node, Setting, Value};

/// The newest `format` that this version reads.
const NEWEST_FORMAT: i64 = 1;

/// Parses the `bytes` of the layout file called `name`.
pub(crate) fn parse(name: &str, bytes: &[u8], report: &mut Report) -> Option<Node> {
    if bytes.starts_with(b"%PDF") {
        report.add(pdf_is_no_layout(name));
        return None;
    }

    let decoded = report.check(decode_text(bytes, name))?;
    report.extend(decoded.doubt);

    let source = Source::file(name, decoded.text);
    toml::parse(&source, LayoutKeys::notation(), report)
}

/// Lays the values of `options` over `root`. One that is at fault is reported and passed over.
pub(super) fn with_options(mut root: Node, options: &LoadOptions, report: &mut Report) -> Node {
    let notation = LayoutKeys::notation();
    let assignments = options
        .assignments
        .iter()
        .map(|assignment| Setting::parse(assignment.flag, &assignment.text, notation));
    let flags = options
        .print_flags
        .iter()
        .map(|flag| Setting::flag(Some("print"), flag.name, &flag.value, notation));

    let language = options
        .language
        .iter()
        .map(|code| Setting::flag(None, "language", code, notation));

    for setting in language.chain(assignments).chain(flags) {
        match setting.and_then(|setting| apply(&setting, &root)) {
            Ok(changed) => root = changed,
            Err(error) => report.add(error),
        }
    }

    root
}

fn apply(setting: &Setting, root: &Node) -> Result<Node> {
    check_component_exists(setting, root)?;
    check_variable_exists(setting, root)?;
    setting.apply(root)
}

/// A misspelt name in a setting would start a new component, and the error would be about that.
fn check_component_exists(setting: &Setting, root: &Node) -> Result<()> {
    let [section, name, _, ..] = setting.path() else {
        return Ok(());
    };
    if !matches!(&*section.value, "board" | "deck" | "tokens" | "box") {
        return Ok(());
    }

    let tables = entries_under(root, section);
    if tables.iter().any(|table| table.key == name.value) {
        return Ok(());
    }

    let names: Vec<&str> = tables.iter().map(|table| &*table.key).collect();
    let message = format!("the layout has no [{}.{}]", section.value, name.value);
    Err(Diagnostic::error(Code::UnknownName, message)
        .at(&name.place)
        .suggest(name, &names, "names"))
}

/// A misspelt name in a setting would make a new variable, and the print would not change.
fn check_variable_exists(setting: &Setting, root: &Node) -> Result<()> {
    let [section, steps @ ..] = setting.path() else {
        return Ok(());
    };
    if &*section.value != "vars" {
        let is_variable = root
            .get("vars")
            .is_some_and(|vars| vars.get(section).is_some());
        if is_variable && LayoutKeys::notation_of(section).is_none() {
            return Err(lacks_vars(section).at(&section.place));
        }
        return Ok(());
    }

    let mut entries = entries_under(root, section);
    for step in steps {
        let Some(entry) = entries.iter().find(|entry| entry.key == step.value) else {
            let names: Vec<&str> = entries.iter().map(|entry| &*entry.key).collect();
            let message = format!("the layout has no variable \"{}\"", step.value);
            return Err(Diagnostic::error(Code::UnknownName, message)
                .at(&step.place)
                .suggest(step, &names, "variables"));
        };
        entries = entry.node.entries();
    }
    Ok(())
}

/// Fails unless this version reads the layout's `format`.
pub(super) fn check_format(root: &Node) -> Result<()> {
    let Some(node) = root.get("format") else {
        return Ok(());
    };

    match node.value {
        Value::Integer(1..=NEWEST_FORMAT) => Ok(()),
        Value::Integer(format) if format > NEWEST_FORMAT => {
            Err(newer_format(format).at(&node.place))
        }
        _ => Err(node.mismatch("1")),
    }
}

/// The entries of the top-level table `key`. There are none if it is missing, or is no table.
pub(super) fn entries_under<'a>(root: &'a Node, key: &str) -> &'a [Entry] {
    match root.get(key) {
        Some(table) => table.entries(),
        None => &[],
    }
}

fn lacks_vars(name: &str) -> Diagnostic {
    Diagnostic::error(Code::UnknownKey, format!("unknown key \"{name}\""))
        .hint(format!("the variable's path is vars.{name}"))
}

fn pdf_is_no_layout(name: &str) -> Diagnostic {
    Diagnostic::error(Code::Encoding, format!("{name} is a PDF, not a layout"))
        .hint("give the .toml file; for a PDF, there are `punchboard check` and `punchboard tile`")
}

fn newer_format(format: i64) -> Diagnostic {
    let message = "this layout was made for a newer punchboard";
    let note = format!("it has format {format}, and this version reads format {NEWEST_FORMAT}");
    Diagnostic::error(Code::NewerFormat, message)
        .note(note)
        .hint("update punchboard")
}
