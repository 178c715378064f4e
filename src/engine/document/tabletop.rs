//! Deck sheets, pictures and a saved object for Tabletop Simulator.

use std::path::Path;
use std::sync::Arc;

use kurbo::Rect;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::Part;
use crate::base::color::Color;
use crate::base::diagnostics::Result;
use crate::base::length::{Length, MM_PER_INCH, Size};
use crate::engine::save::FileNames;
use crate::export::png::Canvas;
use crate::geometry::plane::rect_to_rect;
use crate::model::faces::shared_back;
use crate::model::frame::{Frame, Item};
use crate::model::outline::CutShape;
use crate::model::piece::{FaceArt, Piece, PieceKind, components};
use crate::model::settings::Shop;

const MOST_PIXELS: f64 = 4096.0;
const MOST_COLUMNS: usize = 10;
/// Seven rows, less the last slot, which holds what others see of a card in a hand.
const MOST_CARDS: usize = MOST_COLUMNS * 7 - 1;
/// Stands for the folder in the saved object, until its path is known.
const FOLDER: &str = "\u{1}";

#[derive(Default)]
struct Table {
    parts: Vec<(String, Part)>,
    names: FileNames,
    sheets: usize,
}

pub(super) fn parts(pieces: &[Piece], title: &str) -> Result<Vec<(String, Part)>> {
    let (mut table, mut objects) = (Table::default(), Vec::new());
    for (column, kind) in components(pieces).enumerate() {
        let made = if kind[0].kind == PieceKind::Card {
            vec![table.deck(kind)]
        } else {
            table.tiles(kind)?
        };
        for (height, mut object) in made.into_iter().enumerate() {
            object["Transform"] = placed(
                column as f64 * 5.0,
                1.0 + height as f64 * 0.2,
                kind[0].size(),
            );
            objects.push(object);
        }
    }
    let saved = json!({ "SaveName": title, "ObjectStates": objects });
    let name = table.names.unique(title) + ".json";
    let write = move |folder: &Path| {
        let mut saved = saved.clone();
        point_into(
            &mut saved,
            &folder
                .to_string_lossy()
                .trim_start_matches(r"\\?\")
                .replace('\\', "/"),
        );
        format!("{saved:#}\n")
    };
    table.parts.push((name, Part::Text(Box::new(write))));
    Ok(table.parts)
}

/// Turns the names of our pictures into URLs of files in `folder`.
fn point_into(value: &mut Value, folder: &str) {
    const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
        .remove(b'/')
        .remove(b':')
        .remove(b'.')
        .remove(b'-')
        .remove(b'_');
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| point_into(item, folder)),
        Value::Object(entries) => {
            for (key, value) in entries {
                match value
                    .as_str()
                    .and_then(|text| text.strip_prefix(FOLDER))
                    .filter(|_| key.ends_with("URL"))
                {
                    Some(name) => {
                        *value = format!(
                            "file:///{}",
                            utf8_percent_encode(
                                &format!("{}/{name}", folder.trim_start_matches('/')),
                                IN_PATH
                            )
                        )
                        .into()
                    }
                    None => point_into(value, folder),
                }
            }
        }
        _ => {}
    }
}

/// Scaled so that pieces keep their sizes beside a poker card.
fn placed(x: f64, y: f64, size: Size) -> Value {
    let scale = crate::base::length::rounded(size.height / Length::from_inches(3.5), 3);
    json!({ "posX": x, "posY": y, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 0, "scaleX": scale, "scaleY": 1, "scaleZ": scale })
}

impl Table {
    /// `faces` in reading order on a grid; the last slot may stay empty.
    fn sheet(
        &mut self,
        name: &str,
        size: Size,
        faces: Vec<Option<Arc<dyn FaceArt>>>,
        (columns, rows): (usize, usize),
    ) -> String {
        let trim = size.rect();
        let per_mm = (MOST_PIXELS / (trim.width() * columns as f64))
            .min(MOST_PIXELS / (trim.height() * rows as f64))
            .min(Shop::DPI / MM_PER_INCH);
        // Whole pixels for each card, as the game cuts the sheet into equal parts.
        let slot = (trim.size() * per_mm + kurbo::Size::new(1e-6, 1e-6))
            .floor()
            .max(kurbo::Size::new(1.0, 1.0));
        let (width, height) = (
            slot.width as u32 * columns as u32,
            slot.height as u32 * rows as u32,
        );
        let canvas = Canvas {
            origin: kurbo::Point::ZERO,
            width,
            height,
            dpi: per_mm * MM_PER_INCH,
            is_opaque: true,
        };
        let draw = move |_| {
            let face = |(index, art): (usize, &Option<Arc<dyn FaceArt>>)| {
                let spot = Rect::from_origin_size(
                    (
                        (index % columns) as f64 * slot.width,
                        (index / columns) as f64 * slot.height,
                    ),
                    slot,
                );
                Some(Item::from(
                    art.as_ref()?
                        .frame(trim)
                        .group()
                        .clipped(trim)
                        .then(rect_to_rect(trim, spot.scale_from_origin(1.0 / per_mm))),
                ))
            };
            faces.iter().enumerate().filter_map(face).collect::<Frame>()
        };
        self.add(name, Part::Png(canvas, Box::new(draw)))
    }

    fn add(&mut self, name: &str, part: Part) -> String {
        let name = self.names.unique(name) + ".png";
        self.parts.push((name.clone(), part));
        format!("{FOLDER}{name}")
    }

    fn deck(&mut self, pieces: &[Piece]) -> Value {
        let (first, mut sheets, mut cards) = (&pieces[0], serde_json::Map::new(), Vec::new());
        let plain: Arc<dyn FaceArt> = Arc::new(Frame::single(Item::filled(
            first.size().rect(),
            Color::gray(0.3),
        )));
        let common = if first.back.is_none() {
            Some(&plain)
        } else {
            shared_back(pieces)
        };
        let back = common.map(|art| {
            self.sheet(
                &format!("{} back", first.component),
                first.size(),
                vec![Some(art.clone())],
                (1, 1),
            )
        });
        for (number, some) in (1..).zip(pieces.chunks(MOST_CARDS)) {
            let columns = ((some.len() + 1) as f64 * MOST_COLUMNS as f64 / 7.0)
                .sqrt()
                .ceil()
                .clamp(2.0, MOST_COLUMNS as f64) as usize;
            let grid = (columns, (some.len() + 1).div_ceil(columns).max(2));
            let mut side = |side: &str, mut faces: Vec<Option<Arc<dyn FaceArt>>>| {
                faces.resize(grid.0 * grid.1 - 1, None);
                faces.push(Some(common.unwrap_or(&plain).clone()));
                self.sheet(
                    &format!("{} {side} {number}", first.component),
                    first.size(),
                    faces,
                    grid,
                )
            };
            let fronts = side(
                "fronts",
                some.iter().map(|piece| Some(piece.front.clone())).collect(),
            );
            let backs = back.clone().unwrap_or_else(|| {
                side(
                    "backs",
                    some.iter().map(|piece| piece.back.clone()).collect(),
                )
            });
            self.sheets += 1;
            let shape = match first.outline.shape() {
                CutShape::SQUARE | CutShape::Triangle => 1,
                CutShape::Rectangle { .. } => 0,
                CutShape::Hex { .. } => 3,
                CutShape::Ellipse => 4,
            };
            let sheet = json!({
                "FaceURL": fronts, "BackURL": backs, "NumWidth": grid.0, "NumHeight": grid.1,
                "BackIsHidden": false, "UniqueBack": back.is_none(), "Type": shape,
            });
            for (index, piece) in some.iter().enumerate() {
                let card = json!({
                    "Name": "Card", "Nickname": piece.row.as_ref().map(|row| &row.name), "CardID": self.sheets * 100 + index,
                    "Transform": placed(0.0, 1.0, first.size()), "CustomDeck": { self.sheets.to_string(): sheet },
                });
                cards.extend(std::iter::repeat_n(card, piece.copies));
            }
            sheets.insert(self.sheets.to_string(), sheet);
        }
        if let [only] = &cards[..] {
            return only.clone();
        }
        let ids: Vec<&Value> = cards.iter().map(|card| &card["CardID"]).collect();
        json!({ "Name": "DeckCustom", "Nickname": *first.component, "DeckIDs": ids, "CustomDeck": sheets, "ContainedObjects": cards })
    }

    /// Boards and tokens, each with pictures of its own.
    fn tiles(&mut self, pieces: &[Piece]) -> Result<Vec<Value>> {
        let mut objects = Vec::new();
        for piece in pieces {
            let (area, mut urls) = (piece.size().rect(), Vec::new());
            let name = piece
                .row
                .as_ref()
                .map_or(piece.component.to_string(), |row| {
                    format!("{} {:03} {}", piece.component, row.number, row.name)
                });
            for (art, is_back) in piece.faces() {
                let canvas = Canvas::over(
                    area,
                    (MOST_PIXELS / area.size().max_side() * MM_PER_INCH).min(Shop::DPI),
                )?;
                let (art, outline) = (art.clone(), piece.outline.path());
                let draw = move |part| {
                    let paper = Item::filled(area, Color::WHITE);
                    Frame::single(
                        Frame::new(vec![paper, art.frame(part).group().into()])
                            .group()
                            .clipped(outline.clone()),
                    )
                };
                urls.push(self.add(
                    &format!("{name}{}", if is_back { " back" } else { "" }),
                    Part::Png(canvas, Box::new(draw)),
                ));
            }
            // A tile has two sides and one of a few shapes; a token takes any shape from its picture.
            let shape = [
                CutShape::SQUARE,
                CutShape::Hex { flat: true },
                CutShape::Ellipse,
            ]
            .iter()
            .position(|shape| *shape == piece.outline.shape());
            let shape =
                shape.or(matches!(piece.outline.shape(), CutShape::Rectangle { .. }).then_some(3));
            let mut image =
                json!({ "ImageURL": urls[0], "ImageSecondaryURL": urls[urls.len() - 1] });
            image[if shape.is_some() {
                "CustomTile"
            } else {
                "CustomToken"
            }] = json!({ "Type": shape.unwrap_or(0), "Thickness": 0.1, "Stretch": true });
            let object = json!({ "Name": if shape.is_some() { "Custom_Tile" } else { "Custom_Token" }, "Nickname": name, "CustomImage": image });
            objects.extend(std::iter::repeat_n(object, piece.copies));
        }
        Ok(objects)
    }
}
