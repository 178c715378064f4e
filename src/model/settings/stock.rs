//! Sheets that are bought already cut into labels or cards.

use kurbo::{Point, Rect, Vec2};

use super::gap::Gap;
use super::paper::Paper;
use crate::base::diagnostics::{Code, Diagnostic, Error, Report, Result, Source};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::geometry::plane::grown;
use crate::input::toml::{
    self, Count, Entry, FromNode, Located, Node, NonNegative, Notation, Pair, Positive, Reader,
    keys, normalize, schema,
};

/// Makers round their figures, so labels may seem to pass the paper's edge by this much.
const ROUNDING: Length = Length::from_mm(0.1);

keys! {
    /// A sheet of pre-cut labels or cards.
    #[schemars(rename = "Stock")]
    pub(crate) struct StockKeys {
        /// What it is sold as.
        description: Option<String>,
        /// Where its figures come from.
        source: Option<String>,
        /// The whole sheet; A4 by default.
        paper: Option<Located<Paper>>,
        /// The width and height of one label.
        size: LabelSize,
        /// How many labels there are down the sheet.
        rows: Count,
        /// How many there are across it.
        columns: Count,
        /// From the sheet's top left corner to the first label's, across and down. They are centred by default.
        offset: Option<Pair<NonNegative>>,
        /// Between labels: one length, or two for across and down.
        #[serde(default)]
        gap: Gap,
    }
}

/// A width and a height, or one length for both.
struct LabelSize(Size);

impl FromNode for LabelSize {
    fn from_node(node: &Node, reader: &Reader) -> Result<LabelSize, Error> {
        let Gap { across, down } = reader.read(node)?;
        Ok(LabelSize(Size::new(
            Positive::new(across)?.length(),
            Positive::new(down)?.length(),
        )))
    }
}

schema!(LabelSize, |generator| { "allOf": [generator.subschema_for::<Gap>()] });

/// A sheet whose labels are known to lie on its paper.
#[derive(Clone, Debug)]
pub(crate) struct Stock {
    pub name: String,
    pub description: String,
    pub source: String,
    /// The paper as it lies, which is upright unless the labels only fit the other way.
    pub paper: Size,
    pub size: Size,
    pub rows: usize,
    pub columns: usize,
    pub gap: Gap,
    /// The top left corner of the first label.
    pub origin: Point,
}

impl Stock {
    /// The stock that a layout has `declared`, and then that which is built in.
    pub fn all(declared: &[Entry], reader: &Reader, report: &mut Report) -> Vec<Stock> {
        let source = Source::file("the built-in stock", include_str!("stocks.toml").to_owned());
        let built_in = toml::parse(&source, Notation::PLAIN, report);

        let entries = declared
            .iter()
            .chain(built_in.iter().flat_map(Node::entries));
        entries
            .filter_map(|entry| report.check_all(Stock::read(entry, reader)))
            .collect()
    }

    pub fn find<'a>(all: &'a [Stock], name: &Located<String>) -> Result<&'a Stock> {
        let wanted = normalize(name).replace(' ', "-");
        all.iter()
            .find(|stock| normalize(&stock.name).replace(' ', "-") == wanted)
            .ok_or_else(|| {
                let names: Vec<&str> = all.iter().map(|stock| stock.name.as_str()).collect();
                Diagnostic::error(
                    Code::UnknownName,
                    format!("we know no stock called \"{}\"", name.value),
                )
                .at(&name.place)
                .suggest(name, &names, "kinds of stock")
                .hint("describe any other in a [stock.NAME] table")
            })
    }

    fn read(entry: &Entry, reader: &Reader) -> Result<Stock, Error> {
        let keys: StockKeys = reader.read(&entry.node)?;
        let [rows, columns] = [keys.rows, keys.columns].map(|count| count.get() as usize);
        limits::STOCK_LABELS
            .check(rows * columns, "this stock")
            .map_err(|error| error.at(&entry.place))?;

        let upright = match &keys.paper {
            Some(paper) if paper.value == Paper::Fit => {
                return Err(needs_paper().at(&paper.place).into());
            }
            paper => paper.as_deref().copied().unwrap_or_default().or_a4(),
        };
        let mut stock = Stock {
            name: entry.key.to_string(),
            description: keys.description.unwrap_or_default(),
            source: keys.source.unwrap_or_default(),
            paper: upright,
            size: keys.size.0,
            rows,
            columns,
            gap: keys.gap,
            origin: Point::ZERO,
        };

        let from_corner = stock.bounds();
        for paper in [upright, upright.turned()] {
            stock.paper = paper;
            stock.origin = match keys.offset {
                Some(Pair([across, down])) => Point::new(across.length().mm(), down.length().mm()),
                None => (paper.rect().center() - from_corner.center()).to_point(),
            };
            if grown(paper.rect(), ROUNDING).contains_rect(stock.bounds()) {
                return Ok(stock);
            }
        }
        Err(past_the_paper(from_corner, upright).at(&entry.place).into())
    }

    pub fn named_paper(&self) -> Paper {
        Paper::Sheet(if self.paper.width > self.paper.height {
            self.paper.turned()
        } else {
            self.paper
        })
    }

    pub fn label_count(&self) -> usize {
        self.rows * self.columns
    }

    /// The label at this position in reading order, from 0.
    pub fn label(&self, index: usize) -> Rect {
        let across = (self.size.width + self.gap.across).mm() * (index % self.columns) as f64;
        let down = (self.size.height + self.gap.down).mm() * (index / self.columns) as f64;
        self.size.rect() + self.origin.to_vec2() + Vec2::new(across, down)
    }

    /// The box round all labels.
    pub fn bounds(&self) -> Rect {
        self.label(0).union(self.label(self.label_count() - 1))
    }
}

fn needs_paper() -> Diagnostic {
    Diagnostic::error(Code::UnknownName, "stock has a paper of a fixed size")
        .hint("name one, such as \"A4\"")
}

fn past_the_paper(labels: Rect, paper: Size) -> Diagnostic {
    Diagnostic::error(
        Code::NoRoom,
        format!("these labels run off their {} paper", Paper::Sheet(paper)),
    )
    .note(format!("together they take {}", Size::from_rect(labels)))
    .hint("check paper, size, rows, columns, offset and gap against the packet")
}
