//! Finding the objects of a JSON file that are its rows.

use serde_json::value::RawValue;

use super::document::Document;
use super::value::{Member, Opened, is_object};
use crate::base::diagnostics::{Code, Diagnostic, Located, Result};
use crate::input::table::columns::name_key;

/// The objects that are rows. `sheet` chooses among several lists, as it does in a workbook.
pub(super) fn records<'a>(
    document: &'a Document,
    sheet: Option<&Located<String>>,
    wanted: &[String],
) -> Result<Vec<&'a RawValue>> {
    let mut records = document.values()?;
    if let [only] = records[..] {
        match document.open(only)? {
            Opened::Object(members) if sheet.is_some() || !is_reached_into(&members, wanted) => {
                if let Some(items) = chosen_list(document, &members, sheet)? {
                    return Ok(items);
                }
            }
            Opened::List(items) => records = items,
            _ => {}
        }
    }
    if let Some(sheet) = sheet {
        return Err(no_lists(&document.name).at(&sheet.place));
    }
    match records.iter().find(|record| !is_object(record)) {
        Some(stray) => Err(not_an_object().at(&document.place_of(stray))),
        None => Ok(records),
    }
}

/// Whether the layout uses a name such as `{attacks.name}` that leads into an object. That object is
/// then the only row, and no wrapper round a list of rows.
fn is_reached_into(members: &[Member], wanted: &[String]) -> bool {
    let has = |name: &String| {
        let outermost = name_key(name.split('.').next().unwrap_or_default());
        members
            .iter()
            .any(|member| name_key(&member.key) == outermost)
    };
    wanted.iter().any(|name| name.contains('.') && has(name))
}

/// The list of objects under one key of the outermost object, as in `{ "cards": [ … ] }`.
fn chosen_list<'a>(
    document: &Document,
    members: &[Member<'a>],
    sheet: Option<&Located<String>>,
) -> Result<Option<Vec<&'a RawValue>>> {
    let mut lists = Vec::new();
    for Member { key, value } in members {
        if let Opened::List(items) = document.open(value)?
            && !items.is_empty()
            && items.iter().all(|item| is_object(item))
        {
            lists.push((key.as_str(), items));
        }
    }
    let names: Vec<&str> = lists.iter().map(|(name, _)| *name).collect();

    let Some(sheet) = sheet else {
        if names.len() > 1 {
            return Err(several_lists(&document.name, &names));
        }
        if names.is_empty()
            && members.len() > 1
            && members.iter().all(|member| is_object(member.value))
        {
            return Err(keyed_objects(&document.name).at(&document.place_of(members[0].value)));
        }
        return Ok(lists.pop().map(|(_, items)| items));
    };
    match lists
        .into_iter()
        .find(|(name, _)| name_key(name) == name_key(sheet))
    {
        Some((_, items)) => Ok(Some(items)),
        None => {
            let message = format!("{} has no list \"{}\"", document.name, sheet.value);
            Err(Diagnostic::error(Code::UnknownName, message)
                .at(&sheet.place)
                .suggest(sheet, &names, "lists"))
        }
    }
}

fn several_lists(file: &str, names: &[&str]) -> Diagnostic {
    Diagnostic::error(
        Code::SeveralSheets,
        format!("{file} holds several lists: {}", names.join(", ")),
    )
    .hint(format!("choose one, as in sheet = \"{}\"", names[0]))
}

fn no_lists(file: &str) -> Diagnostic {
    Diagnostic::error(
        Code::MisplacedKey,
        format!("{file} has no named lists to choose from"),
    )
    .hint("remove sheet")
}

fn keyed_objects(file: &str) -> Diagnostic {
    Diagnostic::error(
        Code::BadData,
        format!("{file} holds an object of objects, not a list"),
    )
    .hint("write the cards as [{ \"name\": \"Imp\" }, { \"name\": \"Orc\" }]")
}

fn not_an_object() -> Diagnostic {
    Diagnostic::error(Code::BadData, "this row is not an object")
        .hint("write each row as { \"name\": \"Imp\", \"cost\": 2 }")
}
