//! `tile`, `calibrate` and `preview`.

use std::path::Path;
use std::sync::Arc;

use super::args::{Calibrate, Preview, Tile};
use super::{Outcome, build, terminal};
use crate::artwork::ImageCache;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Source};
use crate::engine::layout::{Options, Origin};
use crate::engine::save::Outputs;
use crate::export::{self, pdf::PdfSetup};
use crate::impose::Imposer;
use crate::input::disk::DiskWorld;
use crate::input::toml::{Node, Positive, Reader, Setting};
use crate::input::world::World;
use crate::model::settings::PrintSettings;
use crate::model::text::Fonts;

fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

pub(super) fn tile(args: &Tile) -> Outcome {
    let file = args.file.to_string_lossy();
    let place = Place::text(&Source::argument(file.to_string()), 0..file.len());
    let images = ImageCache::new(Arc::new(DiskWorld::on_disk("")), Arc::new(Fonts::bundled()));
    let artwork = images
        .get(&file, args.page.unwrap_or(1), &place)
        .map_err(|error| error.at(&place))?;
    let wanted = |text: &String| {
        Reader::default()
            .length(text)
            .and_then(Positive::new)
            .map(|length| length.0)
    };
    let scale = match (&args.width, &args.height) {
        (Some(width), _) => wanted(width)? / artwork.size.width,
        (_, Some(height)) => wanted(height)? / artwork.size.height,
        _ if artwork.has_size => 1.0,
        _ => {
            return Err(Diagnostic::error(
                Code::NoSize,
                format!("{file} does not say how large it is"),
            )
            .hint("add --width, as in --width 60cm")
            .into());
        }
    };
    let stem = args.file.file_stem().unwrap_or_default().to_string_lossy();
    let text = format!(
        "title = {name}\n[board.{name}]\ngrid = 'none'\nwidth = '{:.6}mm'\nheight = '{:.6}mm'\n\
         draw = [{{ kind = 'image', file = {}, page = {}, fit = 'stretch' }}]",
        (artwork.size.width * scale).mm(),
        (artwork.size.height * scale).mm(),
        quoted(&file.replace('{', "{{").replace('}', "}}")),
        args.page.unwrap_or(1),
        name = quoted(&stem.replace('\n', " ")),
    );
    let mut options = Options::new().strict(args.strict);
    options.flags = args.print.given();
    let mut layout = Origin::made_up(&text).load(&options)?;
    if artwork.pages > 1 && args.page.is_none() {
        let message = format!(
            "{file} has {} pages, and only the first is tiled",
            artwork.pages
        );
        layout
            .warnings
            .push(Diagnostic::warning(Code::MorePages, message).hint("choose one with --page"));
    }
    layout.stem = format!("{stem}-tiled");
    build::write(&layout, &args.output, None, args.json).map(drop)
}

pub(super) fn calibrate(args: &Calibrate) -> Outcome {
    build::needs_pdf(&args.output, "the calibration sheet")?;
    let flags = [("paper", &args.paper)];
    let root = Node::table(vec![], &Place::text(&Source::argument(String::new()), 0..0));
    let root = flags.iter().try_fold(root, |root, (name, value)| {
        Setting::flag("print", name, value, crate::input::toml::Notation::PLAIN)?.apply(&root)
    })?;
    let mut report = Report::default();
    let print: Option<PrintSettings> = root
        .get("print")
        .and_then(|print| report.check_all(Reader::default().read(print)));
    let print = print.ok_or_else(|| report.error())?;
    let pages = Imposer {
        print: &print,
        fonts: &Arc::new(Fonts::bundled()),
        title: None,
    }
    .calibration()?;
    let (mut outputs, path): (_, &Path) = (Outputs::new(&[]), &args.output);
    let mut pdf = export::pdf::assemble(
        &pages,
        &PdfSetup {
            title: "Calibration".into(),
            ..PdfSetup::default()
        },
        &DiskWorld::on_disk(""),
        &|_, _| {},
    )?;
    outputs.add_with(path, |out| pdf.write(out))?;
    outputs.commit()?;
    terminal::say(&format!(
        "Wrote {}. Print it on both sides of one sheet, at 100%, and follow what it says.",
        path.display()
    ))
}

pub(super) fn preview(args: &Preview) -> Outcome {
    let origin = Origin::find(&args.query.layout)?;
    origin
        .files
        .read_path(&origin.path, &crate::base::limits::LAYOUT_BYTES)?;
    // The view is of the game at home, whichever shop the layout names.
    let preview = crate::app::preview::Preview::start(
        origin,
        args.query.options().set("print.for", "home"),
        args.port,
    )?;
    let url = format!("http://127.0.0.1:{}/", preview.port);
    terminal::say(&format!(
        "Showing {} at {url} until you press Ctrl+C.",
        args.query.layout.display()
    ))?;
    if !args.no_open {
        let opener = if cfg!(windows) {
            "explorer"
        } else if cfg!(target_os = "macos") {
            "open"
        } else {
            "xdg-open"
        };
        // Without a browser to start, the address above is enough.
        std::thread::spawn(move || std::process::Command::new(opener).arg(url).output());
    }
    preview.run();
    Ok(())
}
