//! From a list of pictures to cards, each with its back and its copies.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use super::decision::{Decision, in_brief};
use super::file_name::{FileName, side_named};
use super::folder::{Found, stem_of};
use super::keys::FilesKeys;
use crate::base::diagnostics::{Code, Diagnostic, Result, counted};
use crate::base::limits;
use crate::input::world::World;
use crate::model::side::Side;

/// A back that is called one of these, beside the word for a back, belongs to the whole deck.
const WORDS_FOR_ALL: [&str; 7] = ["", "card", "cards", "deck", "default", "common", "all"];
/// The value of `back` that leaves all backs out.
pub(super) const NO_BACK: &str = "none";

/// The cards that `files` gives.
#[derive(Default)]
pub(crate) struct Listing {
    pub cards: Vec<ListedCard>,
    pub(super) decisions: Vec<Decision>,
    pub(super) doubts: Vec<Diagnostic>,
}

pub(crate) struct ListedCard {
    pub front: String,
    pub(super) back: Option<String>,
    pub(super) name: String,
    pub(super) copies: usize,
}

/// A picture, and what its name tells.
struct Named {
    path: String,
    name: FileName,
    key: String,
}

impl Named {
    fn new(path: String, reads_name: bool) -> Named {
        let stem = stem_of(&path);
        let mut name = FileName {
            card: stem.to_owned(),
            ..FileName::default()
        };
        if reads_name {
            let folder = Path::new(&path)
                .parent()
                .and_then(Path::file_name)
                .unwrap_or_default();
            name = FileName::parse(stem);
            name.side = name.side.or_else(|| side_named(&folder.to_string_lossy()));
        }
        Named {
            key: name.key(),
            name,
            path,
        }
    }

    fn is_back(&self) -> bool {
        self.name.side == Some(Side::Back)
    }

    /// Its key and each start of that in whole words, the longest first. `spells-back` is the back of
    /// `spells-003-Imp`.
    fn families(&self) -> impl Iterator<Item = &str> {
        let starts = self
            .key
            .rmatch_indices(' ')
            .map(|(end, _)| &self.key[..end]);
        [self.key.as_str()].into_iter().chain(starts)
    }
}

pub(crate) fn list_cards(keys: &FilesKeys, world: &dyn World) -> Result<Listing> {
    let found = Found::at(&keys.path, world)?;
    let mut listing = Listing::default();
    listing.doubts.extend(found.foreign_pictures());
    let reads_names = keys.read_names.unwrap_or(found.is_folder);
    if keys.read_names.is_none() && !reads_names {
        listing.doubts.extend(names_not_read(&found.pictures));
    }
    if !found.others.is_empty() {
        listing.decisions.push(Decision::new(
            format!("Passed over: {}.", in_brief(&found.others)),
            &[],
        ));
    }

    let given_back = keys.back.as_deref();
    let full_path = |path: &str| world.locate(path).canonicalize().ok();
    let back_path = given_back.and_then(full_path);
    let pictures = found
        .pictures
        .into_iter()
        .filter(|path| back_path.is_none() || full_path(path) != back_path);
    let pictures: Vec<Named> = pictures.map(|path| Named::new(path, reads_names)).collect();
    listing.pair(&pictures, given_back);

    if listing.cards.is_empty() {
        return Err(only_backs(&keys.path));
    }
    if let Some(card) = listing
        .cards
        .iter()
        .find(|card| card.copies > limits::COPIES)
    {
        return Err(too_many_copies(card));
    }
    if reads_names {
        listing.tell_of_names();
    }
    Ok(listing)
}

impl Listing {
    /// Makes a card of each front. `given_back` takes the place of any back that all would share.
    fn pair(&mut self, pictures: &[Named], given_back: Option<&str>) {
        let fronts = pictures.iter().filter(|picture| !picture.is_back());
        let families: HashSet<&str> = fronts.flat_map(Named::families).collect();

        let mut backs: HashMap<&str, &Named> = HashMap::new();
        let mut without_front = Vec::new();
        for back in pictures.iter().filter(|picture| picture.is_back()) {
            let family = match &*back.key {
                key if families.contains(key) => key,
                key if WORDS_FOR_ALL.contains(&key) => "",
                _ => {
                    without_front.push(back);
                    continue;
                }
            };
            match backs.get(family) {
                Some(first) => self.doubts.push(two_backs(&first.path, &back.path)),
                None => _ = backs.insert(family, back),
            }
        }

        // One with a count is a card that happens to be called so, such as "Strike back x2".
        let uncounted: Vec<&Named> = without_front
            .iter()
            .copied()
            .filter(|back| back.name.copies.is_none())
            .collect();
        if let ([only], true, None) = (&uncounted[..], backs.is_empty(), given_back) {
            self.doubts.push(taken_as_back(&only.path));
            backs.insert("", only);
            without_front.retain(|other| other.path != only.path);
        } else {
            self.doubts
                .extend(uncounted.iter().map(|back| taken_as_card(&back.path)));
        }

        let back_for_all = given_back.or(backs.get("").map(|back| &*back.path));
        for picture in pictures {
            if picture.is_back() && !without_front.iter().any(|card| card.path == picture.path) {
                continue;
            }
            let own_back = picture
                .families()
                .filter(|family| !family.is_empty())
                .find_map(|family| backs.get(family));
            let back = own_back.map(|back| &*back.path).or(back_for_all);
            let counted_back = own_back.filter(|back| back.key == picture.key);
            let has_short_name = !picture.is_back() && !picture.key.is_empty();
            self.cards.push(ListedCard {
                front: picture.path.clone(),
                back: back
                    .filter(|_| given_back != Some(NO_BACK))
                    .map(str::to_owned),
                name: if has_short_name {
                    &picture.name.card
                } else {
                    stem_of(&picture.path)
                }
                .to_owned(),
                copies: picture
                    .name
                    .copies
                    .or(counted_back.and_then(|back| back.name.copies))
                    .unwrap_or(1),
            });
        }
    }

    fn tell_of_names(&mut self) {
        let mut users: BTreeMap<Option<&str>, Vec<&str>> = BTreeMap::new();
        for card in &self.cards {
            users
                .entry(card.back.as_deref())
                .or_default()
                .push(&card.name);
        }
        let without = users.remove(&None).unwrap_or_default();
        let (own, shared): (Vec<_>, Vec<_>) =
            users.into_iter().partition(|(_, cards)| cards.len() == 1);

        let mut backs: Vec<String> = shared
            .iter()
            .map(|(back, cards)| {
                format!(
                    "{} for {}",
                    back.unwrap_or_default(),
                    counted(cards.len(), "picture")
                )
            })
            .collect();
        if let [(back, cards), others @ ..] = &own[..] {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(", and likewise for {} more", others.len())
            };
            backs.push(format!(
                "{} for {}{more}",
                back.unwrap_or_default(),
                cards[0]
            ));
        }
        if backs.is_empty() {
            backs.push("none".to_owned());
        } else if !without.is_empty() {
            backs.push(format!("none for {}", in_brief(&without)));
        }
        self.decisions.push(Decision::new(
            format!("Backs: {}.", backs.join("; ")),
            &["--back", "--plain-names"],
        ));

        let several = self.cards.iter().filter(|card| card.copies != 1);
        let several: Vec<String> = several
            .map(|card| format!("{} of {}", card.copies, card.name))
            .collect();
        if !several.is_empty() {
            self.decisions.push(Decision::new(
                format!("Copies: {}.", in_brief(&several)),
                &["--plain-names"],
            ));
        }
    }
}

fn names_not_read(pictures: &[String]) -> Option<Diagnostic> {
    let back = pictures
        .iter()
        .find(|path| FileName::parse(stem_of(path)).side == Some(Side::Back))?;
    Some(Diagnostic::advice(Code::Guessed, format!("{back} is printed as a card of its own"))
        .hint("to pair backs and read counts from names, name the folder; or write files = { path = \"…\", read-names = true }"))
}

fn two_backs(used: &str, other: &str) -> Diagnostic {
    Diagnostic::warning(
        Code::PassedOver,
        format!("{other} is passed over, as {used} is the back of the same cards"),
    )
    .hint("move one of them away")
}

fn taken_as_back(path: &str) -> Diagnostic {
    Diagnostic::advice(
        Code::Guessed,
        format!("{path} is taken to be the back of all cards"),
    )
    .hint("if it is a card, add \" x1\" to its name")
}

fn taken_as_card(path: &str) -> Diagnostic {
    Diagnostic::warning(
        Code::NoMatch,
        format!("{path} is named like a back but has no front, and is printed as a card"),
    )
    .hint("give both sides the same name, or start its fronts' names with that word, as in spell-1; if it is a card, add \" x1\" to its name")
}

fn only_backs(path: &str) -> Diagnostic {
    Diagnostic::error(Code::MissingFile, format!("{path} holds only backs"))
        .hint("put the fronts there too")
}

fn too_many_copies(card: &ListedCard) -> Diagnostic {
    Diagnostic::error(
        Code::BadCopies,
        format!("the name of {} asks for {} copies", card.front, card.copies),
    )
    .hint("rename it; or to read nothing from names, give --plain-names, or read-names = false")
}
