//! What the pieces of one form share while they are drawn, and putting one of them together.

use std::sync::Arc;

use kurbo::Affine;

use super::face::Ground;
use super::finished::FaceArea;
use super::forms::Form;
use super::keys::DeckKeys;
use super::paging::CardFaces;
use super::shape_drawing::ShapeDrawing;
use crate::base::diagnostics::{Place, Report};
use crate::base::length::Length;
use crate::design::cut_lines::DrawnLines;
use crate::design::element::Surface;
use crate::geometry::plane::mirror_left_to_right;
use crate::model::inner_lines::InnerLines;
use crate::model::piece::{FaceArt, PieceKind};
use crate::model::side::Side;

/// How far a bleed reaches under its picture, so that no hairline opens between them.
const OVERLAP: Length = Length::from_mm(0.1);

/// One form, made ready to be drawn on.
pub(super) struct Design<'a> {
    pub form: &'a Form,
    pub bleed: Length,
    pub front: Ground,
    pub back: Ground,
    /// Whether the layout gives the back elements of its own.
    has_own_back: bool,
}

/// All of a piece that follows from its elements.
pub(super) struct Assembled {
    pub front: Arc<dyn FaceArt>,
    pub back: Option<Arc<dyn FaceArt>>,
    pub lines: Arc<InnerLines>,
}

impl<'a> Design<'a> {
    pub fn new(form: &'a Form, keys: &DeckKeys, kind: PieceKind, bleed: Length) -> Design<'a> {
        // What runs into the bleed of a standee runs on over its foot.
        let reach = bleed
            + form
                .standee
                .as_ref()
                .map_or(Length::ZERO, |standee| standee.foot);
        let outline = &form.face.outline;
        let file = keys.shape.as_ref().and_then(|shape| shape.file.as_ref());
        let middle = form.face.middle_between_holes();

        let ground = |side: Side| {
            let (outline, view) = match side {
                Side::Front => (outline.clone(), Affine::IDENTITY),
                Side::Back => (
                    outline.mirrored(),
                    mirror_left_to_right(outline.size().width),
                ),
            };
            let mut surface = Surface::cut_out(&outline, kind, reach);
            surface.middle = middle.map_or(surface.middle, |middle| view * middle);

            let drawing = file.zip(form.page).map(|(file, page)| ShapeDrawing {
                file: file.clone(),
                page: view.transform_rect_bbox(page),
                inside_cut: outline.area().offset(-OVERLAP),
                side,
                bleed,
            });
            Ground {
                surface,
                area: FaceArea {
                    size: outline.size(),
                    bleed: reach,
                    side,
                },
                drawing,
            }
        };
        Design {
            form,
            bleed,
            front: ground(Side::Front),
            back: ground(Side::Back),
            has_own_back: !keys.back.is_empty(),
        }
    }

    /// The piece with these faces. It is described at `place`.
    pub fn assemble(
        &self,
        CardFaces { front, back }: CardFaces,
        place: &Place,
        report: &mut Report,
    ) -> Assembled {
        let face = &self.form.face;
        let mut lines = front.lines;
        lines.cuts.extend(&face.holes);
        if let Some(back) = back.as_ref().filter(|_| self.has_own_back) {
            lines.add(&back.lines, mirror_left_to_right(face.size().width));
        }

        match (&self.form.standee, back) {
            (Some(standee), Some(back)) => Assembled {
                front: Arc::new(standee.art(&front.art, &back.art, self.bleed)),
                back: None,
                lines: self.on_piece(&standee.lines(&lines), place, report),
            },
            (_, back) => Assembled {
                front: front.art,
                back: back.map(|back| back.art as Arc<dyn FaceArt>),
                lines: self.on_piece(&lines, place, report),
            },
        }
    }

    fn on_piece(&self, lines: &DrawnLines, place: &Place, report: &mut Report) -> Arc<InnerLines> {
        if lines.is_empty() {
            return Arc::default();
        }
        lines.on_piece(&self.form.cutout().outline.area(), place, report)
    }
}
