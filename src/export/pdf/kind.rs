//! What a PDF of ours was made for. Its information dictionary says so, in order that a later build
//! can tell a newer edition of the same thing from a file of another kind.

use std::fmt;
use std::sync::Arc;

use lopdf::{Document, decode_text_string};
use memchr::memmem;

use super::identity::PRODUCER;

/// The entry of the information dictionary that holds a [`PdfKind`].
pub(super) const KIND_KEY: &str = "PunchboardKind";

/// What a PDF is for, and how much of the game it covers.
#[derive(Clone)]
pub(crate) struct PdfKind {
    pub role: PdfRole,
    /// The components that it is limited to. With none, it covers the whole game.
    pub only: Vec<Arc<str>>,
    /// Whether a `filter` on the command line leaves out some of its cards.
    pub is_filtered: bool,
}

/// What a PDF is for.
#[derive(Clone)]
pub(crate) enum PdfRole {
    Home,
    /// The sheets for home, with little ink.
    Draft,
    Update,
    /// The file for the shop of this name.
    Shop(String),
    Proof,
    Comparison,
    Calibration,
}

/// What a PDF of ours says about its kind.
pub(crate) enum KindMark {
    Stated(String),
    /// A PDF of version 0.1.0, which states no kind, that is not for a press.
    UnstatedForHome,
    /// A PDF of version 0.1.0 for a press.
    UnstatedForPress,
}

impl PdfKind {
    /// Whether a PDF with `mark` is of this kind. One that states no kind is taken to cover the
    /// whole game. No update is like another, as the earlier one may still be waiting to be printed.
    pub fn matches(&self, mark: &KindMark) -> bool {
        let is_whole_game = self.only.is_empty() && !self.is_filtered;

        match (mark, &self.role) {
            (_, PdfRole::Update) => false,
            (KindMark::Stated(text), _) => *text == self.to_string(),
            (KindMark::UnstatedForPress, PdfRole::Shop(_)) => is_whole_game,
            (KindMark::UnstatedForHome, PdfRole::Home | PdfRole::Proof | PdfRole::Calibration) => {
                is_whole_game
            }
            _ => false,
        }
    }
}

/// Shows the kind as a PDF states it. Stored PDFs rely on these words.
impl fmt::Display for PdfKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.role {
            PdfRole::Home => write!(f, "home")?,
            PdfRole::Draft => write!(f, "draft")?,
            PdfRole::Update => write!(f, "update")?,
            PdfRole::Shop(name) => write!(f, "for {name}")?,
            PdfRole::Proof => write!(f, "proof")?,
            PdfRole::Comparison => write!(f, "comparison")?,
            PdfRole::Calibration => write!(f, "calibration")?,
        }

        for component in &self.only {
            write!(f, "; only {component}")?;
        }
        if self.is_filtered {
            write!(f, "; filtered")?;
        }
        Ok(())
    }
}

impl KindMark {
    /// The mark of `pdf`, or `None` if that is not ours, or if another program has changed it.
    pub fn read(pdf: &[u8]) -> Option<KindMark> {
        // A stranger's file is not parsed at all.
        let producer_entry = format!("/Producer({} ", program_name(PRODUCER));
        memmem::rfind(pdf, producer_entry.as_bytes())?;

        let info = Document::load_metadata_mem(pdf).ok()?;

        let is_ours = program_name(&info.producer?) == program_name(PRODUCER);
        let is_edited = info.modification_date != info.creation_date;
        if !is_ours || is_edited {
            return None;
        }

        // Only a file for a press has a date.
        match info.custom.get(KIND_KEY.as_bytes()) {
            Some(text) => decode_text_string(text).ok().map(KindMark::Stated),
            None if info.creation_date.is_some() => Some(KindMark::UnstatedForPress),
            None => Some(KindMark::UnstatedForHome),
        }
    }
}

/// A producer's name without its version.
fn program_name(producer: &str) -> &str {
    producer.split_once(' ').map_or(producer, |(name, _)| name)
}
