//! A net: the walls and flaps of a box as they lie flat, each hinged to the one that it is folded from.

use kurbo::{BezPath, Line, Point, Rect, Shape, Vec2};

use crate::geometry::grid::RectSide;
use crate::geometry::polygons::Polygons;
use crate::model::frame::ACCURACY;

/// A flap's edge slants inward by this share of its depth, so that it stays clear of the next fold.
const TAPER: f64 = 0.25;

/// A flap that stands beside another starts this many millimetres in from its corner.
const FLAP_INSET: f64 = 0.5;

/// The six faces of a box, as it stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FaceName {
    Front,
    Back,
    Left,
    Right,
    Top,
    Bottom,
}

impl FaceName {
    pub const ALL: [FaceName; 6] = [
        FaceName::Front,
        FaceName::Back,
        FaceName::Left,
        FaceName::Right,
        FaceName::Top,
        FaceName::Bottom,
    ];

    pub fn noun(self) -> &'static str {
        match self {
            FaceName::Front => "front",
            FaceName::Back => "back",
            FaceName::Left => "left side",
            FaceName::Right => "right side",
            FaceName::Top => "top",
            FaceName::Bottom => "bottom",
        }
    }
}

/// How a wall shows the elements of its face.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Showing {
    Upright,
    UpsideDown,
    /// It is hidden by a lid, which has them instead.
    Nothing,
}

/// What a panel is for.
#[derive(Clone)]
pub(super) enum Role {
    Wall(FaceName, Showing),
    /// A flap that is only folded in.
    Flap,
    Glue(Joint),
}

/// Where a flap is glued.
#[derive(Clone, PartialEq)]
pub(super) struct Joint {
    /// What the flap and the steps call the joint.
    pub letter: char,
    /// What the flap goes behind, such as "the left side".
    pub behind: String,
}

/// A flat part of a box.
#[derive(Clone)]
pub(super) struct Panel {
    pub role: Role,
    pub area: Polygons,
    /// The first panel of a net has none.
    pub hinge: Option<Hinge>,
}

/// The fold between a panel and an earlier one.
#[derive(Clone, Copy)]
pub(super) struct Hinge {
    /// The position of the earlier panel in the net.
    pub parent: usize,
    pub line: Line,
}

/// One piece of paper.
#[derive(Clone)]
pub(super) struct Net {
    /// What it is to the box, such as "lid". That of a whole box is empty.
    pub name: String,
    pub panels: Vec<Panel>,
}

impl Net {
    /// A net of one wall, which is at position 0.
    pub fn new(name: &str, role: Role, area: Rect) -> Net {
        Net {
            name: name.to_owned(),
            panels: vec![Panel {
                role,
                area: area.into(),
                hinge: None,
            }],
        }
    }

    /// The edge on one `side` of the wall at position `wall`.
    pub fn edge(&self, wall: usize, side: RectSide) -> Edge {
        Edge {
            wall,
            line: side.of(self.panels[wall].area.bounds()),
            outward: side.outward(),
        }
    }

    /// Adds a wall that is as long as `edge`, and gives its position.
    pub fn add_wall(&mut self, edge: Edge, depth: f64, role: Role) -> usize {
        let area = Rect::from_points(edge.line.p0, edge.point(edge.length(), depth));
        self.add(edge, 0.0, area.into(), role)
    }

    /// Adds a flap with slanting ends.
    pub fn add_flap(&mut self, edge: Edge, depth: f64, role: Role) {
        let inset = edge.inset();
        self.add(edge, inset, edge.tapered(depth), role);
    }

    /// Adds a panel that is hinged along `edge`, but for `inset` at each end. Gives its position.
    pub fn add(&mut self, edge: Edge, inset: f64, area: Polygons, role: Role) -> usize {
        let line = Line::new(
            edge.point(inset, 0.0),
            edge.point(edge.length() - inset, 0.0),
        );
        let hinge = Some(Hinge {
            parent: edge.wall,
            line,
        });

        self.panels.push(Panel {
            role,
            area: area.filled(false),
            hinge,
        });
        self.panels.len() - 1
    }

    pub fn area(&self) -> Polygons {
        self.panels
            .iter()
            .map(|panel| &panel.area)
            .collect::<Polygons>()
            .welded()
    }

    pub fn bounds(&self) -> Rect {
        let boxes = self.panels.iter().map(|panel| panel.area.bounds());
        boxes.reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    pub fn folds(&self) -> BezPath {
        let hinges = self.panels.iter().filter_map(|panel| panel.hinge);
        hinges
            .flat_map(|hinge| hinge.line.path_elements(ACCURACY))
            .collect()
    }

    pub fn joints(&self) -> impl Iterator<Item = (&Joint, &Panel)> {
        self.panels.iter().filter_map(|panel| match &panel.role {
            Role::Glue(joint) => Some((joint, panel)),
            Role::Wall(..) | Role::Flap => None,
        })
    }
}

/// An edge of a wall, which another panel can be hinged to. Its measures are in millimetres.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The position of the wall in its net.
    pub wall: usize,
    pub line: Line,
    /// A step of 1 mm away from the wall.
    pub outward: Vec2,
}

impl Edge {
    pub fn length(self) -> f64 {
        self.line.length()
    }

    /// The point that is so far `along` the edge from its start, and so far `out` from it.
    pub fn point(self, along: f64, out: f64) -> Point {
        self.line.p0.lerp(self.line.p1, along / self.length()) + self.outward * out
    }

    /// A figure that is the same from either end, given one half as pairs of along and out.
    pub fn symmetric(self, half: &[(f64, f64)]) -> Vec<Point> {
        let near = half.iter().map(|&(along, out)| self.point(along, out));
        let far = half
            .iter()
            .rev()
            .map(|&(along, out)| self.point(self.length() - along, out));
        near.chain(far).collect()
    }

    fn inset(self) -> f64 {
        FLAP_INSET.min(self.length() / 8.0)
    }

    fn tapered(self, depth: f64) -> Polygons {
        let taper = (depth * TAPER).min(self.length() / 4.0);
        Polygons::new([self.symmetric(&[(self.inset(), 0.0), (self.inset() + taper, depth)])])
    }
}
