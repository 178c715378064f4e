//! How a layout is to be printed, and for which shop.

use super::tree::entries_under;
use crate::base::diagnostics::{Code, Diagnostic, Report};
use crate::input::toml::{Entry, Node, Reader, normalize};
use crate::model::settings::{Backs, Paper, PrintSettings, Shop};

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
    let settings: PrintSettings = report.check_all(reader.read(&table))?;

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
            read_for_shop(shop, &table, reader, report)
        }
        _ => Some(Printing::at_home(settings)),
    }
}

/// The file's print settings are for home. For a shop, only those of the command line count.
fn read_for_shop(
    shop: &Shop,
    print_table: &Node,
    reader: &Reader,
    report: &mut Report,
) -> Option<Printing> {
    let flags = print_table.retaining(|entry| entry.node.place.file().is_none());
    let settings: PrintSettings = report.check_all(reader.read(&flags))?;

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
