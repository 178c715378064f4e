//! Adding, copying, moving and removing the tables of a list, each with its comments.
//!
//! An item's comments are those directly above it and the one that ends its line. Any that a blank
//! line sets apart stay where they are.

use std::mem;

use toml_edit::{Array, ArrayOfTables, InlineTable, Item, Table, Value};

use super::tables::text_of;

/// A change to a list. Positions count from 0, and must be those of items.
pub(crate) enum ListChange {
    Append(InlineTable),
    /// Puts a copy of an item after it.
    Copy(usize),
    Swap(usize, usize),
    Remove(usize),
}

/// An item of a list in brackets.
struct CommentedValue {
    above: String,
    value: Value,
    beside: String,
}

impl CommentedValue {
    fn bare(value: Value) -> CommentedValue {
        CommentedValue {
            above: String::new(),
            value,
            beside: String::new(),
        }
    }
}

/// A list in brackets, taken apart.
#[derive(Default)]
struct Bracketed {
    beside_opening: String,
    items: Vec<CommentedValue>,
    /// What stands before each item, and lastly before the closing bracket.
    gaps: Vec<String>,
}

/// Changes a list that is written as `[{ … }, { … }]`.
pub(super) fn change_in_brackets(list: &mut Array, change: ListChange) {
    let mut parts = Bracketed::of(list);
    match change {
        ListChange::Append(table) if list.is_empty() => {
            list.set_trailing_comma(true);
            parts.items.push(CommentedValue::bare(table.into()));
            parts.gaps = vec![format!("{}\n  ", parts.gaps[0].trim_end()), "\n".to_owned()];
        }
        ListChange::Append(table) => parts.insert_after(list.len() - 1, table.into()),
        ListChange::Copy(position) => {
            parts.insert_after(position, parts.items[position].value.clone())
        }
        ListChange::Swap(one, other) => parts.items.swap(one, other),
        ListChange::Remove(position) => parts.remove(position),
    }
    parts.write_into(list);
}

impl Bracketed {
    fn of(list: &Array) -> Bracketed {
        let mut parts = Bracketed::default();
        let mut after_last = "";
        for value in list {
            let between = [after_last, text_of(value.decor().prefix())].concat();
            let (gap, above) = split_off_comments(parts.end_line(&between));
            parts.gaps.push(gap.to_owned());
            parts.items.push(CommentedValue {
                above: above.to_owned(),
                ..CommentedValue::bare(value.clone())
            });
            after_last = text_of(value.decor().suffix());
        }

        let ending = [after_last, text_of(Some(list.trailing()))].concat();
        let last_gap = parts.end_line(&ending).to_owned();
        parts.gaps.push(last_gap);
        parts
    }

    /// Gives the latest item the rest of its line, which starts `text`, and gives back what follows.
    fn end_line<'a>(&mut self, text: &'a str) -> &'a str {
        let (beside, rest) = text.split_at(text.find('\n').unwrap_or(0));
        match self.items.last_mut() {
            Some(item) => item.beside = beside.to_owned(),
            None => self.beside_opening = beside.to_owned(),
        }
        rest
    }

    /// The new item has a line of its own if the one before it has.
    fn insert_after(&mut self, position: usize, value: Value) {
        let earlier_gap = &self.gaps[position];
        let gap = earlier_gap
            .rfind('\n')
            .map_or(" ", |start| &earlier_gap[start..]);
        self.gaps.insert(position + 1, gap.to_owned());
        self.items.insert(position + 1, CommentedValue::bare(value));
    }

    fn remove(&mut self, position: usize) {
        self.items.remove(position);
        let before = self.gaps.remove(position);
        let is_last = position == self.items.len();
        let after = &mut self.gaps[position];

        *after = if is_last {
            [before.trim_end(), after].concat()
        } else {
            [&before, after.trim_start()].concat()
        };
    }

    fn write_into(self, list: &mut Array) {
        list.clear();
        let mut beside = self.beside_opening;
        for (item, gap) in self.items.into_iter().zip(&self.gaps) {
            let before = after_comment(&beside, gap) + &item.above;
            list.push_formatted(item.value.decorated(before, ""));
            beside = item.beside;
        }

        let last_gap = self.gaps.last().map_or("", String::as_str);
        let ending = after_comment(&beside, last_gap);
        if list.is_empty() && ending.trim().is_empty() {
            list.set_trailing("");
        } else {
            list.set_trailing(ending);
        }
    }
}

/// `gap` after what ends a line, with the line break that a comment needs.
fn after_comment(beside: &str, gap: &str) -> String {
    let joined = [beside, gap].concat();
    let last_line = joined.rsplit('\n').next().unwrap_or_default();
    if last_line.contains('#') {
        joined + "\n"
    } else {
        joined
    }
}

/// Divides what stands `before` an item into what stays, and the comments that are the item's own.
fn split_off_comments(before: &str) -> (&str, &str) {
    let after_blank_line = before.rfind("\n\n").unwrap_or(0);
    match before[after_blank_line..].find('#') {
        Some(offset) => before.split_at(after_blank_line + offset),
        None => (before, ""),
    }
}

/// Changes a list whose items each have a `[[header]]`. Gives the comments that are left without an
/// item to stand above.
pub(super) fn change_under_headers(list: &mut ArrayOfTables, change: ListChange) -> String {
    let mut tables: Vec<Table> = mem::take(list).into_iter().collect();
    let mut places: Vec<HeaderPlace> = tables.iter_mut().map(HeaderPlace::take_from).collect();
    let mut homeless_comments = String::new();

    match change {
        ListChange::Append(table) => {
            places.extend(places.last().map(HeaderPlace::next));
            tables.push(table.into_table());
        }
        ListChange::Copy(position) => {
            let mut copy = tables[position].clone();
            copy.decor_mut().clear();
            tables.insert(position + 1, copy);
            places.insert(position + 1, places[position].next());
        }
        ListChange::Swap(one, other) => tables.swap(one, other),
        ListChange::Remove(position) => {
            tables.remove(position);
            let gap = places.remove(position).gap;
            match places.get_mut(position) {
                _ if !gap.contains('#') => {}
                Some(next) => next.gap = gap + next.gap.trim_start(),
                None => homeless_comments = gap,
            }
        }
    }

    for (mut table, place) in tables.into_iter().zip(places) {
        let before = place.gap + text_of(table.decor().prefix());
        table.decor_mut().set_prefix(before);
        move_with_inner_tables(&mut table, place.position);
        list.push(table);
    }
    homeless_comments
}

/// Where a header stands.
struct HeaderPlace {
    /// Its rank among the file's headers. Those of one rank keep the order of their list.
    position: Option<isize>,
    /// What stands before it and its own comments.
    gap: String,
}

impl HeaderPlace {
    fn take_from(table: &mut Table) -> HeaderPlace {
        let before = text_of(table.decor().prefix()).to_owned();
        let (gap, comments) = split_off_comments(&before);
        table.decor_mut().set_prefix(comments);
        HeaderPlace {
            position: table.position(),
            gap: gap.to_owned(),
        }
    }

    fn next(&self) -> HeaderPlace {
        HeaderPlace {
            position: self.position,
            gap: "\n".to_owned(),
        }
    }
}

fn move_with_inner_tables(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => move_with_inner_tables(inner, position),
            Item::ArrayOfTables(list) => {
                for inner in list.iter_mut() {
                    move_with_inner_tables(inner, position);
                }
            }
            Item::Value(_) | Item::None => {}
        }
    }
}
