//! What has been guessed about finished pictures, in words.

use serde::Serialize;

use crate::base::diagnostics::listed;

/// One guess, and how to overrule it.
#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct Decision {
    pub text: String,
    /// The flags of `punchboard cards` that overrule it.
    pub flags: &'static [&'static str],
}

impl Decision {
    pub fn new(text: impl Into<String>, flags: &'static [&'static str]) -> Decision {
        Decision {
            text: text.into(),
            flags,
        }
    }
}

/// The first few of `names`, and how many more there are.
pub(super) fn in_brief<S: AsRef<str>>(names: &[S]) -> String {
    const MOST_NAMED: usize = 4;
    let mut named: Vec<String> = names
        .iter()
        .take(MOST_NAMED)
        .map(|name| name.as_ref().to_owned())
        .collect();
    if names.len() > MOST_NAMED {
        named.push(format!("{} more", names.len() - MOST_NAMED));
    }
    listed(named, "and")
}
