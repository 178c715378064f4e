//! Joining two texts that were each made from the same earlier one.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

/// A text with the changes of two others.
pub(super) struct Merged {
    pub text: String,
    /// Whether both changed the same lines in different ways, so that a change is left out.
    pub has_conflict: bool,
}

/// Some lines of the earlier text, and what stands in their place.
#[derive(PartialEq)]
struct Change<'a> {
    old: Range<usize>,
    new: &'a [&'a str],
}

impl Change<'_> {
    fn collides_with(&self, other: &Change) -> bool {
        let overlaps = self.old.start < other.old.end && other.old.start < self.old.end;
        overlaps || self.adds_to_deleted(other) || other.adds_to_deleted(self)
    }

    /// A key that is added to a table which is gone would join the table before that.
    fn adds_to_deleted(&self, other: &Change) -> bool {
        self.old.is_empty() && other.new.is_empty() && other.old.end == self.old.start
    }
}

/// `base` with the changes that make `winner` of it, and those that make `other` where they can be.
pub(super) fn merge(base: &str, winner: &str, other: &str) -> Merged {
    let [base, winner, other] =
        [base, winner, other].map(|text| text.split('\n').collect::<Vec<_>>());
    let mut kept = changes(&base, &winner);
    let mut added = changes(&base, &other);
    added.retain(|change| !kept.contains(change));

    let count = added.len();
    added.retain(|change| !kept.iter().any(|won| won.collides_with(change)));
    let has_conflict = added.len() < count;
    kept.extend(added);
    kept.sort_by_key(|change| (change.old.start, change.old.end));

    let mut lines = Vec::new();
    let mut copied = 0;
    for change in kept {
        lines.extend_from_slice(&base[copied..change.old.start]);
        lines.extend_from_slice(change.new);
        copied = change.old.end;
    }
    lines.extend_from_slice(&base[copied..]);
    Merged {
        text: lines.join("\n"),
        has_conflict,
    }
}

fn changes<'a>(old: &[&'a str], new: &'a [&'a str]) -> Vec<Change<'a>> {
    let mut found = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, old, new) {
        match operation.as_tag_tuple() {
            (DiffTag::Equal, ..) => {}
            // Lines that are changed one for one, as those of a map are, need not stay together.
            (_, old, replacing) if old.len() == replacing.len() => {
                found.extend(old.zip(replacing).map(|(line, replacing)| Change {
                    old: line..line + 1,
                    new: &new[replacing..=replacing],
                }));
            }
            (_, old, replacing) => found.push(Change {
                old,
                new: &new[replacing],
            }),
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_to_different_lines_are_all_kept() {
        for (winner, other, expected) in [
            ("A\nb\nc\n", "a\nB\nc\n", "A\nB\nc\n"),
            ("a\nc\n", "a\nb\nc\nd\n", "a\nc\nd\n"),
            ("a\nb\nc\nx\n", "a\nb\nc\ny\n", "a\nb\nc\nx\ny\n"),
            ("a\nB\nc\n", "A\nB\nc\n", "A\nB\nc\n"),
            ("a\nB\nc\n", "a\nx\nb\nc\n", "a\nx\nB\nc\n"),
        ] {
            let merged = merge("a\nb\nc\n", winner, other);
            assert_eq!((&*merged.text, merged.has_conflict), (expected, false));
        }
    }

    #[test]
    fn the_winner_keeps_a_line_that_both_change() {
        let merged = merge("a\nb\nc\n", "a\nWON\nc\n", "A\nlost\nc\n");
        assert_eq!((&*merged.text, merged.has_conflict), ("A\nWON\nc\n", true));
    }
}
