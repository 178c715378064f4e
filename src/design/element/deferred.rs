//! Mistakes that are found when an element is read, and told when it is drawn.

use crate::base::diagnostics::Result;

/// The outcome of a check, kept until the value is needed.
///
/// An unknown key or a wrong type is an error as soon as a layout is read. Other mistakes in an
/// element, such as a text without words, count only if it is drawn: the format lets a layout build
/// while `--only` or a `when` that never holds keeps such an element off the page.
///
/// A kind may also defer the check of one of its values, so that drawing comes to that mistake in
/// its turn: after those of the box, the data and the files that the value is used with.
pub(super) struct Deferred<T>(Result<T>);

impl<T> Deferred<T> {
    pub fn new(outcome: Result<T>) -> Deferred<T> {
        Deferred(outcome)
    }

    /// The value, or else the mistake that was found in its place.
    pub fn get(&self) -> Result<&T> {
        self.0.as_ref().map_err(Clone::clone)
    }
}
