//! A row as templates and conditions see it.

use super::columns::{Columns, name_key};
use super::computed::ComputedColumn;
use super::row::Row;
use crate::base::diagnostics::{Code, Diagnostic, Place, Result, listed, nearest};
use crate::input::template::{Field, Scope, is_given_by_layout};
use crate::input::toml::normalize;

/// The row's position in its table, from 1.
const CARD_NUMBER: &str = "card.number";
/// The card's position among those of its row, from 1.
const CARD_PAGE: &str = "card.page";
/// How many cards the row has.
const CARD_PAGES: &str = "card.pages";
/// How many rows the table has.
const DECK_COUNT: &str = "deck.count";

/// Whether `name` is that of a field which every row has without a column for it.
pub(crate) fn needs_no_column(name: &str) -> bool {
    let is_about_rows = matches!(normalize(name).as_str(), CARD_NUMBER | DECK_COUNT);
    is_about_rows || is_about_pages(name) || is_given_by_layout(name)
}

/// Whether `name` is that of a field which tells of the several cards of one row.
pub(crate) fn is_about_pages(name: &str) -> bool {
    matches!(normalize(name).as_str(), CARD_PAGE | CARD_PAGES)
}

/// One row, whose cells are found by the names of their columns.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    columns: &'a Columns,
    computed: &'a [ComputedColumn],
    row: &'a Row,
    /// The row's position in its table.
    index: usize,
    /// How many rows that table has.
    row_count: usize,
    /// What messages call the row, such as `card "Imp"`.
    pub name: Option<&'a str>,
    /// Which of the row's cards is being drawn, from 1.
    pub page: usize,
    /// How many cards the row has. That is one, unless its text goes on to further cards.
    pub page_count: usize,
}

impl<'a> Record<'a> {
    pub(super) fn new(
        columns: &'a Columns,
        computed: &'a [ComputedColumn],
        rows: &'a [Row],
        index: usize,
    ) -> Record<'a> {
        Record {
            columns,
            computed,
            row: &rows[index],
            index,
            row_count: rows.len(),
            name: None,
            page: 1,
            page_count: 1,
        }
    }

    /// The row's position in its table, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Where the row is written.
    pub fn place(&self) -> &Place {
        &self.row.place
    }

    /// A combination's values; or the first text in the row, which is most often its name.
    pub fn usual_name(&self) -> Option<&str> {
        if let Some(name) = &self.row.name {
            return Some(name);
        }

        let first_word = self
            .row
            .texts()
            .find(|text| text.contains(char::is_alphabetic));
        first_word.or_else(|| self.row.texts().find(|text| !text.is_empty()))
    }

    fn column_names(&self) -> Vec<&str> {
        let given = self.columns.names().iter().map(|name| &**name);
        let computed = self.computed.iter().map(|column| column.name.as_str());
        given
            .chain(computed)
            .filter(|name| !name.is_empty())
            .collect()
    }

    /// The index of the column called `name`. A column without a name is never found.
    fn find_column(&self, name: &str) -> Result<Option<usize>> {
        let key = name_key(name);
        if key.is_empty() {
            return Ok(None);
        }

        let mut matching = self.columns.matching(&key);
        let first = matching.next();
        if matching.next().is_some() {
            return Err(duplicate_column(name));
        }
        Ok(first)
    }

    fn field_in_column(&self, column: usize) -> Result<Field> {
        let cell = self.row.cells.get(column).cloned().unwrap_or_default();
        let mut place = self.row.place.in_column(&self.columns.names()[column]);
        if let (Place::Row { line, .. }, Some(own_line)) = (&mut place, cell.line) {
            *line = own_line;
        }
        if let Some(fault) = cell.fault {
            return Err(fault.error().at(&place));
        }

        Ok(Field {
            text: cell.text,
            place: Some(place),
            stored: cell.stored,
            translation: None,
        })
    }
}

impl Scope for Record<'_> {
    fn field(&self, name: &str) -> Result<Field> {
        if let Some(column) = self.find_column(name)? {
            return self.field_in_column(column);
        }

        if let Some(column) = ComputedColumn::find(self.computed, name) {
            return column.values[self.index].clone();
        }

        let number = match normalize(name).as_str() {
            CARD_NUMBER => self.index + 1,
            CARD_PAGE => self.page,
            CARD_PAGES => self.page_count,
            DECK_COUNT => self.row_count,
            _ => return Err(no_such_column(name, &self.column_names())),
        };
        Ok(Field::new(number.to_string()))
    }

    fn has_column(&self, name: &str) -> bool {
        self.columns.has(name) || ComputedColumn::find(self.computed, name).is_some()
    }

    fn names(&self) -> Vec<String> {
        let others = [CARD_NUMBER, CARD_PAGE, CARD_PAGES, DECK_COUNT];
        let names = self.column_names().into_iter().chain(others);
        names.map(String::from).collect()
    }

    fn subject(&self) -> Option<String> {
        self.name.map(str::to_owned)
    }
}

fn duplicate_column(name: &str) -> Diagnostic {
    Diagnostic::error(Code::BadData, format!("two columns are called \"{name}\""))
        .hint("rename one of them in the header")
}

fn no_such_column(name: &str, columns: &[&str]) -> Diagnostic {
    let mut known = columns.to_vec();
    known.push(CARD_NUMBER);

    let in_braces = known.iter().map(|column| format!("{{{column}}}"));
    let hint = match nearest(
        name,
        known
            .iter()
            .copied()
            .chain([CARD_PAGE, CARD_PAGES, DECK_COUNT]),
    ) {
        _ if name.contains(['+', '*', '&']) => {
            format!("a formula starts with =, as in {{= {name}}}")
        }
        _ if let Some(inner) = columns
            .iter()
            .find(|column| column.starts_with(&format!("{name}."))) =>
        {
            format!("name one of its values, as in {{{inner}}}")
        }
        Some(similar) => format!("did you mean {{{similar}}}?"),
        None => "use one of those, or write {{ for a plain brace".to_owned(),
    };

    Diagnostic::error(Code::UnknownField, format!("there is no column \"{name}\""))
        .note(format!("the columns are {}", listed(in_braces, "and")))
        .hint(hint)
}
