//! `pull`: new bytes for a layout's data files, once they have proved to be the data that it needs.

mod address;
mod difference;

use std::path::{Component, Path, PathBuf};

use serde::Serialize;

use self::address::download_address;
use self::difference::Difference;
use crate::base::diagnostics::{Code, Diagnostic, Error, Located, Report, Result, listed};
use crate::base::limits;
use crate::design::deck::{DataSource, short_name};
use crate::design::layout::{LoadOptions, read_data_sources};
use crate::engine::origin::Origin;
use crate::engine::output::files::RenewedFile;
use crate::input::disk::{DiskWorld, folder_of};
use crate::input::table::{Table, needs_no_column};
use crate::input::world::World;

/// A layout from someone else must not be able to replace any other kind of file.
const DATA_ENDINGS: [&str; 8] = [
    "csv", "tsv", "txt", "json", "jsonl", "ndjson", "xlsx", "ods",
];
/// Whether an answer is a web page shows within this many bytes.
const PAGE_OPENING_BYTES: usize = 512;

/// Gives the bytes at an address.
pub(crate) type Download<'a> = dyn Fn(&str) -> Result<Vec<u8>> + 'a;

/// What a pull has fetched.
#[derive(Default)]
pub(crate) struct Pulled {
    /// The files whose bytes are new.
    pub files: Vec<RenewedFile>,
    pub tables: Vec<PulledTable>,
}

/// One data file, or one sheet of it.
#[derive(Serialize)]
pub(crate) struct PulledTable {
    file: String,
    sheet: Option<String>,
    /// Whether the file is replaced.
    written: bool,
    #[serde(flatten)]
    difference: Difference,
}

impl Pulled {
    /// What has changed, in words.
    pub fn lines(&self) -> Vec<String> {
        let lines_of = |table: &PulledTable| match &table.sheet {
            Some(sheet) => table.difference.lines(&format!("{}[{sheet}]", table.file)),
            None => table.difference.lines(&table.file),
        };
        self.tables.iter().flat_map(lines_of).collect()
    }
}

/// Fetches each file that has a `source`. If any is at fault, none is given.
pub(crate) fn pull(
    origin: &Origin,
    options: &LoadOptions,
    download: &Download,
) -> Result<Pulled, Error> {
    let sources = read_data_sources(&origin.path, &origin.read()?, options)?;
    let world = &*origin.world;
    let mut pulled = Pulled::default();
    let mut report = Report::default();
    for (source, link) in files_to_renew(&sources, &options.only, world)? {
        let path = world.locate(&source.path);
        let readers: Vec<&DataSource> = sources
            .iter()
            .filter(|other| world.locate(&other.path) == path)
            .collect();
        let ending = check_target(&path, origin).map_err(|error| error.at(&source.path.place))?;

        let outcome = download_address(link, &ending)
            .and_then(|address| download(&address))
            .and_then(|bytes| renew(path, bytes, &readers, world, &mut pulled));
        report
            .check(outcome.map_err(|error| error.at(&link.place).note("no file has been changed")));
    }
    report.conclude(false)?;
    Ok(pulled)
}

/// For each file with an address, the first of the decks in `only` that gives it, and that address.
fn files_to_renew<'a>(
    sources: &'a [DataSource],
    only: &[String],
    world: &dyn World,
) -> Result<Vec<(&'a DataSource, &'a Located<String>)>> {
    let linked: Vec<_> = sources
        .iter()
        .filter_map(|source| Some((source, source.address.as_ref()?)))
        .collect();
    let names: Vec<&str> = linked.iter().map(|(source, _)| &*source.deck).collect();
    if names.is_empty() {
        return Err(no_source());
    }
    if let Some(name) = only.iter().find(|name| !names.contains(&name.as_str())) {
        let error = Diagnostic::error(
            Code::UnknownName,
            format!("no deck called \"{name}\" has a source"),
        );
        return Err(error.suggest(name, &names, "decks with a source"));
    }

    let mut files: Vec<(&DataSource, &Located<String>)> = Vec::new();
    for (source, link) in linked {
        let is_chosen = only.is_empty() || only.iter().any(|name| **name == *source.deck);
        match files
            .iter()
            .find(|(other, _)| world.locate(&other.path) == world.locate(&source.path))
        {
            Some((_, other)) if other.trim() != link.trim() => {
                return Err(two_sources(&source.path, other).at(&link.place));
            }
            None if is_chosen => files.push((source, link)),
            _ => {}
        }
    }
    Ok(files)
}

/// Fails unless `path` leads to a data file inside the layout's folder. Gives its ending.
fn check_target(path: &Path, origin: &Origin) -> Result<String> {
    let folder = folder_of(&origin.path);
    let inside = path.strip_prefix(origin.world.locate("")).unwrap_or(path);
    // Above a folder that is not there yet, no link can be followed to see where ".." leads.
    let goes_up = inside.components().any(|step| step == Component::ParentDir);
    let world = DiskWorld::on_disk(folder).within(Some(folder))?;
    let is_outside = world
        .read_path(path, &limits::DATA_BYTES)
        .is_err_and(|error| error.kind() == Code::OutsideRoot);
    if goes_up || is_outside {
        let message = format!(
            "{} is outside the layout's folder, where pull writes nothing",
            path.display()
        );
        return Err(Diagnostic::error(Code::OutsideRoot, message)
            .hint("give data a file beside the layout, or in a folder there"));
    }

    let ending_of = |path: &Path| {
        path.extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    };
    let real_path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let is_layout = origin
        .path
        .canonicalize()
        .is_ok_and(|layout| layout == real_path);
    let is_hidden = inside.components().any(
        |step| matches!(step, Component::Normal(name) if name.as_encoded_bytes().starts_with(b".")),
    );
    if is_layout || is_hidden || !DATA_ENDINGS.contains(&&*ending_of(&real_path)) {
        let message = format!(
            "{} is not named like a data file, and pull writes no other",
            path.display()
        );
        return Err(Diagnostic::error(Code::BadSource, message).hint(format!(
            "give data a name that is not hidden, and ends in {}",
            listed(DATA_ENDINGS.map(|ending| format!(".{ending}")), "or")
        )));
    }
    Ok(ending_of(path))
}

/// Adds the file at `path` to `pulled`, if its new `bytes` serve all the decks that read it.
fn renew(
    path: PathBuf,
    bytes: Vec<u8>,
    readers: &[&DataSource],
    world: &dyn World,
    pulled: &mut Pulled,
) -> Result<()> {
    if is_web_page(&bytes) {
        return Err(web_page());
    }
    let old_bytes = match world.read_path(&path, &limits::DATA_BYTES) {
        Ok(bytes) => Some(bytes),
        Err(error) if error.kind() == Code::MissingFile => None,
        Err(error) => return Err(error),
    };
    let written = old_bytes.as_deref() != Some(&bytes);

    for source in readers {
        let read = |bytes: &[u8]| {
            Table::of_bytes(
                bytes,
                &source.path,
                source.sheet.as_ref(),
                &source.wanted,
                world,
                &mut Report::default(),
            )
        };
        let new = read(&bytes).map_err(|error| not_data(&error))?;
        let old = old_bytes.as_deref().and_then(|bytes| read(bytes).ok());
        let lacks = |name: &&String| !needs_no_column(name) && !new.has_column(name);
        let lacking: Vec<&String> = source.wanted.iter().filter(lacks).collect();
        if !lacking.is_empty() {
            return Err(lacks_columns(source, &lacking, &new));
        }

        let file = path.display().to_string();
        let sheet = source.sheet.as_ref().map(|sheet| sheet.value.clone());
        if !pulled
            .tables
            .iter()
            .any(|table| table.file == file && table.sheet == sheet)
        {
            pulled.tables.push(PulledTable {
                file,
                sheet,
                written,
                difference: Difference::between(old.as_ref(), &new),
            });
        }
    }
    if written {
        pulled.files.push(RenewedFile { path, bytes });
    }
    Ok(())
}

fn is_web_page(bytes: &[u8]) -> bool {
    let opening =
        String::from_utf8_lossy(&bytes[..bytes.len().min(PAGE_OPENING_BYTES)]).to_lowercase();
    let starts_with_tag = opening
        .trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n'])
        .starts_with('<');
    starts_with_tag
        && ["<!doctype", "<html", "<head", "<body", "<script", "<meta"]
            .iter()
            .any(|tag| opening.contains(tag))
}

/// What to do about an address that only some people may open.
pub(crate) const HOW_TO_SHARE: &str = "pull cannot sign in: in Google Sheets, choose Share, and then \"Anyone with the link\"; elsewhere, use a link that downloads the file itself";

fn web_page() -> Diagnostic {
    Diagnostic::error(
        Code::PullFailed,
        "the answer is a web page, such as one to sign in, and not the data",
    )
    .hint(HOW_TO_SHARE)
}

fn not_data(cause: &Diagnostic) -> Diagnostic {
    let message = format!("the answer cannot be used: {}", cause.message());
    let error = Diagnostic::error(Code::PullFailed, message)
        .hint("open the link in a browser, and see that it is the right sheet and tab");
    cause.hints().fold(error, Diagnostic::hint)
}

fn lacks_columns(source: &DataSource, lacking: &[&String], new: &Table) -> Diagnostic {
    const MOST_NAMED: usize = 12;
    let names = listed(lacking.iter().map(|name| format!("\"{name}\"")), "or");
    let found = new.column_names().take(MOST_NAMED).map(short_name);
    Diagnostic::error(Code::PullFailed, format!("the answer has no column {names}, which \"{}\" uses", source.deck))
        .note(format!("its columns include {}", listed(found, "and")))
        .hint("copy the link while the right tab is open; if a column has a new name, use that in the layout first")
}

fn no_source() -> Diagnostic {
    Diagnostic::error(
        Code::MissingKey,
        "no deck has both data and a source to pull it from",
    )
    .hint("beside data = \"cards.csv\", add source = \"https://…\" with the sheet's link")
}

fn two_sources(file: &str, other: &Located<String>) -> Diagnostic {
    Diagnostic::error(
        Code::ConflictingKeys,
        format!("{file} has two different sources"),
    )
    .note(format!("the other is at {}", other.place))
    .hint("give each source a data file of its own")
}
