//! A PNG of each face, for a shop that takes pictures.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use kurbo::{Affine, Rect};

use super::preflight::product_kind;
use crate::base::diagnostics::Result;
use crate::base::length::Size;
use crate::engine::output::printout::{Part, PartContents};
use crate::engine::save::FileNames;
use crate::export::png::Canvas;
use crate::model::faces::{FaceNames, NamedFace, distinct_faces};
use crate::model::frame::Frame;
use crate::model::piece::{FaceArt, Piece, components};
use crate::model::settings::{PictureNames, Shop};
use crate::model::side::Side;

/// Each file's name says how many copies to order.
pub(super) fn shop_pictures(pieces: &[Piece], shop: &Shop) -> Result<Vec<Part>> {
    let mut names = FileNames::default();
    let mut parts = Vec::new();

    for component in components(pieces) {
        let named = match shop.names {
            PictureNames::Plain => plain_names(component, &mut names),
            PictureNames::Upload => upload_names(component, &mut names),
        };
        for face in named {
            parts.push(Part {
                name: face.name + ".png",
                component: Some(face.piece.component.clone()),
                contents: face_picture(face.piece, face.art, shop)?,
            });
        }
    }

    Ok(parts)
}

fn plain_names<'a>(pieces: &'a [Piece], names: &mut FileNames) -> Vec<NamedFace<'a>> {
    let mut faces = distinct_faces(pieces, FaceNames::WithCopies);
    for face in &mut faces {
        face.name = names.unique(&face.name);
    }
    faces
}

/// The two sides of a piece have the same name, but for `[face]` and `[back]`.
fn upload_names<'a>(pieces: &'a [Piece], names: &mut FileNames) -> Vec<NamedFace<'a>> {
    let mut faces = distinct_faces(pieces, FaceNames::WithoutSide);

    for sides in faces.chunk_by_mut(|one, next| one.name == next.name && one.side != next.side) {
        let stem = names.unique(&sides[0].name);
        for face in sides {
            face.name = match (face.side, face.piece.copies) {
                (Side::Back, _) => format!("{stem}[back]"),
                (Side::Front, 1) => format!("{stem}[face]"),
                (Side::Front, copies) => format!("{stem}[face,{copies}]"),
            };
        }
    }
    faces
}

/// One face in the middle of its picture, turned the way that the shop's product stands.
fn face_picture(piece: &Piece, art: &Arc<dyn FaceArt>, shop: &Shop) -> Result<PartContents> {
    let center = piece.size().rect().center();
    let size = picture_size(piece, shop);

    let area = Rect::from_center_size(center, size.rect().size());
    let canvas = Canvas {
        is_opaque: true,
        ..Canvas::over(area, Shop::DPI).map_err(|error| error.at(&piece.place))?
    };

    let turn = Affine::rotate_about(turning_angle(piece, art, shop), center);
    let art = art.clone();
    let draw = Box::new(move |shown| {
        let shown_before_turn = turn.inverse().transform_rect_bbox(shown);
        Frame::single(art.frame(shown_before_turn).group().then(turn))
    });

    Ok(PartContents::Png { canvas, draw })
}

/// The size that the shop states for the product's pictures, or else that of the cut and bleed.
fn picture_size(piece: &Piece, shop: &Shop) -> Size {
    let mut cut = piece.size();

    if let Some(matching) = shop.matching_product(product_kind(piece), piece.size()) {
        if let Some(stated) = matching.product.picture() {
            return stated;
        }
        if matching.is_turned {
            cut = cut.turned();
        }
    }

    cut.grown(shop.bleed_of(piece.kind))
}

/// The angle in radians by which a face is turned to stand as the product does.
fn turning_angle(piece: &Piece, art: &Arc<dyn FaceArt>, shop: &Shop) -> f64 {
    let matching = shop.matching_product(product_kind(piece), piece.size());
    let is_turned = matching.is_some_and(|matching| matching.is_turned);
    let angle = if is_turned { FRAC_PI_2 } else { 0.0 };

    // Turned over, a card that lies on its side lies on the other.
    match &piece.back {
        Some(back) if Arc::ptr_eq(back, art) => -angle,
        _ => angle,
    }
}
