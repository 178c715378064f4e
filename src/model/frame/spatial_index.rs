//! Many items, found by where they lie.

use kurbo::Rect;
use rustc_hash::FxHashMap;

use super::Item;

/// The side of a bucket, in millimetres: a few to a sheet.
const BUCKET: f64 = 64.0;
/// An item over more buckets than this is tested for every area instead.
const MOST_BUCKETS: i64 = 256;

#[derive(Default)]
pub(crate) struct SpatialIndex {
    items: Vec<(Rect, Item)>,
    buckets: FxHashMap<(i64, i64), Vec<usize>>,
    large: Vec<usize>,
}

/// The buckets that `area` touches, unless they are more than `most`.
fn buckets(area: Rect, most: i64) -> Option<impl Iterator<Item = (i64, i64)>> {
    let [x0, y0, x1, y1] = [area.x0, area.y0, area.x1, area.y1]
        .map(|mm| (mm / BUCKET).floor().clamp(-1e9, 1e9) as i64);
    ((x1 - x0 + 1) * (y1 - y0 + 1) <= most)
        .then(|| (y0..=y1).flat_map(move |y| (x0..=x1).map(move |x| (x, y))))
}

impl SpatialIndex {
    pub fn push(&mut self, item: impl Into<Item>) {
        let (item, index) = (item.into(), self.items.len());
        let Some(bounds) = item.bounds() else { return };
        match buckets(bounds, MOST_BUCKETS) {
            Some(keys) => keys.for_each(|key| self.buckets.entry(key).or_default().push(index)),
            None => self.large.push(index),
        }
        self.items.push((bounds, item));
    }

    /// The items that may show in `area`, in the order that they were added.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = &Item> {
        let mut found: Vec<usize> = match buckets(area, self.items.len() as i64) {
            Some(keys) => keys
                .filter_map(|key| self.buckets.get(&key))
                .flatten()
                .chain(&self.large)
                .copied()
                .collect(),
            None => (0..self.items.len()).collect(),
        };
        found.sort_unstable();
        found.dedup();
        let entries = found.into_iter().map(|index| &self.items[index]);
        entries
            .filter(move |(bounds, _)| bounds.overlaps(area))
            .map(|(_, item)| item)
    }
}
