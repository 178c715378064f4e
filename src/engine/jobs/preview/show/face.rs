//! One face that is opened large: its lines, and the elements on it.

use serde::Serialize;

use super::shapes::{edges, path_data, sides};
use crate::base::diagnostics::Result;
use crate::design::deck::short_name;
use crate::engine::jobs::build::DEFAULT_PROOF_SHOP;
use crate::engine::jobs::preview::control::Control;
use crate::engine::jobs::preview::elements::{FaceElement, elements_of};
use crate::engine::jobs::preview::grip::{Grip, Held};
use crate::engine::jobs::preview::scene::{FaceName, Scene};
use crate::input::toml::Node;
use crate::model::settings::Shop;

#[derive(Serialize)]
pub(crate) struct Face {
    size: [f64; 2],
    bleed: f64,
    cut_line: String,
    bleed_line: String,
    safe_line: String,
    safe_margin: f64,
    elements: Vec<ElementView>,
}

#[derive(Serialize)]
struct ElementView {
    id: String,
    path: String,
    kind: String,
    /// A few of its words, by which it can be told from the others.
    label: String,
    depth: usize,
    /// Where it is written, such as "game.toml:12".
    place: String,
    /// What is written there.
    source: String,
    /// Says what else changes with it.
    sharing: Option<String>,
    controls: Vec<Control>,
    /// There is none if this card does not show it.
    handle: Option<Handle>,
}

/// The box that an element is picked and dragged by.
#[derive(Serialize)]
struct Handle {
    area: [f64; 4],
    /// The transform from the coordinates of `area` to those of the piece.
    to_piece: [f64; 6],
    grip: Grip,
    /// Whether dragging a corner scales it.
    keeps_proportions: bool,
}

impl Face {
    /// The safe line is that of the `shop`, or else that of a proof.
    pub fn of(face: &FaceName, shop: Option<&str>, scene: &Scene) -> Result<Face> {
        let piece = scene.piece(face)?;
        let shops = scene.layout.shops();
        let safe_margin = Shop::find(&shops, shop.unwrap_or(DEFAULT_PROOF_SHOP))?.safe_margin();
        let elements = elements_of(face, scene)?;

        Ok(Face {
            size: sides(piece.size()),
            bleed: piece.bleed.mm(),
            cut_line: path_data(&piece.silhouette(face.side())),
            bleed_line: path_data(&piece.outline_of(face.side()).offset_path(piece.bleed)),
            safe_line: path_data(&piece.inside_cuts(face.side(), safe_margin)),
            safe_margin: safe_margin.mm(),
            elements: elements
                .iter()
                .map(|element| ElementView::new(element, face, scene))
                .collect(),
        })
    }
}

impl ElementView {
    fn new(element: &FaceElement, face: &FaceName, scene: &Scene) -> ElementView {
        let layout = &scene.layout;
        let mut telling = ["text", "file", "name", "style", "fill"]
            .into_iter()
            .filter_map(|key| element.keys.get(key)?.scalar());
        let sharing = match element.path.section_and_name() {
            Some(("part", name)) => Some(format!(
                "It belongs to the part \"{name}\", and changes wherever that is placed."
            )),
            Some((_, name)) if name != face.component => {
                Some(format!("It comes from \"{name}\", and changes there too."))
            }
            _ => None,
        };

        ElementView {
            id: element.id.clone(),
            path: element.path.to_string(),
            kind: element.kind(),
            label: short_name(&telling.next().unwrap_or_default()),
            depth: element.depth,
            place: element.keys.place.to_string(),
            source: element
                .path
                .find(&layout.written)
                .map(source_of)
                .unwrap_or_default(),
            sharing,
            controls: element.controls(layout),
            handle: Held::of(element).map(|held| Handle {
                area: edges(held.area()),
                to_piece: (held.drawn.room_to_piece * held.drawn.turn).as_coeffs(),
                grip: held.grip(layout),
                keeps_proportions: element.has("size") || element.kind() == "image",
            }),
        }
    }
}

/// The lines of an element, as far as its last key that holds no other elements.
fn source_of(element: &Node) -> String {
    let own_keys = element
        .entries()
        .iter()
        .filter(|entry| &*entry.key != "draw");
    let ends = own_keys.filter_map(|entry| Some(entry.node.place.range_in_file()?.end));
    let start = element.place.range_in_file().unwrap_or_default().start;
    let end = ends.max().unwrap_or(start);

    let text = element.place.whole_text();
    let line_end = text[end..]
        .find('\n')
        .map_or(text.len(), |length| end + length);
    text[start..line_end].to_owned()
}
