//! The forms that a deck's pieces have: one for all, or one for each way that rows fill in `shape`.

use std::collections::HashMap;

use kurbo::Rect;

use super::cut::{Cut, FindBoard, refuse_keys_of_other_shapes};
use super::keys::DeckKeys;
use super::rows::Rows;
use super::shape_key::{PieceShape, ShapeKey};
use super::sizes::POKER;
use super::standee::Standee;
use crate::base::diagnostics::{Code, Error, Report, Result};
use crate::base::length::Size;
use crate::base::limits;
use crate::design::cutout::Cutout;
use crate::design::misplaced::refuse_if_given;
use crate::design::sources::Sources;
use crate::input::template::NoFields;
use crate::input::toml::{Located, Node};
use crate::model::piece::PieceKind;

/// How some of a deck's pieces are cut.
pub(super) struct Form {
    /// The cut round one face.
    pub face: Cutout,
    /// Where on the front the page lies of the drawing that gives the shape, if one does.
    pub page: Option<Rect>,
    pub standee: Option<Standee>,
}

impl Form {
    /// The cut round the whole piece.
    pub fn cutout(&self) -> &Cutout {
        self.standee
            .as_ref()
            .map_or(&self.face, |standee| &standee.cutout)
    }
}

/// All the forms of one deck.
#[derive(Default)]
pub(super) struct Forms {
    pub list: Vec<Form>,
    /// The position in that list of each row's form, by the row's position. Any other has the first.
    by_row: HashMap<usize, usize>,
}

impl Forms {
    pub fn position_for(&self, row: usize) -> usize {
        self.by_row.get(&row).copied().unwrap_or_default()
    }

    /// The size of one face of its pieces. Where that is up to the rows, it is a poker card's.
    pub fn face_size(&self) -> Size {
        self.list
            .first()
            .filter(|_| self.by_row.is_empty())
            .map_or(POKER, |form| form.face.size())
    }

    /// The smallest size that holds any of its pieces.
    pub fn size(&self) -> Size {
        let boxes = self.list.iter().map(|form| form.cutout().size().rect());
        Size::from_rect(boxes.fold(Rect::ZERO, |a, b| a.union(b)))
    }
}

/// Works out the forms of one deck.
pub(super) struct FormReader<'a> {
    pub keys: &'a DeckKeys,
    pub kind: PieceKind,
    pub sources: Sources<'a>,
}

impl FormReader<'_> {
    /// The one form of all pieces, or none if that is up to the rows. Gives `None` after a mistake.
    pub fn shared(&self, boards: &(impl FindBoard + ?Sized), report: &mut Report) -> Option<Forms> {
        let keys = self.keys;
        if keys.stand != Some(true) {
            report.check(refuse_if_given(&keys.foot, "foot", "needs stand = true"))?;
        }

        let form = if let Some(board_name) = &keys.cell_of {
            match Cut::from_board(keys, board_name, boards) {
                // A board that is at fault has been reported, and is not among those to be found.
                Err(error) if error.kind() == Code::UnknownName && report.has_errors() => {
                    return None;
                }
                cut => report.check(
                    cut.and_then(|cut| self.plain(cut))
                        .map_err(|error| error.at(&board_name.place)),
                )?,
            }
        } else {
            report.check(refuse_if_given(
                &keys.clearance,
                "clearance",
                "needs cell-of",
            ))?;
            let form = match &keys.shape {
                Some(shape) if shape.differs_by_row() => return Some(Forms::default()),
                Some(shape) => {
                    let filled = report.check(shape.fill(&NoFields))?;
                    self.form(Some(&filled), report)
                }
                None => self.form(None, report),
            };
            report.check_all(form)?
        };

        Some(Forms {
            list: vec![form],
            by_row: HashMap::new(),
        })
    }

    /// The form that `shape` gives each of `rows`. Gives `None` after a mistake.
    pub fn by_row(
        &self,
        shape: &Located<ShapeKey>,
        rows: &Rows,
        report: &mut Report,
    ) -> Option<Forms> {
        let mut forms = Forms::default();
        let mut known: HashMap<String, Option<usize>> = HashMap::new();

        for card in &rows.cards {
            let record = rows.table.row(card.row);
            let filled = report.check(shape.fill(&record))?;
            let spelling = spelled_out(&filled);

            if !known.contains_key(&spelling) {
                report.check(
                    limits::SHAPES
                        .check(known.len() + 1, "this")
                        .map_err(|error| error.at(&shape.place)),
                )?;
                let note = format!(
                    "on {} \"{}\", from {}",
                    self.kind.noun(),
                    card.name,
                    record.place()
                );
                let form = self
                    .form(Some(&filled), report)
                    .map_err(|error| error.note(&note));

                let form = report.check_all(form);
                known.insert(spelling.clone(), form.is_some().then_some(forms.list.len()));
                forms.list.extend(form);
            }
            forms
                .by_row
                .extend(known[&spelling].map(|position| (card.row, position)));
        }
        known.values().all(Option::is_some).then_some(forms)
    }

    /// The form for a `shape` that has been filled in. A blank one is the default.
    fn form(&self, shape: Option<&Node>, report: &mut Report) -> Result<Form, Error> {
        let is_blank = |node: &&Node| node.as_text().is_some_and(|text| text.trim().is_empty());
        let Some(node) = shape.filter(|node| !is_blank(node)) else {
            return Ok(self.plain(Cut::named(None, self.keys, self.kind)?)?);
        };

        let form = match self.sources.reader.read(node)? {
            PieceShape::Named(name) => {
                Cut::named(Some(name), self.keys, self.kind).and_then(|cut| self.plain(cut))
            }
            PieceShape::Free(free) => {
                refuse_keys_of_other_shapes(None, self.keys)?;
                let shape = free.shape(&self.keys.size, self.sources.world, report);
                shape.and_then(|shape| self.with_face(shape.cutout, shape.page))
            }
        };
        Ok(form.map_err(|error| error.at(&node.place))?)
    }

    fn plain(&self, cut: Cut) -> Result<Form> {
        self.with_face(Cutout::plain(cut.shape, cut.size), None)
    }

    fn with_face(&self, face: Cutout, page: Option<Rect>) -> Result<Form> {
        let foot = self.keys.foot.as_ref().map(|foot| foot.length());
        let standee = (self.keys.stand == Some(true)).then(|| Standee::new(&face.outline, foot));

        Ok(Form {
            standee: standee.transpose()?,
            face,
            page,
        })
    }
}

/// A text that is the same for nodes with the same values, wherever they are written.
fn spelled_out(node: &Node) -> String {
    let items = node.as_list().unwrap_or_default().iter().map(spelled_out);
    let entries = node
        .entries()
        .iter()
        .map(|entry| format!("{}={}", entry.key, spelled_out(&entry.node)));
    format!(
        "{:?}",
        node.scalar()
            .into_iter()
            .chain(items)
            .chain(entries)
            .collect::<Vec<_>>()
    )
}
