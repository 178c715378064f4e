//! Pages and pictures as pixels. PDFs are rendered by hayro and SVGs by resvg.

use std::io::Cursor;

use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, hayro_syntax};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage, imageops};
use kurbo::Point;
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::Tree;

use crate::reader::Pdf;
use crate::support::Desk;

pub const RED: [u8; 3] = [255, 0, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const LIME: [u8; 3] = [0, 255, 0];
pub const BLACK: [u8; 3] = [0; 3];
pub const PAPER: [u8; 3] = [255; 3];

/// Halfway from red to blue.
pub const PURPLE: [u8; 3] = [128, 0, 128];

/// How far a channel may be from the colour that a test expects at a spot.
const SPOT_TOLERANCE: u8 = 12;

/// How far a channel may differ between two renderings of one drawing.
const RENDERING_TOLERANCE: u8 = 48;

/// A picture on white, addressed in millimetres.
pub struct View {
    pub image: RgbaImage,
    /// How many pixels there are to a millimetre.
    pub per_mm: f64,
    /// Where (0, 0) is, in millimetres from the picture's corner.
    pub origin: Point,
}

impl View {
    /// A page of a PDF, with the origin at the TrimBox's corner.
    pub fn of_page(pdf: &Pdf, page: usize, per_mm: f64) -> View {
        let file = hayro_syntax::Pdf::new(pdf.bytes.clone()).unwrap();
        let scale = (per_mm * 25.4 / 72.0) as f32;
        let settings = PixmapSettings {
            x_scale: scale,
            y_scale: scale,
            bg_color: WHITE,
        };

        let pixmap = hayro::render(
            &file.pages()[page],
            &RenderCache::new(),
            &Default::default(),
            &Default::default(),
            &settings,
        );
        let samples = pixmap.data_as_u8_slice().to_vec();
        let image = RgbaImage::from_raw(pixmap.width().into(), pixmap.height().into(), samples);

        View {
            image: image.unwrap(),
            per_mm,
            origin: pdf.pages[page].trim.origin(),
        }
    }

    /// The first piece of a layout, from its PDF.
    pub fn of_layout(desk: &Desk, arguments: &str) -> View {
        let pdf = desk.pdf(&format!("{arguments} --paper fit --marks none"));
        View::of_page(&pdf, 0, 5.0)
    }

    pub fn of_png(bytes: &[u8], per_mm: f64) -> View {
        let mut image = image::load_from_memory(bytes).unwrap().into_rgba8();

        let is_opaque = image.chunks_exact(4).all(|pixel| pixel[3] == 255);
        if !is_opaque {
            let mut paper = RgbaImage::from_pixel(image.width(), image.height(), Rgba([255; 4]));
            imageops::overlay(&mut paper, &image, 0, 0);
            image = paper;
        }

        View {
            image,
            per_mm,
            origin: Point::ZERO,
        }
    }

    pub fn of_svg(bytes: &[u8], per_mm: f64) -> View {
        let tree = Tree::from_data(bytes, &Default::default()).unwrap();
        let scale = (per_mm * 25.4 / 96.0) as f32;
        let width = (tree.size().width() * scale).round() as u32;
        let height = (tree.size().height() * scale).round() as u32;

        let mut pixmap = Pixmap::new(width, height).unwrap();
        pixmap.fill(Color::WHITE);
        let transform = Transform::from_scale(scale, scale);
        resvg::render(&tree, transform, &mut pixmap.as_mut());

        View {
            image: RgbaImage::from_raw(width, height, pixmap.take()).unwrap(),
            per_mm,
            origin: Point::ZERO,
        }
    }

    /// The colour at a point, or at the nearest edge if the point is off the picture.
    pub fn at(&self, x: f64, y: f64) -> [u8; 3] {
        let column = ((x + self.origin.x) * self.per_mm) as u32;
        let row = ((y + self.origin.y) * self.per_mm) as u32;
        let column = column.min(self.image.width() - 1) as usize;
        let row = row.min(self.image.height() - 1) as usize;

        // This runs millions of times, and `get_pixel` is slow in an unoptimised build.
        let start = (row * self.image.width() as usize + column) * 4;
        let samples: &[u8] = self.image.as_raw();
        [samples[start], samples[start + 1], samples[start + 2]]
    }

    /// Checks the colour at each x and y.
    #[track_caller]
    pub fn expect(&self, spots: &[(f64, f64, [u8; 3])]) {
        for &(x, y, expected) in spots {
            let actual = self.at(x, y);
            assert!(
                difference(actual, expected) <= SPOT_TOLERANCE,
                "({x}, {y}) is {actual:?}, not {expected:?}"
            );
        }
    }

    /// Whether `color` is among those round a point, which allows for how edges are smoothed.
    pub fn could_be(&self, x: f64, y: f64, color: [u8; 3]) -> bool {
        if difference(self.at(x, y), color) <= RENDERING_TOLERANCE {
            return true;
        }

        let around = self.colors_around(x, y);
        (0..3).all(|channel| {
            let levels = around.iter().map(|other| other[channel]);
            let darkest = levels.clone().min().unwrap();
            let lightest = levels.max().unwrap();

            color[channel] >= darkest.saturating_sub(RENDERING_TOLERANCE)
                && color[channel] <= lightest.saturating_add(RENDERING_TOLERANCE)
        })
    }

    /// The colours of the pixel at a point and of its eight neighbours.
    fn colors_around(&self, x: f64, y: f64) -> Vec<[u8; 3]> {
        let mut colors = Vec::new();
        for down in [-1.0, 0.0, 1.0] {
            for across in [-1.0, 0.0, 1.0] {
                colors.push(self.at(x + across / self.per_mm, y + down / self.per_mm));
            }
        }
        colors
    }

    /// The share of this picture's pixels that plainly differ from `other`.
    pub fn unlike(&self, other: &View) -> f64 {
        let (width, height) = self.image.dimensions();
        let mut differing = 0;

        for row in 0..height {
            let y = (f64::from(row) + 0.5) / self.per_mm;
            for column in 0..width {
                let x = (f64::from(column) + 0.5) / self.per_mm;
                if !self.agrees_with(other, x, y) {
                    differing += 1;
                }
            }
        }

        f64::from(differing) / f64::from(width * height)
    }

    /// Whether each picture's colour at a point could be that of the other.
    fn agrees_with(&self, other: &View, x: f64, y: f64) -> bool {
        let ours = self.at(x, y);
        let theirs = other.at(x, y);
        if difference(ours, theirs) <= RENDERING_TOLERANCE {
            return true;
        }

        other.could_be(x, y, ours) && self.could_be(x, y, theirs)
    }
}

/// The largest difference in any channel.
pub fn difference(a: [u8; 3], b: [u8; 3]) -> u8 {
    let red = a[0].abs_diff(b[0]);
    let green = a[1].abs_diff(b[1]);
    let blue = a[2].abs_diff(b[2]);
    red.max(green).max(blue)
}

/// A file whose pixels are `color(x, y)`.
pub fn picture(
    format: ImageFormat,
    width: u32,
    height: u32,
    color: impl Fn(u32, u32) -> [u8; 4],
) -> Vec<u8> {
    let pixels = RgbaImage::from_fn(width, height, |x, y| Rgba(color(x, y)));
    let mut image = DynamicImage::from(pixels);
    if format == ImageFormat::Jpeg {
        image = image.into_rgb8().into();
    }

    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A file twice as wide as high: red on the left, blue on the right.
pub fn halves(format: ImageFormat) -> Vec<u8> {
    picture(format, 128, 64, |x, _| match x {
        0..64 => [255, 0, 0, 255],
        _ => [0, 0, 255, 255],
    })
}
