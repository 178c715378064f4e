//! Pages and pictures as pixels. PDFs are rendered by hayro and SVGs by resvg.

use std::io::Cursor;

use hayro::vello_cpu::color::palette::css::WHITE;
use image::{ImageFormat, Rgba, RgbaImage};
use kurbo::Point;

use crate::reader::Pdf;
use crate::support::Desk;

pub const RED: [u8; 3] = [255, 0, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const LIME: [u8; 3] = [0, 255, 0];
pub const BLACK: [u8; 3] = [0; 3];
pub const PAPER: [u8; 3] = [255; 3];

/// A picture on white, addressed in millimetres.
pub struct View {
    pub image: RgbaImage,
    pub per_mm: f64,
    /// Where (0, 0) is, in millimetres from the picture's corner.
    pub origin: Point,
}

impl View {
    /// With the origin at the TrimBox's corner.
    pub fn of_page(pdf: &Pdf, page: usize, per_mm: f64) -> View {
        let file = hayro::hayro_syntax::Pdf::new(pdf.bytes.clone()).unwrap();
        let scale = (per_mm * 25.4 / 72.0) as f32;
        let settings = hayro::PixmapSettings {
            x_scale: scale,
            y_scale: scale,
            bg_color: WHITE,
        };
        let cache = hayro::RenderCache::new();
        let pixmap = hayro::render(
            &file.pages()[page],
            &cache,
            &Default::default(),
            &Default::default(),
            &settings,
        );
        let image = RgbaImage::from_raw(
            pixmap.width().into(),
            pixmap.height().into(),
            pixmap.data_as_u8_slice().to_vec(),
        );
        View {
            image: image.unwrap(),
            per_mm,
            origin: pdf.pages[page].trim.origin(),
        }
    }

    /// The first piece of a layout, from its PDF.
    pub fn of_layout(desk: &Desk, arguments: &str) -> View {
        View::of_page(
            &desk.pdf(&format!("{arguments} --paper fit --marks none")),
            0,
            5.0,
        )
    }

    pub fn of_png(bytes: &[u8], per_mm: f64) -> View {
        let drawn = image::load_from_memory(bytes).unwrap().into_rgba8();
        let mut image = RgbaImage::from_pixel(drawn.width(), drawn.height(), Rgba([255; 4]));
        image::imageops::overlay(&mut image, &drawn, 0, 0);
        View {
            image,
            per_mm,
            origin: Point::ZERO,
        }
    }

    pub fn of_svg(bytes: &[u8], per_mm: f64) -> View {
        let tree = resvg::usvg::Tree::from_data(bytes, &Default::default()).unwrap();
        let scale = (per_mm * 25.4 / 96.0) as f32;
        let [width, height] =
            [tree.size().width(), tree.size().height()].map(|side| (side * scale).round() as u32);
        let mut pixmap = resvg::tiny_skia::Pixmap::new(width, height).unwrap();
        pixmap.fill(resvg::tiny_skia::Color::WHITE);
        resvg::render(
            &tree,
            resvg::tiny_skia::Transform::from_scale(scale, scale),
            &mut pixmap.as_mut(),
        );
        View {
            image: RgbaImage::from_raw(width, height, pixmap.take()).unwrap(),
            per_mm,
            origin: Point::ZERO,
        }
    }

    pub fn at(&self, x: f64, y: f64) -> [u8; 3] {
        let pixel = |mm: f64, most: u32| ((mm * self.per_mm) as u32).min(most - 1);
        let [r, g, b, _] = self
            .image
            .get_pixel(
                pixel(x + self.origin.x, self.image.width()),
                pixel(y + self.origin.y, self.image.height()),
            )
            .0;
        [r, g, b]
    }

    #[track_caller]
    pub fn expect(&self, spots: &[(f64, f64, [u8; 3])]) {
        for &(x, y, color) in spots {
            assert!(
                difference(self.at(x, y), color) <= 12,
                "({x}, {y}) is {:?}, not {color:?}",
                self.at(x, y)
            );
        }
    }

    /// Whether `color` is among those round a point, which allows for how edges are smoothed.
    pub fn could_be(&self, x: f64, y: f64, color: [u8; 3]) -> bool {
        let around = (0..9).map(|n| {
            self.at(
                x + f64::from(n % 3 - 1) / self.per_mm,
                y + f64::from(n / 3 - 1) / self.per_mm,
            )
        });
        let within = |channel: usize| {
            let levels = || around.clone().map(|other| other[channel]);
            (levels().min().unwrap().saturating_sub(48)
                ..=levels().max().unwrap().saturating_add(48))
                .contains(&color[channel])
        };
        difference(self.at(x, y), color) <= 48 || (0..3).all(within)
    }

    /// The share of this picture's pixels that plainly differ from `other`.
    pub fn unlike(&self, other: &View) -> f64 {
        let (width, height) = self.image.dimensions();
        let spots = (0..width * height)
            .map(|n| [n % width, n / width].map(|pixel| (f64::from(pixel) + 0.5) / self.per_mm));
        let differs = |&[x, y]: &[f64; 2]| {
            !other.could_be(x, y, self.at(x, y)) || !self.could_be(x, y, other.at(x, y))
        };
        spots.filter(differs).count() as f64 / f64::from(width * height)
    }
}

pub fn difference(a: [u8; 3], b: [u8; 3]) -> u8 {
    (0..3)
        .map(|channel| a[channel].abs_diff(b[channel]))
        .max()
        .unwrap()
}

/// A file whose pixels are `color(x, y)`.
pub fn picture(
    format: ImageFormat,
    width: u32,
    height: u32,
    color: impl Fn(u32, u32) -> [u8; 4],
) -> Vec<u8> {
    let image =
        image::DynamicImage::from(RgbaImage::from_fn(width, height, |x, y| Rgba(color(x, y))));
    let image = if format == ImageFormat::Jpeg {
        image.into_rgb8().into()
    } else {
        image
    };
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Twice as wide as high: red on the left, blue on the right.
pub fn halves(format: ImageFormat) -> Vec<u8> {
    picture(format, 128, 64, |x, _| {
        if x < 64 {
            [255, 0, 0, 255]
        } else {
            [0, 0, 255, 255]
        }
    })
}
