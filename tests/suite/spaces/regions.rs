//! Regions from drawings and from text maps.

use super::{cell, neighbors};
use crate::fixtures::{GRID_LINE, board, svg};
use crate::pixels::{BLUE, PAPER, RED, View};
use crate::support::{Desk, assert_close, assert_near, assert_says, numbers, texts_of};

/// A board of 200 × 100 mm, whose drawing has a unit for each millimetre.
fn regions(shapes: &str, keys: &str) -> Desk {
    let desk = board(&format!(
        "grid = 'regions'\nregions-file = 'map.svg'\nwidth = '200mm'\n{keys}"
    ));
    let namespace = "xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape'";
    desk.write(
        "map.svg",
        svg(200, 100, &format!("<g {namespace}>{shapes}</g>")),
    );
    desk
}

fn labels(desk: &Desk) -> Vec<String> {
    texts_of(&desk.json("cells game"), "label")
}

#[test]
fn names_are_read_as_each_program_writes_them() {
    let desk = regions(
        "<g inkscape:groupmode='layer' inkscape:label='Layer 1'>
           <rect id='rect7' inkscape:label='Old Wood' width='40' height='40'/>
         </g>
         <rect id='_x31_st' x='50' width='40' height='40'/>
         <rect id='Far_Fen' data-name='Far Fen' x='100' width='40' height='40'/>
         <rect id='K&#195;&#182;ln' x='150' width='40' height='40'/>
         <rect id='Hidden' y='50' width='40' height='40' display='none'/>",
        "",
    );

    assert_eq!(labels(&desk), ["Old Wood", "1st", "Far Fen", "Köln"]);
}

#[test]
fn transforms_of_groups_move_their_regions() {
    let desk = regions(
        "<g transform='translate(100 20)'><circle id='Lake' transform='scale(2)' cx='10' cy='15' r='10'/></g>",
        "",
    );

    assert_near(
        &numbers(&cell(&desk, "Lake")["center_mm"]),
        &[120.0, 50.0],
        0.5,
    );
}

#[test]
fn islands_in_a_named_group_are_one_region() {
    let desk = regions(
        "<g id='Isles'><circle id='path1' cx='20' cy='20' r='10'/><circle id='path2' cx='60' cy='60' r='20'/></g>
         <rect id='Main' x='100' width='100' height='100'/>",
        "",
    );

    assert_eq!(labels(&desk), ["Isles", "Main"]);
    assert_eq!(desk.json("locate game 20mm 20mm")["label"], "Isles");
    assert_near(
        &numbers(&cell(&desk, "Isles")["center_mm"]),
        &[60.0, 60.0],
        0.5,
    );
}

#[test]
fn a_shape_on_another_is_cut_out_of_it() {
    let desk = regions(
        "<rect id='Land' width='200' height='100'/><circle id='Lake' cx='100' cy='50' r='30'/>",
        "cells = [{ at = 'Lake', fill = 'blue' }, { at = 'Land', fill = 'red' }]",
    );

    View::of_layout(&desk, "game").expect(&[(100.0, 70.0, BLUE), (100.0, 90.0, RED)]);
    assert_eq!(neighbors(&desk, "Lake"), "Land");
}

#[test]
fn a_sloppy_border_makes_neighbours_and_is_stroked_once() {
    let desk = regions(
        "<path id='West' d='M10 10H100L99.9 50L100.1 90H10Z'/><path id='East' d='M100.2 10H190V90H99.9L100.15 40Z'/>",
        "",
    );

    let lines = desk.first_piece("game").lines(GRID_LINE);
    let length: f64 = lines.iter().map(|line| line.length()).sum();
    assert_eq!(neighbors(&desk, "West"), "East");
    assert_close(length, 2.0 * 180.0 + 3.0 * 80.0, 2.0);
}

#[test]
fn a_centre_lies_where_its_region_is_widest() {
    let desk = regions("<path id='Pan' d='M0 45H120V10H200V90H120V55H0Z'/>", "");

    assert_near(
        &numbers(&cell(&desk, "Pan")["center_mm"]),
        &[160.0, 50.0],
        1.0,
    );
}

#[test]
fn a_drawing_without_names_says_how_to_give_them() {
    let desk = regions("<rect width='50' height='50'/>", "");

    assert_says(
        &desk.fails("build game"),
        &["no closed shape", &desk.place_of("map.svg")],
    );
}

#[test]
fn touching_cells_of_one_character_become_one_region() {
    let desk = board(
        "grid = 'square'\nside = '20mm'\nmerge = true\nmap = ['aab', 'cba']\nlegend = { a = { text = 'Wood' }, b = {}, c = {} }",
    );

    assert_eq!(labels(&desk), ["a-1", "b-1", "c", "b-2", "a-2"]);
    assert_eq!(neighbors(&desk, "a-1"), "b-1,b-2,c");
    assert_eq!(desk.first_piece("game").text().matches("Wood").count(), 2);
}

#[test]
fn a_sea_under_the_land_does_not_part_sloppy_neighbours() {
    let desk = regions(
        "<rect id='Sea' width='200' height='100'/>
         <rect id='West' x='10' y='10' width='90' height='80'/>
         <rect id='East' x='100.2' y='10' width='90' height='80'/>",
        "",
    );

    assert_eq!(neighbors(&desk, "West"), "East,Sea");
}

#[test]
fn a_frame_that_is_drawn_last_swallows_nothing() {
    let desk = regions(
        "<rect id='West' x='10' y='10' width='90' height='80'/><rect id='Frame' width='200' height='100' fill='none' stroke='red'/>",
        "",
    );

    assert_eq!(desk.json("locate game 50mm 50mm")["label"], "West");
}

#[test]
fn illustrators_ids_get_their_spaces_back_and_lose_their_serial_numbers() {
    let desk = regions(
        "<rect id='King_x27_s_Reach' width='40' height='40'/>
         <rect id='Isles' x='50' width='40' height='40'/>
         <rect id='Isles_00000012345_' x='100' width='40' height='40'/>",
        "",
    );
    let drawing = desk.read_text("map.svg");
    desk.write(
        "map.svg",
        format!("<!-- Generator: Adobe Illustrator 27.0 -->{drawing}"),
    );

    assert_eq!(labels(&desk), ["King's Reach", "Isles"]);
}

#[test]
fn the_drawing_stays_under_its_regions_on_a_larger_board() {
    let desk = regions(
        "<rect id='West' width='100' height='100' fill='red'/><rect id='East' x='100' width='100' height='100' fill='blue'/>",
        "height = '200mm'\ndraw = [{ kind = 'image', file = 'map.svg', layer = 'under' }]",
    );

    View::of_layout(&desk, "game").expect(&[
        (50.0, 45.0, PAPER),
        (50.0, 55.0, RED),
        (195.0, 145.0, BLUE),
    ]);
}
