//! How large a bitmap's pixels are. A file can say so in several ways at once, and they may differ.

mod headers;
mod metadata;
mod statement;
mod xmp;

pub(super) use headers::{from_jfif, from_png};
pub(super) use metadata::{from_exif, from_photoshop};
pub(crate) use statement::Statement;
pub(super) use xmp::from_xmp;

/// All that a file says about the size of its pixels.
#[derive(Default)]
pub(crate) struct Resolution {
    /// The statements, from the most trusted to the least.
    statements: Vec<Statement>,
}

impl Resolution {
    pub(super) fn new(mut statements: Vec<Statement>) -> Resolution {
        // Of two statements of one kind, the later in the file counts.
        statements.reverse();
        statements.sort_by_key(|statement| statement.source);
        Resolution { statements }
    }

    /// The statement that gives the picture its size. The most trusted one gives way only to one
    /// that says the same more exactly, as 300 to the inch does for 118 to the centimetre.
    pub fn chosen(&self) -> Option<&Statement> {
        let first = self.sizes().next()?;
        let more_exact = self.sizes().find(|other| other.refines(first));
        Some(more_exact.unwrap_or(first))
    }

    /// A statement that gives another size than the chosen one.
    pub fn dissenting(&self) -> Option<&Statement> {
        let chosen = self.chosen()?;
        self.sizes().find(|other| !other.agrees_with(chosen))
    }

    /// A statement that has the form of a size, but means that the size is not known.
    pub fn stand_in(&self) -> Option<&Statement> {
        self.statements.iter().find(|found| found.is_stand_in())
    }

    /// A pixel's height as a multiple of its width. A file without a size may still state this.
    pub fn pixel_aspect(&self) -> f64 {
        match self.chosen().or(self.statements.first()) {
            Some(statement) => statement.pixel_aspect(),
            None => 1.0,
        }
    }

    fn sizes(&self) -> impl Iterator<Item = &Statement> {
        self.statements
            .iter()
            .filter(|statement| statement.pixel_size().is_some() && !statement.is_stand_in())
    }
}
