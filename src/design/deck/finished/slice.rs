//! The key `slice`: the cards on the pages of a PDF, each with the back that lies behind it.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Point, Rect};

use super::block::{Block, Leaf, leaves};
use super::card::FinishedCard;
use super::decision::{Decision, in_brief};
use super::find_block;
use super::keys::{BackPages, SliceKeys};
use super::listing::NO_BACK;
use super::picture::{FacePicture, PictureFile, Slot};
use super::sheet::{Sheet, page_numbers};
use crate::artwork::{ImageCache, ImageChoice};
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result, counted};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::plane::{grown, rect_to_rect};
use crate::input::table::ListedRow;
use crate::input::toml::{Count, Node, NonNegative, Pair};

pub(super) const COLUMNS: [&str; 3] = ["page", "row", "column"];
/// A block may reach this far beyond its page, as sizes are rounded.
const OVERHANG: Length = Length::from_mm(0.5);
/// Bleed and marks reach no further than this from a block.
const SURROUNDINGS: Length = Length::from_mm(6.0);
/// More ink than this share of a page, further out, is probably cards.
const STRAY_INK: f64 = 0.03;

/// What `slice` has cut out.
#[derive(Default)]
pub(super) struct Sliced {
    pub cards: Vec<FinishedCard>,
    pub rows: Vec<ListedRow<3>>,
    pub decisions: Vec<Decision>,
}

/// Cuts cards of `size` from the pages that `keys` names.
pub(super) fn slice(
    keys: &SliceKeys,
    place: &Place,
    size: Size,
    images: &ImageCache,
    report: &mut Report,
) -> Result<Sliced> {
    let file = &keys.file;
    let page_count = images
        .get(file, &ImageChoice::WHOLE, &file.place)
        .map_err(|error| error.at(&file.place))?
        .pages;
    let list = keys.pages.as_ref().map(|pages| {
        pages
            .iter()
            .filter_map(Node::scalar)
            .collect::<Vec<_>>()
            .join(",")
    });
    let pages = page_numbers(list.as_deref(), page_count)
        .map_err(|error| error.at(keys.pages.as_ref().map_or(place, |pages| &pages.place)))?;
    let backs = keys.backs.as_deref().copied().unwrap_or_default();
    let leaves = leaves(&pages, backs).ok_or_else(|| {
        unpaired(pages.len()).at(keys.backs.as_ref().map_or(place, |backs| &backs.place))
    })?;

    let count = |key: Option<Count>| key.map_or(1, |count| count.get() as usize);
    let block = Block {
        card: size,
        rows: count(keys.rows),
        columns: count(keys.columns),
        gap: keys.gap.unwrap_or_default(),
        origin: keys.offset.as_ref().map(point_of),
    };
    limits::CARDS.check(
        block
            .rows
            .saturating_mul(block.columns)
            .saturating_mul(leaves.len()),
        "this slice",
    )?;
    let slicer = Slicer {
        keys,
        block,
        backs,
        own_bleed: checked_own_bleed(keys, &block)?,
        back_for_all: keys
            .back
            .as_ref()
            .filter(|back| *back != NO_BACK)
            .map(|back| {
                Arc::new(FacePicture::File(PictureFile::new(
                    back, place, None, false,
                )))
            }),
        sheets: Sheet::load_all(file, &pages, images)?,
    };

    let mut sliced = Sliced::default();
    let mut empty = Vec::new();
    for leaf in leaves {
        let skipped = slicer.cut(leaf, &mut sliced, report)?;
        empty.extend((skipped > 0).then(|| format!("{skipped} on page {}", leaf.front)));
        report.extend(
            slicer
                .cards_elsewhere(leaf.front)
                .map(|warning| warning.at(place)),
        );
        report.extend(slicer.stray_ink(leaf.front).map(|note| note.at(place)));
    }
    if sliced.cards.is_empty() {
        return Err(all_empty(file));
    }
    if !empty.is_empty() {
        sliced.decisions.push(Decision::new(
            format!("Empty slots, skipped: {}.", in_brief(&empty)),
            &["--keep-empty"],
        ));
    }
    Ok(sliced)
}

pub(crate) fn point_of(Pair([across, down]): &Pair<NonNegative>) -> Point {
    Point::new(across.length().mm(), down.length().mm())
}

fn checked_own_bleed(keys: &SliceKeys, block: &Block) -> Result<Length> {
    let Some(own_bleed) = &keys.own_bleed else {
        return Ok(Length::ZERO);
    };
    let gaps = [
        (block.columns, block.gap.across),
        (block.rows, block.gap.down),
    ];
    if gaps
        .iter()
        .any(|&(count, gap)| count > 1 && !(own_bleed.length() * 2.0).fits(gap))
    {
        return Err(Diagnostic::error(Code::OutOfRange, "this own-bleed would take in a neighbour's")
            .at(&own_bleed.place)
            .hint("give at most half the gap between the cards; without it, bleed is made of each card's edge"));
    }
    Ok(own_bleed.length())
}

struct Slicer<'a> {
    keys: &'a SliceKeys,
    block: Block,
    backs: BackPages,
    own_bleed: Length,
    back_for_all: Option<Arc<FacePicture>>,
    sheets: BTreeMap<u32, Sheet>,
}

impl Slicer<'_> {
    /// Adds the cards of one leaf to `sliced`, and gives the number of empty slots that it skipped.
    fn cut(&self, leaf: Leaf, sliced: &mut Sliced, report: &mut Report) -> Result<usize> {
        let fronts = self.slots(leaf.front, |page| self.block.slots(page))?;
        let origin = self.keys.offset_of_backs.as_ref().map(point_of);
        let backs = match leaf.back {
            Some(number) => self.slots(number, |page| {
                self.block.slots_behind(page, self.backs, origin)
            })?,
            None => Vec::new(),
        };

        let sheet = &self.sheets[&leaf.front];
        let holds_cards = sheet.holds_cards(&fronts, self.block.columns);
        if let Some(page) = leaf.back.filter(|_| self.backs != BackPages::Last) {
            let has_back = backs
                .iter()
                .map(|&slot| !self.sheets[&page].is_empty_at(slot));
            let pairs: Vec<(bool, bool)> = holds_cards.iter().copied().zip(has_back).collect();
            if pairs.contains(&(true, false)) && pairs.contains(&(false, true)) {
                report.add(backs_elsewhere(page).at(&self.keys.file.place));
            }
        }
        let mut skipped = 0;
        for (index, &area) in fronts.iter().enumerate() {
            if self.keys.keep_empty != Some(true) && !holds_cards[index] {
                report.extend(
                    (!sheet.is_empty_at(area))
                        .then(|| taken_as_caption(leaf.front).at(&self.keys.file.place)),
                );
                skipped += 1;
                continue;
            }
            let back = leaf.back.and_then(|page| self.back(page, &backs, index));
            sliced.cards.push(FinishedCard {
                front: self.picture(leaf.front, area, false),
                back: back.or_else(|| self.back_for_all.clone()),
            });
            let (row, column) = (
                index / self.block.columns + 1,
                index % self.block.columns + 1,
            );
            sliced.rows.push(ListedRow {
                name: format!("page {} card {}", leaf.front, index + 1),
                texts: [leaf.front as usize, row, column].map(|number| number.to_string()),
            });
        }
        Ok(skipped)
    }

    /// The back of the card at `index`, among the `slots` of a `page` of backs.
    fn back(&self, page: u32, slots: &[Rect], index: usize) -> Option<Arc<FacePicture>> {
        let sheet = &self.sheets[&page];
        // A page for all may show its back just once.
        let others = slots.iter().filter(|_| self.backs == BackPages::Last);
        let area = [&slots[index]]
            .into_iter()
            .chain(others)
            .find(|&&slot| !sheet.is_empty_at(slot))?;
        Some(self.picture(page, *area, self.backs.are_upside_down(sheet.size())))
    }

    fn picture(&self, page: u32, area: Rect, is_upside_down: bool) -> Arc<FacePicture> {
        Arc::new(FacePicture::Slot(Slot {
            file: self.keys.file.clone(),
            page,
            area,
            own_bleed: self.own_bleed,
            is_upside_down,
        }))
    }

    /// The slots that `lay_out` gives a page. A picture that states no size is all cards.
    fn slots(&self, number: u32, lay_out: impl Fn(Size) -> Vec<Rect>) -> Result<Vec<Rect>> {
        let sheet = &self.sheets[&number];
        let page = if self.is_all_cards(sheet) {
            self.block.size()
        } else {
            sheet.size()
        };
        let slots = lay_out(page);
        if !slots
            .iter()
            .all(|&slot| grown(page.rect(), OVERHANG).contains_rect(slot))
        {
            return Err(off_page(&self.block, number, page));
        }
        let to_sheet = rect_to_rect(page.rect(), sheet.size().rect());
        Ok(slots
            .into_iter()
            .map(|slot| to_sheet.transform_rect_bbox(slot))
            .collect())
    }

    /// Whether a sheet is a picture of just the block, whatever resolution it states.
    fn is_all_cards(&self, sheet: &Sheet) -> bool {
        const SAME_SHAPE: f64 = 0.02;
        let ratio = |size: Size| size.width / size.height;
        let is_same_shape =
            (ratio(sheet.size()) / ratio(self.block.size()) - 1.0).abs() < SAME_SHAPE;
        let is_sized_as_paper = sheet.artwork.has_size
            && sheet
                .size()
                .fits(self.block.size().grown(SURROUNDINGS * 5.0))
            && self.block.size().fits(sheet.size());
        sheet.artwork.pixels.is_some()
            && self.block.origin.is_none()
            && is_same_shape
            && !is_sized_as_paper
    }

    /// A warning if the lines on a page show several cards of this size, but not in our slots.
    fn cards_elsewhere(&self, number: u32) -> Option<Diagnostic> {
        let sheet = &self.sheets[&number];
        let found = find_block::by_lines(sheet, Some(self.block.card))
            .filter(|found| found.card == self.block.card)?;
        let (ours, theirs) = (self.block.slots(sheet.size()), found.slots(sheet.size()));
        let is_ours = |slot: &Rect| {
            ours.iter()
                .any(|own| own.origin().distance(slot.origin()) < OVERHANG.mm() * 2.0)
        };
        let is_cut_through = |slot: &Rect| {
            !is_ours(slot)
                && ours
                    .iter()
                    .any(|own| own.intersect(*slot).area() > slot.area() / 10.0)
        };
        (theirs.len() > 1 && theirs.iter().any(is_cut_through)).then(|| {
            let (left, top) = (Length::from_mm(theirs[0].x0), Length::from_mm(theirs[0].y0));
            Diagnostic::warning(
                Code::OffPiece,
                "the lines on a page show its cards elsewhere than they are cut",
            )
            .note(format!(
                "on page {number} they start {left} from the left and {top} from the top, {} apart",
                found.gap.wider()
            ))
            .hint("correct offset and gap; or leave out that page, and take it by itself")
        })
    }

    fn stray_ink(&self, number: u32) -> Option<Diagnostic> {
        let sheet = &self.sheets[&number];
        let surroundings = grown(self.block.area(sheet.size()), SURROUNDINGS);
        (!self.is_all_cards(sheet) && sheet.inked_share_outside(surroundings) > STRAY_INK).then(
            || {
                Diagnostic::advice(
                    Code::PassedOver,
                    "there is much ink outside the cards, which is left out",
                )
                .note(format!("on page {number}"))
                .hint("if it is a cover, choose the other pages; if it is cards, check their size, rows, columns, offset and gap")
            },
        )
    }
}

fn taken_as_caption(page: u32) -> Diagnostic {
    Diagnostic::advice(
        Code::PassedOver,
        "a line just below the last cards of a page is taken to be a caption, and no card",
    )
    .note(format!("on page {page}"))
    .hint("if it is a card, use keep-empty")
}

fn backs_elsewhere(page: u32) -> Diagnostic {
    Diagnostic::warning(
        Code::NoBack,
        "some backs lie behind empty slots, and some fronts have none",
    )
    .note(format!("on page {page}"))
    .hint("the backs may be for a flip on the other edge: long-edge or short-edge")
}

fn unpaired(count: usize) -> Diagnostic {
    Diagnostic::error(
        Code::NoPage,
        format!(
            "there is no way to pair fronts and backs like this on {}",
            counted(count, "page")
        ),
    )
    .hint("choose the pages, and leave out any cover and rules")
}

fn off_page(block: &Block, number: u32, page: Size) -> Diagnostic {
    let Block {
        card,
        rows,
        columns,
        ..
    } = *block;
    let turned = Block {
        card: card.turned(),
        ..*block
    };
    let hint = if turned.size().fits(page) && !block.size().fits(page) {
        format!(
            "if the cards lie on their sides, give their size as {}x{}",
            card.height, card.width
        )
        .replace(" mm", "mm")
    } else {
        "check the cards' size, and rows, columns, offset, gap and pages".to_owned()
    };
    Diagnostic::error(
        Code::NoRoom,
        format!("{rows} rows of {columns} cards of {card} do not lie within page {number}"),
    )
    .note(format!(
        "they take {}, and the page is {page}",
        block.size()
    ))
    .hint(hint)
}

fn all_empty(file: &str) -> Diagnostic {
    Diagnostic::error(Code::NoMatch, format!("every slot in {file} is empty"))
        .hint("check the pages, and the cards' size and offset")
}
