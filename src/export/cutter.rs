//! A page's cut and fold lines, for cutting machines.

use kurbo::{Affine, BezPath, PathEl, Point};

use super::markup::{PathData, append, four_decimals};
use crate::base::length::{Length, POINTS_PER_MM};
use crate::model::page::Page;

/// A thousandth of an inch, in points: a width that laser cutters take for a line to cut.
const HAIRLINE_POINTS: f64 = 0.072;

/// How far the straight pieces of a polyline may stray from its curve.
const FLATTENING_TOLERANCE: Length = Length::from_mm(0.005);

/// Corners closer than this are the same corner.
const SAME_CORNER: Length = Length::from_mm(1e-6);

/// DXF is a list of pairs, a group code and its value, each on a line of its own. This header says
/// that the version is R12 and the unit is the millimetre.
const DXF_START: &str = "\
    0\nSECTION\n2\nHEADER\n\
    9\n$ACADVER\n1\nAC1009\n\
    9\n$INSUNITS\n70\n4\n\
    0\nENDSEC\n\
    0\nSECTION\n2\nENTITIES\n";
const DXF_END: &str = "0\nENDSEC\n0\nEOF\n";

// These are numbers in AutoCAD's table of colours.
const DXF_RED: u8 = 1;
const DXF_BLUE: u8 = 5;

/// The lines that a machine treats alike, and how each format marks them.
struct Layer<'a> {
    lines: &'a BezPath,
    svg_id: &'static str,
    svg_color: &'static str,
    dxf_name: &'static str,
    dxf_color: u8,
}

/// Cuts are red, and folds are blue.
fn layers(page: &Page) -> [Layer<'_>; 2] {
    let cuts = Layer {
        lines: &page.cuts,
        svg_id: "cut",
        svg_color: "#ff0000",
        dxf_name: "CUT",
        dxf_color: DXF_RED,
    };
    let folds = Layer {
        lines: &page.folds,
        svg_id: "fold",
        svg_color: "#0000ff",
        dxf_name: "FOLD",
        dxf_color: DXF_BLUE,
    };
    [cuts, folds]
}

/// The lines as SVG hairlines. The view box is in points, as programs disagree on a pixel's size.
pub(crate) fn svg(page: &Page) -> String {
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}mm\" height=\"{}mm\" \
         viewBox=\"0 0 {} {}\">\n",
        four_decimals(page.size.width.mm()),
        four_decimals(page.size.height.mm()),
        four_decimals(page.size.width.points()),
        four_decimals(page.size.height.points()),
    );

    for layer in layers(page) {
        append!(
            text,
            "<g id=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{HAIRLINE_POINTS}\">\n",
            layer.svg_id,
            layer.svg_color,
        );
        for subpath in subpaths(layer.lines) {
            let in_points = Affine::scale(POINTS_PER_MM) * subpath;
            append!(text, "<path d=\"{}\"/>\n", PathData(&in_points));
        }
        text.push_str("</g>\n");
    }

    text + "</svg>\n"
}

/// The lines as DXF R12 polylines, in millimetres from the page's bottom left corner.
pub(crate) fn dxf(page: &Page) -> String {
    let mut text = DXF_START.to_owned();

    for layer in layers(page) {
        for subpath in subpaths(layer.lines) {
            let polyline = Polyline::along(subpath);
            append_polyline(&mut text, &polyline, &layer, page.size.height);
        }
    }

    text + DXF_END
}

/// Straight lines from corner to corner.
struct Polyline {
    corners: Vec<Point>,
    /// Whether a last line leads back to the first corner, which is then not listed again.
    is_closed: bool,
}

impl Polyline {
    fn along(subpath: BezPath) -> Polyline {
        let is_closed = subpath.elements().last() == Some(&PathEl::ClosePath);

        let mut corners = Vec::new();
        kurbo::flatten(subpath, FLATTENING_TOLERANCE.mm(), |element| {
            if let Some(corner) = element.end_point() {
                corners.push(corner);
            }
        });

        corners.dedup_by(|next, corner| next.distance(*corner) < SAME_CORNER.mm());
        if is_closed
            && corners.len() > 1
            && corners[0].distance(corners[corners.len() - 1]) < SAME_CORNER.mm()
        {
            corners.pop();
        }
        Polyline { corners, is_closed }
    }
}

/// The group codes are 0 for an entity, 8 for its layer, 62 for its colour, 66 for "vertices
/// follow", 10, 20 and 30 for x, y and z, and 70 for "closed".
fn append_polyline(text: &mut String, polyline: &Polyline, layer: &Layer, page_height: Length) {
    let name = layer.dxf_name;
    let color = layer.dxf_color;
    let closed = u8::from(polyline.is_closed);
    append!(text, "0\nPOLYLINE\n8\n{name}\n62\n{color}\n");
    append!(text, "66\n1\n10\n0\n20\n0\n30\n0\n70\n{closed}\n");

    for corner in &polyline.corners {
        let x = four_decimals(corner.x);
        let y = four_decimals(page_height.mm() - corner.y);
        append!(text, "0\nVERTEX\n8\n{name}\n10\n{x}\n20\n{y}\n");
    }

    append!(text, "0\nSEQEND\n8\n{name}\n");
}

/// The runs of `path` from one move to the next.
fn subpaths(path: &BezPath) -> impl Iterator<Item = BezPath> {
    path.subpaths()
        .map(|elements| elements.iter().copied().collect())
}
