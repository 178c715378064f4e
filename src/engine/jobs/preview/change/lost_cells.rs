//! Dropping what rules say of cells that a board no longer has.

use toml_edit::Value;

use super::cell_names::{list_of, name_of, row_and_column};
use super::outcome::{Answer, Choice, Question};
use super::rules::BoardRules;
use crate::base::diagnostics::{Code, Error, Located, Report, listed};
use crate::design::component::find_board;
use crate::design::layout::{Layout, LoadOptions, component_tables, parse_tree};
use crate::design::select::{Addresses, CellName};
use crate::engine::jobs::edit::{LayoutText, ListChange};
use crate::engine::jobs::preview::working_copy::{Revision, Step, read_text};
use crate::engine::origin::Origin;
use crate::input::toml::has_templates;
use crate::model::cells::Cells;

/// A question names no more cells than this.
const MOST_NAMED: usize = 6;

/// A way to mend a layout whose rules name cells that are gone.
pub(crate) struct LostCells {
    names: Vec<String>,
    revision: Revision,
}

impl LostCells {
    /// Gives `None` unless that is all that is wrong in a layout which has failed with `error`. Only
    /// the `earlier` layout, which had the cells, can tell which of a range are left.
    pub fn find(
        error: &Error,
        origin: &Origin,
        options: &LoadOptions,
        earlier: Option<&Layout>,
    ) -> Option<LostCells> {
        error
            .diagnostics()
            .iter()
            .find(|error| error.kind() == Code::BadAddress)?;
        let before = read_text(&origin.path, &*origin.world).ok()?;
        let name = origin.path.to_string_lossy();
        let tables = component_tables(&parse_tree(
            &name,
            before.as_bytes(),
            &mut Report::default(),
        )?);

        let mut without_rules = options.clone();
        for table in tables
            .iter()
            .filter(|table| table.keys.get("cells").is_some())
        {
            without_rules.set(&table.path.key("cells").to_string(), "[]");
        }

        // Mending one board may mend those that extend it, so the boards are looked at afresh.
        let mut names = Vec::new();
        let mut text = before.to_string();
        for _ in &tables {
            let layout = origin.load_text(&text, &without_rules).ok()?;
            match mend_one_board(&layout, earlier, &mut names) {
                Some(mended) => text = mended.to_string(),
                None => break,
            }
        }

        origin.load_text(&text, options).ok()?;
        let revision = Revision {
            path: origin.path.clone(),
            before,
            after: text.into(),
        };
        Some(LostCells { names, revision })
    }

    pub fn step(&self) -> Step {
        Step {
            name: "drop the paint of lost cells".into(),
            revisions: vec![self.revision.clone()],
        }
    }

    pub fn question(&self) -> Question {
        let mut names: Vec<String> = self.names.iter().take(MOST_NAMED).cloned().collect();
        if self.names.len() > MOST_NAMED {
            names.push(format!("{} more", self.names.len() - MOST_NAMED));
        }
        Question {
            text: format!(
                "The layout paints cells that the board no longer has: {}.",
                listed(names, "and")
            ),
            choices: vec![Choice {
                answer: Answer::Drop,
                label: "Drop their paint".to_owned(),
            }],
        }
    }
}

/// The text of `layout` with the rules of one board mended, if any need it. The names that they
/// lose are added to `lost`.
fn mend_one_board(
    layout: &Layout,
    earlier: Option<&Layout>,
    lost: &mut Vec<String>,
) -> Option<LayoutText> {
    let tables = component_tables(&layout.written);
    let mut boards: Vec<(&str, BoardRules)> = tables
        .iter()
        .filter_map(|table| {
            Some((
                &*table.name,
                BoardRules::of(&table.name, &tables, layout).ok()?,
            ))
        })
        .collect();
    boards.sort_by_key(|(_, rules)| rules.is_inherited());

    for (name, rules) in boards {
        let Some(now) = cells_of(name, layout) else {
            continue;
        };
        let before = earlier.and_then(|earlier| cells_of(name, earlier));
        let mut text = LayoutText::parse(layout.written.place.whole_text()).ok()?;
        rules.make_own(&mut text).ok()?;

        let known = lost.len();
        let mut rule_count = rules.list.len();
        for (position, rule) in rules.list.iter().enumerate().rev() {
            let at = rule.get("at").filter(|at| !has_templates(at));
            let addresses = at.and_then(|at| layout.reader.read::<Addresses>(at).ok());
            let Some(addresses) = addresses.filter(|addresses| addresses.resolve(now).is_err())
            else {
                continue;
            };

            let mut left = Vec::new();
            for name in addresses.names {
                left.extend(what_is_left(name, now, before, lost)?);
            }
            if left.is_empty() {
                text.change_list(&rules.own, ListChange::Remove(position))
                    .ok()?;
                rule_count -= 1;
            } else {
                text.put(&rules.own.item(position).key("at"), list_of(left))
                    .ok()?;
            }
        }

        if rule_count == 0 {
            rules.remove_empty_list(&mut text);
        }
        if lost.len() > known {
            return Some(text);
        }
    }
    None
}

fn cells_of<'a>(board: &str, layout: &'a Layout) -> Option<&'a Cells> {
    Some(find_board(layout.components(), board).ok()?.cells()?)
}

/// The names for those cells of `name` that the board has `now`.
fn what_is_left(
    name: Located<CellName>,
    now: &Cells,
    before: Option<&Cells>,
    lost: &mut Vec<String>,
) -> Option<Vec<Value>> {
    let written = match &name.value {
        CellName::Text(text) => Value::from(text),
        CellName::RowAndColumn(cell) => row_and_column(*cell),
    };
    let alone = Addresses { names: vec![name] };
    if alone.resolve(now).is_ok() {
        return Some(vec![written]);
    }
    if !written.as_str().is_some_and(|text| text.contains(':')) {
        lost.push(written.as_str().map_or(written.to_string(), str::to_owned));
        return Some(Vec::new());
    }

    let before = before?;
    let mut left = Vec::new();
    for label in alone
        .resolve(before)
        .ok()?
        .into_iter()
        .map(|cell| before.label(cell))
    {
        match Addresses::find_one(&label, now) {
            Ok(cell) => left.push(name_of(cell, now)),
            Err(_) => lost.push(label),
        }
    }
    Some(left)
}
