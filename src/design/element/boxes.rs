//! Where elements have come to lie on a piece.

use std::sync::Arc;

use kurbo::{Affine, Rect};

use super::child::Fitting;
use super::context::{DrawContext, Drawable};
use super::fragment::Drawn;
use super::nesting::Nesting;
use super::surface::Surface;
use super::written::Element;
use crate::base::diagnostics::Report;
use crate::input::template::Scope;
use crate::model::frame::ElementOrigin;

/// The first copy of one element.
#[derive(Clone)]
pub(crate) struct ElementBox {
    pub origin: Arc<ElementOrigin>,
    /// Its box before it is turned, in the coordinates of `room`.
    pub area: Rect,
    /// The box of what it paints, in the same coordinates.
    pub ink: Option<Rect>,
    /// The piece, or the inside of the element that holds it.
    pub room: Rect,
    /// Whether that room centres what has no position.
    pub is_room_centering: bool,
    /// How the element is turned in its room.
    pub turn: Affine,
    pub room_to_piece: Affine,
}

/// What elements are placed in.
#[derive(Clone, Copy)]
struct Holder {
    room: Rect,
    is_centering: bool,
    to_piece: Affine,
}

impl ElementBox {
    /// The boxes of `elements` and of all that is inside them, in the order of painting.
    pub fn all_of(
        elements: &[Element],
        context: DrawContext,
        surface: &Surface,
        to_piece: Affine,
        scope: &dyn Scope,
    ) -> Vec<ElementBox> {
        let piece = Holder {
            room: surface.area,
            is_centering: surface.centers_by_default(),
            to_piece,
        };
        // What is wrong with the elements is reported when the piece is drawn.
        let ignored = &mut Report::default();

        let mut boxes = Vec::new();
        for element in elements {
            for instance in element.instances(context, &Nesting::outermost(scope), ignored) {
                if let Some(drawn) = instance.draw(surface, Fitting::FREE, ignored) {
                    add_boxes(&drawn, piece, &mut boxes);
                }
            }
        }
        boxes
    }
}

fn add_boxes(drawn: &Drawn, holder: Holder, boxes: &mut Vec<ElementBox>) {
    let Some(&turn) = drawn.copies.first() else {
        return;
    };
    let area = drawn.fragment.area;
    boxes.push(ElementBox {
        origin: drawn.origin.clone(),
        area,
        ink: drawn.fragment.frame.bounds(),
        room: holder.room,
        is_room_centering: holder.is_centering,
        turn,
        room_to_piece: holder.to_piece,
    });

    let inside = Holder {
        room: area.size().to_rect(),
        is_centering: false,
        to_piece: (holder.to_piece * turn).pre_translate(area.origin().to_vec2()),
    };
    for inner in drawn.fragment.inner.iter() {
        for child in inner.children.iter() {
            add_boxes(child, inside, boxes);
        }
    }
}
