//! Drawing the front or the back of each of a deck's pieces.

use std::sync::Arc;

use kurbo::Rect;

use super::finished::{FaceArea, SidePictures};
use super::shape_drawing::ShapeDrawing;
use crate::base::diagnostics::{Code, Diagnostic, Report};
use crate::base::length::Size;
use crate::design::cut_lines::DrawnLines;
use crate::design::element::{Continuation, DrawContext, Element, Surface};
use crate::geometry::plane::share_area;
use crate::input::table::Table;
use crate::input::template::{NoFields, Scope};
use crate::model::frame::{Frame, Item};

/// Draws one face of a deck. What is the same on every card is drawn only once.
pub(super) struct FacePainter<'a> {
    parts: Vec<FacePart<'a>>,
    /// The whole face, if every card has the same.
    shared_face: Option<DrawnFace>,
    context: DrawContext<'a>,
    ground: &'a Ground,
    /// The finished pictures that lie under the elements.
    pictures: Option<SidePictures<'a>>,
}

/// What one face is drawn on.
pub(super) struct Ground {
    pub surface: Surface,
    pub area: FaceArea,
    pub drawing: Option<ShapeDrawing>,
}

/// The paint of one face, and the lines to cut and fold that its elements ask for.
#[derive(Clone)]
pub(super) struct DrawnFace {
    pub art: Arc<Frame>,
    pub lines: DrawnLines,
}

/// One element of a face.
enum FacePart<'a> {
    /// The element is the same on every card, and has been drawn.
    Fixed(Vec<Item>),
    /// The element depends on the data, and is drawn for each card.
    Varying(&'a Element),
}

impl<'a> FacePainter<'a> {
    pub fn new(
        elements: &'a [Element],
        table: &Table,
        context: DrawContext<'a>,
        ground: &'a Ground,
        report: &mut Report,
    ) -> FacePainter<'a> {
        let mut painter = FacePainter {
            parts: Vec::new(),
            shared_face: None,
            context,
            ground,
            pictures: None,
        };

        let is_fixed = |element: &Element| {
            let needs = element.needs(context.parts);
            needs.is_fixed_beside(|name| table.has_column(name))
        };
        // A backdrop that differs from piece to piece may be all that tells them apart.
        let is_figure = |element: &Element| {
            ground
                .drawing
                .as_ref()
                .is_some_and(|drawing| element.fills_piece_with(&drawing.file))
        };
        let fills_all_alike =
            |element: &Element| element.is_backdrop() && is_fixed(element) && !is_figure(element);

        for (index, element) in elements.iter().enumerate() {
            if !is_fixed(element) {
                painter.parts.push(FacePart::Varying(element));
            } else if !(context.saves_ink && is_background(elements, index, fills_all_alike)) {
                let items = painter.draw_element(element, context, &NoFields, report);
                painter.parts.push(FacePart::Fixed(items));
            }
        }

        if elements.iter().all(is_fixed) {
            painter.shared_face =
                Some(painter.draw(0, &NoFields, &Continuation::default(), report));
        }
        painter
    }

    /// Has the painter draw its elements on top of these `pictures`, if there are any.
    pub fn over(self, pictures: Option<SidePictures<'a>>) -> FacePainter<'a> {
        FacePainter {
            shared_face: self.shared_face.filter(|_| pictures.is_none()),
            pictures,
            ..self
        }
    }

    /// The face of the card whose data is `scope`, in the table's `row`.
    pub fn draw(
        &self,
        row: usize,
        scope: &dyn Scope,
        continuation: &Continuation,
        report: &mut Report,
    ) -> DrawnFace {
        if let Some(face) = &self.shared_face {
            return face.clone();
        }

        let context = DrawContext {
            continuation: Some(continuation),
            ..self.context
        };

        let mut items = Vec::with_capacity(self.parts.len());
        items.extend(
            self.pictures
                .and_then(|pictures| pictures.draw(row, self.ground.area, context, report)),
        );
        for part in &self.parts {
            match part {
                FacePart::Fixed(drawn) => items.extend_from_slice(drawn),
                FacePart::Varying(element) => {
                    items.extend(self.draw_element(element, context, scope, report));
                }
            }
        }

        let mut lines = DrawnLines::default();
        let art = Arc::new(lines.take_from(&Frame::new(items)));
        DrawnFace { art, lines }
    }

    fn draw_element(
        &self,
        element: &Element,
        context: DrawContext,
        scope: &dyn Scope,
        report: &mut Report,
    ) -> Vec<Item> {
        let Ground {
            surface, drawing, ..
        } = self.ground;
        if let Some(drawing) = drawing
            .as_ref()
            .filter(|drawing| element.fills_piece_with(&drawing.file))
        {
            return vec![drawing.picture(element, context, scope, report)];
        }

        let items = context.draw(element, surface, scope, report);
        if let Some(diagnostic) = lost_repeats(&items, surface) {
            report.add(diagnostic.at(element.place()));
        }

        // Repeats become one item, as each card gets a copy of those that do not change.
        if items.len() > 1 {
            return vec![Frame::new(items).group().into()];
        }
        items
    }
}

/// Whether a draft can do without the one of a face's `elements` that is at `index`.
fn is_background(
    elements: &[Element],
    index: usize,
    fills_all_alike: impl Fn(&Element) -> bool + Copy,
) -> bool {
    let element = &elements[index];

    // A face keeps its topmost element if it would otherwise be blank.
    let is_topmost = index + 1 == elements.len();
    if !fills_all_alike(element) || (is_topmost && elements.iter().all(fills_all_alike)) {
        return false;
    }

    // An image that lies over something else is an emblem or a frame.
    !element.is_image() || elements[..index].iter().all(fills_all_alike)
}

/// What there is to say if any of an element's `repeats` do not show on the piece.
fn lost_repeats(repeats: &[Item], surface: &Surface) -> Option<Diagnostic> {
    let inked_boxes = repeats.iter().filter_map(Item::bounds);
    let (shown, lost): (Vec<Rect>, Vec<Rect>) =
        inked_boxes.partition(|&ink| surface.is_reached_by(ink));
    if lost.is_empty() {
        return None;
    }

    // A grid of repeats cannot cover a round piece without reaching into the corners of its box.
    let are_in_corners = lost.iter().all(|&ink| share_area(ink, surface.area));
    if are_in_corners && !shown.is_empty() {
        return Some(repeats_in_corners());
    }
    Some(off_piece(surface))
}

fn repeats_in_corners() -> Diagnostic {
    let message = "a repeat of this element lies in a corner that the piece lacks";
    Diagnostic::advice(Code::OffPiece, message)
        .hint("if all are to show, use a lower count or a shorter step")
}

fn off_piece(surface: &Surface) -> Diagnostic {
    let message = "this element, or a repeat of it, lies outside the piece";
    let size = Size::from_rect(surface.area);
    Diagnostic::warning(Code::OffPiece, message)
        .hint(format!("the piece is {size}; move the element onto it"))
}
