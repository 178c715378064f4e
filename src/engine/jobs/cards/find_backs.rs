//! Telling the pages of cards from those of text, and the pages of backs from those of fronts.

use std::collections::BTreeMap;

use kurbo::Rect;

use crate::base::length::Length;
use crate::design::deck::finished::{BackPages, Block, Sheet, leaves};
use crate::geometry::plane::grown;

/// A page of text has less ink than this share of it.
const MOST_INK_OF_TEXT: f64 = 0.3;

/// Whether a page that shows no cuts is text, which runs on across the places where cuts would be.
pub(super) fn is_text(sheet: &Sheet, block: &Block) -> bool {
    let page = sheet.size();
    if !block.size().fits(page.grown(Length::from_mm(0.5))) {
        return true;
    }
    let crosses_cut = |slot: &Rect| {
        let strip = grown(
            Rect {
                x0: slot.x1,
                ..*slot
            },
            Length::from_mm(1.5),
        );
        (0.001..0.5).contains(&sheet.inked_share(strip))
    };
    sheet.inked_share(page.rect()) < MOST_INK_OF_TEXT && block.slots(page).iter().any(crosses_cut)
}

/// Whether a page that shows no cuts, and comes before those that do, is unlike a page of cards.
pub(super) fn is_cover(sheet: &Sheet, block: &Block) -> bool {
    let slots = block.slots(sheet.size());
    let has_ink_beyond =
        sheet.inked_share_outside(grown(block.area(sheet.size()), Length::from_mm(6.0))) > 0.01;
    has_ink_beyond || slots.iter().any(|&slot| sheet.is_empty_at(slot))
}

/// How the backs are arranged among `pages`, as far as their looks tell.
pub(super) fn guess(sheets: &BTreeMap<u32, Sheet>, pages: &[u32], block: &Block) -> BackPages {
    let page = sheets[&pages[0]].size();
    let (sideways, upside_down) = if page.width > page.height {
        (BackPages::ShortEdge, BackPages::LongEdge)
    } else {
        (BackPages::LongEdge, BackPages::ShortEdge)
    };
    let ways = [sideways, upside_down, BackPages::Separate, BackPages::Last];
    if block.rows * block.columns == 1 {
        return [sideways, BackPages::Separate]
            .into_iter()
            .find(|&way| repeats_one_back(sheets, pages, block, way))
            .unwrap_or_default();
    }
    ways.into_iter()
        .find(|&way| looks_so(sheets, pages, block, way))
        .unwrap_or_default()
}

/// Every front has a back behind it, and the backs either repeat or have empty slots that mirror the fronts'.
fn looks_so(sheets: &BTreeMap<u32, Sheet>, pages: &[u32], block: &Block, way: BackPages) -> bool {
    let Some(leaves) = leaves(pages, way) else {
        return false;
    };
    let (mut all_repeat, mut has_mirrored_gaps, mut fronts_differ) = (true, false, false);
    for leaf in leaves {
        let (front, back) = (
            &sheets[&leaf.front],
            &sheets[&leaf.back.unwrap_or(leaf.front)],
        );
        let slots = block.slots(front.size());
        let holds_cards = front.holds_cards(&slots, block.columns);
        let fronts: Vec<Option<Rect>> = slots
            .into_iter()
            .zip(holds_cards)
            .map(|(slot, holds_card)| holds_card.then_some(slot))
            .collect();
        let behind = block.slots_behind(back.size(), way, None).into_iter();
        let backs: Vec<Option<Rect>> = behind
            .map(|slot| (!back.is_empty_at(slot)).then_some(slot))
            .collect();
        if fronts
            .iter()
            .zip(&backs)
            .any(|(front, back)| front.is_some() && back.is_none())
        {
            return false;
        }
        let has_same_gaps = fronts
            .iter()
            .zip(&backs)
            .all(|(front, back)| front.is_some() == back.is_some());
        has_mirrored_gaps |= has_same_gaps && fronts.contains(&None) && way != BackPages::Last;
        all_repeat = all_repeat && are_alike(back, &backs);
        fronts_differ = fronts_differ || (all_repeat && !are_alike(front, &fronts));
    }
    has_mirrored_gaps || (all_repeat && fronts_differ)
}

fn are_alike(sheet: &Sheet, slots: &[Option<Rect>]) -> bool {
    let thumbnails = sheet.thumbnails(slots.iter().flatten().copied());
    thumbnails
        .iter()
        .all(|thumbnail| thumbnail.is_like(&thumbnails[0]))
}

/// With a page for each face, backs show only by being the same as each other.
fn repeats_one_back(
    sheets: &BTreeMap<u32, Sheet>,
    pages: &[u32],
    block: &Block,
    way: BackPages,
) -> bool {
    let leaves = leaves(pages, way).unwrap_or_default();
    let thumbnail = |page: u32| {
        let sheet = &sheets[&page];
        sheet
            .thumbnails([block.area(sheet.size())].into_iter())
            .pop()
    };
    let is_same = |one: u32, other: u32| {
        thumbnail(one)
            .zip(thumbnail(other))
            .is_some_and(|(one, other)| one.is_like(&other))
    };
    let [first, _, ..] = leaves[..] else {
        return false;
    };
    let back = first.back.unwrap_or(first.front);
    leaves
        .iter()
        .all(|leaf| leaf.back.is_some_and(|own| is_same(own, back)) && !is_same(leaf.front, back))
}
