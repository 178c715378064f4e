//! The decks for a folder of pictures: one for each size of card.

use std::cmp::Reverse;

use super::request::{CardsRequest, MadeDeck};
use super::sizes::{described, sold_sizes};
use crate::artwork::{Artwork, ImageCache, ImageChoice};
use crate::base::diagnostics::{Error, Place, counted};
use crate::base::length::{Length, Size};
use crate::base::parallel;
use crate::design::deck::finished::{Decision, FilesKeys, KnownCard, Trim, list_cards, lying_like};
use crate::design::deck::{POKER, named_sizes};
use crate::engine::jobs::made_tree::{list, literal, node, table};
use crate::input::toml::{NonNegative, Reader, Value};
use crate::input::world::World;

/// A picture that states a lower resolution than this has just been saved for a screen.
const LEAST_PRINT_DPI: f64 = 150.0;
/// A picture that states a larger size than this is no card at that size.
const LARGEST_CARD: Size = Size::from_mm(210.0, 210.0);

pub(super) fn decks(
    request: &CardsRequest,
    world: &dyn World,
    images: &ImageCache,
    decisions: &mut Vec<Decision>,
) -> Result<Vec<MadeDeck>, Error> {
    let mut keys = request.keys(&["back", "own-bleed", "keep-corners"]);
    keys.push(("path", literal(&request.path.to_string_lossy())));
    keys.push((
        "read-names",
        node(Value::Bool(request.text("plain-names").is_none())),
    ));
    let files = table(keys);
    let deck = |size| MadeDeck {
        size,
        keys: vec![("files", files.clone())],
    };
    if let Some(size) = request.size()? {
        return Ok(vec![deck(size)]);
    }

    let files_keys: FilesKeys = Reader::default().read(&files)?;
    let cards = list_cards(&files_keys, world)?.cards;
    let own_bleed = files_keys.own_bleed.map(NonNegative::length);
    let known = [named_sizes(), sold_sizes()];
    let sizes = parallel::map(&cards, |card| {
        let artwork = images
            .get(&card.front, &ImageChoice::WHOLE, &Place::Nowhere)
            .ok()?;
        guess_size(&artwork, own_bleed, &known)
    });

    let groups = group_by_size(&sizes);
    let words: Vec<String> = groups
        .iter()
        .map(|group| {
            format!(
                "{}, for {}",
                described(group.size),
                counted(group.rows.len(), "front")
            )
        })
        .collect();
    decisions.push(Decision::new(
        format!("Size: {}.", words.join("; ")),
        &["--size"],
    ));
    let is_divided = groups.len() > 1;
    let decks = groups.into_iter().map(|group| {
        let mut deck = deck(group.size);
        let numbers = group
            .rows
            .iter()
            .map(|&row| node(Value::Integer(row as i64 + 1)));
        deck.keys
            .extend(is_divided.then(|| ("filter", table([("card.number", list(numbers))]))));
        deck
    });
    Ok(decks.collect())
}

/// The size of card that a picture was made for, if anything tells. `known` has lists of sizes, of
/// which the first is the likeliest.
fn guess_size(artwork: &Artwork, own_bleed: Option<Length>, known: &[Vec<Size>]) -> Option<Size> {
    let suits = |size: &Size| Trim::new(artwork, *size, own_bleed).cropped.is_none();
    let exact = known
        .iter()
        .find_map(|sizes| KnownCard::of_picture(artwork, sizes));
    let exact = exact.filter(|card| {
        own_bleed.is_none_or(|bleed| (bleed - card.bleed).abs() < Length::from_mm(0.5))
    });

    let is_for_print = artwork
        .pixels
        .is_none_or(|pixels| pixels.width / artwork.size.width.inches() >= LEAST_PRINT_DPI);
    let stated = (artwork.has_size && is_for_print && artwork.size.fits(LARGEST_CARD))
        .then(|| artwork.size.grown(-own_bleed.unwrap_or_default()));
    let stated = stated.filter(|size| size.width.min(size.height) > Length::ZERO);

    let candidates = [exact.map(|card| card.size), stated, Some(POKER)]
        .into_iter()
        .flatten()
        .chain(named_sizes());
    candidates
        .map(|size| lying_like(size, artwork.size))
        .find(suits)
}

/// The cards of one size.
struct SizeGroup {
    size: Size,
    rows: Vec<usize>,
}

/// The largest group comes first, and takes the rows whose size nothing tells. Cards that differ only
/// in the way that they lie, or by a few pixels, are one group.
fn group_by_size(sizes: &[Option<Size>]) -> Vec<SizeGroup> {
    const NEARLY: Length = Length::from_mm(1.0);
    let mut groups: Vec<SizeGroup> = Vec::new();
    let mut unknown = Vec::new();
    for (row, size) in sizes.iter().enumerate() {
        let Some(size) = *size else {
            unknown.push(row);
            continue;
        };
        let is_alike =
            |group: &&mut SizeGroup| lying_like(size, group.size).is_near(group.size, NEARLY);
        match groups.iter_mut().find(is_alike) {
            Some(group) => group.rows.push(row),
            None => groups.push(SizeGroup {
                size,
                rows: vec![row],
            }),
        }
    }
    groups.sort_by_key(|group| Reverse(group.rows.len()));
    match groups.first_mut() {
        Some(largest) => largest.rows.extend(unknown),
        None => groups.push(SizeGroup {
            size: POKER,
            rows: unknown,
        }),
    }
    groups
}
