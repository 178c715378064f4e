//! Standard output and standard error.

use std::env;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use clap::builder::styling::AnsiColor;
use indicatif::ProgressBar;
use serde::Serialize;

use crate::base::diagnostics::{Code, Diagnostic, Error, Severity};
use crate::export::Progress;

/// Work that is over sooner than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(400);

/// How a command ends. Its answer has been printed by then.
pub(super) type Outcome = Result<(), Error>;

/// Writes to standard output. A reader that has stopped listening, like `head`, is no error.
pub(super) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());

    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(cannot_print(&error).into()),
        _ => Ok(()),
    }
}

/// Prints `text` and a line break.
pub(super) fn say(text: &str) -> Outcome {
    print(|out| writeln!(out, "{text}"))
}

/// Prints `value` as one line of JSON.
pub(super) fn json(value: &impl Serialize) -> Outcome {
    print(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

/// Writes `diagnostics` to standard error, each with an empty line after it.
pub(super) fn diagnostics(diagnostics: &[Diagnostic]) {
    let is_in_color =
        io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none() && !cfg!(windows);
    let mut out = BufWriter::new(io::stderr().lock());

    for diagnostic in diagnostics {
        let text = if is_in_color {
            in_color(diagnostic)
        } else {
            diagnostic.to_string()
        };

        // There is nowhere left to report a failure to write here.
        _ = writeln!(out, "{text}\n");
    }
}

/// The diagnostic's text, with its first word, such as "error", in colour.
fn in_color(diagnostic: &Diagnostic) -> String {
    let color = match diagnostic.severity() {
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Note => AnsiColor::Cyan,
    };
    let style = color.on_default().bold();

    let text = diagnostic.to_string();
    match text.split_once(':') {
        Some((word, rest)) => format!("{style}{word}{style:#}:{rest}"),
        None => text,
    }
}

/// Does `work` with a progress bar, which shows only on a terminal, and only once the work has
/// proved long.
pub(super) fn with_progress_bar<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let start = Instant::now();
    let bar = OnceLock::new();

    let result = work(&|done, total| {
        if start.elapsed() > PROGRESS_DELAY {
            let bar = bar.get_or_init(|| ProgressBar::new(total as u64));
            bar.set_position(done as u64);
        }
    });

    if let Some(bar) = bar.get() {
        bar.finish_and_clear();
    }
    result
}

fn cannot_print(error: &io::Error) -> Diagnostic {
    let message = format!("cannot write to standard output: {error}");
    Diagnostic::error(Code::UnwritableOutput, message).hint("check where it is redirected to")
}
