//! Results that are kept for a while, in case they are needed again.

use std::hash::Hash;
use std::mem;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

/// The values that were asked for lately. Threads may share it, and a value is made by one alone.
pub(crate) struct Recent<K, V> {
    /// The weight at which a generation is full. Two generations are kept.
    capacity: usize,
    generations: Mutex<Generations<K, V>>,
}

struct Generations<K, V> {
    new: FxHashMap<K, Arc<OnceLock<V>>>,
    old: FxHashMap<K, Arc<OnceLock<V>>>,
    new_weight: usize,
}

impl<K: Hash + Eq, V: Clone> Recent<K, V> {
    pub fn new(capacity: usize) -> Recent<K, V> {
        Recent {
            capacity,
            generations: Mutex::new(Generations {
                new: FxHashMap::default(),
                old: FxHashMap::default(),
                new_weight: 0,
            }),
        }
    }

    /// The value for `key`, which `make` gives if it is not kept. It takes `weight` of the capacity.
    pub fn get(&self, key: K, weight: usize, make: impl FnOnce() -> V) -> V {
        self.slot(key, weight).get_or_init(make).clone()
    }

    fn slot(&self, key: K, weight: usize) -> Arc<OnceLock<V>> {
        let mut kept = self
            .generations
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(slot) = kept.new.get(&key) {
            return slot.clone();
        }

        let slot = kept.old.remove(&key).unwrap_or_default();
        if kept.new_weight + weight > self.capacity {
            kept.old = mem::take(&mut kept.new);
            kept.new_weight = 0;
        }
        kept.new_weight += weight;
        kept.new.insert(key, slot.clone());
        slot
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_what_is_asked_for_again_and_forgets_the_rest() {
        let recent = Recent::new(3);

        for round in 0..20 {
            assert_eq!(recent.get(-1, 1, || round), 0);
            assert_eq!(recent.get(round, 1, || round), round);
        }
        assert_eq!(recent.get(5, 1, || 99), 99);
    }
}
