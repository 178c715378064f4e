//! Tiles with straight seams.

use kurbo::Rect;

use super::{Job, Tile, Way};
use crate::base::diagnostics::Result;
use crate::base::length::Length;
use crate::base::limits;
use crate::geometry::grid::RectSide;

/// How many sheets cover `length` when neighbours share the overlap.
fn sheets_along(job: Job, length: Length, window: Length) -> Result<usize> {
    // The last sheet needs no glue strip, so it has the whole window.
    match (length.fits(window), window.fits(job.overlap)) {
        (true, _) => Ok(1),
        (false, true) => Err(job.no_room(window)),
        (false, false) => Ok(
            ((length - job.overlap - Length::TOLERANCE) / (window - job.overlap)).ceil() as usize,
        ),
    }
}

/// Where each share of `length` starts and ends, in proportion to its weight. The last also has the overlap.
fn shares(length: Length, weights: &[f64], overlap: Length) -> Vec<(f64, f64)> {
    let whole: f64 = weights.iter().sum();
    let sums = weights.iter().scan(0.0, |sum, weight| {
        Some(std::mem::replace(sum, *sum + weight))
    });
    let cuts: Vec<f64> = sums
        .map(|sum| (length - overlap).mm() * sum / whole)
        .chain([length.mm()])
        .collect();
    cuts.windows(2).map(|pair| (pair[0], pair[1])).collect()
}

/// For each band, the position of its window in the way's list, and its number of sheets.
fn bands(job: Job, way: &Way) -> Result<Vec<(usize, usize)>> {
    let size = way.size(job.piece.size());
    let counts = way.windows.iter().map(|window| {
        let (across, down) = (
            sheets_along(job, size.width, window.width)?,
            sheets_along(job, size.height, window.height)?,
        );
        let subject = format!("\"{}\" at {}", job.piece.component, job.piece.size());
        limits::PAGES
            .check(across.saturating_mul(down), &subject)
            .map_err(|error| error.at(&job.piece.place))?;
        Ok((across, down))
    });
    let counts: Vec<(usize, usize)> = counts.collect::<Result<_>>()?;
    let [(across, down), (other_across, _)] = counts[..] else {
        return Ok(vec![(0, counts[0].0); counts[0].1]);
    };
    // So many bands of the first kind, and the rest of the second.
    let rest = |first: usize| {
        let left = size.height - (way.windows[0].height - job.overlap) * first as f64;
        if first == down {
            Ok(0)
        } else {
            sheets_along(job, left, way.windows[1].height)
        }
    };
    let splits = (0..=down)
        .map(|first| Ok((first, rest(first)?)))
        .collect::<Result<Vec<_>>>()?;
    let (first, second) = splits
        .into_iter()
        .min_by_key(|(first, second)| first * across + second * other_across)
        .unwrap_or_default();
    Ok([vec![(0, across); first], vec![(1, other_across); second]].concat())
}

pub(super) fn plan(job: Job, way: &Way) -> Result<Vec<Tile>> {
    let (bands, size, overlap) = (
        bands(job, way)?,
        way.size(job.piece.size()),
        job.overlap.mm(),
    );
    let weights: Vec<f64> = bands
        .iter()
        .map(|&(kind, _)| (way.windows[kind].height.mm() - overlap).max(1e-9))
        .collect();
    let (mut tiles, mut last_band): (Vec<Tile>, _) = (Vec::new(), 0);
    for (band, ((kind, count), (top, bottom))) in bands
        .into_iter()
        .zip(shares(size.height, &weights, job.overlap))
        .enumerate()
    {
        let (paper, start) = (
            way.size(way.windows[kind]).grown(job.print.board_margin()),
            tiles.len(),
        );
        for (position, (left, right)) in shares(size.width, &vec![1.0; count], job.overlap)
            .into_iter()
            .enumerate()
        {
            let trim = way.rect(Rect::new(left, top, right, bottom));
            let printed = Rect {
                x1: trim.x1 + overlap,
                y1: trim.y1 + overlap,
                ..trim
            }
            .intersect(job.piece.size().rect());
            if job.piece.front.occupies(trim) {
                tiles.push(Tile {
                    at: way.address(band, position),
                    paper,
                    trim,
                    printed,
                    neighbors: vec![],
                    seam: None,
                });
                introduce(&mut tiles, last_band);
            }
        }
        last_band = start;
    }
    Ok(tiles)
}

/// Makes the last tile and those from `first` on that it touches known to each other.
fn introduce(tiles: &mut [Tile], first: usize) {
    let new = tiles.len() - 1;
    for old in first..new {
        let shared = tiles[old].trim.inset(1e-6).intersect(tiles[new].trim);
        let (side, facing) = if shared.width() > shared.height() {
            (RectSide::Top, RectSide::Bottom)
        } else {
            (RectSide::Left, RectSide::Right)
        };
        if shared.size().min_side() > 0.0 && shared.size().max_side() > 0.01 {
            tiles[new].neighbors.push((side, old));
            tiles[old].neighbors.push((facing, new));
        }
    }
}
