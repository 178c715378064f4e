//! Hexagons. A pointy one is 2 steps wide and 4 high; a flat one has x and y exchanged.

use kurbo::Point;

use super::lattice::{Address, Lattice, LatticePoint, Stagger};

const POINTY: [LatticePoint; 6] = [
    LatticePoint::new(0, -2),
    LatticePoint::new(1, -1),
    LatticePoint::new(1, 1),
    LatticePoint::new(0, 2),
    LatticePoint::new(-1, 1),
    LatticePoint::new(-1, -1),
];
const FLAT: [LatticePoint; 6] = [
    LatticePoint::new(-2, 0),
    LatticePoint::new(-1, 1),
    LatticePoint::new(1, 1),
    LatticePoint::new(2, 0),
    LatticePoint::new(1, -1),
    LatticePoint::new(-1, -1),
];

pub(super) struct Hexes {
    pub flat: bool,
    pub stagger: Stagger,
}

impl Hexes {
    fn push(&self, row: i32) -> i32 {
        match self.stagger {
            Stagger::Alternate(parity) => i32::from(row.rem_euclid(2) == parity),
            Stagger::Lean => row - 1,
        }
    }

    fn cell(&self, cell: Address) -> Address {
        if self.flat { cell.transposed() } else { cell }
    }

    fn key(&self, key: LatticePoint) -> LatticePoint {
        if self.flat { key.transposed() } else { key }
    }

    fn pointy_center(&self, cell: Address) -> LatticePoint {
        LatticePoint::new(2 * cell.column - 1 + self.push(cell.row), 3 * cell.row - 1)
    }
}

impl Lattice for Hexes {
    fn steps(&self) -> LatticePoint {
        self.key(LatticePoint::new(2, 4))
    }

    fn center(&self, cell: Address) -> LatticePoint {
        self.key(self.pointy_center(self.cell(cell)))
    }

    fn corners(&self, _: Address) -> &'static [LatticePoint] {
        if self.flat { &FLAT } else { &POINTY }
    }

    fn centered_at(&self, center: LatticePoint) -> Address {
        let center = self.key(center);
        let row = (center.y + 1).div_euclid(3);
        self.cell(Address::new(
            row,
            (center.x + 1 - self.push(row)).div_euclid(2),
        ))
    }

    fn locate(&self, point: Point) -> Address {
        let (x, y) = if self.flat {
            (point.y, point.x)
        } else {
            (point.x, point.y)
        };
        let in_row = |row: i32| {
            Address::new(
                row,
                ((x - f64::from(self.push(row))) / 2.0).floor() as i32 + 1,
            )
        };
        let cell = in_row((y / 3.0).floor() as i32 + 1);
        // In the first step of its height, a row shares the space with the tips of the row above.
        let center = self.pointy_center(cell).point();
        let is_above_roof = y - (center.y - 2.0) < (x - center.x).abs();
        self.cell(if is_above_roof {
            in_row(cell.row - 1)
        } else {
            cell
        })
    }

    fn is_shifted(&self, cell: Address) -> bool {
        self.push(self.cell(cell).row) % 2 == 1
    }

    fn tint(&self, cell: Address, count: i32) -> i32 {
        if count == 4 {
            return (cell.column - 1).rem_euclid(2) + 2 * (cell.row - 1).rem_euclid(2);
        }
        let (here, first) = (
            self.pointy_center(self.cell(cell)),
            self.pointy_center(Address::new(1, 1)),
        );
        let across = (here.y - first.y) / 3;
        let along = (here.x - first.x - across) / 2;
        let (q, r) = if self.flat {
            (across, along)
        } else {
            (along, across)
        };
        (q + 2 * r).rem_euclid(count)
    }
}
