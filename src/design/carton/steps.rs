//! The words that tell how to put a box together.

use super::keys::CartonKind;
use super::net::{Joint, Net};
use crate::base::diagnostics::listed;

/// The steps for a box that is made of these `nets`.
pub(super) fn steps(kind: CartonKind, nets: &[Net]) -> String {
    let mut joints: Vec<&Joint> = nets
        .iter()
        .flat_map(Net::joints)
        .map(|(joint, _)| joint)
        .collect();

    // The parts of a net are joined before it is closed, which is the first letter's job.
    joints.sort_by_key(|joint| (joint.letter == 'A', joint.letter));
    joints.dedup();
    let gluing = joints.iter().map(|joint| match (kind, joint.letter) {
        (CartonKind::TwoPiece, 'A') => format!("the flaps A behind {}", joint.behind),
        (_, letter) => format!("flap {letter} behind {}", joint.behind),
    });

    let last = match kind {
        CartonKind::Tuck => "Turn in the small flaps, and tuck in the ends.",
        CartonKind::TwoPiece => "The larger tray is the lid.",
    };
    format!(
        "1. Score each crease, in line with its dashed marks. 2. Cut along the inside of the solid line. \
         3. Fold every crease with the print outside. 4. Glue {}. 5. {last}",
        listed(gluing, "and")
    )
}
