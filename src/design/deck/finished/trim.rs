//! Where in a finished picture the card is: which way it lies, and how much bleed is round it.

use kurbo::Rect;

use crate::artwork::Artwork;
use crate::base::length::{Length, Size};
use crate::design::deck::sizes::card_sizes;
use crate::design::element::{Fit, held_bleed, likely_sizes, usual_bleeds};
use crate::geometry::plane::grown;

/// Rounding a card to whole pixels moves its edges less than this.
const ROUNDING: Length = Length::from_mm(0.1);
/// Less bleed than this, or more than the next, is not bleed but a card of other proportions.
const LEAST_BLEED: Length = Length::from_mm(1.0);
const MOST_BLEED: Length = Length::from_mm(6.5);
/// Proportions tell a bleed only roughly, so one that is this near to a usual one is that.
const NEARLY_USUAL: Length = Length::from_mm(0.4);
/// Cropping less than this from an edge goes unnoticed, as cuts stray as far.
const UNNOTICED: Length = Length::from_mm(0.75);
/// Sides that differ by less than this share are those of a square.
const NEARLY_SQUARE: f64 = 0.03;

/// How one picture lies on a card.
pub(crate) struct Trim {
    /// Whether the picture is wide and the card high, or the other way round.
    pub is_turned: bool,
    /// The bleed that the picture holds.
    pub bleed: Length,
    /// Where all of the picture lies, on a card that is turned as the picture is.
    pub laid: Rect,
    /// What is cropped from two of its edges, if that is enough to notice.
    pub cropped: Option<Length>,
}

impl Trim {
    pub fn new(artwork: &Artwork, card: Size, given_bleed: Option<Length>) -> Trim {
        let turned = lying_like(card, artwork.size);
        let bleed = given_bleed.unwrap_or_else(|| guess_bleed(artwork, turned));
        let with_bleed = grown(turned.rect(), bleed);
        let laid = Fit::Cover.centered(artwork.size, with_bleed);
        let cropped = Length::from_mm((with_bleed.x0 - laid.x0).max(with_bleed.y0 - laid.y0));
        Trim {
            is_turned: turned != card,
            bleed,
            laid,
            cropped: (cropped > UNNOTICED).then_some(cropped),
        }
    }
}

/// A card of a known size, with the bleed that is round it.
#[derive(Clone, Copy)]
pub(crate) struct KnownCard {
    pub size: Size,
    pub bleed: Length,
}

impl KnownCard {
    /// The one of `cards` that, with no bleed or a usual one, is just as large as `whole`.
    pub fn of_size(whole: Size, cards: &[Size]) -> Option<KnownCard> {
        let bleeds = || [Length::ZERO].into_iter().chain(usual_bleeds());
        let candidates = cards.iter().flat_map(|&card| {
            bleeds().map(move |bleed| KnownCard {
                size: lying_like(card, whole),
                bleed,
            })
        });
        let miss = |card: &KnownCard| {
            let size = card.size.grown(card.bleed);
            (size.width - whole.width)
                .abs()
                .max((size.height - whole.height).abs())
                / 2.0
        };
        candidates
            .filter(|card| miss(card).fits(ROUNDING))
            .min_by_key(|card| (miss(card) / (ROUNDING / 2.0)) as u32)
    }

    /// The card that `artwork` was made for, if its TrimBox or its exact size tells.
    pub fn of_picture(artwork: &Artwork, cards: &[Size]) -> Option<KnownCard> {
        if let Some(size) = artwork.trim_size {
            return Some(KnownCard {
                size,
                bleed: (artwork.size.width - size.width) / 2.0,
            });
        }
        likely_sizes(artwork)
            .into_iter()
            .find_map(|whole| KnownCard::of_size(whole, cards))
    }
}

fn is_square(size: Size) -> bool {
    (size.width / size.height - 1.0).abs() < NEARLY_SQUARE
}

/// `card`, turned if need be so that its longer side runs as that of `picture` does.
pub(crate) fn lying_like(card: Size, picture: Size) -> Size {
    let is_wide = |size: Size| size.width > size.height;
    if is_square(card) || is_square(picture) || is_wide(card) == is_wide(picture) {
        card
    } else {
        card.turned()
    }
}

fn guess_bleed(artwork: &Artwork, card: Size) -> Length {
    let named: Vec<Size> = [card]
        .into_iter()
        .chain(card_sizes().map(|(_, size)| size))
        .collect();
    if let Some(known) = KnownCard::of_picture(artwork, &named) {
        return known.bleed * (card.width / known.size.width);
    }
    held_bleed(artwork, card)
        .or_else(|| bleed_by_proportions(artwork.size, card))
        .unwrap_or_default()
}

/// The same bleed on each side brings a card nearer to a square.
fn bleed_by_proportions(picture: Size, card: Size) -> Option<Length> {
    if is_square(card) || is_square(picture) {
        return None;
    }
    let ratio = picture.width / picture.height;
    let bleed = (card.height * ratio - card.width) / (2.0 * (1.0 - ratio));
    let distance = |usual: &Length| (*usual - bleed).abs();
    let usual = usual_bleeds().min_by(|a, b| distance(a).mm().total_cmp(&distance(b).mm()));
    let usual = usual.filter(|usual| distance(usual).fits(NEARLY_USUAL));
    (LEAST_BLEED.fits(bleed) && bleed.fits(MOST_BLEED)).then_some(usual.unwrap_or(bleed))
}
