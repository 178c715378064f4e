//! Decks of cards, and sets of tokens.

mod keys;

use std::sync::Arc;

pub(crate) use keys::{DeckKeys, card_sizes};

use super::board::refuse;
use super::component::Component;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::length::{Length, Size, parse_number, rounded};
use crate::base::limits;
use crate::base::parallel;
use crate::design::element::{DrawContext, Element, Surface};
use crate::geometry::plane::share_area;
use crate::input::table::{Record, Table};
use crate::input::template::{NoFields, NodeTemplate, Scope};
use crate::input::toml::{Entry, Node, Reader};
use crate::input::toml::{Notation, TextUse};
use crate::input::world::World;
use crate::model::frame::{Frame, Item};
use crate::model::outline::CutShape;
use crate::model::outline::Outline;
use crate::model::piece::Imposition;
use crate::model::piece::{DataRow, FaceArt, Piece, PieceKind};

const CARD_BLEED: Length = Length::from_mm(3.0);
const TOKEN_BLEED: Length = Length::from_mm(1.5);

pub(crate) struct Deck {
    pub name: Arc<str>,
    place: Place,
    pub kind: PieceKind,
    keys: DeckKeys,
    pub size: Size,
    contour: CutShape,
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
        kind: PieceKind,
        others: &[Component],
        reader: &Reader,
        world: &dyn World,
        report: &mut Report,
    ) -> Option<Deck> {
        let (keys, place): (DeckKeys, _) = (
            report.check_all(reader.read(&entry.node))?,
            entry.place.clone(),
        );
        // A board that is at fault has been reported, and is not among the others.
        let cut = keys.cut(kind, others);
        let cut = if report.has_errors()
            && keys.cell_of.is_some()
            && cut
                .as_ref()
                .is_err_and(|error| error.kind() == Code::UnknownName)
        {
            None
        } else {
            report.check(cut)
        };
        keys.front
            .iter()
            .chain(&keys.back)
            .for_each(|element| _ = report.check(super::board::check_in_cell(element)));
        let columns = keys.columns();
        let table = keys.table(&entry.node, &columns, &place, world, report);
        let (table, (contour, size)) = (report.check(table)?, cut?);
        let cards: Vec<Card> = (0..table.len())
            .filter_map(|row| report.check(keys.card(&table, row))?)
            .collect();
        for when in keys
            .front
            .iter()
            .chain(&keys.back)
            .filter_map(|element| element.when.as_ref())
        {
            if (0..table.len()).all(|row| when.holds(&table.row(row)).is_ok_and(|holds| !holds)) {
                report.add(
                    Diagnostic::warning(Code::NoMatch, "no row meets this condition")
                        .at(&when.place)
                        .hint("check its spelling against the data"),
                );
            }
        }
        if keys.data.is_some() {
            report.extend(table.doubts(cards.iter().map(|card| card.row), &columns));
        }
        let deck = Deck {
            name: entry.key.clone(),
            place,
            kind,
            keys,
            size,
            contour,
            table,
            cards,
        };
        report.check(
            limits::CARDS
                .check(deck.count(), &format!("\"{}\" with its copies", deck.name))
                .map_err(|e| e.at(&deck.place)),
        )?;
        if deck.cards.is_empty() && !report.has_errors() {
            report.add(
                Diagnostic::warning(Code::NoMatch, format!("\"{}\" has no pieces", deck.name))
                    .at(deck
                        .keys
                        .filter
                        .as_ref()
                        .map_or(&deck.place, |filter| &filter.place))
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
    pub fn pieces(
        &self,
        context: DrawContext,
        bleed: Option<Length>,
        report: &mut Report,
    ) -> Vec<Piece> {
        let usual = if self.kind == PieceKind::Card {
            CARD_BLEED
        } else {
            TOKEN_BLEED
        };
        let bleed = bleed
            .or(self.keys.bleed.map(|bleed| bleed.0))
            .unwrap_or(usual);
        let outline = Outline::new(self.contour, self.size);
        let surface = Surface {
            middle: outline.middle(),
            centers: self.kind == PieceKind::Token
                || !matches!(self.contour, CutShape::Rectangle { .. }),
            outline: (self.contour != CutShape::SQUARE)
                .then(|| outline.offset_path(Surface::KNIFE)),
            ..Surface::piece(self.size, bleed)
        };
        let [front, back] = [&self.keys.front, &self.keys.back]
            .map(|elements| Face::new(elements, context, &surface, report));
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
                row: Some(DataRow {
                    number: card.row + 1,
                    name: card.name.clone(),
                    place: record.place().clone(),
                }),
                imposition: if self.kind == PieceKind::Token {
                    Imposition::PackedTogether
                } else {
                    Imposition::Packed
                },
                outline: outline.clone(),
                folds: Default::default(),
                bleed,
                copies: card.copies,
                front: front.draw(&record, &mut own),
                back: (!self.keys.back.is_empty()).then(|| back.draw(&record, &mut own)),
                cells: None,
            };
            let named = |diagnostic: Diagnostic| match diagnostic.place() {
                Some(Place::Row { .. }) => diagnostic,
                _ if diagnostic.kind() == Code::UnknownField => diagnostic,
                _ => diagnostic.note(format!("on {subject}, from {}", record.place())),
            };
            (
                piece,
                own.into_vec().into_iter().map(named).collect::<Vec<_>>(),
            )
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
    fixed: Option<Arc<dyn FaceArt>>,
    context: DrawContext<'a>,
    surface: &'a Surface,
}

impl<'a> Face<'a> {
    fn new(
        elements: &'a [Element],
        context: DrawContext<'a>,
        surface: &'a Surface,
        report: &mut Report,
    ) -> Face<'a> {
        // One that differs from piece to piece may be all that tells them apart.
        let is_background =
            |element: &Element| element.is_backdrop() && element.is_fixed() && elements.len() > 1;
        let shown = elements
            .iter()
            .filter(|element| !(context.saves_ink && is_background(element)));
        let mut face = Face {
            elements: vec![],
            fixed: None,
            context,
            surface,
        };
        face.elements = shown
            .map(|element| {
                (
                    element,
                    element
                        .is_fixed()
                        .then(|| face.element(element, &NoFields, report)),
                )
            })
            .collect();
        if elements.iter().all(Element::is_fixed) {
            face.fixed = Some(face.draw(&NoFields, report));
        }
        face
    }

    fn element(&self, element: &Element, scope: &dyn Scope, report: &mut Report) -> Vec<Item> {
        let items = self.context.draw(element, self.surface, scope, report);
        if items
            .iter()
            .filter_map(Item::bounds)
            .any(|ink| !share_area(ink, self.surface.area))
        {
            let hint = format!(
                "the piece is {}; move the element onto it",
                Size::from_rect(self.surface.area)
            );
            report.add(
                Diagnostic::warning(
                    Code::OffPiece,
                    "this element, or a repeat of it, lies outside the piece",
                )
                .at(element.place())
                .hint(hint),
            );
        }
        // One item, as each card gets a copy of those that do not change.
        if items.len() > 1 {
            vec![Frame::new(items).group().into()]
        } else {
            items
        }
    }

    fn draw(&self, scope: &dyn Scope, report: &mut Report) -> Arc<dyn FaceArt> {
        let items = |(element, drawn): &(&Element, Option<Vec<Item>>)| {
            drawn
                .clone()
                .unwrap_or_else(|| self.element(element, scope, report))
        };
        self.fixed
            .clone()
            .unwrap_or_else(|| Arc::new(self.elements.iter().flat_map(items).collect::<Frame>()))
    }
}

impl DeckKeys {
    /// The columns that the deck's templates and conditions use.
    fn columns(&self) -> Vec<String> {
        let copies = self
            .copies
            .as_ref()
            .map(|copies| NodeTemplate::parse(copies, Notation::PLAIN));
        let mut names: Vec<&str> = self
            .front
            .iter()
            .chain(&self.back)
            .flat_map(Element::names)
            .collect();
        names.extend(self.filter.iter().flat_map(|filter| filter.names()));
        names.extend(self.name.iter().flat_map(|name| name.names()));
        names.extend(copies.iter().flat_map(NodeTemplate::names));
        names.sort();
        names.dedup();
        names.into_iter().map(String::from).collect()
    }

    fn table(
        &self,
        whole: &Node,
        columns: &[String],
        place: &Place,
        world: &dyn World,
        report: &mut Report,
    ) -> Result<Table> {
        let given: Vec<&Entry> = whole
            .entries()
            .iter()
            .filter(|entry| ["data", "cards", "combine", "count"].contains(&&*entry.key))
            .collect();
        if let [first, second, ..] = given[..] {
            return Err(Diagnostic::error(
                Code::ConflictingKeys,
                format!("{} and {} both give the rows", first.key, second.key),
            )
            .at(&second.place)
            .hint("keep one of the two; for several of each row, use copies"));
        }
        if self.data.is_none() {
            refuse(&self.sheet, "sheet", "needs data")?;
        }
        let table = match (&self.data, &self.cards, &self.combine) {
            (Some(path), _, _) => Table::load(path, self.sheet.as_ref(), columns, world, report),
            (_, Some(rows), _) => Table::inline(rows),
            (_, _, Some(lists)) => Table::combined(lists, &lists.place),
            _ => Table::counted(
                self.count.as_ref().map_or(1, |count| count.0 as usize),
                place,
            ),
        };
        table.map_err(|error| error.at(given.first().map_or(place, |entry| &entry.node.place)))
    }

    /// `None` if the row is filtered out or has no copies.
    fn card(&self, table: &Table, row: usize) -> Result<Option<Card>> {
        let record = table.row(row);
        if !self
            .filter
            .as_ref()
            .map_or(Ok(true), |filter| filter.holds(&record))?
        {
            return Ok(None);
        }
        let name = match &self.name {
            Some(name) => name.fill(&record, TextUse::Other)?.value,
            None => record.usual_name().unwrap_or_default().to_owned(),
        };
        let name = name
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .take(40)
            .collect();
        let copies = self
            .copies
            .as_ref()
            .map_or(Ok(1), |copies| copies_of(copies, &record))?;
        Ok((copies > 0).then_some(Card { row, name, copies }))
    }
}

fn copies_of(copies: &Node, record: &Record) -> Result<usize> {
    let filled = NodeTemplate::parse(copies, Notation::PLAIN).fill(record)?;
    let text = filled
        .scalar()
        .ok_or_else(|| filled.mismatch("a number, or a column such as \"{qty}\""))?;
    // A workbook may show 0 as nothing, or 2 as "2x".
    let column = copies.as_text().and_then(|template| {
        record
            .field(template.trim().strip_prefix('{')?.strip_suffix('}')?)
            .ok()
    });
    let text = column
        .and_then(|field| field.stored)
        .map_or(text, |count| rounded(count, 9).to_string());
    let text = text.trim();
    // "1,000" and "1.000" are a thousand in one country and one in another.
    let is_ambiguous = text
        .rsplit_once([',', '.'])
        .is_some_and(|(_, digits)| digits.len() == 3);
    match parse_number(text).filter(|_| !is_ambiguous && !text.contains('/')) {
        _ if text.is_empty() => Ok(1),
        Some(count) if count.fract() == 0.0 && (0.0..=limits::COPIES as f64).contains(&count) => {
            Ok(count as usize)
        }
        _ => Err(Diagnostic::error(Code::BadCopies, format!("\"{text}\" is not a number of copies"))
            .at(&filled.place)
            .hint("write a whole number from 0 to 10000 in plain digits; blank is one. A column goes in braces: \"{qty}\"")),
    }
}
