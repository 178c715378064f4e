//! A part of a face as pixels, to look for edges in.

use kurbo::{Affine, Line, Point, Rect, Vec2};
use resvg::tiny_skia::{self as skia, Pixmap};

use crate::base::diagnostics::Result;
use crate::model::frame::Frame;
use crate::model::raster::Renderer;

/// This is fine enough for the smallest pips and letters.
const PIXELS_PER_MM: f64 = 5.0;
/// A larger area than about A2 is painted more coarsely.
const MAX_PIXELS: f64 = 6e6;

/// Colours whose channels differ by less than this, out of 255, look alike on paper.
pub(super) const FAINT: u8 = 9;

/// An edge is looked for between pixels that are so far apart, as smoothing spreads it over two.
const EDGE_WIDTH: usize = 2;
/// So many pixels along an edge are more than noise.
const LEAST_EDGE_PIXELS: usize = 8;

/// Red, green, blue and alpha.
type Pixel = [u8; 4];

/// The pixels of one area of a face.
pub(super) struct Canvas {
    pixmap: Pixmap,
    /// The transform from the face's coordinates to pixels.
    pub to_pixels: Affine,
}

/// Two pixels in one row or column that may have an edge between them, by their indices.
struct PixelPair {
    first: usize,
    second: usize,
}

impl Canvas {
    /// What `frame` shows in `area`, on white.
    pub fn on_paper(renderer: &Renderer, frame: &Frame, area: Rect) -> Result<Canvas> {
        let mut canvas = Canvas::new(area);
        canvas.pixmap.fill(skia::Color::WHITE);
        renderer.paint(frame, canvas.to_pixels, &mut canvas.pixmap)?;
        Ok(canvas)
    }

    /// What `frame` shows in `area`, with nothing under it.
    pub fn transparent(renderer: &Renderer, frame: &Frame, area: Rect) -> Result<Canvas> {
        let mut canvas = Canvas::new(area);
        renderer.paint(frame, canvas.to_pixels, &mut canvas.pixmap)?;
        Ok(canvas)
    }

    fn new(area: Rect) -> Canvas {
        let scale = (MAX_PIXELS / area.area()).sqrt().min(PIXELS_PER_MM);
        let size = (area.size() * scale).floor();
        let pixmap = Pixmap::new(size.width.max(1.0) as u32, size.height.max(1.0) as u32);

        Canvas {
            pixmap: pixmap.expect("a canvas has some pixels, and not too many"),
            to_pixels: Affine::scale(scale) * Affine::translate(-area.origin().to_vec2()),
        }
    }

    /// The box of all pixels.
    pub fn extent(&self) -> Rect {
        Rect::new(
            0.0,
            0.0,
            self.pixmap.width().into(),
            self.pixmap.height().into(),
        )
    }

    /// The greatest difference between the colour at `middle` and those at each of `steps` to
    /// either side of it, or `None` if one is off the canvas. All are in pixels.
    pub fn contrast(&self, middle: Point, steps: &[Vec2]) -> Option<u8> {
        let center = self.at(middle)?;

        let mut greatest = 0;
        for &step in steps {
            let before = self.at(middle - step)?;
            let after = self.at(middle + step)?;
            greatest = greatest
                .max(difference(before, after))
                .max(difference(before, center))
                .max(difference(center, after));
        }
        Some(greatest)
    }

    /// Whether it has edges in places where `other`, which shows the same area, is smooth.
    pub fn has_more_edges_than(&self, other: &Canvas) -> bool {
        let ours = self.pixels();
        let theirs = other.pixels();

        let extra = self.pairs().filter(|&PixelPair { first, second }| {
            ours[first] != theirs[first]
                && difference(ours[first], ours[second]) >= FAINT
                && difference(theirs[first], theirs[second]) < FAINT / 3
        });
        extra.take(LEAST_EDGE_PIXELS).count() == LEAST_EDGE_PIXELS
    }

    /// Short steps that lead across the border between what is painted and what is not. Each is
    /// a start and an end, in the face's coordinates.
    pub fn steps_across_silhouette(&self) -> Vec<Line> {
        let pixels = self.pixels();
        let to_face = self.to_pixels.inverse();

        let mut steps = Vec::new();
        for PixelPair { first, second } in self.pairs() {
            let [.., first_alpha] = pixels[first];
            let [.., second_alpha] = pixels[second];
            if first_alpha.abs_diff(second_alpha) > u8::MAX / 4 {
                steps.push(to_face * Line::new(self.middle_of(first), self.middle_of(second)));
            }
        }
        steps
    }

    /// Each pixel with the one to its right, and with the one below it.
    fn pairs(&self) -> impl Iterator<Item = PixelPair> {
        let width = self.pixmap.width() as usize;
        let count = self.pixels().len();

        let across = (0..count)
            .filter(move |first| first % width + EDGE_WIDTH < width)
            .map(|first| PixelPair {
                first,
                second: first + EDGE_WIDTH,
            });
        let down = (EDGE_WIDTH * width..count).map(move |second| PixelPair {
            first: second - EDGE_WIDTH * width,
            second,
        });
        across.chain(down)
    }

    fn middle_of(&self, index: usize) -> Point {
        let width = self.pixmap.width() as usize;
        Point::new((index % width) as f64 + 0.5, (index / width) as f64 + 0.5)
    }

    fn at(&self, point: Point) -> Option<Pixel> {
        if !self.extent().contains(point) {
            return None;
        }

        let width = self.pixmap.width() as usize;
        Some(self.pixels()[point.y as usize * width + point.x as usize])
    }

    fn pixels(&self) -> &[Pixel] {
        self.pixmap.data().as_chunks().0
    }
}

/// By how much two colours differ in the channel in which they differ most.
fn difference(a: Pixel, b: Pixel) -> u8 {
    let red = a[0].abs_diff(b[0]);
    let green = a[1].abs_diff(b[1]);
    let blue = a[2].abs_diff(b[2]);
    red.max(green).max(blue)
}
