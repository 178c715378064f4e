//! Boards and tokens as objects of Tabletop Simulator, each with pictures of its own.

use std::iter::repeat_n;
use std::sync::Arc;

use serde_json::{Value, json};

use super::folder::{MOST_PIXELS, PictureFolder};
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

/// An object for every copy of each of `pieces`. Their pictures are added to `folder`.
pub(super) fn tile_objects(pieces: &[Piece], folder: &mut PictureFolder) -> Result<Vec<Value>> {
    let mut objects = Vec::new();
    for piece in pieces {
        objects.extend(repeat_n(tile_object(piece, folder)?, piece.copies));
    }
    Ok(objects)
}

fn tile_object(piece: &Piece, folder: &mut PictureFolder) -> Result<Value> {
    let name = match &piece.row {
        Some(row) => format!("{} {:03} {}", piece.component, row.number, row.name),
        None => piece.component.to_string(),
    };

    let front_file = add_face(piece, Side::Front, &piece.front, &name, folder)?;
    let back_file = match &piece.back {
        Some(back) => add_face(piece, Side::Back, back, &format!("{name} back"), folder)?,
        None => front_file.clone(),
    };

    let form = ObjectForm::of(piece.outline.shape());
    Ok(json!({
        "Name": form.object_name,
        "Nickname": name,
        "CustomImage": {
            "ImageURL": front_file,
            "ImageSecondaryURL": back_file,
            form.settings_key: {
                "Type": form.shape_number,
                "Thickness": THICKNESS,
                "Stretch": true,
            },
        },
    }))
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
    let canvas = Canvas::over(area, highest_dpi.min(Shop::DPI))?;

    let art = art.clone();
    let outline = piece.outline_of(side).path();
    let draw = Box::new(move |shown| {
        let paper = Item::filled(area, Color::WHITE);
        let printed = Frame::new(vec![paper, art.frame(shown).group().into()]);
        Frame::single(printed.group().clipped(outline.clone()))
    });

    Ok(folder.add(name, canvas, draw))
}

/// Which of the game's objects a piece becomes.
struct ObjectForm {
    object_name: &'static str,
    /// The key of `CustomImage` that holds the shape and the thickness.
    settings_key: &'static str,
    shape_number: u8,
}

impl ObjectForm {
    /// A token takes any shape from its picture.
    const TOKEN: ObjectForm = ObjectForm {
        object_name: "Custom_Token",
        settings_key: "CustomToken",
        shape_number: 0,
    };

    /// A tile has two sides, but only one of a few shapes.
    fn tile(shape_number: u8) -> ObjectForm {
        ObjectForm {
            object_name: "Custom_Tile",
            settings_key: "CustomTile",
            shape_number,
        }
    }

    fn of(shape: CutShape) -> ObjectForm {
        match shape {
            CutShape::SQUARE => ObjectForm::tile(BOX),
            CutShape::Rectangle { .. } => ObjectForm::tile(ROUNDED),
            CutShape::Hex { flat: true } => ObjectForm::tile(HEX),
            CutShape::Ellipse => ObjectForm::tile(CIRCLE),
            _ => ObjectForm::TOKEN,
        }
    }
}
