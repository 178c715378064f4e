//! The geometry that all kinds of spaces have in common.

use kurbo::{Affine, BezPath, Circle, PathEl, Point, Rect, Shape, Vec2};

use crate::base::length::{Length, Size};

/// How closely a circle's curves follow it, in millimetres.
const ACCURACY: f64 = 0.001;

/// All the spaces of one board. They know each other by their positions in `list`.
#[derive(Default)]
pub(crate) struct Spaces {
    pub list: Vec<Space>,
    /// Every stretch of every outline, once.
    pub borders: Vec<Border>,
    /// Each pair of neighbours, at least once.
    pub neighbors: Vec<[usize; 2]>,
}

/// One cell.
pub(crate) struct Space {
    /// Closed figures that run clockwise, and the other way round a hole.
    pub outline: BezPath,
    /// A point well inside it, which is the middle of its boxes.
    pub center: Point,
    pub upright: ContentBox,
    /// The way out of the board, and the box for contents whose foot points that way or back. A
    /// space without this faces away from the board's middle.
    pub facing: Option<(Vec2, ContentBox)>,
    /// Whether it lacks a neighbour.
    pub is_outer: bool,
}

impl Space {
    /// The box for contents that are turned with the space.
    pub fn own_box(&self) -> ContentBox {
        self.facing.map_or(self.upright, |(_, turned)| turned)
    }
}

/// The box for what is drawn in a cell.
#[derive(Clone, Copy)]
pub(crate) struct ContentBox {
    pub size: Size,
    /// Whether its corners are in the cell. If not, the ellipse in it is.
    pub is_filled: bool,
}

impl ContentBox {
    pub fn circle(diameter: f64) -> ContentBox {
        ContentBox::ellipse(diameter, diameter)
    }

    pub fn ellipse(width: f64, height: f64) -> ContentBox {
        ContentBox {
            size: Size::from_mm(width, height),
            is_filled: false,
        }
    }

    pub fn rectangle(width: f64, height: f64) -> ContentBox {
        ContentBox {
            size: Size::from_mm(width, height),
            is_filled: true,
        }
    }

    /// The box that the same cell has for contents whose foot points `outward`.
    pub fn turned(self, outward: Vec2) -> ContentBox {
        const NOISE: f64 = 1e-9;

        if outward.x.abs() < NOISE {
            self
        } else if outward.y.abs() < NOISE {
            ContentBox {
                size: self.size.turned(),
                ..self
            }
        } else {
            ContentBox::circle(self.shorter_side().mm())
        }
    }

    pub fn shorter_side(self) -> Length {
        self.size.width.min(self.size.height)
    }
}

/// A stretch of one space's outline, along which one other space or none lies.
pub(crate) struct Border {
    /// It runs as the outline of the space `inside` does.
    pub line: BezPath,
    pub inside: usize,
    pub outside: Option<usize>,
}

impl Spaces {
    /// Circles of one `diameter` that stand apart, and have no neighbours.
    pub fn circles(centers: impl IntoIterator<Item = Point>, diameter: f64) -> Spaces {
        let list = centers.into_iter().map(|center| Space {
            outline: BezPath::new(),
            center,
            upright: ContentBox::circle(diameter),
            facing: None,
            is_outer: true,
        });

        let spaces = Spaces {
            list: list.collect(),
            ..Spaces::default()
        };
        spaces.into_round()
    }

    /// Each space as the largest circle about its centre.
    pub fn into_round(mut self) -> Spaces {
        self.borders.clear();

        for (index, space) in self.list.iter_mut().enumerate() {
            let diameter = space.upright.shorter_side().mm();
            space.outline = Circle::new(space.center, diameter / 2.0).to_path(ACCURACY);
            space.upright = ContentBox::circle(diameter);
            space.facing = space.facing.map(|(outward, _)| (outward, space.upright));

            self.borders.push(Border {
                line: space.outline.clone(),
                inside: index,
                outside: None,
            });
        }
        self
    }

    /// The box of them all.
    pub fn bounds(&self) -> Rect {
        let boxes = self.list.iter().map(|space| space.outline.bounding_box());
        boxes
            .reduce(|all, next| all.union(next))
            .unwrap_or_default()
    }

    pub fn moved(mut self, by: Vec2) -> Spaces {
        for space in &mut self.list {
            space.outline.apply_affine(Affine::translate(by));
            space.center += by;
        }
        for border in &mut self.borders {
            border.line.apply_affine(Affine::translate(by));
        }
        self
    }
}

/// The closed figure that runs along each of `lines` in turn, and straight from one to the next.
pub(super) fn closed_round(lines: &[&BezPath]) -> BezPath {
    let mut figure = BezPath::new();

    for element in lines.iter().flat_map(|line| line.iter()) {
        match element {
            PathEl::MoveTo(point) if figure.current_position() == Some(point) => {}
            PathEl::MoveTo(point) if !figure.elements().is_empty() => figure.line_to(point),
            other => figure.push(other),
        }
    }
    figure.close_path();
    figure
}
