//! Parting a net that is too large for the paper at some of its folds.
//!
//! The wall that is parted from the rest gets a glue flap, which is folded as its hinge would be.

use super::net::{Edge, Hinge, Joint, Net, Panel, Role};
use crate::base::length::Size;

/// The deepest that such a flap is, in millimetres.
const FLAP_DEPTH: f64 = 12.0;

/// `net` in the fewest parts that all `fit`, or in as many as it can have if that is not enough. Its
/// new joints take their letters from `letters`.
pub(super) fn split(
    net: &Net,
    fits: impl Fn(Size) -> bool,
    letters: &mut (impl Iterator<Item = char> + Clone),
) -> Vec<Net> {
    let is_wall = |&index: &usize| matches!(net.panels[index].role, Role::Wall(..));
    let walls: Vec<usize> = (1..net.panels.len()).filter(is_wall).collect();

    // Each bit of a choice stands for the hinge of one wall.
    let chosen = |choice: u32| -> Vec<usize> {
        let bits = walls.iter().enumerate();
        bits.filter(|(bit, _)| choice >> bit & 1 == 1)
            .map(|(_, &wall)| wall)
            .collect()
    };
    let cost = |parted: &Vec<usize>| {
        let sizes: Vec<Size> = parts(net, parted, &mut letters.clone())
            .iter()
            .map(|part| Size::from_rect(part.bounds()))
            .collect();
        let largest = sizes.iter().map(|size| size.rect().area() as u64).max();
        sizes
            .iter()
            .all(|&size| fits(size))
            .then_some((parted.len(), largest))
    };

    let possible = (0..1 << walls.len())
        .map(chosen)
        .filter_map(|parted| Some((cost(&parted)?, parted)));
    let best = possible.min().map(|(_, parted)| parted);
    parts(net, best.as_ref().unwrap_or(&walls), letters)
}

/// The nets that are left if the walls at the positions `parted` are cut from their parents.
fn parts(net: &Net, parted: &[usize], letters: &mut impl Iterator<Item = char>) -> Vec<Net> {
    let mut parts: Vec<Net> = Vec::new();
    // For each panel so far, its part and its position in that.
    let mut places: Vec<(usize, usize)> = Vec::new();

    for (index, panel) in net.panels.iter().enumerate() {
        match panel.hinge {
            Some(hinge) if !parted.contains(&index) => {
                let (part, parent) = places[hinge.parent];
                places.push((part, parts[part].panels.len()));
                parts[part].panels.push(Panel {
                    hinge: Some(Hinge { parent, ..hinge }),
                    ..panel.clone()
                });
            }
            hinge => {
                let mut part = Net {
                    name: net.name.clone(),
                    panels: vec![Panel {
                        hinge: None,
                        ..panel.clone()
                    }],
                };
                if let Some(hinge) = hinge {
                    add_glue_flap(&mut part, net, hinge, letters.next().unwrap_or('?'));
                }
                places.push((parts.len(), 0));
                parts.push(part);
            }
        }
    }
    parts
}

/// Gives the first wall of `part` a flap in the place of the `hinge` that it had in the `whole` net.
fn add_glue_flap(part: &mut Net, whole: &Net, hinge: Hinge, letter: char) {
    let parent = &whole.panels[hinge.parent];
    let Role::Wall(face, _) = parent.role else {
        return;
    };

    let to_middle = parent.area.bounds().center() - hinge.line.midpoint();
    let edge = Edge {
        wall: 0,
        line: hinge.line,
        outward: to_middle.normalize(),
    };
    let wall = match whole.name.as_str() {
        "" => face.noun(),
        tray => tray,
    };
    let side = match (
        to_middle.x.abs() > to_middle.y.abs(),
        to_middle.x + to_middle.y > 0.0,
    ) {
        (true, true) => "left",
        (true, false) => "right",
        (false, true) => "top",
        (false, false) => "bottom",
    };
    let behind = format!("the {wall}'s {side} edge");

    let across_parent = to_middle.hypot() * 2.0;
    part.add_flap(
        edge,
        FLAP_DEPTH.min(across_parent * 0.85),
        Role::Glue(Joint { letter, behind }),
    );
}
