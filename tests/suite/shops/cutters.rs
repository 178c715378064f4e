//! Files for a cutting machine, against the sheets that they are to cut.

use kurbo::Point;
use resvg::usvg::{Node, Tree};

use crate::fixtures::{CARD_OUTLINE, numbered_cards};
use crate::reader::{Page, bounds, sides};
use crate::support::{Desk, assert_near, assert_says};

/// Builds five folded cards with both kinds of cutter file, and gives the first sheet.
fn build_with_cutter_files(desk: &Desk) -> Page {
    desk.first_page("game --backs fold --cutter svg,dxf")
}

/// The left, top, right and bottom of each face on a sheet.
fn printed_cuts(page: &Page) -> Vec<[f64; 4]> {
    let outlines = page.strokes(CARD_OUTLINE);
    outlines.map(|outline| sides(outline.bounds())).collect()
}

#[test]
fn the_svg_cuts_where_the_cards_are_printed() {
    let desk = numbered_cards(5);
    let page = build_with_cutter_files(&desk);

    let tree = Tree::from_data(&desk.read("out-cut-01-d.svg"), &Default::default()).unwrap();
    let Some(Node::Group(group)) = tree.node_by_id("cut") else {
        panic!("there is no group of cuts");
    };

    let mut cuts = Vec::new();
    for cut in group.children().iter().filter_map(Node::abs_bounding_box) {
        let in_pixels = [cut.left(), cut.top(), cut.right(), cut.bottom()];
        cuts.extend(in_pixels.map(|side| f64::from(side) * 25.4 / 96.0));
    }

    assert_near(&cuts, printed_cuts(&page).as_flattened(), 0.01);
}

/// Where a vertex of a DXF file is on a page of this `height`. The file's y goes up.
fn dxf_vertex(entity: &str, height: f64) -> Point {
    let lines: Vec<&str> = entity.lines().collect();
    let x: f64 = lines[4].parse().unwrap();
    let y: f64 = lines[6].parse().unwrap();
    Point::new(x, height - y)
}

#[test]
fn the_dxf_cuts_where_the_cards_are_printed_and_then_scores_the_fold() {
    let desk = numbered_cards(5);
    let page = build_with_cutter_files(&desk);
    let printed = printed_cuts(&page);

    let dxf = desk.read_text("out-cut-01-d.dxf");
    let polylines: Vec<&str> = dxf.split("POLYLINE").skip(1).collect();
    let (fold, cuts) = polylines.split_last().unwrap();

    // The unit numbered 4 is the millimetre.
    assert_says(&dxf, &["$INSUNITS\n70\n4\n"]);
    assert_says(fold, &["FOLD"]);
    assert_eq!(cuts.len(), printed.len());

    for (cut, expected) in cuts.iter().zip(&printed) {
        let vertices = cut.split("VERTEX").skip(1);
        let corners = vertices.map(|vertex| dxf_vertex(vertex, page.media.y1));
        assert_near(&sides(bounds(corners)), expected, 0.01);

        // This flag closes the polyline.
        assert_says(cut, &["\n70\n1\n"]);
    }
}
