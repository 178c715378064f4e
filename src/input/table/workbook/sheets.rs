//! Choosing the sheet of a workbook that holds the cards.

use super::archive::unreadable;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, listed};
use crate::input::table::cell::Line;
use crate::input::table::columns::name_key;
use crate::input::table::header::find_header;
use crate::input::table::record::needs_no_column;
use crate::input::toml::Located;

/// A workbook of either kind.
pub(super) trait Workbook {
    /// The tabs of the sheets that have anything on them.
    fn tabs(&self) -> Vec<Tab>;

    /// The lines of the sheet that has this `index` among the tabs.
    fn lines(&mut self, index: usize) -> Result<Vec<Line>>;
}

/// A sheet as its workbook lists it.
#[derive(Clone)]
pub(super) struct Tab {
    pub name: String,
    pub is_hidden: bool,
}

/// What a layout says about the sheet that it needs.
pub(in crate::input::table) struct SheetRequest<'a> {
    /// The workbook's path, as the layout writes it.
    pub path: &'a Located<String>,
    /// The sheet's name, if the layout gives one.
    pub sheet: Option<&'a Located<String>>,
    /// The columns that the layout uses.
    pub wanted: &'a [String],
}

/// The sheet that the cards are made from.
pub(in crate::input::table) struct ChosenSheet {
    pub name: String,
    pub lines: Vec<Line>,
}

/// The sheet that the layout names; or else the first visible one that has all the wanted columns,
/// with a warning if another may be meant.
pub(super) fn choose_sheet(
    mut workbook: impl Workbook,
    request: &SheetRequest,
    report: &mut Report,
) -> Result<ChosenSheet> {
    let tabs = workbook.tabs();
    let Some(name) = request.sheet else {
        return choose_by_columns(workbook, &tabs, request, report);
    };

    match tabs
        .iter()
        .position(|tab| name_key(&tab.name) == name_key(name))
    {
        Some(index) => read_sheet(&mut workbook, &tabs, index),
        None => Err(no_such_sheet(request.path, name, &tabs)),
    }
}

fn choose_by_columns(
    mut workbook: impl Workbook,
    tabs: &[Tab],
    request: &SheetRequest,
    report: &mut Report,
) -> Result<ChosenSheet> {
    let candidates = candidate_indices(tabs);
    let first = match candidates[..] {
        [] => {
            return Err(unreadable(
                request.path,
                "it has no sheet with anything on it",
            ));
        }
        [only] => return read_sheet(&mut workbook, tabs, only),
        [first, ..] => first,
    };
    let names: Vec<&str> = candidates.iter().map(|&index| &*tabs[index].name).collect();

    // Sheets are read one by one, and no further than the second that suits.
    let mut suited = candidates
        .iter()
        .filter_map(|&index| read_sheet(&mut workbook, tabs, index).ok())
        .filter(|sheet| has_columns(&sheet.lines, request.wanted));

    let Some(chosen) = suited.next() else {
        report.add(several_sheets(request.path, names[0], &names));
        return read_sheet(&mut workbook, tabs, first);
    };
    if chosen.name != names[0] || suited.next().is_some() {
        report.add(several_sheets(request.path, &chosen.name, &names));
    }
    Ok(chosen)
}

/// The indices of the visible sheets, or of all if every one is hidden.
fn candidate_indices(tabs: &[Tab]) -> Vec<usize> {
    let are_all_hidden = tabs.iter().all(|tab| tab.is_hidden);
    (0..tabs.len())
        .filter(|&index| are_all_hidden || !tabs[index].is_hidden)
        .collect()
}

fn read_sheet(workbook: &mut impl Workbook, tabs: &[Tab], index: usize) -> Result<ChosenSheet> {
    Ok(ChosenSheet {
        name: tabs[index].name.clone(),
        lines: workbook.lines(index)?,
    })
}

fn has_columns(lines: &[Line], wanted: &[String]) -> bool {
    let needed = wanted.iter().filter(|name| !needs_no_column(name)).count();
    find_header(lines, wanted).wanted_count >= needed
}

fn no_such_sheet(path: &str, name: &Located<String>, tabs: &[Tab]) -> Diagnostic {
    let names: Vec<&str> = tabs.iter().map(|tab| &*tab.name).collect();

    let message = format!("{path} has no sheet \"{}\" with anything on it", name.value);
    Diagnostic::error(Code::UnknownName, message)
        .at(&name.place)
        .suggest(name, &names, "sheets")
}

fn several_sheets(path: &Located<String>, chosen: &str, names: &[&str]) -> Diagnostic {
    let message = format!(
        "{} has several sheets, and \"{chosen}\" is used",
        path.value
    );
    Diagnostic::warning(Code::SeveralSheets, message)
        .at(&path.place)
        .hint(format!(
            "choose with sheet = \"…\": {}",
            listed(names, "or")
        ))
}
