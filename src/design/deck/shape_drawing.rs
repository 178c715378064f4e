//! A picture of the SVG that gives a piece its outline, which must lie just where that outline does.

use kurbo::{Affine, Rect};

use crate::base::diagnostics::Report;
use crate::base::length::{Length, Size};
use crate::design::element::{DrawContext, Element, Surface};
use crate::geometry::plane::mirror_left_to_right;
use crate::geometry::polygons::Polygons;
use crate::input::template::Scope;
use crate::model::frame::{ElementOrigin, Frame, Group, Item};
use crate::model::side::Side;

/// The drawing behind one face's outline.
pub(super) struct ShapeDrawing {
    /// The name of the file, as the layout writes it.
    pub file: String,
    /// Where its page lies on this face.
    pub page: Rect,
    /// The face, but for a thin rim in which the picture and its bleed overlap.
    pub inside_cut: Polygons,
    pub side: Side,
    pub bleed: Length,
}

impl ShapeDrawing {
    /// Draws an `element` that shows the file. On the back it is mirrored, as the outline is.
    pub fn picture(
        &self,
        element: &Element,
        context: DrawContext,
        scope: &dyn Scope,
        report: &mut Report,
    ) -> Item {
        let size = Size::from_rect(self.page);
        let drawn =
            Frame::new(context.draw(element, &Surface::piece(size, Length::ZERO), scope, report));

        let mut to_face = Affine::translate(self.page.origin().to_vec2());
        if self.side == Side::Back && !element.is_flipped() {
            to_face *= mirror_left_to_right(size.width);
        }

        let mut items = Vec::new();
        if self.bleed > Length::ZERO && !context.saves_ink {
            self.spread_fills(&drawn, to_face, &mut items);
        }
        items.push(drawn.group().then(to_face).into());
        Item::Group(Group {
            origin: Some(ElementOrigin::at(element.place())),
            ..Frame::new(items).group()
        })
    }

    /// Adds what each fill of `frame` would paint in the bleed if it ran on. `to_face` places the frame.
    fn spread_fills(&self, frame: &Frame, to_face: Affine, items: &mut Vec<Item>) {
        for item in frame.items() {
            match item {
                Item::Group(group) => {
                    self.spread_fills(&group.frame, to_face * group.transform, items)
                }
                Item::Shape(shape) if shape.fill.is_some() => {
                    let area = Polygons::of_path(&(to_face * &*shape.figure.path))
                        .filled(shape.figure.even_odd);
                    let in_bleed = area.rounded_offset(self.bleed).without(&self.inside_cut);

                    // A gradient is laid out in the shape's own coordinates.
                    if !in_bleed.is_empty() {
                        let spread = Item::shape(
                            to_face.inverse() * in_bleed.path(),
                            shape.fill.clone(),
                            None,
                        );
                        items.push(Frame::single(spread).group().then(to_face).into());
                    }
                }
                _ => {}
            }
        }
    }
}
