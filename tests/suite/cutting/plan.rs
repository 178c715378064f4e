//! A sheet's cuts and folds, read back from its file for a cutting machine.

use kurbo::{BezPath, Line, ParamCurveNearest, Point, Rect, Shape};

use crate::pixels::View;
use crate::reader::{Pdf, bounds};
use crate::support::Desk;

/// One polyline of a DXF file, in millimetres from the page's top left corner.
#[derive(Clone)]
pub struct Figure {
    pub corners: Vec<Point>,
    pub is_closed: bool,
}

impl Figure {
    pub fn sides(&self) -> Vec<Line> {
        let mut corners = self.corners.clone();
        corners.extend(self.is_closed.then_some(self.corners[0]));
        corners
            .windows(2)
            .map(|pair| Line::new(pair[0], pair[1]))
            .collect()
    }

    pub fn path(&self) -> BezPath {
        BezPath::from_path_segments(self.sides().into_iter().map(Into::into))
    }

    pub fn bounds(&self) -> Rect {
        bounds(self.corners.iter().copied())
    }

    pub fn area(&self) -> f64 {
        self.path().area().abs()
    }

    pub fn length(&self) -> f64 {
        self.sides().iter().map(|side| side.length()).sum()
    }

    pub fn distance_to(&self, point: Point) -> f64 {
        let squares = self
            .sides()
            .into_iter()
            .map(|side| side.nearest(point, 1e-9).distance_sq);
        squares.fold(f64::INFINITY, f64::min).sqrt()
    }
}

/// The lines of one sheet, in the order of its file.
pub struct Plan {
    pub cuts: Vec<Figure>,
    pub folds: Vec<Figure>,
}

/// Builds `game.toml`, and gives the PDF and the plan of each sheet.
pub fn build(desk: &Desk, flags: &str) -> (Pdf, Vec<Plan>) {
    let pdf = desk.pdf(&format!("game --cutter dxf {flags}"));
    let mut names = desk.names("");
    names.retain(|name| name.ends_with(".dxf"));

    let height = pdf.pages[0].media.height();
    let plans = names
        .iter()
        .map(|name| read_plan(&desk.read_text(name), height))
        .collect();
    for name in names {
        std::fs::remove_file(desk.path(&name)).unwrap();
    }
    (pdf, plans)
}

/// A page, addressed from its own corner.
pub fn view(pdf: &Pdf, page: usize, per_mm: f64) -> View {
    View {
        origin: Point::ZERO,
        ..View::of_page(pdf, page, per_mm)
    }
}

fn read_plan(dxf: &str, page_height: f64) -> Plan {
    let mut plan = Plan {
        cuts: Vec::new(),
        folds: Vec::new(),
    };

    for polyline in dxf.split("POLYLINE\n").skip(1) {
        let vertex = |entity: &str| {
            let lines: Vec<&str> = entity.lines().collect();
            Point::new(
                lines[3].parse().unwrap(),
                page_height - lines[5].parse::<f64>().unwrap(),
            )
        };
        let figure = Figure {
            corners: polyline.split("VERTEX\n").skip(1).map(vertex).collect(),
            is_closed: polyline.contains("\n70\n1\n"),
        };

        if polyline.starts_with("8\nCUT") {
            plan.cuts.push(figure);
        } else {
            plan.folds.push(figure);
        }
    }
    plan
}

/// Points about `step` apart that lie inside `figure`, at least `depth` from its edge.
pub fn points_inside(figure: &Figure, step: f64, depth: f64) -> Vec<Point> {
    let (area, path) = (figure.bounds(), figure.path());
    let mut points = Vec::new();

    for row in 0..(area.height() / step) as usize {
        for column in 0..(area.width() / step) as usize {
            points.push(area.origin() + (depth + column as f64 * step, depth + row as f64 * step));
        }
    }
    points.retain(|&point| path.contains(point) && figure.distance_to(point) >= depth - 1e-6);
    points
}
