//! usvg's tree as a frame. What a frame cannot express is drawn into pixels by resvg.

use kurbo::{Affine, Rect};
use resvg::tiny_skia::{Pixmap, PixmapMut, Transform};
use resvg::usvg::{self, BlendMode, ImageKind, Node, Tree};

use super::geometry::{affine, rect};
use super::paths::{clip_figure, shapes};
use crate::artwork::bitmap::placed;
use crate::artwork::file::ImageFile;
use crate::artwork::raster::{Effect, Effects, canvas_size, rendered_picture};
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::plane::rect_to_rect;
use crate::model::frame::{Frame, Group, Item, Shape, map_leaves};
use crate::model::raster::skia_transform;

/// The unit of usvg's tree.
const CSS_PIXEL: Length = Length::from_inches(1.0 / 96.0);

/// An SVG as a frame.
pub(super) struct Drawing {
    pub frame: Frame,
    pub size: Size,
    /// The effects for which parts of the frame are pixels.
    pub rasterized: Effects,
}

/// The part of `tree` that lies on a `page`, which is measured in the tree's units.
pub(super) fn convert(tree: &Tree, page: Rect, file: ImageFile) -> Result<Drawing> {
    let size = Size::new(CSS_PIXEL * page.width(), CSS_PIXEL * page.height());

    let mut converter = Converter {
        file,
        size,
        rasterized: Effects::default(),
        node_count: 0,
        pixel_count: 0,
    };
    let to_mm = Affine::scale(CSS_PIXEL.mm()).pre_translate(kurbo::Point::ZERO - page.origin());
    let contents = converter.tree(tree, to_mm)?;

    Ok(Drawing {
        frame: Frame::single(contents.group().clipped(size.rect())),
        size,
        rasterized: converter.rasterized,
    })
}

/// The walk through the tree of one file.
///
/// Transforms are gathered in `to_mm` and applied to the paths themselves, since a drawing's own
/// units can be of any size.
struct Converter<'a> {
    file: ImageFile<'a>,
    size: Size,
    rasterized: Effects,
    /// How many nodes have been converted.
    node_count: usize,
    /// How many pixels have been rendered.
    pixel_count: u64,
}

/// What came of trying to keep a node as vectors.
enum Conversion {
    /// The items that draw the node have been added.
    Done,
    /// Nothing has been added, as the node uses this effect.
    NeedsPixels(Effect),
}

impl Converter<'_> {
    fn tree(&mut self, tree: &Tree, to_mm: Affine) -> Result<Frame> {
        if !has_blend_mode(tree.root()) {
            return self.children(tree.root(), to_mm);
        }

        // A blend depends on all that is behind it, so the whole drawing becomes pixels.
        let effect = Effect("blend modes");
        let picture = self.rasterize(effect, self.size.rect(), to_mm, |transform, pixmap| {
            resvg::render(tree, transform, pixmap);
        })?;

        match picture {
            Some(picture) => Ok(Frame::single(picture)),
            None => Ok(Frame::default()),
        }
    }

    fn children(&mut self, parent: &usvg::Group, to_mm: Affine) -> Result<Frame> {
        let mut items = Vec::new();

        for node in parent.children() {
            self.node_count += 1;
            limits::SVG_ELEMENTS.check(self.node_count, self.file.name)?;

            if let Conversion::NeedsPixels(effect) = self.add_node(node, to_mm, &mut items)?
                && let Some(picture) = self.rasterize_node(effect, node, parent, to_mm)?
            {
                items.push(picture.into());
            }
        }

        Ok(Frame::new(items))
    }

    fn add_node(
        &mut self,
        node: &Node,
        to_mm: Affine,
        items: &mut Vec<Item>,
    ) -> Result<Conversion> {
        match node {
            Node::Group(group) => self.add_group(group, to_mm, items),
            Node::Path(path) if path.is_visible() => Ok(add_path(path, to_mm, items)),
            Node::Image(image) if image.is_visible() => self.add_image(image, to_mm, items),
            Node::Path(_) | Node::Image(_) => Ok(Conversion::Done),
            Node::Text(text) => {
                let outlines = self.children(text.flattened(), to_mm)?;
                items.push(as_lettering(outlines, text).group().into());
                Ok(Conversion::Done)
            }
        }
    }

    fn add_group(
        &mut self,
        group: &usvg::Group,
        to_mm: Affine,
        items: &mut Vec<Item>,
    ) -> Result<Conversion> {
        if !group.filters().is_empty() {
            return Ok(Conversion::NeedsPixels(Effect("filters")));
        }
        if group.mask().is_some() {
            return Ok(Conversion::NeedsPixels(Effect("masks")));
        }

        let to_mm = to_mm * affine(group.transform());
        let clip = group.clip_path().and_then(|clip| clip_figure(clip, to_mm));
        if group.clip_path().is_some() && clip.is_none() {
            return Ok(Conversion::NeedsPixels(Effect(
                "clip paths of several shapes",
            )));
        }

        let contents = self.children(group, to_mm)?;
        items.push(Item::Group(Group {
            clip,
            opacity: group.opacity().get(),
            ..contents.group()
        }));
        Ok(Conversion::Done)
    }

    fn add_image(
        &mut self,
        image: &usvg::Image,
        to_mm: Affine,
        items: &mut Vec<Item>,
    ) -> Result<Conversion> {
        let group = match image.kind() {
            ImageKind::SVG(tree) => self.tree(tree, to_mm)?.group(),
            ImageKind::PNG(bytes) | ImageKind::JPEG(bytes) => {
                let bitmap = self.file.open_bitmap(bytes.to_vec().into())?.bitmap;
                let size = image.size();
                let scale = Affine::scale_non_uniform(size.width().into(), size.height().into());
                placed(bitmap, to_mm * scale)
            }
            _ => return Ok(Conversion::NeedsPixels(Effect("images in other formats"))),
        };

        items.push(group.into());
        Ok(Conversion::Done)
    }

    /// A picture of `node` alone, or `None` if it covers no part of the drawing.
    fn rasterize_node(
        &mut self,
        effect: Effect,
        node: &Node,
        parent: &usvg::Group,
        to_mm: Affine,
    ) -> Result<Option<Group>> {
        let Some(layer) = node.abs_layer_bounding_box() else {
            return Ok(None);
        };

        let mut bounds = rect(layer.to_rect());
        if let Some(stroke_bounds) = node.abs_stroke_bounding_box() {
            bounds = rect(stroke_bounds).union(bounds);
        }

        // usvg gives these boxes in the coordinates of the root, and `to_mm` is for the parent's.
        let root_to_mm = to_mm * affine(parent.abs_transform()).inverse();
        let area = root_to_mm
            .transform_rect_bbox(bounds)
            .intersect(self.size.rect());

        self.rasterize(effect, area, to_mm, |transform, pixmap| {
            // resvg moves the node to the origin, which is undone here.
            let transform = transform.pre_translate(layer.x(), layer.y());
            resvg::render_node(node, transform, pixmap);
        })
    }

    /// A picture of what `render` draws within `area`, or `None` if that area is empty.
    /// `effect` is noted as the cause, unless nothing shows in the picture.
    fn rasterize(
        &mut self,
        effect: Effect,
        area: Rect,
        to_mm: Affine,
        render: impl FnOnce(Transform, &mut PixmapMut),
    ) -> Result<Option<Group>> {
        let canvas = canvas_size(area, self.size);
        self.pixel_count += canvas.area() as u64;
        let subject = format!("what must be turned into pixels in {}", self.file.name);
        limits::IMAGE_PIXELS.check(self.pixel_count, &subject)?;

        let width = canvas.width as u32;
        let height = canvas.height as u32;
        let Some(mut pixmap) = Pixmap::new(width, height) else {
            return Ok(None);
        };

        let to_canvas = rect_to_rect(area, canvas.to_rect()) * to_mm;
        render(skia_transform(to_canvas), &mut pixmap.as_mut());

        if pixmap.pixels().iter().any(|pixel| pixel.alpha() > 0) {
            self.rasterized.add(effect);
        }

        let rgba = pixmap.take_demultiplied();
        Ok(Some(rendered_picture(width, height, rgba, area)))
    }
}

fn add_path(path: &usvg::Path, to_mm: Affine, items: &mut Vec<Item>) -> Conversion {
    match shapes(path, to_mm) {
        Ok(shapes) => {
            items.extend(shapes);
            Conversion::Done
        }
        Err(effect) => Conversion::NeedsPixels(effect),
    }
}

/// The `outlines` of `text`, marked as letters. If it has no fill, they are lines like any others.
fn as_lettering(outlines: Frame, text: &usvg::Text) -> Frame {
    let mut spans = text.chunks().iter().flat_map(|chunk| chunk.spans());
    if spans.any(|span| span.fill().is_none()) {
        return outlines;
    }

    map_leaves(&outlines, &|item, _| match item {
        Item::Shape(shape) => Item::Shape(Shape {
            is_lettering: true,
            ..shape.clone()
        }),
        _ => item.clone(),
    })
}

/// Whether `group`, or any group within it, blends with what is behind it.
fn has_blend_mode(group: &usvg::Group) -> bool {
    if group.blend_mode() != BlendMode::Normal {
        return true;
    }

    let mut children = group.children().iter();
    children.any(|node| matches!(node, Node::Group(child) if has_blend_mode(child)))
}
