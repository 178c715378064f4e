//! What a print shop asks for.

use super::image_dpi::ImageDpi;
use super::presets::entries_with_presets;
use super::product::{self, Product, ProductKind, ProductMatch};
use super::shop_choices::{
    ComponentKind, Confirmed, FileSplit, Forbidden, Format, OtherSizes, PageOrder, PictureNames,
};
use super::spot_name::SpotName;
use crate::base::color::{Color, PressProfile};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, Severity};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::input::toml::{
    Entry, FromNode, Located, Node, NonNegative, Positive, Reader, keys, normalize,
};
use crate::input::world::World;
use crate::model::piece::PieceKind;

/// The most ink on any spot, in percent, where a shop gives no figure.
const DEFAULT_INK_LIMIT: f32 = 300.0;
const DEFAULT_MIN_FONT_SIZE: Length = Length::from_points(5.0);
const DEFAULT_MIN_LINE_WIDTH: Length = Length::from_points(0.25);

/// The keys that mean nothing to a shop that takes pictures.
const PDF_KEYS: &[&str] = &[
    "profile",
    "output-condition",
    "ink-limit",
    "rich-black",
    "order",
    "files",
    "crop-marks",
    "flatten",
    "outline-text",
    "die-line",
    "image-dpi",
    "board-back-inset",
    "blank-backs",
    "forbids",
];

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
        /// How much smaller a board's back is cut on each side. It then has the bleed of a card.
        pub board_back_inset: Option<NonNegative>,
        /// The width and height that a board must fit in, either way round.
        largest_board: Option<[Positive; 2]>,
        /// How far text must stay from the cut.
        #[serde(default)]
        pub safe: NonNegative,
        /// Smaller text warns.
        min_font_size: Option<NonNegative>,
        /// Smaller text warns if it is white or pale.
        pub min_reversed_size: Option<NonNegative>,
        /// Thinner lines warn.
        min_line_width: Option<NonNegative>,
        /// The order of fronts and backs.
        #[serde(default)]
        pub order: PageOrder,
        /// One PDF for the game, or one for each component, or for each format.
        #[serde(default)]
        pub files: FileSplit,
        /// Gives one-sided cards and tokens white backs.
        #[serde(default)]
        pub blank_backs: bool,
        /// What its files must not have.
        #[serde(default)]
        pub forbids: Vec<Forbidden>,
        /// How PNG files are named.
        #[serde(default)]
        pub names: PictureNames,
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
        /// The resolution that finer pictures are reduced to, or "keep".
        pub image_dpi: Option<ImageDpi>,
        /// The kinds of component that it makes; all by default.
        pub makes: Option<Vec<ComponentKind>>,
        /// The sizes that it sells; any by default.
        #[serde(default)]
        pub products: Vec<Product>,
        /// Whether it may sell more sizes, so that another only warns, or gets only a "note".
        other_sizes: Option<OtherSizes>,
    }
}

impl Shop {
    /// The resolution of pictures for shops.
    pub const DPI: f64 = product::DPI;

    /// Reads the shops that a layout has `declared`, and then the presets. A declared shop comes
    /// first, so it hides a preset of the same name. A shop at fault is reported and left out.
    pub fn all(declared: &[Entry], reader: &Reader, report: &mut Report) -> Vec<Shop> {
        let mut shops = Vec::new();

        for entry in entries_with_presets(declared, Shop::notation(), report) {
            let Some(mut shop) = report.check_all(reader.read::<Shop>(&entry.node)) else {
                continue;
            };
            shop.name = entry.key.to_string();
            if shop.description.is_empty() {
                shop.description = shop.name.clone();
            }

            let as_declared = declared.iter().find(|other| other.key == entry.key);
            match shop.check(&as_declared.unwrap_or(&entry).node) {
                Ok(()) => shops.push(shop),
                Err(error) => report.add(error.at(&entry.place)),
            }
        }

        shops
    }

    /// Checks that the keys agree. `written` is the shop's table without what it inherits.
    fn check(&self, written: &Node) -> Result<()> {
        if !self.format.is_pdf() {
            for entry in written.entries() {
                if PDF_KEYS.contains(&&*entry.key) {
                    return Err(only_for_pdf(entry));
                }
            }
        }

        for product in &self.products {
            product.check()?;
        }
        Ok(())
    }

    /// The first of `shops` with exactly that name, or else with it in our usual spelling.
    pub fn find<'a>(shops: &'a [Shop], name: &str) -> Result<&'a Shop> {
        let named = |name: &str| shops.iter().find(|shop| shop.name == name);

        match named(name).or_else(|| named(&normalize(name))) {
            Some(shop) => Ok(shop),
            None => Err(no_such_shop(name, shops)),
        }
    }

    /// The bleed that the shop wants round a piece of this kind.
    pub fn bleed_of(&self, kind: PieceKind) -> Length {
        let NonNegative(bleed) = match self.board_bleed {
            Some(board_bleed) if kind == PieceKind::Board => board_bleed,
            _ => self.bleed,
        };
        bleed
    }

    /// How much smaller than `kind`'s front its back is cut, on each side.
    pub fn back_inset(&self, kind: PieceKind) -> Length {
        let inset = self.board_back_inset.filter(|_| kind == PieceKind::Board);
        inset.unwrap_or_default().length()
    }

    pub fn largest_board(&self) -> Option<Size> {
        let [Positive(width), Positive(height)] = self.largest_board?;
        Some(Size::new(width, height))
    }

    /// How far the picture of any product of this `size` reaches beyond its cut.
    pub fn picture_margin(&self, size: Size) -> Length {
        let margins = self
            .products
            .iter()
            .filter_map(|product| product.picture_margin(size));
        margins.fold(Length::ZERO, Length::max)
    }

    /// How far text must stay from the cut.
    pub fn safe_margin(&self) -> Length {
        let NonNegative(margin) = self.safe;
        margin
    }

    /// Whether transparency must be removed.
    pub fn flattens(&self) -> bool {
        self.flatten || self.format == Format::PdfX1a
    }

    /// The most ink on any spot, in percent.
    pub fn ink_limit(&self) -> f32 {
        match &self.ink_limit {
            Some(limit) => limit.value as f32,
            None => DEFAULT_INK_LIMIT,
        }
    }

    pub fn min_font_size(&self) -> Length {
        match self.min_font_size {
            Some(NonNegative(size)) => size,
            None => DEFAULT_MIN_FONT_SIZE,
        }
    }

    pub fn min_line_width(&self) -> Length {
        match self.min_line_width {
            Some(NonNegative(width)) => width,
            None => DEFAULT_MIN_LINE_WIDTH,
        }
    }

    /// Opens the colour profile of the shop's press, and checks the ink limit that goes with it.
    pub fn press_profile(&self, world: &dyn World) -> Result<PressProfile> {
        if let Some(limit) = &self.ink_limit
            && !(150.0..=400.0).contains(&limit.value)
        {
            return Err(ink_limit_out_of_range().at(&limit.place));
        }

        let Some(profile) = &self.profile else {
            return Ok(PressProfile::fogra39());
        };
        match normalize(profile).as_str() {
            "fogra39" => Ok(PressProfile::fogra39()),
            "swop" => Ok(PressProfile::swop()),
            _ => self
                .open_profile(profile, world)
                .map_err(|error| error.at(&profile.place)),
        }
    }

    fn open_profile(&self, path: &str, world: &dyn World) -> Result<PressProfile> {
        let bytes = world.read(path, &limits::FONT_BYTES)?;
        let condition = self
            .output_condition
            .as_deref()
            .unwrap_or(PressProfile::UNNAMED);
        let profile = PressProfile::open(bytes, path, condition)?;

        if self.format == Format::PdfX1a && !profile.is_version_2() {
            return Err(profile_too_new(path));
        }
        Ok(profile)
    }

    /// The product that a piece of this kind and size is, if the shop sells one. A piece that is
    /// of no kind of product, such as a star, matches only one whose shape we do not know.
    pub fn matching_product(
        &self,
        kind: Option<ProductKind>,
        size: Size,
    ) -> Option<ProductMatch<'_>> {
        product::matching(&self.products, kind, size)
    }

    /// What to say of `subject`, whose size is none of the products'.
    pub fn not_sold(&self, subject: &str, kind: Option<ProductKind>, size: Size) -> Diagnostic {
        let shop = &self.name;
        let nearest = match product::nearest(&self.products, kind, size) {
            Some(product) => format!("the nearest is {}, {}", product.name, product.size()),
            None => "we know of no board that it sells".to_owned(),
        };

        if let Some(OtherSizes(severity @ (Severity::Warning | Severity::Note))) = self.other_sizes
        {
            let message =
                format!("{subject} is {size}, and we do not know whether {shop} sells that");
            return Diagnostic::warning(Code::NotSold, message)
                .with_severity(severity)
                .note(nearest)
                .hint("check the shop's list of sizes before you order");
        }

        let message =
            format!("{subject} is {size}, and {shop} does not sell that size in that shape");
        let error = Diagnostic::error(Code::NotSold, message)
            .note(nearest)
            .hint("change it, or leave it out with --only");
        if kind == Some(ProductKind::Board) {
            return error.hint(format!("`punchboard fit --within {shop}` sizes a board"));
        }
        error
    }
}

fn only_for_pdf(entry: &Entry) -> Diagnostic {
    let message = format!("\"{}\" is for shops that take a PDF", entry.key);
    Diagnostic::error(Code::MisplacedKey, message)
        .at(&entry.place)
        .hint(format!("remove {}", entry.key))
}

fn no_such_shop(name: &str, shops: &[Shop]) -> Diagnostic {
    let names: Vec<&String> = shops.iter().map(|shop| &shop.name).collect();

    let message = format!("there is no shop \"{name}\"");
    Diagnostic::error(Code::UnknownName, message).suggest(name, &names, "shops")
}

fn profile_too_new(path: &str) -> Diagnostic {
    let message =
        format!("{path} is an ICC profile of version 4, and PDF/X-1a takes only version 2");
    Diagnostic::error(Code::BadProfile, message)
        .hint("ask the shop for version 2, or use format = \"pdfx4\"")
}

fn ink_limit_out_of_range() -> Diagnostic {
    Diagnostic::error(Code::OutOfRange, "an ink limit is from 150 to 400")
        .hint("300 is usual on coated paper")
}
