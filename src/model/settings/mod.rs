//! How to print: papers, print settings and shops.

mod paper;
mod print;
mod shop;

pub(crate) use paper::{Paper, papers};
pub(crate) use print::{Backs, InkUse, Marks, MarksOn, Orientation, PrintSettings, Seams};
pub(crate) use shop::{Confirmed, Format, Make, Order, Product, ProductKind, Shop, Split};
