//! What a printing press needs: inks, flat artwork, and checks against its rules.

pub(crate) mod pictures;
pub(crate) mod preflight;
pub(crate) mod prepare;
