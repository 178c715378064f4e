//! Decks whose cards are pictures already: `files`, one picture for each card, and `slice`, which
//! cuts them from the pages of a PDF. Either gives the deck its rows, and each row its faces.

mod block;
mod card;
mod decision;
mod edges;
mod file_name;
pub(crate) mod find_block;
mod folder;
mod keys;
mod listing;
mod picture;
mod sheet;
mod slice;
mod trim;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

pub(crate) use block::{Block, leaves};
pub(crate) use card::SidePictures;
pub(crate) use decision::Decision;
pub(crate) use keys::{BackPages, FilesKey, FilesKeys, SliceKeys};
pub(crate) use listing::list_cards;
pub(crate) use picture::FaceArea;
pub(crate) use sheet::{Sheet, page_numbers};
pub(crate) use slice::point_of;
pub(crate) use trim::{KnownCard, Trim, lying_like};

use self::card::FinishedCard;
use self::decision::in_brief;
use self::folder::stem_of;
use self::picture::{FacePicture, PictureFile};
use crate::artwork::{ImageCache, ImageChoice};
use crate::base::diagnostics::{Located, Report, Result, counted};
use crate::base::length::{Length, Size};
use crate::design::element::{Element, Parts};
use crate::design::sources::Sources;
use crate::input::table::{ListedRow, Table, name_key};
use crate::input::toml::NonNegative;
use crate::model::side::Side;

/// The columns that give a picture's path, and the count in its name.
const FILE_COLUMN: &str = "file";
pub(super) const COPIES_COLUMN: &str = "copies";

/// The pictures of each row of a deck.
pub(super) struct Finished {
    cards: Vec<FinishedCard>,
    decisions: Vec<Decision>,
}

impl Finished {
    pub fn from_files(
        keys: &Located<FilesKey>,
        sources: Sources,
        report: &mut Report,
    ) -> Result<(Finished, Table)> {
        let (FilesKey(keys), place) = (&keys.value, &keys.place);
        let listing = list_cards(keys, sources.world)?;
        report.extend(listing.doubts.into_iter().map(|doubt| doubt.at(place)));

        let mut pictures: HashMap<String, Arc<FacePicture>> = HashMap::new();
        let mut picture = |path: &String| {
            let file = || {
                PictureFile::new(
                    path,
                    place,
                    keys.own_bleed.map(NonNegative::length),
                    keys.keep_corners == Some(true),
                )
            };
            pictures
                .entry(path.clone())
                .or_insert_with(|| Arc::new(FacePicture::File(file())))
                .clone()
        };
        let cards = listing.cards.iter().map(|card| FinishedCard {
            front: picture(&card.front),
            back: card.back.as_ref().map(&mut picture),
        });
        let finished = Finished {
            cards: cards.collect(),
            decisions: listing.decisions,
        };

        let rows = listing.cards.into_iter().map(|card| ListedRow {
            texts: [
                card.front.clone(),
                stem_of(&card.front).to_owned(),
                card.copies.to_string(),
            ],
            name: card.name,
        });
        Ok((
            finished,
            Table::listed([FILE_COLUMN, "stem", COPIES_COLUMN], rows, place),
        ))
    }

    /// Cuts out cards of this `size`.
    pub fn from_slice(
        keys: &Located<SliceKeys>,
        size: Size,
        sources: Sources,
        report: &mut Report,
    ) -> Result<(Finished, Table)> {
        let sliced = slice::slice(keys, &keys.place, size, sources.images, report)?;
        let table = Table::listed(slice::COLUMNS, sliced.rows.into_iter(), &keys.place);
        Ok((
            Finished {
                cards: sliced.cards,
                decisions: sliced.decisions,
            },
            table,
        ))
    }

    pub fn has_backs(&self) -> bool {
        self.cards.iter().any(|card| card.back.is_some())
    }

    /// The pictures that lie under the `elements` of one side. A front that places `{file}` itself has none.
    pub fn pictures(
        &self,
        side: Side,
        elements: &[Element],
        parts: &Parts,
    ) -> Option<SidePictures<'_>> {
        let places_file = |element: &Element| {
            !element.is_text()
                && element
                    .needs(parts)
                    .free_names()
                    .any(|name| name_key(name) == FILE_COLUMN)
        };
        let is_placed = side == Side::Front && elements.iter().any(places_file);
        (!is_placed).then_some(SidePictures {
            cards: &self.cards,
            side,
        })
    }

    /// What has been guessed about the pictures of these `rows`, on cards of this `size`.
    pub fn decisions(&self, rows: &[usize], size: Size, images: &ImageCache) -> Vec<Decision> {
        let faces = rows
            .iter()
            .flat_map(|&row| [Side::Front, Side::Back].map(|side| self.cards[row].on(side)));
        let mut seen = BTreeSet::new();
        let mut by_bleed: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        let (mut turned, mut rounded) = (Vec::new(), Vec::new());
        for face in faces.flatten() {
            if let FacePicture::File(picture) = face
                && seen.insert(&picture.file.value)
                && let Ok(artwork) =
                    images.get(&picture.file, &ImageChoice::WHOLE, &picture.file.place)
            {
                let name = picture.file.as_str();
                let trim = Trim::new(&artwork, size, picture.own_bleed);
                if picture.own_bleed.is_none() {
                    let bleed = if trim.bleed == Length::ZERO {
                        "none".to_owned()
                    } else {
                        trim.bleed.to_string()
                    };
                    by_bleed.entry(bleed).or_default().push(name);
                }
                turned.extend(trim.is_turned.then_some(name));
                rounded.extend(picture.filled(&artwork).map(|_| name));
            }
        }

        let mut decisions = self.decisions.clone();
        if !by_bleed.is_empty() {
            let which = |names: &[&str]| {
                if by_bleed.len() == 1 {
                    counted(names.len(), "picture")
                } else {
                    in_brief(names)
                }
            };
            let groups: Vec<String> = by_bleed
                .iter()
                .map(|(bleed, names)| format!("{bleed} in {}", which(names)))
                .collect();
            decisions.push(Decision::new(
                format!("Bleed of their own: {}.", groups.join("; ")),
                &["--own-bleed"],
            ));
        }
        if !turned.is_empty() {
            decisions.push(Decision::new(
                format!("Turned to lie as the cards do: {}.", in_brief(&turned)),
                &["--size"],
            ));
        }
        if !rounded.is_empty() {
            decisions.push(Decision::new(
                format!(
                    "See-through corners, filled from the edge: {}.",
                    in_brief(&rounded)
                ),
                &["--keep-corners"],
            ));
        }
        decisions
    }
}
