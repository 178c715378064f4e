//! Finding the greatest whole number that passes a test.

/// The search for a number of rows, columns or cells to a side ends here.
pub(super) const MOST_CELLS_ACROSS: u32 = 4096;

/// The whole numbers to search.
pub(super) struct SearchRange {
    pub start: u32,
    /// No number beyond this is reached by doubling.
    pub end: u32,
    /// Until some number has passed, one below this may fail without ending the search.
    pub may_fail_below: u32,
}

impl SearchRange {
    pub fn counts_from(start: u32) -> SearchRange {
        SearchRange {
            start,
            end: MOST_CELLS_ACROSS,
            may_fail_below: 0,
        }
    }

    /// The greatest number that passes. It is found by doubling, and then by halving the gap.
    pub fn greatest(&self, passes: impl Fn(u32) -> bool) -> Option<u32> {
        let mut passing = self.greatest_doubling(&passes)?;
        let mut failing = passing * 2;

        while failing > passing + 1 {
            let middle = passing.midpoint(failing);
            if passes(middle) {
                passing = middle;
            } else {
                failing = middle;
            }
        }

        Some(passing)
    }

    fn greatest_doubling(&self, passes: impl Fn(u32) -> bool) -> Option<u32> {
        let mut passing = None;
        let mut number = self.start;

        while number <= self.end {
            if passes(number) {
                passing = Some(number);
            } else if passing.is_some() || number >= self.may_fail_below {
                break;
            }
            number *= 2;
        }

        passing
    }
}
