//! The command `list`, which names the built-in layouts, shops, papers and card sizes.

use serde::Serialize;

use super::args::{ListArgs, Listing};
use super::json::mm;
use super::terminal::{self, Outcome};
use super::text::table;
use crate::engine::jobs::list::{
    ListedLayout, NamedSize, card_sizes, layouts, papers, preset_shops,
};
use crate::model::settings::{Confirmed, Shop};

pub(super) fn list(args: &ListArgs) -> Outcome {
    match args.what {
        Listing::Layouts => print_list(&layouts(), args),
        Listing::Papers => print_list(&papers(), args),
        Listing::Sizes => print_list(&card_sizes(), args),
        Listing::Shops => print_list(&preset_shops(), args),
    }
}

fn print_list<T: ListItem>(items: &[T], args: &ListArgs) -> Outcome {
    if args.json {
        let objects: Vec<_> = items.iter().map(T::json).collect();
        return terminal::json(&objects);
    }

    let rows: Vec<Vec<String>> = items.iter().map(T::row).collect();
    match T::FOOTNOTE {
        Some(footnote) => terminal::say(&format!("{}\n{footnote}", table(&rows))),
        None => terminal::say(&table(&rows)),
    }
}

/// Something that is listed as a row of a table, or as an object in JSON.
trait ListItem {
    /// A line below the table.
    const FOOTNOTE: Option<&str> = None;

    fn row(&self) -> Vec<String>;

    fn json(&self) -> impl Serialize;
}

/// A built-in layout.
#[derive(Serialize)]
struct LayoutJson<'a> {
    name: &'a str,
    description: &'a str,
}

impl ListItem for ListedLayout {
    fn row(&self) -> Vec<String> {
        vec![self.name.to_owned(), self.description.clone()]
    }

    fn json(&self) -> impl Serialize {
        LayoutJson {
            name: self.name,
            description: &self.description,
        }
    }
}

/// A paper or a card size.
#[derive(Serialize)]
struct SizeJson {
    name: &'static str,
    width_mm: f64,
    height_mm: f64,
}

impl ListItem for NamedSize {
    fn row(&self) -> Vec<String> {
        vec![self.name.to_owned(), self.size.to_string()]
    }

    fn json(&self) -> impl Serialize {
        SizeJson {
            name: self.name,
            width_mm: mm(self.size.width),
            height_mm: mm(self.size.height),
        }
    }
}

/// A preset shop, and where its figures come from.
#[derive(Serialize)]
struct ShopJson<'a> {
    name: &'a str,
    description: &'a str,
    format: &'a str,
    bleed_mm: f64,
    safe_mm: f64,
    source: &'a str,
    confirmed: &'a str,
}

impl ListItem for Shop {
    const FOOTNOTE: Option<&str> = Some(
        "No file has been sent to any of these shops. Check a shop's own page before you order.",
    );

    fn row(&self) -> Vec<String> {
        let confirmed = match self.confirmed {
            Confirmed::Own => "from its own pages",
            Confirmed::Quoted => "quoted by others",
            Confirmed::No => "no shop's figures",
        };

        let source = format!("{confirmed}: {}", self.source);
        vec![self.name.clone(), self.format.name().to_owned(), source]
    }

    fn json(&self) -> impl Serialize {
        let confirmed = match self.confirmed {
            Confirmed::Own => "own",
            Confirmed::Quoted => "quoted",
            Confirmed::No => "no",
        };

        ShopJson {
            name: &self.name,
            description: &self.description,
            format: self.format.word(),
            bleed_mm: mm(self.bleed.length()),
            safe_mm: mm(self.safe.length()),
            source: &self.source,
            confirmed,
        }
    }
}
