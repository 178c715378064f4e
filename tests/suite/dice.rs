//! Seeded random numbers, and random boards.

/// A linear congruential generator, so that a failing case comes back. It holds its seed at first.
pub struct Dice(pub u64);

impl Dice {
    /// A number from `low` up to, but not including, `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        // These are the constants of Knuth's MMIX.
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005);
        self.0 = self.0.wrapping_add(1_442_695_040_888_963_407);

        // The high bits are the most random, and an f64 holds 53 of them.
        low + (high - low) * (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A whole number from `low` to `high`, both included.
    pub fn whole(&mut self, low: usize, high: usize) -> usize {
        self.between(low as f64, high as f64 + 1.0) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.whole(0, items.len() - 1)]
    }

    /// A layout with a board of any grid and shape, whose cells are between the two sizes in
    /// millimetres. Keys that are added to it go to the board.
    pub fn board(&mut self, small: f64, large: f64) -> String {
        let grid = self.pick(&["'hex'", "'hex'\ntop = 'flat'", "'triangle'", "'square'"]);
        let shapes: &[&str] = match grid {
            "'square'" => &["rectangle"],
            _ => &["rectangle", "rhombus", "hexagon", "triangle"],
        };
        let shape = self.pick(shapes);

        let counts = self.cell_counts(shape);
        let mut shift = "";
        if shape == "rectangle" && grid.contains("hex") {
            shift = self.pick(&["shift = 'odd'", "shift = 'even'"]);
        }

        let width = self.between(small, large);
        let height = self.between(small, large);
        let border = self.pick(&[0, 0, 7]);

        format!(
            "
            [board.b]
            grid = {grid}
            shape = '{shape}'
            {counts}
            {shift}
            cell-width = '{width:.2}mm'
            cell-height = '{height:.2}mm'
            border = '{border}mm'
            "
        )
    }

    /// The keys that say how many cells a board of this `shape` has.
    fn cell_counts(&mut self, shape: &str) -> String {
        if shape == "hexagon" || shape == "triangle" {
            return format!("per-side = {}", self.whole(2, 6));
        }

        let rows = self.whole(1, 11);
        let columns = self.whole(1, 11);
        format!("rows = {rows}\ncolumns = {columns}")
    }
}
