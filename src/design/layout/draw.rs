//! From a layout's components to pieces.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::loaded::Layout;
use super::purpose::Purpose;
use super::text_remarks::remark_on_text;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, Severity};
use crate::base::limits;
use crate::design::board::Board;
use crate::design::component::{Component, find_board};
use crate::design::cut_lines::report_text_in_holes;
use crate::design::deck::{CardNumber, Deck, FaceBoxes};
use crate::design::element::{DrawContext, PlacedBoard};
use crate::input::toml::Located;
use crate::model::draft::drafts;
use crate::model::piece::Piece;
use crate::model::settings::{Backs, InkUse};

/// The pieces of the chosen components, in the order of the file.
pub(crate) fn draw_pieces(layout: &Layout, purpose: Purpose, report: &mut Report) -> Vec<Piece> {
    if layout.is_draft && purpose.is_print_run() {
        report.add(idle_draft_flag());
    }

    let drawer = ComponentDrawer::new(layout, purpose);
    let mut pieces = drawer.draw_chosen(report);

    if drawer.saves_ink {
        let in_full_ink = ComponentDrawer {
            saves_ink: false,
            ..ComponentDrawer::new(layout, purpose)
        };
        // What is wrong with the pieces has been reported, unless it is in a background.
        let originals = in_full_ink.draw_chosen(&mut Report::default());
        pieces = drafts(pieces, &originals);
    }
    if layout.print.backs == Backs::None {
        for piece in &mut pieces {
            piece.back = None;
        }
    }

    remark_on_text(layout, report);
    pieces
}

/// Where the elements lie on one `card` of a `deck` of the layout.
pub(crate) fn element_boxes(layout: &Layout, deck: &Deck, card: CardNumber) -> Vec<FaceBoxes> {
    let drawer = ComponentDrawer::new(layout, Purpose::Pictures);
    drawer.with_context(&[], |context| deck.element_boxes(card, context))
}

/// The names of the boards that are placed anywhere on `component`. Only drawing tells, as such a
/// name may come from data.
pub(crate) fn boards_shown_on(component: &Component, layout: &Layout) -> Vec<String> {
    let drawer = ComponentDrawer::new(layout, Purpose::Pictures);
    drawer.draw(component, &mut Report::default());
    drawer.lock_placed_boards().keys().cloned().collect()
}

/// Draws the components that are left out. That makes their art one of the layout's inputs.
pub(super) fn draw_left_out(layout: &Layout) {
    let drawer = ComponentDrawer::new(layout, Purpose::Pictures);
    let mut ignored = Report::default();

    for component in layout.unbuilt() {
        drawer.draw(component, &mut ignored);
    }
}

/// Tells each box how many cards it holds of a deck whose text goes on from card to card. Only
/// drawing that deck shows it.
pub(super) fn count_continued_cards(layout: &mut Layout) {
    let is_held = |name: &Arc<str>| {
        let mut cartons = layout.components.iter().filter_map(Component::as_carton);
        cartons.any(|carton| carton.stacks.iter().any(|stack| stack.deck == *name))
    };

    let drawer = ComponentDrawer::new(layout, Purpose::Pictures);
    let mut counts = HashMap::new();
    for component in &layout.components {
        if component
            .as_deck()
            .is_some_and(|deck| is_held(&deck.name) && deck.may_continue(&layout.parts))
        {
            // What is wrong with the deck is reported when it is built.
            let pieces = drawer.draw(component, &mut Report::default());
            counts.insert(
                component.name().clone(),
                pieces.iter().map(|piece| piece.copies).sum(),
            );
        }
    }

    for component in &mut layout.components {
        if let Component::Carton(carton) = component {
            for stack in &mut carton.stacks {
                stack.count = counts.get(&stack.deck).copied().unwrap_or(stack.count);
            }
        }
    }
}

/// Draws components of one layout for one purpose, and holds what they share.
struct ComponentDrawer<'a> {
    layout: &'a Layout,
    purpose: Purpose<'a>,
    /// Whether backgrounds are left out.
    saves_ink: bool,
    /// The boards that have been drawn for placing on other pieces, by name.
    placed_boards: Mutex<HashMap<String, PlacedBoard>>,
    /// The shapes, texts and pictures that elements have drawn so far.
    item_count: AtomicU64,
    has_cuts_or_folds: AtomicBool,
}

impl<'a> ComponentDrawer<'a> {
    fn new(layout: &'a Layout, purpose: Purpose<'a>) -> ComponentDrawer<'a> {
        ComponentDrawer {
            layout,
            purpose,
            saves_ink: layout.print.ink == InkUse::Low && layout.shop.is_none(),
            placed_boards: Mutex::default(),
            item_count: AtomicU64::new(0),
            has_cuts_or_folds: AtomicBool::new(false),
        }
    }

    fn draw_chosen(&self, report: &mut Report) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for component in self.layout.chosen() {
            pieces.extend(report.locating(
                |whereabouts| whereabouts.name_piece(component.name(), None),
                |report| self.draw(component, report),
            ));
        }
        pieces
    }

    fn draw(&self, component: &Component, report: &mut Report) -> Vec<Piece> {
        match component {
            Component::Board(board) => vec![self.draw_board(board, report)],
            Component::Deck(deck) => self.with_context(&[], |context| {
                deck.pieces(context, self.purpose.deck_bleed(deck.size), report)
            }),
            Component::Carton(carton) => self.with_context(&[], |context| {
                let print = &self.layout.print;
                let sheets = self.purpose.is_on_sheets(print).then_some(print);
                carton.pieces(
                    context,
                    self.purpose.deck_bleed(carton.size()),
                    sheets,
                    report,
                )
            }),
        }
    }

    fn draw_board(&self, board: &Board, report: &mut Report) -> Piece {
        let mut piece = self.with_context(&[&board.name], |context| {
            board.piece(context, self.purpose.board_bleed(), report)
        });

        if let Some(name) = board.back_name() {
            let outcome = self.draw_back(name, &mut piece, report);
            report.check(outcome.map_err(|error| error.at(&name.place)));
        }
        if !self.purpose.has_preflight() {
            report_text_in_holes(&piece, report);
        }
        piece
    }

    /// Gives `front` the board called `name` as its back.
    fn draw_back(&self, name: &str, front: &mut Piece, report: &mut Report) -> Result<()> {
        let back = find_board(&self.layout.components, name)?;
        if back.is_printed().is_none()
            && self.layout.is_chosen(name)
            && back.name != front.component
        {
            report.add(printed_twice(back, front));
        }
        self.with_context(&[name], |context| back.paint_behind(front, context, report))
    }

    /// Calls `draw` with all that elements need. `enclosing` names the boards that are being
    /// drawn, the outermost first.
    fn with_context<T>(&self, enclosing: &[&str], draw: impl FnOnce(DrawContext) -> T) -> T {
        let boards = |name: &Located<String>, report: &mut Report| {
            self.placed_board(name, enclosing, report)
                .map_err(|error| error.at(&name.place))
        };

        draw(DrawContext {
            reader: &self.layout.reader,
            fonts: &self.layout.fonts,
            images: &self.layout.images,
            tables: &self.layout.tables,
            boards: &boards,
            parts: &self.layout.parts,
            continuation: None,
            is_in_icon: false,
            // A draft is recoloured, which a copy of a page cannot be.
            embeds_pdf: self.purpose.embeds_pdf() && !self.saves_ink,
            saves_ink: self.saves_ink,
            marked_flaws: self.marked_flaws(),
            warns_of_cut_text: !self.purpose.has_preflight(),
            drawn_count: &self.item_count,
            has_cuts_or_folds: &self.has_cuts_or_folds,
        })
    }

    fn marked_flaws(&self) -> Option<Severity> {
        if self.layout.is_draft && !self.purpose.is_print_run() {
            return Some(Severity::Warning);
        }
        self.layout.marks_errors.then_some(Severity::Error)
    }

    /// The board called `name`, drawn once for all the pieces that it is placed on.
    fn placed_board(
        &self,
        name: &str,
        enclosing: &[&str],
        report: &mut Report,
    ) -> Result<PlacedBoard> {
        let board = find_board(&self.layout.components, name)?;
        if enclosing.contains(&name) {
            return Err(placed_on_itself(name, enclosing));
        }
        limits::BOARDS_ON_BOARDS.check(enclosing.len(), "this chain")?;

        if let Some(placed) = self.lock_placed_boards().get(name) {
            return Ok(placed.clone());
        }

        // The lock is not held meanwhile, as this board may place others.
        let chain = [enclosing, &[name]].concat();
        let placed = self.with_context(&chain, |context| board.placed(context, report))?;

        self.lock_placed_boards()
            .insert(name.to_owned(), placed.clone());
        Ok(placed)
    }

    fn lock_placed_boards(&self) -> MutexGuard<'_, HashMap<String, PlacedBoard>> {
        self.placed_boards
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

fn idle_draft_flag() -> Diagnostic {
    let message = "--draft changes nothing in the files for a shop";
    Diagnostic::warning(Code::IdleFlag, message)
        .hint("leave it out, or add --proof to look at unfinished pieces")
}

fn printed_twice(back: &Board, front: &Piece) -> Diagnostic {
    let message = format!(
        "\"{}\" is printed on the back of \"{}\", and again as a board of its own",
        back.name, front.component
    );
    Diagnostic::advice(Code::SeparateBack, message)
        .at(&back.place)
        .hint("give it print = false, or print = true if that is meant")
}

fn placed_on_itself(name: &str, enclosing: &[&str]) -> Diagnostic {
    Diagnostic::error(Code::BoardCycle, format!("\"{name}\" is placed on itself"))
        .note(format!("{} → {name}", enclosing.join(" → ")))
        .hint("a board that extends another inherits its draw list; give it draw = []")
}
