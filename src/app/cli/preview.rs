//! The command `preview`, which shows a layout in the browser.

use std::process::Command;
use std::thread;

use super::args::PreviewArgs;
use super::terminal::{self, Outcome};
use crate::app::preview::PreviewServer;

pub(super) fn preview(args: &PreviewArgs) -> Outcome {
    // A mistake in the layout is shown on the page, but a file that cannot be read ends it here.
    let origin = args.source.origin()?;
    origin.read()?;

    let server = PreviewServer::start(&origin, &args.source.options(), args.port)?;
    let url = server.url();
    let layout = args.source.layout.display();
    terminal::say(&format!(
        "Showing {layout} at {url} until you press Ctrl+C."
    ))?;

    if !args.no_open {
        open_in_browser(url);
    }
    Ok(server.run()?)
}

fn open_in_browser(url: String) {
    let opener = if cfg!(windows) {
        "explorer"
    } else if cfg!(target_os = "macos") {
        "open"
    } else {
        "xdg-open"
    };

    // Without a browser to start, the address that was printed is enough.
    thread::spawn(move || Command::new(opener).arg(url).output());
}
