//! The names of places, each where it is clear of links and of other names.

use std::cmp::Reverse;

use kurbo::{Line, Point, Rect, Size, Vec2};

use super::names::Names;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::Length;
use crate::base::parallel;
use crate::geometry::box_index::BoxIndex;
use crate::geometry::grid::Address;
use crate::geometry::plane::{Band, shrunk};
use crate::model::frame::{ElementOrigin, Group, SpatialIndex};
use crate::model::text::TextBlock;

/// The size of the letters, as a share of a place.
const SHARE_OF_PLACE: f64 = 0.35;

/// A name keeps this far from the board's edge, if it can.
const FROM_EDGE: Length = Length::from_mm(3.0);

/// The distances from its place's rim at which a name is tried, in heights of a line.
const DISTANCES: [f64; 6] = [0.15, 0.6, 1.1, 1.7, 2.4, 3.2];

/// The ways in which a name is tried, the best first. Each is the share of its half width and half
/// height by which it is moved from a point beside the rim.
const WAYS: [(f64, f64); 16] = [
    (0.0, 1.0),
    (0.0, -1.0),
    (1.0, 0.0),
    (-1.0, 0.0),
    (1.0, 1.0),
    (-1.0, 1.0),
    (1.0, -1.0),
    (-1.0, -1.0),
    (0.7, 1.0),
    (-0.7, 1.0),
    (0.7, -1.0),
    (-0.7, -1.0),
    (1.0, 0.7),
    (-1.0, 0.7),
    (1.0, -0.7),
    (-1.0, -0.7),
];

/// One name, set in type.
struct Name {
    cell: Address,
    block: TextBlock,
    center: Point,
    radius: f64,
}

impl Name {
    /// Its box, if it lies that `way` from its place and so many heights of a line from the rim.
    fn area(&self, way: Vec2, distance: f64) -> Rect {
        let size: Size = self.block.size.rect().size();
        let side = Vec2::new(way.x.trunc(), way.y.trunc());
        let to_rim = if side == Vec2::ZERO {
            side
        } else {
            side.normalize()
        };

        let beside_rim = self.center + to_rim * (self.radius + distance * size.height);
        let shift = Vec2::new(way.x * size.width, way.y * size.height) / 2.0;
        Rect::from_center_size(beside_rim + shift, size)
    }

    fn choices(&self) -> impl Iterator<Item = Rect> + Clone {
        let at = move |distance| {
            WAYS.into_iter()
                .map(move |way| self.area(way.into(), distance))
        };
        DISTANCES.into_iter().flat_map(at)
    }
}

/// What names must keep clear of.
struct Obstacles {
    board: Rect,
    links: Bands,
    places: Bands,
    /// For each name, the box of all its choices.
    surroundings: BoxIndex,
    /// For each name, the box that it has taken.
    taken: Vec<Option<Rect>>,
}

/// Bands that can be found by where they lie.
struct Bands {
    list: Vec<Band>,
    index: BoxIndex,
}

impl Bands {
    fn new(list: Vec<Band>) -> Bands {
        let index = BoxIndex::new(list.iter().map(|band| band.bounds()));
        Bands { list, index }
    }

    fn meet(&self, area: Rect) -> bool {
        self.index.any(area, |index| self.list[index].meets(area))
    }
}

impl Obstacles {
    fn new(names: Names, set: &[Name], links: Vec<Band>) -> Obstacles {
        let circles = names.cells.iter().map(|cell| Band {
            line: Line::new(names.cells.center(cell), names.cells.center(cell)),
            half_width: names.cells.cell_size().width.mm() / 2.0,
        });
        let all_choices = |name: &Name| {
            name.choices()
                .reduce(|all, next| all.union(next))
                .unwrap_or_default()
        };

        Obstacles {
            board: names.cells.source().board_size().rect(),
            links: Bands::new(links),
            places: Bands::new(circles.collect()),
            surroundings: BoxIndex::new(set.iter().map(all_choices)),
            taken: vec![None; set.len()],
        }
    }

    /// Whether `area` is on the board, and on no place and no name.
    fn is_legible(&self, area: Rect) -> bool {
        let is_taken = |index: usize| self.taken[index].is_some_and(|other| other.overlaps(area));
        shrunk(self.board, FROM_EDGE).contains_rect(area)
            && !self.places.meet(area)
            && !self.surroundings.any(area, is_taken)
    }

    fn clear_choice(&self, name: &Name) -> Option<Rect> {
        name.choices()
            .find(|&area| !self.links.meet(area) && self.is_legible(area))
    }

    fn least_bad_choice(&self, name: &Name) -> Rect {
        let legible = name.choices().find(|&area| self.is_legible(area));
        let on_board = || name.choices().find(|&area| self.board.contains_rect(area));
        legible
            .or_else(on_board)
            .unwrap_or(name.area(WAYS[0].into(), DISTANCES[0]))
    }
}

/// Draws the name of each place into `layer`. `links` is the room that links and elements take.
pub(super) fn draw_place_names(
    names: Names,
    links: Vec<Band>,
    layer: &mut SpatialIndex,
    report: &mut Report,
) -> Result<()> {
    let set = set_in_type(names, report)?;
    let mut obstacles = Obstacles::new(names, &set, links);

    // Pinned names go first, and then those with the most links, which have the least choice.
    let mut order: Vec<usize> = (0..set.len()).collect();
    order.sort_by_cached_key(|&index| {
        let cell = set[index].cell;
        (
            names.pinned(cell).is_none(),
            Reverse(names.cells.neighbors(cell).len()),
        )
    });

    for index in order {
        let name = &set[index];
        let pinned = names
            .pinned(name.cell)
            .map(|way| name.area(way, DISTANCES[0]));
        let area = pinned
            .or_else(|| obstacles.clear_choice(name))
            .unwrap_or_else(|| {
                report.add(not_clear(&names.cells.label(name.cell)).at(names.place()));
                obstacles.least_bad_choice(name)
            });

        if !obstacles.board.contains_rect(area) {
            report.add(off_board(&names.cells.label(name.cell)).at(names.place()));
        }
        obstacles.taken[index] = Some(area);
    }

    for (name, area) in set.iter().zip(obstacles.taken.into_iter().flatten()) {
        layer.push(Group {
            origin: Some(ElementOrigin::at(names.place())),
            ..name.block.frame.group().moved(area.origin().to_vec2())
        });
    }
    Ok(())
}

fn set_in_type(names: Names, report: &mut Report) -> Result<Vec<Name>> {
    let style = names.style(SHARE_OF_PLACE, report)?;
    let shown: Vec<Address> = names.shown().collect();

    let set = parallel::map(&shown, |&cell| {
        Ok(Name {
            cell,
            block: names.context.fonts.set(&names.spans(cell), &style, None)?,
            center: names.cells.center(cell),
            radius: names.cells.cell_size().width.mm() / 2.0,
        })
    });
    set.into_iter().collect()
}

fn not_clear(name: &str) -> Diagnostic {
    Diagnostic::advice(Code::Overlap, "some names find no room that is clear of links, elements and other names")
        .note(format!("one is \"{name}\""))
        .hint("move or bend what is near, lower the labels' font-size, or pin the name with a rule's label = \"top\"")
}

fn off_board(name: &str) -> Diagnostic {
    Diagnostic::warning(Code::OffPiece, "some names run over the board's edge")
        .note(format!("one is \"{name}\""))
        .hint(
            "move the place inward, or pin its name to another side with a rule's label = \"top\"",
        )
}
