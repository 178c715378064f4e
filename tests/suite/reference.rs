//! Small layouts against the pictures that their PDFs must show.
//!
//! `tests/reference/README.md` says how to add and renew a case.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::page::Page;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, Rgb, RgbImage, RgbaImage, imageops};

use crate::pixels::difference;
use crate::support::{Desk, project};

/// These arguments give each piece a page of its own, with room for what overhangs its edge.
const PIECES_ALONE: &str = "--paper fit --marks none --margin 1mm";

/// A colour channel may be off by this much, as processors round differently in SIMD code.
const TOLERANCE: u8 = 2;

/// The pages of a picture lie this many pixels apart, on a grey that shows their edges.
const GUTTER: u32 = 4;
const GUTTER_COLOR: Rgb<u8> = Rgb([128, 128, 128]);

#[test]
fn elements_match_their_pictures() {
    check_group("elements", PIECES_ALONE);
}

#[test]
fn arrangements_match_their_pictures() {
    check_group("arranging", PIECES_ALONE);
}

#[test]
fn text_matches_its_pictures() {
    check_group("text", PIECES_ALONE);
}

#[test]
fn grids_match_their_pictures() {
    check_group("grids", PIECES_ALONE);
}

#[test]
fn shapes_to_cut_match_their_pictures() {
    check_group("cutting", "");
}

#[test]
fn spaces_match_their_pictures() {
    check_group("spaces", PIECES_ALONE);
}

#[test]
fn rules_match_their_pictures() {
    check_group("rules", PIECES_ALONE);
}

#[test]
fn marks_match_their_pictures() {
    check_group("marks", "");
}

#[test]
fn sheets_match_their_pictures() {
    check_group("sheets", "");
}

/// Checks every case in a folder of `tests/reference`, and reports all that fail.
fn check_group(group: &str, arguments: &str) {
    let desk = Desk::new();
    copy_folder("files", &desk);
    copy_folder(group, &desk);

    let names = case_names(group, &desk);
    assert!(!names.is_empty(), "{group} has no cases");

    let mut failures = Vec::new();
    for name in &names {
        let case = Case {
            name: format!("{group}/{name}"),
            group_arguments: arguments,
            desk: &desk,
        };
        if let Err(reason) = case.check() {
            failures.push(format!("{}: {reason}", case.name));
        }
    }

    assert!(
        failures.is_empty(),
        "{} of {} cases failed:\n\n{}\n\n\
         If a new picture is right, renew it with RENEW_REFERENCES=1.",
        failures.len(),
        names.len(),
        failures.join("\n\n"),
    );
}

fn copy_folder(folder: &str, desk: &Desk) {
    for entry in project("tests/reference").join(folder).read_dir().unwrap() {
        let entry = entry.unwrap();
        let name = format!("{folder}/{}", entry.file_name().display());
        desk.write(&name, fs::read(entry.path()).unwrap());
    }
}

/// Lists the names in a group that have a layout, a picture or both.
fn case_names(group: &str, desk: &Desk) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for file in desk.names(group) {
        if let Some((name, "toml" | "png")) = file.rsplit_once('.') {
            names.insert(name.to_owned());
        }
    }
    names
}

/// A case is a layout and the picture beside it.
struct Case<'a> {
    /// The name is the path of both files inside `tests/reference`, without the extension.
    name: String,
    group_arguments: &'a str,
    desk: &'a Desk,
}

impl Case<'_> {
    fn check(&self) -> Result<(), String> {
        let actual = self.draw()?;

        let reference = project(&format!("tests/reference/{}.png", self.name));
        let expected = image::open(&reference).map(DynamicImage::into_rgb8);
        let reason = match &expected {
            Ok(expected) => mismatch(expected, &actual),
            Err(error) => Some(format!("the layout has no readable picture: {error}")),
        };
        let Some(reason) = reason else {
            return Ok(());
        };

        if std::env::var("RENEW_REFERENCES").is_ok_and(|value| value == "1") {
            save(&actual, &reference);
            return Ok(());
        }

        let actual_path = self.failure_path("actual");
        save(&actual, &actual_path);
        let mut message = format!(
            "{reason}\n  expected:   {}\n  actual:     {}",
            reference.display(),
            actual_path.display(),
        );

        if let Ok(expected) = &expected {
            let difference_path = self.failure_path("difference");
            save(&highlight_changes(expected, &actual), &difference_path);
            message += &format!("\n  difference: {}", difference_path.display());
        }
        Err(message)
    }

    /// Builds the layout, and renders its pages into one picture.
    fn draw(&self) -> Result<RgbImage, String> {
        let layout = fs::read_to_string(self.desk.path(&format!("{}.toml", self.name)))
            .map_err(|error| format!("the picture has no readable layout: {error}"))?;
        let settings = Settings::read(&layout)?;

        let mut pages = Vec::new();
        for arguments in &settings.builds {
            let pdf = self.build(arguments)?;
            for index in settings.page_indices(&pdf)? {
                pages.push(render(&pdf.pages()[index], settings.pixels_per_mm));
            }
        }

        Ok(arrange(&pages, settings.pages_per_row))
    }

    fn build(&self, arguments: &str) -> Result<Pdf, String> {
        let line = format!(
            "build {}.toml -o out.pdf {} {arguments}",
            self.name, self.group_arguments,
        );

        let output = run(self.desk, &line);
        if !output.status.success() {
            let errors = String::from_utf8_lossy(&output.stderr);
            return Err(format!("`{}` failed:\n{}", line.trim(), errors.trim()));
        }

        Pdf::new(self.desk.read("out.pdf")).map_err(|error| format!("the PDF is broken: {error:?}"))
    }

    fn failure_path(&self, role: &str) -> PathBuf {
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("reference/{}-{role}.png", self.name))
    }
}

/// Runs the binary that `PUNCHBOARD` names, or else the one that cargo has built.
fn run(desk: &Desk, line: &str) -> Output {
    let Some(binary) = std::env::var_os("PUNCHBOARD") else {
        return desk.run(line);
    };

    Command::new(project("").join(binary))
        .args(desk.command(line).get_args())
        .current_dir(desk.path(""))
        .output()
        .expect("PUNCHBOARD should be the path of a binary")
}

/// The comments at the top of a layout say how its picture is made.
struct Settings {
    /// Each item holds the arguments of one build.
    builds: Vec<String>,
    /// If this is set, only the page of that number is shown, counting from 1.
    page: Option<usize>,
    pages_per_row: usize,
    pixels_per_mm: u8,
}

impl Settings {
    fn read(layout: &str) -> Result<Settings, String> {
        let mut comments = layout.lines().map_while(|line| line.strip_prefix("# "));
        if !comments.next().is_some_and(|line| line.ends_with('.')) {
            return Err("the first line must say in a sentence what the picture shows".into());
        }

        let mut settings = Settings {
            builds: Vec::new(),
            page: None,
            pages_per_row: 3,
            pixels_per_mm: 4,
        };
        for comment in comments {
            match comment.split_once(':') {
                Some(("arguments", value)) => settings.builds.push(value.to_owned()),
                Some(("page", value)) => settings.page = Some(count(value)?.into()),
                Some(("pages-per-row", value)) => settings.pages_per_row = count(value)?.into(),
                Some(("pixels-per-mm", value)) => settings.pixels_per_mm = count(value)?,
                _ => return Err(format!("\"{comment}\" is not a setting")),
            }
        }

        if settings.builds.is_empty() {
            settings.builds.push(String::new());
        }
        Ok(settings)
    }

    fn page_indices(&self, pdf: &Pdf) -> Result<Range<usize>, String> {
        match self.page {
            None => Ok(0..pdf.pages().len()),
            Some(number) if number <= pdf.pages().len() => Ok(number - 1..number),
            Some(number) => Err(format!("the PDF has no page {number}")),
        }
    }
}

fn count(text: &str) -> Result<u8, String> {
    match text.trim().parse() {
        Ok(number) if number > 0 => Ok(number),
        _ => Err(format!("\"{}\" is not a number from 1 to 255", text.trim())),
    }
}

fn render(page: &Page, pixels_per_mm: u8) -> RgbImage {
    let pixels_per_point = f32::from(pixels_per_mm) * 25.4 / 72.0;
    let pixmap_settings = PixmapSettings {
        x_scale: pixels_per_point,
        y_scale: pixels_per_point,
        bg_color: WHITE,
    };

    // Hinted or cached glyphs snap to the pixel grid, which would hide small shifts of text.
    let render_settings = RenderSettings {
        hinting: false,
        glyph_caching: false,
        ..RenderSettings::default()
    };

    let pixmap = hayro::render(
        page,
        &RenderCache::new(),
        &Default::default(),
        &render_settings,
        &pixmap_settings,
    );

    let bytes = pixmap.data_as_u8_slice().to_vec();
    let image = RgbaImage::from_raw(pixmap.width().into(), pixmap.height().into(), bytes);
    DynamicImage::from(image.unwrap()).into_rgb8()
}

/// Lays pages out in rows, from left to right.
fn arrange(pages: &[RgbImage], per_row: usize) -> RgbImage {
    let mut width = 0;
    let mut height = GUTTER;
    for row in pages.chunks(per_row) {
        let row_width: u32 = row.iter().map(|page| page.width() + GUTTER).sum();
        width = width.max(GUTTER + row_width);
        height += row_height(row) + GUTTER;
    }

    let mut picture = RgbImage::from_pixel(width, height, GUTTER_COLOR);
    let mut y = GUTTER;
    for row in pages.chunks(per_row) {
        let mut x = GUTTER;
        for page in row {
            imageops::replace(&mut picture, page, x.into(), y.into());
            x += page.width() + GUTTER;
        }
        y += row_height(row) + GUTTER;
    }
    picture
}

fn row_height(row: &[RgbImage]) -> u32 {
    row.iter().map(RgbImage::height).max().unwrap_or(0)
}

/// Says how two pictures differ, if they do.
fn mismatch(expected: &RgbImage, actual: &RgbImage) -> Option<String> {
    if expected.dimensions() != actual.dimensions() {
        return Some(format!(
            "the picture is {} × {} pixels, not {} × {}",
            actual.width(),
            actual.height(),
            expected.width(),
            expected.height(),
        ));
    }

    let pairs = expected.pixels().zip(actual.pixels());
    match pairs.filter(|(old, new)| !is_alike(old, new)).count() {
        0 => None,
        changed => Some(format!("{changed} pixels differ")),
    }
}

fn is_alike(old: &Rgb<u8>, new: &Rgb<u8>) -> bool {
    difference(old.0, new.0) <= TOLERANCE
}

/// Paints the pixels that differ red, on a pale copy of those that agree.
fn highlight_changes(expected: &RgbImage, actual: &RgbImage) -> RgbImage {
    let width = expected.width().max(actual.width());
    let height = expected.height().max(actual.height());

    RgbImage::from_fn(width, height, |x, y| {
        let old = expected.get_pixel_checked(x, y);
        let new = actual.get_pixel_checked(x, y);
        match (old, new) {
            (Some(old), Some(new)) if is_alike(old, new) => Rgb(old.0.map(|level| 192 + level / 4)),
            _ => Rgb([255, 0, 0]),
        }
    })
}

/// Writes a PNG without row filters, which keeps drawings in flat colours smallest.
fn save(picture: &RgbImage, path: &Path) {
    let mut bytes = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::NoFilter);
    picture.write_with_encoder(encoder).unwrap();

    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}
