//! The nets of a two-piece box: a lid, and the base that it slides over.
//!
//! Each is a tray. The lid has the front in its middle, and its walls show the four sides of the box.

use kurbo::Rect;

use super::net::{FaceName, Joint, Net, Role, Showing};
use crate::base::length::Length;
use crate::geometry::grid::RectSide;

/// What the lid has to spare across and down, so that it slides.
const PLAY: Length = Length::from_mm(0.6);

/// The deepest that a corner flap is, in millimetres.
const FLAP_DEPTH: f64 = 20.0;

/// The lid and the base, for a base with this width, height and depth inside.
pub(super) fn two_piece_box([width, height, depth]: [Length; 3], thickness: Length) -> Vec<Net> {
    let more = thickness * 2.0 + PLAY;
    vec![
        tray(FaceName::Front, [width + more, height + more, depth]),
        tray(FaceName::Back, [width, height, depth]),
    ]
}

fn tray(middle: FaceName, inside: [Length; 3]) -> Net {
    let [width, height, depth] = inside.map(Length::mm);

    // The base is seen from behind, so its left and right are exchanged.
    let (name, showing, sides) = match middle {
        FaceName::Front => ("lid", Showing::Upright, [FaceName::Left, FaceName::Right]),
        _ => ("base", Showing::Nothing, [FaceName::Right, FaceName::Left]),
    };
    let mut net = Net::new(
        name,
        Role::Wall(middle, Showing::Upright),
        Rect::new(0.0, 0.0, width, height),
    );

    for (side, face) in [RectSide::Left, RectSide::Right].into_iter().zip(sides) {
        net.add_wall(net.edge(0, side), depth, Role::Wall(face, showing));
    }
    for (end, face) in [
        (RectSide::Top, FaceName::Top),
        (RectSide::Bottom, FaceName::Bottom),
    ] {
        let wall = net.add_wall(net.edge(0, end), depth, Role::Wall(face, showing));
        for side in [RectSide::Left, RectSide::Right] {
            let joint = Joint {
                letter: 'A',
                behind: "the walls beside them".to_owned(),
            };
            net.add_flap(
                net.edge(wall, side),
                FLAP_DEPTH.min(depth).min(height * 0.45),
                Role::Glue(joint),
            );
        }
    }
    net
}
