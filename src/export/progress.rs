//! How a long export says how far it has got.

/// A function that is called with the number of steps done, and then the number in all.
pub(crate) type Progress<'a> = dyn Fn(usize, usize) + Sync + 'a;
