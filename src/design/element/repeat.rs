//! The key `repeat`: copies of an element in a row, a grid or a ring, or one for each of a list.

use kurbo::{Affine, Point, Vec2};

use super::extent::Extent;
use super::local_scope::Repetition;
use super::repeat_list::{Each, Separator};
use super::surface::Surface;
use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Result};
use crate::base::length::Length;
use crate::base::limits;
use crate::design::misplaced::refuse_if_given;
use crate::input::template::Field;
use crate::input::toml::{Blank, FromNode, Located, Node, Notation, Reader, keys, schema};

keys! {
    /// Copies of an element.
    #[schemars(rename = "Repeat")]
    pub(super) struct RepeatKeys {
        /// How many in all; 0 draws none.
        count: Option<Located<RepeatCount>>,
        /// A list, or a text with commas. Each item gets a copy, as {repeat.value}.
        each: Option<Located<Each>>,
        /// What stands between the items of each in place of commas, or "letters".
        split: Option<Located<Separator>>,
        /// From one to the next, to the right.
        dx: Option<Extent>,
        /// From one to the next, down.
        dy: Option<Extent>,
        /// From one to the next, in degrees about the middle of the piece or cell.
        #[serde(default)]
        turn: f64,
    }
}

/// How many copies there are. A blank is none.
struct RepeatCount(i32);

impl FromNode for RepeatCount {
    fn from_node(node: &Node, reader: &Reader) -> Result<RepeatCount, Error> {
        reader.read(node).map(RepeatCount)
    }

    fn notation() -> Notation {
        Notation {
            blank: Blank::Means("0"),
            ..Notation::PLAIN
        }
    }
}

schema!(RepeatCount, |generator| { "allOf": [generator.subschema_for::<i32>()] });

/// All the copies of an element. In a list of repeats, each repeats what the earlier ones have made.
#[derive(Default)]
pub(super) struct Repeats {
    list: Vec<Repeat>,
}

impl Repeats {
    /// Checks each of a list, and the number of copies that they make together.
    pub fn check(list: &[Located<RepeatKeys>]) -> Result<Repeats> {
        let mut repeats = Repeats::default();

        for keys in list {
            let repeat = Repeat::check(keys)?;
            let count = repeat.count.saturating_mul(repeats.count().max(1));
            limits::REPEATS
                .check(count, "this count")
                .map_err(|error| error.at(&repeat.place))?;

            if repeat.values.is_some() && repeats.list.iter().any(|one| one.values.is_some()) {
                return Err(two_lists().at(&repeat.place));
            }
            repeats.list.push(repeat);
        }
        Ok(repeats)
    }

    /// How many copies there are. Without any repeat, that is one.
    pub fn count(&self) -> usize {
        self.list.iter().map(|repeat| repeat.count).product()
    }

    /// Fails if copies would lie on each other. They must move, unless they are in a row or column.
    pub fn check_that_copies_move(&self) -> Result<()> {
        match self.list.iter().find(|one| one.count > 1 && !one.moves) {
            Some(repeat) => Err(stands_still().at(&repeat.place)),
            None => Ok(()),
        }
    }

    /// Fails if copies have steps of their own, though a row or column places them.
    pub fn check_that_copies_flow(&self) -> Result<()> {
        match self.list.iter().find(|repeat| repeat.moves) {
            Some(repeat) => Err(moves_in_flow().at(&repeat.place)),
            None => Ok(()),
        }
    }

    /// What templates know of the copy at `index`.
    pub fn repetition(&self, index: usize) -> Repetition {
        let value = self.positions(index).find_map(|(repeat, position)| {
            Some(Field {
                text: repeat.values.as_ref()?[position].clone(),
                place: Some(repeat.place.clone()),
                ..Field::default()
            })
        });

        Repetition {
            number: index + 1,
            value,
        }
    }

    /// The transform of the copy at `index`, given that of the `first`.
    pub fn transform(&self, index: usize, first: Affine, surface: &Surface) -> Affine {
        let mut transform = first;
        for (repeat, position) in self.positions(index) {
            let steps = position as f64;
            let shift = Affine::translate(surface.offset(repeat.dx, repeat.dy) * steps);
            transform = shift * rotation(repeat.degrees * steps, surface.middle) * transform;
        }
        transform
    }

    /// How far the copies go to the right and down, by steps that are no percentages.
    pub fn span(&self) -> Vec2 {
        let mut span = Vec2::ZERO;
        for repeat in &self.list {
            let step = Vec2::new(repeat.dx.of(0.0).max(0.0), repeat.dy.of(0.0).max(0.0));
            span += step * repeat.count.saturating_sub(1) as f64;
        }
        span
    }

    /// Each repeat, with the position in it of the copy at `index`.
    fn positions(&self, index: usize) -> impl Iterator<Item = (&Repeat, usize)> {
        let mut rest = index;
        self.list.iter().map(move |repeat| {
            let position = rest % repeat.count;
            rest /= repeat.count;
            (repeat, position)
        })
    }
}

/// One row of copies.
struct Repeat {
    count: usize,
    /// An item for each copy, if the repeat goes through a list.
    values: Option<Vec<String>>,
    dx: Extent,
    dy: Extent,
    degrees: f64,
    /// Whether any of the steps is given.
    moves: bool,
    /// Where its count or its list is written.
    place: Place,
}

impl Repeat {
    fn check(keys: &Located<RepeatKeys>) -> Result<Repeat> {
        let mut repeat = Repeat {
            count: 0,
            values: None,
            dx: keys.dx.unwrap_or(Extent::Fixed(Length::ZERO)),
            dy: keys.dy.unwrap_or(Extent::Fixed(Length::ZERO)),
            degrees: keys.turn,
            moves: keys.dx.is_some() || keys.dy.is_some() || keys.turn != 0.0,
            place: keys.place.clone(),
        };

        match (&keys.count, &keys.each) {
            (Some(count), None) => {
                refuse_if_given(&keys.split, "split", "needs each")?;
                repeat.count = checked_count(count)?;
                repeat.place = count.place.clone();
            }
            (None, Some(each)) => {
                let values = each.items(keys.split.as_ref())?;
                repeat.count = values.len();
                repeat.values = Some(values);
                repeat.place = each.place.clone();
            }
            (Some(count), Some(_)) => return Err(counted_twice().at(&count.place)),
            (None, None) => return Err(not_counted().at(&keys.place)),
        }
        Ok(repeat)
    }
}

fn checked_count(count: &Located<RepeatCount>) -> Result<usize> {
    usize::try_from(count.0).map_err(|_| {
        Diagnostic::error(Code::OutOfRange, "a count cannot be negative")
            .at(&count.place)
            .hint("use 0 or more")
    })
}

/// A turn by so many degrees clockwise about `center`. No turn is exactly the identity.
pub(super) fn rotation(degrees: f64, center: Point) -> Affine {
    if degrees == 0.0 {
        Affine::IDENTITY
    } else {
        Affine::rotate_about(degrees.to_radians(), center)
    }
}

fn not_counted() -> Diagnostic {
    Diagnostic::error(Code::MissingKey, "\"count\" is missing").hint("add count = …, or each = …")
}

fn counted_twice() -> Diagnostic {
    let message = "count and each both give the number of copies";
    Diagnostic::error(Code::ConflictingKeys, message).hint("keep one of the two")
}

fn two_lists() -> Diagnostic {
    let message = "only one of an element's repeats can have each";
    Diagnostic::error(Code::ConflictingKeys, message)
        .hint("put the element in a group, and give the group the other repeat")
}

fn stands_still() -> Diagnostic {
    let message = "these repeats would lie on top of each other";
    Diagnostic::error(Code::MissingKey, message).hint("add dx, dy or turn")
}

fn moves_in_flow() -> Diagnostic {
    let message = "in a row or column, repeats follow each other by themselves";
    Diagnostic::error(Code::MisplacedKey, message)
        .hint("remove dx, dy and turn; the gap of the row or column keeps them apart")
}
