//! Reading a layout's `[board.NAME]`, `[deck.NAME]`, `[tokens.NAME]` and `[box.NAME]` tables.

use std::sync::Arc;

use super::keys::LayoutKeys;
use super::product::with_keys_of_product;
use super::tree::entries_under;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result, Source};
use crate::base::limits;
use crate::design::board::{Board, takes_size_of_front};
use crate::design::carton::Carton;
use crate::design::component::Component;
use crate::design::deck::Deck;
use crate::design::sources::Sources;
use crate::input::toml::{Entry, FromNode, KeyPath, Node, resolve_extends};
use crate::model::piece::PieceKind;

/// Tokens may take their size from a board's cells, and boxes from decks.
const READING_ORDER: [PieceKind; 4] = [
    PieceKind::Board,
    PieceKind::Card,
    PieceKind::Token,
    PieceKind::Box,
];

/// A component as it is written.
pub(crate) struct ComponentTable {
    pub name: Arc<str>,
    /// The path of its own table, such as `board.outer`.
    pub path: KeyPath,
    /// Its keys, with those that it inherits.
    pub keys: Node,
}

/// The tables of all components under the `root` of a layout that has been read.
pub(crate) fn component_tables(root: &Node) -> Vec<ComponentTable> {
    let mut found = Vec::new();
    for section in READING_ORDER.map(section_of) {
        for table in tables_of(root, section, &mut Report::default()) {
            found.push(ComponentTable {
                path: KeyPath::of_keys([section, &table.key]),
                name: table.key,
                keys: table.node,
            });
        }
    }
    found
}

/// The components that could be read, in the order of the file. Each name in `only` is checked
/// against them. Gives `None` if the layout is too large to read on.
pub(super) fn read_components(
    root: &Node,
    only: &[String],
    sources: Sources,
    report: &mut Report,
) -> Option<Vec<Component>> {
    // Every table is kept, even one that is at fault, so that its name is still known.
    let mut tables: Vec<Entry> = Vec::new();
    let mut components: Vec<Component> = Vec::new();

    for kind in READING_ORDER {
        for mut table in tables_of(root, section_of(kind), report) {
            let Some(node) = report.check_all(with_keys_of_product(
                &table.node,
                kind,
                root,
                sources.reader,
            )) else {
                tables.push(table);
                continue;
            };
            table.node = node;

            if let Some(earlier) = tables.iter().find(|other| other.key == table.key) {
                report.add(name_taken(&table, earlier));
            }

            if !lacks_its_front(&table, &tables, &components) {
                components.extend(read_component(&table, kind, &components, sources, report));
            }

            report.check(check_cell_count(&components, &table.place))?;
            tables.push(table);
        }
    }

    if tables.is_empty() && !report.has_errors() {
        report.add(no_components(&root.place));
    }
    check_chosen_names(only, &tables, report);

    components.sort_by_cached_key(|component| line_of(component, &tables));
    Some(components)
}

/// Reads one `table`, which may refer to the `earlier` components.
fn read_component(
    table: &Entry,
    kind: PieceKind,
    earlier: &[Component],
    sources: Sources,
    report: &mut Report,
) -> Option<Component> {
    Some(match kind {
        PieceKind::Board => {
            let front = front_of(&table.key, earlier);
            Component::Board(Box::new(Board::read(table, front, sources, report)?))
        }
        PieceKind::Card | PieceKind::Token => {
            Component::Deck(Box::new(Deck::read(table, kind, earlier, sources, report)?))
        }
        PieceKind::Box => {
            let decks: Vec<&Deck> = earlier.iter().filter_map(Component::as_deck).collect();
            Component::Carton(Box::new(Carton::read(table, &decks, sources, report)?))
        }
    })
}

/// The top-level key under which components of this kind stand.
fn section_of(kind: PieceKind) -> &'static str {
    match kind {
        PieceKind::Board => "board",
        PieceKind::Card => "deck",
        PieceKind::Token => "tokens",
        PieceKind::Box => "box",
    }
}

/// The tables `[section.NAME]`, each with what it extends, in an order that they can be read in.
pub(super) fn tables_of(root: &Node, section: &str, report: &mut Report) -> Vec<Entry> {
    let entries = entries_under(root, section);

    if let Err(error) = limits::COMPONENTS.check(entries.len(), "this layout") {
        report.add(error.at(&root.place));
        return vec![];
    }
    if let Some(stray) = entries.iter().find(|entry| !entry.node.is_table()) {
        report.add(not_a_table(section, stray));
        return vec![];
    }

    // The notation of a table is the same whatever its name.
    let section_notation = (LayoutKeys::notation().under)(section);
    let table_notation = (section_notation.under)("");
    let mut tables = resolve_extends(section, entries, table_notation, report);

    for table in &mut tables {
        drop_inherited_print(table, entries);
    }
    tables.sort_by_key(|table| takes_size_of_front(&table.node));
    tables
}

/// A board that is only there to be extended must not hide those that extend it.
fn drop_inherited_print(table: &mut Entry, as_written: &[Entry]) {
    let own = as_written.iter().find(|own| own.key == table.key);
    if own.is_some_and(|own| own.node.get("print").is_none()) {
        let kept = table
            .node
            .entries()
            .iter()
            .filter(|entry| &*entry.key != "print");
        table.node = Node::table(kept.cloned().collect(), &table.node.place);
    }
}

/// The first of the boards that have the one called `name` as their back.
fn front_of<'a>(name: &str, components: &'a [Component]) -> Option<&'a Board> {
    let mut boards = components.iter().filter_map(Component::as_board);
    boards.find(|board| board.back_name().is_some_and(|back| back.value == name))
}

/// Whether `table` is a back that takes its size from a front, which is among `tables` but could not
/// be read.
fn lacks_its_front(table: &Entry, tables: &[Entry], components: &[Component]) -> bool {
    let is_its_front =
        |other: &Entry| other.node.get("back").and_then(Node::as_text) == Some(&table.key);

    takes_size_of_front(&table.node)
        && tables.iter().any(is_its_front)
        && front_of(&table.key, components).is_none()
}

fn check_cell_count(components: &[Component], place: &Place) -> Result<()> {
    let count: usize = components
        .iter()
        .filter_map(Component::as_board)
        .filter_map(Board::cells)
        .map(|cells| cells.address_count())
        .sum();

    limits::ALL_CELLS
        .check(count, "this layout")
        .map_err(|error| error.at(place))
}

fn check_chosen_names(only: &[String], tables: &[Entry], report: &mut Report) {
    let names: Vec<&str> = tables.iter().map(|table| &*table.key).collect();

    for name in only {
        if !names.contains(&name.as_str()) {
            report.add(unknown_chosen_name(name, &names));
        }
    }
}

/// The line of a component's header. One that the command line adds comes after all others.
fn line_of(component: &Component, tables: &[Entry]) -> usize {
    let table = tables.iter().find(|table| table.key == *component.name());
    let line = table.and_then(|table| table.place.line());
    line.unwrap_or(usize::MAX)
}

fn name_taken(table: &Entry, earlier: &Entry) -> Diagnostic {
    let message = format!("two components are called \"{}\"", table.key);
    Diagnostic::error(Code::DuplicateKey, message)
        .at(&table.place)
        .note(format!("the other is at {}", earlier.place))
        .hint("rename one")
}

/// The error for a header with double brackets, or for a key directly under `[section]`.
fn not_a_table(section: &str, stray: &Entry) -> Diagnostic {
    if let Some(items) = stray.node.as_list()
        && items.iter().all(Node::is_table)
    {
        return stray.node.mismatch("a table");
    }

    Diagnostic::error(Code::MissingName, format!("this [{section}] needs a name"))
        .at(&stray.place)
        .hint(format!("write its header as [{section}.main]"))
}

fn no_components(place: &Place) -> Diagnostic {
    let hint = "add a [board.NAME], [deck.NAME] or [tokens.NAME] table; \
                `punchboard list` names examples";
    Diagnostic::error(Code::EmptyLayout, "this layout has nothing to print")
        .at(place)
        .hint(hint)
}

fn unknown_chosen_name(name: &str, known: &[&str]) -> Diagnostic {
    let argument = format!("--only {name}");
    let name_range = argument.len() - name.len()..argument.len();
    let place = Place::text(&Source::argument(argument), name_range);

    let message = format!("the layout has nothing called \"{name}\"");
    let error = Diagnostic::error(Code::UnknownName, message).at(&place);
    if name.contains(',') {
        error.hint("give --only once for each name")
    } else {
        error.suggest(name, known, "names")
    }
}
