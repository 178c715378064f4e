//! `extends`: a table that starts from the keys of another.

use super::merge::merge;
use super::node::{Entry, Node};
use super::notation::Notation;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::limits;

/// The key by which a table names its parent.
const EXTENDS: &str = "extends";

/// Gives the `tables` of one `kind`, each with what it inherits. `notation` is that of one table.
/// A table whose parent is at fault is reported and left out.
pub(crate) fn resolve_extends(
    kind: &str,
    tables: &[Entry],
    notation: Notation,
    report: &mut Report,
) -> Vec<Entry> {
    let mut resolved = Vec::new();

    for table in tables {
        let Some(lineage) = report.check(lineage(kind, table, tables)) else {
            continue;
        };

        let mut node = Node::table(vec![], &table.node.place);
        for ancestor in lineage.iter().rev() {
            node = merge(&node, &ancestor.node, notation);
        }
        resolved.push(Entry {
            node,
            ..table.clone()
        });
    }

    resolved
}

/// `table`, then its parent, then that one's parent, and so on.
fn lineage<'a>(kind: &str, table: &'a Entry, tables: &'a [Entry]) -> Result<Vec<&'a Entry>> {
    let mut lineage = vec![table];
    let mut child = table;

    while let Some(extends) = child.node.get(EXTENDS) {
        let name = extends.text("a name in quotes")?;
        if let Some(start) = lineage.iter().position(|known| &*known.key == name) {
            return Err(circle_error(lineage.split_off(start)));
        }
        limits::NESTING
            .check(lineage.len(), "this chain of extends")
            .map_err(|error| error.at(&extends.place))?;

        let Some(parent) = tables.iter().find(|other| &*other.key == name) else {
            return Err(no_such_parent(kind, name, table, tables).at(&extends.place));
        };
        lineage.push(parent);
        child = parent;
    }

    Ok(lineage)
}

fn circle_error(mut circle: Vec<&Entry>) -> Diagnostic {
    // Every member of the circle starts from the same name, so that the error is shown once.
    let first = (0..circle.len()).min_by_key(|&index| &circle[index].key);
    circle.rotate_left(first.unwrap_or(0));

    let mut names: Vec<&str> = circle.iter().map(|member| &*member.key).collect();
    names.push(names[0]);
    let message = format!("extends goes in a circle: {}", names.join(" → "));

    let start = &circle[0].node;
    Diagnostic::error(Code::ExtendsCycle, message)
        .at(&start.get(EXTENDS).unwrap_or(start).place)
        .hint("remove one of these extends")
}

fn no_such_parent(kind: &str, name: &str, child: &Entry, tables: &[Entry]) -> Diagnostic {
    let others: Vec<&str> = tables
        .iter()
        .filter(|other| other.key != child.key)
        .map(|other| &*other.key)
        .collect();

    let message = format!("there is no [{kind}.{name}] to extend");
    Diagnostic::error(Code::UnknownName, message).suggest(name, &others, "other names")
}
