//! Boards and tokens as objects of Tabletop Simulator, each with pictures of its own.

use std::f64::consts::FRAC_PI_2;
use std::iter::repeat_n;
use std::sync::Arc;

use kurbo::Affine;
use serde_json::json;

use super::folder::{MOST_PIXELS, PictureFolder};
use super::transform::{Form, Object};
use crate::base::color::Color;
use crate::base::diagnostics::Result;
use crate::base::length::MM_PER_INCH;
use crate::export::png::Canvas;
use crate::model::frame::{Frame, Item};
use crate::model::outline::CutShape;
use crate::model::piece::{FaceArt, Piece};
use crate::model::settings::Shop;
use crate::model::side::Side;

/// The game's numbers for the shapes of tiles.
const BOX: u8 = 0;
const HEX: u8 = 1;
const CIRCLE: u8 = 2;
const ROUNDED: u8 = 3;

/// How thick a tile or token is, in the game's own unit.
const THICKNESS: f64 = 0.1;
/// How closely a token follows the outline of its picture. This is the usual figure.
const MERGE_PIXELS: u8 = 15;

/// An object for every copy of each of `pieces`. Their pictures are added to `folder`.
pub(super) fn tile_objects(pieces: &[Piece], folder: &mut PictureFolder) -> Result<Vec<Object>> {
    let mut objects = Vec::new();
    for piece in pieces {
        objects.extend(repeat_n(tile_object(piece, folder)?, piece.copies));
    }
    Ok(objects)
}

fn tile_object(piece: &Piece, folder: &mut PictureFolder) -> Result<Object> {
    let name = match &piece.row {
        Some(row) => format!("{} {:03} {}", piece.component, row.number, row.name),
        None => piece.component.to_string(),
    };

    let front_file = add_face(piece, Side::Front, &piece.front, &name, folder)?;
    let back_file = match &piece.back {
        Some(back) => add_face(piece, Side::Back, back, &format!("{name} back"), folder)?,
        None => front_file.clone(),
    };

    let mut image = json!({ "ImageURL": front_file, "ImageSecondaryURL": back_file });
    let (object_name, form) = match tile_shape(piece) {
        Some(shape) => {
            image["CustomTile"] = json!({ "Type": shape, "Thickness": THICKNESS, "Stretch": true });
            (
                "Custom_Tile",
                if is_turned(piece) {
                    Form::TurnedTile
                } else {
                    Form::Tile
                },
            )
        }
        None => {
            image["CustomToken"] = json!({ "Thickness": THICKNESS, "MergeDistancePixels": MERGE_PIXELS, "Stackable": false });
            ("Custom_Token", Form::Token)
        }
    };

    Ok(Object {
        json: json!({ "Name": object_name, "Nickname": name, "CustomImage": image }),
        form,
        size: piece.size(),
    })
}

/// Adds a picture of one face, on white paper and cut to shape. Gives its file's name.
fn add_face(
    piece: &Piece,
    side: Side,
    art: &Arc<dyn FaceArt>,
    name: &str,
    folder: &mut PictureFolder,
) -> Result<String> {
    let area = piece.size().rect();
    let highest_dpi = MOST_PIXELS / area.size().max_side() * MM_PER_INCH;
    let turn = match (is_turned(piece), side) {
        (false, _) => Affine::IDENTITY,
        (true, Side::Front) => Affine::rotate(-FRAC_PI_2),
        (true, Side::Back) => Affine::rotate(FRAC_PI_2),
    };
    let canvas = Canvas::over(turn.transform_rect_bbox(area), highest_dpi.min(Shop::DPI))?;

    let art = art.clone();
    let outline = piece.silhouette(side);
    let draw = Box::new(move |shown| {
        let paper = Item::filled(area, Color::WHITE);
        let printed = Frame::new(vec![
            paper,
            art.frame(turn.inverse().transform_rect_bbox(shown))
                .group()
                .into(),
        ]);
        Frame::single(printed.group().clipped(outline.clone()).then(turn))
    });

    Ok(folder.add(name, canvas, draw))
}

/// The shape of the tile that `piece` becomes. Without one it is a token, which takes any shape from
/// its picture but has no back. So an odd shape with a back lies on a rectangular tile.
fn tile_shape(piece: &Piece) -> Option<u8> {
    match piece.outline.shape() {
        _ if !piece.lines.waste.is_empty() && piece.back.is_none() => None,
        CutShape::SQUARE => Some(BOX),
        CutShape::Rectangle { .. } => Some(ROUNDED),
        CutShape::Ellipse => Some(CIRCLE),
        CutShape::Hex { flat } => (flat || piece.back.is_some()).then_some(HEX),
        CutShape::Triangle | CutShape::Free => piece.back.is_some().then_some(BOX),
    }
}

/// The game's hex tiles have a flat top.
fn is_turned(piece: &Piece) -> bool {
    piece.outline.shape() == CutShape::Hex { flat: false } && piece.back.is_some()
}
