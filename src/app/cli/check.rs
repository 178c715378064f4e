//! The command `check`, which says whether a PDF is fit for a press.

use serde::Serialize;

use super::args::CheckArgs;
use super::json::ProblemsJson;
use super::terminal::{self, Outcome};
use super::text::table;
use crate::base::diagnostics::{Error, counted, listed};
use crate::base::length::{Size, rounded};
use crate::design::layout::LoadOptions;
use crate::engine::jobs;
use crate::engine::jobs::check::{CheckRequest, Verdict, box_from_top_left};
use crate::press::preflight::file::{Facts, PageBoxes};

/// A PDF's numbers are exact to about a thousandth of a millimetre.
const BOX_DECIMALS: i32 = 3;

pub(super) fn check(args: &CheckArgs) -> Outcome {
    let layout = match &args.layout {
        Some(name) => Some(args.root.find_layout(name)?.load(&LoadOptions::default())?),
        None => None,
    };
    let request = CheckRequest {
        file: &args.file,
        shop: args.shop.as_deref(),
        layout: layout.as_ref(),
        is_strict: args.strict,
    };

    let verdict = jobs::check::check(&args.root.current_folder()?, &request)?;
    terminal::diagnostics(&verdict.diagnostics);

    if args.json {
        terminal::json(&CheckJson::new(&verdict))?;
    } else {
        terminal::say(&verdict_text(&verdict, args))?;
    }

    if verdict.is_passed {
        Ok(())
    } else {
        Err(Error::reported())
    }
}

fn verdict_text(verdict: &Verdict, args: &CheckArgs) -> String {
    let facts = fact_table(&verdict.facts);
    let file = args.file.display();

    if verdict.is_passed {
        format!("{facts}\n{file} passes these checks.")
    } else {
        format!("{facts}\n{file} fails.")
    }
}

fn fact_table(facts: &Facts) -> String {
    let mut rows = vec![fact_row("Version", version_text(facts))];
    rows.extend(page_rows(&facts.pages));
    rows.extend([
        fact_row("Fonts", fonts_text(facts)),
        fact_row("Colour spaces", listed(facts.color_spaces.keys(), "and")),
        fact_row("Spot colours", listed(&facts.spot_colors, "and")),
        fact_row("Images", images_text(facts)),
        fact_row("Most CMYK ink", ink_text(facts)),
    ]);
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

/// The answer of `check`.
#[derive(Serialize)]
struct CheckJson<'a> {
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

impl CheckJson<'_> {
    fn new(verdict: &Verdict) -> CheckJson<'_> {
        let facts = &verdict.facts;
        let fonts = facts
            .fonts
            .iter()
            .map(|(name, &embedded)| FontJson { name, embedded });

        CheckJson {
            version: &facts.version,
            standard: facts.claim.as_deref(),
            pages: facts.pages.iter().map(BoxesJson::new).collect(),
            fonts: fonts.collect(),
            color_spaces: facts.color_spaces.keys().collect(),
            spot_colors: facts.spot_colors.iter().collect(),
            images: facts.image_count,
            lowest_ppi: facts.coarsest_image.map(|image| rounded(image.ppi, 1)),
            peak_ink_percent: facts.heaviest_ink.map(|ink| rounded(ink.percent.into(), 1)),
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
