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

impl<'a> Change<'a> {
    fn collides_with(&self, other: &Change, base: &[&str]) -> bool {
        let overlaps = self.old.start < other.old.end && other.old.start < self.old.end;
        overlaps
            || self.adds_to_deleted(other)
            || other.adds_to_deleted(self)
            || self.adds_same_key(other, base)
    }

    /// A key that is added to a table which is gone would join the table before that.
    fn adds_to_deleted(&self, other: &Change) -> bool {
        self.old.is_empty() && other.new.is_empty() && other.old.end == self.old.start
    }

    /// A table cannot have a key twice, in whichever lines it is given.
    fn adds_same_key(&self, other: &Change, base: &[&str]) -> bool {
        let (first, last) = (self.old.start, other.old.start);
        let between = &base[first.min(last)..first.max(last)];

        self.keys().any(|key| other.keys().any(|same| same == key))
            && !between.iter().any(|line| is_heading(line))
    }

    /// The keys that the new lines give to the table in which they start.
    fn keys(&self) -> impl Iterator<Item = &'a str> {
        let own_lines = self.new.iter().take_while(|line| !is_heading(line));
        let keys = own_lines.filter_map(|line| Some(line.split_once('=')?.0.trim()));
        keys.filter(|key| !key.starts_with(['{', '#']))
    }

    /// Whether something that this change takes away turns up in `other`.
    fn moves_to(&self, other: &Change, base: &[&str]) -> bool {
        let taken = &base[self.old.clone()];
        let has_element = |lines: &[&str]| lines.iter().any(|line| line.contains("kind"));
        let is_same = |line: &&str| line.contains('=') && other.new.contains(line);

        // An element may be edited as well as moved.
        let is_cut_and_pasted = self.new.is_empty() && other.old.is_empty();
        taken.iter().any(is_same)
            || (is_cut_and_pasted && has_element(taken) && has_element(other.new))
    }
}

fn is_heading(line: &str) -> bool {
    line.starts_with('[')
}

/// `base` with the changes that make `winner` of it, and those that make `other` where they can be.
pub(super) fn merge(base: &str, winner: &str, other: &str) -> Merged {
    let [base, winner, other] = [base, winner, other].map(lines_of);
    let mut kept = changes(&base, &winner);

    let mut added = changes(&base, &other);
    added.retain(|change| !kept.contains(change));
    let count = added.len();
    added.retain(|change| !kept.iter().any(|won| won.collides_with(change, &base)));
    let has_conflict = added.len() < count;

    kept.extend(added);
    Merged {
        text: changed(&base, kept),
        has_conflict,
    }
}

/// `now` with those changes from `earlier` to `saved` made again that it has taken back, if it has
/// taken back any.
pub(super) fn with_reverted_changes(earlier: &str, saved: &str, now: &str) -> Option<String> {
    let [earlier, saved, now] = [earlier, saved, now].map(lines_of);
    let reverts = changes(&saved, &earlier);

    let mut newer = changes(&saved, &now);
    let count = newer.len();
    newer.retain(|change| !reverts.contains(change));
    (newer.len() < count).then(|| changed(&saved, newer))
}

fn lines_of(text: &str) -> Vec<&str> {
    text.split('\n').collect()
}

fn changed(base: &[&str], mut changes: Vec<Change>) -> String {
    changes.sort_by_key(|change| (change.old.start, change.old.end));

    let mut lines = Vec::new();
    let mut copied = 0;
    for change in changes {
        lines.extend_from_slice(&base[copied..change.old.start]);
        lines.extend_from_slice(change.new);
        copied = change.old.end;
    }
    lines.extend_from_slice(&base[copied..]);
    lines.join("\n")
}

/// What makes `new` of `old`. A move is one change, from where it starts to where it ends, as half
/// of it would lose or double an element.
fn changes<'a>(old: &[&'a str], new: &'a [&'a str]) -> Vec<Change<'a>> {
    let hunks = hunks(old, new);
    let change = |(old, replacing): Hunk| Change {
        old,
        new: &new[replacing],
    };
    let single: Vec<Change> = hunks.iter().cloned().map(change).collect();
    let is_move = |one: usize, other: usize| {
        single[one].moves_to(&single[other], old) || single[other].moves_to(&single[one], old)
    };

    let mut joined = Vec::new();
    let mut first = 0;
    while first < hunks.len() {
        let (mut last, mut next) = (first, first);
        while next <= last {
            let partner = (last + 1..hunks.len()).rfind(|&later| is_move(next, later));
            last = partner.unwrap_or(last);
            next += 1;
        }

        let (from, to) = (&hunks[first], &hunks[last]);
        joined.push(change((from.0.start..to.0.end, from.1.start..to.1.end)));
        first = last + 1;
    }
    joined
}

/// The numbers of some old lines, and of the new ones in their place.
type Hunk = (Range<usize>, Range<usize>);

fn hunks(old: &[&str], new: &[&str]) -> Vec<Hunk> {
    let mut found = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, old, new) {
        match operation.as_tag_tuple() {
            (DiffTag::Equal, ..) => {}
            // Lines that are changed one for one, as those of a map are, need not stay together.
            (_, old, new) if old.len() == new.len() => {
                found.extend(old.zip(new).map(|(old, new)| (old..old + 1, new..new + 1)));
            }
            (_, old, new) => found.push((old, new)),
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

    /// A list with an element on each line, for each of the `names`.
    fn elements(names: &str) -> String {
        let line = |name| format!("{{ kind = \"text\", text = \"{name}\" }},\n");
        names.split(' ').map(line).collect()
    }

    #[test]
    fn a_move_is_kept_or_left_out_as_a_whole() {
        let base = elements("A B C");
        for moved in ["B A C", "B C A", "C A B", "B C AAA"].map(elements) {
            for edited in ["AA B C", "A BB C", "B C", "C B A"].map(elements) {
                assert_eq!(merge(&base, &edited, &moved).text, edited);
                assert_eq!(merge(&base, &moved, &edited).text, moved);
            }
        }

        let merged = merge(&base, &elements("A B CC"), &elements("B A C"));
        assert_eq!(merged.text, elements("B A CC"));
    }

    #[test]
    fn a_key_is_not_added_twice_to_one_table() {
        let base = "[a]\nx = 1\ny = 2\n[b]\n";
        let winner = "[a]\nx = 1\ncolor = 3\ny = 2\n[b]\n";

        let merged = merge(base, winner, "[a]\nx = 1\ny = 2\ncolor = 4\n[b]\n");
        assert_eq!((&*merged.text, merged.has_conflict), (winner, true));

        let merged = merge(base, winner, "[a]\nx = 1\ny = 2\n[b]\ncolor = 4\n");
        assert_eq!(merged.text, format!("{winner}color = 4\n"));
    }

    #[test]
    fn changes_that_are_taken_back_can_be_made_again() {
        let again = |now| with_reverted_changes("a\nb\nc\n", "A\nb\nc\n", now);

        assert_eq!(again("a\nb\nC\n").as_deref(), Some("A\nb\nC\n"));
        assert_eq!(again("A\nb\nC\n"), None);
        assert_eq!(again("other\nb\nc\n"), None);
    }
}
