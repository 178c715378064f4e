//! Finding the block of cards on a page, from its lines or else from its ink.

use std::cmp::Reverse;

use kurbo::{Point, Rect};

use super::block::Block;
use super::edges::{Axis, Edges, SHORTEST_SIDE};
use super::sheet::Sheet;
use super::trim::KnownCard;
use crate::base::length::{Length, Size};
use crate::design::deck::sizes::named_sizes;
use crate::model::settings::Gap;

/// A line within this many millimetres of where a cut should be is that cut.
const TOLERANCE: f64 = 0.2;
/// Cards lie no further apart than this.
const WIDEST_GAP: f64 = 20.0;
/// A block of a known size is preferred unless one of another size covers this much more.
const KNOWN_SIZE_BONUS: f64 = 1.5;
/// Only so many sizes are tried beside the known ones.
const MOST_OTHER_SIZES: usize = 6;
/// The edge of a block of ink is found to within this many millimetres.
const INK_TOLERANCE: f64 = 1.2;

/// Cards at even steps along one axis.
#[derive(Clone, Copy)]
struct Run {
    start: f64,
    pitch: f64,
    count: usize,
}

/// The block that the lines on `sheet` show. With a `given` size, no other is tried.
pub(crate) fn by_lines(sheet: &Sheet, given: Option<Size>) -> Option<Block> {
    let edges = Edges::of(&sheet.artwork.group, sheet.size());
    let known = given.map_or_else(named_sizes, |size| vec![size]);
    let sizes = known.iter().flat_map(|&size| [size, size.turned()]);
    let mut blocks: Vec<Block> = sizes.filter_map(|size| block_of(size, &edges)).collect();
    // Two mini cards are just as large as a poker card, so the area alone may not decide.
    blocks.sort_by_cached_key(|block| {
        Reverse((
            marked_cuts(block, &edges, sheet.size()),
            has_boxes(block, &edges),
        ))
    });
    let of_known_size = largest(blocks.into_iter());

    let page = sheet.size();
    let is_card_sized = |size: &&Size| size.rect().area() < page.rect().area() / 2.0;
    let mut others: Vec<Size> = edges
        .boxes
        .iter()
        .filter(is_card_sized)
        .take(MOST_OTHER_SIZES)
        .copied()
        .collect();
    others.extend(
        first_step(&edges.across)
            .zip(first_step(&edges.down))
            .map(|(width, height)| Size::from_mm(width, height)),
    );
    let blocks = others
        .into_iter()
        .filter_map(|size| block_of(size, &edges))
        .filter(|block| block.rows * block.columns > 1);

    // Crop marks at every cut say more than the edges of pictures, which may hold bleed.
    let is_marked = |block: &Block| is_fully_marked(block, &edges, page);
    let cards_of = |block: Block| match given {
        None if is_marked(&block) => Some(block),
        None => without_bleed(block, &known).or(Some(block)),
        Some(_) => without_bleed(block, &known),
    };
    let others: Vec<Block> = blocks.filter_map(cards_of).collect();
    let marked = largest(others.iter().copied().filter(is_marked));
    match (
        of_known_size,
        marked.or_else(|| largest(others.into_iter())),
    ) {
        (Some(known), Some(other)) if covered(&other) > covered(&known) * KNOWN_SIZE_BONUS => {
            Some(other)
        }
        (Some(known), Some(other))
            if marked.is_some()
                && !is_marked(&known)
                && covered(&other) * KNOWN_SIZE_BONUS > covered(&known) =>
        {
            Some(other)
        }
        (known, other) => known.or(other),
    }
}

fn is_fully_marked(block: &Block, edges: &Edges, page: Size) -> bool {
    let are_marked =
        |axis: &Axis, cuts: [f64; 2]| cuts.iter().all(|&cut| line_at(&axis.marks, cut).is_some());
    block.slots(page).iter().all(|slot| {
        are_marked(&edges.across, [slot.x0, slot.x1]) && are_marked(&edges.down, [slot.y0, slot.y1])
    })
}

/// How many of the marks on a `page` are on cuts of `block`.
fn marked_cuts(block: &Block, edges: &Edges, page: Size) -> usize {
    let slots = block.slots(page);
    let count = |axis: &Axis, sides: fn(&Rect) -> [f64; 2]| {
        let is_on_cut = |mark: &&f64| {
            slots
                .iter()
                .flat_map(sides)
                .any(|cut| (cut - **mark).abs() < TOLERANCE)
        };
        axis.marks.iter().filter(is_on_cut).count()
    };
    count(&edges.across, |slot| [slot.x0, slot.x1]) + count(&edges.down, |slot| [slot.y0, slot.y1])
}

/// Whether any picture or shape is as large as a card of `block`.
fn has_boxes(block: &Block, edges: &Edges) -> bool {
    edges
        .boxes
        .iter()
        .any(|size| size.is_near(block.card, Length::from_mm(TOLERANCE)))
}

/// The area of a block's cards.
fn covered(block: &Block) -> f64 {
    block.card.rect().area() * (block.rows * block.columns) as f64
}

/// The first of the blocks that cover most.
pub(crate) fn largest(blocks: impl Iterator<Item = Block>) -> Option<Block> {
    blocks.min_by_key(|block| Reverse(covered(block).round() as u64))
}

/// The first distance between two neighbouring marks that could be a card's side.
fn first_step(axis: &Axis) -> Option<f64> {
    axis.marks
        .windows(2)
        .map(|pair| pair[1] - pair[0])
        .find(|&step| step >= SHORTEST_SIDE)
}

/// The cards of `block`, if its boxes are cards of a `known` size with their bleed.
fn without_bleed(block: Block, known: &[Size]) -> Option<Block> {
    let KnownCard { size, bleed } = KnownCard::of_size(block.card, known)?;
    Some(Block {
        card: size,
        gap: Gap {
            across: block.gap.across + block.card.width - size.width,
            down: block.gap.down + block.card.height - size.height,
        },
        origin: block.origin.map(|origin| origin + (bleed.mm(), bleed.mm())),
        ..block
    })
}

fn block_of(card: Size, edges: &Edges) -> Option<Block> {
    let across = longest_run(&edges.across, card.width.mm())?;
    let down = longest_run(&edges.down, card.height.mm())?;
    let gap = |run: Run, side: Length| (Length::from_mm(run.pitch) - side).max(Length::ZERO);
    Some(Block {
        card,
        rows: down.count,
        columns: across.count,
        gap: Gap {
            across: gap(across, card.width),
            down: gap(down, card.height),
        },
        origin: Some(Point::new(across.start, down.start)),
    })
}

/// The line of `lines` that is nearest to `position`, if it is near enough.
fn line_at(lines: &[f64], position: f64) -> Option<f64> {
    let near = lines[lines.partition_point(|&line| line < position - TOLERANCE)..]
        .iter()
        .take_while(|&&line| line <= position + TOLERANCE);
    near.copied()
        .min_by(|a, b| (a - position).abs().total_cmp(&(b - position).abs()))
}

/// The most cards with this `side` that have a line on both their edges. Of several such runs, the
/// one with most marks is taken, and then the one that fits its lines best.
fn longest_run(axis: &Axis, side: f64) -> Option<Run> {
    let starts: Vec<f64> = axis
        .lines
        .iter()
        .copied()
        .filter(|&line| line_at(&axis.lines, line + side).is_some())
        .collect();
    let mut runs = Vec::new();
    for &start in &starts {
        runs.push(Run {
            start,
            pitch: side,
            count: 1,
        });
        let pitches = starts
            .iter()
            .map(|next| next - start)
            .filter(|pitch| (side - TOLERANCE..=side + WIDEST_GAP).contains(pitch));
        for pitch in pitches {
            let count = (0..)
                .take_while(|&step| line_at(&starts, start + pitch * f64::from(step)).is_some())
                .count();
            runs.push(Run {
                start,
                pitch,
                count,
            });
        }
    }

    let cuts = |run: Run| {
        (0..run.count).flat_map(move |step| {
            [0.0, side].map(|edge| run.start + run.pitch * step as f64 + edge)
        })
    };
    let marked = |run: Run| {
        cuts(run)
            .filter(|&cut| line_at(&axis.marks, cut).is_some())
            .count()
    };
    let miss = |run: Run| {
        cuts(run)
            .map(|cut| line_at(&axis.lines, cut).map_or(TOLERANCE, |line| (line - cut).abs()))
            .sum::<f64>()
    };
    let most = runs.iter().map(|run| run.count).max()?;
    runs.into_iter()
        .filter(|run| run.count == most)
        .min_by(|&a, &b| marked(b).cmp(&marked(a)).then(miss(a).total_cmp(&miss(b))))
}

/// The block of touching cards that is just as large as the ink on `sheet`, as on a scan.
pub(crate) fn by_ink(sheet: &Sheet, given: Option<Size>) -> Option<Block> {
    let page = sheet.size().rect();
    let (left, right) = inked_span(page.width(), |x0, x1| {
        sheet.inked_share(Rect { x0, x1, ..page })
    })?;
    let (top, bottom) = inked_span(page.height(), |y0, y1| {
        sheet.inked_share(Rect { y0, y1, ..page })
    })?;
    let ink = Rect::new(left, top, right, bottom);

    let known = given.map_or_else(named_sizes, |size| vec![size]);
    known
        .iter()
        .flat_map(|&size| [size, size.turned()])
        .find_map(|card| {
            let count = |length: f64, side: Length| ((length / side.mm()).round() as usize).max(1);
            let block = Block {
                card,
                rows: count(ink.height(), card.height),
                columns: count(ink.width(), card.width),
                gap: Gap::default(),
                origin: None,
            };
            let size = block.size().rect().size();
            let fits = (size.width - ink.width())
                .abs()
                .max((size.height - ink.height()).abs())
                < INK_TOLERANCE;
            // The ink tells its place too roughly to doubt that a block near the middle is centred.
            let is_centered = ink.center().distance(page.center()) < INK_TOLERANCE / 2.0;
            fits.then(|| Block {
                origin: (!is_centered).then(|| Rect::from_center_size(ink.center(), size).origin()),
                ..block
            })
        })
}

/// From the first to the last strip of a page that has more ink than marks and captions do.
fn inked_span(length: f64, share: impl Fn(f64, f64) -> f64) -> Option<(f64, f64)> {
    const STRIP: f64 = 0.5;
    const CARDS_SHARE: f64 = 0.25;
    let starts = (0..(length / STRIP) as usize).map(|index| index as f64 * STRIP);
    let inked: Vec<f64> = starts
        .filter(|&start| share(start, start + STRIP) > CARDS_SHARE)
        .collect();
    Some((*inked.first()?, inked.last()? + STRIP))
}
