//! Tiles with straight seams.
//!
//! The planner first counts how many bands the board needs, and how many sheets each band does. It
//! then shares the board out evenly among them, rather than filling each sheet in turn, so that the
//! last is no sliver. Every tile has glue strips on its right and below it, inside the board.

use std::ops::Range;

use kurbo::Rect;

use super::banding::{Banding, Direction};
use super::request::TileRequest;
use super::tile::{Neighbor, Tile};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::grid::RectSide;
use crate::geometry::plane::grown;

/// Tiles that touch along no more than this meet only at a corner, and are not neighbours.
const SHORTEST_SEAM: Length = Length::from_mm(0.01);

/// A length that is too small to matter, but more than rounding noise.
const HAIR: Length = Length::from_mm(1e-6);

/// A lone band may be no higher than the overlap, and must still have some weight.
const LEAST_WEIGHT: f64 = 1e-9;

/// A row of like sheets, in the planner's coordinates.
#[derive(Clone, Copy)]
struct StraightBand {
    window: Size,
    sheets: usize,
}

/// The bands that would cover the board if they were all alike.
struct UniformStack {
    band: StraightBand,
    count: usize,
}

/// The tiles of one `banding`, without those that would be blank.
pub(super) fn plan(request: TileRequest, banding: &Banding) -> Result<Vec<Tile>> {
    let direction = banding.direction;
    let size = direction.convert_size(request.piece.size());
    let bands = choose_bands(request, size, &banding.windows)?;
    let rows = band_spans(&bands, size.height, request.overlap);

    let mut tiles = Vec::new();
    let mut start_of_previous_band = 0;
    for (band_number, (band, row)) in bands.iter().zip(rows).enumerate() {
        let start_of_band = tiles.len();
        let window = direction.convert_size(band.window);
        let paper = window.grown(request.print.board_margin());

        for (position, trim) in trims(request, direction, band, row).enumerate() {
            if !request.piece.occupies(trim) {
                continue;
            }

            let address = direction.address(band_number, position);
            let printed = with_glue_strips(trim, request);
            let tile = Tile::rectangular(address, paper, trim, printed);
            push_with_neighbors(&mut tiles, tile, start_of_previous_band);
        }

        start_of_previous_band = start_of_band;
    }

    Ok(tiles)
}

/// How many tiles [`plan`] would give if none were blank.
pub(super) fn tile_count(request: TileRequest, banding: &Banding) -> Result<usize> {
    let size = banding.direction.convert_size(request.piece.size());
    let bands = choose_bands(request, size, &banding.windows)?;
    Ok(bands.iter().map(|band| band.sheets).sum())
}

/// How many tiles [`plan`] would give, or `None` if that is more than `limit` or there is no plan.
pub(super) fn occupied_count(
    request: TileRequest,
    banding: &Banding,
    limit: usize,
) -> Option<usize> {
    let size = banding.direction.convert_size(request.piece.size());
    let bands = choose_bands(request, size, &banding.windows).ok()?;
    let rows = band_spans(&bands, size.height, request.overlap);

    let mut count = 0;
    for (band, row) in bands.iter().zip(rows) {
        let trims = trims(request, banding.direction, band, row);
        count += trims.filter(|&trim| request.piece.occupies(trim)).count();
        if count > limit {
            return None;
        }
    }
    Some(count)
}

/// The part of the board that each sheet of `band` shows. `row` is where the band starts and ends.
fn trims(
    request: TileRequest,
    direction: Direction,
    band: &StraightBand,
    row: Range<f64>,
) -> impl Iterator<Item = Rect> + use<> {
    let length = direction.convert_size(request.piece.size()).width;
    let equal_weights = vec![1.0; band.sheets];

    let columns = divide(length, &equal_weights, request.overlap);
    columns.into_iter().map(move |column| {
        direction.convert_rect(Rect::new(column.start, row.start, column.end, row.end))
    })
}

/// The bands that cover a board of `size` with the fewest sheets, each with one of `windows`.
fn choose_bands(request: TileRequest, size: Size, windows: &[Size]) -> Result<Vec<StraightBand>> {
    let first = uniform_stack(request, size, windows[0])?;
    let Some(&second_window) = windows.get(1) else {
        return Ok(vec![first.band; first.count]);
    };
    let second = uniform_stack(request, size, second_window)?;

    // The order of the bands makes no difference to the count. So it is enough to try each number
    // of bands of the first kind, and to cover what they leave with the second kind.
    let mut best_first_count = 0;
    let mut best_second_count = second.count;
    let mut fewest_sheets = second.count * second.band.sheets;
    for first_count in 1..=first.count {
        let covered = (first.band.window.height - request.overlap) * first_count as f64;
        let second_count = if first_count == first.count {
            0
        } else {
            sheets_along(request, size.height - covered, second_window.height)?
        };

        let sheets = first_count * first.band.sheets + second_count * second.band.sheets;
        if sheets < fewest_sheets {
            best_first_count = first_count;
            best_second_count = second_count;
            fewest_sheets = sheets;
        }
    }

    let mut bands = vec![first.band; best_first_count];
    bands.extend(vec![second.band; best_second_count]);
    Ok(bands)
}

/// Counts the sheets that cover a board of `size` if they all have this `window`.
fn uniform_stack(request: TileRequest, size: Size, window: Size) -> Result<UniformStack> {
    let sheets = sheets_along(request, size.width, window.width)?;
    let count = sheets_along(request, size.height, window.height)?;

    let piece = request.piece;
    let subject = format!("\"{}\" at {}", piece.component, piece.size());
    limits::PAGES
        .check(sheets.saturating_mul(count), &subject)
        .map_err(|error| error.at(&piece.place))?;

    let band = StraightBand { window, sheets };
    Ok(UniformStack { band, count })
}

/// How many sheets in a line cover `length`, if each holds a `window` of it.
fn sheets_along(request: TileRequest, length: Length, window: Length) -> Result<usize> {
    let overlap = request.overlap;
    if length.fits(window) {
        return Ok(1);
    }
    if window.fits(Length::ZERO) {
        return Err(margins_fill_page(request));
    }
    if window.fits(overlap) {
        return Err(overlap_fills_page(request, window));
    }

    // The last sheet needs no glue strip, so n sheets cover n × (window − overlap) + overlap.
    let sheets = (length - overlap - Length::TOLERANCE) / (window - overlap);
    Ok(sheets.ceil() as usize)
}

/// Where each band starts and ends on a board of this `height`. A higher window gets more.
fn band_spans(bands: &[StraightBand], height: Length, overlap: Length) -> Vec<Range<f64>> {
    let weights: Vec<f64> = bands
        .iter()
        .map(|band| (band.window.height - overlap).mm().max(LEAST_WEIGHT))
        .collect();
    divide(height, &weights, overlap)
}

/// Divides `length` into spans in proportion to `weights`. The last span needs no glue strip, so
/// it is longer by the `overlap`.
fn divide(length: Length, weights: &[f64], overlap: Length) -> Vec<Range<f64>> {
    let total_weight: f64 = weights.iter().sum();

    let mut cuts = Vec::with_capacity(weights.len() + 1);
    let mut weight_so_far = 0.0;
    for weight in weights {
        cuts.push((length - overlap).mm() * weight_so_far / total_weight);
        weight_so_far += weight;
    }
    cuts.push(length.mm());

    cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

/// `trim` with a glue strip on its right and one below it, as far as those lie on the board.
fn with_glue_strips(trim: Rect, request: TileRequest) -> Rect {
    let extended = Rect {
        x1: trim.x1 + request.overlap.mm(),
        y1: trim.y1 + request.overlap.mm(),
        ..trim
    };
    extended.intersect(request.piece.size().rect())
}

/// Adds `tile` to the plan, and makes neighbours of it and the tiles that it touches. Those before
/// `first_candidate` are too far away to be looked at.
fn push_with_neighbors(tiles: &mut Vec<Tile>, mut tile: Tile, first_candidate: usize) {
    let new_index = tiles.len();

    for (index, earlier) in tiles.iter_mut().enumerate().skip(first_candidate) {
        // Grown by a hair, a tile overlaps one that it touches in a sliver along their seam.
        let seam = grown(earlier.trim, HAIR).intersect(tile.trim).size();
        if seam.min_side() <= 0.0 || seam.max_side() <= SHORTEST_SEAM.mm() {
            continue;
        }

        // An earlier tile lies either above this one or to its left.
        let (side, opposite) = if seam.width > seam.height {
            (RectSide::Top, RectSide::Bottom)
        } else {
            (RectSide::Left, RectSide::Right)
        };
        tile.neighbors.push(Neighbor { side, index });
        earlier.neighbors.push(Neighbor {
            side: opposite,
            index: new_index,
        });
    }

    tiles.push(tile);
}

fn margins_fill_page(request: TileRequest) -> Diagnostic {
    let print = request.print;
    let margin = print.board_margin();

    let message = format!(
        "margins of {margin} leave no room on {} paper",
        print.paper()
    );
    Diagnostic::error(Code::NoRoom, message)
        .at(print.margin_place().unwrap_or(&request.piece.place))
        .hint("use a smaller margin or larger paper")
}

fn overlap_fills_page(request: TileRequest, window: Length) -> Diagnostic {
    let print = request.print;
    let paper = print.paper();

    let message = format!("an overlap of {} fills the page", request.overlap);
    Diagnostic::error(Code::NoRoom, message)
        .at(print.overlap_place().unwrap_or(&request.piece.place))
        .note(format!("{paper} paper has {window} between its margins"))
        .hint("use a smaller overlap; 10 mm is enough for glue")
}
