//! The command `check`, which says whether files are fit for a press.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::args::CheckArgs;
use super::json::ProblemsJson;
use super::terminal::{self, Outcome};
use super::text::table;
use crate::base::diagnostics::{Diagnostic, Error, counted, listed};
use crate::base::length::{Size, rounded};
use crate::design::layout::LoadOptions;
use crate::engine::jobs::check::{CheckRequest, Checker, Verdict, box_from_top_left};
use crate::press::preflight::file::{Facts, PageBoxes};

/// A PDF's numbers are exact to about a thousandth of a millimetre.
const BOX_DECIMALS: i32 = 3;

pub(super) fn check(args: &CheckArgs) -> Outcome {
    let layout = match &args.layout {
        Some(name) => Some(args.root.find_layout(name)?.load(&LoadOptions::default())?),
        None => None,
    };
    let request = CheckRequest {
        shop: args.shop.as_deref(),
        layout: layout.as_ref(),
        is_strict: args.strict,
    };

    let checker = Checker::new(&request)?;

    let is_passed = match &args.files[..] {
        [file] if !file.is_dir() => check_one(&checker, file, args)?,
        paths => check_several(&checker, &checker.files(paths)?, args)?,
    };
    if is_passed {
        Ok(())
    } else {
        Err(Error::reported())
    }
}

/// Gives whether the file passes.
fn check_one(checker: &Checker, file: &Path, args: &CheckArgs) -> Result<bool, Error> {
    let verdict = checker.check(file, &args.root.current_folder()?)?;

    terminal::diagnostics(&verdict.diagnostics);
    if args.json {
        terminal::json(&CheckJson::new(file, &verdict))?;
    } else {
        terminal::say(&verdict_text(file, &verdict))?;
    }
    Ok(verdict.is_passed)
}

/// Gives whether all files pass.
fn check_several(checker: &Checker, files: &[PathBuf], args: &CheckArgs) -> Result<bool, Error> {
    let world = args.root.current_folder()?;
    let mut verdicts = Vec::new();
    for file in files {
        let mut verdict = checker.check_among_others(file, &world);
        let in_file = |fault: Diagnostic| fault.note(format!("in {}", file.display()));
        verdict.diagnostics = verdict.diagnostics.into_iter().map(in_file).collect();

        terminal::diagnostics(&verdict.diagnostics);
        if !args.json {
            terminal::say(&format!("{}\n", verdict_text(file, &verdict)))?;
        }
        verdicts.push(verdict);
    }

    let passed_count = verdicts.iter().filter(|verdict| verdict.is_passed).count();
    let passed = passed_count == files.len();
    if args.json {
        let files = files
            .iter()
            .zip(&verdicts)
            .map(|(file, verdict)| CheckJson::new(file, verdict));
        terminal::json(&SeveralJson {
            files: files.collect(),
            passed,
        })?;
    } else {
        terminal::say(&format!(
            "Passed: {passed_count} of {}.",
            counted(files.len(), "file")
        ))?;
    }
    Ok(passed)
}

fn verdict_text(file: &Path, verdict: &Verdict) -> String {
    let outcome = if verdict.is_passed {
        "passes these checks"
    } else {
        "fails"
    };
    let facts = fact_table(&verdict.facts);
    format!("{facts}\n{} {outcome}.", file.display())
        .trim_start()
        .to_owned()
}

fn fact_table(facts: &Facts) -> String {
    let mut rows = Vec::new();

    if let Some([width, height]) = facts.pixels {
        rows.push(fact_row("Pixels", format!("{width} × {height}")));
    }
    if !facts.pages.is_empty() {
        rows.push(fact_row("Version", version_text(facts)));
        rows.extend(page_rows(&facts.pages));
        rows.extend([
            fact_row("Fonts", fonts_text(facts)),
            fact_row("Colour spaces", listed(facts.color_spaces.keys(), "and")),
            fact_row("Spot colours", listed(&facts.spot_colors, "and")),
            fact_row("Images", images_text(facts)),
            fact_row("Most CMYK ink", ink_text(facts)),
        ]);
    }

    let unjudged = facts.unjudged.iter();
    rows.extend(unjudged.map(|what| fact_row("Not checked", what.description().to_owned())));
    table(&rows)
}

/// An empty `value` is shown as "none".
fn fact_row(name: &str, value: String) -> Vec<String> {
    if value.is_empty() {
        vec![name.to_owned(), "none".to_owned()]
    } else {
        vec![name.to_owned(), value]
    }
}

fn version_text(facts: &Facts) -> String {
    match &facts.claim {
        Some(standard) => format!("PDF {}, and claims {standard}", facts.version),
        None => format!("PDF {}", facts.version),
    }
}

/// A row for each set of pages whose boxes have the same sizes, in the order that they occur.
fn page_rows(pages: &[PageBoxes]) -> Vec<Vec<String>> {
    struct PageSet {
        sizes: String,
        count: usize,
    }

    let mut sets: Vec<PageSet> = Vec::new();
    for sizes in pages.iter().map(box_sizes_text) {
        match sets.iter_mut().find(|set| set.sizes == sizes) {
            Some(set) => set.count += 1,
            None => sets.push(PageSet { sizes, count: 1 }),
        }
    }

    sets.into_iter()
        .map(|set| vec![counted(set.count, "page"), set.sizes])
        .collect()
}

fn box_sizes_text(boxes: &PageBoxes) -> String {
    let mut text = Size::from_rect(boxes.media).to_string();
    if let Some(trim) = boxes.trim {
        text += &format!(", trim {}", Size::from_rect(trim));
    }
    if let Some(bleed) = boxes.bleed {
        text += &format!(", bleed {}", Size::from_rect(bleed));
    }
    text
}

fn fonts_text(facts: &Facts) -> String {
    let fonts = facts.fonts.iter().map(|(name, &is_embedded)| {
        if is_embedded {
            name.clone()
        } else {
            format!("{name} (not embedded)")
        }
    });
    listed(fonts, "and")
}

fn images_text(facts: &Facts) -> String {
    let Some(image) = facts.coarsest_image else {
        return String::new();
    };

    let count = facts.image_count;
    format!(
        "{count}, the coarsest with {:.0} pixels to the inch, on page {}",
        image.ppi, image.page
    )
}

fn ink_text(facts: &Facts) -> String {
    match facts.heaviest_ink {
        Some(ink) => format!("{:.0}%, on page {}", ink.percent, ink.page),
        None => String::new(),
    }
}

/// The answer for several files, or for a folder.
#[derive(Serialize)]
struct SeveralJson<'a> {
    files: Vec<CheckJson<'a>>,
    passed: bool,
}

/// The answer for one file.
#[derive(Serialize)]
struct CheckJson<'a> {
    file: String,
    version: &'a str,
    /// The PDF/X version that the file claims.
    standard: Option<&'a str>,
    pages: Vec<BoxesJson>,
    fonts: Vec<FontJson<'a>>,
    color_spaces: Vec<&'a String>,
    spot_colors: Vec<&'a String>,
    images: usize,
    lowest_ppi: Option<f64>,
    peak_ink_percent: Option<f64>,
    /// The width and height of a picture.
    pixels: Option<[u32; 2]>,
    not_checked: Vec<&'a str>,
    #[serde(flatten)]
    problems: ProblemsJson<'a>,
    passed: bool,
}

/// The size of one page, and the left, top, width and height of its other boxes.
#[derive(Serialize)]
struct BoxesJson {
    size_mm: [f64; 2],
    trim_mm: Option<[f64; 4]>,
    bleed_mm: Option<[f64; 4]>,
}

/// A font that the file uses.
#[derive(Serialize)]
struct FontJson<'a> {
    name: &'a str,
    embedded: bool,
}

impl<'a> CheckJson<'a> {
    fn new(file: &Path, verdict: &'a Verdict) -> CheckJson<'a> {
        let facts = &verdict.facts;
        let fonts = facts
            .fonts
            .iter()
            .map(|(name, &embedded)| FontJson { name, embedded });

        CheckJson {
            file: file.display().to_string(),
            version: &facts.version,
            standard: facts.claim.as_deref(),
            pages: facts.pages.iter().map(BoxesJson::new).collect(),
            fonts: fonts.collect(),
            color_spaces: facts.color_spaces.keys().collect(),
            spot_colors: facts.spot_colors.iter().collect(),
            images: facts.image_count,
            lowest_ppi: facts.coarsest_image.map(|image| rounded(image.ppi, 1)),
            peak_ink_percent: facts.heaviest_ink.map(|ink| rounded(ink.percent.into(), 1)),
            pixels: facts.pixels,
            not_checked: verdict.not_checked().collect(),
            problems: ProblemsJson::new(&verdict.diagnostics),
            passed: verdict.is_passed,
        }
    }
}

impl BoxesJson {
    fn new(boxes: &PageBoxes) -> BoxesJson {
        let media = boxes.media;
        let placed = |inner| box_from_top_left(inner, media).map(box_mm);

        BoxesJson {
            size_mm: [box_mm(media.width()), box_mm(media.height())],
            trim_mm: boxes.trim.map(placed),
            bleed_mm: boxes.bleed.map(placed),
        }
    }
}

fn box_mm(mm: f64) -> f64 {
    rounded(mm, BOX_DECIMALS)
}
