//! Adding, copying, reordering and deleting the elements of a face.

use serde::Deserialize;
use toml_edit::{Array, InlineTable, Value};

use super::outcome::Change;
use super::reshape::unit_of_box;
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::engine::jobs::edit::{LayoutText, ListChange, cannot_edit, nearly_in_unit};
use crate::engine::jobs::preview::elements::{FaceElement, elements_of};
use crate::engine::jobs::preview::scene::{FaceName, Scene, gone, path_of_key};
use crate::engine::jobs::preview::slot::given_on_command_line;
use crate::input::toml::{KeyPath, Node, PathStep};

/// The lengths of a new element are rounded by no more than this.
const ROUNDING: Length = Length::from_mm(0.5);

/// The kinds of element that the page can add.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum NewKind {
    Text,
    Image,
    Rect,
    Ellipse,
    Line,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Arrangement {
    Copy,
    /// Paints it before the one that it follows.
    Earlier,
    Later,
    Delete,
}

/// Adds an element on top of all others, in the middle of the face.
pub(super) fn add(kind: NewKind, face: &FaceName, scene: &Scene) -> Result<Change> {
    let layout = &scene.layout;
    let table = scene.table(&face.component)?;
    let deck = scene
        .deck(&face.component)
        .ok_or_else(|| gone("this deck"))?;
    let key = face.side().name();
    let list = match table.keys.get(key) {
        Some(list) => path_of_key(key, list, &scene.tables, &layout.written)
            .ok_or_else(|| given_on_command_line(key))?,
        None => table.path.key(key),
    };

    let others = elements_of(face, scene)?;
    let mut units = others.iter().filter_map(|other| unit_of_box(other, layout));
    let unit = units.find(|unit| unit != "%").unwrap_or("mm".to_owned());
    let one_unit = layout.reader.length(&format!("1{unit}"))?;
    let in_unit = |length| Value::from(nearly_in_unit(length, &unit, one_unit, ROUNDING));
    let element = kind.table(deck.face_size(), &in_unit);

    let name = format!("add {}", element["kind"].as_str().unwrap_or_default());
    let mut text = LayoutText::parse(scene.text())?;
    text.change_list(&list, ListChange::Append(element))?;
    Ok(Change {
        selected: Some(list.item(length_of(&list, scene)).to_string()),
        ..Change::of_layout(name, &text, scene)
    })
}

impl NewKind {
    /// A new element for a face of this `size`.
    fn table(self, size: Size, in_unit: &dyn Fn(Length) -> Value) -> InlineTable {
        let (kind, own_keys): (_, &[(&str, &str)]) = match self {
            NewKind::Text => (
                "text",
                &[("text", "Text"), ("align", "center"), ("valign", "middle")],
            ),
            NewKind::Image => ("image", &[("file", "picture.png")]),
            NewKind::Rect => ("rect", &[("fill", "lightgray")]),
            NewKind::Ellipse => ("ellipse", &[("fill", "lightgray")]),
            NewKind::Line => ("line", &[]),
        };
        let mut table = InlineTable::from_iter([("kind", kind)]);
        table.extend(own_keys.iter().copied());

        let across = |share: f64| in_unit(size.width * share);
        let down = |share: f64| in_unit(size.height * share);
        if let NewKind::Line = self {
            let point = |share| Array::from_iter([across(share), down(0.5)]);
            table.extend([("from", point(0.2)), ("to", point(0.8))]);
        } else {
            table.extend([
                ("x", across(0.2)),
                ("y", down(0.35)),
                ("width", across(0.6)),
                ("height", down(0.3)),
            ]);
        }
        table
    }
}

pub(super) fn arrange(element: &FaceElement, how: Arrangement, scene: &Scene) -> Result<Change> {
    let Some((list, &PathStep::Item(position))) = element.path.split_last() else {
        return Err(cannot_edit());
    };
    let earlier = position.saturating_sub(1);
    let later = (position + 1).min(length_of(&list, scene) - 1);
    let (verb, change, new_position) = match how {
        Arrangement::Copy => ("copy", ListChange::Copy(position), Some(position + 1)),
        Arrangement::Earlier => (
            "reorder",
            ListChange::Swap(position, earlier),
            Some(earlier),
        ),
        Arrangement::Later => ("reorder", ListChange::Swap(position, later), Some(later)),
        Arrangement::Delete => ("delete", ListChange::Remove(position), None),
    };

    let mut text = LayoutText::parse(scene.text())?;
    text.change_list(&list, change)?;
    let id_prefix = element
        .id
        .strip_suffix(&element.path.to_string())
        .unwrap_or_default();
    Ok(Change {
        selected: new_position.map(|position| format!("{id_prefix}{}", list.item(position))),
        ..Change::of_layout(format!("{verb} {}", element.kind()), &text, scene)
    })
}

fn length_of(list: &KeyPath, scene: &Scene) -> usize {
    let items = list.find(&scene.layout.written).and_then(Node::as_list);
    items.map_or(0, <[Node]>::len)
}
