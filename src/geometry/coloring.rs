//! Giving things colours so that no two neighbours match.

use std::collections::BTreeSet;

/// How many orders are tried before a map counts as needing more colours.
const ATTEMPTS: usize = 12;

/// For each thing, one of `count` colours that none of its `neighbors` has, if such a way is found.
///
/// The colours are first taken in turn, which gives a track its regular pattern. If that fails, the
/// things with the most neighbours go first, and earlier choices are changed to make room.
pub(crate) fn color_apart(neighbors: &[Vec<usize>], count: usize) -> Option<Vec<usize>> {
    let in_turn = || Coloring::new(neighbors, count).complete(0..neighbors.len());
    let hardest_first = |attempt| {
        let order = hardest_first(neighbors, attempt);
        Coloring::new(neighbors, count).complete(order)
    };

    in_turn().or_else(|| (0..ATTEMPTS).find_map(hardest_first))
}

/// The colours that have been given so far.
struct Coloring<'a> {
    neighbors: &'a [Vec<usize>],
    count: usize,
    colors: Vec<Option<usize>>,
}

impl Coloring<'_> {
    fn new(neighbors: &[Vec<usize>], count: usize) -> Coloring<'_> {
        Coloring {
            neighbors,
            count,
            colors: vec![None; neighbors.len()],
        }
    }

    fn complete(mut self, order: impl IntoIterator<Item = usize>) -> Option<Vec<usize>> {
        let mut next_in_turn = 0;

        for thing in order {
            let mut choices = (0..self.count).map(|step| (next_in_turn + step) % self.count);
            let free = choices.find(|&color| self.neighbors_in(thing, color).next().is_none());
            let color = free.or_else(|| self.make_room(thing))?;

            self.colors[thing] = Some(color);
            next_in_turn = color + 1;
        }
        self.colors.into_iter().collect()
    }

    fn neighbors_in(&self, thing: usize, color: usize) -> impl Iterator<Item = usize> {
        let all = self.neighbors[thing].iter().copied();
        all.filter(move |&other| self.colors[other] == Some(color))
    }

    /// Frees a colour for `thing`, by exchanging two colours in a part of the map.
    fn make_room(&mut self, thing: usize) -> Option<usize> {
        for freed in 0..self.count {
            for other in (0..self.count).filter(|&other| other != freed) {
                let Some(chain) = self.chain(thing, [freed, other]) else {
                    continue;
                };

                for member in chain {
                    let had_freed = self.colors[member] == Some(freed);
                    self.colors[member] = Some(if had_freed { other } else { freed });
                }
                return Some(freed);
            }
        }
        None
    }

    /// All that hangs together, in two colours, with the neighbours of `thing` that have the first.
    /// Gives `None` if that takes in one that has the second, as an exchange would then gain nothing.
    fn chain(&self, thing: usize, [first, second]: [usize; 2]) -> Option<BTreeSet<usize>> {
        let mut pending: Vec<usize> = self.neighbors_in(thing, first).collect();
        let mut chain: BTreeSet<usize> = pending.iter().copied().collect();

        while let Some(member) = pending.pop() {
            let has_first = self.colors[member] == Some(first);
            if !has_first && self.neighbors[member].contains(&thing) {
                return None;
            }

            let next = self.neighbors_in(member, if has_first { second } else { first });
            pending.extend(next.filter(|&other| chain.insert(other)));
        }
        Some(chain)
    }
}

/// Takes away the thing with the fewest neighbours again and again, and gives them all in reverse.
/// In a flat map, each then has at most five before it. Each `attempt` settles ties differently.
fn hardest_first(neighbors: &[Vec<usize>], attempt: usize) -> Vec<usize> {
    const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

    let rank = |thing: usize| (thing as u64).wrapping_mul(SCRAMBLER.wrapping_mul(attempt as u64));
    let mut counts: Vec<usize> = neighbors.iter().map(Vec::len).collect();
    let mut left: BTreeSet<_> = (0..counts.len())
        .map(|thing| (counts[thing], rank(thing), thing))
        .collect();

    let mut order = Vec::with_capacity(counts.len());
    while let Some((_, _, thing)) = left.pop_first() {
        order.push(thing);
        for &other in &neighbors[thing] {
            if left.remove(&(counts[other], rank(other), other)) {
                counts[other] -= 1;
                left.insert((counts[other], rank(other), other));
            }
        }
    }

    order.reverse();
    order
}
