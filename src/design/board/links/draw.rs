//! Drawing links, as lines or as rows of boxes.

use std::ops::Range;

use kurbo::{BezPath, Line};

use super::crowding::{LinkSpace, covered_spaces, hidden_links};
use super::figures::{Snake, rungs};
use super::link::{Link, PLAIN_SPACE};
use super::reach::between_rims;
use super::signs::SignPainter;
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, counted};
use crate::base::length::{Length, Size, rounded_down};
use crate::base::parallel;
use crate::design::element::stroked_with_arrows;
use crate::geometry::course::Course;
use crate::geometry::plane::{Band, polygon};
use crate::model::cells::{Arrangement, Cells};
use crate::model::frame::{Item, SpatialIndex, Stroke};
use crate::model::text::Fonts;

/// The width of a line that has no `stroke`, as a share of a cell.
const LINE_SHARE: f64 = 0.1;
/// The width of a box that has no `space-size`, as a share of a cell.
const BOX_SHARE: f64 = 0.5;
/// However large the cells are, those shares are of no more than this.
const LARGEST_CELL: Length = Length::from_mm(16.0);
/// The usual room between boxes and between their lanes, as a share of their width.
const GAP_SHARE: f64 = 0.2;
/// A box that is shorter than this is no space to put anything on.
const SHORTEST_BOX: Length = Length::from_mm(1.0);
/// Regions whose rims are nearer than this touch, and their link runs between their centres.
const LEAST_STRAIT: Length = Length::from_mm(2.0);
/// To keep names off it, a bent link counts as so many straight bands.
const BANDS_PER_BEND: u32 = 8;

/// What is drawn of one link.
#[derive(Default)]
struct DrawnLink {
    items: Vec<Item>,
    /// The room that it takes.
    bands: Vec<Band>,
    /// The room that each of its spaces takes, over all lanes.
    spaces: Vec<Band>,
}

/// Draws the `links` into `layer`, and gives the room that they take.
pub(crate) fn draw_links(
    links: &[Link],
    cells: &Cells,
    fonts: &Fonts,
    layer: &mut SpatialIndex,
    report: &mut Report,
) -> Vec<Band> {
    let board = cells.source().board_size().rect();
    let mut bands = Vec::new();
    let mut spaces = Vec::new();
    report.extend(hidden_links(links, cells));

    let signs = SignPainter::new(fonts);
    let drawn = parallel::map(links, |link| LinkPainter::new(link, cells)?.draw(&signs));
    for (link, drawn) in links.iter().zip(drawn) {
        let Some(drawn) = report.check(drawn.map_err(|error| error.at(&link.place))) else {
            continue;
        };

        let is_on_board = |band: &Band| board.contains(band.line.midpoint());
        if link.bend != Length::ZERO && !drawn.bands.iter().all(is_on_board) {
            report.add(bends_off_board(link, cells));
        }
        bands.extend(drawn.bands);
        spaces.extend(
            drawn
                .spaces
                .into_iter()
                .map(|band| LinkSpace { link, band }),
        );
        for item in drawn.items {
            layer.push(item);
        }
    }

    report.extend(covered_spaces(&spaces, cells));
    bands
}

/// Draws one link.
struct LinkPainter<'a> {
    link: &'a Link,
    cells: &'a Cells,
    /// From the centre of its first cell to that of its second.
    course: Course,
    /// The size of a cell, which the usual widths follow.
    cell: Length,
}

impl<'a> LinkPainter<'a> {
    fn new(link: &'a Link, cells: &'a Cells) -> Result<LinkPainter<'a>> {
        let [from, to] = link.ends.map(|end| cells.center(end));
        if from.distance(to) < Length::TOLERANCE.mm() {
            let message = format!("{} ends where it starts", link.subject(cells));
            return Err(Diagnostic::error(Code::NoRoom, message).hint("move one of the two"));
        }

        let inner = cells.typical_inner_size();
        Ok(LinkPainter {
            link,
            cells,
            course: Course::between(from, to, link.bend.mm()),
            cell: inner.width.min(inner.height).min(LARGEST_CELL),
        })
    }

    fn draw(&self, signs: &SignPainter) -> Result<DrawnLink> {
        if self.link.spaces == 0 {
            Ok(self.draw_lines())
        } else {
            self.draw_boxes(signs)
        }
    }

    fn draw_lines(&self) -> DrawnLink {
        let Link { look, lanes, .. } = self.link;
        let usual = Stroke::new(Color::BLACK, self.cell * LINE_SHARE);
        let stroke = match look.stroke.as_ref().map(|setting| &setting.stroke) {
            Some(Some(stroke)) => stroke,
            Some(None) if lanes.is_empty() => {
                return DrawnLink::default();
            }
            Some(None) | None => &usual,
        };

        match (look.rungs, look.snake) {
            (Some(pitch), _) => self.draw_ladder(stroke, pitch),
            (None, Some(waves)) => self.draw_snakes(stroke, waves),
            (None, None) => self.draw_plain_lines(stroke),
        }
    }

    fn draw_plain_lines(&self, stroke: &Stroke) -> DrawnLink {
        let gap = self.link.look.gap.unwrap_or(stroke.width / 2.0);
        let lanes = self.lanes(stroke.width + gap, stroke.color);
        DrawnLink {
            items: lanes
                .flat_map(|(offset, color)| self.line(offset, color, stroke))
                .collect(),
            bands: self.bands(self.breadth(stroke.width, gap)),
            ..DrawnLink::default()
        }
    }

    /// Two rails in the colours of the first and the last lane, and rungs in that of the stroke.
    fn draw_ladder(&self, stroke: &Stroke, pitch: Length) -> DrawnLink {
        let Link { look, lanes, .. } = self.link;
        let span = look.gap.unwrap_or(pitch) + stroke.width;

        let bars = rungs(&self.course, self.reach_of_line(0.0), span, pitch);
        let mut items = vec![Item::stroked(bars, stroke.clone())];
        for (side, color) in [(0.5, lanes.first()), (-0.5, lanes.last())] {
            let color = color.copied().unwrap_or(stroke.color);
            items.extend(self.line(span.mm() * side, color, stroke));
        }

        let bands = self.bands(span + stroke.width);
        DrawnLink {
            items,
            bands,
            ..DrawnLink::default()
        }
    }

    fn draw_snakes(&self, stroke: &Stroke, waves: usize) -> DrawnLink {
        let gap = self.link.look.gap.unwrap_or(stroke.width);
        let mut items = Vec::new();
        let mut swing = Length::ZERO;

        for (offset, color) in self.lanes(stroke.width + gap, stroke.color) {
            let snake = Snake {
                course: &self.course,
                reach: self.reach_of_line(offset),
                offset,
                width: stroke.width,
                waves,
            };
            if !snake.reach.is_empty() && color.is_visible() {
                swing = Length::from_mm(snake.swing());
                items.push(Item::filled(snake.body(), color));
                items.push(Item::filled(snake.eyes(), Color::WHITE));
            }
        }

        let bands = self.bands(self.breadth(stroke.width, gap) + swing * 2.0);
        DrawnLink {
            items,
            bands,
            ..DrawnLink::default()
        }
    }

    /// The line that lies `offset` to the left, with its arrowheads.
    fn line(&self, offset: f64, color: Color, stroke: &Stroke) -> Vec<Item> {
        let Range { start, end } = self.reach_of_line(offset);
        if start >= end || !color.is_visible() {
            return Vec::new();
        }

        let stroke = Stroke {
            color,
            ..stroke.clone()
        };
        stroked_with_arrows(
            self.course.edge(start, end, offset),
            self.link.look.arrow,
            stroke,
        )
    }

    fn reach_of_line(&self, offset: f64) -> Range<f64> {
        let whole = 0.0..self.course.length();
        let arrangement = self.cells.arrangement();
        if !arrangement.has_names() {
            return whole;
        }

        let reach = between_rims(&self.course, offset, self.link.ends, self.cells);
        let is_too_short = reach.end - reach.start < LEAST_STRAIT.mm();
        if is_too_short && arrangement != Arrangement::Places {
            whole
        } else {
            reach
        }
    }

    fn draw_boxes(&self, signs: &SignPainter) -> Result<DrawnLink> {
        let Link {
            look, spaces, ends, ..
        } = self.link;
        let width = look
            .space_size
            .map_or(self.cell * BOX_SHARE, |size| size.height);
        let gap = look.gap.unwrap_or(width * GAP_SHARE);
        let breadth = self.breadth(width, gap);

        let reach = between_rims(&self.course, 0.0, *ends, self.cells);
        let room = (reach.end - reach.start).max(0.0);
        let size = Size::new(
            self.box_length(Length::from_mm(room), width, breadth)?,
            width,
        );

        // The gaps between the boxes, and those at the rims, are all alike.
        let count = *spaces as f64;
        let between = (room - count * size.width.mm()) / (count + 1.0);
        let step = size.width.mm() + between;
        let middle_of =
            |index: usize| reach.start + between + size.width.mm() / 2.0 + step * index as f64;

        let stroke = look.stroke.clone().unwrap_or_default().stroke;
        let mut items = Vec::new();
        for (offset, color) in self.lanes(width + gap, PLAIN_SPACE) {
            let middles = || (0..*spaces).map(middle_of);
            let boxes = middles().flat_map(|middle| self.box_at(middle, offset, size));
            let fill = color.is_visible().then(|| color.into());
            items.push(Item::shape(
                boxes.collect::<BezPath>(),
                fill,
                stroke.clone(),
            ));

            if let Some(sign) = look.signs.of(color) {
                let centers = middles().map(|middle| self.course.pose(middle).beside(offset));
                items.push(signs.draw(sign, color, size, centers)?);
            }
        }

        let band_of = |index| {
            let pose = self.course.pose(middle_of(index));
            let half = pose.heading * size.width.mm() / 2.0;
            Band {
                line: Line::new(pose.point - half, pose.point + half),
                half_width: breadth.mm() / 2.0,
            }
        };
        Ok(DrawnLink {
            items,
            bands: self.bands(breadth),
            spaces: (0..*spaces).map(band_of).collect(),
        })
    }

    /// The length of each box, where all lanes together have this `breadth`.
    fn box_length(&self, room: Length, width: Length, breadth: Length) -> Result<Length> {
        // On the inside of a bend, there is less room than along its middle.
        let room = match self.course.tightest_bend(0.0, self.course.length()) {
            Some(bend) => room * (1.0 - breadth.mm() / 2.0 / bend.radius).max(0.0),
            None => room,
        };

        let count = self.link.spaces as f64;
        let length = match self.link.look.space_size {
            Some(size) => size.width,
            None => ((room - width * GAP_SHARE * (count + 1.0)) / count).max(SHORTEST_BOX),
        };
        if !(length * count).fits(room) {
            return Err(self.too_short(room, length));
        }
        Ok(length)
    }

    fn box_at(&self, distance: f64, offset: f64, size: Size) -> BezPath {
        let pose = self.course.pose(distance);
        let center = pose.beside(offset);
        let along = pose.heading * size.width.mm() / 2.0;
        let left = pose.left() * size.height.mm() / 2.0;
        polygon(
            [left - along, left + along, along - left, -along - left].map(|corner| center + corner),
        )
    }

    /// How far to the left each lane lies, and its colour.
    fn lanes(&self, pitch: Length, plain: Color) -> impl Iterator<Item = (f64, Color)> {
        let leftmost = (self.link.lane_count() - 1) as f64 / 2.0;
        let colors = self.link.lane_colors(plain).enumerate();
        colors.map(move |(index, color)| ((leftmost - index as f64) * pitch.mm(), color))
    }

    /// The width of all lanes together.
    fn breadth(&self, width: Length, gap: Length) -> Length {
        (width + gap) * self.link.lane_count() as f64 - gap
    }

    fn bands(&self, breadth: Length) -> Vec<Band> {
        let count = if self.link.bend == Length::ZERO {
            1
        } else {
            BANDS_PER_BEND
        };
        let point = |index: u32| {
            self.course
                .pose(self.course.length() * f64::from(index) / f64::from(count))
                .point
        };

        let bands = (0..count).map(|index| Band {
            line: Line::new(point(index), point(index + 1)),
            half_width: breadth.mm() / 2.0,
        });
        bands.collect()
    }

    fn too_short(&self, room: Length, length: Length) -> Diagnostic {
        let in_tenths = |length: Length| Length::from_mm(rounded_down(length.mm(), 1));
        let spaces = counted(self.link.spaces, "space");
        let message = format!(
            "{} is too short for {spaces} of {length}",
            self.link.subject(self.cells)
        );

        let longest = in_tenths(room / self.link.spaces as f64);
        let fitting = counted((room / length).floor() as usize, "space");
        let hint = if longest >= SHORTEST_BOX {
            format!(
                "{fitting} would fit, or spaces that are {longest} long; or give the link a larger bend"
            )
        } else {
            "move its ends apart, or make it a line without spaces".to_owned()
        };

        Diagnostic::error(Code::NoRoom, message)
            .note(format!(
                "there is room for {} between the rims",
                in_tenths(room)
            ))
            .hint(hint)
    }
}

fn bends_off_board(link: &Link, cells: &Cells) -> Diagnostic {
    Diagnostic::warning(
        Code::OffPiece,
        format!("{} runs off the board", link.subject(cells)),
    )
    .at(&link.place)
    .hint("give it a smaller bend, or one to the other side")
}
