//! The words that tell how to put a box together.

use super::keys::CartonKind;
use super::net::{Joint, Net};

/// The steps for a box that is made of these `nets`, once they are cut out.
pub(super) fn steps(kind: CartonKind, nets: &[Net]) -> Vec<String> {
    let mut joints: Vec<&Joint> = nets
        .iter()
        .flat_map(Net::joints)
        .map(|(joint, _)| joint)
        .collect();

    // The parts of a net are joined before it is closed, which is the first letter's job.
    joints.sort_by_key(|joint| (joint.letter == 'A', joint.letter));
    joints.dedup();
    let mut gluing: Vec<String> = joints
        .iter()
        .map(|joint| match (kind, joint.letter) {
            (CartonKind::TwoPiece, 'A') => format!("the flaps A behind {}", joint.behind),
            (_, letter) => format!("flap {letter} behind {}", joint.behind),
        })
        .collect();

    if let [first, _, .., last, _] = joints[..] {
        let summary = format!("flaps {} to {} where they say", first.letter, last.letter);
        gluing.splice(..joints.len() - 1, [summary]);
    }

    let last = match kind {
        CartonKind::Tuck => "Turn in the small flaps, and tuck in the ends.",
        CartonKind::TwoPiece => "The larger tray is the lid.",
    };
    [
        "Fold every crease with the print outside.".to_owned(),
        format!("Glue {}.", gluing.join(", then ")),
        last.to_owned(),
    ]
    .into()
}
