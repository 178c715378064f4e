//! usvg's tree as a frame. What a frame cannot express is drawn into pixels by resvg.

use std::collections::BTreeSet;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect};
use resvg::tiny_skia::{self, PathSegment, Pixmap};
use resvg::usvg::{self, ImageKind, Node};

use super::raster_density;
use crate::base::color::Color;
use crate::base::diagnostics::{Place, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::plane::rect_to_rect;
use crate::model::asset::{Bitmap, Pixels};
use crate::model::frame::{
    Cap, Figure, Frame, Gradient, Group, Item, Join, Paint, Ramp, Shape, Stroke, UNIT,
};
use crate::model::raster::skia_transform;

pub(super) struct Converter<'a> {
    name: &'a str,
    place: &'a Place,
    size: Size,
    /// The features that made it necessary.
    pub rasterised: BTreeSet<&'static str>,
    nodes: usize,
    pixels: u64,
}

impl<'a> Converter<'a> {
    pub fn new(name: &'a str, place: &'a Place, size: Size) -> Converter<'a> {
        Converter {
            name,
            place,
            size,
            rasterised: BTreeSet::new(),
            nodes: 0,
            pixels: 0,
        }
    }

    /// `pixel` is the size of the tree's unit.
    pub fn convert(&mut self, tree: &usvg::Tree, pixel: Length) -> Result<Frame> {
        Ok(Frame::single(
            self.tree(tree, Affine::scale(pixel.mm()))?
                .group()
                .clipped(self.size.rect()),
        ))
    }

    /// Transforms are applied to the paths as `to_mm`, since a drawing's own units can be of any size.
    fn tree(&mut self, tree: &usvg::Tree, to_mm: Affine) -> Result<Frame> {
        if blends(tree.root()) {
            self.rasterised.insert("blend modes");
            let draw = |transform, pixmap: &mut Pixmap| {
                resvg::render(tree, transform, &mut pixmap.as_mut())
            };
            return Ok(self
                .raster(self.size.rect(), to_mm, draw)?
                .into_iter()
                .collect());
        }
        self.children(tree.root(), to_mm)
    }

    fn children(&mut self, group: &usvg::Group, to_mm: Affine) -> Result<Frame> {
        let mut items = Vec::new();
        for node in group.children() {
            self.nodes += 1;
            limits::SVG_ELEMENTS.check(self.nodes, self.name)?;
            match self.node(node, to_mm, &mut items)? {
                None => {}
                Some(feature) => {
                    self.rasterised.insert(feature);
                    items.extend(self.raster_node(node, group, to_mm)?);
                }
            }
        }
        Ok(Frame::new(items))
    }

    /// Adds the node to `items`, or names the feature that stands in the way.
    fn node(
        &mut self,
        node: &Node,
        to_mm: Affine,
        items: &mut Vec<Item>,
    ) -> Result<Option<&'static str>> {
        match node {
            Node::Group(group) if !group.filters().is_empty() => return Ok(Some("filters")),
            Node::Group(group) if group.mask().is_some() => return Ok(Some("masks")),
            Node::Group(group) => {
                let to_mm = to_mm * affine(group.transform());
                let clip = match group.clip_path().map(|clip| figure_of(clip, to_mm)) {
                    Some(None) => return Ok(Some("clip paths of several shapes")),
                    clip => clip.flatten(),
                };
                items.push(
                    Group {
                        clip,
                        opacity: group.opacity().get(),
                        ..self.children(group, to_mm)?.group()
                    }
                    .into(),
                );
            }
            Node::Path(path) if path.is_visible() => match shapes(path, to_mm) {
                Ok(shapes) => items.extend(shapes),
                Err(feature) => return Ok(Some(feature)),
            },
            Node::Text(text) => items.push(self.children(text.flattened(), to_mm)?.group().into()),
            Node::Image(image) if image.is_visible() => match image.kind() {
                ImageKind::SVG(tree) => items.push(self.tree(tree, to_mm)?.group().into()),
                ImageKind::PNG(bytes) | ImageKind::JPEG(bytes) => {
                    let (bitmap, _) = Bitmap::open(bytes.to_vec().into(), self.name, self.place)?;
                    let scale = Affine::scale_non_uniform(
                        image.size().width().into(),
                        image.size().height().into(),
                    );
                    items.push(
                        Frame::single(Item::Picture(Arc::new(bitmap)))
                            .group()
                            .then(to_mm * scale)
                            .into(),
                    );
                }
                _ => return Ok(Some("images in other formats")),
            },
            Node::Path(_) | Node::Image(_) => {}
        }
        Ok(None)
    }

    fn raster_node(
        &mut self,
        node: &Node,
        parent: &usvg::Group,
        to_mm: Affine,
    ) -> Result<Option<Item>> {
        let Some(absolute) = node.abs_layer_bounding_box() else {
            return Ok(None);
        };
        let ink = node
            .abs_stroke_bounding_box()
            .map_or(rect(absolute.to_rect()), |ink| {
                rect(ink).union(rect(absolute.to_rect()))
            });
        let area = (to_mm * affine(parent.abs_transform()).inverse()).transform_rect_bbox(ink);
        self.raster(
            area.intersect(self.size.rect()),
            to_mm,
            |transform, pixmap| {
                // resvg moves the node to the origin, which is undone here.
                resvg::render_node(
                    node,
                    transform.pre_translate(absolute.x(), absolute.y()),
                    &mut pixmap.as_mut(),
                );
            },
        )
    }

    fn raster(
        &mut self,
        area: Rect,
        to_mm: Affine,
        draw: impl FnOnce(tiny_skia::Transform, &mut Pixmap),
    ) -> Result<Option<Item>> {
        let canvas = (area.size() * raster_density(self.size)).ceil();
        self.pixels += canvas.area() as u64;
        limits::IMAGE_PIXELS.check(
            self.pixels,
            &format!("what must be turned into pixels in {}", self.name),
        )?;
        let Some(mut pixmap) = Pixmap::new(canvas.width as u32, canvas.height as u32) else {
            return Ok(None);
        };
        draw(
            skia_transform(rect_to_rect(area, canvas.to_rect()) * to_mm),
            &mut pixmap,
        );
        let bitmap = Bitmap::from_pixels(
            pixmap.width(),
            pixmap.height(),
            Pixels::from_rgba(pixmap.take_demultiplied()),
        );
        Ok(Some(
            Frame::single(Item::Picture(Arc::new(bitmap)))
                .group()
                .then(rect_to_rect(UNIT, area))
                .into(),
        ))
    }
}

fn blends(group: &usvg::Group) -> bool {
    let child_blends = |node: &Node| matches!(node, Node::Group(child) if blends(child));
    group.blend_mode() != usvg::BlendMode::Normal || group.children().iter().any(child_blends)
}

fn affine(t: tiny_skia::Transform) -> Affine {
    Affine::new([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(f64::from))
}

fn rect(r: tiny_skia::Rect) -> Rect {
    Rect::new(
        r.left().into(),
        r.top().into(),
        r.right().into(),
        r.bottom().into(),
    )
}

fn point(x: f32, y: f32) -> Point {
    Point::new(x.into(), y.into())
}

fn bez_path(path: &usvg::Path) -> BezPath {
    let at = |p: tiny_skia::Point| point(p.x, p.y);
    let elements = path.data().segments().map(|segment| match segment {
        PathSegment::MoveTo(p) => kurbo::PathEl::MoveTo(at(p)),
        PathSegment::LineTo(p) => kurbo::PathEl::LineTo(at(p)),
        PathSegment::QuadTo(a, p) => kurbo::PathEl::QuadTo(at(a), at(p)),
        PathSegment::CubicTo(a, b, p) => kurbo::PathEl::CurveTo(at(a), at(b), at(p)),
        PathSegment::Close => kurbo::PathEl::ClosePath,
    });
    elements.collect()
}

fn figure(path: &usvg::Path, to_mm: Affine) -> Figure {
    let even_odd = path
        .fill()
        .is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd);
    Figure {
        path: Arc::new(to_mm * bez_path(path)),
        even_odd,
    }
}

/// The clip as one figure, if it is one.
fn figure_of(clip: &usvg::ClipPath, to_mm: Affine) -> Option<Figure> {
    let (mut group, mut to_mm) = (clip.root(), to_mm * affine(clip.transform()));
    while clip.clip_path().is_none() && group.clip_path().is_none() {
        match group.children() {
            [Node::Path(path)] => return Some(figure(path, to_mm)),
            [Node::Group(inner)] => (group, to_mm) = (inner, to_mm * affine(inner.transform())),
            _ => break,
        }
    }
    None
}

fn shapes(path: &usvg::Path, to_mm: Affine) -> Result<Vec<Item>, &'static str> {
    let mut items = Vec::new();
    if let Some(fill) = path.fill() {
        let fill = Some(paint(fill.paint(), fill.opacity().get(), to_mm)?);
        items.push(Item::Shape(Shape {
            figure: figure(path, to_mm),
            fill,
            stroke: None,
        }));
    }
    if let Some(pen) = path.stroke() {
        let in_units = |scale: f64, color| {
            let length = |units: f32| Length::from_mm(f64::from(units) * scale);
            Stroke {
                dash: pen
                    .dasharray()
                    .unwrap_or_default()
                    .iter()
                    .copied()
                    .map(length)
                    .collect(),
                phase: length(pen.dashoffset()),
                cap: [Cap::Butt, Cap::Round, Cap::Square][pen.linecap() as usize],
                join: [Join::Miter, Join::Miter, Join::Round, Join::Bevel][pen.linejoin() as usize],
                miter_limit: pen.miterlimit().get().into(),
                ..Stroke::new(color, length(pen.width().get()))
            }
        };
        let [a, b, c, d, ..] = to_mm.as_coeffs();
        let scale = a.hypot(b);
        let keeps_angles = (scale - c.hypot(d)).abs() < scale * 1e-3
            && (a * c + b * d).abs() < scale * scale * 1e-3;
        items.push(match paint(pen.paint(), pen.opacity().get(), to_mm)? {
            Paint::Solid(color) if keeps_angles => {
                Item::stroked(to_mm * bez_path(path), in_units(scale, color))
            }
            paint => Item::filled(
                to_mm * in_units(1.0, Color::BLACK).outline(&bez_path(path)),
                paint,
            ),
        });
    }
    if path.paint_order() == usvg::PaintOrder::StrokeAndFill {
        items.reverse();
    }
    Ok(items)
}

fn paint(paint: &usvg::Paint, opacity: f32, to_mm: Affine) -> Result<Paint, &'static str> {
    let color = |c: usvg::Color, alpha: f32| Color {
        alpha: alpha * opacity,
        ..Color::from_rgba8([c.red, c.green, c.blue, 255])
    };
    let (ramp, base): (Ramp, &usvg::BaseGradient) = match paint {
        usvg::Paint::Color(solid) => return Ok(color(*solid, 1.0).into()),
        usvg::Paint::Pattern(_) => return Err("patterns"),
        usvg::Paint::LinearGradient(g) => (
            Ramp::Linear {
                from: point(g.x1(), g.y1()),
                to: point(g.x2(), g.y2()),
            },
            g,
        ),
        usvg::Paint::RadialGradient(g) if g.fr().get() > 0.0 => {
            return Err("gradients with a wide focus");
        }
        usvg::Paint::RadialGradient(g) => (
            Ramp::Radial {
                focus: point(g.fx(), g.fy()),
                center: point(g.cx(), g.cy()),
                radius: g.r().get().into(),
            },
            g,
        ),
    };
    if base.spread_method() != usvg::SpreadMethod::Pad {
        return Err("repeating gradients");
    }
    let stops = base.stops().iter().map(|stop| {
        (
            stop.offset().get(),
            color(stop.color(), stop.opacity().get()),
        )
    });
    Ok(Gradient::paint(
        ramp,
        to_mm * affine(base.transform()),
        stops.collect(),
    ))
}
