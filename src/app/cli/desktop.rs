//! A start without a command: by a double click, or with a layout dropped on the program.
//!
//! Windows gives the program a window that closes when it ends. So both lead to the preview, which
//! stays, and a mistake waits to be read.

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::start;
use super::terminal::{self, Outcome};
use crate::base::diagnostics::{Code, Diagnostic, Error};

const STARTER: &str = "lighthouse";

/// How the program has been started, if not with a command.
pub(super) enum DesktopStart {
    DoubleClick,
    Dropped(PathBuf),
}

impl DesktopStart {
    pub fn of_this_process() -> Option<DesktopStart> {
        let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();

        match &arguments[..] {
            [] if has_own_window() => Some(DesktopStart::DoubleClick),
            [path] if is_layout(path) || (has_own_window() && path.is_absolute()) => {
                Some(DesktopStart::Dropped(path.clone()))
            }
            _ => None,
        }
    }

    /// The layout to show.
    pub fn layout(self) -> Result<PathBuf, Error> {
        let path = match self {
            DesktopStart::Dropped(path) => path,
            DesktopStart::DoubleClick => ask_for_layout()?,
        };

        if is_layout(&path) {
            Ok(path)
        } else {
            Err(no_layout(&path).into())
        }
    }
}

/// Keeps a window of the program's own open, until its last words have been read.
pub(super) fn wait_to_close() {
    if has_own_window() && terminal::say("Press Enter to close this window.").is_ok() {
        read_line();
    }
}

/// The Command Prompt and its scripts set `PROMPT`, and the desktop does not.
fn has_own_window() -> bool {
    let is_interactive = || io::stdin().is_terminal() && io::stdout().is_terminal();
    cfg!(windows) && env::var_os("PROMPT").is_none() && is_interactive()
}

fn is_layout(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
}

fn ask_for_layout() -> Result<PathBuf, Error> {
    let starter = Path::new(STARTER).with_extension("toml");
    welcome(&starter)?;

    // A path with spaces arrives in quotes.
    match read_line().trim().trim_matches('"') {
        "" if starter.exists() => Ok(starter),
        "" => start::init(STARTER).map(|()| starter),
        path => Ok(path.into()),
    }
}

fn welcome(starter: &Path) -> Outcome {
    let offer = if starter.exists() {
        format!("open {}", starter.display())
    } else {
        let folder = env::current_dir().unwrap_or_default();
        format!("copy a small game into {} and open it", folder.display())
    };

    terminal::say(&format!(
        "Punchboard prints a game's boards, cards and tokens at exactly the right size.\n\n\
         Drop your layout, a .toml file, on this window and press Enter to see it in the browser.\n\
         Or just press Enter to {offer}.\n\n\
         `punchboard --help` in a terminal lists all that it can do."
    ))
}

/// A line that cannot be read counts as a blank one.
fn read_line() -> String {
    let line = io::stdin().lines().next();
    line.and_then(Result::ok).unwrap_or_default()
}

fn no_layout(path: &Path) -> Diagnostic {
    let message = format!(
        "{} is not a layout, whose name ends in .toml",
        path.display()
    );
    Diagnostic::error(Code::UnreadableFile, message).hint(
        "in a terminal, `punchboard cards` lays out finished cards, and `punchboard tile` a large picture",
    )
}
