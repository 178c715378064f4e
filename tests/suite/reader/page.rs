//! What a page draws.

use kurbo::{Affine, Line, Point, Rect};
use lopdf::ObjectId;

pub const MM_PER_POINT: f64 = 25.4 / 72.0;

/// A page's boxes, and what it draws in the order that it does.
#[derive(Default)]
pub struct Page {
    pub id: ObjectId,
    pub media: Rect,
    pub trim: Rect,
    pub paths: Vec<Path>,
    pub texts: Vec<Text>,
    /// Where each image lies, before clipping.
    pub images: Vec<Rect>,
}

/// One fill or stroke.
pub struct Path {
    /// The points of each figure, without the control points of curves. A closed figure ends where
    /// it starts.
    pub figures: Vec<Vec<Point>>,
    /// The width of the stroke, or `None` if the path is filled.
    pub width: Option<f64>,
    pub is_dashed: bool,
    pub color: Vec<f64>,
    /// The box round the area that the path is clipped to.
    pub clip: Option<Rect>,
}

/// One run of glyphs.
pub struct Text {
    pub text: String,
    pub color: Vec<f64>,
    pub overprints: bool,
    /// The transform from text space, in which the font's size is 1, to the page.
    pub matrix: Affine,
    pub glyphs: Vec<Glyph>,
}

/// The stretch of a baseline that one glyph takes, by the width that its font states.
#[derive(Clone, Debug)]
pub struct Glyph {
    /// What a reader gets by copying it.
    pub letters: String,
    pub start: Point,
    pub end: Point,
}

impl Page {
    /// All the text, with each run on a line of its own.
    pub fn text(&self) -> String {
        let runs: Vec<&str> = self.texts.iter().map(|run| run.text.as_str()).collect();
        runs.join("\n")
    }

    /// The first run that reads `words`.
    #[track_caller]
    pub fn run(&self, words: &str) -> &Text {
        match self.texts.iter().find(|run| run.text.trim() == words) {
            Some(run) => run,
            None => panic!("no {words} in {}", self.text()),
        }
    }

    /// Where the text that reads `words` starts, from the TrimBox's corner.
    #[track_caller]
    pub fn find(&self, words: &str) -> Point {
        self.run(words).matrix * Point::ZERO - self.trim.origin().to_vec2()
    }

    /// A box on the page, measured from the TrimBox's corner instead.
    pub fn on_piece(&self, rect: Rect) -> Rect {
        rect - self.trim.origin().to_vec2()
    }

    pub fn fills(&self) -> impl Iterator<Item = &Path> {
        self.paths.iter().filter(|path| path.width.is_none())
    }

    /// The strokes of a given width in millimetres.
    pub fn strokes(&self, width: f64) -> impl Iterator<Item = &Path> {
        self.paths.iter().filter(move |path| path.has_width(width))
    }

    /// The straight lines between the points of the strokes of a given width.
    pub fn lines(&self, width: f64) -> Vec<Line> {
        self.strokes(width).flat_map(Path::lines).collect()
    }

    /// The points of the strokes of a given width.
    pub fn points(&self, width: f64) -> Vec<Point> {
        self.strokes(width).flat_map(Path::points).collect()
    }
}

impl Path {
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.figures.iter().flatten().copied()
    }

    /// The straight lines between the points of each figure.
    pub fn lines(&self) -> Vec<Line> {
        let pairs = self.figures.iter().flat_map(|figure| figure.windows(2));
        pairs.map(|pair| Line::new(pair[0], pair[1])).collect()
    }

    pub fn bounds(&self) -> Rect {
        bounds(self.points())
    }

    fn has_width(&self, wanted: f64) -> bool {
        self.width
            .is_some_and(|width| (width - wanted).abs() < 0.005)
    }
}

/// The smallest box that holds the points.
pub fn bounds(points: impl IntoIterator<Item = Point>) -> Rect {
    let mut points = points.into_iter();
    let Some(first) = points.next() else {
        return Rect::ZERO;
    };

    let mut bounds = Rect::from_points(first, first);
    for point in points {
        bounds = bounds.union_pt(point);
    }
    bounds
}

/// The left, top, right and bottom of a box.
pub fn sides(rect: Rect) -> [f64; 4] {
    [rect.x0, rect.y0, rect.x1, rect.y1]
}

/// The width and height of a box.
pub fn dimensions(rect: Rect) -> [f64; 2] {
    [rect.width(), rect.height()]
}
