//! `check`: holding any PDF against PDF/X and a shop's rules.

use std::fmt;
use std::path::{Path, PathBuf};

use kurbo::Rect;

use super::list::preset_shops;
use crate::base::diagnostics::{Code, Diagnostic, Error, Report};
use crate::base::limits;
use crate::design::layout::Layout;
use crate::input::disk::readable_entries;
use crate::input::world::{Bytes, World};
use crate::model::asset::is_png;
use crate::model::settings::{Format, Shop};
use crate::press::preflight::file::{self, Facts};

const PICTURES_HINT: &str =
    "PNG files are checked only for a shop that prints them, as with --for game-crafter";

/// What files are checked against.
pub(crate) struct CheckRequest<'a> {
    /// The name of a shop whose rules apply too.
    pub shop: Option<&'a str>,
    /// The layout that defines that shop, unless it is a preset.
    pub layout: Option<&'a Layout>,
    /// Whether a warning fails the file.
    pub is_strict: bool,
}

/// What [`check`] has found wrong with a file.
pub struct Verdict {
    pub(crate) facts: Facts,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) is_passed: bool,
}

impl Verdict {
    /// Whether nothing that was checked stands in the way of printing it.
    pub fn is_passed(&self) -> bool {
        self.is_passed
    }

    /// The errors, warnings and notes.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The kinds of content that it holds, and that could not be judged.
    pub fn not_checked(&self) -> impl Iterator<Item = &str> {
        self.facts.unjudged.iter().map(|what| what.description())
    }
}

impl fmt::Debug for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verdict")
            .field("is_passed", &self.is_passed)
            .field("diagnostics", &self.diagnostics)
            .finish_non_exhaustive()
    }
}

/// Checks any PDF before it goes to a press, and with a `shop`, holds it against that preset's rules
/// too. For a shop that prints pictures, the `file` may be a PNG. This fails only if the file cannot
/// be checked at all.
///
/// ```
/// use punchboard::{Layout, check};
///
/// let for_home = Layout::built_in("mapp-s40")?.build()?.pdf()?;
///
/// let verdict = check(&for_home, Some("drivethrucards"))?;
/// assert!(!verdict.is_passed());
/// for problem in verdict.diagnostics() {
///     println!("{problem}");
/// }
/// # Ok::<(), punchboard::Error>(())
/// ```
pub fn check(file: &[u8], shop: Option<&str>) -> Result<Verdict, Error> {
    let request = CheckRequest {
        shop,
        layout: None,
        is_strict: false,
    };
    Checker::new(&request)?.check_unnamed(file)
}

/// Holds files against one set of rules.
pub(crate) struct Checker {
    shop: Option<Shop>,
    is_strict: bool,
}

impl Checker {
    pub fn new(request: &CheckRequest) -> Result<Checker, Error> {
        let shops = match request.layout {
            Some(layout) => layout.shops(),
            None => preset_shops(),
        };
        let shop = request
            .shop
            .map(|name| Shop::find(&shops, name))
            .transpose()?;

        Ok(Checker {
            shop: shop.cloned(),
            is_strict: request.is_strict,
        })
    }

    /// `paths`, with each folder replaced by its PDFs, and by its pictures if the shop takes those.
    pub fn files(&self, paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
        let is_checked = |path: &PathBuf| {
            let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
            ending == "pdf" || (ending == "png" && self.picture_shop().is_some())
        };

        let mut files = Vec::new();
        for path in paths {
            if !path.is_dir() {
                files.push(path.clone());
                continue;
            }

            let mut inside: Vec<PathBuf> = readable_entries(path)
                .map(|entry| entry.path())
                .filter(is_checked)
                .collect();
            if inside.is_empty() {
                return Err(nothing_to_check(path).into());
            }
            inside.sort();
            files.extend(inside);
        }
        Ok(files)
    }

    /// Fails only if the file cannot be checked at all.
    pub fn check(&self, path: &Path, world: &dyn World) -> Result<Verdict, Error> {
        let bytes = world.read_path(path, &limits::PDF_BYTES)?;
        self.check_bytes(bytes, &path.display().to_string())
    }

    /// Like [`check`](Self::check), for a file that is in memory.
    pub fn check_unnamed(&self, file: &[u8]) -> Result<Verdict, Error> {
        let name = "the file";
        limits::PDF_BYTES.check(file.len(), name)?;
        self.check_bytes(file.to_vec().into(), name)
    }

    fn check_bytes(&self, bytes: Bytes, name: &str) -> Result<Verdict, Error> {
        let mut report = Report::default();
        let facts = match self.picture_shop() {
            Some(shop) if is_png(&bytes) => file::check_picture(bytes, name, shop, &mut report)?,
            _ if is_png(&bytes) => return Err(unchecked_picture(name).into()),
            _ => file::check(&bytes, name, self.shop.as_ref(), &mut report)?,
        };

        Ok(Verdict {
            facts,
            diagnostics: report.clone().into_vec(),
            is_passed: report.conclude(self.is_strict).is_ok(),
        })
    }

    /// The verdict on one of several files, which fails if it cannot be checked.
    pub fn check_among_others(&self, path: &Path, world: &dyn World) -> Verdict {
        self.check(path, world).unwrap_or_else(|error| Verdict {
            facts: Facts::default(),
            diagnostics: error.into_diagnostics(),
            is_passed: false,
        })
    }

    fn picture_shop(&self) -> Option<&Shop> {
        self.shop.as_ref().filter(|shop| shop.format == Format::Png)
    }
}

fn nothing_to_check(folder: &Path) -> Diagnostic {
    Diagnostic::error(
        Code::MissingFile,
        format!("there is no PDF in {}", folder.display()),
    )
    .hint(PICTURES_HINT)
}

fn unchecked_picture(name: &str) -> Diagnostic {
    Diagnostic::error(Code::BadImage, format!("{name} is not a PDF")).hint(PICTURES_HINT)
}

/// The left, top, width and height of one of a page's boxes, from the top left corner of the
/// `media` box. A PDF measures upward from the bottom.
pub(crate) fn box_from_top_left(inner: Rect, media: Rect) -> [f64; 4] {
    let left = inner.x0 - media.x0;
    let top = media.y1 - inner.y1;
    [left, top, inner.width(), inner.height()]
}
