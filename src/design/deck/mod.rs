//! Decks of cards, and sets of tokens: a piece for each row of a table.

mod boxes;
mod card;
mod compute;
mod copies;
mod cut;
mod design;
mod face;
pub(crate) mod finished;
mod forms;
mod free_shape;
mod keys;
mod paging;
mod pick;
mod rows;
mod shape_drawing;
mod shape_key;
mod sizes;
mod source;
mod standee;
mod tally;

use std::sync::Arc;

pub(crate) use boxes::{CardNumber, FaceBoxes};
pub(crate) use card::short_name;
pub(crate) use cut::FindBoard;
pub(crate) use keys::DeckKeys;
pub(crate) use pick::Pick;
pub(crate) use sizes::{POKER, PieceSize, card_sizes, named_sizes};
pub(crate) use source::DataSource;
pub(crate) use tally::Tally;

use self::boxes::boxes_on_card;
use self::card::Card;
use self::design::{Assembled, Design};
use self::face::FacePainter;
use self::finished::{Decision, Finished};
use self::forms::{FormReader, Forms};
use self::paging::CardPainter;
use self::rows::{Rows, load_table, rows_hidden_for_one_run};
use crate::artwork::ImageCache;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::{limits, parallel};
use crate::design::caption::read_caption;
use crate::design::cut_lines::report_text_in_holes;
use crate::design::element::{DrawContext, Element, Parts};
use crate::design::sources::Sources;
use crate::input::table::Table;
use crate::input::template::{Template, TextUse};
use crate::input::toml::Entry;
use crate::model::piece::{Caption, DataRow, Imposition, Piece, PieceKind, name_of_card};
use crate::model::side::Side;

const CARD_BLEED: Length = Length::from_mm(3.0);
const TOKEN_BLEED: Length = Length::from_mm(1.5);

/// Cards or tokens, with their data.
pub(crate) struct Deck {
    pub name: Arc<str>,
    pub kind: PieceKind,
    /// The size of one piece, as cut. If they differ, it holds any of them.
    pub size: Size,
    forms: Forms,
    caption: Option<Arc<Caption>>,
    keys: DeckKeys,
    rows: Rows,
    finished: Option<Finished>,
    hidden_rows: Vec<DataRow>,
    /// Whether `--cards` has chosen among its rows.
    pub is_picked: bool,
    /// Where its name is written.
    place: Place,
}

/// The pieces of one row, with the problems that were found in drawing them.
struct DrawnRow {
    pieces: Vec<Piece>,
    diagnostics: Vec<Diagnostic>,
}

impl Deck {
    /// Reads a `[deck.NAME]` or `[tokens.NAME]` table, and its data.
    pub fn read(
        entry: &Entry,
        kind: PieceKind,
        boards: &(impl FindBoard + ?Sized),
        sources: Sources,
        report: &mut Report,
    ) -> Option<Deck> {
        let keys: DeckKeys = report.check_all(sources.reader.read(&entry.node))?;

        // Each of these is tried before any may fail, so that one run finds all their mistakes.
        let caption = read_caption(keys.caption.as_ref(), report);
        let caption = report.check(caption).flatten();
        let form_reader = FormReader {
            keys: &keys,
            kind,
            sources,
        };
        let forms = form_reader.shared(boards, report);
        for element in keys.elements() {
            report.check(element.check_in_cell());
        }
        let face_size = forms.as_ref().map_or(POKER, Forms::face_size);
        let table = load_table(entry, &keys, face_size, sources, report);
        let (table, finished) = report.check(table)?;
        let mut forms = forms?;
        let hidden_rows = rows_hidden_for_one_run(entry, &table, &keys);
        let rows = Rows::select(table, &keys, kind, sources.parts, report);
        if let Some(shape) = keys.shape.as_ref().filter(|shape| shape.differs_by_row()) {
            forms = form_reader.by_row(shape, &rows, report)?;
        }

        let deck = Deck {
            name: entry.key.clone(),
            kind,
            size: forms.size(),
            forms,
            finished,
            hidden_rows,
            is_picked: false,
            caption,
            rows,
            keys,
            place: entry.place.clone(),
        };

        report.check(deck.check_limit(deck.count()))?;
        if deck.rows.cards.is_empty() && !report.has_errors() {
            report.add(deck.has_no_pieces());
        }
        Some(deck)
    }

    /// How many pieces it has, with their copies. A row whose text goes on to further cards counts
    /// as one.
    pub fn count(&self) -> usize {
        self.rows.cards.iter().map(|card| card.copies).sum()
    }

    /// Whether the text of a row may go on to further cards.
    pub fn may_continue(&self, parts: &Parts) -> bool {
        self.keys
            .elements()
            .any(|element| element.needs(parts).continues)
    }

    /// The name of a file that `template` gives for each piece whose data can fill it in.
    pub fn file_names(&self, template: &Template) -> impl Iterator<Item = String> {
        self.rows.cards.iter().filter_map(move |card| {
            let record = self.rows.table.row(card.row);
            Some(template.fill(&record, TextUse::FileName).ok()?.value)
        })
    }

    /// The name of each row that is printed.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.rows.cards.iter().map(|card| card.name.as_str())
    }

    pub fn table(&self) -> &Table {
        &self.rows.table
    }

    /// Whether `pick` asks for any row that is printed.
    pub fn has(&self, pick: &Pick) -> bool {
        self.rows.cards.iter().any(|card| pick.includes(card))
    }

    /// Hides the rows that none of `picks` asks for.
    pub fn keep_only(&mut self, picks: &[Pick]) {
        let Rows { table, cards } = &mut self.rows;
        let unwanted = cards.extract_if(.., |card| !picks.iter().any(|pick| pick.includes(card)));
        self.hidden_rows.extend(unwanted.map(|card| DataRow {
            number: card.row + 1,
            place: table.row(card.row).place().clone(),
            name: card.name,
        }));
        self.is_picked = true;
    }

    /// How many pieces have each combination of values in `columns`.
    pub fn tally(&self, columns: &[String]) -> Result<Vec<Tally>> {
        tally::tally(&self.rows, columns)
    }

    /// What was guessed about its finished pictures, if it is made of such.
    pub fn decisions(&self, images: &ImageCache) -> Vec<Decision> {
        let rows: Vec<usize> = self.rows.cards.iter().map(|card| card.row).collect();
        self.finished
            .as_ref()
            .map(|finished| finished.decisions(&rows, self.forms.face_size(), images))
            .unwrap_or_default()
    }

    /// The rows that `--cards`, or a `filter` on the command line, leaves out.
    pub fn hidden_rows(&self) -> &[DataRow] {
        &self.hidden_rows
    }

    /// Draws the pieces of each row that is printed. A `bleed` takes the place of the layout's.
    pub fn pieces(
        &self,
        context: DrawContext,
        bleed: Option<Length>,
        report: &mut Report,
    ) -> Vec<Piece> {
        let bleed = bleed.unwrap_or(self.layout_bleed());
        let forms = self.forms.list.iter();
        let designs: Vec<Design> = forms
            .map(|form| Design::new(form, &self.keys, self.kind, bleed))
            .collect();
        let painters: Vec<CardPainter> = designs
            .iter()
            .map(|design| self.painter(design, context, report))
            .collect();

        let draw = |card: &Card| {
            let form = self.forms.position_for(card.row);
            self.draw_row(card, &designs[form], &painters[form], context)
        };
        let mut pieces = Vec::with_capacity(self.rows.cards.len());
        for drawn in parallel::map(&self.rows.cards, draw) {
            pieces.extend(drawn.pieces);
            report.extend(drawn.diagnostics);
        }

        // Text that goes on to further cards has made more of them.
        report.check(self.check_limit(pieces.iter().map(|piece| piece.copies).sum()));
        pieces
    }

    /// The size of the face that its elements are placed on.
    pub fn face_size(&self) -> Size {
        self.forms.face_size()
    }

    /// Whether both faces of a piece are printed on one side, to be folded.
    pub fn has_standees(&self) -> bool {
        self.forms.list.iter().any(|form| form.standee.is_some())
    }

    /// Where the elements lie on one of the cards of a row.
    pub fn element_boxes(&self, card: CardNumber, context: DrawContext) -> Vec<FaceBoxes> {
        let form = &self.forms.list[self.forms.position_for(card.row)];
        let design = Design::new(form, &self.keys, self.kind, Length::ZERO);
        boxes_on_card(card, &self.keys, &design, &self.rows.table, context)
    }

    /// A standee with no back of its own shows its front on both sides.
    fn painter<'a>(
        &'a self,
        design: &'a Design,
        context: DrawContext<'a>,
        report: &mut Report,
    ) -> CardPainter<'a> {
        let DeckKeys { front, back, .. } = &self.keys;
        let is_standee = design.form.standee.is_some();
        let has_pictured_back = self.finished.as_ref().is_some_and(Finished::has_backs);
        let back = if back.is_empty() && !has_pictured_back {
            is_standee.then_some((front, Side::Front))
        } else {
            Some((back, Side::Back))
        };

        let mut painter = |(elements, side): (&'a Vec<Element>, Side), ground| {
            let pictures = self
                .finished
                .as_ref()
                .and_then(|finished| finished.pictures(side, elements, context.parts));
            FacePainter::new(elements, &self.rows.table, context, ground, report).over(pictures)
        };
        CardPainter {
            front: painter((front, Side::Front), &design.front),
            back: back.map(|back| painter(back, &design.back)),
        }
    }

    /// Rows are drawn on several threads, so each has a report of its own.
    fn draw_row(
        &self,
        card: &Card,
        design: &Design,
        painter: &CardPainter,
        context: DrawContext,
    ) -> DrawnRow {
        let subject = self.subject(card);
        let mut record = self.rows.table.row(card.row);
        record.name = Some(&subject);

        let mut report = Report::default();
        let cards = painter.draw_row(record, &mut report);
        let page_count = cards.len();

        let mut pieces = Vec::with_capacity(page_count);
        for (index, faces) in cards.into_iter().enumerate() {
            let Assembled { front, back, lines } = design.assemble(faces, &self.place, &mut report);
            pieces.push(Piece {
                component: self.name.clone(),
                place: self.place.clone(),
                caption: self.caption.clone(),
                kind: self.kind,
                row: Some(DataRow {
                    number: card.row + 1,
                    name: name_of_card(&card.name, index + 1, page_count),
                    place: record.place().clone(),
                }),
                imposition: self.imposition(),
                outline: design.form.cutout().outline.clone(),
                lines,
                panels: Default::default(),
                assembly: None,
                bleed: design.bleed,
                copies: card.copies,
                front,
                back,
                cells: None,
            });
        }

        for piece in pieces.iter().filter(|_| context.warns_of_cut_text) {
            report_text_in_holes(piece, &mut report);
        }

        let on_card = |mut diagnostic: Diagnostic| {
            let whereabouts = diagnostic.whereabouts_mut();
            whereabouts.name_piece(&self.name, Some(card.row + 1));
            name_the_card(diagnostic, &subject, record.place())
        };
        let diagnostics = report.into_vec().into_iter().map(on_card).collect();
        DrawnRow {
            pieces,
            diagnostics,
        }
    }

    /// What messages call a card, such as `card "Imp"` or `token 3`.
    fn subject(&self, card: &Card) -> String {
        let noun = self.kind.noun();
        if card.name.is_empty() {
            format!("{noun} {}", card.row + 1)
        } else {
            format!("{noun} \"{}\"", card.name)
        }
    }

    /// The bleed that the layout gives, or else the usual one for such pieces.
    fn layout_bleed(&self) -> Length {
        match self.keys.bleed {
            Some(bleed) => bleed.length(),
            None if self.kind == PieceKind::Card => CARD_BLEED,
            None => TOKEN_BLEED,
        }
    }

    fn imposition(&self) -> Imposition {
        if self.kind == PieceKind::Token {
            Imposition::PackedTogether
        } else {
            Imposition::Packed
        }
    }

    fn check_limit(&self, count: usize) -> Result<()> {
        let subject = format!("\"{}\" with its copies", self.name);
        limits::CARDS
            .check(count, &subject)
            .map_err(|error| error.at(&self.place))
    }

    fn has_no_pieces(&self) -> Diagnostic {
        let likely_cause = match &self.keys.filter {
            Some(filter) => &filter.place,
            None => &self.place,
        };

        Diagnostic::warning(Code::NoMatch, format!("\"{}\" has no pieces", self.name))
            .at(likely_cause)
            .hint("check its rows, its filter and its copies")
    }
}

/// Adds a note on the card that a problem was found on, where that tells something.
fn name_the_card(diagnostic: Diagnostic, subject: &str, row: &Place) -> Diagnostic {
    // Cards that are written in the layout may share a line, so only a line of a file tells which.
    let points_at_row = matches!(diagnostic.place(), Some(Place::Row { .. }));
    let has_own_line = matches!(row, Place::Row { .. });
    let is_named = (points_at_row && has_own_line) || diagnostic.message().contains(subject);
    let is_on_every_card = diagnostic.kind() == Code::UnknownField;

    if is_named || is_on_every_card {
        return diagnostic;
    }
    diagnostic.note(format!("on {subject}, from {row}"))
}
