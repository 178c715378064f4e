//! `cards`: the layout for a folder of finished pictures, or for the cards on someone's sheets.
//!
//! All that is guessed here becomes the value of a key, so a layout can say the same.

mod find_backs;
mod from_folder;
mod from_sheets;
mod request;
mod sizes;

use std::path::Path;
use std::sync::Arc;

pub(crate) use request::CardsRequest;

use super::made_tree::{length, list, table, text};
use crate::artwork::ImageCache;
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::design::component::Component;
use crate::design::deck::finished::Decision;
use crate::design::layout::{Layout, LoadOptions, TrackedWorld, load_tree};
use crate::input::disk::folder_of;
use crate::model::text::Fonts;

const FLAGS_FOR_FOLDERS: [&str; 2] = ["plain-names", "keep-corners"];
const FLAGS_FOR_SHEETS: [&str; 8] = [
    "rows",
    "columns",
    "pages",
    "offset",
    "source-gap",
    "source-backs",
    "offset-of-backs",
    "keep-empty",
];

/// A layout that is built like any other, and the guesses behind it.
pub(crate) struct CardsLayout {
    pub layout: Layout,
    guesses: Vec<Decision>,
}

impl CardsLayout {
    /// All that has been guessed. Asked after a build, it reads no picture again.
    pub fn decisions(&self) -> Vec<Decision> {
        let mut decisions = self.guesses.clone();
        let decks = self.layout.chosen().filter_map(Component::as_deck);
        for decision in decks.flat_map(|deck| deck.decisions(&self.layout.images)) {
            if !decisions.contains(&decision) {
                decisions.push(decision);
            }
        }
        decisions
    }
}

pub(crate) fn cards_layout(
    world: Arc<dyn TrackedWorld>,
    request: &CardsRequest,
    options: &LoadOptions,
) -> Result<CardsLayout, Error> {
    let path = request.path;
    let is_pattern = !path.exists() && path.to_string_lossy().contains(['*', '?']);
    let is_sheets = !path.is_dir() && !is_pattern && (path.exists() || path.extension().is_some());
    refuse_idle_flags(request, is_sheets)?;

    let mut guesses = Vec::new();
    let images = ImageCache::new(world.clone(), Arc::new(Fonts::bundled()));
    let decks = if is_sheets {
        vec![from_sheets::deck(request, &images, &mut guesses)?]
    } else {
        from_folder::decks(request, &*world, &images, &mut guesses)?
    };
    drop(images);

    let folder = if path.is_dir() { path } else { folder_of(path) };
    let name = if is_sheets {
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    } else {
        name_of(folder)
    };
    let name = name.replace(char::is_control, " ");
    let deck_names: Vec<String> = (1..=decks.len())
        .map(|number| {
            if number == 1 {
                name.clone()
            } else {
                format!("{name}-{number}")
            }
        })
        .collect();
    let tables = deck_names.iter().zip(decks).map(|(name, mut deck)| {
        deck.keys.push((
            "size",
            list([deck.size.width, deck.size.height].map(length)),
        ));
        deck.keys
            .extend(request.node("bleed").map(|bleed| ("bleed", bleed)));
        (name.as_str(), table(deck.keys))
    });
    let root = table([("title", text(&name)), ("deck", table(tables))]);

    let mut layout = load_tree(format!("{name}-cards"), root, world, options)?;
    layout.folder = folder.to_owned();
    Ok(CardsLayout { layout, guesses })
}

/// A folder's own name, even where it is given as ".".
fn name_of(folder: &Path) -> String {
    let full_path = folder.canonicalize().unwrap_or_default();
    full_path.file_name().map_or_else(
        || "pictures".to_owned(),
        |name| name.to_string_lossy().into_owned(),
    )
}

fn refuse_idle_flags(request: &CardsRequest, is_sheets: bool) -> Result<()> {
    let (idle, other): (&[&str], _) = if is_sheets {
        (&FLAGS_FOR_FOLDERS, "a folder of pictures")
    } else {
        (&FLAGS_FOR_SHEETS, "a file of sheets")
    };
    match idle.iter().find(|flag| request.text(flag).is_some()) {
        Some(flag) => Err(
            Diagnostic::error(Code::IdleFlag, format!("--{flag} is for {other}"))
                .hint("leave it out; --paper, --gap and --backs arrange the new sheets"),
        ),
        None => Ok(()),
    }
}
