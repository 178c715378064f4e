//! What a print shop asks for.

use schemars::JsonSchema;
use serde::Deserialize;

use super::print::SpotName;
use crate::base::color::{Color, PressProfile};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, Source};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::input::toml::keys;
use crate::input::toml::read_with_serde;
use crate::input::toml::{
    self, Count, Entry, Located, Node, NonNegative, Positive, Reader, normalize,
};
use crate::input::toml::{FromNode, Notation};
use crate::input::world::World;

keys! {
    /// A shop's demands. Start from a preset with extends.
    #[derive(Clone)]
    pub(crate) struct Shop {
        #[serde(skip)]
        pub name: String,
        /// A preset, or another of your shops.
        #[serde(rename = "extends")]
        _extends: Option<String>,
        /// The shop's full name.
        #[serde(default)]
        pub description: String,
        /// Where these figures come from.
        #[serde(default)]
        pub source: String,
        /// How near that source is to the shop.
        #[serde(default)]
        pub confirmed: Confirmed,
        /// The kind of file.
        #[schemars(with = "Option<Format>")]
        pub format: Format,
        /// "fogra39", "swop", or a CMYK ICC file.
        profile: Option<Located<String>>,
        /// The name of the printing condition that your own profile describes.
        output_condition: Option<String>,
        /// The most ink on any spot, in percent.
        ink_limit: Option<Located<f64>>,
        /// The inks for large black areas.
        pub rich_black: Option<Color>,
        /// Replaces the layout's.
        #[serde(default)]
        pub bleed: NonNegative,
        /// For boards, whose print is wrapped round the edge.
        pub board_bleed: Option<NonNegative>,
        /// How far text must stay from the cut.
        #[serde(default)]
        pub safe: NonNegative,
        /// Smaller text warns.
        min_font_size: Option<NonNegative>,
        /// Thinner lines warn.
        min_line_width: Option<NonNegative>,
        /// The order of fronts and backs.
        #[serde(default)]
        pub order: Order,
        /// One PDF for the game, or one for each component.
        #[serde(default)]
        pub files: Split,
        /// Adds crop marks outside the bleed.
        #[serde(default)]
        pub crop_marks: bool,
        /// Removes transparency, as PDF/X-1a always does.
        #[serde(default)]
        flatten: bool,
        /// Turns text into shapes.
        #[serde(default)]
        pub outline_text: bool,
        /// The name of a spot colour to draw the cuts in.
        pub die_line: Option<SpotName>,
        /// The kinds of component that it makes; all by default.
        pub makes: Option<Vec<Make>>,
        /// The sizes that it sells; any by default.
        #[serde(default)]
        pub products: Vec<Product>,
        /// Whether it may sell more sizes, so that another only warns.
        #[serde(default)]
        pub other_sizes: bool,
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Confirmed {
    Own,
    Quoted,
    #[default]
    No,
}

read_with_serde!(Confirmed);

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Format {
    #[serde(rename = "pdfx4")]
    PdfX4,
    #[serde(rename = "pdfx1a")]
    PdfX1a,
    Pdf,
    Png,
    TabletopSimulator,
}

read_with_serde!(Format);

impl Format {
    pub fn is_pdf(self) -> bool {
        matches!(self, Format::PdfX4 | Format::PdfX1a | Format::Pdf)
    }

    /// As a layout writes it.
    pub fn word(self) -> &'static str {
        ["pdfx4", "pdfx1a", "pdf", "png", "tabletop-simulator"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["PDF/X-4", "PDF/X-1a:2003", "PDF", "PNG", "PNG sheets"][self as usize]
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Order {
    #[default]
    FrontBack,
    BackFront,
    Separate,
    SharedBackLast,
}

read_with_serde!(Order);

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Split {
    #[default]
    One,
    Component,
}

read_with_serde!(Split);

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Make {
    Board,
    Deck,
    Tokens,
}

read_with_serde!(Make);

keys! {
    /// One size that a shop sells.
    #[derive(Clone)]
    pub(crate) struct Product {
        /// What the shop calls it.
        pub name: String,
        /// A rectangular card, a hex or a board.
        #[serde(default)]
        pub kind: ProductKind,
        /// As cut.
        size: [Positive; 2],
        /// The whole picture at 300 dpi, with the cut piece in its middle.
        pixels: Option<[Count; 2]>,
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ProductKind {
    #[default]
    Card,
    Hex,
    Board,
}

read_with_serde!(ProductKind);

impl Product {
    pub fn size(&self) -> Size {
        Size::new(self.size[0].0, self.size[1].0)
    }

    /// The size that its pixels cover.
    pub fn picture(&self) -> Option<Size> {
        let [width, height] = self
            .pixels?
            .map(|count| Length::from_inches(count.0.into()) / Shop::DPI);
        Some(Size::new(width, height))
    }

    /// By how much a side of `size` is off, and whether that is after a quarter turn.
    fn misfit(&self, size: Size) -> (Length, bool) {
        let off = |size: Size| {
            let apart = |a: Length, b: Length| (a - b).max(b - a);
            apart(size.width, self.size().width).max(apart(size.height, self.size().height))
        };
        if off(size).fits(off(size.turned())) {
            (off(size), false)
        } else {
            (off(size.turned()), true)
        }
    }
}

fn presets() -> Vec<Entry> {
    let root = toml::parse(
        &Source::file("the shop presets", include_str!("shops.toml").to_owned()),
        Notation::PLAIN,
        &mut Report::default(),
    );
    root.iter().flat_map(Node::entries).cloned().collect()
}

impl Shop {
    /// The resolution of pictures for shops.
    pub const DPI: f64 = 300.0;

    /// The layout's `own` shops, which hide presets of the same name, and then the presets.
    pub fn all(own: &[Entry], reader: &Reader, report: &mut Report) -> Vec<Shop> {
        let presets = presets();
        // A shop that extends its own name starts from the preset that it hides.
        let adopt = |entry: &Entry| {
            let parent = entry
                .node
                .get("extends")
                .and_then(Node::as_text)
                .map(normalize);
            let is_own = |name: &str| {
                own.iter()
                    .any(|other| other.key != entry.key && normalize(&other.key) == name)
            };
            let preset =
                toml::resolve_extends("shop", &presets, Shop::notation(), &mut Report::default())
                    .into_iter()
                    .find(|p| Some(&*p.key) == parent.as_deref());
            match preset.filter(|preset| !is_own(&preset.key)) {
                Some(preset) => Entry {
                    node: Node {
                        place: entry.node.place.clone(),
                        ..toml::merge(&preset.node, &entry.node, Shop::notation())
                    }
                    .retaining(|key| &*key.key != "extends"),
                    ..entry.clone()
                },
                None => entry.clone(),
            }
        };
        let mut entries: Vec<Entry> = own.iter().map(adopt).collect();
        entries = toml::resolve_extends("shop", &entries, Shop::notation(), report);
        entries.extend(toml::resolve_extends(
            "shop",
            &presets,
            Shop::notation(),
            report,
        ));
        let shop = |entry: &Entry| {
            let mut shop = Shop {
                name: entry.key.to_string(),
                ..report.check_all(reader.read(&entry.node))?
            };
            if shop.description.is_empty() {
                shop.description = shop.name.clone();
            }
            let written = own.iter().find(|own| own.key == entry.key).unwrap_or(entry);
            report.check(
                shop.check(&written.node)
                    .map_err(|error| error.at(&entry.place)),
            )?;
            Some(shop)
        };
        entries.iter().filter_map(shop).collect()
    }

    /// `written` is its table without what it inherits.
    fn check(&self, written: &Node) -> Result<()> {
        const FOR_PDF: &str = "profile output-condition ink-limit rich-black order files crop-marks flatten outline-text die-line";
        let is_idle = |entry: &&Entry| {
            !self.format.is_pdf() && FOR_PDF.split(' ').any(|key| key == &*entry.key)
        };
        if let Some(stray) = written.entries().iter().find(is_idle) {
            return Err(Diagnostic::error(
                Code::MisplacedKey,
                format!("\"{}\" is for shops that take a PDF", stray.key),
            )
            .at(&stray.place)
            .hint(format!("remove {}", stray.key)));
        }
        let crops = |product: &&Product| {
            product
                .picture()
                .is_some_and(|all| !product.size().fits(all.grown(Length::from_mm(0.1))))
        };
        match self.products.iter().find(crops) {
            Some(product) => Err(Diagnostic::error(
                Code::OutOfRange,
                format!("\"{}\" has too few pixels for its size", product.name),
            )
            .hint(
                "give the whole picture's width and height at 300 dpi, the same way round as size",
            )),
            None => Ok(()),
        }
    }

    pub fn find<'a>(all: &'a [Shop], name: &str) -> Result<&'a Shop> {
        all.iter()
            .find(|shop| shop.name == name)
            .or_else(|| all.iter().find(|shop| shop.name == normalize(name)))
            .ok_or_else(|| {
                let names: Vec<&String> = all.iter().map(|shop| &shop.name).collect();
                Diagnostic::error(Code::UnknownName, format!("there is no shop \"{name}\""))
                    .suggest(name, &names, "shops")
            })
    }

    pub fn bleed_for(&self, is_board: bool) -> Length {
        self.board_bleed
            .filter(|_| is_board)
            .unwrap_or(self.bleed)
            .0
    }

    /// What to say of `subject`, whose size is none of the products'.
    pub fn not_sold(&self, subject: &str, kind: Option<ProductKind>, size: Size) -> Diagnostic {
        let nearest = self
            .product(kind, size)
            .map_or_else(|nearest| nearest, |(product, _)| Some(product));
        let nearest = nearest.map_or(String::new(), |product| {
            format!("the nearest is {}, {}", product.name, product.size())
        });
        if self.other_sizes {
            let message = format!(
                "{subject} is {size}, and we do not know whether {} sells that",
                self.name
            );
            return Diagnostic::warning(Code::NotSold, message)
                .note(nearest)
                .hint("check the shop's list of sizes before you order");
        }
        let message = format!(
            "{subject} is {size}, and {} does not sell that size in that shape",
            self.name
        );
        let error = Diagnostic::error(Code::NotSold, message)
            .note(nearest)
            .hint("change it, or leave it out with --only");
        match kind {
            Some(ProductKind::Board) => error.hint(format!(
                "`punchboard fit --within {}` sizes a board",
                self.name
            )),
            _ => error,
        }
    }

    pub fn flattens(&self) -> bool {
        self.flatten || self.format == Format::PdfX1a
    }

    /// In percent.
    pub fn ink_limit(&self) -> f32 {
        self.ink_limit
            .as_ref()
            .map_or(300.0, |limit| limit.value as f32)
    }

    pub fn min_font_size(&self) -> Length {
        self.min_font_size
            .map_or(Length::from_points(5.0), |size| size.0)
    }

    pub fn min_line_width(&self) -> Length {
        self.min_line_width
            .map_or(Length::from_points(0.25), |width| width.0)
    }

    pub fn press_profile(&self, world: &dyn World) -> Result<PressProfile> {
        if let Some(limit) = self
            .ink_limit
            .as_ref()
            .filter(|limit| !(150.0..=400.0).contains(&limit.value))
        {
            return Err(
                Diagnostic::error(Code::OutOfRange, "an ink limit is from 150 to 400")
                    .at(&limit.place)
                    .hint("300 is usual on coated paper"),
            );
        }
        let Some(path) = &self.profile else {
            return Ok(PressProfile::fogra39());
        };
        match normalize(path).as_str() {
            "fogra39" => Ok(PressProfile::fogra39()),
            "swop" => Ok(PressProfile::swop()),
            _ => {
                let own = |bytes| {
                    PressProfile::open(
                        bytes,
                        path,
                        self.output_condition.as_deref().unwrap_or("Custom"),
                    )
                };
                world
                    .read(path, &limits::FONT_BYTES)
                    .and_then(own)
                    .map_err(|error| error.at(&path.place))
            }
        }
    }

    /// The product that a piece is, and whether it must be turned to match; or else the nearest one.
    pub fn product(
        &self,
        kind: Option<ProductKind>,
        size: Size,
    ) -> Result<(&Product, bool), Option<&Product>> {
        let by_misfit =
            |a: &&Product, b: &&Product| a.misfit(size).0.mm().total_cmp(&b.misfit(size).0.mm());
        let nearest = self
            .products
            .iter()
            .filter(|product| Some(product.kind) == kind)
            .min_by(by_misfit);
        // Shops round the sizes of hexes, whose sides are never both round numbers.
        let tolerance = Length::from_mm(if kind == Some(ProductKind::Hex) {
            1.0
        } else {
            0.25
        });
        match nearest {
            Some(product) if product.misfit(size).0.fits(tolerance) => {
                Ok((product, product.misfit(size).1))
            }
            _ => Err(nearest.or_else(|| self.products.iter().min_by(by_misfit))),
        }
    }
}
