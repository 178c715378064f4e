//! From pieces to pages.

mod calibrate;
mod caption;
mod cards;
mod compare;
mod guide;
mod press;
mod sheet;
mod tile;

use std::sync::Arc;

use kurbo::Affine;

pub(crate) use press::face_page;
pub(crate) use sheet::OVERHANG;

use self::tile::Job;
use crate::base::diagnostics::{Report, Result, counted};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::model::frame::Frame;
use crate::model::page::Page;
use crate::model::page::PageRole;
use crate::model::piece::{Imposition, Piece};
use crate::model::settings::{Backs, Orientation, Paper, PrintSettings, Seams};
use crate::model::side::Side;
use crate::model::text::Fonts;

/// What pages are laid out with.
pub(crate) struct Imposer<'a> {
    pub print: &'a PrintSettings,
    pub fonts: &'a Arc<Fonts>,
    /// The game's title, for the margins.
    pub title: Option<&'a str>,
}

/// What other settings would make of one board.
#[derive(Default)]
pub(crate) struct Alternatives {
    /// The sheets with straight seams and with cell seams, where each is possible.
    pub straight: Option<usize>,
    pub cells: Option<usize>,
    /// Settings that would save paper, in words.
    pub savings: Vec<String>,
}

impl Imposer<'_> {
    /// The pages for printing `pieces` at home.
    pub fn impose(&self, pieces: &[Piece], report: &mut Report) -> Vec<Page> {
        self.impose_some(pieces, &|_| true, report)
    }

    /// A board's sheets, with its guide, or `None` if it cannot be tiled.
    pub fn count(&self, piece: &Piece) -> Option<usize> {
        Job::new(piece, self.print)
            .plan()
            .ok()
            .map(|tiles| tiles.len() + usize::from(self.print.guide && tiles.len() > 1))
    }

    /// Like [`impose`](Self::impose), with only the sheets that `keep` accepts.
    pub fn impose_some(
        &self,
        pieces: &[Piece],
        keep: &dyn Fn(&Page) -> bool,
        report: &mut Report,
    ) -> Vec<Page> {
        let mut pages = Vec::new();
        let share = |a: &Piece, b: &Piece| {
            a.component == b.component
                || a.imposition == Imposition::PackedTogether
                    && b.imposition == Imposition::PackedTogether
        };
        for group in pieces.chunk_by(share) {
            let more = if group[0].imposition == Imposition::Tiled {
                self.tile(&group[0], report)
            } else {
                self.gang(group, report)
            };
            pages.extend(report.check(more).into_iter().flatten().filter(keep));
            if report
                .check(
                    limits::PAGES
                        .check(pages.len(), "this layout")
                        .map_err(|error| error.at(&group[0].place)),
                )
                .is_none()
            {
                return vec![];
            }
        }
        if self.print.backs == Backs::Separate {
            pages.sort_by_key(|page| page.is_back());
        }
        if let Some(flip) = pages.iter().find_map(|page| page.duplex) {
            // A printer set to two sides would put the next front behind a sheet that has no back.
            let with_back = |page: Page| {
                let blank = Page {
                    side: Side::Back,
                    duplex: Some(flip),
                    ..Page::new(
                        PageRole::Blank,
                        page.size,
                        page.components[0].clone(),
                        Frame::default,
                    )
                };
                [page.duplex.is_none().then_some(blank), Some(page)]
                    .into_iter()
                    .rev()
                    .flatten()
            };
            pages = pages.into_iter().flat_map(with_back).collect();
        }
        let with_die = |page: Page| {
            if self.print.die_line.is_some() && !page.is_back() {
                page.with_die_line()
            } else {
                page
            }
        };
        pages
            .into_iter()
            .map(with_die)
            .map(|page| self.corrected(page))
            .collect()
    }

    /// The sheets of a piece that may be larger than the paper.
    fn tile(&self, piece: &Piece, report: &mut Report) -> Result<Vec<Page>> {
        let tiles = Job::new(piece, self.print).plan()?;
        let mut pages = sheet::pages(self, piece, &tiles, report)?;
        if let (Paper::Sheet(paper), true) =
            (self.print.true_paper(), self.print.guide && tiles.len() > 1)
        {
            pages.insert(0, guide::page(self, piece, &tiles, paper)?);
        }
        Ok(pages)
    }

    pub fn alternatives(&self, piece: &Piece) -> Alternatives {
        let job = Job::new(piece, self.print);
        let count = |job: Job| job.plan().ok().map(|tiles| tiles.len());
        let Some(now) = count(job) else {
            return Alternatives::default();
        };
        let with = |seams| {
            if seams == job.seams {
                Some(now)
            } else {
                count(Job { seams, ..job })
            }
        };
        let (mut savings, mut least) = (Vec::new(), now);
        for (orientation, name) in [(Orientation::Auto, "auto"), (Orientation::Mixed, "mixed")] {
            if let Some(sheets) = count(Job { orientation, ..job }).filter(|&sheets| sheets < least)
            {
                savings.push(format!(
                    "orientation = \"{name}\" would take {}",
                    counted(sheets, "sheet")
                ));
                least = sheets;
            }
        }
        // Down to 5 mm, which is still enough to glue, and by no more than 5 mm.
        let narrower = (1..=5)
            .map(|less| Length::from_mm(job.overlap.mm().ceil() - f64::from(less)))
            .filter(|overlap| overlap.mm() >= 5.0);
        let saves = |overlap: Length| {
            Some((
                overlap,
                count(Job { overlap, ..job }).filter(|&sheets| sheets < now)?,
            ))
        };
        let narrower: Vec<Length> = narrower.collect();
        if let Some((overlap, sheets)) = narrower
            .last()
            .and_then(|&last| saves(last))
            .and_then(|_| narrower.into_iter().find_map(saves))
        {
            savings.push(format!(
                "overlap = \"{}mm\" would take {}",
                overlap.mm(),
                counted(sheets, "sheet")
            ));
        }
        Alternatives {
            straight: with(Seams::Straight),
            // On a huge board, a plan that nobody asked for takes too long.
            cells: piece
                .cells
                .as_ref()
                .filter(|atlas| job.seams == Seams::Cells || atlas.count() <= 100_000)
                .and_then(|_| with(Seams::Cells)),
            savings,
        }
    }

    /// `page` stretched by as much as the printer will shrink it. Pages are laid out on the paper as it
    /// measures in true millimetres.
    fn corrected(&self, page: Page) -> Page {
        let Some((across, down)) = self.print.printer_scale() else {
            return page;
        };
        let is_turned = page.size.width > page.size.height
            && self.print.true_paper() != Paper::Sheet(page.size);
        let (x, y) = if is_turned {
            (down, across)
        } else {
            (across, down)
        };
        let (stretch, draw) = (
            Affine::scale_non_uniform(1.0 / x, 1.0 / y),
            page.draw.clone(),
        );
        Page {
            size: Size::new(page.size.width / x, page.size.height / y),
            trim: stretch.transform_rect_bbox(page.trim),
            draw: Arc::new(move || Frame::single(draw().group().then(stretch))),
            ..page
        }
    }

    /// A name for the margin. A character that no font has is shown by its number, and stops no build.
    fn printable(&self, name: &str) -> String {
        let shown = |c: char| match self.fonts.caption(&c.to_string()) {
            Ok(_) if !c.is_control() => c.to_string(),
            _ => format!("[U+{:04X}]", u32::from(c)),
        };
        if name.chars().all(|c| c.is_ascii_graphic() || c == ' ') {
            name.to_owned()
        } else {
            name.chars().take(200).map(shown).collect()
        }
    }
}
