//! Where the elements of an SVG lie, as usvg works it out.

use std::collections::HashMap;
use std::str::FromStr;

use kurbo::{Point, Rect};
use resvg::usvg::{Group, Node, Options};
use svgtypes::{Length, LengthUnit, TransformOrigin};

use super::document::{Document, Element};
use super::faults::Fault;
use super::geometry::{point, rect};
use super::lengths::pixels;
use super::write::{Purpose, measuring_id, write};
use super::xml::resolve;
use crate::base::diagnostics::Result;

/// The boxes of the elements that are drawn in their own place, and not just through a link.
pub(super) struct Measurements {
    page: Rect,
    boxes: HashMap<String, Boxes>,
}

#[derive(Clone, Copy)]
struct Boxes {
    /// The box round the element's geometry, in its own coordinates.
    fill: Rect,
    /// The same, with its strokes.
    stroke: Rect,
    /// The box round its strokes, in the page's coordinates.
    on_page: Rect,
}

impl Measurements {
    pub fn of(document: &Document, options: &Options, name: &str) -> Result<Measurements> {
        let tree = resolve(&write(document, Purpose::Measuring), options, name)?;
        let corner = point(tree.size().width(), tree.size().height());

        let mut measurements = Measurements {
            page: Rect::from_points(Point::ZERO, corner),
            boxes: HashMap::new(),
        };
        measurements.add_children(tree.root());
        Ok(measurements)
    }

    /// Whether the element is known to lie wholly beside the page.
    pub fn is_off_page(&self, element: &Element, index: usize) -> bool {
        let boxes = self.boxes_of(element, index);
        boxes.is_some_and(|boxes| !boxes.on_page.overlaps(self.page))
    }

    fn boxes_of(&self, element: &Element, index: usize) -> Option<Boxes> {
        self.boxes.get(&*measuring_id(element, index)).copied()
    }

    fn add_children(&mut self, group: &Group) {
        for node in group.children() {
            if let Some(boxes) = Boxes::of(node) {
                self.boxes.insert(node.id().to_owned(), boxes);
            }
            if let Node::Group(inner) = node {
                self.add_children(inner);
            }
        }
    }
}

impl Boxes {
    fn of(node: &Node) -> Option<Boxes> {
        Some(Boxes {
            fill: rect(node.bounding_box()?),
            stroke: rect(node.stroke_bounding_box()?),
            on_page: rect(node.abs_stroke_bounding_box()?),
        })
    }
}

/// Gives each element that turns about a point of its own box that point as plain numbers, since
/// usvg does not know `transform-box`.
pub(super) fn place_origins(document: &mut Document, options: &Options, name: &str) -> Result<()> {
    if !document.elements.iter().any(turns_in_own_box) {
        return Ok(());
    }

    let measurements = Measurements::of(document, options, name)?;
    for (index, element) in document.elements.iter_mut().enumerate() {
        if !turns_in_own_box(element) {
            continue;
        }

        let boxes = measurements.boxes_of(element, index);
        match boxes.and_then(|boxes| origin_in_box(element, boxes)) {
            Some(Point { x, y }) => element.set("transform-origin", format!("{x} {y}")),
            None => {
                let value = element.get("transform-box").unwrap_or_default();
                let fault = Fault::Declaration(format!("transform-box: {value}"));
                element.faults.push(fault);
            }
        }
    }

    Ok(())
}

fn turns_in_own_box(element: &Element) -> bool {
    let own_box = element.get("transform-box");
    element.get("transform").is_some() && own_box.is_some_and(|name| name != "view-box")
}

fn origin_in_box(element: &Element, boxes: Boxes) -> Option<Point> {
    // usvg makes the place of a `<use>` a part of its transform, and leaves it out of its box.
    if element.tag() == "use" && (element.get("x").is_some() || element.get("y").is_some()) {
        return None;
    }

    let area = match element.get("transform-box")? {
        "stroke-box" | "border-box" => boxes.stroke,
        _ => boxes.fill,
    };
    let origin =
        TransformOrigin::from_str(element.get("transform-origin").unwrap_or("0 0")).ok()?;

    Some(Point::new(
        area.x0 + offset(origin.x_offset, area.width())?,
        area.y0 + offset(origin.y_offset, area.height())?,
    ))
}

fn offset(length: Length, side: f64) -> Option<f64> {
    match length.unit {
        LengthUnit::Percent => Some(side * length.number / 100.0),
        _ => pixels(length),
    }
}
