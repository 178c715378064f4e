//! The box of a group, part, row or column: its paint, and the elements inside it.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect, Shape};

use super::font_keys::FontKeys;
use super::fragment::{Drawn, Fragment, Inner};
use super::paint::{FigurePaint, PaintKeys};
use super::rectangle::{rectangle, rounded_outline};
use super::surface::Surface;
use crate::base::diagnostics::Result;
use crate::base::length::Length;
use crate::input::toml::{NonNegative, keys};
use crate::model::frame::{ElementOrigin, Frame, Group, Item, Stroke};

keys! {
    /// The keys of every element that holds others.
    pub(super) struct PanelKeys {
        #[serde(flatten)]
        paint_keys: PaintKeys,
        /// Rounds the corners.
        radius: Option<NonNegative>,
        #[serde(flatten)]
        font_keys: FontKeys,
    }
}

impl PanelKeys {
    /// Unlike a figure, a panel has no outline unless it is given one.
    pub fn check(self) -> Result<Panel> {
        let has_stroke = self.paint_keys.stroke.is_some();
        let FigurePaint { fill, stroke } = self.paint_keys.check()?;

        let radius = self.radius.unwrap_or_default().length();
        Ok(Panel {
            background: fill.map(FigurePaint::filled),
            font_keys: self.font_keys,
            ..Panel::outlined(stroke.filter(|_| has_stroke), radius)
        })
    }
}

/// A box with elements in it. Its fill lies under them, and its stroke over them.
pub(super) struct Panel {
    background: Option<FigurePaint>,
    border: Option<Stroke>,
    radius: Length,
    /// The font keys that it hands down.
    pub font_keys: FontKeys,
    /// Whether the elements are cut to the box.
    pub is_clipped: bool,
    /// Whether it is likely to be placed again, so that exporters store it once.
    pub is_shared: bool,
}

impl Panel {
    /// A panel with no more than a line round it.
    pub fn outlined(border: Option<Stroke>, radius: Length) -> Panel {
        Panel {
            background: None,
            border,
            radius,
            font_keys: FontKeys::default(),
            is_clipped: false,
            is_shared: false,
        }
    }

    /// The panel in `area`. The coordinates of its `children` start at its top left corner.
    pub fn fragment(
        &self,
        area: Rect,
        mut children: Vec<Drawn>,
        origin: &Arc<ElementOrigin>,
    ) -> Fragment {
        let own_box = area.size().to_rect();
        if let Some(paint) = &self.background {
            let background = rectangle(own_box, self.radius, paint);
            children.insert(0, Drawn::once(background, origin));
        }

        let outline = rounded_outline(own_box, self.radius);
        let border = self.border.clone();
        let assembly = Assembly {
            children: children.into(),
            border: border.map(|stroke| Item::stroked(outline.clone(), stroke)),
            clip: self.is_clipped.then_some(outline),
            is_rounded: self.radius > Length::ZERO,
            is_shared: self.is_shared,
            area,
        };

        let leaf_counts = assembly.children.iter().map(Drawn::leaf_count);
        let inner = Inner {
            children: assembly.children.clone(),
            is_clipped: self.is_clipped,
        };
        let frame = assembly.without_bleed();
        let ink = frame.bounds().unwrap_or(area);

        Fragment::picture(frame, area)
            .with_leaf_count(leaf_counts.fold(1, u64::saturating_add))
            .with_inner(inner)
            .with_bleed_painter(move |to_piece, piece| {
                let needs_bleed = piece.meets_bleed(to_piece.transform_rect_bbox(ink));
                needs_bleed.then(|| assembly.with_bleed(to_piece, piece))
            })
    }
}

/// What a panel's frame is put together from. Whether its children need bleed is known only once
/// the outermost element has its place on the piece.
struct Assembly {
    children: Arc<[Drawn]>,
    border: Option<Item>,
    clip: Option<BezPath>,
    is_rounded: bool,
    is_shared: bool,
    area: Rect,
}

impl Assembly {
    fn without_bleed(&self) -> Frame {
        let items = self.children.iter().flat_map(Drawn::items);
        self.frame(items.collect(), self.clip.clone())
    }

    fn with_bleed(&self, to_piece: Affine, piece: &Surface) -> Frame {
        let to_piece = to_piece.pre_translate(self.area.origin().to_vec2());
        let children = self.children.iter();
        let items = children.flat_map(|child| child.items_on(to_piece, piece));

        let mut clip = self.clip.clone();
        if let Some(outline) = &mut clip
            && !self.is_rounded
            && let Some(extended) = piece.extend_into_bleed(outline.bounding_box(), to_piece)
        {
            *outline = rounded_outline(extended, Length::ZERO);
        }
        self.frame(items.collect(), clip)
    }

    fn frame(&self, mut items: Vec<Item>, clip: Option<BezPath>) -> Frame {
        if let Some(outline) = clip {
            items = vec![Frame::new(items).group().clipped(outline).into()];
        }
        items.extend(self.border.clone());

        let group = Group {
            shared: self.is_shared,
            ..Frame::new(items).group()
        };
        Frame::single(group.moved(self.area.origin().to_vec2()))
    }
}
