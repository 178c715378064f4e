//! How a layout is to be printed, and for which shop.

use super::tree::entries_under;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::design::misplaced::refuse_if_given;
use crate::input::toml::{Entry, Node, Reader, normalize};
use crate::model::settings::{Backs, Paper, PrintSettings, Registration, Shop, Stock};

/// The settings of `[print]` that count, and the shop that they name.
pub(super) struct Printing {
    pub settings: PrintSettings,
    pub shop: Option<Shop>,
}

impl Printing {
    fn at_home(settings: PrintSettings) -> Printing {
        Printing {
            settings,
            shop: None,
        }
    }
}

pub(super) fn read_printing(root: &Node, reader: &Reader, report: &mut Report) -> Option<Printing> {
    let table = match root.get("print") {
        Some(table) => table.clone(),
        None => Node::table(vec![], &root.place),
    };
    let settings = read_settings(&table, root, reader, report)?;

    // The layout's own shops are checked even when none is used. The presets need not be.
    let shop_name = settings.shop.as_ref();
    let shop_name = shop_name.filter(|name| normalize(name) != "home");
    if shop_name.is_none() && root.get("shop").is_none() {
        return Some(Printing::at_home(settings));
    }
    let shops = Shop::all(entries_under(root, "shop"), reader, report);

    // After an error, the shop may be missing only because its table is at fault.
    match shop_name {
        Some(name) if !report.has_errors() => {
            let found = Shop::find(&shops, name).map_err(|error| error.at(&name.place));
            let shop = report.check(found)?;
            read_for_shop(shop, &table, root, reader, report)
        }
        _ => Some(Printing::at_home(settings)),
    }
}

/// The settings in `table`, with the stock that they name.
fn read_settings(
    table: &Node,
    root: &Node,
    reader: &Reader,
    report: &mut Report,
) -> Option<PrintSettings> {
    let mut settings: PrintSettings = report.check_all(reader.read(table))?;

    // The layout's own stock is checked even when none is used.
    let name = settings
        .stock_name
        .clone()
        .filter(|name| normalize(name) != "none");
    if name.is_some() || root.get("stock").is_some() {
        let all = Stock::all(entries_under(root, "stock"), reader, report);
        if let Some(name) = name.filter(|_| !report.has_errors()) {
            settings.stock = Some(report.check(Stock::find(&all, &name))?.clone());
        }
    }

    if !report.has_errors() {
        report.check(check_stock_settings(&settings))?;
    }
    Some(settings)
}

/// Fails for a setting that cannot go with the stock, or with the lack of one.
fn check_stock_settings(settings: &PrintSettings) -> Result<()> {
    let (Some(stock), Some(name)) = (&settings.stock, &settings.stock_name) else {
        let start = settings
            .stock_start
            .clone()
            .filter(|_| settings.stock_name.is_none());
        return refuse_if_given(&start, "stock-start", "needs stock");
    };

    let count = stock.label_count();
    if let Some(start) = settings
        .stock_start
        .as_ref()
        .filter(|start| start.get() as usize > count)
    {
        let error = Diagnostic::error(
            Code::OutOfRange,
            format!("a sheet of {} has only {count} labels", stock.name),
        );
        return Err(error
            .at(&start.place)
            .hint("count along the rows, from 1 at the top left"));
    }

    let (message, hint) = if settings.backs == Backs::Fold {
        (
            "pre-cut stock cannot be folded onto its backs",
            "choose other backs, such as \"long-edge\"",
        )
    } else if settings.registration != Registration::None {
        (
            "pre-cut stock needs no cutting machine",
            "remove stock or registration",
        )
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(Code::ConflictingKeys, message)
        .at(&name.place)
        .hint(hint))
}

/// The file's print settings are for home. For a shop, only those of the command line count.
fn read_for_shop(
    shop: &Shop,
    print_table: &Node,
    root: &Node,
    reader: &Reader,
    report: &mut Report,
) -> Option<Printing> {
    let flags = print_table.retaining(|entry| entry.node.place.file().is_none());
    let settings = read_settings(&flags, root, reader, report)?;

    for flag in flags.entries() {
        if !has_effect(&flag.key, &settings, shop) {
            report.add(idle_flag(flag, shop));
        }
    }

    Some(Printing {
        settings,
        shop: Some(shop.clone()),
    })
}

/// Whether the print setting `key` changes anything in the files for `shop`.
fn has_effect(key: &str, settings: &PrintSettings, shop: &Shop) -> bool {
    let is_pdf = shop.format.is_pdf();
    let has_paper = settings
        .given_paper()
        .is_some_and(|paper| paper != Paper::Fit);
    let is_on_sheets = is_pdf && has_paper;

    match key {
        "for" => true,
        "ink" => false,
        "marks" | "die-line" | "paper" | "image-dpi" => is_pdf,
        "backs" => is_on_sheets || settings.backs == Backs::None,
        _ => is_on_sheets,
    }
}

fn idle_flag(flag: &Entry, shop: &Shop) -> Diagnostic {
    let message = format!(
        "--{} changes nothing in the files for {}",
        flag.key, shop.name
    );
    let hint = if shop.format.is_pdf() && &*flag.key != "ink" {
        "leave it out; with --paper, a PDF for a shop is laid out on sheets"
    } else {
        "leave it out; or print at home, with --for home"
    };

    Diagnostic::warning(Code::IdleFlag, message)
        .at(&flag.node.place)
        .hint(hint)
}
