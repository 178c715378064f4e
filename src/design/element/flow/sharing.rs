//! Sharing one length among several things that lie along it.

use crate::base::length::Length;

/// How much of the length one thing asks for.
#[derive(Clone, Copy)]
pub(crate) struct Claim {
    /// What it cannot do without.
    pub least: Length,
    /// What it takes if nothing is in its way.
    pub natural: Length,
    /// Its share of what the others leave. Zero if it does not grow.
    pub growth: f64,
}

impl Claim {
    /// The claim of something that neither grows nor gives way.
    pub fn rigid(length: Length) -> Claim {
        Claim {
            least: length,
            natural: length,
            growth: 0.0,
        }
    }

    /// The claim of something that grows, and whose keys may give it a length to start from.
    pub fn at_least(self, given: Option<Length>) -> Claim {
        let least = self.least.max(given.unwrap_or_default());
        Claim {
            least,
            natural: self.natural.max(least),
            ..self
        }
    }

    /// What it gets before anything is shared. One that grows makes do with what is left.
    pub fn wanted(&self) -> Length {
        if self.growth > 0.0 {
            self.least
        } else {
            self.natural
        }
    }
}

/// The least length of a picture that grows along `room`. It has no content to need one, and would
/// else be crushed without a word.
pub(super) fn least_of_picture(given: Option<Length>, room: Option<Length>) -> Length {
    const LEAST_SHARE: f64 = 0.1;

    given.unwrap_or(room.unwrap_or_default() * LEAST_SHARE)
}

/// The sum of `lengths`, with a `gap` between each two.
pub(crate) fn total(lengths: impl IntoIterator<Item = Length>, gap: Length) -> Length {
    let sum = lengths.into_iter().reduce(|sum, next| sum + gap + next);
    sum.unwrap_or_default()
}

/// A length for each of the `claims`. None gets less than its least, so they may come to more than
/// `room`.
pub(crate) fn share(claims: &[Claim], room: Length) -> Vec<Length> {
    let wanted = total(claims.iter().map(Claim::wanted), Length::ZERO);
    if wanted.fits(room) {
        grow(claims, room)
    } else {
        squeeze(claims, wanted - room)
    }
}

/// The length in which each of the `claims` gets all that it would take.
pub(super) fn ample_room(claims: &[Claim]) -> Length {
    let growing = claims.iter().filter(|claim| claim.growth > 0.0);
    let shares = growing.map(|claim| claim.natural / claim.growth);
    let one_share = shares.fold(Length::ZERO, Length::max);

    let lengths = claims
        .iter()
        .map(|claim| claim.natural.max(one_share * claim.growth));
    total(lengths, Length::ZERO)
}

/// Those that grow get lengths in the ratio of their growth, unless that is too little for one.
fn grow(claims: &[Claim], room: Length) -> Vec<Length> {
    let mut one_share = room;

    // Each claim that needs more than its share leaves less for the rest, so this goes in rounds.
    let mut growing: Vec<bool> = claims.iter().map(|claim| claim.growth > 0.0).collect();
    loop {
        let mut left = room;
        let mut growth = 0.0;
        for (claim, &grows) in claims.iter().zip(&growing) {
            if grows {
                growth += claim.growth;
            } else {
                left = left - claim.wanted();
            }
        }
        if growth > 0.0 {
            one_share = left / growth;
        }

        let earlier = growing.clone();
        for (claim, grows) in claims.iter().zip(&mut growing) {
            *grows &= claim.least <= one_share * claim.growth;
        }
        if growing == earlier {
            break;
        }
    }

    let length = |claim: &Claim| claim.wanted().max(one_share * claim.growth);
    claims.iter().map(length).collect()
}

/// Each gives up the same part of what it could do without, until `excess` is made up.
fn squeeze(claims: &[Claim], excess: Length) -> Vec<Length> {
    let slack = |claim: &Claim| claim.wanted() - claim.least;
    let all_slack = total(claims.iter().map(slack), Length::ZERO);
    let part = if all_slack > excess {
        excess / all_slack
    } else {
        1.0
    };

    let length = |claim: &Claim| claim.wanted() - slack(claim) * part;
    claims.iter().map(length).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn claim(least: f64, natural: f64, growth: f64) -> Claim {
        Claim {
            least: Length::from_mm(least),
            natural: Length::from_mm(natural),
            growth,
        }
    }

    fn shared(claims: &[Claim], room: f64) -> Vec<f64> {
        let lengths = share(claims, Length::from_mm(room));
        lengths.into_iter().map(Length::mm).collect()
    }

    #[test]
    fn what_is_left_goes_by_growth() {
        let claims = [
            claim(10.0, 10.0, 0.0),
            claim(0.0, 5.0, 1.0),
            claim(0.0, 50.0, 2.0),
        ];

        assert_eq!(shared(&claims, 100.0), [10.0, 30.0, 60.0]);
    }

    #[test]
    fn a_claim_that_needs_more_than_its_share_leaves_less_for_the_rest() {
        let claims = [
            claim(60.0, 60.0, 1.0),
            claim(25.0, 25.0, 1.0),
            claim(0.0, 0.0, 1.0),
        ];

        assert_eq!(shared(&claims, 100.0), [60.0, 25.0, 15.0]);
    }

    #[test]
    fn too_little_room_is_taken_from_what_can_give_way() {
        let claims = [
            claim(20.0, 20.0, 0.0),
            claim(10.0, 50.0, 0.0),
            claim(10.0, 30.0, 0.0),
        ];

        assert_eq!(shared(&claims, 70.0), [20.0, 30.0, 20.0]);
        assert_eq!(shared(&claims, 5.0), [20.0, 10.0, 10.0]);
    }
}
