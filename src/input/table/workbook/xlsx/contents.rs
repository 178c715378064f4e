//! Which sheets an xlsx file has, and in which parts of its zip file they are.

use ssfmt::{DateSystem, FormatOptions};

use crate::base::diagnostics::Result;
use crate::input::table::workbook::archive::{Archive, part_key, unreadable};
use crate::input::table::workbook::sheets::Tab;
use crate::input::table::workbook::xml::{Attributes, Token};

/// What the main part of a workbook says about the whole.
#[derive(Default)]
pub(super) struct Contents {
    pub sheets: Vec<SheetEntry>,
    pub shared_strings_part: String,
    pub styles_part: String,
    /// The options for showing numbers, which say from which year dates are counted.
    pub format_options: FormatOptions,
    /// Whether the file asks for its formulas to be worked out again.
    pub awaits_recalculation: bool,
}

/// A sheet, and the name of the part that holds its cells.
pub(super) struct SheetEntry {
    pub tab: Tab,
    pub part: String,
}

/// A link from one part to another.
struct Relationship {
    id: String,
    /// A URL that says what the other part is for.
    purpose: String,
    /// The other part's full name.
    target: String,
}

impl Contents {
    pub fn read(archive: &mut Archive) -> Result<Contents> {
        let file_name = archive.file_name;
        let main_part = find_main_part(archive)?;
        let relationships = read_relationships(archive, &main_part)?;

        let (folder, _) = split_folder(&main_part);
        let mut contents = Contents {
            shared_strings_part: find_part("sharedStrings", folder, &relationships, archive),
            styles_part: find_part("styles", folder, &relationships, archive),
            ..Contents::default()
        };

        archive.scan(&main_part, |token| {
            match token {
                Token::Start("sheet", attributes) => {
                    let sheet = sheet_entry(attributes, &relationships, file_name)?;
                    contents.sheets.push(sheet);
                }
                Token::Start("calcPr", attributes) => {
                    contents.awaits_recalculation = attributes.is_true("fullCalcOnLoad");
                }
                Token::Start("workbookPr", attributes) if attributes.is_true("date1904") => {
                    contents.format_options.date_system = DateSystem::Date1904;
                }
                _ => {}
            }
            Ok(())
        })?;

        if contents.sheets.is_empty() {
            return Err(unreadable(file_name, "it has no sheets"));
        }
        Ok(contents)
    }
}

/// The name of the part that lists the sheets. It is nearly always `xl/workbook.xml`.
fn find_main_part(archive: &mut Archive) -> Result<String> {
    // The links of the file as a whole are kept like those of a part with an empty name.
    for link in read_relationships(archive, "")? {
        if link.purpose.ends_with("/relationships/officeDocument") {
            return Ok(link.target);
        }
    }
    Err(unreadable(
        archive.file_name,
        "it is a zip file with no workbook in it",
    ))
}

/// The part that the workbook links to for this `purpose`; or else the one of that name in `folder`.
fn find_part(purpose: &str, folder: &str, links: &[Relationship], archive: &Archive) -> String {
    let ending = format!("/relationships/{purpose}");

    for link in links {
        if link.purpose.ends_with(&ending) && archive.has_part(&link.target) {
            return link.target.clone();
        }
    }
    format!("{folder}{purpose}.xml")
}

/// The links that start from `part`. Those of `xl/a.xml` are in `xl/_rels/a.xml.rels`.
fn read_relationships(archive: &mut Archive, part: &str) -> Result<Vec<Relationship>> {
    let (folder, name) = split_folder(part);
    let mut relationships = Vec::new();

    archive.scan(&format!("{folder}_rels/{name}.rels"), |token| {
        if let Token::Start("Relationship", attributes) = token {
            relationships.push(Relationship {
                id: attributes.string("Id").unwrap_or_default(),
                purpose: attributes.string("Type").unwrap_or_default(),
                target: full_name(folder, &attributes.get("Target").unwrap_or_default()),
            });
        }
        Ok(())
    })?;

    Ok(relationships)
}

fn sheet_entry(
    attributes: Attributes,
    relationships: &[Relationship],
    file_name: &str,
) -> Result<SheetEntry> {
    let name = attributes.string("name").unwrap_or_default();
    let is_hidden = matches!(
        attributes.get("state").as_deref(),
        Some("hidden" | "veryHidden")
    );

    let id = attributes.get("id").unwrap_or_default();
    let Some(link) = relationships.iter().find(|link| link.id == id) else {
        return Err(unreadable(
            file_name,
            format!("its sheet \"{name}\" is missing"),
        ));
    };

    Ok(SheetEntry {
        tab: Tab { name, is_hidden },
        part: link.target.clone(),
    })
}

/// The name of the part that a link in `folder` points to. A leading slash starts from the top.
fn full_name(folder: &str, target: &str) -> String {
    let target = part_key(target);
    let start = if target.starts_with('/') { "" } else { folder };

    let mut steps = Vec::new();
    for step in start.split('/').chain(target.split('/')) {
        match step {
            "" | "." => {}
            ".." => {
                steps.pop();
            }
            name => steps.push(name),
        }
    }
    steps.join("/")
}

/// Splits a part's name after its last slash.
fn split_folder(part: &str) -> (&str, &str) {
    match part.rfind('/') {
        Some(slash) => part.split_at(slash + 1),
        None => ("", part),
    }
}
