//! Reading links, from the layout and from a file of data.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::link::{Link, Look, PLAIN_SPACE};
use super::signs::Signs;
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Report, Result, nearest};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::design::board::fields::{optional_field, require_columns, required_field};
use crate::design::board::styled::Styled;
use crate::design::element::{Arrow, StrokeSetting};
use crate::design::misplaced::refuse_if_given;
use crate::design::select::Addresses;
use crate::design::sources::Sources;
use crate::geometry::grid::Address;
use crate::input::table::{Record, Table};
use crate::input::toml::{
    Count, Located, Node, NonNegative, OneOrMany, Positive, Reader, Signed, Value, keys,
};
use crate::model::cells::Cells;

const COLUMNS: [&str; 5] = ["from", "to", "spaces", "bend", "lanes"];

const CLOSEST_RUNGS: Length = Length::from_mm(1.0);
const MOST_WAVES: i32 = 20;

keys! {
    /// The keys that give a board its links.
    #[derive(Clone)]
    pub(crate) struct LinkKeys {
        /// Lines or rows of boxes that join cells, and make them neighbours.
        #[serde(default)]
        links: Vec<Located<Styled<LinkRule>>>,
        /// A file with a row for each link, and the columns from, to, spaces, bend and lanes.
        links_data: Option<Located<String>>,
        /// The sheet of that workbook.
        links_sheet: Option<Located<String>>,
    }
}

keys! {
    /// Links that look alike.
    #[derive(Clone, Default)]
    struct LinkRule {
        /// The pairs of cells that are joined. Without it, the other keys are for links-data.
        between: Option<Vec<Located<Addresses>>>,
        /// The names of [style.NAME] tables to take keys from.
        // `Styled` applies the styles. This field only makes the key known.
        #[serde(rename = "style")]
        _style: Option<OneOrMany<String>>,
        /// The line, or the outline of each box.
        stroke: Option<StrokeSetting>,
        /// So many boxes, in place of a line.
        spaces: Option<Count>,
        /// A box's length and width. By default the boxes fill the link.
        space_size: Option<[Positive; 2]>,
        /// The colours of lanes that lie side by side, from the left.
        lanes: Option<OneOrMany<Color>>,
        /// For the colours of lanes, a letter or symbol to print on each of their boxes.
        #[serde(default)]
        signs: Signs,
        /// The room between two lanes.
        gap: Option<NonNegative>,
        /// Moves its middle so far to the left, as seen from the first cell.
        bend: Option<Signed>,
        /// Where a line has arrowheads.
        #[serde(default)]
        arrow: Arrow,
        /// Makes a ladder of a line: the distance between its rungs.
        rungs: Option<Located<Positive>>,
        /// Makes a snake of a line, with its head at the first cell: how many waves it has.
        snake: Option<Located<Count>>,
    }
}

impl LinkKeys {
    /// All the links that have no mistake. `zoom` is that of the board.
    pub fn read(
        &self,
        cells: &Cells,
        zoom: f64,
        sources: Sources,
        report: &mut Report,
    ) -> Vec<Link> {
        let mut links = Vec::new();
        for rule in &self.links {
            if report.check(rule.check()).is_none() {
                return links;
            }
        }

        let in_data = self.read_data(cells, sources, report);
        links.extend(report.check_all(in_data).unwrap_or_default());
        for rule in &self.links {
            let model = rule.model();
            for chain in rule.between.iter().flatten() {
                links.extend(
                    report
                        .check(links_along(chain, &model, cells))
                        .unwrap_or_default(),
                );
            }
        }

        self.note_unused_signs(&links, report);

        for link in &mut links {
            link.bend = link.bend * zoom;
        }
        report
            .check(check_limits(&links))
            .map_or(Vec::new(), |()| links)
    }

    /// Entries may share their signs through a style, so a lane of any entry counts as a use.
    fn note_unused_signs(&self, links: &[Link], report: &mut Report) {
        let with_spaces = links.iter().filter(|link| link.spaces > 0);
        let colors = with_spaces.flat_map(|link| link.lane_colors(PLAIN_SPACE));
        let in_use: FxHashSet<_> = colors.map(Color::bits).collect();

        for rule in &self.links {
            report.extend(rule.signs.unused(|color| in_use.contains(&color.bits())));
        }
    }

    fn read_data(
        &self,
        cells: &Cells,
        sources: Sources,
        report: &mut Report,
    ) -> Result<Vec<Link>, Error> {
        let mut without_cells = self.links.iter().filter(|rule| rule.between.is_none());
        let model = match &self.links_data {
            Some(_) => without_cells
                .next()
                .map_or_else(|| LinkRule::default().model(), |rule| rule.model()),
            None => LinkRule::default().model(),
        };
        if let Some(stray) = without_cells.next() {
            return Err(joins_nothing(&stray.place).into());
        }

        let Some(path) = &self.links_data else {
            refuse_if_given(&self.links_sheet, "links-sheet", "needs links-data")?;
            return Ok(Vec::new());
        };
        let wanted = COLUMNS.map(String::from);
        let table = Table::load(
            path,
            self.links_sheet.as_ref(),
            &wanted,
            sources.world,
            report,
        )
        .and_then(|table| require_columns(&table, &COLUMNS[..2]).map(|()| table))
        .map_err(|error| error.at(&path.place))?;

        report.extend(unread_columns(&table).map(|warning| warning.at(&path.place)));

        let rows = (0..table.len()).map(|index| table.row(index));
        rows.map(|row| link_in(&row, &model, cells, sources.reader))
            .collect()
    }
}

impl LinkRule {
    fn check(&self) -> Result<()> {
        if self.spaces.is_some() {
            refuse_if_given(&self.rungs, "rungs", "is for a link without spaces")?;
            refuse_if_given(&self.snake, "snake", "is for a link without spaces")?;
        }
        if self.rungs.is_some() || self.arrow != Arrow::default() {
            refuse_if_given(&self.snake, "snake", "has neither rungs nor an arrow")?;
        }

        if let Some(pitch) = self
            .rungs
            .as_ref()
            .filter(|pitch| pitch.length() < CLOSEST_RUNGS)
        {
            let message = format!("rungs are at least {CLOSEST_RUNGS} apart");
            let error = Diagnostic::error(Code::OutOfRange, message).at(&pitch.place);
            return Err(error.hint("try rungs = \"6mm\""));
        }
        if let Some(waves) = self.snake.as_ref().filter(|waves| waves.get() > MOST_WAVES) {
            let message = format!("a snake has at most {MOST_WAVES} waves");
            let error = Diagnostic::error(Code::OutOfRange, message).at(&waves.place);
            return Err(error.hint("try snake = 2"));
        }
        Ok(())
    }

    /// A link with this rule's keys, which is yet to be given its ends and its place.
    fn model(&self) -> Link {
        let look = Look {
            stroke: self.stroke.clone(),
            space_size: self
                .space_size
                .map(|[along, across]| Size::new(along.length(), across.length())),
            signs: self.signs.clone(),
            gap: self.gap.map(NonNegative::length),
            arrow: self.arrow,
            rungs: self.rungs.as_ref().map(|pitch| pitch.length()),
            snake: self.snake.as_ref().map(|waves| waves.get() as usize),
        };

        Link {
            ends: [Address::new(0, 0); 2],
            spaces: self.spaces.map_or(0, |count| count.get() as usize),
            bend: self.bend.map_or(Length::ZERO, Signed::length),
            lanes: self.lanes.as_deref().unwrap_or_default().to_vec(),
            look: Arc::new(look),
            place: Place::Nowhere,
        }
    }
}

/// A link from each cell of `chain` to the next.
fn links_along(chain: &Located<Addresses>, model: &Link, cells: &Cells) -> Result<Vec<Link>> {
    let stops = chain.resolve(cells)?;
    if stops.len() < 2 {
        return Err(not_two_cells(&chain.place));
    }

    let pairs = stops.windows(2);
    pairs
        .map(|pair| joining([pair[0], pair[1]], model, &chain.place))
        .collect()
}

fn joining(ends: [Address; 2], model: &Link, place: &Place) -> Result<Link> {
    if ends[0] == ends[1] {
        return Err(not_two_cells(place));
    }

    Ok(Link {
        ends,
        place: place.clone(),
        ..model.clone()
    })
}

fn link_in(row: &Record, model: &Link, cells: &Cells, reader: &Reader) -> Result<Link, Error> {
    let end = |column| -> Result<Address, Error> {
        let label: Located<String> = required_field(row, column, reader)?;
        Ok(Addresses::find_one(&label, cells).map_err(|error| error.at(&label.place))?)
    };
    let mut link = joining([end("from")?, end("to")?], model, row.place())?;

    if let Some(spaces) = optional_field::<Located<i32>>(row, "spaces", reader)? {
        link.spaces = usize::try_from(spaces.value).map_err(|_| negative_spaces(&spaces.place))?;
    }
    if let Some(Signed(bend)) = optional_field(row, "bend", reader)? {
        link.bend = bend;
    }
    if let Some(lanes) = optional_field::<Located<String>>(row, "lanes", reader)? {
        link.lanes = colors_in(&lanes, reader)?;
    }
    Ok(link)
}

/// The colours in a text such as "red, blue". A space alone parts them too, unless it is in the name
/// of one.
fn colors_in(text: &Located<String>, reader: &Reader) -> Result<Vec<Color>, Error> {
    let color_of = |word: &str| {
        reader.read::<Color>(&Node {
            value: Value::Data(word.into()),
            place: text.place.clone(),
        })
    };

    let mut colors = Vec::new();
    for part in split_outside_brackets(text, |c| ",;|/+".contains(c)) {
        match color_of(part) {
            Ok(color) => colors.push(color),
            Err(_) => {
                for word in split_outside_brackets(part, char::is_whitespace) {
                    colors.push(color_of(word)?);
                }
            }
        }
    }
    Ok(colors)
}

/// The parts of `text` that are not blank. A colour such as `rgb(1, 2, 3)` stays whole.
fn split_outside_brackets(
    text: &str,
    is_separator: fn(char) -> bool,
) -> impl Iterator<Item = &str> {
    let mut is_in_brackets = false;
    let parts = text.split(move |c| {
        is_in_brackets = c == '(' || (is_in_brackets && c != ')');
        !is_in_brackets && is_separator(c)
    });
    parts.map(str::trim).filter(|part| !part.is_empty())
}

fn check_limits(links: &[Link]) -> Result<()> {
    let mut parts: usize = 0;
    for (count, link) in (1_usize..).zip(links) {
        parts = parts.saturating_add(link.lane_count().saturating_mul(link.spaces.max(1)));
        limits::LINKS
            .check(count, "this link")
            .and_then(|()| limits::LINK_SPACES.check(parts, "this link"))
            .map_err(|error| error.at(&link.place))?;
    }
    Ok(())
}

/// A warning for each column that seems to be meant as one that the table lacks.
fn unread_columns(table: &Table) -> impl Iterator<Item = Diagnostic> {
    table.column_names().filter_map(|column| {
        let meant = match column.to_lowercase().as_str() {
            "length" | "segments" | "count" => "spaces",
            "color" | "colour" | "colors" | "colours" => "lanes",
            "curve" => "bend",
            other => nearest(other, COLUMNS)?,
        };

        let message = format!("the column \"{column}\" is not read");
        let warning = Diagnostic::warning(Code::UnknownField, message);
        (!table.has_column(meant)).then(|| warning.hint(format!("call it \"{meant}\"")))
    })
}

fn joins_nothing(place: &Place) -> Diagnostic {
    Diagnostic::error(
        Code::MissingKey,
        "these links need the cells that they join",
    )
    .at(place)
    .hint("add between = [[\"A1\", \"C3\"]]; only one entry, for links-data, can do without")
}

fn not_two_cells(place: &Place) -> Diagnostic {
    Diagnostic::error(Code::BadAddress, "a link joins two different cells")
        .at(place)
        .hint("name both; between is a list of pairs, as in [[\"A1\", \"C3\"]]")
}

fn negative_spaces(place: &Place) -> Diagnostic {
    Diagnostic::error(
        Code::OutOfRange,
        "a link cannot have fewer spaces than none",
    )
    .at(place)
    .hint("use 0 for a line, or more")
}
