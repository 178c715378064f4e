//! Many items, found by where they lie.

use kurbo::Rect;
use rustc_hash::FxHashMap;

use super::tree::Item;
use crate::base::length::Length;

/// The side of a bucket. A sheet of paper covers a few.
const BUCKET_SIDE: Length = Length::from_mm(64.0);

/// An item over more buckets than this is tested for every area instead.
const MAX_BUCKETS_PER_ITEM: i64 = 256;

/// Rows and columns are kept within this number, so that counts of buckets cannot overflow.
const FURTHEST_BUCKET: f64 = 1e9;

/// Items sorted into the squares of a coarse grid, its buckets.
#[derive(Default)]
pub(crate) struct SpatialIndex {
    items: Vec<BoundedItem>,
    /// For each bucket, the indices of the items that touch it.
    buckets: FxHashMap<Bucket, Vec<usize>>,
    /// The indices of the items that are too large for buckets.
    oversized: Vec<usize>,
}

/// An item, and the box that holds its ink.
struct BoundedItem {
    bounds: Rect,
    item: Item,
}

impl SpatialIndex {
    /// Adds `item`, unless it draws nothing.
    pub fn push(&mut self, item: impl Into<Item>) {
        let item = item.into();
        let Some(bounds) = item.bounds() else {
            return;
        };

        let index = self.items.len();
        self.items.push(BoundedItem { bounds, item });

        let touched = BucketRange::touching(bounds);
        if touched.count() > MAX_BUCKETS_PER_ITEM {
            self.oversized.push(index);
            return;
        }
        for bucket in touched.buckets() {
            self.buckets.entry(bucket).or_default().push(index);
        }
    }

    /// The items that may show in `area`, in the order that they were added.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = &Item> {
        self.candidates(area)
            .into_iter()
            .map(|index| &self.items[index])
            .filter(move |candidate| candidate.bounds.overlaps(area))
            .map(|found| &found.item)
    }

    /// The items that reach beyond `area`, or lie outside it, in the order that they were added.
    pub fn not_inside(&self, area: Rect) -> impl Iterator<Item = &Item> {
        self.items
            .iter()
            .filter(move |candidate| !area.contains_rect(candidate.bounds))
            .map(|found| &found.item)
    }

    /// The indices of the items that are worth testing against `area`, in rising order.
    fn candidates(&self, area: Rect) -> Vec<usize> {
        // Where buckets outnumber items, testing every item is quicker.
        let touched = BucketRange::touching(area);
        if touched.count() > self.items.len() as i64 {
            return (0..self.items.len()).collect();
        }

        let mut indices = Vec::new();
        for bucket in touched.buckets() {
            if let Some(in_bucket) = self.buckets.get(&bucket) {
                indices.extend_from_slice(in_bucket);
            }
        }
        indices.extend_from_slice(&self.oversized);

        indices.sort_unstable();
        indices.dedup();
        indices
    }
}

/// One square of the grid.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Bucket {
    column: i64,
    row: i64,
}

impl Bucket {
    fn containing(x: f64, y: f64) -> Bucket {
        Bucket {
            column: bucket_number(x),
            row: bucket_number(y),
        }
    }
}

/// The column or row that holds a coordinate.
fn bucket_number(mm: f64) -> i64 {
    let number = (mm / BUCKET_SIDE.mm()).floor();
    number.clamp(-FURTHEST_BUCKET, FURTHEST_BUCKET) as i64
}

/// A rectangle of buckets, with both of its corners.
#[derive(Clone, Copy)]
struct BucketRange {
    first: Bucket,
    last: Bucket,
}

impl BucketRange {
    fn touching(area: Rect) -> BucketRange {
        BucketRange {
            first: Bucket::containing(area.x0, area.y0),
            last: Bucket::containing(area.x1, area.y1),
        }
    }

    fn count(self) -> i64 {
        let columns = self.last.column - self.first.column + 1;
        let rows = self.last.row - self.first.row + 1;
        columns * rows
    }

    fn buckets(self) -> impl Iterator<Item = Bucket> {
        let BucketRange { first, last } = self;
        (first.row..=last.row).flat_map(move |row| {
            (first.column..=last.column).map(move |column| Bucket { column, row })
        })
    }
}
