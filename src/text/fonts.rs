//! The fonts that one layout can use. The system's fonts are never among them.

use std::sync::{Mutex, PoisonError};

use super::shape::Shaper;
use crate::asset::Font;

/// A font in up to four styles, by its position in [`Fonts`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Family(usize);

impl Family {
    const SANS: Family = Family(0);
    const SYMBOLS: Family = Family(1);
}

/// Regular, bold, italic and bold italic.
type Styles = [Option<Font>; 4];

pub(crate) struct Fonts {
    families: Vec<(String, Styles)>,
    /// Where characters that a text's own font lacks are looked for, in order.
    fallback: Vec<Family>,
    /// A shaper serves one thread at a time, and is worth keeping for its caches.
    idle: Mutex<Vec<Shaper>>,
}

impl Fonts {
    pub fn bundled() -> Fonts {
        let font = |name, data| Some(Font::bundled(name, data));
        let sans = [
            font("NotoSans", notosans::REGULAR_TTF),
            font("NotoSans-Bold", notosans::BOLD_TTF),
            font("NotoSans-Italic", notosans::ITALIC_TTF),
            font("NotoSans-BoldItalic", notosans::BOLD_ITALIC_TTF),
        ];
        let symbols = [
            font("DejaVuSans", dejavu::sans::regular()),
            font("DejaVuSans-Bold", dejavu::sans::bold()),
            None,
            None,
        ];
        Fonts {
            families: vec![("sans".to_owned(), sans), ("symbols".to_owned(), symbols)],
            fallback: vec![Family::SANS, Family::SYMBOLS],
            idle: Mutex::default(),
        }
    }

    /// The faces to try for each character: the nearest style of `family`, then of each fallback.
    pub(super) fn candidates(&self, family: Family, bold: bool, italic: bool) -> Vec<&Font> {
        let wanted = usize::from(bold) + 2 * usize::from(italic);
        let mut faces = Vec::new();
        for family in [family].iter().chain(&self.fallback) {
            let styles = &self.families[family.0].1;
            for face in [wanted, wanted & 1, wanted & 2, 0].into_iter().filter_map(|at| styles[at].as_ref()) {
                if !faces.contains(&face) {
                    faces.push(face);
                }
            }
        }
        faces
    }

    pub(super) fn with_shaper<T>(&self, work: impl FnOnce(&mut Shaper) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let spare = idle().pop();
        let mut shaper = spare.unwrap_or_else(Shaper::new);
        let result = work(&mut shaper);
        idle().push(shaper);
        result
    }
}
