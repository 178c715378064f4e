//! How to print: papers, print settings and shops.
//!
//! The doc comments on keys, and on any type that derives `JsonSchema`, are shown to users by their
//! editors. Notes that are meant only for programmers are plain comments there.

mod gap;
mod image_dpi;
mod paper;
mod presets;
mod print;
mod print_choices;
mod product;
mod product_name;
mod registration;
mod shop;
mod shop_choices;
mod spot_name;
mod stock;

pub(crate) use gap::Gap;
pub(crate) use image_dpi::ImageDpi;
pub(crate) use paper::{Paper, papers};
pub(crate) use print::{PrintSettings, PrinterScale};
pub(crate) use print_choices::{Backs, InkUse, Marks, MarksOn, Orientation, Seams, SharedCuts};
pub(crate) use product::{Product, ProductKind};
pub(crate) use product_name::find_product;
pub(crate) use registration::Registration;
pub(crate) use shop::Shop;
pub(crate) use shop_choices::{
    ComponentKind, Confirmed, FileSplit, Forbidden, Format, PageOrder, PictureNames,
};
pub(crate) use stock::{Stock, StockKeys};
