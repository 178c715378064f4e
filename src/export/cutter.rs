//! A page's cut and fold lines, for cutting machines.

use std::fmt::Write;

use kurbo::{Affine, BezPath, PathEl};

use super::svg::path_data;
use crate::base::length::{POINTS_PER_MM, rounded};
use crate::model::page::Page;

/// Cuts are red hairlines and folds blue. The view box is in points, as programs disagree on a pixel's size.
pub(crate) fn svg(page: &Page) -> String {
    let [width, height] = [page.size.width, page.size.height];
    let layer = |id: &str, color: &str, lines: &BezPath| {
        let paths: String = figures(lines)
            .map(|one| {
                format!(
                    "<path d=\"{}\"/>\n",
                    path_data(&(Affine::scale(POINTS_PER_MM) * one))
                )
            })
            .collect();
        format!(
            "<g id=\"{id}\" fill=\"none\" stroke=\"{color}\" stroke-width=\"0.072\">\n{paths}</g>\n"
        )
    };
    let [width_mm, height_mm, width_pt, height_pt] =
        [width.mm(), height.mm(), width.points(), height.points()].map(|n| rounded(n, 4));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width_mm}mm\" height=\"{height_mm}mm\" viewBox=\"0 0 {width_pt} {height_pt}\">\n{}{}</svg>\n",
        layer("cut", "#ff0000", &page.cuts),
        layer("fold", "#0000ff", &page.folds),
    )
}

/// DXF R12 polylines in millimetres, from the page's bottom left corner, on the layers CUT and FOLD.
pub(crate) fn dxf(page: &Page) -> String {
    let mut text = "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$INSUNITS\n70\n4\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n".to_owned();
    for (layer, color, lines) in [("CUT", 1, &page.cuts), ("FOLD", 5, &page.folds)] {
        for figure in figures(lines) {
            let is_closed = figure.elements().last() == Some(&PathEl::ClosePath);
            let mut corners = Vec::new();
            kurbo::flatten(figure, 0.005, |element| corners.extend(element.end_point()));
            if is_closed && corners[0].distance(corners[corners.len() - 1]) < 1e-6 {
                corners.pop();
            }
            // Writing to a string cannot fail.
            _ = write!(
                text,
                "0\nPOLYLINE\n8\n{layer}\n62\n{color}\n66\n1\n10\n0\n20\n0\n30\n0\n70\n{}\n",
                u8::from(is_closed)
            );
            for corner in corners {
                _ = write!(
                    text,
                    "0\nVERTEX\n8\n{layer}\n10\n{}\n20\n{}\n",
                    rounded(corner.x, 4),
                    rounded(page.size.height.mm() - corner.y, 4)
                );
            }
            _ = write!(text, "0\nSEQEND\n8\n{layer}\n");
        }
    }
    text + "0\nENDSEC\n0\nEOF\n"
}

fn figures(path: &BezPath) -> impl Iterator<Item = BezPath> {
    path.elements()
        .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
        .map(|elements| elements.iter().copied().collect())
}
