//! Painting one net: its background, its faces, and the blank flaps that take the glue.

use kurbo::{Affine, Rect, Shape};

use super::keys::{Background, CartonKeys};
use super::net::{FaceName, Net, Panel, Role, Showing};
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report};
use crate::base::length::{Length, Size};
use crate::design::cut_lines::{DrawnLines, find_text_in};
use crate::design::element::{DrawContext, Element, Surface};
use crate::geometry::plane::{grown, turned_onto};
use crate::geometry::polygons::Polygons;
use crate::input::template::NoFields;
use crate::model::frame::{Frame, Item};
use crate::model::outline::{CutShape, Outline};
use crate::model::piece::PieceKind;

/// How far the paint runs on over the fold of a glue flap, in case it is glued a little askew.
const PAINTED_RIM: Length = Length::from_mm(1.0);

/// Paints the nets of one box.
pub(super) struct CartonPainter<'a> {
    pub keys: &'a CartonKeys,
    /// Where the box is written.
    pub place: &'a Place,
    pub bleed: Length,
    pub context: DrawContext<'a>,
}

/// The paint of one net, and the lines that its elements ask for.
pub(super) struct Painted {
    pub frame: Frame,
    pub lines: DrawnLines,
}

impl CartonPainter<'_> {
    /// The background of a `whole` net. All its parts show the same, so that they match.
    pub fn background(&self, whole: &Net, report: &mut Report) -> Frame {
        let bounds = whole.bounds();
        match &self.keys.background {
            None => Frame::default(),
            Some(Background::Fill(_)) if self.context.saves_ink => Frame::default(),
            Some(Background::Fill(fill)) => {
                Frame::single(Item::filled(grown(bounds, self.bleed), fill.paint(bounds)))
            }
            Some(Background::Elements(elements)) => {
                let surface = Surface::piece(Size::from_rect(bounds), self.bleed);
                let frame = self.draw(elements, &surface, report);
                Frame::single(frame.group().moved(bounds.origin().to_vec2()))
            }
        }
    }

    pub fn paint(&self, net: &Net, background: &Frame, report: &mut Report) -> Painted {
        let mut lines = DrawnLines::default();
        let painted = net.area().rounded_offset(self.bleed);
        let mut items = vec![background.group().into()];

        for panel in &net.panels {
            if let Role::Wall(face, showing @ (Showing::Upright | Showing::UpsideDown)) = panel.role
            {
                items.push(self.face(face, showing, panel, net, report));
            }
        }
        let frame = lines.take_from(&Frame::new(items));

        let mut items = vec![frame.group().face_within(painted.path()).into()];
        items.extend(
            net.joints()
                .filter(|_| !self.context.saves_ink)
                .map(|(_, flap)| Item::filled(bare_part(flap).path(), Color::WHITE)),
        );
        Painted {
            frame: Frame::new(items),
            lines,
        }
    }

    /// One face on its `wall`. Its bleed runs over flaps, and stops at other walls.
    fn face(
        &self,
        face: FaceName,
        showing: Showing,
        wall: &Panel,
        net: &Net,
        report: &mut Report,
    ) -> Item {
        let area = wall.area.bounds();
        let own_turns = self.keys.read_sides.turns_of(face);
        let size = if own_turns.is_multiple_of(2) {
            Size::from_rect(area)
        } else {
            Size::from_rect(area).turned()
        };
        let surface = Surface::cut_out(
            &Outline::new(CutShape::SQUARE, size),
            PieceKind::Token,
            self.bleed,
        );

        let turns = if showing == Showing::UpsideDown { 2 } else { 0 };
        let to_net: Affine = turned_onto(size.rect(), (turns + own_turns) % 4, area.center());
        let mut found = Report::default();
        let drawn = self.draw(self.keys.elements_of(face), &surface, &mut found);
        let placed = drawn.group().then(to_net);

        let is_side = matches!(face, FaceName::Left | FaceName::Right);
        if is_side && own_turns == 0 && size.width < size.height {
            report.extend(found.into_vec().into_iter().map(with_hint_to_read_along));
        } else {
            report.extend(found.into_vec());
        }

        let notch = Polygons::from(area).without(&wall.area);
        let frame = Frame::single(placed.clone());
        find_text_in(&notch, &frame, self.place, &mut |line, place| {
            report.add(in_notch(line, notch.bounds()).at(place));
        });

        let walls = net
            .panels
            .iter()
            .filter(|other| matches!(other.role, Role::Wall(..)));
        let others: Polygons = walls
            .filter(|other| other.area != wall.area)
            .map(|other| &other.area)
            .collect();
        placed
            .face_within(
                Polygons::from(grown(area, self.bleed))
                    .without(&others)
                    .path(),
            )
            .into()
    }

    /// A draft does without what only fills a face.
    fn draw(&self, elements: &[Element], surface: &Surface, report: &mut Report) -> Frame {
        // Preflight sees the outline of the net, and not the edges of its faces.
        let context = DrawContext {
            warns_of_cut_text: true,
            ..self.context
        };
        let is_left_out =
            |element: &&Element| context.saves_ink && element.is_backdrop() && !element.is_image();

        let mut items = Vec::new();
        for element in elements.iter().filter(|element| !is_left_out(element)) {
            let drawn = context.draw(element, surface, &NoFields, report);
            if drawn
                .iter()
                .filter_map(Item::bounds)
                .any(|ink| !surface.is_reached_by(ink))
            {
                report.add(off_face(surface.area).at(element.place()));
            }
            items.extend(drawn);
        }
        Frame::new(items)
    }
}

/// The part of a glue `flap` that is left unpainted, as glue holds better there.
pub(super) fn bare_part(flap: &Panel) -> Polygons {
    match flap.hinge {
        Some(hinge) => flap
            .area
            .without(&grown(hinge.line.bounding_box(), PAINTED_RIM).into()),
        None => flap.area.clone(),
    }
}

fn in_notch(line: &str, notch: Rect) -> Diagnostic {
    let depth = Size::from_rect(notch).height;
    Diagnostic::warning(Code::UnsafeText, "the thumb notch cuts into this text")
        .note(format!("it is the line \"{line}\""))
        .hint(format!(
            "the notch is {depth} deep; move the text below it, or give the box notch = 0"
        ))
}

fn off_face(face: Rect) -> Diagnostic {
    Diagnostic::warning(
        Code::OffPiece,
        "this element, or a repeat of it, lies outside its face of the box",
    )
    .hint(format!(
        "the face is {}; move the element onto it",
        Size::from_rect(face)
    ))
}

/// A text that is too long for the width of a narrow side may fit its height.
fn with_hint_to_read_along(problem: Diagnostic) -> Diagnostic {
    if problem.kind() != Code::Overflow {
        return problem;
    }
    problem.hint("with read-sides = \"down\" on the box, text runs along its side")
}
