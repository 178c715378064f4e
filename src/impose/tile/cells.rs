//! Tiles whose seams follow the cells' edges.
//!
//! The lattice is continued over the border and into holes, and those imagined cells are dealt out like the
//! real ones. So every seam follows the lattice, and no loose scraps arise.

use std::collections::{BTreeMap, BTreeSet};

use kurbo::Rect;
use rustc_hash::FxHashMap;

use super::{Job, Seam, Tile, Way};
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::grid::{Address, Grid, RectSide, link};
use crate::geometry::polygons::Polygons;
use crate::model::settings::papers;

/// A cell of the lattice that lies at least partly on the board.
#[derive(Clone, Copy)]
struct Unit {
    cell: Address,
    /// In the planner's coordinates.
    bounds: Rect,
    /// Whether anything is printed on it.
    is_needed: bool,
}

/// For each band: its window, and the units of each of its tiles.
type Bands = Vec<(Size, Vec<Vec<Unit>>)>;

pub(super) fn plan(job: Job, grid: &Grid, ways: &[Way]) -> Result<Vec<Tile>> {
    let (board, piece) = (job.piece.size().rect(), job.piece);
    let cells = board.area() / grid.spec().cell.rect().area();
    limits::CELLS
        .check(cells as u64, "the board with its border")
        .map_err(|error| error.at(&piece.place))?;
    let unit = |(cell, bounds): (Address, Rect)| {
        let is_needed =
            grid.has(cell) || grid.neighbors(cell).next().is_some() || piece.front.occupies(bounds);
        Unit {
            cell,
            bounds,
            is_needed,
        }
    };
    let all: Vec<Unit> = grid.lattice_over(board).map(unit).collect();
    let needed: Vec<Unit> = all.iter().copied().filter(|unit| unit.is_needed).collect();
    let sets = if needed.len() < all.len() {
        vec![all, needed]
    } else {
        vec![all]
    };
    let planners = ways
        .iter()
        .flat_map(|way| sets.iter().map(move |units| Planner::new(job, way, units)));
    let counted = planners.filter_map(|planner| Some((count(&planner.bands(0.0)?), planner)));
    let (fewest, planner) = counted
        .min_by_key(|(count, _)| *count)
        .ok_or_else(|| too_large(job, grid, ways))?;
    limits::PAGES
        .check(fewest, &format!("\"{}\"", piece.component))
        .map_err(|error| error.at(&piece.place))?;
    // As much shorter as the bands can be without costing a sheet, so that the last is no sliver.
    let most = planner
        .way
        .windows
        .iter()
        .map(|window| window.height.mm())
        .fold(f64::MAX, f64::min);
    let mut bands = spare(most, |less| {
        planner.bands(less).filter(|bands| count(bands) <= fewest)
    })
    .unwrap_or_default();
    for (window, tiles) in &mut bands {
        let (units, sheets) = (tiles.concat(), kept(tiles));
        let even = spare(window.width.mm(), |less| {
            planner
                .row(&units, window.width.mm() - less)
                .filter(|row| kept(row) <= sheets)
        });
        *tiles = even.unwrap_or_default();
    }
    Ok(outline(job, grid, planner.way, &bands))
}

/// The result of `attempt` for about the greatest amount, up to `most`, that it succeeds with.
fn spare<T>(most: f64, attempt: impl Fn(f64) -> Option<T>) -> Option<T> {
    let (mut amount, mut best) = (0.0, None);
    for halvings in 1..=6 {
        let more = amount + most / f64::from(1 << halvings);
        if let Some(result) = attempt(more) {
            (amount, best) = (more, Some(result));
        }
    }
    best.or_else(|| attempt(0.0))
}

fn is_kept(tile: &[Unit]) -> bool {
    tile.iter().any(|unit| unit.is_needed)
}

fn kept(tiles: &[Vec<Unit>]) -> usize {
    tiles.iter().filter(|tile| is_kept(tile)).count()
}

fn count(bands: &Bands) -> usize {
    bands.iter().map(|(_, tiles)| kept(tiles)).sum()
}

/// Intervals in the order of their far ends, dealt from the front into windows.
struct Queue {
    ends: Vec<f64>,
    /// The least near end from each position on.
    starts: Vec<f64>,
}

impl Queue {
    fn new(intervals: impl Iterator<Item = (f64, f64)>) -> Queue {
        let (mut starts, ends): (Vec<f64>, Vec<f64>) = intervals.unzip();
        (1..starts.len())
            .rev()
            .for_each(|at| starts[at - 1] = starts[at - 1].min(starts[at]));
        Queue { ends, starts }
    }

    /// Where the next window begins, if this one begins at `first` and takes any. The last needs no overlap.
    fn take(&self, first: usize, window: f64, overlap: Length) -> Option<usize> {
        let reach = self.starts[first] + window + Length::TOLERANCE.mm();
        let limit = if self.ends[self.ends.len() - 1] <= reach {
            reach
        } else {
            reach - overlap.mm()
        };
        Some(self.ends.partition_point(|&end| end <= limit)).filter(|&next| next > first)
    }
}

struct Planner<'a> {
    way: &'a Way,
    overlap: Length,
    /// By their lower ends.
    units: Vec<Unit>,
    down: Queue,
}

impl<'a> Planner<'a> {
    fn new(job: Job, way: &'a Way, units: &[Unit]) -> Planner<'a> {
        let mut units: Vec<Unit> = units
            .iter()
            .map(|&unit| Unit {
                bounds: way.rect(unit.bounds),
                ..unit
            })
            .collect();
        units.sort_by(|a, b| a.bounds.y1.total_cmp(&b.bounds.y1));
        let down = Queue::new(units.iter().map(|unit| (unit.bounds.y0, unit.bounds.y1)));
        Planner {
            way,
            overlap: job.overlap,
            units,
            down,
        }
    }

    fn row(&self, units: &[Unit], width: f64) -> Option<Vec<Vec<Unit>>> {
        let mut units = units.to_vec();
        units.sort_by(|a, b| a.bounds.x1.total_cmp(&b.bounds.x1));
        let (across, mut tiles, mut first) = (
            Queue::new(units.iter().map(|unit| (unit.bounds.x0, unit.bounds.x1))),
            vec![],
            0,
        );
        while first < units.len() {
            let next = across.take(first, width, self.overlap)?;
            tiles.push(units[first..next].to_vec());
            first = next;
        }
        Some(tiles)
    }

    /// The stack of bands with the fewest sheets, if each window is `less` high.
    fn bands(&self, less: f64) -> Option<Bands> {
        // For each position that a band can start at: the sheets so far, and the band before.
        let mut best: BTreeMap<usize, (usize, usize, Size)> = [(0, (0, 0, Size::default()))].into();
        let mut from = 0;
        while let Some((&first, &(sheets, ..))) = best.range(from..self.units.len()).next() {
            from = first + 1;
            for &window in &self.way.windows {
                let Some(next) = self
                    .down
                    .take(first, window.height.mm() - less, self.overlap)
                else {
                    continue;
                };
                let Some(row) = self.row(&self.units[first..next], window.width.mm()) else {
                    continue;
                };
                if best
                    .get(&next)
                    .is_none_or(|known| sheets + kept(&row) < known.0)
                {
                    best.insert(next, (sheets + kept(&row), first, window));
                }
            }
        }
        let (mut bands, mut next) = (Vec::new(), self.units.len());
        while next > 0 {
            let &(_, first, window) = best.get(&next)?;
            bands.push((
                window,
                self.row(&self.units[first..next], window.width.mm())?,
            ));
            next = first;
        }
        bands.reverse();
        Some(bands)
    }
}

fn outline(job: Job, grid: &Grid, way: &Way, bands: &Bands) -> Vec<Tile> {
    let rows = bands.iter().enumerate().map(|(band, (window, tiles))| {
        tiles
            .iter()
            .enumerate()
            .map(move |(at, units)| (band, at, *window, units))
    });
    let dealt: Vec<(usize, usize, Size, &Vec<Unit>)> = rows
        .flatten()
        .filter(|(.., units)| is_kept(units))
        .collect();
    let owners: FxHashMap<Address, usize> = dealt
        .iter()
        .enumerate()
        .flat_map(|(index, (.., units))| units.iter().map(move |unit| (unit.cell, index)))
        .collect();
    let board = Polygons::from(job.piece.size().rect());
    let region = |(index, (.., units)): (usize, &(_, _, _, &Vec<Unit>))| {
        let rim = units
            .iter()
            .flat_map(|unit| grid.edges(unit.cell))
            .filter(|edge| owners.get(&edge.beyond) != Some(&index));
        let others: BTreeSet<usize> = rim
            .clone()
            .filter_map(|edge| owners.get(&edge.beyond).copied())
            .collect();
        let loops = link(&rim.map(|edge| [edge.from, edge.to]).collect::<Vec<_>>());
        (
            Polygons::new(
                loops
                    .iter()
                    .map(|line| line[1..].iter().map(|&key| grid.position(key))),
            )
            .intersect(&board),
            others,
        )
    };
    let regions: Vec<(Polygons, BTreeSet<usize>)> = dealt.iter().enumerate().map(region).collect();
    let tile = |index: usize| {
        let ((band, position, window, _), (shown, others)) = (dealt[index], &regions[index]);
        let trim = shown.bounds();
        let room = Rect::from_origin_size(trim.origin(), way.size(window).rect().size());
        let above: Polygons = others
            .range(index..)
            .map(|&later| &regions[later].0)
            .collect();
        let glue = shown
            .offset(job.overlap)
            .intersect(&above)
            .intersect(&room.into());
        let side = |other: usize| match ((dealt[other].0 == band) != way.upright, other > index) {
            (true, true) => RectSide::Right,
            (true, false) => RectSide::Left,
            (false, true) => RectSide::Bottom,
            (false, false) => RectSide::Top,
        };
        Tile {
            at: way.address(band, position),
            paper: way.size(window).grown(job.print.board_margin()),
            trim,
            printed: if glue.is_empty() {
                trim
            } else {
                trim.union(glue.bounds())
            },
            neighbors: others.iter().map(|&other| (side(other), other)).collect(),
            seam: Some(Seam {
                shown: shown.clone(),
                glue,
            }),
        }
    };
    (0..dealt.len()).map(tile).collect()
}

fn too_large(job: Job, grid: &Grid, ways: &[Way]) -> Diagnostic {
    let cell = grid
        .spec()
        .tiling
        .offset(grid.spec().cell, grid.spec().gap / 2.0);
    let room = |window: Size| window.grown(-job.overlap / 2.0);
    let rooms = ways
        .iter()
        .flat_map(|way| way.windows.iter().map(|&window| room(way.size(window))));
    let scale = rooms
        .map(|room| (room.width / cell.width).min(room.height / cell.height))
        .fold(0.0, f64::max);
    let fitted = [cell.width, cell.height].map(|side| (side.mm() * scale * 10.0).floor() / 10.0);
    let holds = |paper: Size| {
        job.orientation
            .choices(paper)
            .iter()
            .any(|paper| cell.fits(room(paper.grown(-job.print.board_margin()))))
    };
    let larger = papers()
        .filter(|(name, size)| name.starts_with('A') && holds(*size))
        .min_by_key(|(_, size)| size.width.mm() as u32);
    let paper = larger.map_or(String::new(), |(name, _)| format!("paper = \"{name}\", "));
    Diagnostic::error(
        Code::CellTooLarge,
        format!(
            "a cell of {cell} does not fit on {} paper",
            job.print.paper()
        ),
    )
    .at(&job.piece.place)
    .note(format!(
        "with this margin and overlap, cells of up to {} fit",
        Size::from_mm(fitted[0], fitted[1])
    ))
    .hint(format!("use smaller cells, {paper}or seams = \"straight\""))
}
