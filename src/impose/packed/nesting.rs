//! Fitting pieces of any shape into each other, with their bleeds apart.
//!
//! Each piece goes as far up, and then as far left, as there is room. That alone seldom locks an L
//! into another, so like pieces may first be paired, one upside down, as closely as they go.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::iter::repeat_n;

use kurbo::{Affine, Rect, Vec2};

use super::placed::Placed;
use crate::base::length::{Length, Size};
use crate::geometry::footprint::{BAND, Footprint, Spot};
use crate::geometry::plane::{grown, turned_onto};
use crate::model::outline::Outline;
use crate::model::piece::Piece;

/// A sheet counts as full once so many shapes have found no more room on it.
const MOST_MISSES: usize = 12;

/// What may be done to the pieces to get more on a sheet.
#[derive(Clone, Copy)]
pub(super) struct Freedom {
    /// The numbers of quarter turns that a piece may be given.
    turns: &'static [u32],
    pairs: bool,
}

impl Freedom {
    pub const UPRIGHT: Freedom = Freedom {
        turns: &[0],
        pairs: false,
    };

    /// From the plainest, which wins a tie.
    const ALL: [Freedom; 6] = [
        Freedom::UPRIGHT,
        Freedom {
            turns: &[1],
            pairs: false,
        },
        Freedom {
            turns: &[0, 2],
            pairs: true,
        },
        Freedom {
            turns: &[1, 3],
            pairs: true,
        },
        Freedom {
            turns: &[0, 2, 1, 3],
            pairs: false,
        },
        Freedom {
            turns: &[0, 2, 1, 3],
            pairs: true,
        },
    ];
}

/// One piece or a pair, with the top left corner of the box round their cuts at the origin.
struct Unit {
    size: Size,
    /// What they cover with the room round them, moved right and down by the width of that room.
    footprint: Footprint,
    transforms: Vec<Affine>,
}

/// One outline, with the units that it gives for each number of quarter turns.
struct Figure<'a> {
    outline: &'a Outline,
    alone: [OnceCell<Unit>; 4],
    paired: [OnceCell<Unit>; 4],
}

/// The copies of each figure that have no place yet.
#[derive(Clone)]
pub(super) struct Waiting<'a>(Vec<VecDeque<&'a Piece>>);

impl<'a> Waiting<'a> {
    pub fn first(&self) -> Option<&'a Piece> {
        self.0.iter().find_map(|pieces| pieces.front().copied())
    }
}

/// Places the pieces of one component.
pub(super) struct Nester<'a> {
    figures: Vec<Figure<'a>>,
    all: Waiting<'a>,
    /// The room that each piece keeps round its cut.
    clearance: Length,
}

impl<'a> Nester<'a> {
    pub fn new(pieces: &'a [Piece], clearance: Length) -> Nester<'a> {
        let mut figures: Vec<Figure> = Vec::new();
        let mut all: Vec<VecDeque<&Piece>> = Vec::new();

        for piece in pieces {
            let known = figures
                .iter()
                .position(|figure| *figure.outline == piece.outline);
            let position = known.unwrap_or_else(|| {
                figures.push(Figure {
                    outline: &piece.outline,
                    alone: Default::default(),
                    paired: Default::default(),
                });
                all.push(VecDeque::new());
                all.len() - 1
            });
            all[position].extend(repeat_n(piece, piece.copies));
        }
        Nester {
            figures,
            all: Waiting(all),
            clearance,
        }
    }

    pub fn all(&self) -> Waiting<'a> {
        self.all.clone()
    }

    /// The freedom with which all pieces take the fewest sheets that have this much `room`.
    pub fn thriftiest(&self, room: Size) -> Freedom {
        let cost = |&freedom: &Freedom| {
            let mut waiting = self.all();
            let mut sheets = 0;
            while waiting.first().is_some() {
                if self.fill(room, freedom, &mut waiting).is_empty() {
                    return usize::MAX;
                }
                sheets += 1;
            }
            sheets
        };

        // If some piece fits in no way, the last has left just that one for the error to name.
        let costs = Freedom::ALL.map(|freedom| (cost(&freedom), freedom));
        let best = costs
            .into_iter()
            .filter(|&(sheets, _)| sheets < usize::MAX)
            .min_by_key(|&(sheets, _)| sheets);
        best.map_or(Freedom::ALL[Freedom::ALL.len() - 1], |(_, freedom)| freedom)
    }

    /// Takes as many of the `waiting` pieces as go into a `room` at the origin.
    pub fn fill(&self, room: Size, freedom: Freedom, waiting: &mut Waiting<'a>) -> Vec<Placed<'a>> {
        let mut sheet = Sheet {
            room,
            taken: Footprint::default(),
            placed: Vec::new(),
        };

        let mut misses = 0;
        for (figure, pieces) in self.figures.iter().zip(&mut waiting.0) {
            if misses == MOST_MISSES && !sheet.placed.is_empty() {
                break;
            }
            let fitting = freedom
                .turns
                .iter()
                .filter(|&&turns| self.alone(figure, turns).size.fits(room));
            if freedom.pairs && pieces.len() > 1 {
                sheet.add_all(
                    fitting.clone().map(|&turns| self.paired(figure, turns)),
                    pieces,
                );
            }
            if !pieces.is_empty() {
                sheet.add_all(fitting.map(|&turns| self.alone(figure, turns)), pieces);
            }
            misses = MOST_MISSES.min(misses + usize::from(!pieces.is_empty()));
        }
        sheet.placed
    }

    fn alone<'f>(&self, figure: &'f Figure, turns: u32) -> &'f Unit {
        figure.alone[turns as usize].get_or_init(|| {
            let upright = figure.outline.size();
            let size = if turns.is_multiple_of(2) {
                upright
            } else {
                upright.turned()
            };
            let transform = turned_onto(upright.rect(), turns, size.rect().center());

            let with_room = figure.outline.area().rounded_offset(self.clearance);
            Unit {
                size,
                footprint: Footprint::of(
                    &with_room
                        .transformed(transform.then_translate(Vec2::splat(self.clearance.mm()))),
                ),
                transforms: vec![transform],
            }
        })
    }

    /// A piece with so many `turns`, and another upside down beside it.
    fn paired<'f>(&self, figure: &'f Figure, turns: u32) -> &'f Unit {
        figure.paired[turns as usize].get_or_init(|| {
            let pair = [
                self.alone(figure, turns),
                self.alone(figure, (turns + 2) % 4),
            ];
            let spots = closest_spots(pair, self.clearance);

            let mut unit = Unit {
                size: Size::from_rect(box_of_pair(pair[0].size, spots)),
                footprint: Footprint::default(),
                transforms: Vec::new(),
            };
            for (one, spot) in pair.into_iter().zip(spots) {
                unit.footprint.add(&one.footprint, spot);
                unit.transforms
                    .push(one.transforms[0].then_translate(spot.offset()));
            }
            unit
        })
    }
}

/// Where two pieces of one size lie in the smallest box. The right one is tried at each height beside
/// the left one, first in long steps and then in short ones, and is pushed up to it.
fn closest_spots([left, right]: [&Unit; 2], clearance: Length) -> [Spot; 2] {
    const LONG_STEP: usize = 12;

    let depth = left.footprint.band_count();
    let mut lowered = Footprint::default();
    lowered.add(&left.footprint, Spot::at_left(depth));

    let spots_at = |band: usize| {
        let spot = lowered.room_for(&right.footprint, Spot::at_left(band), f64::INFINITY);
        let top = band.min(depth);
        [
            Spot::at_left(depth - top),
            Spot {
                band: band - top,
                ..spot.unwrap_or_default()
            },
        ]
    };
    let cost =
        |&band: &usize| grown(box_of_pair(left.size, spots_at(band)), clearance).area() as u64;

    let roughly = (depth % LONG_STEP..depth * 2)
        .step_by(LONG_STEP)
        .min_by_key(cost)
        .unwrap_or(depth);
    let exactly = (roughly.saturating_sub(LONG_STEP)..roughly + LONG_STEP).min_by_key(cost);
    spots_at(exactly.unwrap_or(roughly))
}

fn box_of_pair(size: Size, [first, second]: [Spot; 2]) -> Rect {
    (size.rect() + first.offset()).union(size.rect() + second.offset())
}

/// The part of a sheet that is being filled.
struct Sheet<'a> {
    room: Size,
    taken: Footprint,
    placed: Vec<Placed<'a>>,
}

impl<'a> Sheet<'a> {
    /// Places `pieces` while there is room, each time as that of `units` which ends highest up.
    fn add_all<'u>(
        &mut self,
        units: impl Iterator<Item = &'u Unit>,
        pieces: &mut VecDeque<&'a Piece>,
    ) {
        // No spot above the last one that was found for a unit can have become free since.
        let mut candidates: Vec<(&Unit, Spot)> =
            units.map(|unit| (unit, Spot::default())).collect();

        loop {
            candidates.retain_mut(|(unit, spot)| {
                let found = self
                    .first_room(unit, *spot)
                    .filter(|_| unit.transforms.len() <= pieces.len());
                found.inspect(|&found| *spot = found).is_some()
            });

            let foot = |(unit, spot): &&(&Unit, Spot)| spot.offset().y + unit.size.height.mm();
            let Some(&(unit, spot)) = candidates.iter().min_by(|a, b| foot(a).total_cmp(&foot(b)))
            else {
                return;
            };

            self.taken.add(&unit.footprint, spot);
            let placed = unit
                .transforms
                .iter()
                .zip(pieces.drain(..unit.transforms.len()));
            self.placed.extend(placed.map(|(transform, piece)| Placed {
                piece,
                to_sheet: transform.then_translate(spot.offset()),
                label: None,
            }));
        }
    }

    /// The first spot for `unit` in reading order, from `start` on.
    fn first_room(&self, unit: &Unit, start: Spot) -> Option<Spot> {
        if !unit.size.fits(self.room) {
            return None;
        }

        let last_x = (self.room.width - unit.size.width).mm().max(0.0);
        let last_band =
            ((self.room.height - unit.size.height + Length::TOLERANCE).mm() / BAND) as usize;
        let later = (start.band + 1..=last_band).map(Spot::at_left);
        [start]
            .into_iter()
            .chain(later)
            .find_map(|spot| self.taken.room_for(&unit.footprint, spot, last_x))
    }
}
