//! From a layout's components to pieces.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::{Mutex, PoisonError};

use super::Layout;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::Length;
use crate::base::limits;
use crate::design::component::{Component, find_board};
use crate::design::element::{DrawContext, PlacedBoard};
use crate::impose::OVERHANG;
use crate::input::toml::Located;
use crate::model::piece::Piece;
use crate::model::settings::{Backs, Format, InkUse, Shop};

/// What pieces are drawn for.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    Home,
    Pictures,
    Shop(&'a Shop),
    Proof(&'a Shop),
}

impl Purpose<'_> {
    /// Whether the files are for a print run, into which nothing of a draft may get.
    pub fn is_final(self) -> bool {
        matches!(self, Purpose::Shop(shop) if shop.format != Format::TabletopSimulator)
    }

    /// `None` leaves it to the component.
    fn bleed(self, is_board: bool) -> Option<Length> {
        match self {
            Purpose::Home => is_board.then_some(OVERHANG),
            Purpose::Pictures => Some(Length::ZERO),
            // Some shops' pictures reach a little beyond their stated bleed.
            Purpose::Shop(shop) if shop.format == Format::Png => {
                Some(shop.bleed_for(is_board) + Length::from_mm(1.5))
            }
            Purpose::Shop(shop) | Purpose::Proof(shop) => Some(shop.bleed_for(is_board)),
        }
    }
}

/// One run of drawing.
struct Sitting<'a> {
    layout: &'a Layout,
    purpose: Purpose<'a>,
    /// Boards that have been drawn for placing on other pieces.
    insets: Mutex<HashMap<String, PlacedBoard>>,
    tally: AtomicU64,
}

impl Layout {
    /// The pieces of the chosen components, in the order of the file.
    pub(crate) fn pieces(&self, purpose: Purpose, report: &mut Report) -> Vec<Piece> {
        if self.is_draft && purpose.is_final() {
            let idle = Diagnostic::warning(
                Code::IdleFlag,
                "--draft changes nothing in the files for a shop",
            );
            report.add(idle.hint("leave it out, or add --proof to look at unfinished pieces"));
        }
        let mut pieces = self.draw(self.chosen(), purpose, report);
        if self.print.backs == Backs::None {
            pieces.iter_mut().for_each(|piece| piece.back = None);
        }
        pieces
    }

    /// Reads the art of the components that are left out, so that no output can take its place.
    pub(crate) fn find_all_inputs(&self) {
        self.draw(self.left_out(), Purpose::Pictures, &mut Report::default());
    }

    fn draw<'a>(
        &self,
        components: impl Iterator<Item = &'a Component>,
        purpose: Purpose,
        report: &mut Report,
    ) -> Vec<Piece> {
        let sitting = Sitting {
            layout: self,
            purpose,
            insets: Mutex::default(),
            tally: AtomicU64::new(0),
        };
        let bleed = purpose.bleed(true).unwrap_or_default();
        let pieces = components.flat_map(|component| match component {
            Component::Board(board) => {
                vec![sitting.with_context(&[&board.name], |context| {
                    board.piece(context, bleed, report)
                })]
            }
            Component::Deck(deck) => sitting.with_context(&[], |context| {
                deck.pieces(context, purpose.bleed(false), report)
            }),
        });
        if sitting.saves_ink() {
            pieces.map(Piece::pale).collect()
        } else {
            pieces.collect()
        }
    }
}

impl Sitting<'_> {
    fn saves_ink(&self) -> bool {
        self.layout.print.ink == InkUse::Low && self.layout.shop.is_none()
    }

    /// `within` names the boards that are being drawn, the outermost first.
    fn with_context<T>(&self, within: &[&str], work: impl FnOnce(DrawContext) -> T) -> T {
        let boards = |name: &Located<String>, report: &mut Report| {
            self.inset(name, within, report)
                .map_err(|e| e.at(&name.place))
        };
        let Layout {
            reader,
            fonts,
            images,
            ..
        } = self.layout;
        let (saves_ink, embeds_pdf) = (self.saves_ink(), matches!(self.purpose, Purpose::Home));
        work(DrawContext {
            reader,
            fonts,
            images,
            boards: &boards,
            embeds_pdf,
            saves_ink,
            is_draft: self.layout.is_draft && !self.purpose.is_final(),
            minds_cut: !self.purpose.is_final() && !matches!(self.purpose, Purpose::Proof(_)),
            tally: &self.tally,
        })
    }

    fn inset(&self, name: &str, within: &[&str], report: &mut Report) -> Result<PlacedBoard> {
        let board = find_board(&self.layout.components, name)?;
        if within.contains(&name) {
            return Err(Diagnostic::error(
                Code::BoardCycle,
                format!("\"{name}\" is placed on itself"),
            )
            .note(format!("{} → {name}", within.join(" → ")))
            .hint("a board that extends another inherits its draw list; give it draw = []"));
        }
        limits::BOARDS_ON_BOARDS.check(within.len(), "this chain")?;
        let all = || self.insets.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(inset) = all().get(name) {
            return Ok(inset.clone());
        }
        let inset = self.with_context(&[within, &[name]].concat(), |context| {
            board.inset(context, report)
        })?;
        all().insert(name.to_owned(), inset.clone());
        Ok(inset)
    }
}
