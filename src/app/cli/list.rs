//! The command `list`, which names the built-in layouts, shops, products, stock, papers and card sizes.

use serde::Serialize;

use super::args::{ListArgs, Listing};
use super::json::mm;
use super::terminal::{self, Outcome};
use super::text::table;
use crate::base::diagnostics::{Code, Diagnostic};
use crate::base::length::Length;
use crate::engine::jobs::list::{
    ListedLayout, ListedProduct, NamedSize, built_in_stock, card_sizes, layouts, papers,
    preset_shops, products,
};
use crate::model::settings::{Confirmed, Product, Shop, Stock};

pub(super) fn list(args: &ListArgs) -> Outcome {
    let shop = args.shop.as_deref();

    match args.what {
        Listing::Products => print_list(&products(shop)?, args),
        Listing::Shops if shop.is_some() => print_list(&products(shop)?, args),
        _ if shop.is_some() => Err(idle_shop().into()),
        Listing::Layouts => print_list(&layouts(), args),
        Listing::Papers => print_list(&papers(), args),
        Listing::Sizes => print_list(&card_sizes(), args),
        Listing::Stock => print_list(&built_in_stock(), args),
        Listing::Shops => print_list(&preset_shops(), args),
    }
}

fn idle_shop() -> Diagnostic {
    Diagnostic::error(Code::IdleFlag, "only products are listed by their shop")
        .hint("leave the name out, or write `list products SHOP`")
}

fn print_list<T: ListItem>(items: &[T], args: &ListArgs) -> Outcome {
    if args.json {
        let objects: Vec<_> = items.iter().map(T::json).collect();
        return terminal::json(&objects);
    }

    if items.is_empty() {
        return terminal::say(
            "We know of none. Give a size instead, and ask the shop whether it makes that.",
        );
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
    products: Vec<ProductJson<'a>>,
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
            products: self
                .products
                .iter()
                .map(|product| ProductJson::new(&self.name, product))
                .collect(),
        }
    }
}

/// Something that a shop sells.
#[derive(Serialize)]
struct ProductJson<'a> {
    shop: &'a str,
    name: &'a str,
    kind: &'a str,
    width_mm: f64,
    height_mm: f64,
    pixels: Option<[u32; 2]>,
}

impl<'a> ProductJson<'a> {
    fn new(shop: &'a str, product: &'a Product) -> ProductJson<'a> {
        ProductJson {
            shop,
            name: &product.name,
            kind: product.kind.word(),
            width_mm: mm(product.size().width),
            height_mm: mm(product.size().height),
            pixels: product.pixels(),
        }
    }
}

impl ListItem for ListedProduct {
    const FOOTNOTE: Option<&str> = Some(
        "A deck, tokens or a board can name one as its product. A shop may sell more than we know of.",
    );

    fn row(&self) -> Vec<String> {
        let ListedProduct { shop, product } = self;
        let pixels = product
            .pixels()
            .map(|[width, height]| format!("{width} × {height} pixels"));
        vec![
            format!("{shop}:{}", product.name),
            product.kind.word().to_owned(),
            product.size().to_string(),
            pixels.unwrap_or_default(),
        ]
    }

    fn json(&self) -> impl Serialize {
        ProductJson::new(&self.shop, &self.product)
    }
}

/// A sheet of pre-cut labels.
#[derive(Serialize)]
struct StockJson<'a> {
    name: &'a str,
    description: &'a str,
    source: &'a str,
    paper_mm: [f64; 2],
    width_mm: f64,
    height_mm: f64,
    columns: usize,
    rows: usize,
    offset_mm: [f64; 2],
    gap_mm: [f64; 2],
}

impl ListItem for Stock {
    const FOOTNOTE: Option<&str> =
        Some("None has been printed on. Hold a print on plain paper against a sheet first.");

    fn row(&self) -> Vec<String> {
        vec![
            self.name.clone(),
            self.named_paper().to_string(),
            format!("{} {}", self.label_count(), self.description),
            self.size.to_string(),
            format!("from {}", self.source),
        ]
    }

    fn json(&self) -> impl Serialize {
        StockJson {
            name: &self.name,
            description: &self.description,
            source: &self.source,
            paper_mm: [self.paper.width, self.paper.height].map(mm),
            width_mm: mm(self.size.width),
            height_mm: mm(self.size.height),
            columns: self.columns,
            rows: self.rows,
            offset_mm: [self.origin.x, self.origin.y].map(Length::from_mm).map(mm),
            gap_mm: [self.gap.across, self.gap.down].map(mm),
        }
    }
}
