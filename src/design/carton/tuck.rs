//! The net of a tuck box.
//!
//! Its walls lie in a strip: left side, front, right side, back. The top is hinged to the back and
//! tucks in behind the thumb notch. The bottom is hinged to the front.

use kurbo::{Circle, Rect, Shape};

use super::net::{Edge, FaceName, Joint, Net, Role, Showing};
use crate::base::length::Length;
use crate::geometry::grid::RectSide;
use crate::geometry::plane::rounded_polygon;
use crate::geometry::polygons::Polygons;
use crate::model::frame::ACCURACY;

// The largest measures, in millimetres. A small box has smaller ones.
const TUCK_DEPTH: f64 = 17.0;
const GLUE_DEPTH: f64 = 25.0;
const LOCK_LENGTH: f64 = 10.0;
const NOTCH_RADIUS: f64 = 7.5;

/// The glue flap and the dust flaps reach these shares of the box's depth.
const GLUE_SHARE: f64 = 0.85;
const DUST_SHARE: f64 = 0.6;

/// A lock slit is this share of the box's width.
const LOCK_SHARE: f64 = 0.1;

/// The net for a box with this width, height and depth inside, made of board of this `thickness`.
/// `notch` is the width of its thumb notch, if the layout gives one.
pub(super) fn tuck_box(inside: [Length; 3], thickness: Length, notch: Option<Length>) -> Net {
    let [width, height, depth] = inside.map(Length::mm);
    let wall = |face| Role::Wall(face, Showing::Upright);

    let mut net = Net::new(
        "",
        wall(FaceName::Front),
        Rect::new(0.0, 0.0, width, height),
    );
    let front = 0;
    let left = net.add_wall(net.edge(front, RectSide::Left), depth, wall(FaceName::Left));
    let right = net.add_wall(
        net.edge(front, RectSide::Right),
        depth,
        wall(FaceName::Right),
    );
    let back = net.add_wall(
        net.edge(right, RectSide::Right),
        width,
        wall(FaceName::Back),
    );
    let top = net.add_wall(
        net.edge(back, RectSide::Top),
        depth,
        Role::Wall(FaceName::Top, Showing::UpsideDown),
    );
    let bottom = net.add_wall(
        net.edge(front, RectSide::Bottom),
        depth,
        wall(FaceName::Bottom),
    );

    let joint = Joint {
        letter: 'A',
        behind: "the left side".to_owned(),
    };
    net.add_flap(
        net.edge(back, RectSide::Right),
        (depth * GLUE_SHARE).min(GLUE_DEPTH),
        Role::Glue(joint),
    );

    for (lid, end) in [(top, RectSide::Top), (bottom, RectSide::Bottom)] {
        let edge = net.edge(lid, end);
        add_tuck_flap(
            &mut net,
            edge,
            TUCK_DEPTH.min(height * 0.45),
            thickness.mm(),
        );
        for side in [left, right] {
            net.add_flap(
                net.edge(side, end),
                (depth * DUST_SHARE).min(width * 0.45),
                Role::Flap,
            );
        }
    }

    let usual_radius = NOTCH_RADIUS.min(width.min(height) / 5.0);
    let radius = notch.map_or(usual_radius, |across| across.mm() / 2.0);
    if radius > 0.0 {
        let notch = Circle::new((width / 2.0, 0.0), radius).to_path(ACCURACY);
        net.panels[front].area = net.panels[front].area.without(&Polygons::of_path(&notch));
    }
    net
}

/// The flap is narrower than its lid by the walls that it goes between. At each end of its fold is a
/// lock slit, as wide as the dust flap that catches in it is thick.
fn add_tuck_flap(net: &mut Net, edge: Edge, depth: f64, thickness: f64) {
    let lock = (edge.length() * LOCK_SHARE).min(LOCK_LENGTH);
    let slit = thickness.min(depth / 4.0);
    let inset = thickness.min(lock / 2.0);

    let neck = Polygons::new([edge.symmetric(&[(lock, 0.0), (lock, depth / 2.0)])]);
    let radius = ((depth - slit) / 2.0).min(edge.length() / 4.0);
    let tongue = rounded_polygon(&edge.symmetric(&[(inset, slit), (inset, depth)]), radius);
    let square_end = Polygons::new([edge.symmetric(&[(inset, slit), (inset, slit + radius)])]);

    let area = neck.union(&square_end).union(&Polygons::of_path(&tongue));
    net.add(edge, lock, area, Role::Flap);
}
