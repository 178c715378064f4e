//! Standard output and standard error.

use std::io::{self, BufWriter, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use clap::builder::styling::AnsiColor;
use indicatif::ProgressBar;
use unicode_width::UnicodeWidthStr;

use super::Outcome;
use crate::base::diagnostics::{Code, Diagnostic, Severity};

/// Writes to standard output. A reader that has stopped listening, like `head`, is no error.
pub(super) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let message = format!("cannot write to standard output: {error}");
            Err(Diagnostic::error(Code::UnwritableOutput, message)
                .hint("check where it is redirected to")
                .into())
        }
        _ => Ok(()),
    }
}

pub(super) fn say(text: &str) -> Outcome {
    print(|out| writeln!(out, "{text}"))
}

pub(super) fn json(value: &impl serde::Serialize) -> Outcome {
    print(|out| {
        serde_json::to_writer(&mut *out, value)?;
        writeln!(out)
    })
}

pub(super) fn diagnostics(all: &[Diagnostic]) {
    use std::io::IsTerminal;
    let in_color =
        io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none() && !cfg!(windows);
    let mut out = BufWriter::new(io::stderr().lock());
    for diagnostic in all {
        let text = diagnostic.to_string();
        let color = if diagnostic.severity() == Severity::Error {
            AnsiColor::Red
        } else {
            AnsiColor::Yellow
        };
        let style = color.on_default().bold();
        // There is nowhere left to report a failure to write here.
        _ = match text.split_once(':').filter(|_| in_color) {
            Some((word, rest)) => writeln!(out, "{style}{word}{style:#}:{rest}\n"),
            None => writeln!(out, "{text}\n"),
        };
    }
}

/// Rows with their columns lined up.
pub(super) fn table(rows: &[Vec<String>]) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.width())
            .max()
    };
    let widths: Vec<usize> = (0..columns)
        .map(|column| width(column).unwrap_or(0))
        .collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).filter(|(_, width)| **width > 0);
        let padded =
            cells.map(|(cell, width)| format!("{cell}{}", " ".repeat(width + 2 - cell.width())));
        padded
            .collect::<String>()
            .trim_end()
            .replace(char::is_control, " ")
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A progress bar that shows only on a terminal, and only once the work has proved long.
pub(super) struct Bar {
    bar: OnceLock<ProgressBar>,
    start: Instant,
}

impl Bar {
    pub fn new() -> Bar {
        Bar {
            bar: OnceLock::new(),
            start: Instant::now(),
        }
    }

    pub fn reporter(&self) -> impl Fn(usize, usize) + Sync {
        |done, total| {
            if self.start.elapsed() > Duration::from_millis(400) {
                self.bar
                    .get_or_init(|| ProgressBar::new(total as u64))
                    .set_position(done as u64);
            }
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar
            .get()
            .into_iter()
            .for_each(ProgressBar::finish_and_clear);
    }
}
