//! The appearance that the rules leave each cell with.

use rustc_hash::FxHashMap;

use super::cell_rule::CellRule;
use crate::geometry::grid::Address;
use crate::model::cells::{AddressSpace, PerCell};

/// All the rules that apply to a cell, as one.
#[derive(Default)]
pub(super) struct Appearance {
    pub rule: CellRule,
    /// The rank of the rule that gave the stroke, or 0 for the board's own stroke. An edge between
    /// two cells takes the stroke of the higher rank.
    pub stroke_rank: usize,
}

impl Appearance {
    /// This appearance with one more rule laid over it.
    fn with(&self, rule: &CellRule, rank: usize) -> Appearance {
        let stroke_rank = match rule.stroke {
            Some(_) => rank,
            None => self.stroke_rank,
        };

        Appearance {
            rule: rule.over(&self.rule),
            stroke_rank,
        }
    }
}

/// The appearance of every cell. Cells that the same rules apply to share one.
pub(super) struct Appearances {
    /// The first of these is that of a cell that no rule applies to.
    distinct: Vec<Appearance>,
    /// Each cell's position in that list.
    numbers: PerCell<u32>,
    /// The rank of the last rule that was applied. Ranks count from 1.
    rank: usize,
}

impl Appearances {
    /// The appearances before any rule applies.
    pub fn plain(space: AddressSpace) -> Appearances {
        Appearances {
            distinct: vec![Appearance::default()],
            numbers: PerCell::filled(space, 0),
            rank: 0,
        }
    }

    /// Lays `rule` over what `cells` have so far.
    pub fn apply(&mut self, rule: &CellRule, cells: &[Address]) {
        self.rank += 1;
        let mut successors: FxHashMap<usize, u32> = FxHashMap::default();

        for &cell in cells {
            let old = self.number_of(cell);
            let new = *successors.entry(old).or_insert_with(|| {
                self.distinct.push(self.distinct[old].with(rule, self.rank));
                self.distinct.len() as u32 - 1
            });
            self.numbers.set(cell, new);
        }
    }

    pub fn of(&self, cell: Address) -> &Appearance {
        &self.distinct[self.number_of(cell)]
    }

    /// The position of the cell's appearance in [`distinct`](Self::distinct).
    pub fn number_of(&self, cell: Address) -> usize {
        self.numbers.get(cell).unwrap_or(0) as usize
    }

    /// Each appearance once, with those that later rules have covered in every cell.
    pub fn distinct(&self) -> &[Appearance] {
        &self.distinct
    }

    /// The appearance at each address in reading order, whether the board has a cell there or not.
    pub fn iter(&self) -> impl Iterator<Item = &Appearance> {
        self.numbers
            .values()
            .map(|number| &self.distinct[number as usize])
    }
}
