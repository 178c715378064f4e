//! The deck for a file of sheets: where its cards are, and which pages hold their backs.

use std::collections::BTreeMap;

use kurbo::Point;

use super::find_backs;
use super::request::{CardsRequest, MadeDeck};
use super::sizes::described;
use crate::artwork::{ImageCache, ImageChoice};
use crate::base::diagnostics::{Error, Located, Place, listed};
use crate::base::length::{Length, Size};
use crate::design::deck::finished::find_block;
use crate::design::deck::finished::{
    BackPages, Block, Decision, KnownCard, Sheet, leaves, lying_like, page_numbers, point_of,
};
use crate::design::deck::{POKER, named_sizes};
use crate::engine::jobs::made_tree::{length, list, literal, node, table};
use crate::input::toml::{Count, Node, Value};
use crate::model::settings::Gap;

/// Printers leave at least this much of a page's edge bare.
const LEAST_MARGIN: Length = Length::from_mm(3.0);
/// Further out than this, a page of one card may have marks.
const MOST_OWN_BLEED: Length = Length::from_inches(0.125);
/// A page that is no larger than this is one card.
const LARGEST_SINGLE: Size = Size::from_mm(110.0, 160.0);

pub(super) fn deck(
    request: &CardsRequest,
    images: &ImageCache,
    decisions: &mut Vec<Decision>,
) -> Result<MadeDeck, Error> {
    let file = Located {
        value: request.path.to_string_lossy().into_owned(),
        place: Place::Nowhere,
    };
    let page_count = images.get(&file, &ImageChoice::WHOLE, &file.place)?.pages;
    let pages = page_numbers(request.text("pages"), page_count)?;
    let mut guesser = Guesser {
        request,
        sheets: Sheet::load_all(&file, &pages, images)?,
        pages,
        found: BTreeMap::new(),
        decisions,
    };

    let block = guesser.block()?;
    guesser.pass_over_text(&block);
    let mut keys = request.keys(&["back", "keep-empty"]);
    keys.extend(guesser.back_keys(&block)?);
    keys.extend(
        request
            .node("own-bleed")
            .or_else(|| guesser.own_bleed(&block))
            .map(|bleed| ("own-bleed", bleed)),
    );

    let number = |number: usize| node(Value::Integer(number as i64));
    keys.extend([
        ("file", literal(&file)),
        ("rows", number(block.rows)),
        ("columns", number(block.columns)),
        ("gap", list([block.gap.across, block.gap.down].map(length))),
        (
            "pages",
            list(guesser.pages.iter().map(|&page| number(page as usize))),
        ),
    ]);
    keys.extend(block.origin.map(|origin| ("offset", offset(origin))));
    Ok(MadeDeck {
        size: block.card,
        keys: vec![("slice", table(keys))],
    })
}

fn offset(origin: Point) -> Node {
    list([origin.x, origin.y].map(|mm| length(Length::from_mm(mm.max(0.0)))))
}

struct Guesser<'a> {
    request: &'a CardsRequest<'a>,
    sheets: BTreeMap<u32, Sheet>,
    /// The pages that hold cards or backs.
    pages: Vec<u32>,
    /// The block that the lines of each page show, where they show one.
    found: BTreeMap<u32, Block>,
    decisions: &'a mut Vec<Decision>,
}

impl Guesser<'_> {
    fn first_sheet(&self) -> &Sheet {
        &self.sheets[&self.pages[0]]
    }

    fn block(&mut self) -> Result<Block, Error> {
        let request = self.request;
        let size = request.size()?;
        let count = |flag| {
            request
                .read(flag)
                .map(|count: Option<Count>| count.map(|count| count.get() as usize))
        };
        let (rows, columns) = (count("rows")?, count("columns")?);
        let has_counts = |block: &Block| {
            rows.is_none_or(|rows| rows == block.rows)
                && columns.is_none_or(|columns| columns == block.columns)
        };

        self.found = self
            .sheets
            .iter()
            .filter_map(|(&page, sheet)| Some((page, find_block::by_lines(sheet, size)?)))
            .collect();
        let by_lines = || find_block::largest(self.found.values().copied()).filter(has_counts);
        let by_ink = || {
            find_block::largest(
                self.sheets
                    .values()
                    .filter_map(|sheet| find_block::by_ink(sheet, size)),
            )
            .filter(has_counts)
        };
        let (mut block, reason) = if let Some(block) = self.single_card(size).filter(has_counts) {
            (block, "by the size of the page")
        } else if let Some(block) = by_lines() {
            (block, "by their marks and edges")
        } else if let Some(block) = by_ink() {
            (block, "by their ink")
        } else {
            (
                self.centered(size.unwrap_or(POKER), rows, columns),
                "though nothing on the pages shows it",
            )
        };
        block.origin = request
            .read("offset")?
            .as_ref()
            .map(point_of)
            .or(block.origin);
        block.gap = request.read("source-gap")?.unwrap_or(block.gap);

        let Block {
            rows, columns, gap, ..
        } = block;
        let area = block.area(self.first_sheet().size());
        let (left, top) = (Length::from_mm(area.x0), Length::from_mm(area.y0));
        let apart = if gap.wider().fits(Length::from_mm(0.01)) {
            "touching".to_owned()
        } else {
            format!("{} apart across and {} down", gap.across, gap.down)
        };
        self.decisions.extend([
            Decision::new(format!("Size: {}.", described(block.card)), &["--size"]),
            Decision::new(
                format!("Cards on a page: {columns} across and {rows} down, {reason}."),
                &["--columns", "--rows"],
            ),
            Decision::new(
                format!("They start {left} from the left and {top} from the top, {apart}."),
                &["--offset", "--source-gap"],
            ),
        ]);
        Ok(block)
    }

    /// The block of a file that has a page for each face.
    fn single_card(&self, given: Option<Size>) -> Option<Block> {
        let artwork = &self.first_sheet().artwork;
        let page = artwork.size;
        let known = KnownCard::of_picture(artwork, &named_sizes()).map(|card| card.size);
        let card = given
            .map(|size| lying_like(size, page))
            .or(known)
            .unwrap_or(page);
        let is_small = lying_like(page, LARGEST_SINGLE).fits(LARGEST_SINGLE)
            && lying_like(known.unwrap_or(page), LARGEST_SINGLE).fits(LARGEST_SINGLE);
        let holds_one = card.rect().area() * 2.0 > page.rect().area();
        ((is_small && holds_one)
            || (artwork.trim_size.is_some()
                && lying_like(card, LARGEST_SINGLE).fits(LARGEST_SINGLE)))
        .then_some(Block {
            card,
            rows: 1,
            columns: 1,
            gap: Gap::default(),
            origin: None,
        })
    }

    /// As many cards as fit, in the middle of the page. They lie on their sides only if they must.
    fn centered(&self, size: Size, rows: Option<usize>, columns: Option<usize>) -> Block {
        let page = self.first_sheet().size();
        let room = page.grown(-LEAST_MARGIN);
        let block = |card: Size| Block {
            card,
            rows: rows.unwrap_or(((room.height / card.height) as usize).max(1)),
            columns: columns.unwrap_or(((room.width / card.width) as usize).max(1)),
            gap: Gap::default(),
            origin: None,
        };
        let is_paper = self.first_sheet().artwork.pixels.is_none();
        let must_turn =
            is_paper && !block(size).size().fits(page) && block(size.turned()).size().fits(page);
        block(if must_turn { size.turned() } else { size })
    }

    /// Leaves out covers and rules, if other pages show their cuts and these do not.
    fn pass_over_text(&mut self, block: &Block) {
        let shows_cards = |page: &u32| {
            self.found
                .get(page)
                .is_some_and(|found| found.card == block.card)
        };
        if self.request.text("pages").is_some()
            || block.rows * block.columns == 1
            || !self.pages.iter().any(shows_cards)
        {
            return;
        }
        let first_of_cards = self.pages.iter().copied().find(shows_cards);
        let is_cover = |page: &u32| {
            Some(*page) < first_of_cards && find_backs::is_cover(&self.sheets[page], block)
        };
        let (cards, text): (Vec<u32>, Vec<u32>) = self.pages.iter().partition(|page| {
            shows_cards(page) || !(is_cover(page) || find_backs::is_text(&self.sheets[page], block))
        });
        if !text.is_empty() {
            let numbers = listed(text.iter().map(u32::to_string), "and");
            self.decisions.push(Decision::new(
                format!("Pages without cards, passed over: {numbers}."),
                &["--pages"],
            ));
        }
        self.pages = cards;
    }

    fn back_keys(&mut self, block: &Block) -> Result<Vec<(&'static str, Node)>, Error> {
        let given = self.request.read("source-backs")?;
        let backs = given.unwrap_or_else(|| find_backs::guess(&self.sheets, &self.pages, block));
        let (word, meaning) = match backs {
            BackPages::None => ("none", "no page seems to hold any"),
            BackPages::LongEdge if block.rows * block.columns == 1 => {
                ("long-edge", "every second page")
            }
            BackPages::LongEdge => (
                "long-edge",
                "every second page, mirrored for a flip on the long edge",
            ),
            BackPages::ShortEdge => (
                "short-edge",
                "every second page, mirrored for a flip on the short edge",
            ),
            BackPages::Separate => ("separate", "the second half of the pages, mirrored"),
            BackPages::Last => ("last", "the last page, for all the others"),
        };
        if given.is_none() {
            self.decisions.push(Decision::new(
                format!("Backs: {meaning}."),
                &["--source-backs", "--back"],
            ));
        }
        let mut keys = vec![("backs", literal(word))];
        keys.extend(
            self.request
                .node("offset-of-backs")
                .or_else(|| self.offset_of_backs(block, backs))
                .map(|offset| ("offset-of-backs", offset)),
        );
        Ok(keys)
    }

    /// Where the backs start, if their own lines show that they are not just behind the fronts.
    fn offset_of_backs(&mut self, block: &Block, backs: BackPages) -> Option<Node> {
        const SAME_PLACE: f64 = 0.3;
        let page = leaves(&self.pages, backs)?.first()?.back?;
        let found = self.found.get(&page).filter(|found| {
            (found.card, found.rows, found.columns) == (block.card, block.rows, block.columns)
        })?;
        let origin = found.origin?;
        let behind = block
            .slots_behind(self.sheets[&page].size(), backs, None)
            .into_iter()
            .reduce(|a, b| a.union(b))?;
        if origin.distance(behind.origin()) < SAME_PLACE {
            return None;
        }
        let (left, top) = (Length::from_mm(origin.x), Length::from_mm(origin.y));
        self.decisions.push(Decision::new(
            format!("The backs start {left} from the left and {top} from the top."),
            &["--offset-of-backs"],
        ));
        Some(offset(origin))
    }

    /// What is round a card with a page to itself is its bleed.
    fn own_bleed(&mut self, block: &Block) -> Option<Node> {
        let page = self.first_sheet().size();
        let margin = (page.width - block.card.width).min(page.height - block.card.height) / 2.0;
        if block.rows * block.columns > 1
            || block.origin.is_some()
            || margin.fits(Length::from_mm(0.1))
        {
            self.decisions.push(Decision::new(
                "Bleed is made of each card's own edge.",
                &["--own-bleed"],
            ));
            return None;
        }
        let bleed = margin.min(MOST_OWN_BLEED);
        self.decisions.push(Decision::new(
            format!("Bleed of their own: {bleed}."),
            &["--own-bleed"],
        ));
        Some(length(bleed))
    }
}
