//! The two sides of a piece, or of a sheet of paper.

/// Which side of a piece or a sheet is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Front,
    Back,
}

impl Side {
    /// The word for the side in file names, captions and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Side::Front => "front",
            Side::Back => "back",
        }
    }
}
