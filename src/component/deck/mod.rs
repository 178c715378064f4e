//! Decks of cards, and sets of tokens.

mod keys;

use std::sync::Arc;

pub(crate) use keys::{DeckKeys, card_sizes};

use super::Component;
use super::board::refuse;
use crate::data::{Record, Table};
use crate::diag::{Diagnostic, Place, Report, Result};
use crate::element::{Element, Studio, Surface};
use crate::files::Files;
use crate::frame::{Frame, Item, meet};
use crate::length::{Length, Size, parse_number, rounded};
use crate::limits;
use crate::parallel;
use crate::piece::{Art, Contour, Kind, Piece, Row};
use crate::read::{Context, Entry, Node};
use crate::template::{self, Nothing, Role, Scope};

const CARD_BLEED: Length = Length::from_mm(3.0);
const TOKEN_BLEED: Length = Length::from_mm(1.5);

pub(crate) struct Deck {
    pub name: Arc<str>,
    place: Place,
    pub kind: Kind,
    keys: DeckKeys,
    pub size: Size,
    contour: Contour,
    table: Table,
    cards: Vec<Card>,
}

/// A row that is printed.
struct Card {
    row: usize,
    name: String,
    copies: usize,
}

impl Deck {
    /// `others` holds the layout's boards.
    pub fn read(
        entry: &Entry,
        kind: Kind,
        others: &[Component],
        context: &Context,
        files: &Files,
        report: &mut Report,
    ) -> Option<Deck> {
        let (keys, place): (DeckKeys, _) = (context.decode_all(&entry.node, report)?, entry.place.clone());
        // A board that is at fault has been reported, and is not among the others.
        let cut = keys.cut(kind, others);
        let cut = if report.has_errors()
            && keys.cell_of.is_some()
            && cut.as_ref().is_err_and(|error| error.code() == "unknown-name")
        {
            None
        } else {
            report.check(cut)
        };
        keys.front
            .iter()
            .chain(&keys.back)
            .for_each(|element| _ = report.check(super::board::check_in_cell(element)));
        let columns = template::names(&entry.node, &context.styles);
        let table = keys.table(&entry.node, &columns, &place, files, report);
        let (table, (contour, size)) = (report.check(table)?, cut?);
        let cards: Vec<Card> =
            (0..table.len()).filter_map(|row| report.check(keys.card(&table, row))?).collect();
        for when in keys.front.iter().chain(&keys.back).filter_map(|element| element.when.as_ref()) {
            if (0..table.len()).all(|row| when.holds(&table.row(row)).is_ok_and(|holds| !holds)) {
                report.add(
                    Diagnostic::warning("no-match", "no row meets this condition")
                        .at(&when.place)
                        .hint("check its spelling against the data"),
                );
            }
        }
        if keys.data.is_some() {
            report.extend(table.doubts(cards.iter().map(|card| card.row), &columns));
        }
        let deck = Deck { name: entry.key.clone(), place, kind, keys, size, contour, table, cards };
        report.check(
            limits::CARDS
                .check(deck.count(), &format!("\"{}\" with its copies", deck.name))
                .map_err(|e| e.at(&deck.place)),
        )?;
        if deck.cards.is_empty() && !report.has_errors() {
            report.add(
                Diagnostic::warning("no-match", format!("\"{}\" has no pieces", deck.name))
                    .at(deck.keys.filter.as_ref().map_or(&deck.place, |filter| &filter.place))
                    .hint("check its rows, its filter and its copies"),
            );
        }
        Some(deck)
    }

    /// Pieces, with their copies.
    pub fn count(&self) -> usize {
        self.cards.iter().map(|card| card.copies).sum()
    }

    /// With `bleed` in place of the layout's, if there is one.
    pub fn pieces(&self, studio: Studio, bleed: Option<Length>, report: &mut Report) -> Vec<Piece> {
        let usual = if self.kind == Kind::Card { CARD_BLEED } else { TOKEN_BLEED };
        let bleed = bleed.or(self.keys.bleed.map(|bleed| bleed.0)).unwrap_or(usual);
        let surface = Surface {
            middle: self.contour.middle(self.size),
            centers: self.kind == Kind::Token || !matches!(self.contour, Contour::Rectangle { .. }),
            outline: (self.contour != Contour::SQUARE).then(|| self.contour.path(self.size, Surface::KNIFE)),
            ..Surface::piece(self.size, bleed)
        };
        let [front, back] =
            [&self.keys.front, &self.keys.back].map(|elements| Face::new(elements, studio, &surface, report));
        let piece = |card: &Card| {
            let noun = self.kind.noun();
            let subject = if card.name.is_empty() {
                format!("{noun} {}", card.row + 1)
            } else {
                format!("{noun} \"{}\"", card.name)
            };
            let (mut record, mut own) = (self.table.row(card.row), Report::default());
            record.name = Some(&subject);
            let piece = Piece {
                component: self.name.clone(),
                place: self.place.clone(),
                kind: self.kind,
                row: Some(Row {
                    number: card.row + 1,
                    name: card.name.clone(),
                    place: record.place().clone(),
                }),
                size: self.size,
                contour: self.contour,
                folds: Default::default(),
                bleed,
                copies: card.copies,
                front: front.draw(&record, &mut own),
                back: (!self.keys.back.is_empty()).then(|| back.draw(&record, &mut own)),
                atlas: None,
            };
            let named = |diagnostic: Diagnostic| match diagnostic.place() {
                Some(Place::Row { .. }) => diagnostic,
                _ if diagnostic.code() == "unknown-field" => diagnostic,
                _ => diagnostic.note(format!("on {subject}, from {}", record.place())),
            };
            (piece, own.into_vec().into_iter().map(named).collect::<Vec<_>>())
        };
        let (pieces, diagnostics): (Vec<Piece>, Vec<Vec<Diagnostic>>) =
            parallel::map(&self.cards, piece).into_iter().unzip();
        report.extend(diagnostics.into_iter().flatten());
        pieces
    }
}

/// One side's elements, with those that are the same on every card drawn already.
struct Face<'a> {
    elements: Vec<(&'a Element, Option<Vec<Item>>)>,
    /// The whole face, if every card has the same.
    fixed: Option<Arc<dyn Art>>,
    studio: Studio<'a>,
    surface: &'a Surface,
}

impl<'a> Face<'a> {
    fn new(
        elements: &'a [Element],
        studio: Studio<'a>,
        surface: &'a Surface,
        report: &mut Report,
    ) -> Face<'a> {
        // One that differs from piece to piece may be all that tells them apart.
        let is_background =
            |element: &Element| element.is_backdrop() && element.is_fixed() && elements.len() > 1;
        let shown = elements.iter().filter(|element| !(studio.saves_ink && is_background(element)));
        let mut face = Face { elements: vec![], fixed: None, studio, surface };
        face.elements = shown
            .map(|element| (element, element.is_fixed().then(|| face.element(element, &Nothing, report))))
            .collect();
        if elements.iter().all(Element::is_fixed) {
            face.fixed = Some(face.draw(&Nothing, report));
        }
        face
    }

    fn element(&self, element: &Element, scope: &dyn Scope, report: &mut Report) -> Vec<Item> {
        let items = self.studio.draw(element, self.surface, scope, report);
        if items.iter().filter_map(Item::bounds).any(|ink| !meet(ink, self.surface.area)) {
            let hint = format!("the piece is {}; move the element onto it", Size::of(self.surface.area));
            report.add(
                Diagnostic::warning("off-piece", "this element, or a repeat of it, lies outside the piece")
                    .at(element.place())
                    .hint(hint),
            );
        }
        // One item, as each card gets a copy of those that do not change.
        if items.len() > 1 { vec![Frame::new(items).group().into()] } else { items }
    }

    fn draw(&self, scope: &dyn Scope, report: &mut Report) -> Arc<dyn Art> {
        let items = |(element, drawn): &(&Element, Option<Vec<Item>>)| {
            drawn.clone().unwrap_or_else(|| self.element(element, scope, report))
        };
        self.fixed
            .clone()
            .unwrap_or_else(|| Arc::new(self.elements.iter().flat_map(items).collect::<Frame>()))
    }
}

impl DeckKeys {
    fn table(
        &self,
        whole: &Node,
        columns: &[String],
        place: &Place,
        files: &Files,
        report: &mut Report,
    ) -> Result<Table> {
        let given: Vec<&Entry> = whole
            .entries()
            .iter()
            .filter(|entry| ["data", "cards", "combine", "count"].contains(&&*entry.key))
            .collect();
        if let [first, second, ..] = given[..] {
            return Err(Diagnostic::error(
                "conflicting-keys",
                format!("{} and {} both give the rows", first.key, second.key),
            )
            .at(&second.place)
            .hint("keep one of the two; for several of each row, use copies"));
        }
        if self.data.is_none() {
            refuse(&self.sheet, "sheet", "needs data")?;
        }
        let table = match (&self.data, &self.cards, &self.combine) {
            (Some(path), _, _) => Table::load(path, self.sheet.as_ref(), columns, files, report),
            (_, Some(rows), _) => Table::inline(rows),
            (_, _, Some(lists)) => Table::combined(lists, &lists.place),
            _ => Table::counted(self.count.as_ref().map_or(1, |count| count.0 as usize), place),
        };
        table.map_err(|error| error.at(given.first().map_or(place, |entry| &entry.node.place)))
    }

    /// `None` if the row is filtered out or has no copies.
    fn card(&self, table: &Table, row: usize) -> Result<Option<Card>> {
        let record = table.row(row);
        if !self.filter.as_ref().map_or(Ok(true), |filter| filter.holds(&record))? {
            return Ok(None);
        }
        let name = match &self.name {
            Some(name) => {
                template::fill(name, &record, Role::Other).map_err(|error| error.at(&name.place))?.text
            }
            None => record.usual_name().unwrap_or_default().to_owned(),
        };
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(40).collect();
        let copies = self.copies.as_ref().map_or(Ok(1), |copies| copies_of(copies, &record))?;
        Ok((copies > 0).then_some(Card { row, name, copies }))
    }
}

fn copies_of(copies: &Node, record: &Record) -> Result<usize> {
    let filled = template::expand(copies, record)?;
    let text = filled.scalar().ok_or_else(|| filled.mismatch("a number, or a column such as \"{qty}\""))?;
    // A workbook may show 0 as nothing, or 2 as "2x".
    let column = copies
        .as_text()
        .and_then(|template| record.field(template.trim().strip_prefix('{')?.strip_suffix('}')?).ok());
    let text = column.and_then(|field| field.stored).map_or(text, |count| rounded(count, 9).to_string());
    let text = text.trim();
    // "1,000" and "1.000" are a thousand in one country and one in another.
    let is_ambiguous = text.rsplit_once([',', '.']).is_some_and(|(_, digits)| digits.len() == 3);
    match parse_number(text).filter(|_| !is_ambiguous && !text.contains('/')) {
        _ if text.is_empty() => Ok(1),
        Some(count) if count.fract() == 0.0 && (0.0..=limits::COPIES as f64).contains(&count) => {
            Ok(count as usize)
        }
        _ => Err(Diagnostic::error("bad-copies", format!("\"{text}\" is not a number of copies"))
            .at(&filled.place)
            .hint("write a whole number from 0 to 10000 in plain digits; blank is one. A column goes in braces: \"{qty}\"")),
    }
}
